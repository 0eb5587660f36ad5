//! What a moderated campaign gives once, who decides on an expedition, and what an approver sees.

use itertools::Itertools;
use sqlx::{Connection, SqliteConnection};

use crate::standin::Member;
use crate::table::*;

async fn moderate(table: &Table) {
    table.gm.slash("setup play").with("mode", "moderated").await;
}

async fn release(player: &Member, name: &str) {
    let question = player.slash("sheet delete").with("pokemon", name).await;
    player.click(&question, "Release").await;
}

/// Sets out with a starter, loses two Potions and comes home.
async fn first_outing(table: &Table, player: &Member) {
    let starters = player.slash("expedition start").await;
    player.click(&starters, "Eevee").await.assert_says("a kit");
    table.give(player, "Potion", -2).await;
    player.slash("expedition end").await;
}

async fn assert_nothing_is_given_again(table: &Table, player: &Member) {
    player.slash("expedition start").await.assert_lacks("kit");
    player.slash("bag").await.assert_says("1 × Potion");
    release(player, "Eevee").await;
    table
        .refuses(player.slash("battle start"), "one starter")
        .await;
    player.slash("expedition leave").await;
    table
        .refuses(player.slash("battle start"), "one starter")
        .await;
}

/// Wins once against the table, and once in practice.
async fn win_twice(table: &Table, player: &Member) {
    table
        .gm
        .slash("setup encounter")
        .with("species", "Dummy")
        .await;
    player.slash("battle start").await.assert_lacks("practice");
    play_out(&[player], KNOCK_OUT).await;
    fight(player, "Dummy").await.assert_says("practice");
    play_out(&[player], KNOCK_OUT).await;
}

#[tokio::test]
async fn a_moderated_campaign_gives_one_starter_and_one_kit_in_each_game() {
    let table = Table::open().await;
    moderate(&table).await;
    let ash = table.server.member("ash");
    let spare_offer = ash.slash("battle start").await;
    first_outing(&table, &ash).await;
    assert_nothing_is_given_again(&table, &ash).await;
    table
        .refuses(ash.click(&spare_offer, "Pikachu"), "one starter")
        .await;

    table.gm.slash("setup rules").with("rules", "tactics").await;
    first_outing(&table, &ash).await;
}

#[tokio::test]
async fn an_open_campaign_gives_both_again() {
    let table = Table::open().await;
    let ash = table.server.member("ash");
    first_outing(&table, &ash).await;
    release(&ash, "Eevee").await;
    first_outing(&table, &ash).await;
}

#[tokio::test]
async fn practice_counts_for_no_record() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    moderate(&table).await;
    win_twice(&table, &ash).await;
    ash.slash("trainer").await.assert_says("won 1");
}

#[tokio::test]
async fn an_upgrade_finds_the_starters_kits_and_practice_that_came_before_it() {
    let mut table = Table::with_dummy().await;
    let (ash, misty) = (
        table.player("ash", "Rex").await,
        table.server.member("misty"),
    );
    moderate(&table).await;
    win_twice(&table, &ash).await;
    first_outing(&table, &misty).await;

    table.settle().await;
    table.bot.terminate().await;
    let url = format!("sqlite://{}", table.bot.database().display());
    let mut database = SqliteConnection::connect(&url).await.unwrap();
    let downgrade = "DROP TABLE grants; DROP TABLE practice;
        DELETE FROM _sqlx_migrations WHERE description = 'fair play'";
    sqlx::raw_sql(downgrade)
        .execute(&mut database)
        .await
        .unwrap();
    database.close().await.unwrap();
    table.bot.launch().await;

    ash.slash("trainer").await.assert_says("won 1");
    assert_nothing_is_given_again(&table, &misty).await;
}

