//! What one player asks for does not hold up another, and large answers still arrive.

use std::io::Read;

use flate2::read::GzDecoder;
use futures_util::future::join_all;
use itertools::Itertools;
use rand::distr::{Alphanumeric, SampleString};
use rand::{SeedableRng, rngs::StdRng};
use sqlx::Executor;
use tallgrass::model::{ChannelId, ServerId};
use tallgrass::store::{RollBatch, Store};
use tallgrass_rules::battle::{RollKind, RollLine, RollWords};

use crate::reliability::database;
use crate::standin::{Action, File};
use crate::table::*;

/// A table whose open dice log has this many true rolls of 2d6, each by someone with a name of
/// this many letters that do not compress.
async fn table_with_rolls(count: u32, letters: usize) -> Table {
    let table = Table::open().await;
    table.gm.slash("roll").with("dice", "2d6").await;
    let url = format!("sqlite://{}", table.bot.database().display());
    let mut tx = Store::open(&url).await.unwrap().write().await.unwrap();
    let server = ServerId(table.server.id.cast_signed());
    let channel = ChannelId(table.server.general.id.cast_signed());
    let campaign = tx.campaign_in(server, channel).await.unwrap().unwrap();
    let log = tx.open_log(campaign.id).await.unwrap().unwrap();
    let mut rng = StdRng::seed_from_u64(0);
    let line = |number| RollLine {
        number,
        kind: RollKind::Free,
        trainer: None,
        who: Alphanumeric.sample_string(&mut rng, letters),
        sides: 6,
        faces: [0, 1]
            .map(|die| log.secret.face("7", number, die, 6))
            .into(),
        words: RollWords::new("Roll", ""),
    };
    let lines = (2..=count).map(line).collect_vec();
    let batch = RollBatch {
        log: log.id,
        step: None,
        server,
        channel,
        at: 1,
        nonce: 7,
        rolls: lines.iter().map(|line| (None, line)).collect(),
    };
    tx.add_rolls(&batch).await.unwrap();
    tx.commit().await.unwrap();
    table
}

/// The files of the replies so far, once there are that many.
async fn files(table: &Table, count: usize) -> Vec<File> {
    let files = || {
        let messages = table.discord.messages();
        messages
            .iter()
            .flat_map(|it| it.files.clone())
            .collect_vec()
    };
    until(|| files().len() >= count).await;
    files()
}

#[tokio::test]
async fn a_flood_from_one_player_is_turned_away_and_nobody_else_is() {
    let table = Table::open().await;
    let (ash, misty) = (
        table.player("ash", "Rex").await,
        table.server.member("misty"),
    );
    let odds = || ash.slash("odds").with("move", "Jab").with("target", "Onix");
    let roll = || ash.slash("roll").with("dice", "200d6");
    let (mut flood, mut refusals) = (Vec::new(), Vec::new());
    // In waves, so that a slow machine still acknowledges each in time.
    let mut send_250 = async |action: &dyn Fn() -> Action| {
        for _ in 0..10 {
            let mut wave = (0..25).map(|_| action().send()).collect_vec();
            join_all(wave.iter_mut().map(|sent| sent.acknowledged())).await;
            flood.extend(wave);
        }
    };
    send_250(&odds).await;
    // While the database is locked no roll can finish, so every one that is let in stays in.
    let mut other_program = database(&table.bot).await;
    other_program.execute("BEGIN IMMEDIATE").await.unwrap();
    send_250(&roll).await;
    let theirs = misty.slash("roll").with("dice", "1d20").send();
    table.gm.slash("help").await.assert_says("/battle start");
    other_program.execute("ROLLBACK").await.unwrap();

    for reply in join_all(flood.into_iter().map(|sent| sent.reply())).await {
        refusals.extend(reply.text().split(',').next().map(str::to_owned));
    }
    theirs.reply().await;

    let counts = refusals.iter().map(String::as_str).counts();
    assert_eq!(counts["You already have 16 actions under way"], 250 - 16);
    assert!(counts["You already have 4 long jobs under way"] > 0);
    assert_eq!(table.count("SELECT count(*) FROM rolls").await, 16 + 1);
    table.assert_rolls_are_public().await;
}

