use strum::IntoEnumIterator;
use tallgrass_rules::effects::Action;
use tallgrass_rules::expeditions::sheet::Profile;

use super::*;

#[test]
fn the_rulebooks_three_moves_come_out_as_printed() {
    assert_eq!(
        ["Thunder Shock", "Thunder Wave", "Growl"].map(block),
        read(SPARKY).moves[..]
    );
}

#[test]
fn attributes_and_base_hp_follow_the_table() {
    let dex = Dex::builtin();
    let figures = |name| {
        let profile = Profile::of(&dex, dex.species(name).unwrap());
        (profile.base_hp, profile.start, profile.caps)
    };
    assert_eq!(figures("Pikachu"), (4, [2, 2, 1, 2, 2], [4, 5, 3, 4, 4]));
    // Attack 10, Speed 5, Defense 230, Sp. Atk 10, Sp. Def 230.
    assert_eq!(figures("Shuckle"), (4, [1, 1, 5, 1, 5], [2, 2, 10, 2, 10]));
    assert_eq!(figures("Mew"), (4, [6; 5], [6; 5]));
    assert_eq!((figures("Bulbasaur").0, figures("Venusaur").0), (3, 5));
}

#[test]
fn power_accuracy_and_chance_follow_the_table() {
    for (name, damage, accuracy, effects) in [
        (
            "Poison Sting",
            "Str+1",
            0,
            "Roll 3 chance dice to inflict Poison on the target.",
        ),
        ("Rock Throw", "Str+2", -1, "None"),
        ("Take Down", "Str+3", -2, "Recoil."),
        (
            "Dynamic Punch",
            "Str+4",
            -3,
            "Inflict Confusion on the target.",
        ),
        (
            "Fire Blast",
            "Special+5",
            -2,
            "Roll 1 chance dice to inflict Burn on the target.",
        ),
        ("Hyper Beam", "Special+6", -1, "Recharge."),
        (
            "V-create",
            "Str+7",
            0,
            "Lowers the user's DEF, SDEF and Dex by 1.",
        ),
        (
            "Charge Beam",
            "Special+2",
            -1,
            "Roll 5 chance dice to raise the user's Special by 1.",
        ),
        ("Swift", "Special+2", 0, "High Accuracy."),
        (
            "Fissure",
            "0",
            -5,
            "Can hit a target that is underground. Knocks the target out.",
        ),
        ("Protect", "0", 0, "Shield 3."),
        (
            "Facade",
            "Str+3",
            0,
            "Add 3 dice to the damage pool if the user has any Status Effect.",
        ),
    ] {
        let known = block(name);
        let found = (
            known.damage.to_string(),
            known.accuracy,
            known.special_effects(),
        );
        assert_eq!(
            found,
            (damage.to_owned(), accuracy, effects.to_owned()),
            "{name}"
        );
    }
}

#[test]
fn a_move_that_needs_what_the_game_lacks_is_not_automated() {
    for name in ["Trick", "Gastro Acid", "Spite", "Poltergeist"] {
        assert!(!block(name).is_automated(), "{name}");
    }
    assert!(block("Solar Beam").has(Action::Charge(None)) && block("Solar Beam").is_automated());
}

#[test]
fn nine_in_ten_early_moves_are_automated() {
    let dex = Dex::builtin();
    let early = dex.early_moves();
    let all: u32 = early.iter().map(|(_, count)| count).sum();
    let automated = early
        .iter()
        .filter(|(data, _)| Sheet::automates(&dex, &data.name));
    let automated: u32 = automated.map(|(_, count)| count).sum();
    assert!(automated * 10 >= all * 9, "{automated} of {all}");
}

#[test]
fn every_move_survives_export() {
    let dex = Dex::builtin();
    let mut sheet = read(SPARKY);
    for data in dex.all_moves() {
        sheet.moves = vec![Move::of(&dex, data)];
        assert_eq!(
            read(&sheet.write()).moves,
            sheet.moves,
            "{}",
            sheet.moves[0].special_effects()
        );
    }
}

#[test]
fn every_species_gives_a_legal_sheet_at_every_rank_that_survives_export() {
    let dex = Dex::builtin();
    for species in dex.all_species() {
        for rank in Rank::iter() {
            let sheet = Sheet::generate(&dex, species, rank);
            let is_playable = sheet.moves.iter().all(Move::is_automated)
                && sheet.moves.iter().any(Move::is_damaging);
            assert!(is_playable, "{rank} {}", species.name);
            // The two forms differ by markup alone, so each sheet tries one.
            let is_even = (species.number + u16::from(rank.number())) % 2 == 0;
            let text = if is_even {
                sheet.write()
            } else {
                sheet.write_bbcode()
            };
            assert_eq!(
                import(&text).unwrap(),
                [Imported {
                    sheet,
                    notes: Vec::new()
                }]
            );
        }
    }
}

#[test]
fn a_generated_sheet_spends_its_points_on_what_it_rolls() {
    use tallgrass_rules::expeditions::sheet::Rating::{self, *};
    let sheet = generated("Charmander", Rank::Beginner);
    // It starts at 2, 2, 1, 2, 2, and a Beginner has 2 attribute, 2 social and 9 skill points.
    let totals =
        [Rating::ATTRIBUTES, Rating::SOCIAL, Rating::SKILLS].map(|group| sheet.scores.total(group));
    assert_eq!(totals, [9 + 2, 5 + 2, 9]);
    assert_eq!(
        (
            sheet.moves[0].name.as_str(),
            sheet.score(Special),
            sheet.score(Channel)
        ),
        ("Ember", 3, 2)
    );
}

#[test]
fn a_species_with_no_attack_gets_struggle() {
    assert_eq!(
        generated("Metapod", Rank::Starter).profile().moves,
        ["Struggle", "Harden"]
    );
}

#[test]
fn a_stored_sheet_loads_unchanged() {
    let sheet = generated("Dragonite", Rank::Professional);
    assert_eq!(
        serde_json::from_str::<Sheet>(&serde_json::to_string(&sheet).unwrap()).unwrap(),
        sheet
    );
}
