//! What is committed gets posted: in order, once where that can be known, and never run again.

use std::time::Duration;

use futures_util::future::join_all;
use sqlx::Executor;
use tallgrass::referee::{Play, Referee};
use tallgrass::store::Store;

use super::{FOR_EVER, count, database, numbers_shown, roll, settled, stored, until_count};
use crate::direct::Direct;
use crate::standin::{Bot, Call, Discord, Fault, Outage, Permissions};

const EVERY_WAY_TO_POST: &[Call] = &[Call::Callback, Call::GetReply, Call::Post, Call::FollowUp];

#[tokio::test]
async fn a_reply_that_fails_after_the_commit_is_posted_later_and_once() {
    let discord = Discord::start().await;
    let server = discord.server("Pallet Town");
    let bot = Bot::start(&discord).await;
    let faults = [
        Fault::ServerError,
        Fault::RateLimit(Duration::from_millis(50)),
        Fault::ExpiredToken,
        Fault::DropBefore,
        Fault::DropAfter,
    ];

    for (number, fault) in (1..).zip(faults) {
        discord.fail_next(FOR_EVER, &[Call::Callback], fault);
        roll(&server.member("ash")).send();
        server
            .general
            .wait_for(|message| message.text().contains(&format!("#{number} ")))
            .await;
        settled(&bot).await;
        discord.heal();
    }

    assert_eq!(numbers_shown(&server.general), [1, 2, 3, 4, 5]);
    assert_eq!(count(&bot, "SELECT count(*) FROM rolls").await, 5);
}

#[tokio::test]
async fn a_channel_message_whose_answer_is_lost_is_not_posted_twice() {
    let discord = Discord::start().await;
    let server = discord.server("Pallet Town");
    let bot = Bot::start(&discord).await;
    discord.fail_next(FOR_EVER, &[Call::Callback], Fault::ServerError);
    discord.fail_next(1, &[Call::Post], Fault::DropAfter);

    roll(&server.member("ash")).send();
    stored(&bot, 1).await;
    settled(&bot).await;

    assert_eq!(discord.calls(Call::Post), 2);
    assert_eq!(numbers_shown(&server.general), [1]);
}

#[tokio::test]
async fn a_burst_of_posts_waits_for_the_global_limit_and_keeps_its_nonces() {
    let discord = Discord::start().await;
    let server = discord.server("Pallet Town");
    let bot = Bot::start(&discord).await;
    // The lock has every roll deferred, so that all become channel messages at one moment.
    let mut intruder = database(&bot).await;
    intruder.execute("BEGIN IMMEDIATE").await.unwrap();
    let send = |number| {
        let name = format!("route-{number}");
        roll(&server.member(&name).in_channel(&server.channel(&name))).send()
    };
    let mut rolls: Vec<_> = (0..15).map(send).collect();
    for roll in &mut rolls {
        roll.acknowledged().await;
    }

    drop(intruder);
    stored(&bot, 15).await;
    settled(&bot).await;

    assert_eq!(discord.calls(Call::Post), 15);
    assert_eq!(discord.calls(Call::FollowUp), 0);
}

#[tokio::test]
async fn what_is_owed_after_an_outage_and_a_crash_is_posted_in_order() {
    let discord = Discord::start().await;
    let server = discord.server("Pallet Town");
    let mut bot = Bot::start(&discord).await;
    discord.fail_next(FOR_EVER, EVERY_WAY_TO_POST, Fault::ServerError);
    for rolls in 1..=3 {
        roll(&server.member("ash")).send();
        stored(&bot, rolls).await;
    }
    bot.kill().await;
    assert!(server.general.history().is_empty());

    discord.heal();
    bot.launch().await;
    roll(&server.member("ash")).await;
    settled(&bot).await;

    assert_eq!(numbers_shown(&server.general), [1, 2, 3, 4]);
}

#[tokio::test]
async fn a_reply_that_landed_just_before_a_crash_is_found_and_not_repeated() {
    let discord = Discord::start().await;
    let server = discord.server("Pallet Town");
    let mut bot = Bot::start(&discord).await;
    discord.fail_next(
        1,
        &[Call::Callback],
        Fault::DelayAnswer(Duration::from_secs(10)),
    );
    let reply = roll(&server.member("ash")).await;

    bot.restart().await;
    settled(&bot).await;

    assert_eq!(numbers_shown(&server.general), [1]);
    assert_eq!(
        count(&bot, "SELECT message_id FROM showings").await,
        reply.id.cast_signed()
    );
}

