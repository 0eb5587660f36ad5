//! Several battles and expeditions at once, with one bag.

use crate::standin::{Action, Member};
use crate::table::*;

/// Ash at the trainer's step against Dummy in two threads, with one Master Ball between them.
async fn in_two_battles(table: &Table) -> [Member; 2] {
    let ash = table.player("ash", "Rex").await;
    table.give(&ash, "Master Ball", 1).await;
    let both = ["one", "two"].map(|name| ash.in_channel(&table.server.general.thread(name)));
    for ash in &both {
        fight(ash, "Dummy").with("count", 2).await;
        ash.slash("hold").await;
    }
    both
}

fn throw(ash: &Member) -> Action {
    ash.slash("catch")
        .with("ball", "Master Ball")
        .with("target", "Dummy 1")
}

fn undo(table: &Table, there: &Member) -> Action {
    let gm = table.gm.in_channel(&there.channel);
    gm.slash("gm undo").with("reason", "A slip")
}

const MASTER_BALLS: &str = "SELECT count FROM bags WHERE item = 'Master Ball'";

#[tokio::test]
async fn two_battles_never_spend_the_same_ball_whatever_is_undone() {
    let mut table = Table::with_dummy().await;
    let [one, two] = in_two_battles(&table).await;

    let (first, second) = tokio::join!(throw(&one).send().reply(), throw(&two).send().reply());

    assert_ne!(first.is_catch(), second.is_catch());
    let (lucky, other) = if first.is_catch() {
        (one, two)
    } else {
        (two, one)
    };
    assert_eq!(table.count(MASTER_BALLS).await, 0);
    // The other battle's copy loses the ball in this step, and its undo must not bring it back.
    other.slash("pass").await;
    undo(&table, &other).await;
    table.bot.restart().await;
    assert_eq!(table.count(MASTER_BALLS).await, 0);
    table.refuses(throw(&other), "Master Ball").await;

    undo(&table, &lucky).await;
    assert_eq!(table.count(MASTER_BALLS).await, 1);
    assert!(throw(&other).await.is_catch());
    table.refuses(throw(&lucky), "Master Ball").await;
    undo(&table, &other).await;
    assert_eq!(table.count(MASTER_BALLS).await, 1);

    for ash in [&lucky, &other] {
        ash.slash("battle forfeit").await;
        assert_verifies(ash).await;
    }
}

trait Outcome {
    fn is_catch(&self) -> bool;
}

impl Outcome for crate::standin::Reply {
    fn is_catch(&self) -> bool {
        !self.ephemeral && self.text().contains("caught")
    }
}

#[tokio::test]
async fn a_battle_goes_on_when_its_last_ball_was_spent_elsewhere() {
    let table = Table::with_dummy().await;
    table
        .gm
        .slash("setup kit")
        .with("item", "Poké Ball")
        .with("count", 0)
        .await;
    let [one, two] = in_two_battles(&table).await;
    for number in 1..=2 {
        use_move(&two, "Finish")
            .with("target", format!("Dummy {number}"))
            .await;
    }
    let claim = two.slash("battle status").await;
    claim.assert_says("or leave it?");
    throw(&one).await;

    let late = click_best(&two, &claim, &["Throw Master Ball"]).await;

    late.assert_says("Battle over").assert_lacks("caught");
    assert_eq!(table.count(MASTER_BALLS).await, 0);
    assert_verifies(&two).await;
}

#[tokio::test]
async fn a_trainer_has_up_to_ten_threads_and_is_shown_each() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    let threads: Vec<_> = (0..11)
        .map(|it| ash.in_channel(&table.server.general.thread(&format!("t{it}"))))
        .collect();
    for ash in &threads[..2] {
        ash.slash("expedition start").await.assert_says("sets out");
    }
    for ash in &threads[1..10] {
        fight(ash, "Dummy").await.assert_says("appears");
    }

    table
        .refuses(fight(&threads[10], "Dummy"), "10 battles and expeditions")
        .await;
    table
        .refuses(
            threads[10].slash("expedition start"),
            "10 battles and expeditions",
        )
        .await;
    table
        .refuses(ash.slash("battle forfeit"), "several battles")
        .await;
    table
        .refuses(ash.slash("expedition leave"), "several expeditions")
        .await;
    table
        .refuses(threads[1].slash("battle join"), "already taken part")
        .await;
    let waiting = ash.slash("battle waiting").await;
    waiting.assert_says("9 battles are waiting");
    for ash in &threads[..10] {
        waiting.assert_says(&format!("<#{}>", ash.channel.id));
    }
    threads[5].slash("battle forfeit").await;
    fight(&threads[10], "Dummy").await.assert_says("appears");
}

#[tokio::test]
async fn each_expedition_keeps_its_own_wounds_party_and_catches() {
    let table = Table::with_dummy().await;
    let home = table.player("ash", "Rex").await;
    let [forest, cave] =
        ["forest", "cave"].map(|name| home.in_channel(&table.server.general.thread(name)));
    table.give(&home, "Master Ball", 2).await;
    for (ash, hp) in [(&forest, 5), (&cave, 12)] {
        ash.slash("expedition start").await;
        fight(ash, "Dummy").await;
        let set = table.gm.in_channel(&ash.channel).slash("gm set");
        set.with("reason", "A fall")
            .with("pokemon", "Rex")
            .with("hp", hp)
            .await;
        play_out(&[ash], &["Hold", "Throw Master Ball"]).await;
    }
    adopt(&home, "Fido").await;

    forest
        .slash("bag")
        .with("use", "Potion")
        .await
        .assert_says("5 → 7 HP");

    forest
        .slash("party")
        .await
        .assert_says("7/20 HP")
        .assert_lacks("2 · Fido");
    cave.slash("party").await.assert_says("12/20 HP");
    home.slash("party")
        .await
        .assert_says("1 · Rex (Eevee, Starter) · 20/20 HP")
        .assert_says("2 · Fido");
    forest
        .slash("expedition leave")
        .await
        .assert_says("Dummy joins");
    fight(&cave, "Dummy").await.assert_says("12/20");
    cave.slash("battle forfeit")
        .await
        .assert_says("Dummy 2 is lost");
    assert_eq!(
        table
            .count("SELECT count(*) FROM pokemon WHERE trainer_id NOT NULL")
            .await,
        3
    );
    assert_eq!(
        table.count("SELECT count(*) FROM travelling_pokemon").await,
        0
    );
}
