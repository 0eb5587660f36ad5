//! Forgetting a player, and purging a server.

use std::time::Duration;

use sqlx::{Executor, Row};
use tallgrass::model::DAY;
use tallgrass_rules::ruleset::Rules;

use crate::reliability::{database, stored, until_count};
use crate::standin::{Action, Call, Fault, Member, Permissions};
use crate::table::*;

const PICTURE: &str = "https://example.com/my-own-face.png";

fn forget_me(member: &Member) -> Action {
    member.slash("forget-me").with("confirm", true)
}

/// The whole database as text. A backup has no free pages, where deleted rows linger.
async fn everything_stored(table: &Table) -> String {
    let copy = table.bot.folder().join("copy.db");
    _ = std::fs::remove_file(&copy);
    let backup = table.bot.command(&["backup", "copy.db"]).output().await;
    assert!(backup.unwrap().status.success());
    String::from_utf8_lossy(&std::fs::read(copy).unwrap()).into_owned()
}

async fn run_sql(table: &Table, sql: &'static str) {
    database(&table.bot).await.execute(sql).await.unwrap();
}

#[tokio::test]
async fn a_forgotten_player_leaves_no_name_and_their_battles_still_verify() {
    let table = Table::open().await;
    let ash = table.player("ash", "Rex").await;
    let misty = table.player("mistywater", "Bubbles").await;
    let forget = |sure| {
        table
            .gm
            .slash("setup forget")
            .with("player", &misty)
            .with("confirm", sure)
    };
    duel(&ash, &misty).await;
    for _ in 0..2 {
        let (player, _) = awaited(&[&ash, &misty]).await.unwrap();
        let words = if player.id == ash.id {
            "Hello"
        } else {
            "I live in Cerulean"
        };
        use_move(player, "Jab").with("say", words).await;
    }
    table.refuses(forget(true), "End it first").await;
    misty.slash("battle forfeit").await;
    table.refuses(forget(false), "Nothing was changed").await;
    forget(true)
        .await
        .assert_says("anonymised")
        .assert_lacks("mistywater");

    let record = [
        ash.slash("audit battle").await.text(),
        ash.slash("audit rolls").await.text(),
        table.gm.slash("audit history").await.text(),
        ash.slash("audit export").await.files[0].text().to_owned(),
        ash.slash("battle export").await.files[0].text().to_owned(),
    ]
    .concat();
    assert!(record.contains("Hello"));
    for trace in ["mistywater", "Cerulean", &misty.id.to_string()] {
        assert!(!record.contains(trace), "{trace} is in:\n{record}");
    }
    assert_verifies(&ash).await;
    table.refuses(misty.slash("party"), "no Pokémon yet").await;
}

#[tokio::test]
async fn a_purge_deletes_one_servers_data_and_no_others() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    let battle = fight(&ash, "Dummy").await;
    let here = table.count("SELECT count(*) FROM rolls").await;
    let abroad = table.discord.server("Johto").member("ash");
    adopt(&abroad, "Fido").await;
    abroad.slash("roll").with("dice", "1d6").await;
    assert_eq!(table.count("SELECT count(*) FROM rolls").await, here + 1);

    let purge = |words| table.gm.slash("setup purge").with("confirm", words);
    table.refuses(purge("yes"), "Nothing was deleted").await;
    purge("delete everything").await.assert_says("is deleted");
    assert_eq!(table.count("SELECT count(*) FROM rolls").await, 1);
    assert_eq!(table.count("SELECT count(*) FROM pokemon").await, 1);
    assert_eq!(table.count("SELECT count(*) FROM people").await, 1);
    table.refuses(ash.click(&battle, "Tap"), "not found").await;
    abroad.slash("party").await.assert_says("Fido");
}

