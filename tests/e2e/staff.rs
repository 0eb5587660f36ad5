//! `/gm`: steering and mending a battle.

use crate::table::*;

#[tokio::test]
async fn undo_returns_the_ball_and_the_catch_and_keeps_the_rolls_as_void() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    table.give(&ash, "Master Ball", 1).await;
    fight(&ash, "Dummy").with("count", 2).await;
    table.refuses(table.ruling("undo"), "nothing to undo").await;
    let before = table.count("SELECT max(number) FROM rolls").await;
    let trainer_step = use_move(&ash, "Jab").with("target", "Dummy 1").await;
    let throw = ash.slash("catch").with("ball", "Master Ball");
    throw.with("target", "Dummy 2").await.assert_says("caught");
    ash.slash("bag").await.assert_lacks("Master Ball");
    let rolled = table.count("SELECT max(number) FROM rolls").await;

    table
        .refuses(table.ruling("undo").with("steps", 3), "only 2")
        .await;
    let undone = table.ruling("undo").with("steps", 2).await;
    undone
        .assert_says("oak undid the last 2 steps. Reason: As agreed")
        .assert_says(&format!("Void: #{} to #{rolled}.", before + 1))
        .assert_lacks("19/20");
    assert_eq!(undone.pings, [ash.ping()]);
    ash.slash("bag").await.assert_says("1 × Master Ball");
    table
        .refuses(ash.click(&trainer_step, "Pass"), "earlier step")
        .await;

    let again = ash.click(&undone, "Jab → Wild Dummy 2").await;
    again.assert_says(&format!("#{} ", rolled + 1));
    let jabs = table
        .gm
        .slash("audit rolls")
        .with("player", &ash)
        .with("kind", "accuracy")
        .await;
    jabs.assert_says("**Void.** Staff: oak undid the last 2 steps. Reason: As agreed");
    table.ruling("end").await.assert_says("stopped");
    ash.slash("party").await.assert_lacks("Dummy");
    assert_verifies(&ash).await;
    table
        .refuses(table.ruling("undo"), "/gm give and /gm set")
        .await;
}

#[tokio::test]
async fn undoing_a_join_frees_the_friend() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    let misty = table.player("misty", "Bubbles").await;
    fight(&ash, "Dummy").await;
    join(&misty, &ash).await;
    table.give(&misty, "Revive", 2).await;
    table
        .ruling("undo")
        .with("steps", 2)
        .await
        .assert_lacks("Bubbles");
    misty.slash("bag").await.assert_lacks("Revive");
    join(&misty, &ash).await.assert_says("Bubbles");
    play_out(&[&ash, &misty], KNOCK_OUT).await;
    assert_verifies(&misty).await;
}

#[tokio::test]
async fn set_changes_hp_statuses_and_stats_in_public() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    let set = |pokemon| table.ruling("set").with("pokemon", pokemon);
    table.refuses(set("Rex").with("hp", 3), "player").await;
    let battle = fight(&ash, "Dummy").await;

    table.refuses(set("Rex"), "Say what to set").await;
    table
        .refuses(set("Rex").with("hp", 21), "at most 20 HP")
        .await;
    table
        .refuses(set("Rex").with("status", "Grumpy"), "Grumpy")
        .await;
    table
        .refuses(set("Rex").with("stat", "Dex"), "together with stage")
        .await;
    let blank = table
        .gm
        .slash("gm set")
        .with("reason", " ")
        .with("pokemon", "Rex");
    table.refuses(blank.with("hp", 1), "Give a reason").await;

    let ruled = set("Dummy").with("hp", 7).with("status", "paralysis").await;
    ruled
        .assert_says("Reason: As agreed")
        .assert_says("20 → 7 HP. Wild Dummy is paralyzed.");
    assert_eq!(ruled.pings, []);
    set("Dummy")
        .with("cure", "Paralysis")
        .await
        .assert_says("no longer");
    set("Rex").with("stat", "dex").with("stage", 2).await;
    ash.click(&battle, "Jab").await.assert_says("4d6");
    set("Dummy").with("hp", 0).await.assert_says("faints");
    play_out(&[&ash], KNOCK_OUT).await;
    assert_verifies(&ash).await;

    set("Rex").with("player", &ash).with("hp", 4).await;
    ash.slash("party").await.assert_says("4/20");
}

