use tallgrass_rules::battle::{Command, Side};
use tallgrass_rules::status::Status;

use crate::guild::{HP, duel, team};
use crate::kit::player;

#[test]
fn a_screen_halves_its_category_for_five_rounds_unless_broken() {
    let mut s = duel("Mew; Reflect", "Eevee; Tackle; Swift; Brick Break");
    assert_eq!(
        s.round("Reflect", "Tackle", &[])
            .round("Hold", "Swift", &[])
            .lost("Mew"),
        20 + 60
    );
    assert_eq!(
        s.idle(2)
            .round("Hold", "Tackle", &[])
            .round("Hold", "Tackle", &[])
            .lost("Mew"),
        80 + 20 + 40
    );
    assert_eq!(s.round("Reflect", "Brick Break", &[]).lost("Mew"), 140 + 37);
    assert_eq!(s.notes(), "");
}

#[test]
fn safeguard_and_mist_stop_foes_only() {
    let mut s = duel("Mew; Safeguard; Mist; Close Combat", "Eevee; Glare; Growl");
    s.round("Safeguard", "Glare", &[])
        .round("Mist", "Growl", &[])
        .round("Close Combat", "Hold", &[]);
    assert!(
        !s.has("Mew", Status::Paralysis)
            && s.notes().ends_with(") · Defense −1 · Special Defense −1")
    );
}

#[test]
fn leech_seed_feeds_whoever_stands_in_the_seeders_place() {
    let mut s = duel("Oddish; Leech Seed | Pidgey; Tackle", "Eevee; Tackle");
    s.set_hp("Pidgey", 1)
        .round("Leech Seed", "Hold", &[])
        .round("Swap to Pidgey", "Hold", &[]);
    assert_eq!(
        [s.lost("Eevee"), s.pokemon("Pidgey").hp],
        [2 * HP / 8, 1 + HP / 8]
    );
}

#[test]
fn yawn_and_wish_come_due_when_the_next_round_ends() {
    let mut s = duel("Slowpoke; Yawn", "Eevee; Wish");
    s.set_hp("Eevee", 1).round("Yawn", "Wish", &[]);
    assert!(!s.has("Eevee", Status::Sleep) && s.pokemon("Eevee").hp == 1);
    assert!(s.idle(1).has("Eevee", Status::Sleep) && s.pokemon("Eevee").hp == 1 + HP / 2);
}

#[test]
fn moves_can_be_barred() {
    let cases: [(&str, &[&str]); 5] = [
        ("Taunt", &["Tackle", "Swift"]),
        ("Disable", &["Growl", "Swift"]),
        ("Torment", &["Growl", "Swift"]),
        ("Encore", &["Tackle"]),
        ("Imprison", &["Tackle", "Growl"]),
    ];
    for (used, left) in cases {
        let mut s = duel(
            "Eevee; Tackle; Growl; Swift",
            &format!("Mew; {used}; Swift"),
        );
        assert_eq!(
            s.round("Tackle", used, &[]).labels("Ash"),
            [left, &["Hold"]].concat(),
            "{used}"
        );
    }
}

#[test]
fn hazards_meet_whoever_comes_in() {
    let mut s = duel(
        "Mew; Spikes; Toxic Spikes; Sticky Web",
        "Eevee; Tackle | Pidgey; Tackle | Ekans; Tackle",
    );
    for used in ["Spikes", "Spikes", "Toxic Spikes", "Sticky Web"] {
        s.round(used, "Hold", &[]);
    }
    assert_eq!(s.round("Hold", "Swap to Pidgey", &[]).lost("Pidgey"), 0);
    assert_eq!(
        s.round("Hold", "Swap to Eevee", &[]).lost("Eevee"),
        HP / 6 + HP / 16
    );
    assert_eq!(
        s.round("Hold", "Swap to Ekans", &[]).notes(),
        "Gary's side: Spikes ×2, Sticky Web · Speed −1"
    );
}

#[test]
fn a_healing_wish_needs_someone_to_heal() {
    let mut s = duel("Mew; Healing Wish | Pidgey; Tackle", "Eevee; Healing Wish");
    s.set_hp("Pidgey", 1)
        .round("Healing Wish", "Healing Wish", &[]);
    assert_eq!(
        ["Mew", "Pidgey", "Eevee"].map(|name| s.lost(name)),
        [HP, 0, 0]
    );
}

#[test]
fn a_friend_can_help_and_draw_the_fire() {
    let mut s = duel("Rattata; Tackle", "Eevee; Tackle");
    let entrant = player("May", team("Clefairy; Helping Hand; Follow Me", 5));
    s.apply(
        &Command::Join {
            side: Side::First,
            entrant,
        },
        &[],
    );
    assert_eq!(
        s.pick("May", "Helping Hand", &[])
            .round("Tackle", "Hold", &[])
            .lost("Eevee"),
        60
    );
    s.pick("May", "Follow Me", &[])
        .round("Hold", "Tackle → Rattata", &[]);
    assert_eq!([s.lost("Rattata"), s.lost("Clefairy")], [0, 40]);
}
