//! Discord's limits are kept, and nobody waits for one with a channel in hand.

use std::time::Duration;

use super::{FOR_EVER, numbers_shown, roll, settled, stored};
use crate::standin::{Bot, Call, Discord, Fault, Permissions, Refusal};
use crate::table::Table;

const TEN_MINUTES: Duration = Duration::from_secs(600);

/// Leaves rolls that only channel messages can post.
async fn owe(table: &Table, rolls: i64) {
    table
        .discord
        .fail_next(rolls as usize, &[Call::Callback], Fault::ExpiredToken);
    for _ in 0..rolls {
        roll(&table.gm).send();
    }
    stored(&table.bot, rolls).await;
}

#[tokio::test]
async fn a_backlog_in_one_channel_keeps_to_the_headers_and_meets_no_429() {
    let table = Table::open().await;
    table.discord.limit_routes(2, Duration::from_millis(700));

    owe(&table, 7).await;
    settled(&table.bot).await;

    assert_eq!(numbers_shown(&table.server.general), [1, 2, 3, 4, 5, 6, 7]);
    let refusals = table.discord.refusals();
    assert!(!refusals.contains(&(Call::Post, Refusal::RATE_LIMITED)));
}

#[tokio::test]
async fn a_long_limit_is_obeyed_and_play_in_its_channel_goes_on() {
    let table = Table::open().await;
    let general = &table.server.general;
    general.fail_next(FOR_EVER, &[Call::Post], Fault::RateLimit(TEN_MINUTES));
    owe(&table, 1).await;

    roll(&table.gm).await;
    settled(&table.bot).await;

    assert_eq!(numbers_shown(general), [1, 2]);
    assert_eq!(table.discord.calls(Call::Post), 1);
}

#[tokio::test]
async fn a_private_reply_that_waits_for_a_limit_lets_go_of_the_channel() {
    let discord = Discord::start().await;
    let server = discord.server("Pallet Town");
    let bot = Bot::start(&discord).await;
    let mut intruder = super::database(&bot).await;
    sqlx::Executor::execute(&mut intruder, "BEGIN IMMEDIATE")
        .await
        .unwrap();
    let limit = Fault::RateLimit(Duration::from_secs(55));
    discord.fail_next(1, &[Call::EditReply], limit);
    roll(&server.member("ash")).send().acknowledged().await;
    drop(intruder);

    let shown = server
        .general
        .wait_for(|message| message.text().contains("#1 "));

    assert!(!shown.await.ephemeral);
}

#[tokio::test]
async fn a_limited_reply_is_posted_in_the_channel_and_the_player_still_answered() {
    let table = Table::open().await;
    let limit = Fault::RateLimit(Duration::from_millis(200));
    table.discord.fail_next(1, &[Call::Callback], limit);

    roll(&table.gm).await.assert_says("posted there");
    settled(&table.bot).await;

    assert_eq!(numbers_shown(&table.server.general), [1]);
}

#[tokio::test]
async fn follow_ups_outlast_their_own_limit_where_the_bot_may_not_post() {
    let table = Table::open().await;
    table.discord.limit_routes(2, Duration::from_millis(500));
    table.server.general.deny_bot(Permissions::SEND_MESSAGES);
    owe(&table, 4).await;

    roll(&table.gm).await;
    settled(&table.bot).await;

    assert_eq!(numbers_shown(&table.server.general), [1, 2, 3, 4, 5]);
}
