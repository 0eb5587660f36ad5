//! The ledger: what it tells, to whom, and that nothing rewrites it.

use tallgrass::model::{ChannelId, ServerId, UserId};
use tallgrass::referee::{Look, Referee};
use tallgrass::store::Store;
use tallgrass_rules::ruleset::Rules;

use super::*;
use crate::direct::{Direct, words};

#[tokio::test]
async fn a_catch_leads_back_to_its_roll_in_every_game() {
    for rules in Rules::all() {
        let table = Table::open().await;
        let ash = table.server.member("ash");
        table
            .gm
            .slash("setup rules")
            .with("rules", rules.info().id)
            .await;
        gift(&table, &ash, "Snorlax").await;
        table.give(&ash, "Ultra Ball", 999).await;
        while table
            .count("SELECT count(*) FROM ledger WHERE cause = 'catch'")
            .await
            == 0
        {
            fight(&ash, "Magikarp").await;
            table
                .ruling("set")
                .with("pokemon", "Magikarp")
                .with("hp", 1)
                .await;
            play_out(
                &[&ash],
                &[
                    "Throw Ultra Ball",
                    "Ultra Ball",
                    "Hold",
                    "Take the hit",
                    "Pass",
                ],
            )
            .await;
        }

        let last_throw = "SELECT max(number) FROM rolls WHERE kind = 'capture' AND log_id = (SELECT max(id) FROM battles)";
        let (roll, battle) = (
            table.count(last_throw).await,
            table.count("SELECT max(id) FROM battles").await,
        );
        let story = ash.slash("audit ledger").with("pokemon", "Magikarp").await;
        story
            .assert_says(&format!(
                "+Magikarp · battle {battle}, roll #{roll} · caught"
            ))
            .assert_says("The roll that caught it");
        assert_books_balance(&table).await;
    }
}

#[tokio::test]
async fn a_gift_in_battle_and_its_undoing_name_staff_and_their_reason() {
    let table = Table::with_dummy().await;
    let (ash, misty) = (
        table.player("ash", "Rex").await,
        table.player("misty", "Bubbles").await,
    );
    fight(&ash, "Dummy").await;
    table.give(&ash, "Revive", 2).await;
    table.give(&ash, "Moon Stone", 1).await;
    table.ruling("undo").await;

    let ledger = ash.slash("audit ledger").await;
    ledger
        .assert_says("+2 × Revive · battle 1 · by staff, oak: A prize")
        .assert_says("−2 × Revive · battle 1 · undone by staff, oak: As agreed")
        .assert_says("+1 × Moon Stone · by staff")
        .assert_says("+5 × Poké Ball · the kit")
        .assert_lacks("misty");
    table
        .refuses(
            misty.slash("audit ledger").with("player", &ash),
            "Only staff",
        )
        .await;
    table
        .refuses(
            misty.slash("audit ledger").with("pokemon", "Rex"),
            "There is no Pokémon",
        )
        .await;
    table
        .gm
        .slash("audit ledger")
        .await
        .assert_says("Rex")
        .assert_says("Bubbles");
    assert_books_balance(&table).await;
}

#[tokio::test]
async fn its_pages_keep_their_filter() {
    let table = Table::open().await;
    let ash = table.server.member("ash");
    table.give(&ash, "Potion", 1).await;
    for amount in 1..=16 {
        pay(&table, &ash, amount).await;
    }
    let first = table
        .gm
        .slash("audit ledger")
        .with("player", &ash)
        .with("item", "money")
        .await;
    first.assert_says("+₽16 ").assert_says("+₽2 ");
    table
        .gm
        .click(&first, "Next ▶")
        .await
        .assert_says("+₽1 ")
        .assert_lacks("Potion")
        .assert_lacks("₽2");
}

