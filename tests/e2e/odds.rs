//! `/odds` and `/gm check`.

use std::time::Duration;

use crate::standin::{Action, Reply};
use crate::table::*;

/// Sampling a move is slow in a build with no optimisation.
async fn sampled(odds: Action) -> Reply {
    let reply = odds.try_reply(Duration::from_secs(600)).await;
    reply.expect("the odds")
}

#[tokio::test]
async fn odds_in_a_battle_follow_its_state_and_roll_none_of_its_dice() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    fight(&ash, "Dummy").await;
    let odds = || ash.slash("odds");
    // 3 or more successes on 4d6 is 5 in 16.
    let balls = odds().await;
    balls.assert_says("Poké Ball 31.2%");
    assert_picture(balls.assert_says("Master Ball 100.0%"));

    let hurt = table.ruling("set").with("pokemon", "Dummy").with("hp", 1);
    hurt.await;
    let rolls = table.count("SELECT count(*) FROM rolls").await;
    // At 1 HP it takes one success: 15 in 16.
    odds().with("ball", "poke ball").await.assert_says("93.8%");
    let tap = sampled(odds().with("move", "Tap")).await;
    assert_picture(tap.assert_says("Hits 100.0% · knocks out 100.0% · 1.0 damage"));
    assert_eq!(table.count("SELECT count(*) FROM rolls").await, rolls);
    table.refuses(odds().with("move", "Surf"), "Surf").await;
    table
        .refuses(odds().with("ball", "Potion"), "not a ball")
        .await;
}

#[tokio::test]
async fn odds_outside_a_battle_take_any_two_species_in_any_game() {
    let table = Table::open().await;
    let ash = table.server.member("ash");
    let odds = || ash.slash("odds").with("attacker", "Eevee");
    table.refuses(odds(), "name a target").await;
    for game in suggestions(&table.gm, "setup rules", "rules", "").await {
        table.gm.slash("setup rules").with("rules", game).await;
        let catch = odds().with("target", "Pidgey").await;
        assert_picture(catch.assert_says("Catching Pidgey"));
    }
    let tackle = odds().with("move", "Tackle").with("target", "Gastly");
    sampled(tackle).await.assert_says(" 0.0 damage");
}

#[tokio::test]
async fn staff_check_an_encounter_by_simulating_it() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    let check = table.gm.slash("gm check").with("opponent", "Dummy");
    let report = check.with("player", &ash).await;
    assert!(report.assert_says("The party wins 100.0%").ephemeral);
    assert_eq!(table.count("SELECT count(*) FROM rolls").await, 0);
}
