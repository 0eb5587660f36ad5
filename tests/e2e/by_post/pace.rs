//! One wait a round.

use itertools::Itertools;
use tallgrass_rules::ruleset::Rules;

use super::friends;
use crate::table::*;

const ROUND: &str = "SELECT state ->> '$.roster.round' FROM battles";
const STEPS: &str = "SELECT count(*) FROM steps";

#[tokio::test]
async fn three_who_answer_once_in_any_order_cost_one_wait_and_at_most_four_messages() {
    let table = Table::with_dummy().await;
    let friends = friends(&table).await;
    for (round, order) in (1..).zip(friends.iter().permutations(3)) {
        table.settle().await;
        let before = table.server.general.history().len();

        for player in &order {
            use_move(player, "Tap").await;
        }

        table.settle().await;
        let posts = table.server.general.history().split_off(before);
        assert!(posts.len() <= 4, "{posts:#?}");
        let (last, earlier) = posts.split_last().unwrap();
        last.assert_says(&format!("{}/20", 20 - 3 * round));
        assert_eq!(table.count(ROUND).await, round);
        // The next wait opens with one ping for each who is not looking, and that is all of them.
        let mut sleepers = order[..2].iter().map(|player| player.ping());
        assert!(sleepers.all(|ping| last.pings.contains(&ping)), "{last:?}");
        let repeats = earlier.iter().flat_map(|post| &post.pings).count();
        assert!(round == 1 || repeats <= 1, "{posts:#?}");
    }
    table.ruling("end").await;
    assert_verifies(&friends[0]).await;
    table.assert_rolls_are_public().await;
}

#[tokio::test]
async fn a_duel_of_seven_rounds_takes_at_most_sixteen_messages() {
    let table = Table::open().await;
    let (ash, misty) = (
        table.player("ash", "Rex").await,
        table.player("misty", "Vee").await,
    );
    for player in [&ash, &misty] {
        player.slash("orders").with("reaction", "never").await;
    }
    duel(&ash, &misty).await;
    for round in 0..7 {
        let mut order = [&ash, &misty];
        order.rotate_left(round % 2);
        for player in order {
            use_move(player, "Tap").await;
        }
    }
    let board = table.latest(&table.server.general).await;
    assert_eq!(board.text().matches("13/20").count(), 2, "{board:?}");
    let posts = table.server.general.history();
    assert!(posts.len() <= 16, "{posts:#?}");
}

#[tokio::test]
async fn a_queued_move_is_secret_can_be_changed_and_survives_a_restart_with_its_narration() {
    let mut table = Table::with_dummy().await;
    let [first, second, third] = friends(&table).await;
    table.settle().await;
    let before = table.server.general.history().len();

    let early = use_move(&third, "Finish").with("say", "Scrapped").await;
    assert!(early.assert_says("Queued: Finish").ephemeral);
    let changed = use_move(&third, "Jab").with("say", "*Now!*").await;
    changed.assert_says("Queued: Jab.").assert_lacks("Finish");
    use_move(&third, "Jabb Jabb").await.assert_says("Jab");
    second.slash("battle status").await.assert_lacks("Queued");
    assert_eq!(table.server.general.history().len(), before);
    table.bot.restart().await;
    third
        .slash("battle status")
        .await
        .assert_says("Queued: Jab");
    use_move(&first, "Tap").await.assert_lacks("Now!");
    let round = use_move(&second, "Tap").await;

    round
        .assert_says("uses Jab")
        .assert_says("*Now!*")
        .assert_lacks("Scrapped");
    third.slash("battle status").await.assert_lacks("Queued");
}

#[tokio::test]
async fn trainers_are_asked_together_and_act_in_turn_order() {
    let table = Table::with_dummy().await;
    let [first, second, third] = friends(&table).await;
    for player in [&first, &third] {
        table.give(player, "Master Ball", 1).await;
    }
    let throw = |player: &crate::standin::Member| player.slash("catch").with("ball", "Master Ball");
    throw(&third).await.assert_says("Queued: Throw Master Ball");
    for player in [&first, &second, &third] {
        use_move(player, "Tap").await;
    }
    let board = table.latest(&table.server.general).await;
    assert_eq!(board.text().matches("Take a trainer action").count(), 2);
    board.assert_says("has chosen").assert_lacks("Master Ball");
    assert!(second.slash("pass").await.ephemeral);

    throw(&first).await.assert_says("Battle over");

    first.slash("party").await.assert_says("Dummy");
    third.slash("bag").await.assert_says("1 × Master Ball");
    assert_verifies(&first).await;
}

