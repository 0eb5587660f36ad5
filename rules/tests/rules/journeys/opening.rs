use tallgrass_rules::battle::Step;

use super::*;
use crate::kit::{rival, wild};

fn pair(names: [&str; 2], speed: u32) -> [Sheet; 2] {
    names.map(|name| pokemon(name, "Eevee", speed, "Harden"))
}

fn two_each() -> Setup<Sheet> {
    ash_and_gary(pair(["A1", "A2"], 4), pair(["G1", "G2"], 2))
}

#[test]
fn luck_is_added_and_a_tie_is_rolled_again() {
    let mut setup = two_each();
    setup.sides[0][0].skills.insert("Luck".to_owned(), 3);
    let battle = Scenario::start(rules(), &setup, &[&[7], &[10], &[8], &[10]]);
    battle
        .assert_says("7 + Luck 3 = 10")
        .assert_says("10 + Luck 0 = 10");
    assert_eq!(waiting_for(&battle), ["Ash"]);
    assert_eq!(
        battle.battle.request(battle.trainer("Ash")).unwrap().step,
        Step::Prepare
    );
}

#[test]
fn the_winner_says_who_sends_out_first() {
    for (choice, first, lead, second) in [
        ("Send out first", "Ash", "A2", "Gary"),
        ("Send out second", "Gary", "G2", "Ash"),
    ] {
        let mut battle = Scenario::start(rules(), &two_each(), OPENING);
        assert_eq!(waiting_for(battle.choose("Ash", choice, &[])), [first]);
        battle
            .choose(first, &format!("Send out {lead}"), &[])
            .assert_says(&format!("sends out {lead}"));
        assert_eq!(waiting_for(&battle), [second]);
    }
}

#[test]
fn a_rival_who_wins_sends_out_second() {
    let setup = Setup::new(
        vec![player("Ash", pair(["A1", "A2"], 4))],
        vec![rival("Blue", pair(["B1", "B2"], 2))],
    );
    let mut battle = Scenario::start(rules(), &setup, &[&[1], &[2]]);
    assert_eq!(battle.battle.roster().fighters().count(), 0);
    battle
        .choose("Ash", "Send out A2", &[])
        .assert_says("Blue sends out B1");
}

#[test]
fn a_wild_pokemon_is_seen_before_the_player_picks_and_nothing_is_rolled() {
    let setup = Setup::new(
        vec![player("Ash", pair(["A1", "A2"], 4))],
        vec![wild(slow("Harden"))],
    );
    let battle = Scenario::start(rules(), &setup, &[]);
    battle.assert_says("Wild Slow appears");
    assert_eq!(battle.labels("Ash"), ["Send out A1", "Send out A2"]);
}

#[test]
fn a_friend_takes_over_the_choice_of_a_winner_who_forfeits() {
    let mut setup = two_each();
    setup.sides[0].push(player("May", [fast("Tackle")]));
    let mut battle = Scenario::start(rules(), &setup, OPENING);
    battle.apply(
        &Command::Forfeit {
            trainer: battle.trainer("Ash"),
        },
        &[],
    );
    assert_eq!(battle.labels("May"), ["Send out second", "Send out first"]);
}
