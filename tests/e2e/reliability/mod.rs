//! Nothing is lost, whatever fails: Discord, the disk, the process or a player's attention.

mod channel_kinds;
mod crashes;
mod deadlines;
mod delivery;
mod long_battles;
mod openapi;
mod operating;
mod rate_limits;
mod refused_content;
mod released_commands;
mod stored_formats;

use std::time::{Duration, Instant};

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, SqliteConnection};

use crate::standin::{Action, Bot, Channel, Member};

const FOR_EVER: usize = usize::MAX;

fn roll(member: &Member) -> Action {
    member.slash("roll").with("dice", "1d6")
}

/// Waits until the bot has committed this many rolls.
pub async fn stored(bot: &Bot, rolls: i64) {
    until_count(bot, "SELECT count(*) FROM rolls", rolls).await;
}

pub async fn database(bot: &Bot) -> SqliteConnection {
    SqliteConnectOptions::new()
        .filename(bot.database())
        .connect()
        .await
        .unwrap()
}

async fn count(bot: &Bot, query: &'static str) -> i64 {
    sqlx::query_scalar(query)
        .fetch_one(&mut database(bot).await)
        .await
        .unwrap()
}

/// Gives up once the count has come no nearer for 90 seconds.
pub async fn until_count(bot: &Bot, query: &'static str, wanted: i64) {
    let (mut least_gap, mut neared) = (u64::MAX, Instant::now());
    loop {
        let found = count(bot, query).await;
        match found.abs_diff(wanted) {
            0 => return,
            gap if gap < least_gap => (least_gap, neared) = (gap, Instant::now()),
            _ => assert!(
                neared.elapsed() < Duration::from_secs(90),
                "{query} gives {found}, not {wanted}"
            ),
        }
        tokio::time::sleep(Duration::from_millis(30)).await;
    }
}

/// Waits until the bot has posted all that it owes and marked it so.
async fn settled(bot: &Bot) {
    until_count(bot, "SELECT count(*) FROM outbox", 0).await;
}

/// The number of each roll that the channel shows, in order and with any repeats.
fn numbers_shown(channel: &Channel) -> Vec<u32> {
    let number = |line: &str| line.strip_prefix('#')?.split(' ').next()?.parse().ok();
    channel
        .history()
        .iter()
        .flat_map(|message| {
            message
                .text()
                .lines()
                .filter_map(number)
                .collect::<Vec<_>>()
        })
        .collect()
}