#[tokio::test]
async fn a_backlog_over_many_channels_stays_within_the_global_rate_limit() {
    let discord = Discord::start().await;
    let server = discord.server("Pallet Town");
    let bot = Bot::start(&discord).await;
    let channels: Vec<_> = (0..120)
        .map(|number| server.channel(&format!("route-{number}")))
        .collect();
    discord.fail_next(FOR_EVER, &[Call::Callback], Fault::ExpiredToken);

    for channel in &channels {
        roll(&server.member(&channel.name()).in_channel(channel)).send();
    }
    stored(&bot, 120).await;
    settled(&bot).await;

    assert!(channels.iter().all(|channel| numbers_shown(channel) == [1]));
    assert!(
        discord
            .refusals()
            .iter()
            .all(|(_, refusal)| refusal.status != 429)
    );
}

#[tokio::test]
async fn a_busy_database_gets_an_acknowledgement_in_time_and_then_the_result() {
    let discord = Discord::start().await;
    let server = discord.server("Pallet Town");
    let bot = Bot::start(&discord).await;
    let mut intruder = database(&bot).await;
    intruder.execute("BEGIN IMMEDIATE").await.unwrap();

    let mut pending = roll(&server.member("ash")).send();
    assert!(
        pending.acknowledged().await.is_some(),
        "the interaction died"
    );
    tokio::time::sleep(Duration::from_secs(2)).await;
    assert!(server.general.history().is_empty());
    intruder.execute("ROLLBACK").await.unwrap();

    let reply = pending.reply().await;
    assert!(reply.deferred && reply.ephemeral);
    settled(&bot).await;
    assert_eq!(numbers_shown(&server.general), [1]);
}

#[tokio::test]
async fn a_deferral_leaves_room_for_a_slow_connection() {
    let discord = Discord::start().await;
    let server = discord.server("Pallet Town");
    let bot = Bot::start(&discord).await;
    let mut intruder = database(&bot).await;
    intruder.execute("BEGIN IMMEDIATE").await.unwrap();
    let slow = Fault::Delay(Duration::from_millis(1050));
    discord.fail_next(1, &[Call::Callback], slow);

    let mut pending = roll(&server.member("ash")).send();

    assert!(pending.acknowledged().await.is_some());
}

#[tokio::test]
async fn results_that_were_deferred_together_do_not_queue_for_the_global_rate_limit() {
    let discord = Discord::start().await;
    let server = discord.server("Pallet Town");
    let bot = Bot::start(&discord).await;
    let channels: Vec<_> = (0..150)
        .map(|number| server.channel(&format!("route-{number}")))
        .collect();
    let mut intruder = database(&bot).await;
    intruder.execute("BEGIN IMMEDIATE").await.unwrap();
    let waiting = channels
        .iter()
        .map(|channel| roll(&server.member(&channel.name()).in_channel(channel)).send());
    join_all(waiting.map(|mut pending| async move { pending.acknowledged().await })).await;

    intruder.execute("ROLLBACK").await.unwrap();
    stored(&bot, 150).await;
    settled(&bot).await;

    assert!(channels.iter().all(|channel| numbers_shown(channel) == [1]));
    assert!(discord.calls(Call::FollowUp) > 0);
}

#[tokio::test]
async fn past_400_actions_at_once_the_rest_are_turned_away_and_change_nothing() {
    let discord = Discord::start().await;
    let server = discord.server("Pallet Town");
    let bot = Bot::start(&discord).await;
    let mut intruder = database(&bot).await;
    intruder.execute("BEGIN IMMEDIATE").await.unwrap();
    for _ in 0..4 {
        let waiting = (0..100).map(|number| {
            server
                .member(&format!("player{number}"))
                .slash("orders")
                .send()
        });
        join_all(waiting.map(|mut pending| async move { pending.acknowledged().await })).await;
    }

    roll(&server.member("ash")).await.assert_says("overloaded");

    intruder.execute("ROLLBACK").await.unwrap();
    until_count(&bot, "SELECT count(*) FROM handled", 400).await;
    assert_eq!(count(&bot, "SELECT count(*) FROM rolls").await, 0);
}

