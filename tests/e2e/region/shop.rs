//! Money: the shop, staff's payments, and what a win brings.

use tallgrass::model::DAY;
use tallgrass::referee::{Configure, Play, Referee};
use tallgrass::store::Store;

use super::*;
use crate::direct::Direct;

const REGION: &str = r#"
starting_money = 1000

[shop]
Potion = 300
"Fire Stone" = { price = 100, weekly_limit = 2 }
Nugget = { sell = 600000000 }
"Master Ball" = 999999999

[rewards]
wild_win = { money = 20, weekly_limit = 2 }
duel_win = { money = 50 }
rival_win = { money = 5 }

[[rival]]
name = "Flint"
reward = { money = 100, badge = "Slate Badge" }
"#;

#[tokio::test]
async fn the_shop_buys_and_sells_and_refuses_what_cannot_be() {
    let table = table_in(REGION).await;
    let ash = table.server.member("ash");
    let sell = |item: &str, count: i64| {
        ash.slash("shop sell")
            .with("item", item)
            .with("count", count)
    };
    ash.slash("shop list")
        .await
        .assert_says("You have ₽1000")
        .assert_says("Fire Stone · ₽100 · 2 of 2 left");
    buy(&ash, "potion", 3)
        .await
        .assert_says("buys 3 × Potion for ₽900, and has ₽100");
    sell("Potion", 1)
        .await
        .assert_says("for ₽150, and has ₽250");
    table.give(&ash, "Nugget", 2).await;
    sell("Nugget", 1).await;
    table.give(&ash, "Potion", 9997).await;

    for (action, words) in [
        (
            buy(&ash, "Master Ball", 1),
            "That takes ₽999999999. You have ₽600000250.",
        ),
        (buy(&ash, "Master Ball", 9999), "more than ₽999999999"),
        (buy(&ash, "Potion", 1), "no room for 1 × Potion"),
        (buy(&ash, "Potion", 1 << 40), "from 1 to 9999"),
        (buy(&ash, "Fire Stone", 3), "you can buy 2 more"),
        (buy(&ash, "Nugget", 1), "none for sale"),
        (buy(&ash, "Potoin", 1), "Did you mean Potion?"),
        (sell("Nugget", 1), "no room for ₽600000000"),
        (sell("Fire Stone", 1), "You have 0 × Fire Stone"),
        (pay(&table, &ash, -600_000_251), "They hold ₽600000250"),
        (pay(&table, &ash, 1 << 52), "Give another amount"),
        (pay(&table, &ash, 0), "Give another amount"),
    ] {
        table.refuses(action, words).await;
    }
    pay(&table, &ash, -600_000_000)
        .await
        .assert_says("took ₽600000000 from ash");
    assert_eq!(money(&ash).await, 250);
    assert_books_balance(&table).await;
}

#[tokio::test]
async fn a_weekly_limit_starts_again_on_monday_and_no_count_is_below_1() {
    /// 28 December 2026.
    const MONDAY: i64 = 20_815 * DAY;
    let referee = Referee::new(Store::in_memory().await.unwrap());
    let at = |now| Direct::new(&referee, 1, 1, now);
    let stones = |count| Play::Buy {
        item: "Fire Stone".to_owned(),
        count,
    };
    at(0).act(Configure::Region(REGION.to_owned())).await;
    for (now, count, is_sold) in [
        (MONDAY - 7 * DAY, -1, false),
        (MONDAY - 7 * DAY, 0, false),
        (MONDAY - 7 * DAY, 2, true),
        (MONDAY - 1, 1, false),
        (MONDAY, 2, true),
    ] {
        assert_eq!(
            at(now).attempt(stones(count)).await.is_refusal,
            !is_sold,
            "{count} at {now}"
        );
    }
}

#[tokio::test]
async fn wins_pay_up_to_their_limit_and_practice_and_forfeits_pay_nothing() {
    let table = table_in(REGION).await;
    let (ash, misty) = (
        table.player("ash", "Rex").await,
        table.player("misty", "Bubbles").await,
    );
    for words in ["ash earns ₽20", "ash earns ₽20", "this pays nothing"] {
        assert!(win(&table, &ash).await.contains(words));
    }
    duel(&ash, &misty).await;
    misty.slash("battle forfeit").await.assert_lacks("earns");
    duel(&ash, &misty).await;
    play_out(&[&ash, &misty], KNOCK_OUT).await;
    table.gm.slash("setup play").with("mode", "moderated").await;
    assert!(!win(&table, &misty).await.contains("earns"));

    assert_eq!(
        money(&ash).await + money(&misty).await,
        2 * 1000 + 2 * 20 + 50
    );
}

#[tokio::test]
async fn a_rivals_badge_and_purse_are_won_once() {
    let table = table_in(REGION).await;
    let ash = table.player("ash", "Rex").await;
    table
        .refuses(fight(&ash, "Flint"), "Flint has no team yet")
        .await;
    import(&table.gm, &sheet("Pebble the Geodude", &[POSE]))
        .with("rival", "Flint")
        .await;
    for words in ["ash earns ₽100, the Slate Badge.", "ash earns ₽5."] {
        fight(&ash, "flint").await;
        assert!(finish(&table, &ash).await.contains(words));
    }
    let badge = |count| {
        table
            .ruling("give")
            .with("player", &ash)
            .with("badge", "slate badge")
            .with("count", count)
    };
    table
        .refuses(badge(1), "They have the Slate Badge already")
        .await;
    badge(-1).await.assert_says("took the Slate Badge from ash");
    ash.slash("trainer").await.assert_lacks("Slate");
}

#[tokio::test]
async fn shopping_first_takes_nothing_from_the_kit() {
    let table = table_in(REGION).await;
    let ash = table.player("ash", "Rex").await;
    buy(&ash, "Potion", 2).await;
    win(&table, &ash).await;
    ash.slash("bag").await.assert_says("5 × Potion");
}

#[tokio::test]
async fn the_kit_cannot_be_sold_over_and_over() {
    let table = table_in(REGION).await;
    let ash = table.player("ash", "Rex").await;
    let sell = || {
        ash.slash("shop sell")
            .with("item", "Potion")
            .with("count", 3)
    };
    win(&table, &ash).await;
    sell().await.assert_says("for ₽450");
    win(&table, &ash).await;
    table.refuses(sell(), "You have 0 × Potion").await;

    import_region(&table.gm, "[shop]\nPotion = { sell = 100 }").await;
    win(&table, &ash).await;
    table.refuses(sell(), "the kit refills it").await;
}
