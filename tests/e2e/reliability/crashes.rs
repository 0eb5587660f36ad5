//! Many battles at once, while the bot is killed, REST calls fail and the gateway drops.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use itertools::Itertools;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use tallgrass_rules::battle::RollLine;
use tallgrass_rules::ruleset::Rules;
use tokio::sync::Notify;

use super::{count, database, settled};
use crate::standin::{Action, Bot, Call, Channel, Discord, Fault, Member, Outage, Reply};

const BATTLES: usize = 20;
const FAILING_SHARE: f64 = 0.1;
const FAILING_CALLS: &[Call] = &[
    Call::Application,
    Call::PutCommands,
    Call::Gateway,
    Call::GatewayBot,
    Call::Callback,
    Call::GetReply,
    Call::EditReply,
    Call::FollowUp,
    Call::Post,
];
/// After this a player takes the click for lost, and looks at the battle again.
const PATIENCE: Duration = Duration::from_millis(1500);
const TIME_LIMIT: Duration = Duration::from_secs(3600);

#[derive(Default)]
struct Progress {
    answered: AtomicUsize,
    is_last_battle: AtomicBool,
    restarted: Notify,
}

impl Progress {
    /// Gives up on an action that a kill has taken with it.
    async fn reply(&self, action: Action) -> Option<Reply> {
        tokio::select! {
            reply = action.try_reply(PATIENCE) => reply,
            () = self.restarted.notified() => None,
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn nothing_is_lost_or_done_twice_in_a_short_storm() {
    storm(6, 1).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "takes minutes"]
async fn nothing_is_lost_or_done_twice_in_the_full_storm() {
    storm(1000, 2).await;
}

async fn storm(kills: usize, seed: u64) {
    let discord = Discord::start().await;
    let server = discord.server("Pallet Town");
    let mut bot = Bot::stopped(&discord).with_setting("ACTIONS_PER_MINUTE", "1000000");
    bot.launch().await;
    let mut players = Vec::new();
    for (number, rules) in (0..BATTLES).zip(Rules::all().collect_vec().into_iter().cycle()) {
        let player = server
            .admin(&format!("player{number}"))
            .in_channel(&server.channel(&format!("route-{number}")));
        player
            .slash("setup rules")
            .with("rules", rules.info().id)
            .await;
        player
            .slash("sheet new")
            .with("species", "Charmander")
            .await;
        players.push(player);
    }

    discord.fail_at_random(FAILING_SHARE, seed, FAILING_CALLS, Fault::NETWORK);
    let progress = Progress::default();
    let playing = join_all(
        (0..)
            .zip(&players)
            .map(|(number, player)| play(player, seed * 100 + number, &progress)),
    );
    let both = async { tokio::join!(playing, harass(&discord, &mut bot, kills, seed, &progress)) };
    tokio::time::timeout(TIME_LIMIT, both)
        .await
        .expect("every battle should finish");
    discord.heal();
    let owed = count(&bot, "SELECT count(*) FROM outbox").await;
    let healed = Instant::now();
    settled(&bot).await;
    println!("{owed} posts were owed, and took {:.0?}", healed.elapsed());

    assert_eq!(
        count(&bot, "SELECT count(*) FROM battles WHERE ended_at IS NULL").await,
        0
    );
    assert_eq!(
        count(&bot, "SELECT count(*) - count(DISTINCT nonce) FROM steps").await,
        0,
        "an action was applied twice"
    );
    let mut repeats = 0;
    for player in &players {
        repeats += check_rolls(&bot, &player.channel).await;
        let query = sqlx::query_scalar::<_, i64>("SELECT id FROM battles WHERE channel_id = ?");
        let battles = query
            .bind(player.channel.id.cast_signed())
            .fetch_all(&mut database(&bot).await)
            .await
            .unwrap();
        assert!(!battles.is_empty());
        for battle in battles {
            player
                .slash("audit verify")
                .with("battle", battle)
                .await
                .assert_says("replays from its sheets and choices");
        }
    }
    println!(
        "{kills} kills, {} resumed connections, {} failed calls: {} battles, {} actions, {} rolls, {repeats} shown twice",
        discord.resumes(),
        discord.faults_injected(),
        count(&bot, "SELECT count(*) FROM battles").await,
        count(&bot, "SELECT count(*) FROM steps").await,
        count(&bot, "SELECT count(*) FROM rolls").await,
    );
}

/// Strikes only while actions are under way, and drops the gateway before every fifth kill.
async fn harass(discord: &Discord, bot: &mut Bot, kills: usize, seed: u64, progress: &Progress) {
    let mut rng = StdRng::seed_from_u64(seed);
    for kill in 0..kills {
        let mut let_them_play = async || {
            let enough = progress.answered.load(Relaxed) + rng.random_range(3..25);
            while progress.answered.load(Relaxed) < enough {
                tokio::time::sleep(Duration::from_millis(3)).await;
            }
        };
        let_them_play().await;
        if kill % 5 == 0 {
            discord.drop_gateway(if kill % 2 == 0 {
                Outage::Cut
            } else {
                Outage::Closed
            });
            let_them_play().await;
        }
        bot.restart().await;
        progress.restarted.notify_waiters();
    }
    progress.is_last_battle.store(true, Relaxed);
}

/// Plays one battle after another, as someone who clicks twice now and then.
async fn play(player: &Member, seed: u64, progress: &Progress) {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut has_played = false;
    loop {
        let Some(status) = progress.reply(player.slash("battle status")).await else {
            continue;
        };
        let answers = status
            .buttons
            .iter()
            .filter(|button| button.custom_id.starts_with("c:"))
            .collect_vec();
        has_played |= !answers.is_empty();
        // The first answers are the moves, which bring the battle to an end.
        let action = match answers[..answers.len().min(3)].choose(&mut rng) {
            Some(button) => {
                if rng.random_bool(0.2) {
                    player.click_id(&status, &button.custom_id).send();
                }
                player.click_id(&status, &button.custom_id)
            }
            None if has_played && progress.is_last_battle.load(Relaxed) => return,
            None => player.slash("battle start"),
        };
        if progress.reply(action).await.is_some() {
            progress.answered.fetch_add(1, Relaxed);
        }
    }
}

/// The channel shows exactly the stored rolls, in their order. Returns how many it shows twice.
async fn check_rolls(bot: &Bot, channel: &Channel) -> usize {
    let query =
        sqlx::query_scalar::<_, String>("SELECT line FROM rolls WHERE channel_id = ? ORDER BY id");
    let lines = query
        .bind(channel.id.cast_signed())
        .fetch_all(&mut database(bot).await)
        .await
        .unwrap();
    let stored = lines.iter().map(|line| {
        let roll: RollLine = serde_json::from_str(line).unwrap();
        gist(&roll.render(|_| String::new(), |face| face.to_string())).unwrap()
    });
    let history = channel
        .history()
        .iter()
        .map(|message| message.text())
        .collect_vec();
    let shown = |text: &String| text.lines().filter_map(gist).collect_vec();
    // Where doubt remains, a message may be repeated, and then straight after itself.
    let once = history.iter().dedup().flat_map(shown).collect_vec();
    assert_eq!(once, stored.collect_vec(), "in {}", channel.name());
    history.iter().flat_map(shown).count() - once.len()
}

/// A roll's number, dice and faces.
fn gist(line: &str) -> Option<String> {
    let roll = regex::regex!(r"^(?:#|Log roll )(\d+) .*?(\d+d\d+) → ([^·]*)·").captures(line)?;
    Some(format!(
        "#{} {} {}",
        &roll[1],
        &roll[2],
        roll[3].replace('*', "")
    ))
}
