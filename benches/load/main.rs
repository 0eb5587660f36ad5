//! Drives the release binary through the stand-in Discord, on a large database and on a tenth of it.
//!
//!     cargo bench --bench load
//!
//! Times run from sending the interaction to receiving its first answer. The stand-in and the
//! players share the machine with the bot.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/e2e/direct.rs"]
mod direct;
mod hostile;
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
const CALM_RATE: u32 = 200;
const FAST_DISK_RATE: u32 = 1000;
const SLOW_DISK_RATE: u32 = 400;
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
        let mut bot = Bot::stopped(&discord);
        let world = seed::world(&discord, &bot, battles, rolls).await;
        let started = Instant::now();
        bot.launch().await;
        world.staff.slash("help").await;
        println!("  answering {:.0?} after the start", started.elapsed());

        let mut traffic = Traffic::new(world.players.clone());
        let report = traffic.run(CALM_RATE, RUN).await;
        println!("  {CALM_RATE}/s for {RUN:?}: {report}");
        let [turn, roll] = [Kind::Move, Kind::Roll].map(|kind| report.median(kind));
        println!(
            "  median /move {turn:.2?}, median /roll {roll:.2?}, ratio {:.2}",
            turn.div_duration_f64(roll)
        );
        if share > 1 {
            continue;
        }
        audit(&world).await;
        println!("  peak resident memory {}", process_status(&bot, "VmHWM"));
        world.hostile.time_each().await;
        println!("  peak resident memory {}", process_status(&bot, "VmHWM"));
        with_hostile(&mut traffic, &world, &bot, SLOW_DISK_RATE).await;
        with_hostile(&mut traffic, &world, &bot, FAST_DISK_RATE).await;
        saturate(&mut traffic, &bot, FAST_DISK_RATE).await;

        println!("\nThe same, with each sync 10 ms slower");
        bot.terminate().await;
        let shim = slow_sync(&bot);
        let mut bot = bot.with_setting("LD_PRELOAD", &shim);
        bot.launch().await;
        with_hostile(&mut traffic, &world, &bot, SLOW_DISK_RATE).await;
        saturate(&mut traffic, &bot, SLOW_DISK_RATE).await;
    }
}

/// Builds the shim, and gives its path.
fn slow_sync(bot: &Bot) -> String {
    let shim = bot.folder().join("slow_sync.so").display().to_string();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/load/slow_sync.c");
    let mut compiler = std::process::Command::new("cc");
    compiler.args(["-shared", "-fPIC", "-Wall", "-Werror", source, "-o", &shim]);
    assert!(compiler.status().expect("a C compiler").success());
    shim
}

async fn with_hostile(traffic: &mut Traffic, world: &seed::World, bot: &Bot, rate: u32) {
    let pestering = world.hostile.clone().pester(RUN);
    let (_, hostile) = tokio::join!(measure(traffic, bot, rate, RUN), pestering);
    println!("  a hostile player among them: {hostile}");
    println!("  peak resident memory {}", process_status(bot, "VmHWM"));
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

async fn saturate(traffic: &mut Traffic, bot: &Bot, held: u32) {
    for rate in (1..=15).map(|step| held + step * CALM_RATE) {
        if measure(traffic, bot, rate, SATURATION_RUN).await > HELD {
            return;
        }
    }
}

/// Gives the 99th percentile.
async fn measure(traffic: &mut Traffic, bot: &Bot, rate: u32, length: Duration) -> Duration {
    let processes = [bot.pid().to_string(), "self".to_owned()];
    let before = processes.each_ref().map(|process| cpu_time(process));
    let report = traffic.run(rate, length).await;
    let [bot, load] =
        [0, 1].map(|at| (cpu_time(&processes[at]) - before[at]).div_duration_f64(report.elapsed));
    println!(
        "  {rate}/s for {length:?}: {report}; the bot used {bot:.2} cores and the stand-in {load:.2}"
    );
    report.percentile(99)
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
