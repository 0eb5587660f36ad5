//! Several players in one battle: challenges, friends, pings and standing orders.

use crate::table::*;

#[tokio::test]
async fn a_challenge_is_for_its_addressee_to_accept_or_decline() {
    let table = Table::open().await;
    let ash = table.player("ash", "Rex").await;
    let (misty, brock) = (table.server.member("misty"), table.server.member("brock"));

    let challenge = ash.slash("battle start").with("trainer", &misty).await;
    assert_eq!(challenge.pings, [misty.ping()]);
    for (meddler, button) in [(&brock, "Accept"), (&brock, "Decline"), (&ash, "Accept")] {
        let click = meddler.click(&challenge, button);
        table.refuses(click, "for misty to answer").await;
    }
    let declined = misty.click(&challenge, "Decline").await;
    declined.assert_says("misty declines ash's challenge");
    let late = misty.click(&challenge, "Accept");
    table.refuses(late, "already answered").await;

    let starters = duel(&ash, &misty).await;
    let battle = misty.click(&starters, "Squirtle").await;
    battle.assert_says("misty sends out Squirtle");
    let intruder = brock.slash("battle join");
    table.refuses(intruder, "This is a duel").await;
}

#[tokio::test]
async fn nobody_is_pinged_by_their_own_action_or_can_press_anothers_button() {
    let table = Table::open().await;
    let ash = table.player("ash", "Rex").await;
    let misty = table.player("misty", "Bubbles").await;
    let players = [&ash, &misty];
    let start = duel(&ash, &misty).await;
    assert_eq!(start.pings, [ash.ping()]);
    let (first, _) = awaited(&players).await.unwrap();
    let other = if first.id == ash.id { &misty } else { &ash };
    table
        .refuses(other.click(&start, "Tap"), "another player's")
        .await;

    let mut pinged = 0;
    for _ in 0..8 {
        let (actor, status) = awaited(&players).await.unwrap();
        click_best(actor, &status, &["Tap", "Pass", "Take the hit"]).await;
        let post = table.latest(&ash.channel).await;
        assert!(!post.pings.contains(&actor.ping()), "{post:?}");
        pinged += post.pings.len();
    }
    assert!(pinged >= 2);
}

#[tokio::test]
async fn with_standing_orders_a_duel_takes_one_action_a_player_a_round() {
    let table = Table::open().await;
    let ash = table.player("ash", "Rex").await;
    let misty = table.player("misty", "Bubbles").await;
    adopt(&ash, "Fido").await;
    for (player, reaction) in [(&ash, "evade"), (&misty, "clash")] {
        let orders = player.slash("orders").with("reaction", reaction);
        orders.with("trainer_step", "pass").await;
    }
    duel(&ash, &misty).await;

    for round in 1..=4 {
        let mut acted = Vec::new();
        for _ in 0..2 {
            let (player, status) = awaited(&[&ash, &misty]).await.unwrap();
            status.assert_says(&format!("Round {round}"));
            player.click(&status, "Jab").await;
            acted.push(player.id);
        }
        assert_ne!(acted[0], acted[1]);
    }
    let chat = ash.channel.transcript();
    assert!(chat.contains("ash's standing order: Evade"));
    assert!(chat.contains("misty's standing order: Clash"));
    misty.slash("battle forfeit").await.assert_says("ash wins");
    assert_verifies(&ash).await;
}

#[tokio::test]
async fn a_move_typed_at_the_trainer_step_waits_for_its_turn_and_says_so() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    let misty = table.player("misty", "Bubbles").await;
    let players = [&ash, &misty];
    fight(&ash, "Dummy").await;
    join(&misty, &ash).await;
    for _ in players {
        awaited(&players).await.unwrap().0.slash("hold").await;
    }
    let (first, _) = awaited(&players).await.unwrap();
    let waits = use_move(first, "Tap").await;
    waits.assert_says("Queued: Tap");
    table.latest(&ash.channel).await.assert_lacks("declares");
    let (second, _) = awaited(&players).await.unwrap();
    use_move(second, "Tap").await.assert_says("19 → 18 HP");
}

#[tokio::test]
async fn whoever_started_a_wild_battle_admits_those_who_join() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    let misty = table.player("misty", "Bubbles").await;
    fight(&ash, "Dummy").await;

    let request = misty.slash("battle join").await;
    assert_eq!(request.pings, [ash.ping()]);
    let herself = misty.click(&request, "Admit");
    table.refuses(herself, "for ash to answer").await;
    ash.click(&request, "Refuse").await.assert_says("declines");
    join(&misty, &ash)
        .await
        .assert_says("misty joins the battle");

    misty
        .slash("battle forfeit")
        .await
        .assert_lacks("Battle over");
    let elsewhere = misty.in_channel(&ash.channel.thread("Route 2"));
    table.refuses(misty.slash("hold"), "have left").await;
    fight(&elsewhere, "Dummy").await.assert_says("appears");
}

#[tokio::test]
async fn a_player_can_list_the_battles_that_wait_for_them() {
    let table = Table::open().await;
    let ash = table.player("ash", "Rex").await;
    let misty = table.player("misty", "Bubbles").await;
    ash.slash("battle waiting")
        .await
        .assert_says("No battle is waiting");

    duel(&ash, &misty).await;
    let (first, _) = awaited(&[&ash, &misty]).await.unwrap();
    let other = if first.id == ash.id { &misty } else { &ash };
    let theirs = other.slash("battle waiting").await;
    theirs.assert_says("waiting for someone else");

    let cave = table.server.channel("cave");
    let away = first.in_channel(&cave);
    adopt(&away, "Rocky").await;
    fight(&away, "Zubat").await;
    let list = away.slash("battle waiting").await;
    list.assert_says("2 battles are waiting for you")
        .assert_says(&format!("<#{}>", cave.id))
        .assert_says(&format!("<#{}>", ash.channel.id));
}
