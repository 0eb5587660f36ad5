//! What an operator meets: start-up, the database's guards, backups, limits and the doctor.

use std::path::PathBuf;

use itertools::Itertools;
use serde_json::json;
use sqlx::{Connection, Executor, SqliteConnection};

use super::{count, database, numbers_shown, settled};
use crate::standin::{Bot, Call, Discord, Fault, Permissions};
use crate::table::until;

/// Runs a command with the bot's settings. Gives whether it succeeded, and all that it printed.
async fn run(bot: &Bot, arguments: &[&str]) -> (bool, String) {
    let output = bot.command(arguments).output().await.unwrap();
    (
        output.status.success(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

async fn assert_refuses_to_start(bot: &Bot, why: &str) {
    let (succeeded, output) = run(bot, &[]).await;
    assert!(
        !succeeded && output.contains(why) && !output.contains("panicked"),
        "{output}"
    );
}

#[tokio::test]
async fn a_missing_or_bad_setting_is_explained() {
    let discord = Discord::start().await;
    for (name, value, why) in [
        ("DISCORD_TOKEN", "", "tallgrass play"),
        (
            "DISCORD_TOKEN",
            "not-the-token",
            "Discord refused DISCORD_TOKEN",
        ),
        ("DISCORD_TOKEN", "é\n", "Discord refused DISCORD_TOKEN"),
        (
            "DISCORD_PROXY",
            "nowhere",
            "DISCORD_PROXY must be an address",
        ),
        (
            "DATABASE_URL",
            "sqlite://no/such/folder.db",
            "cannot use the database",
        ),
        ("DATABASE_URL", "postgres://db", "must name an SQLite file"),
        ("ACTIONS_PER_MINUTE", "0", "ACTIONS_PER_MINUTE must be"),
        ("BACKUPS_KEPT", "0", "BACKUPS_KEPT must be"),
        ("BACKUP_DIR", "/dev/null/backups", "cannot make BACKUP_DIR"),
    ] {
        assert_refuses_to_start(&Bot::stopped(&discord).with_setting(name, value), why).await;
    }
}

#[tokio::test]
async fn an_unwritable_database_is_refused_at_the_start() {
    let discord = Discord::start().await;
    let mut bot = Bot::start(&discord).await;
    assert!(bot.terminate().await.success());

    let read_only = format!("sqlite://{}?mode=ro", bot.database().display());
    assert_refuses_to_start(
        &bot.with_setting("DATABASE_URL", &read_only),
        "can be written to",
    )
    .await;
}

#[tokio::test]
async fn the_proxy_names_the_gateway_even_when_serenity_cannot_ask_it() {
    let discord = Discord::start().await;
    discord.fail_next(usize::MAX, &[Call::Gateway], Fault::ServerError);

    let _bot = Bot::start(&discord).await;

    assert_eq!(discord.identifies().len(), 1);
}

#[tokio::test]
async fn the_bot_runs_as_many_shards_as_discord_asks_for() {
    let discord = Discord::with_shards(2).await;
    let servers = [
        "Pallet Town",
        "Viridian City",
        "Pewter City",
        "Cerulean City",
    ]
    .map(|name| discord.server(name));
    let _bot = Bot::start(&discord).await;

    assert_eq!(discord.identifies().len(), 2);
    for server in servers {
        server
            .member("ash")
            .slash("help")
            .await
            .assert_says("/battle start");
    }
}

#[tokio::test]
async fn a_second_bot_on_the_same_database_is_refused() {
    let discord = Discord::start().await;
    let bot = Bot::start(&discord).await;

    assert_refuses_to_start(&bot, "another Tallgrass bot is running").await;
    assert_eq!(discord.identifies().len(), 1);
}

#[tokio::test]
async fn a_database_from_a_newer_version_is_refused_untouched() {
    let discord = Discord::start().await;
    let mut bot = Bot::start(&discord).await;
    bot.terminate().await;
    let mut future = database(&bot).await;
    let upgrade =
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
        VALUES (9999, 'future', 1, x'00', 0); PRAGMA journal_mode = DELETE";
    future.execute(upgrade).await.unwrap();
    future.close().await.unwrap();
    let before = std::fs::read(bot.database()).unwrap();

    assert_refuses_to_start(&bot, "newer Tallgrass").await;

    assert!(std::fs::read(bot.database()).unwrap() == before);
}

#[tokio::test]
async fn rolls_cannot_be_changed_replaced_or_deleted() {
    let discord = Discord::start().await;
    let server = discord.server("Pallet Town");
    let bot = Bot::start(&discord).await;
    server.member("ash").slash("roll").with("dice", "1d6").await;

    for tampering in [
        "UPDATE rolls SET line = '{}'",
        "REPLACE INTO rolls SELECT * FROM rolls",
        "DELETE FROM rolls",
    ] {
        let refusal = database(&bot).await.execute(tampering).await.unwrap_err();
        assert!(
            refusal.to_string().contains("append-only"),
            "{tampering}: {refusal}"
        );
    }
}

#[tokio::test]
async fn a_backup_taken_in_mid_battle_can_be_restored_and_played_on() {
    let discord = Discord::start().await;
    let server = discord.server("Pallet Town");
    let mut bot = Bot::start(&discord).await;
    let ash = server.member("ash");
    let starters = ash.slash("battle start").await;
    let battle = ash.click(&starters, "Squirtle").await;
    settled(&bot).await;

    assert!(run(&bot, &["backup", "copy.db"]).await.0);
    assert!(
        run(&bot, &["backup", "copy.db"])
            .await
            .1
            .contains("never overwrites")
    );
    ash.slash("battle forfeit").await;
    bot.terminate().await;
    for leftover in ["tallgrass.db-wal", "tallgrass.db-shm"] {
        _ = std::fs::remove_file(bot.folder().join(leftover));
    }
    std::fs::copy(bot.folder().join("copy.db"), bot.database()).unwrap();
    bot.launch().await;

    ash.click(&battle, "Hold")
        .await
        .assert_says("Squirtle holds");
}

#[tokio::test]
async fn a_daily_backup_takes_the_place_of_the_oldest_and_touches_no_other_file() {
    let discord = Discord::start().await;
    let server = discord.server("Pallet Town");
    let mut bot = Bot::start(&discord).await;
    server.member("ash").slash("roll").with("dice", "1d6").await;
    let folder = bot.folder().join("backups");
    std::fs::create_dir(&folder).unwrap();
    let others = ["tallgrass-2001-01-03.db", "tallgrass-before-upgrade.db"];
    let spent = [
        "tallgrass-2001-01-01.db",
        "tallgrass-2001-01-02.db",
        "tallgrass-unfinished.tmp",
    ];
    for name in spent.iter().chain(&others) {
        std::fs::write(folder.join(name), "old").unwrap();
    }

    bot = bot
        .with_setting("BACKUP_DIR", "backups")
        .with_setting("BACKUPS_KEPT", "2");
    bot.restart().await;
    until(|| bot.log().contains("backed up")).await;

    let files = std::fs::read_dir(&folder)
        .unwrap()
        .map(|file| file.unwrap().path());
    let [old, todays, foreign] = files.sorted().collect_array().unwrap();
    assert_eq!([old, foreign], others.map(|name| folder.join(name)));
    let mut copy = SqliteConnection::connect(todays.to_str().unwrap())
        .await
        .unwrap();
    assert_eq!(
        copy.fetch_all("SELECT * FROM rolls").await.unwrap().len(),
        1
    );
}

#[tokio::test]
async fn a_user_past_the_rate_limit_is_refused_and_others_are_not() {
    let discord = Discord::start().await;
    let server = discord.server("Pallet Town");
    let mut bot = Bot::stopped(&discord).with_setting("ACTIONS_PER_MINUTE", "1");
    bot.launch().await;
    let roll = |name| server.member(name).slash("roll").with("dice", "1d6");

    roll("ash").await;
    roll("ash").await.assert_says("limit of 1 actions a minute");
    roll("misty").await;

    assert_eq!(numbers_shown(&server.general), [1, 2]);
}

#[tokio::test]
async fn the_doctor_gives_the_invite_link_and_names_what_is_wrong() {
    let discord = Discord::start().await;
    let server = discord.server("Pallet Town");
    let bot = Bot::start(&discord).await;

    let (is_well, report) = run(&bot, &["doctor"]).await;
    // The six permissions for posting, and Create Public Threads.
    let permissions = 274_878_024_704_u64 + (1 << 35);
    assert!(
        is_well
            && report.contains(&format!("permissions={permissions}"))
            && report.contains("a bot is running"),
        "{report}"
    );

    server.deny_bot(Permissions::EMBED_LINKS);
    let (is_well, report) = run(&bot, &["doctor"]).await;
    assert!(
        !is_well && report.contains("Pallet Town lacks: Embed Links"),
        "{report}"
    );

    let (is_well, report) = run(
        &Bot::stopped(&discord).with_setting("DISCORD_TOKEN", "stale"),
        &["doctor"],
    )
    .await;
    assert!(
        !is_well && report.contains("none  Database") && report.contains("FAIL  Discord"),
        "{report}"
    );
}

#[tokio::test]
async fn the_doctor_creates_no_database() {
    let discord = Discord::start().await;
    let bot = Bot::stopped(&discord);

    let (_, report) = run(&bot, &["doctor"]).await;

    let missing = format!("there is no {}", bot.database().display());
    assert!(report.contains(&missing), "{report}");
    assert!(!bot.database().exists());
}

#[tokio::test]
async fn an_interactions_endpoint_is_reported_by_the_doctor_and_at_the_start() {
    let discord = Discord::start().await;
    discord.set_interactions_endpoint("https://old.example/interactions");
    let bot = Bot::start(&discord).await;

    let (is_well, report) = run(&bot, &["doctor"]).await;

    let advice = "Clear the Interactions Endpoint URL";
    assert!(!is_well && report.contains(advice), "{report}");
    assert!(bot.log().contains(advice));
}

#[tokio::test]
async fn the_doctor_counts_every_page_of_servers_or_none() {
    let discord = Discord::start().await;
    let servers = Vec::from_iter((0..402).map(|number| discord.server(&format!("Town {number}"))));
    let bot = Bot::stopped(&discord);
    servers[0].remove_bot();
    servers[1].remove_bot();
    servers[1].add_bot();

    let (_, report) = run(&bot, &["doctor"]).await;
    assert!(report.contains("in 401 server(s)"), "{report}");

    discord.fail_next(1, &[Call::CurrentGuilds], Fault::Spared);
    let endless = Fault::RateLimit(std::time::Duration::from_secs(600));
    discord.fail_next(1, &[Call::CurrentGuilds], endless);
    let (is_well, report) = run(&bot, &["doctor"]).await;
    assert!(!is_well && !report.contains("server(s)"), "{report}");
}

#[tokio::test]
async fn no_command_can_be_installed_by_a_user() {
    let discord = Discord::start().await;
    let _bot = Bot::start(&discord).await;

    for command in discord.commands() {
        assert_eq!(
            command["integration_types"],
            json!([0]),
            "{}",
            command["name"]
        );
    }
}

#[tokio::test]
async fn an_interaction_that_cannot_be_read_is_logged_and_answered() {
    let discord = Discord::start().await;
    let ash = discord.server("Pallet Town").member("ash");
    let bot = Bot::start(&discord).await;
    let nameless = json!({"id": "1", "type": 1});
    let unknown = json!({"id": "1", "type": 1, "name": "dance"});

    for data in [nameless, unknown] {
        ash.slash_raw(data).await.assert_says("could not read");
    }

    let log = bot.log();
    assert!(
        log.contains("missing field `name`") && log.contains("dance"),
        "{log}"
    );
    assert!(!log.contains("token-"), "{log}");
}

#[tokio::test]
async fn suggestions_that_fail_are_empty_and_logged() {
    let discord = Discord::start().await;
    let ash = discord.server("Pallet Town").member("ash");
    let bot = Bot::start(&discord).await;
    let damage = "ALTER TABLE campaigns RENAME TO lost";
    database(&bot).await.execute(damage).await.unwrap();

    let reply = ash.autocomplete("battle start", "opponent", "Pi").await;

    assert_eq!(reply.choices(), []);
    assert!(bot.log().contains("suggestions failed"), "{}", bot.log());
}

#[tokio::test]
#[ignore = "needs an empty file system of a few MB, named by TALLGRASS_SMALL_DISK"]
async fn on_a_full_disk_the_player_is_told_and_the_battle_goes_on_once_there_is_room() {
    let disk = PathBuf::from(std::env::var("TALLGRASS_SMALL_DISK").unwrap());
    let discord = Discord::start().await;
    let server = discord.server("Pallet Town");
    let mut bot = Bot::stopped(&discord).with_setting(
        "DATABASE_URL",
        &format!("sqlite://{}/full.db", disk.display()),
    );
    std::os::unix::fs::symlink(disk.join("full.db"), bot.database()).unwrap();
    bot.launch().await;
    let ash = server.member("ash");
    let starters = ash.slash("battle start").await;
    let battle = ash.click(&starters, "Squirtle").await;
    settled(&bot).await;
    let rolls = count(&bot, "SELECT count(*) FROM rolls").await;

    std::fs::write(disk.join("filler"), vec![1; 64 << 20]).unwrap_err();
    let refusal = ash.click(&battle, "Hold").await;
    assert!(refusal.assert_says("disk is full").ephemeral);
    assert_eq!(count(&bot, "SELECT count(*) FROM rolls").await, rolls);

    std::fs::remove_file(disk.join("filler")).unwrap();
    ash.click(&battle, "Hold")
        .await
        .assert_says("Squirtle holds");
}