#[tokio::test]
async fn set_finds_the_named_players_pokemon_among_namesakes() {
    let table = Table::open().await;
    let ash = table.player("ash", "Rex").await;
    let misty = table.player("misty", "Rex").await;
    duel(&ash, &misty).await;
    let set = table
        .ruling("set")
        .with("player", &misty)
        .with("pokemon", "Rex");
    set.with("hp", 3).await;
    let board = ash.slash("battle status").await;
    board.assert_says("misty\n▰▰▱▱▱▱▱▱▱▱ 3/20");
}

#[tokio::test]
async fn staff_act_for_an_absent_player_and_for_the_wild_side() {
    let table = Table::open().await;
    table.store_opponent("Boxer the Machop", &[POSE, TAP]).await;
    let ash = table.player("ash", "Rex").await;
    fight(&ash, "Boxer").await;
    let choices = suggestions(&table.gm, "gm act", "choice", "").await;
    assert_eq!(choices, ["Tap", "Finish", "Jab", "Hold", "Pose"]);
    let act = |choice| table.ruling("act").with("choice", choice);
    table.refuses(act("Dance"), "Dance").await;
    table
        .refuses(act("Tap").with("wild", "Rex"), "a player's")
        .await;

    assert!(act("Tap").with("wild", "Boxer").await.ephemeral);
    table
        .latest(&ash.channel)
        .await
        .assert_says("chose the next move of Wild Boxer");
    let round = act("Jab").await;
    round
        .assert_says("oak acted for ash")
        .assert_says("Rex uses Jab");
    // The wild Pokémon had already declared if it was the slower.
    let next = use_move(&ash, "Tap").await;
    assert!((round.text() + &next.text()).contains("Staff chose for Wild Boxer"));
    ash.slash("audit battle")
        .await
        .assert_says("**Staff:** oak acted for ash");
}

#[tokio::test]
async fn staff_give_and_take_and_it_stays_in_the_history() {
    let table = Table::open().await;
    let ash = table.server.member("ash");
    let give = || table.ruling("give").with("player", &ash);
    table.refuses(give(), "either an item or a species").await;
    table
        .refuses(
            give().with("item", "Potion").with("count", -1),
            "They hold 0",
        )
        .await;
    table
        .give(&ash, "Potion", 4)
        .await
        .assert_says("gave ash 4 × Potion");
    table
        .give(&ash, "Potion", -1)
        .await
        .assert_says("took 1 × Potion");
    let gift = give().with("species", "Lapras").with("rank", "ace").await;
    gift.assert_says("gave ash Lapras (Ace)");
    ash.slash("bag").await.assert_says("3 × Potion");
    ash.slash("party").await.assert_says("Lapras (Ace)");
    let history = table.gm.slash("audit history").with("player", &ash).await;
    history.assert_says("took 1 × Potion from ash. Reason: A prize");
}

#[tokio::test]
async fn a_battle_can_be_ended_from_anywhere_by_its_number() {
    let table = Table::with_dummy().await;
    let thread = table.server.general.thread("Route 1");
    let ash = table.player("ash", "Rex").await.in_channel(&thread);
    let battle = battle_number(&*fight(&ash, "Dummy").await);
    let end = || table.ruling("end").with("battle", battle);
    end().await.assert_says(&format!("<#{}>", thread.id));
    table
        .latest(&thread)
        .await
        .assert_says("The battle was stopped");
    table.refuses(end(), "is over").await;
}