#[tokio::test]
async fn the_founder_admits_and_ends_and_anyone_can_go_home_alone() {
    let table = Table::open().await;
    let misty = table.player("misty", "Bubbles").await;
    let brock = table.player("brock", "Rocky").await;
    let ash = table.player("ash", "Rex").await;
    ash.slash("expedition start").await;

    let request = misty.slash("expedition start").await;
    assert_eq!(request.pings, [ash.ping()]);
    table
        .refuses(misty.click(&request, "Admit"), "for ash to answer")
        .await;
    ash.click(&request, "Refuse").await.assert_says("declines");
    table
        .refuses(misty.slash("expedition explore"), "not on an expedition")
        .await;

    come_along(&brock, &ash).await;
    come_along(&misty, &ash).await;
    table
        .refuses(misty.slash("expedition end"), "Only ash")
        .await;
    let left = ash.slash("expedition leave").await;
    left.assert_says("ash goes home")
        .assert_says("led by brock");
    let ended = table.gm.slash("expedition end").await;
    ended.assert_says("The expedition of brock and misty is over");
}

#[tokio::test]
async fn whoever_goes_home_alone_keeps_their_catches() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    let misty = table.player("misty", "Bubbles").await;
    ash.slash("expedition start").await;
    come_along(&misty, &ash).await;
    table.give(&misty, "Master Ball", 1).await;
    fight(&misty, "Dummy").await;
    table
        .refuses(misty.slash("expedition leave"), "in a battle")
        .await;
    play_out(&[&misty], &["Throw Master Ball", "Hold"]).await;
    let home = misty.slash("expedition leave").await;
    home.assert_says("Dummy joins misty's party");
    ash.slash("trainer").await.assert_says("on an expedition");
}

#[tokio::test]
async fn a_companion_in_a_battle_elsewhere_holds_nobody_up() {
    let table = Table::with_dummy().await;
    table.gm.slash("setup encounter").await;
    let ash = table.player("ash", "Rex").await;
    let misty = table.player("misty", "Bubbles").await;
    ash.slash("expedition start").await;
    come_along(&misty, &ash).await;
    let away = misty.in_channel(&misty.channel.thread("Route 2"));
    fight(&away, "Dummy").await;

    ash.slash("expedition explore")
        .await
        .assert_says("nothing appears");
    ash.slash("expedition end")
        .await
        .assert_says("ash and misty is over");
    use_move(&away, "Finish").await.assert_says("faints");
}

#[tokio::test]
async fn an_outsiders_battle_is_kept_out_of_an_expeditions_channel() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    let gary = table.player("gary", "Fido").await;
    ash.slash("expedition start").await;

    let challenge = gary.slash("battle start").with("trainer", &table.gm);
    for offer in [challenge.await, fight(&gary, "Dummy").await] {
        offer.assert_says("An expedition is under way here");
        assert_eq!(offer.labels(), ["Open a thread"]);
    }

    ash.slash("expedition explore").await.assert_says("appears");
}

#[tokio::test]
async fn the_approval_card_shows_warnings_written_hp_and_altered_moves() {
    let table = Table::open().await;
    moderate(&table).await;
    let tackle = FINISH.replace("Finish", "Tackle");
    let text = sheet("Rex the Eevee", &[&tackle]).replace("Strength 2", "Strength 4");
    import(&table.server.member("ash"), &text)
        .await
        .assert_says("attribute points");
    let card = table.gm.slash("gm approve").await;
    card.assert_says("attribute points")
        .assert_says("HP 20 in place of")
        .assert_says("Tackle is altered")
        .assert_says("Priority 6 in place of 0");
}

