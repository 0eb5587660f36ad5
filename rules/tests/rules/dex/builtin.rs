use std::sync::Arc;

use itertools::Itertools;
use tallgrass_rules::dex::{Dex, Layer, ZMove};
use tallgrass_rules::effects::{Action, Chance, Effect, Flag, Timing};
use tallgrass_rules::status::Status;
use tallgrass_rules::types::{Effectiveness, Type, Typing};

#[test]
fn every_national_number_is_there() {
    let dex = Dex::builtin();
    let species = dex
        .all_species()
        .filter(|species| species.form_of.is_none());
    assert!(species.map(|species| species.number).eq(1..=1025));
}

#[test]
fn a_species_has_the_video_games_figures() {
    let dex = Dex::builtin();
    let pikachu = dex.species("Pikachu").unwrap();
    assert_eq!(<[u8; 6]>::from(pikachu.stats), [35, 55, 40, 50, 50, 90]);
    assert_eq!(
        (pikachu.weight, pikachu.stage, pikachu.evolutions_ahead),
        (60, 2, 1)
    );
    assert_eq!(pikachu.evolves_to, ["Raichu", "Raichu-Alola"]);
    assert_eq!(dex.species("Magnemite").unwrap().female_eighths, None);
    assert!(dex.species("Mewtwo").unwrap().legendary && dex.species("Mew").unwrap().mythical);
}

#[test]
fn forms_are_found_as_people_name_them() {
    let dex = Dex::builtin();
    for (typed, name) in [
        ("flabebe", "Flabébé"),
        ("mr mime", "Mr. Mime"),
        ("farfetch'd", "Farfetch’d"),
        ("Nidoran♀", "Nidoran-F"),
        ("nidoran male", "Nidoran-M"),
        ("alolan vulpix", "Vulpix-Alola"),
        ("Vulpix (Alolan Form)", "Vulpix-Alola"),
        ("galarian mr. mime", "Mr. Mime-Galar"),
        ("mega charizard x", "Charizard-Mega-X"),
        ("Charizard (Mega X Form)", "Charizard-Mega-X"),
        ("Paldean Tauros (Blaze Breed)", "Tauros-Paldea-Blaze"),
        ("dusk mane necrozma", "Necrozma-Dusk-Mane"),
        ("mew", "Mew"),
        ("bulba", "Bulbasaur"),
    ] {
        assert_eq!(dex.species(typed).unwrap().name, name, "{typed}");
    }
    assert_eq!(
        dex.species("pikachoo").unwrap_err().suggestions[0],
        "Pikachu"
    );
    assert_eq!(dex.find_move("THUNDERSHOCK").unwrap().name, "Thunder Shock");
}

#[test]
fn every_name_that_a_table_mentions_exists() {
    let dex = Dex::builtin();
    let is_species = |name: &String| dex.species_named(name).is_some_and(|s| s.name == *name);
    for species in dex.all_species() {
        let learned = dex.learned_by(species, u8::MAX).count();
        assert!(
            learned > 0 && learned == species.learnset.len(),
            "{}",
            species.name
        );
        let kin = [&species.form_of, &species.evolves_from]
            .into_iter()
            .flatten();
        assert!(
            kin.chain(&species.evolves_to).all(is_species),
            "{}",
            species.name
        );
    }
    assert!(
        dex.mega_stones()
            .iter()
            .all(|s| is_species(&s.holder) && is_species(&s.mega))
    );
    for crystal in dex.z_crystals() {
        if let ZMove::Signature {
            users,
            base_move,
            z_move,
        } = &crystal.unlocks
        {
            assert!(users.iter().all(is_species) && dex.move_named(base_move).is_some());
            assert!(z_move.name != *base_move);
        }
    }
    assert!(dex.ability_names().contains(&"Levitate") && dex.item_names().contains(&"Red Card"));
}

#[test]
fn a_move_with_behaviour_that_is_not_described_is_marked() {
    let dex = Dex::builtin();
    let ember = dex.find_move("Ember").unwrap();
    let burn = Effect::new(Action::Inflict(Status::Burn)).with_chance(Chance::Percent(10));
    assert_eq!(
        (ember.power, ember.unbuilt, &ember.effects[..]),
        (40, false, &[burn][..])
    );
    assert!(
        dex.find_move("Burn Up")
            .unwrap()
            .flags
            .contains(Flag::Defrost)
    );
    for name in ["Bide", "Sky Drop", "Fire Pledge"] {
        assert!(dex.find_move(name).unwrap().unbuilt, "{name}");
    }
}

#[test]
fn a_built_move_does_something_and_only_its_outcomes_are_left_to_chance() {
    let dex = Dex::builtin();
    let built = || dex.all_moves().filter(|data| !data.unbuilt);
    let idle = built().filter(|data| data.power == 0 && data.effects.is_empty());
    let idle: Vec<_> = idle.map(|data| &data.name).collect();
    assert_eq!(idle, ["Celebrate", "Happy Hour", "Hold Hands", "Splash"]);
    for effect in built().flat_map(|data| &data.effects) {
        assert!(effect.chance == Chance::Certain || effect.action.timing() == Timing::Outcome);
    }
}

#[test]
fn the_vocabulary_describes_94_percent_of_early_moves() {
    let dex = Dex::builtin();
    let early = dex.early_moves();
    let all: u32 = early.iter().map(|(_, count)| count).sum();
    let built: u32 = early
        .iter()
        .filter(|(data, _)| !data.unbuilt)
        .map(|(_, count)| count)
        .sum();
    assert!(built * 100 >= all * 94, "{built} of {all}");
    // Only Smeargle learns it, and Silvally's eighteen forms are one species.
    for name in ["Sketch", "Multi-Attack"] {
        assert_eq!(
            early.iter().find(|(data, _)| data.name == name).unwrap().1,
            1
        );
    }
}

#[test]
fn the_type_chart_is_the_video_games() {
    let mut checked = 0;
    for line in include_str!("../../../data/type-chart.jsonl").lines() {
        let (attack, row): (Type, Vec<(Type, f64)>) = serde_json::from_str(line).unwrap();
        for (defender, expected) in row {
            let factor = match attack.against(Typing(defender, None)) {
                Effectiveness::Immune => 0.0,
                Effectiveness::Steps(steps) => 2f64.powi(steps.into()),
            };
            assert_eq!(factor, expected, "{attack} against {defender}");
            checked += 1;
        }
    }
    assert_eq!(checked, 18 * 18);
}

#[test]
fn a_later_layer_wins_and_nothing_is_listed_twice() {
    let layer = |power: u16| -> Arc<Layer> {
        let tackle = serde_json::json!({"name": "Tackle", "type": "Normal", "category": "Physical", "power": power});
        serde_json::from_value(serde_json::json!({ "moves": [tackle] })).unwrap()
    };
    let builtin = Dex::builtin();
    let dex = builtin.with(layer(50)).with(layer(35));
    assert_eq!(dex.find_move("tackle").unwrap().power, 35);
    assert_eq!(builtin.find_move("tackle").unwrap().power, 40);
    assert_eq!(dex.all_moves().count(), builtin.all_moves().count());
}

#[test]
fn a_type_that_is_given_twice_counts_once() {
    let twice = Typing(Type::Fire, Some(Type::Fire));
    assert_eq!(Type::Water.against(twice), Effectiveness::Steps(1));
}
