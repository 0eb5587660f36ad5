//! Battles with more than one Pokémon on a side.

use tallgrass_rules::battle::Side;

use super::*;
use crate::kit::wild;

fn join(battle: &mut Scenario, team: impl IntoIterator<Item = Sheet>) {
    battle.apply(
        &Command::Join {
            side: Side::First,
            entrant: player("May", team),
        },
        &[],
    );
}

#[test]
fn a_friend_who_joins_holds_nobody_up_and_acts_from_the_next_round() {
    let setup = Setup::new(
        vec![player("Ash", [fast("Tackle")])],
        vec![wild(slow("Harden"))],
    );
    let mut battle = Scenario::start(rules(), &setup, &[]);
    join(
        &mut battle,
        ["One", "Two"].map(|name| pokemon(name, "Eevee", 9, "Tackle")),
    );
    assert_eq!(waiting_for(&battle), ["Ash", "May"]);
    assert_eq!(
        waiting_for(battle.choose("May", "Send out Two", &[])),
        ["Ash"]
    );
    battle.choose("Ash", "Hold", &[]).assert_says("uses Harden");
    assert_eq!(
        (battle.battle.roster().round, waiting_for(&battle)),
        (2, vec!["May"])
    );
}

#[test]
fn one_who_joins_a_trainer_battle_settles_move_sets_first() {
    let mut battle = duel(fast("Tackle"), slow("Tackle"));
    join(
        &mut battle,
        [pokemon(
            "Friend",
            "Eevee",
            9,
            "Tackle, Leer, Ember, Bite, Gust",
        )],
    );
    battle
        .choose("Ash", "Hold", &[])
        .choose("Gary", "Hold", &[]);
    assert_eq!(waiting_for(&battle), ["May"]);
    battle
        .choose("May", "Keep", &[])
        .assert_says("May sends out Friend")
        .assert_says("Round 2");
}

#[test]
fn a_pack_fights_on_in_order_when_one_of_it_faints() {
    let pack = [("One", 3), ("Two", 2), ("Three", 1)]
        .map(|(name, speed)| wild(pokemon(name, "Eevee", speed, "Tackle")));
    let mut battle = Scenario::start(
        rules(),
        &Setup::new(vec![player("Ash", [fast("Tackle")])], pack.into()),
        &[],
    );
    battle.set_hp("Two", 1);
    battle
        .choose(
            "Ash",
            "Tackle → Wild Two",
            &[&[10], &[1], &[1], &[10], &[5]],
        )
        .assert_says("Wild Three · Damage");
    assert_eq!((battle.battle.roster().round, battle.lost("Fast")), (2, 16));
}

#[test]
fn with_a_friend_still_out_a_replacement_waits_for_the_rounds_end() {
    let ash = player(
        "Ash",
        [
            pokemon("Lead", "Eevee", 3, "Tackle"),
            pokemon("Spare", "Eevee", 9, "Tackle"),
        ],
    );
    let setup = Setup::new(
        vec![ash, player("May", [slow("Tackle")])],
        vec![player("Gary", [fast("Tackle")])],
    );
    let mut battle = open(&setup);
    battle.choose("Ash", "Send out Lead", &[]).set_hp("Lead", 1);
    assert_eq!(
        waiting_for(battle.choose("Gary", "Tackle → Lead", &[&[10], &[1]])),
        ["May"]
    );
    battle
        .choose("May", "Hold", &[])
        .assert_says("Ash sends out Spare");
    assert_eq!(waiting_for(&battle), ["Ash"]);
}
