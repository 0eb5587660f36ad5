//! What the release of format 1 stored plays by today's rules. That release wrote `released.json`.

use serde_json::Value;
use tallgrass_rules::battle::{Battle, Setup};
use tallgrass_rules::ruleset::{Rules, Sheet};

use crate::guild::{guild, team};
use crate::kit::sparring::Sparring;
use crate::kit::{generated, player};

fn stored(name: &str) -> Value {
    include_str!("released.json").parse::<Value>().unwrap()[name].take()
}

fn against(rules: Rules, foe: Sheet) -> Sparring {
    let sheet: Sheet = serde_json::from_value(stored(&rules.to_string())).unwrap();
    let mut setup = Setup::new(vec![player("Ash", [sheet])], vec![player("Gary", [foe])]);
    setup.sides[0][0].team[0].name = "Ace".to_owned();
    Sparring::start(rules, &setup)
}

#[test]
fn a_stored_move_that_needed_a_ruling_is_automated() {
    for rules in Rules::all() {
        let mut bout = against(rules, generated(rules, "Slowpoke", 1));
        assert_eq!(
            bout.hp("Ace") / 4,
            bout.cost_to("Ace", &["Substitute"]),
            "{}",
            bout.log
        );
        bout.lacks("ruling");
    }
}

#[test]
fn so_are_a_stored_ability_and_item() {
    let mut bout = against(guild(), team("Foe (Eevee); Moves: Tackle", 10).remove(0));
    // Swift's 60 × 1.3, and Magic Guard spares its holder the orb's price.
    assert_eq!(bout.cost_to("Foe", &["Swift"]), 78);
    assert_eq!(bout.hp("Ace"), 150);
}

#[test]
fn a_running_battle_keeps_its_weather() {
    let battle = Battle::from_json(guild(), &stored("rain in guild").to_string()).unwrap();
    assert!(
        battle.view().notes.concat().contains("Rain"),
        "{:?}",
        battle.view().notes
    );
}