#[tokio::test]
async fn a_closed_off_thread_holds_nobody_up_and_staff_learn_why() {
    let discord = Discord::start().await;
    let server = discord.server("Pallet Town");
    let mut bot = Bot::start(&discord).await;
    let [archived, locked, deleted, muted, bare] =
        ["archived", "locked", "deleted", "muted", "bare"].map(|name| server.general.thread(name));
    discord.fail_next(FOR_EVER, EVERY_WAY_TO_POST, Fault::ServerError);
    for (rolls, thread) in (1..).zip([&archived, &locked, &deleted, &muted, &bare]) {
        roll(&server.member("ash").in_channel(thread)).send();
        stored(&bot, rolls).await;
    }
    bot.kill().await;
    archived.archive();
    locked.lock();
    deleted.delete();
    muted.deny_bot(Permissions::SEND_MESSAGES_IN_THREADS);
    bare.deny_bot(Permissions::EMBED_LINKS);
    discord.heal();

    bot.launch().await;
    archived
        .wait_for(|message| message.text().contains("#1 "))
        .await;
    roll(&server.member("misty")).await.assert_says("#6 ");
    until_count(&bot, "SELECT count(stuck) FROM outbox", 4).await;
    let attempts = discord.calls(Call::Post);
    bot.restart().await;
    let oak = server.admin("oak");
    oak.slash("audit posts")
        .await
        .assert_says("locked")
        .assert_says("deleted")
        .assert_says("lacks a permission");
    assert_eq!(discord.calls(Call::Post), attempts, "the bot keeps trying");

    oak.slash("gm repost")
        .with("reason", "Those threads are gone")
        .await;
    settled(&bot).await;
    assert_eq!(numbers_shown(&server.general), [6, 2, 3, 4, 5]);
}

#[tokio::test]
async fn playing_where_the_bot_may_not_post_brings_out_what_was_stuck_there() {
    let discord = Discord::start().await;
    let server = discord.server("Pallet Town");
    let bot = Bot::start(&discord).await;
    server.general.deny_bot(Permissions::SEND_MESSAGES);
    discord.fail_next(1, &[Call::Callback], Fault::ExpiredToken);
    roll(&server.member("ash")).send();
    stored(&bot, 1).await;

    roll(&server.member("ash")).await;
    settled(&bot).await;

    assert_eq!(numbers_shown(&server.general), [1, 2]);
}

#[tokio::test]
async fn the_bot_logs_in_again_when_discord_forgets_its_session() {
    let discord = Discord::start().await;
    let server = discord.server("Pallet Town");
    let _bot = Bot::start(&discord).await;

    discord.drop_gateway(Outage::SessionLost);
    discord.connected().await;

    assert_eq!(discord.identifies().len(), 2);
    roll(&server.member("ash")).await.assert_says("#1 ");
}

#[tokio::test]
async fn an_action_sent_while_the_gateway_is_down_is_done_once() {
    let discord = Discord::start().await;
    let server = discord.server("Pallet Town");
    let bot = Bot::start(&discord).await;
    roll(&server.member("ash")).await;

    discord.drop_gateway(Outage::Cut);
    roll(&server.member("ash")).send();
    server
        .general
        .wait_for(|message| message.text().contains("#2 "))
        .await;
    settled(&bot).await;

    assert_eq!(discord.resumes(), 1);
    assert_eq!(numbers_shown(&server.general), [1, 2]);
}

#[tokio::test]
async fn an_interaction_that_is_delivered_twice_is_done_once() {
    let referee = Referee::new(Store::in_memory().await.unwrap());
    let ash = Direct::new(&referee, 1, 1, 1_800_000_000);
    let call = ash.call();
    let roll = Play::Roll {
        dice: "1d6".to_owned(),
        pokemon: None,
        say: None,
    };

    referee.perform(&call, roll.clone().into()).await;
    referee.perform(&call, roll.into()).await;

    assert_eq!(ash.take_posts().await.len(), 1);
}
