use tallgrass_rules::status::Status::{self, *};

use super::{duel, hunt};

#[test]
fn paralysis_stops_a_move_on_a_one() {
    let mut s = duel("Pikachu; Thunder Wave", "Eevee; Tackle");
    assert_eq!(s.round("Thunder Wave", "Tackle", &[1]).lost("Pikachu"), 0);
    assert_eq!(s.round("Hold", "Tackle", &[2]).lost("Pikachu"), 40);
}

#[test]
fn types_are_immune_to_their_own_statuses() {
    let cases = [
        ("Glare", "Pikachu"),
        ("Thunder Wave", "Diglett"),
        ("Thunderbolt", "Diglett"),
        ("Toxic", "Ekans"),
        ("Poison Gas", "Aron"),
        ("Will-O-Wisp", "Vulpix"),
        ("Ice Beam", "Snorunt"),
        ("Sleep Powder", "Oddish"),
    ];
    for (used, target) in cases {
        let mut s = duel(&format!("Mew; {used}"), &format!("{target}; Tackle"));
        assert!(
            s.round(used, "Hold", &[])
                .pokemon(target)
                .statuses
                .is_empty(),
            "{used}"
        );
    }
}

#[test]
fn a_secondary_effect_takes_the_games_percentage() {
    let mut s = duel("Pikachu; Thunderbolt", "Eevee; Tackle");
    assert!(
        !s.round("Thunderbolt", "Hold", &[11])
            .has("Eevee", Paralysis)
    );
    assert!(
        s.round("Thunderbolt", "Hold", &[10])
            .has("Eevee", Paralysis)
    );
}

#[test]
fn there_is_one_major_status_and_any_number_of_minor_ones() {
    let mut s = duel("Mew; Will-O-Wisp; Ice Beam; Confuse Ray", "Eevee; Tackle");
    s.round("Will-O-Wisp", "Hold", &[])
        .round("Ice Beam", "Hold", &[])
        .round("Confuse Ray", "Hold", &[4]);
    s.give("Eevee", Infatuation, &[]).give("Eevee", Flinch, &[]);
    assert_eq!(
        s.pokemon("Eevee").statuses,
        Burn | Confusion | Infatuation | Flinch
    );
}

#[test]
fn burn_hurts_after_the_own_turn_and_poison_after_the_round() {
    for (status, is_still_there) in [(Burn, false), (Poison, true)] {
        let mut s = duel("Rattata; HP: 1; Growl | Pidgey; Tackle", "Eevee; Tackle");
        s.give("Rattata", status, &[]).round("Growl", "Tackle", &[]);
        let tackle_landed = s.log().contains("Eevee uses Tackle on Rattata");
        assert_eq!(tackle_landed, is_still_there, "{}", s.log());
    }
    let mut s = duel("Rattata; Tackle", "Eevee; Tackle");
    s.give("Rattata", Burn, &[])
        .give("Eevee", Poison, &[])
        .round("Tackle", "Hold", &[]);
    assert_eq!([s.lost("Rattata"), s.lost("Eevee")], [100, 40 + 100]);
}

#[test]
fn bad_poison_grows_and_restarts_after_a_switch() {
    let mut s = duel("Ekans; Toxic", "Eevee; Tackle | Pidgey; Tackle");
    assert_eq!(
        s.round("Toxic", "Hold", &[]).idle(2).lost("Eevee"),
        100 + 200 + 300
    );
    s.round("Hold", "Swap to Pidgey", &[])
        .round("Hold", "Swap to Eevee", &[]);
    assert_eq!(s.lost("Eevee"), 600 + 100);
}

#[test]
fn sleep_has_no_roll_first_then_four_and_ends_on_the_sixth_turn() {
    let mut s = duel("Paras; Spore", "Eevee; Tackle | Pidgey; Tackle");
    s.round("Spore", "Tackle", &[])
        .round("Hold", "Tackle", &[4])
        .round("Hold", "Tackle", &[1]);
    // The count pauses on the bench.
    s.round("Hold", "Swap to Pidgey", &[])
        .idle(3)
        .round("Hold", "Swap to Eevee", &[]);
    assert_eq!(
        s.round("Hold", "Tackle", &[4])
            .round("Hold", "Tackle", &[4])
            .lost("Paras"),
        0
    );
    assert_eq!(s.round("Hold", "Tackle", &[]).lost("Paras"), 40);
}

#[test]
fn a_sleeper_that_rolls_five_attacks_at_once() {
    let mut s = duel("Paras; Spore", "Eevee; Tackle");
    assert_eq!(
        s.round("Spore", "Tackle", &[])
            .round("Hold", "Tackle", &[5])
            .lost("Paras"),
        40
    );
}

#[test]
fn a_frozen_pokemon_thaws_one_time_in_five_and_attacks() {
    let mut s = duel("Rattata; Tackle", "Eevee; Tackle");
    assert_eq!(
        s.give("Rattata", Frozen, &[])
            .round("Tackle", "Hold", &[4])
            .lost("Eevee"),
        0
    );
    assert_eq!(s.round("Tackle", "Hold", &[5]).lost("Eevee"), 40);
}