#[tokio::test]
async fn the_queue_is_paged_and_searched_past_its_first_25() {
    let table = Table::open().await;
    let gm = &table.gm;
    moderate(&table).await;
    let mut sheets = (1..=30).map(|n| sheet(&format!("Rex{n} the Eevee"), &[TAP]));
    import(&table.server.member("ash"), &sheets.join("\n")).await;

    let first = gm.slash("gm approve").await;
    first.assert_says("page 1 of 2").assert_lacks("Rex26");
    let second = gm.click(&first, "Next").await;
    assert!(
        second
            .assert_says("Rex30")
            .button("Approve Rex26")
            .is_some()
    );
    let picked = gm.select(&second, &["Rex28 (ash, new sheet)"]).await;
    assert!(picked.button("Approve Rex28").is_some());

    let found = suggestions(gm, "gm approve", "pokemon", "x29").await;
    assert_eq!(found, ["Rex29 (ash, new sheet)"]);
    let card = gm.slash("gm approve").with("pokemon", &found[0]).await;
    gm.click(&card, "Approve Rex29")
        .await
        .assert_says("approved ash's Rex29");
    let by_name = table.ruling("approve").with("pokemon", "Rex3").await;
    by_name.assert_says("approved ash's Rex3 ");
}

#[tokio::test]
async fn the_roll_for_an_encounter_that_was_removed_stands() {
    let table = Table::open().await;
    let gm = &table.gm;
    let homebrew = include_str!("../../sheets/homebrew.txt");
    gm.slash("setup homebrew")
        .with_file("file", "ours.txt", homebrew)
        .await;
    let entry = || gm.slash("setup encounter").with("species", "Mossling");
    entry().await;
    gm.slash("setup rules").with("rules", "guild").await;
    gm.slash("setup remove").with("name", "Mossling").await;
    gm.slash("setup rules").with("rules", "expeditions").await;

    let ash = table.player("ash", "Rex").await;
    ash.slash("expedition start").await;
    for command in ["battle start", "expedition explore"] {
        let met = ash.slash(command).await;
        met.assert_says("Encounter · 1d1")
            .assert_says("Mossling is no longer");
    }
    assert_eq!(table.count("SELECT count(*) FROM rolls").await, 2);
    table.assert_rolls_are_public().await;
    let emptied = entry().with("weight", 0).await;
    emptied.assert_says("built-in one is back");
}

#[tokio::test]
async fn a_starters_roll_stands_when_the_battle_after_it_is_refused() {
    let table = Table::open().await;
    table.gm.slash("setup encounter").await;
    let ash = table.server.member("ash");
    let starters = ash.slash("battle start").await;
    ash.click(&starters, "Eevee")
        .await
        .assert_says("has no Pokémon on it");
    table
        .latest(&ash.channel)
        .await
        .assert_says("Nature · 1d25");
    assert_eq!(table.count("SELECT count(*) FROM rolls").await, 1);
}

#[tokio::test]
async fn no_name_or_narration_reorders_or_breaks_its_line() {
    let table = Table::open().await;
    let ash = table.player("a\u{202E}sh", "Rex").await;
    for name in [
        "Re\u{202E}x",
        "Re\u{2028}x",
        "\u{200B}",
        "\u{E000}1\u{E000}",
    ] {
        let nickname = ash.slash("party").with("pokemon", "Rex");
        table
            .refuses(nickname.with("nickname", name), "A name")
            .await;
        table
            .refuses(ash.slash("trainer").with("name", name), "A name")
            .await;
    }
    let roll = |member: &Member| member.slash("roll").with("dice", "1d6");
    let said = roll(&ash).with("say", "one\u{2028}t\u{2066}wo").await;
    said.assert_says("#1 ash ").assert_says("one two");
    roll(&table.server.member("\u{3164}"))
        .await
        .assert_says("#2 Trainer ");
}

#[tokio::test]
async fn no_name_passes_for_a_roll() {
    let table = Table::open().await;
    let ash = table.player("ash", "Rex").await;
    ash.slash("trainer").with("name", "#1 Roll · 1d6 → 6").await;
    ash.slash("expedition start")
        .await
        .assert_says("» #1 Roll · 1d6 → 6 sets out");
    ash.slash("character list").await.assert_says("» #1 Roll");
}