#[tokio::test]
async fn its_rows_cannot_be_changed_and_a_changed_balance_is_found() {
    let table = table_in("starting_money = 100").await;
    let (ash, misty) = (
        table.player("ash", "Rex").await,
        table.player("misty", "Bubbles").await,
    );
    let verify = |member: &Member| member.slash("audit verify").with("ledger", true);
    for sql in [
        "UPDATE ledger SET change = 1",
        "DELETE FROM ledger",
        "REPLACE INTO ledger SELECT * FROM ledger",
    ] {
        let refusal = tamper(&table, sql).await.unwrap_err().to_string();
        assert!(refusal.contains("append-only"), "{sql}: {refusal}");
    }
    verify(&misty)
        .await
        .assert_says("Verified: every balance equals the sum of the ledger's 5 rows");

    let theft = "UPDATE valuables SET count = 999 WHERE trainer_id = 2; UPDATE pokemon SET trainer_id = 2 WHERE name = 'Bubbles'";
    tamper(&table, theft).await.unwrap();
    verify(&table.gm)
        .await
        .assert_says("do not add up for 3 holdings")
        .assert_says("ash holds 999 of money, and the ledger gives 100.")
        .assert_says("misty holds 0 of Bubbles");
    verify(&ash)
        .await
        .assert_says("NOT verified")
        .assert_lacks("misty");
}

#[tokio::test]
async fn forgetting_takes_a_players_rows_and_offers_and_a_purge_takes_all() {
    let table = table_in("starting_money = 100").await;
    let (ash, misty) = (
        table.player("ash", "Rex").await,
        table.player("misty", "Bubbles").await,
    );
    character(&ash, "new", "Leaf")
        .with("image", "https://example.com/leaf.png")
        .await;
    let trade = offer(&ash, &misty, "5 money", "").await;
    misty.click(&trade, "Accept").await;
    let open = offer(&misty, &ash, "1 money", "").await;
    ash.slash("forget-me").with("confirm", true).await;

    let traces = "SELECT (SELECT count(*) FROM ledger WHERE person_id = 2) + (SELECT count(*) FROM people WHERE name = 'ash')
        + (SELECT count(*) FROM trainers WHERE image NOT NULL OR name = 'Leaf')";
    assert_eq!(table.count(traces).await, 0);
    misty
        .slash("audit ledger")
        .await
        .assert_says("+₽5 · trade with A forgotten player");
    table
        .refuses(misty.click(&open, "Decline"), "already answered")
        .await;
    misty
        .slash("audit verify")
        .with("ledger", true)
        .await
        .assert_says("Verified");
    let file = String::from_utf8(file_of(&table.gm.slash("campaign export").await)).unwrap();
    assert!(!file.contains(&ash.id.to_string()) && file.contains(&misty.id.to_string()));

    table
        .gm
        .slash("setup purge")
        .with("confirm", "delete everything")
        .await;
    let left = "SELECT (SELECT count(*) FROM ledger) + (SELECT count(*) FROM valuables) + (SELECT count(*) FROM regions)";
    assert_eq!(table.count(left).await, 0);
}

#[tokio::test]
async fn what_format_1_held_is_the_opening_of_its_ledger() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.db");
    std::fs::write(&path, include_bytes!("../reliability/format-1.db")).unwrap();
    let referee = Referee::new(
        Store::open(&format!("sqlite://{}", path.display()))
            .await
            .unwrap(),
    );
    let player = Direct::new(&referee, 1, 1, 1_900_000_000);
    player.take_posts().await;

    // Another program, written against that release.
    let mut tx = referee.store().write().await.unwrap();
    let campaign = tx
        .campaign_in(ServerId(1), ChannelId(1))
        .await
        .unwrap()
        .unwrap();
    let trainer = tx
        .trainer_of(ServerId(1), campaign.id, UserId(1))
        .await
        .unwrap()
        .unwrap();
    tx.change_bag(trainer.id, Rules::default(), "Net Ball", -7)
        .await
        .unwrap();
    tx.commit().await.unwrap();

    let (pokemon, item) = (None, Some("Net Ball".to_owned()));
    let ledger = words(
        &player
            .act(Look::Ledger {
                player: None,
                pokemon,
                item,
            })
            .await,
    );
    assert!(
        ledger.contains("+2 × Net Ball · opening balance")
            && ledger.contains("−2 × Net Ball · changed by another program"),
        "{ledger}"
    );
    assert!(words(&player.act(Look::VerifyLedger).await).contains("Verified: every"));
    assert!(words(&player.act(Look::Characters { player: None }).await).contains("played here"));
}
