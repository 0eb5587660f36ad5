use tallgrass_rules::dex::Dex;
use tallgrass_rules::status::Status;

use super::{HP, duel, duel_with, guild, hunt};

#[test]
fn contact_abilities_work_three_times_in_ten_even_on_a_ground_type() {
    for (ability, status) in [
        ("Static", Status::Paralysis),
        ("Flame Body", Status::Burn),
        ("Poison Point", Status::Poison),
    ] {
        let mut s = duel(
            "Diglett; Tackle; Swift",
            &format!("Eevee; Ability: {ability}; Tackle"),
        );
        assert!(
            !s.round("Swift", "Hold", &[])
                .round("Tackle", "Hold", &[31])
                .has("Diglett", status)
        );
        assert!(s.round("Tackle", "Hold", &[30]).has("Diglett", status));
    }
}

#[test]
fn a_critical_hit_of_a_multi_hit_move_triggers_static_once() {
    let mut s = duel("Machop; Double Kick", "Pikachu; Ability: Static; Tackle");
    s.pick("Ash", "Double Kick", &[])
        .choose("Gary", "Hold", &[&[10, 10], &[99], &[99]]);
    assert_eq!(s.lost("Pikachu"), 120);
}

#[test]
fn shed_skin_cures_a_third_of_the_time() {
    for status in [Status::Paralysis, Status::Poison, Status::Burn] {
        let mut s = duel("Dratini; Ability: Shed Skin; Tackle", "Eevee; Tackle");
        assert!(
            s.idle(1)
                .give("Dratini", status, &[])
                .round("Hold", "Hold", &[34])
                .has("Dratini", status)
        );
        assert!(!s.round("Hold", "Hold", &[33]).has("Dratini", status));
    }
}

#[test]
fn inner_focus_does_not_flinch() {
    let mut s = duel("Meowth; Fake Out", "Zubat; Ability: Inner Focus; Tackle");
    assert_eq!(s.round("Fake Out", "Tackle", &[]).lost("Meowth"), 40);
}

#[test]
fn levitate_avoids_ground_moves_until_it_is_suppressed() {
    let mut s = duel(
        "Mew; Earthquake; Gastro Acid",
        "Eevee; Ability: Levitate; Tackle",
    );
    assert_eq!(s.round("Earthquake", "Hold", &[]).lost("Eevee"), 0);
    assert_eq!(
        s.round("Gastro Acid", "Hold", &[])
            .round("Earthquake", "Hold", &[])
            .lost("Eevee"),
        100
    );
}

#[test]
fn three_abilities_hasten_their_own_kind_of_move() {
    for (ability, used) in [
        ("Prankster", "Growl"),
        ("Gale Wings", "Gust"),
        ("Triage", "Absorb"),
    ] {
        let mut s = duel(
            "Rattata; Leer",
            &format!("Eevee; Ability: {ability}; {used}; Tackle"),
        );
        assert_eq!(s.round("Leer", used, &[]).first_mover(), "Eevee");
        assert_eq!(s.round("Leer", "Tackle", &[]).first_mover(), "Rattata");
    }
}

#[test]
fn gale_wings_needs_full_hp_and_a_prank_fails_on_a_dark_type() {
    let mut s = duel("Rattata; Leer", "Eevee; Ability: Gale Wings; Gust");
    assert_eq!(
        s.set_hp("Eevee", HP - 1)
            .round("Leer", "Gust", &[])
            .first_mover(),
        "Rattata"
    );
    assert_eq!(
        duel("Umbreon; Leer", "Eevee; Ability: Prankster; Growl")
            .round("Hold", "Growl", &[])
            .notes(),
        ""
    );
}

#[test]
fn anticipation_senses_a_weakness_even_in_strong_winds() {
    for (used, shudders) in [
        ("Thunderbolt", true),
        ("Guillotine", true),
        ("Tackle", false),
    ] {
        let s = duel_with(
            ("weather", "strong-winds"),
            "Pidgey; Ability: Anticipation; Tackle",
            &format!("Mew; {used}"),
        );
        assert_eq!(s.log().contains("shudder"), shudders, "{used}");
    }
}

#[test]
fn some_abilities_change_the_field_when_hit_or_draw_on_it() {
    for (ability, field) in [("Sand Spit", "Sandstorm"), ("Seed Sower", "Grassy Terrain")] {
        let mut s = duel(
            "Rattata; Tackle",
            &format!("Eevee; Ability: {ability}; Tackle"),
        );
        assert_eq!(
            s.round("Tackle", "Hold", &[]).notes(),
            format!("{field} (4 rounds)")
        );
    }
    for (ability, used) in [
        ("Orichalcum Pulse", "Aerial Ace"),
        ("Hadron Engine", "Swift"),
    ] {
        let mut s = duel(&format!("Mew; Ability: {ability}; {used}"), "Eevee; Tackle");
        assert_eq!(s.round(used, "Hold", &[]).lost("Eevee"), 80);
    }
}

#[test]
fn an_orb_afflicts_its_holder_when_the_round_ends() {
    let mut s = duel("Rattata @ Flame Orb; Tackle", "Eevee @ Toxic Orb; Tackle");
    assert!(s.idle(1).has("Rattata", Status::Burn) && s.has("Eevee", Status::BadPoison));
}

#[test]
fn items_change_hands_but_a_crystal_stays() {
    for used in ["Thief", "Trick", "Bug Bite"] {
        let mut s = duel(&format!("Mew; {used}"), "Eevee @ Cheri Berry; Tackle");
        s.give("Mew", Status::Paralysis, &[])
            .round(used, "Hold", &[4]);
        assert!(
            !s.has("Mew", Status::Paralysis) && s.notes().is_empty(),
            "{used}"
        );
    }
    for (item, is_lost) in [("Shed Shell", true), ("Normalium Z", false)] {
        let mut s = duel("Mew; Knock Off", &format!("Eevee @ {item}; Tackle"));
        let log = s.round("Knock Off", "Hold", &[]).log();
        assert_eq!(log.contains(&format!("loses its {item}")), is_lost);
    }
    let mut s = duel("Mew @ Lum Berry; Recycle", "Eevee; Tackle");
    assert_eq!(
        s.give("Mew", Status::Burn, &[])
            .round("Recycle", "Hold", &[])
            .notes(),
        "holds Lum Berry"
    );
}

#[test]
fn any_other_ability_or_item_is_named_at_import_and_at_the_start_of_a_wild_battle() {
    let text = "Gyarados @ Utility Umbrella\nAbility: Illusion\n- Tackle";
    let notes = guild().read(text, &Dex::builtin()).unwrap().remove(0).notes;
    assert_eq!(
        notes,
        ["Illusion", "Utility Umbrella"]
            .map(|name| format!("{name} is not automated, so it needs a ruling."))
    );
    let s = hunt(
        &format!("Pikachu @ Lum Berry; Ability: Static; Tackle | {text}"),
        "Eevee; Tackle",
    );
    s.assert_says("Needs a ruling: Gyarados: not automated: Illusion, Utility Umbrella.");
    assert_eq!(s.log().matches("Needs a ruling").count(), 1);
}