#[test]
fn six_moves_thaw_their_user() {
    for used in [
        "Fusion Flare",
        "Flame Wheel",
        "Sacred Fire",
        "Flare Blitz",
        "Scald",
        "Burn Up",
    ] {
        let mut s = duel(&format!("Charmander; {used}"), "Vulpix; Tackle");
        s.give("Charmander", Frozen, &[]).round(used, "Hold", &[]);
        assert!(
            !s.has("Charmander", Frozen) && s.lost("Vulpix") > 0,
            "{used}"
        );
    }
}

#[test]
fn the_rulebooks_confusion_hits() {
    for (stage, damage) in [(0, 40), (1, 44), (2, 48)] {
        let mut s = duel("Rattata; Level: 100; Tackle", "Eevee; Tackle");
        s.stage("Rattata", "attack", stage)
            .give("Rattata", Confusion, &[4])
            .round("Tackle", "Hold", &[3]);
        assert_eq!([s.lost("Rattata"), s.lost("Eevee")], [damage, 0]);
    }
}

#[test]
fn confusion_lasts_its_rolled_turns_or_until_a_switch() {
    let mut s = duel("Zubat; Confuse Ray", "Eevee; Tackle | Pidgey; Tackle");
    s.round("Confuse Ray", "Tackle", &[2, 6])
        .round("Hold", "Tackle", &[2]);
    assert_eq!(s.round("Hold", "Tackle", &[]).lost("Zubat"), 120);
    s.round("Confuse Ray", "Hold", &[4])
        .round("Hold", "Swap to Pidgey", &[]);
    assert!(!s.has("Eevee", Confusion));
}

#[test]
fn infatuation_stops_odd_rolls_until_either_leaves() {
    for (ash, gary) in [("Swap to Zubat", "Hold"), ("Hold", "Swap to Pidgey")] {
        let mut s = duel(
            "Rattata (F); Attract | Zubat; Tackle",
            "Eevee (M); Tackle | Pidgey; Tackle",
        );
        assert_eq!(
            s.round("Attract", "Tackle", &[5])
                .round("Hold", "Tackle", &[2])
                .lost("Rattata"),
            40
        );
        assert!(s.has("Eevee", Infatuation));
        assert!(!s.round(ash, gary, &[]).has("Eevee", Infatuation));
    }
}

#[test]
fn infatuation_ends_when_its_object_faints() {
    let mut s = duel(
        "Rattata (F); HP: 40; Attract | Zubat; Tackle",
        "Eevee (M); Tackle",
    );
    assert!(!s.round("Attract", "Tackle", &[2]).has("Eevee", Infatuation));
}

#[test]
fn infatuation_needs_opposite_genders_which_are_rolled_if_not_given() {
    let cases: [(&str, &[u32], bool); 4] = [
        ("(Eevee) (F)", &[], false),
        ("(Magnemite)", &[], false),
        ("(Eevee)", &[1], false),
        ("(Eevee)", &[2], true),
    ];
    for (header, dice, works) in cases {
        let mut s = duel("Rattata (F); Attract", &format!("Foe {header}; Tackle"));
        assert_eq!(
            s.round("Attract", "Hold", dice).has("Foe", Infatuation),
            works,
            "{header}"
        );
        let remembered = s
            .battle
            .remembered_sheet(s.battle.find_pokemon("Foe").unwrap());
        assert_eq!(remembered.is_some(), !dice.is_empty());
    }
}

#[test]
fn a_flinch_costs_the_next_turn_even_from_the_slower_pokemon() {
    let mut s = duel("Rattata; Tackle; Bite", "Eevee; Bite");
    assert_eq!(
        s.round("Tackle", "Bite", &[30])
            .round("Tackle", "Hold", &[])
            .lost("Eevee"),
        40
    );
    assert_eq!(s.round("Bite", "Bite", &[30]).lost("Rattata"), 60);
}

const CURES: [(Status, &str, &str); 7] = [
    (Paralysis, "Paralyze Heal", "Cheri Berry"),
    (Poison, "Antidote", "Pecha Berry"),
    (BadPoison, "Antidote", "Pecha Berry"),
    (Burn, "Burn Heal", "Rawst Berry"),
    (Sleep, "Awakening", "Chesto Berry"),
    (Frozen, "Ice Heal", "Aspear Berry"),
    (Confusion, "Full Restore", "Persim Berry"),
];

#[test]
fn each_named_medicine_and_berry_cures_from_the_bag() {
    for (status, medicine, berry) in CURES {
        for item in [medicine, berry, "Full Heal", "Sacred Ash", "Lum Berry"] {
            let mut s = hunt("Rattata; Tackle", "Magikarp; Splash");
            s.give(
                "Rattata",
                status,
                if status == Confusion { &[4] } else { &[] },
            );
            assert!(!s.pick("Ash", item, &[]).has("Rattata", status), "{item}");
        }
    }
}

#[test]
fn a_held_berry_cures_its_own_status_once() {
    for (status, _, berry) in CURES {
        for item in [berry, "Lum Berry"] {
            let mut s = duel(&format!("Rattata @ {item}; Tackle"), "Eevee; Tackle");
            assert!(
                !s.give("Rattata", status, &[]).has("Rattata", status),
                "{item}"
            );
            assert!(
                s.give(
                    "Rattata",
                    status,
                    if status == Confusion { &[4] } else { &[] }
                )
                .has("Rattata", status)
            );
        }
    }
    let mut s = duel("Rattata @ Cheri Berry; Tackle", "Eevee; Tackle");
    assert!(s.give("Rattata", Burn, &[]).has("Rattata", Burn));
}
