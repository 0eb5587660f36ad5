//! How `/bag` and `/audit ledger` fare as the ledger grows, and how long a campaign takes to move.
//!
//!     cargo bench --bench ledger
//!
//! The referee is called without Discord, whose share would hide a difference.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/e2e/direct.rs"]
mod direct;

use std::io::{Read, Seek};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use direct::Direct;
use tallgrass::model::{Block, UserId};
use tallgrass::referee::{Configure, GradeChoice, Look, Play, Referee};
use tallgrass::store::Store;

const ROWS: [usize; 2] = [10_000, 100_000];
const PLAYERS: i64 = 60;
const POKEMON_EACH: usize = 20;
const LOOKS: usize = 2000;
const NOW: i64 = 1_800_000_000;
const REGION: &str = "starting_money = 1000000\n[shop]\nPotion = 10";

#[tokio::main]
async fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let open = async |name: &str| {
        let url = format!("sqlite://{}/{name}.db", folder.path().display());
        Store::open(&url).await.map(Referee::new)
    };
    let referees = [open("small").await?, open("large").await?];
    for (referee, rows) in referees.iter().zip(ROWS) {
        fill(referee, rows).await;
    }
    let ledger = |player, pokemon: Option<&str>| Look::Ledger {
        player,
        pokemon: pokemon.map(str::to_owned),
        item: None,
    };
    println!("Median of {LOOKS}, with {} and {} rows", ROWS[0], ROWS[1]);
    for (name, look) in [
        ("/bag", Look::Bag { player: None }),
        ("/audit ledger", ledger(None, None)),
        ("/audit ledger player", ledger(Some(UserId(2)), None)),
        ("/audit ledger pokemon", ledger(None, Some("Eevee 7"))),
    ] {
        // By turns, so that whatever else the machine does weighs on both.
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..LOOKS {
            for (referee, times) in referees.iter().zip(&mut times) {
                times.push(timed(referee, look.clone()).await);
            }
        }
        let [small, large] = times.map(|mut times| *times.select_nth_unstable(LOOKS / 2).1);
        println!(
            "  {name}: {small:.0?} and {large:.0?}, ratio {:.2}",
            large.div_duration_f64(small)
        );
    }
    println!(
        "With {} rows and {} Pokémon",
        ROWS[1],
        PLAYERS as usize * POKEMON_EACH
    );
    println!(
        "  /audit verify ledger: {:.0?}",
        timed(&referees[1], Look::VerifyLedger).await
    );
    move_campaign(&referees[1], &open("moved").await?).await
}

/// Each player makes their Pokémon and then buys Potions, at two rows each.
async fn fill(referee: &Referee, rows: usize) {
    staff(referee)
        .act(Configure::Region(REGION.to_owned()))
        .await;
    let play = async |user| {
        let player = Direct::new(referee, 1, user, NOW);
        for _ in 0..POKEMON_EACH {
            let (species, grade) = ("Eevee".to_owned(), GradeChoice::default());
            player
                .act(Play::NewSheet {
                    species,
                    grade,
                    nickname: None,
                })
                .await;
        }
        for _ in 0..(rows / PLAYERS as usize - POKEMON_EACH).div_ceil(2) {
            let item = "Potion".to_owned();
            assert!(
                !player
                    .attempt(Play::Buy { item, count: 1 })
                    .await
                    .is_refusal
            );
        }
    };
    futures_util::future::join_all((1..=PLAYERS).map(play)).await;
}

async fn move_campaign(from: &Referee, to: &Referee) -> Result<()> {
    let started = Instant::now();
    let export = staff(from).act(Look::ExportCampaign).await;
    let mut bytes = Vec::new();
    match export.blocks.last().context("a file")? {
        Block::File(file) => bytes.extend(file.text.bytes()),
        Block::Archive { file, .. } => {
            (&**file).rewind()?;
            (&**file).read_to_end(&mut bytes)?;
        }
        other => anyhow::bail!("no file: {other:?}"),
    }
    println!(
        "  /campaign export: {:.1?}, {} kB",
        started.elapsed(),
        bytes.len() / 1000
    );

    let (started, mut longest_wait) = (Instant::now(), Duration::ZERO);
    let neighbour = async {
        loop {
            let asked = Instant::now();
            to.store().write().await?.commit().await?;
            longest_wait = longest_wait.max(asked.elapsed());
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    let import = async {
        staff(to).act(Configure::Campaign(bytes)).await;
        let took = started.elapsed();
        // The neighbour's last wait ends with the import.
        tokio::time::sleep(Duration::from_millis(100)).await;
        Ok(took)
    };
    let took: Result<_> = tokio::select! { failure = neighbour => failure, took = import => took };
    println!(
        "  /campaign import: {:.1?}, and another writer waits {longest_wait:.1?}",
        took?
    );
    Ok(())
}

async fn timed(referee: &Referee, look: Look) -> Duration {
    let started = Instant::now();
    let reply = staff(referee).attempt(look).await;
    assert!(!reply.is_refusal, "{reply:?}");
    started.elapsed()
}

fn staff(referee: &Referee) -> Direct<'_> {
    Direct::new(referee, 1, 1, NOW)
}