#[tokio::test]
async fn dice_are_judged_and_verified_over_any_number_of_pages() {
    let table = table_with_rolls(2345, 1).await;

    let verdict = table.gm.slash("audit dice").await;
    verdict.assert_says("These 4690 d6");
    let of_one_log = table.gm.slash("audit dice").with("battle", 1).await;
    assert_eq!(of_one_log.text(), verdict.text());

    table.gm.slash("audit export").with("dice_log", true).await;
    let verified = table.gm.slash("audit verify").with("battle", 1).await;
    verified.assert_says("all 2345 rolls");
    let whole: tallgrass::proof::Record =
        serde_json::from_slice(&files(&table, 3).await[2].bytes).unwrap();
    assert_eq!(tallgrass::proof::verify(&whole, None).unwrap().rolls, 2345);
}

#[tokio::test]
async fn a_dice_log_too_large_for_discord_comes_in_compressed_parts_that_verify() {
    // Pages of 2.5 MB of letters, which hardly compress.
    let table = table_with_rolls(1600, 5000).await;
    let export = || table.gm.slash("audit export");

    export()
        .with("dice_log", true)
        .await
        .assert_says("1600 rolls");

    let parts = files(&table, 2).await;
    let names = parts.iter().map(|part| part.name.as_str()).collect_vec();
    assert_eq!(
        names,
        [1, 2].map(|n| format!("dice-log-1-part-00{n}.json.gz"))
    );
    for part in &parts {
        std::fs::write(table.bot.folder().join(&part.name), &part.bytes).unwrap();
    }
    let verify = async |parts: &[&str]| {
        let output = table.bot.command(&[&["verify"], parts].concat()).output();
        let output = output.await.unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    assert!(verify(&names).await.contains("all 1600 rolls"));
    assert!(verify(&names[1..]).await.contains("Roll #1 is missing"));
    assert!(verify(&[names[0]; 2]).await.contains("is missing"));

    export().with("battle", 1).with("format", "csv").await;
    let mut numbers = Vec::new();
    for part in &files(&table, 4).await[2..] {
        let mut text = String::new();
        GzDecoder::new(&part.bytes[..])
            .read_to_string(&mut text)
            .unwrap();
        let rows = csv::Reader::from_reader(text.as_bytes()).into_records();
        numbers.extend(rows.map(|row| row.unwrap()[0].parse::<u32>().unwrap()));
    }
    assert_eq!(numbers, (1..=1600).collect_vec());
}

#[tokio::test]
async fn sheets_are_read_without_the_writer_and_a_long_report_is_a_summary_and_a_file() {
    let table = Table::open().await;
    let ash = table.server.member("ash");
    let team = |moves| sheet("Rex the Eevee", &[moves]).repeat(200);
    let mut other_program = database(&table.bot).await;
    other_program.execute("BEGIN IMMEDIATE").await.unwrap();

    let faulty = team(TAP).replace("Strength 2", "Strength banana");
    import(&ash, &faulty).await.assert_says("banana");

    other_program.execute("ROLLBACK").await.unwrap();
    let report = import(&ash, &team(TAP)).await;
    report.assert_says("Imported 200").assert_lacks("Rex");
    assert_eq!(table.discord.messages().len(), 2);
    let details = report.files[0].text();
    assert!(
        details.contains("Rex 6\nIt is in your party")
            && details.contains("Rex 200\nIt is in your box")
    );

    let anew = sheet("Rex 7 the Eevee", &[JAB]) + &sheet("Fido the Eevee", &[JAB]);
    import(&ash, &anew).with("replace", true).await;
    let replaced = ash.slash("sheet show").with("pokemon", "Rex 7").await;
    replaced.assert_says("Jab").assert_lacks("Tap");
    assert_eq!(table.count("SELECT count(*) FROM pokemon").await, 201);
    assert_eq!(table.count("SELECT count(*) FROM notes").await, 202);
}
