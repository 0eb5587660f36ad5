//! Monkeys who buy, sell, trade, explore and evolve all at once, and click twice, while the bot is killed.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use futures_util::future::join_all;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use tokio::sync::Notify;

use super::*;

const REGION: &str = r#"
starting_money = 2000

[shop]
Potion = 300
"Rare Candy" = 400

[advancement]
evolve = { items = { "Rare Candy" = 1 } }

[[area]]
name = "Orchard"
reward = { money = 100 }
entry = [
    { find = { money = 200, items = { Potion = 1 } } },
    { check = { pool = "1d6", needs = 4, success = { items = { "Rare Candy" = 1 } }, failure = { lose = { money = 150 } } } },
]
"#;
/// Only one of them evolves, so that the others keep their names.
const SPECIES: [&str; 5] = ["Tauros", "Lapras", "Ditto", "Pinsir", "Caterpie"];
const GOODS: [&str; 5] = ["", "300 money", "1500 money", "Potion", "Rare Candy"];
/// Answers between two kills.
const LULL: std::ops::Range<usize> = 20..60;
const PATIENCE: Duration = Duration::from_secs(5);
const CAUSES: &str = "SELECT count(DISTINCT cause) + (SELECT count(*) > 0 FROM ledger WHERE cause = 'trade' AND kind = 'pokemon')
    FROM ledger WHERE cause IN ('purchase', 'sale', 'trade', 'finding', 'homecoming', 'advancement')";

#[derive(Default)]
struct Market {
    answered: AtomicUsize,
    is_closed: AtomicBool,
    restarted: Notify,
}

#[tokio::test(flavor = "multi_thread")]
async fn every_balance_equals_its_ledger_and_each_pokemon_has_one_owner() {
    trade_through(5, 1).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "takes minutes"]
async fn and_after_hundreds_of_kills() {
    trade_through(300, 2).await;
}

async fn trade_through(least_kills: usize, seed: u64) {
    let mut table = table_in(REGION).await;
    let players = ["ash", "misty", "brock", "gary"].map(|name| table.server.member(name));
    for player in &players {
        for species in SPECIES {
            gift(&table, player, species).await;
        }
    }
    let market = Market::default();
    let trading = join_all(
        (0..)
            .zip(&players)
            .map(|(number, me)| market.haggle(me, &players, seed * 100 + number)),
    );
    let killing = async {
        let (mut rng, mut kills) = (StdRng::seed_from_u64(seed), 0);
        // The dice and the kills decide how soon everything has happened once.
        while kills < least_kills || (table.count(CAUSES).await < 7 && kills < least_kills + 50) {
            let due = market.answered.load(Relaxed) + rng.random_range(LULL);
            until(|| market.answered.load(Relaxed) >= due).await;
            table.bot.kill().await;
            table.bot.launch().await;
            market.restarted.notify_waiters();
            kills += 1;
        }
        market.is_closed.store(true, Relaxed);
        kills
    };
    let (_, kills) = tokio::join!(trading, killing);

    assert_eq!(
        table.count(CAUSES).await,
        7,
        "the monkeys should try harder"
    );
    assert_books_balance(&table).await;
    let lopsided = "SELECT count(*) FROM (SELECT 1 FROM ledger WHERE cause = 'trade'
        GROUP BY at, coalesce(pokemon_id, name) HAVING sum(change) != 0)";
    assert_eq!(table.count(lopsided).await, 0);
    let owned = table.count("SELECT count(trainer_id) FROM pokemon").await;
    assert_eq!(owned as usize, players.len() * SPECIES.len());
    let unpaid = "SELECT 300 * total(change) FILTER (WHERE name = 'Potion') + 400 * total(change) FILTER (WHERE name = 'Rare Candy')
        + total(change) FILTER (WHERE kind = 'money') != 0 FROM ledger WHERE cause = 'purchase'";
    assert_eq!(table.count(unpaid).await, 0);
    let rows = table.count("SELECT count(*) FROM ledger").await;
    let traded = table
        .count("SELECT count(*) FROM ledger WHERE cause = 'trade'")
        .await;
    println!(
        "{kills} kills, {} answers, {rows} ledger rows, {traded} of them trades",
        market.answered.load(Relaxed)
    );
}

impl Market {
    async fn haggle(&self, me: &Member, all: &[Member], seed: u64) {
        let (mut rng, trail) = (
            StdRng::seed_from_u64(seed),
            me.in_channel(&me.channel.thread("trail")),
        );
        while !self.is_closed.load(Relaxed) {
            let (other, item) = (
                all.choose(&mut rng).unwrap(),
                *["Potion", "Rare Candy"].choose(&mut rng).unwrap(),
            );
            let mut list = || {
                [
                    *GOODS.choose(&mut rng).unwrap(),
                    if rng.random_bool(0.4) {
                        SPECIES.choose(&mut rng).unwrap()
                    } else {
                        ""
                    },
                ]
                .join(",")
            };
            let (give, take) = (list(), list());
            let (action, clicker) = match rng.random_range(0..10) {
                0 | 1 => (buy(me, item, rng.random_range(1..3)), me),
                2 => (me.slash("shop sell").with("item", item), me),
                3 => (me.slash("progress"), me),
                4 => (set_out(&trail, "Orchard"), &trail),
                _ => (offer(me, other, &give, &take), other),
            };
            let reply = self.reply(action).await;
            if let Some(reply) = reply.filter(|it| !it.buttons.is_empty()) {
                let click = || self.reply(clicker.click_id(&reply, &reply.buttons[0].custom_id));
                tokio::join!(click(), click(), self.reply(buy(clicker, item, 1)));
                if let Some(decline) = reply.button("Decline") {
                    self.reply(me.click_id(&reply, &decline.custom_id)).await;
                }
            }
            self.reply(trail.slash("expedition leave")).await;
        }
    }

    /// Gives up on an action that a kill has taken with it.
    async fn reply(&self, action: Action) -> Option<Reply> {
        let reply = tokio::select! {
            reply = action.try_reply(PATIENCE) => reply,
            () = self.restarted.notified() => None,
        };
        self.answered
            .fetch_add(usize::from(reply.is_some()), Relaxed);
        reply
    }
}
