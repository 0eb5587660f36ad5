//! Drives the release binary through the stand-in Discord, on a large database and on a tenth of it.
//!
//!     cargo bench --bench load
//!
//! Times run from sending the interaction to receiving its first answer. The stand-in and the
//! players share the machine with the bot.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/e2e/direct.rs"]
mod direct;
mod seed;
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../../tests/e2e/standin/mod.rs"]
mod standin;
mod traffic;

use std::time::{Duration, Instant};

use standin::{Action, Bot, Discord};
use traffic::{Kind, Traffic};

const BATTLES: usize = 10_000;
const ROLLS: usize = 1_000_000;
const RATE: u32 = 200;
const RUN: Duration = Duration::from_secs(20);
const SATURATION_RUN: Duration = Duration::from_secs(4);
/// A rate is held for as long as the 99th percentile stays below this.
const HELD: Duration = Duration::from_millis(100);

#[tokio::main(flavor = "current_thread")]
async fn main() {
    for share in [10, 1] {
        let (battles, rolls) = (BATTLES / share, ROLLS / share);
        println!("\n{battles} running battles and {rolls} stored rolls");
        let discord = Discord::start().await;
        let mut bot = Bot::stopped(&discord).with_setting("ACTIONS_PER_MINUTE", "1000000");
        let world = seed::world(&discord, &bot, battles, rolls).await;
        let started = Instant::now();
        bot.launch().await;
        world.staff.slash("help").await;
        println!("  answering {:.0?} after the start", started.elapsed());

        let mut traffic = Traffic::new(world.players.clone());
        let report = traffic.run(RATE, RUN).await;
        println!("  {RATE}/s for {RUN:?}: {report}");
        let [turn, roll] = [Kind::Move, Kind::Roll].map(|kind| report.median(kind));
        println!(
            "  median /move {turn:.2?}, median /roll {roll:.2?}, ratio {:.2}",
            turn.div_duration_f64(roll)
        );
        println!("  peak resident memory {}", process_status(&bot, "VmHWM"));
        if share == 1 {
            audit(&world).await;
            saturate(&mut traffic, &bot).await;
        }
    }
}

async fn audit(world: &seed::World) {
    let player = &world.players[0].member;
    let rolls = || world.staff.slash("audit rolls");
    let filters: [(&str, &dyn Fn() -> Action); 8] = [
        ("player", &|| rolls().with("player", player)),
        ("battle", &|| rolls().with("battle", 2)),
        ("channel", &|| rolls().with("channel", &player.channel)),
        ("kind", &|| rolls().with("kind", "capture")),
        ("since", &|| rolls().with("since", "200d")),
        ("until", &|| rolls().with("until", "200d")),
        ("player and a kind never rolled", &|| {
            rolls().with("player", player).with("kind", "escape")
        }),
        ("channel and a kind never rolled", &|| {
            rolls()
                .with("channel", &player.channel)
                .with("kind", "escape")
        }),
    ];
    for (name, filter) in filters {
        let mut slowest = Duration::ZERO;
        for _ in 0..10 {
            slowest = slowest.max(filter().await.latency);
        }
        println!("  /audit rolls by {name}: slowest of 10 pages {slowest:.1?}");
    }
}

async fn saturate(traffic: &mut Traffic, bot: &Bot) {
    for rate in (2..=15).map(|step| step * RATE) {
        let before = [cpu_time(&bot.pid().to_string()), cpu_time("self")];
        let report = traffic.run(rate, SATURATION_RUN).await;
        let cores = |process: &str, before: Duration| {
            (cpu_time(process) - before).div_duration_f64(report.elapsed)
        };
        let (bot, load) = (
            cores(&bot.pid().to_string(), before[0]),
            cores("self", before[1]),
        );
        println!("  {rate}/s: {report}; the bot used {bot:.2} cores and the stand-in {load:.2}");
        if report.percentile(99) > HELD {
            return;
        }
    }
}

fn process_status(bot: &Bot, field: &str) -> String {
    let status = std::fs::read_to_string(format!("/proc/{}/status", bot.pid())).expect("Linux");
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix(field))
        .expect("the field");
    line.trim_start_matches(':').trim().to_owned()
}

/// User and system time, which Linux gives in hundredths of a second.
fn cpu_time(process: &str) -> Duration {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).expect("Linux");
    let ticks = stat
        .split(' ')
        .skip(13)
        .take(2)
        .map(|ticks| ticks.parse::<u64>().expect("a number"));
    Duration::from_millis(ticks.sum::<u64>() * 10)
}