#[tokio::test]
async fn a_forgotten_player_leaves_their_expedition_and_challenges() {
    let table = Table::open().await;
    let ash = table.player("ash", "Rex").await;
    let misty = table.player("misty", "Bubbles").await;
    ash.slash("expedition start").await;
    come_along(&misty, &ash).await;
    let challenge = misty.slash("battle start").with("trainer", &ash).await;
    let forget = table.gm.slash("setup forget").with("player", &misty);
    forget.with("confirm", true).await;
    table
        .refuses(ash.click(&challenge, "Accept"), "lapsed")
        .await;
    let home = ash.slash("expedition end").await;
    home.assert_says("The expedition of ash is over");
}

#[tokio::test]
async fn whoever_asks_to_be_forgotten_leaves_no_picture_in_any_game() {
    let table = Table::open().await;
    let misty = table.server.member("mistywater");
    for rules in Rules::all() {
        let channel = table.server.channel(rules.info().id);
        let (gm, misty) = (table.gm.in_channel(&channel), misty.in_channel(&channel));
        gm.slash("setup rules").with("rules", rules.info().id).await;
        misty.slash("sheet new").with("species", "Snorlax").await;
        let edit = misty.slash("sheet edit").with("pokemon", "Snorlax");
        edit.with("image", PICTURE).await;
        fight(&misty, "Metapod").await;
        table.refuses(forget_me(&misty), "/battle forfeit").await;
        misty.slash("battle forfeit").await;
    }
    let unsure = misty.slash("forget-me").with("confirm", false);
    table.refuses(unsure, "Nothing was changed").await;
    assert!(everything_stored(&table).await.contains(PICTURE));

    assert!(forget_me(&misty).await.assert_says("forgotten").ephemeral);

    let stored = everything_stored(&table).await;
    assert!(!stored.contains(PICTURE) && !stored.contains("mistywater"));
    for battle in sqlx::query("SELECT id FROM battles")
        .fetch_all(&table.database)
        .await
        .unwrap()
    {
        let verify = table.gm.slash("audit verify");
        let verdict = verify.with("battle", battle.get::<i64, _>(0)).await;
        verdict.assert_says("replays from its sheets and choices");
    }
    let history = table.gm.slash("audit history").await;
    history.assert_says("A player had the bot forget them");
}

#[tokio::test]
async fn narration_goes_too_where_it_was_only_planned_or_their_joining_was_undone() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    let misty = table.player("misty", "Bubbles").await;
    let edit = misty.slash("sheet edit").with("pokemon", "Bubbles");
    edit.with("image", PICTURE).await;
    fight(&misty, "Dummy").await;
    misty.slash("catch").with("say", "I live in Cerulean").await;
    assert!(everything_stored(&table).await.contains("Cerulean"));
    misty.slash("battle forfeit").await;
    fight(&ash, "Dummy").await;
    join(&misty, &ash).await;
    table.ruling("undo").await;

    forget_me(&misty).await;

    let stored = everything_stored(&table).await;
    assert!(!stored.contains("Cerulean") && !stored.contains(PICTURE));
    play_out(&[&ash], KNOCK_OUT).await;
    assert_verifies(&ash).await;
}

#[tokio::test]
async fn posts_that_are_stuck_lose_the_name_and_the_narration_but_no_roll() {
    let table = Table::open().await;
    let thread = table.server.general.thread("Locked");
    let misty = table.server.member("mistywater").in_channel(&thread);
    thread.deny_bot(Permissions::SEND_MESSAGES_IN_THREADS);
    thread.fail_next(usize::MAX, &[Call::Callback], Fault::ExpiredToken);
    for count in 1..=2 {
        let roll = misty.slash("roll").with("dice", "1d6");
        roll.with("say", "I live in Cerulean").send();
        stored(&table.bot, count).await;
    }
    until_count(&table.bot, "SELECT count(stuck) FROM outbox", 1).await;
    // The first release stored a post with the names in its text.
    let as_released = "UPDATE outbox SET names = NULL, message = (
            SELECT replace(message, char(57344) || key || char(57344), value) FROM json_each(names))
        WHERE stuck IS NULL";
    run_sql(&table, as_released).await;

    forget_me(&misty.in_channel(&table.server.general)).await;

    let stored = everything_stored(&table).await;
    assert!(!stored.contains("mistywater") && !stored.contains("Cerulean"));
    table.ruling("repost").await;
    table.settle().await;
    let posted = table.server.general.transcript();
    assert!(posted.contains("#1 A forgotten player") && posted.contains("#2 A forgotten player"));
}