#[tokio::test]
async fn a_button_queues_too_and_a_second_click_plays_no_second_round() {
    let table = Table::with_dummy().await;
    let [first, second, third] = friends(&table).await;
    let board = table.latest(&table.server.general).await;
    let panel = third.click(&board, "Plan ahead").await;
    let queued = third.click(&panel, "Queue: Jab").await;
    third
        .click(&queued, "Clear my queue")
        .await
        .assert_says("Taken back: Jab");
    table
        .refuses(third.slash("battle unqueue"), "nothing queued")
        .await;
    third.click(&panel, "Queue: Tap").await;
    use_move(&first, "Tap").await;
    use_move(&second, "Tap").await.assert_says("17/20");
    use_move(&first, "Tap").await;
    use_move(&second, "Tap").await;
    let panel = third.slash("battle status").await;

    third
        .click(&panel, "Pass, then Tap")
        .await
        .assert_says("14/20");

    table
        .refuses(third.click(&panel, "Pass, then Tap"), "moved on")
        .await;
}

#[tokio::test]
async fn undo_says_what_became_of_each_queued_choice() {
    let table = Table::with_dummy().await;
    let [first, second, third] = friends(&table).await;
    use_move(&second, "Jab").await;
    use_move(&third, "Tap").await;
    third.slash("run").await;
    use_move(&first, "Tap").await;
    third.slash("catch").await;
    use_move(&third, "Jab").await;

    let undone = table.ruling("undo").await;

    undone
        .assert_says("queued choice was played in what is undone")
        .assert_says("queued choice is cleared");
    assert!(
        [second.ping(), third.ping()]
            .iter()
            .all(|it| undone.pings.contains(it))
    );
    third.slash("battle status").await.assert_lacks("Queued");
    use_move(&first, "Tap").await.assert_lacks("uses Jab");
}

#[tokio::test]
async fn a_player_whose_queued_choice_became_impossible_is_asked_and_pinged() {
    let table = Table::with_dummy().await;
    let [first, second, third] = friends(&table).await;
    third
        .slash("item")
        .with("name", "Potion")
        .await
        .assert_says("Queued: Potion");
    use_move(&third, "Tap").await;
    use_move(&first, "Tap").await;

    let round = use_move(&second, "Tap").await;

    round
        .assert_says("no longer possible")
        .assert_lacks("Potion");
    assert!(round.pings.contains(&third.ping()));
    third.slash("bag").await.assert_says("3 × Potion");
}

#[tokio::test]
async fn nobody_waits_for_a_trainer_who_could_only_run() {
    let table = Table::with_dummy().await;
    for item in ["Poké Ball", "Potion"] {
        table
            .gm
            .slash("setup kit")
            .with("item", item)
            .with("count", 0)
            .await;
    }
    let friends = friends(&table).await;
    for player in &friends {
        use_move(player, "Tap").await;
    }
    assert_eq!(table.count(ROUND).await, 2);
}

#[tokio::test]
async fn a_choice_can_be_queued_in_every_game() {
    for rules in Rules::all().skip(1) {
        let table = Table::open().await;
        table
            .gm
            .slash("setup rules")
            .with("rules", rules.info().id)
            .await;
        let players = ["ash", "misty"].map(|name| table.server.member(name));
        for (player, name) in players.iter().zip(["Rex", "Vee"]) {
            import(
                player,
                &format!("{name} (Eevee)\nLevel: 10\n- Work Up\n- Agility"),
            )
            .await;
        }
        duel(&players[0], &players[1]).await;
        let both = [&players[0], &players[1]];
        let (mut asked, mut status) = awaited(&both).await.unwrap();
        while status.labels().iter().all(|it| !it.starts_with("Agility")) {
            click_best(asked, &status, &[]).await;
            (asked, status) = awaited(&both).await.unwrap();
        }
        // Whoever has just answered is not asked, in any game.
        use_move(asked, "Agility").await;
        let other = both.into_iter().find(|it| it.id != asked.id).unwrap();
        if awaited(&[asked]).await.is_some() {
            asked.slash("pass").await;
        }
        let steps = table.count(STEPS).await;

        let queued = use_move(asked, "Work Up").with("say", "Steady").await;

        queued.assert_says("Queued: Work Up");
        assert_eq!(table.count(STEPS).await, steps);
        for _ in 0..4 {
            if let Some((_, status)) = awaited(&[other]).await {
                click_best(other, &status, &["Hold", "End turn"]).await;
            }
        }
        table.settle().await;
        let told = table.server.general.transcript();
        assert!(
            told.contains("Steady") && told.contains("uses Work Up"),
            "{rules}: {told}"
        );
    }
}