#[tokio::test]
async fn the_command_line_purges_a_server_under_a_running_bot() {
    let table = Table::with_dummy().await;
    fight(&table.player("ash", "Rex").await, "Dummy").await;
    let abroad = table.discord.server("Johto").member("ash");
    abroad.slash("roll").with("dice", "1d6").await;
    table.settle().await;
    let id = table.server.id.to_string();
    let purge = || table.bot.command(&["purge", &id]).output();

    assert!(purge().await.unwrap().status.success());

    assert_eq!(table.count("SELECT count(*) FROM rolls").await, 1);
    assert!(!everything_stored(&table).await.contains("Dummy"));
    let again = purge().await.unwrap();
    assert!(!again.status.success());
    assert!(String::from_utf8_lossy(&again.stderr).contains("nothing is stored"));
}

#[tokio::test]
async fn a_purge_that_was_cut_short_keeps_the_server_closed_and_is_finished() {
    let mut table = Table::open().await;
    let roll = |table: &Table| table.gm.slash("roll").with("dice", "1d6");
    roll(&table).await;
    table.settle().await;
    run_sql(&table, "UPDATE servers SET purging = 1").await;
    roll(&table).await.assert_says("is being deleted");

    table.bot.restart().await;

    until_count(&table.bot, "SELECT count(*) FROM servers", 0).await;
    roll(&table).await.assert_says("#1 ");
}

#[tokio::test]
async fn a_server_is_purged_30_days_after_the_bot_left_and_only_on_a_whole_list() {
    const LEFT: &str = "SELECT count(left_at) FROM servers";
    let mut table = Table::open().await;
    let [gone, lately_gone, back] =
        ["gone", "lately", "back"].map(|name| table.discord.server(name));
    for server in [&table.server, &gone, &lately_gone, &back] {
        server.member("ash").slash("roll").with("dice", "1d6").await;
    }
    table.settle().await;
    for server in [&gone, &lately_gone, &back] {
        server.remove_bot();
    }
    table.bot.restart().await;
    until_count(&table.bot, LEFT, 3).await;
    table.bot.kill().await;
    for (server, days) in [(&gone, 30), (&lately_gone, 29), (&back, 31)] {
        let age = sqlx::query("UPDATE servers SET left_at = left_at - ? WHERE id = ?");
        let age = age.bind(days * DAY).bind(server.id.cast_signed());
        age.execute(&mut database(&table.bot).await).await.unwrap();
    }
    back.add_bot();

    // The list's first page is whole, and its second never comes.
    for number in 0..200 {
        table.discord.server(&format!("server {number}"));
    }
    let no_delay = Fault::Delay(Duration::ZERO);
    table.discord.fail_next(1, &[Call::CurrentGuilds], no_delay);
    table.discord.fail_next(
        usize::MAX,
        &[Call::CurrentGuilds],
        Fault::RateLimit(Duration::from_secs(600)),
    );
    table.bot.launch().await;
    until(|| table.bot.log().contains("a chore failed")).await;
    assert_eq!(table.count("SELECT count(*) FROM rolls").await, 4);
    assert_eq!(table.count(LEFT).await, 3);

    table.discord.heal();
    table.bot.restart().await;
    until_count(&table.bot, "SELECT count(*) FROM servers", 3).await;
    let kept = sqlx::query_scalar("SELECT server_id FROM rolls ORDER BY id");
    let kept: Vec<u64> = kept.fetch_all(&table.database).await.unwrap();
    assert_eq!(kept, [table.server.id, lately_gone.id, back.id]);
    assert_eq!(table.count(LEFT).await, 1);
}
