//! The region's file, its areas, and what exploring them brings.

use sha2::{Digest, Sha256};

use super::*;

const REGION: &str = r#"# Ours.
starting_money = 200

[losses]
money_percent = 25
catches = true

[[area]]
name = "Forest"
text = "Dark in here."
entry = [{ pokemon = "Dummy" }]

[[area]]
name = "Cave"
entry = [{ pokemon = "Zubat", hidden = true }]

[[area]]
name = "Orchard"
explorations = 2
reward = { money = 10, weekly_limit = 1 }
entry = [{ text = "Fruit!", find = { items = { "Oran Berry" = 2 } } }]

[[area]]
name = "Pit"
entry = [{ check = { pool = "1d6", needs = 7, failure = { damage = 99 } } }]

[[area]]
name = "Ledge"
entry = [{ check = { pool = "Dex+Athletic", needs = 1 } }]
"#;

#[tokio::test]
async fn a_file_exports_as_it_was_written_and_a_faulty_one_changes_nothing() {
    let table = table_in(REGION).await;
    let (gm, ash) = (&table.gm, table.server.member("ash"));
    for (fault, words) in [
        (
            REGION.replace("Zubat", "Zubbat"),
            "Line 15, pokemon: There is no species called \"Zubbat\". Did you mean Zubat",
        ),
        (
            REGION.replace("explorations", "explorashuns"),
            "Line 19, explorashuns",
        ),
        ("#".repeat(1_000_001), "1 MB"),
    ] {
        table.refuses(import_region(gm, &fault), words).await;
    }
    table
        .refuses(import_region(&ash, REGION), "Only staff")
        .await;
    table
        .refuses(ash.slash("region export"), "Only staff")
        .await;
    table
        .refuses(
            gm.slash("setup remove").with("name", "Dummy"),
            "is in the region",
        )
        .await;

    assert_eq!(file_of(&gm.slash("region export").await), REGION.as_bytes());
}

#[tokio::test]
async fn the_sample_is_offered_only_where_it_would_replace_nothing() {
    let table = Table::open().await;
    let offer = table.gm.slash("region import").await;
    table
        .gm
        .click(&offer, "Import Larkspur Vale")
        .await
        .assert_says("2 areas");
    table
        .refuses(
            table.gm.click(&offer, "Import Larkspur Vale"),
            "has a region",
        )
        .await;
    table
        .refuses(table.gm.slash("region import"), "has a region")
        .await;
}

#[tokio::test]
async fn linked_channels_and_threads_each_meet_their_own_areas_pokemon() {
    let table = table_in(REGION).await;
    let cave = table.server.channel("cave");
    let (ash, glade) = (table.player("ash", "Rex").await, cave.thread("glade"));
    table.gm.slash("setup link").with("channel", &cave).await;
    for (channel, area) in [(&cave, "cave"), (&glade, "Forest")] {
        let place = table.gm.in_channel(channel).slash("region place");
        place.with("area", area).await.assert_says("placed this");
    }
    for (channel, roll) in [
        (&cave, "Encounter in Cave"),
        (&cave.thread("deeper"), "Wild Zubat"),
        (&glade, "Wild Dummy"),
        (&ash.channel, "Encounter · 1d20"),
    ] {
        ash.in_channel(channel)
            .slash("battle start")
            .await
            .assert_says(roll);
    }

    let ash = ash.in_channel(&ash.channel.thread("trip"));
    ash.slash("battle start").with("area", "Forest").await;
    finish(&table, &ash).await;
    let won = table.latest(&ash.channel).await;
    ash.click(&won, "Another battle")
        .await
        .assert_says("Encounter in Forest");

    let smaller = import_region(&table.gm, &REGION.replace("\"Cave\"", "\"Grotto\"")).await;
    smaller.assert_says("These channels have lost their area");
}

#[tokio::test]
async fn a_hidden_entry_shows_once_rolled_and_its_table_can_be_proved_after_it_changes() {
    let table = table_in(REGION).await;
    let ash = table.player("ash", "Rex").await;
    let show = |member: &Member, area: &str| member.slash("region show").with("area", area);
    let before = show(&ash, "Cave").await;
    before.assert_says("1: ???").assert_lacks("Zubat");
    assert!(before.files.is_empty());
    show(&table.gm, "Cave").await.assert_says("Zubat (hidden)");
    let seal = word_after(&before, "salted text**");

    import_region(&table.gm, REGION).await;
    let met = ash.slash("battle start").with("area", "Cave").await;
    met.assert_says(&seal[..32]);
    show(&ash, "Cave").await.assert_says("1: Zubat");
    import_region(&table.gm, &REGION.replace("Zubat", "Onix")).await;
    show(&ash, "Cave")
        .await
        .assert_says("1: ???")
        .assert_lacks(&seal);

    table.refuses(show(&ash, &seal), "There is no area").await;
    let proof = file_of(&show(&table.gm, &seal[..32]).await);
    assert_eq!(hex::encode(Sha256::digest(&proof)), seal);
    assert!(String::from_utf8(proof).unwrap().contains("Zubat"));
}

#[tokio::test]
async fn the_limit_is_the_companys_and_coming_home_pays_only_those_who_explored() {
    let table = table_in(REGION).await;
    let (ash, misty) = (
        table.player("ash", "Rex").await,
        table.player("misty", "Bubbles").await,
    );
    let brock = table.player("brock", "Rocky").await;
    let start = set_out(&ash, "Orchard").await;
    table
        .refuses(set_out(&misty, "Cave"), "to another area")
        .await;
    let found = ash.click(&start, "Explore").await;
    found
        .assert_says("Fruit!")
        .assert_says("ash finds 2 × Oran Berry")
        .assert_says("1 exploration left");
    come_along(&misty, &ash).await.assert_says("to Orchard");
    let last = misty.click(&start, "Explore").await;
    assert_eq!(last.labels(), ["Go home"]);
    last.assert_says("last exploration of Orchard");
    misty
        .slash("region show")
        .await
        .assert_says("Here**\nOrchard");
    come_along(&brock, &ash).await;
    table
        .refuses(brock.click(&start, "Explore"), "allows 2 explorations")
        .await;

    ash.slash("expedition end").await;
    assert_eq!(
        [money(&ash).await, money(&misty).await, money(&brock).await],
        [210, 210, 200]
    );
    table
        .refuses(ash.click(&found, "Go home"), "not on an expedition here")
        .await;
    let again = set_out(&ash, "Orchard").await;
    ash.click(&again, "Explore").await;
    ash.click(&again, "Go home")
        .await
        .assert_says("has had this week's 1 reward");
    ash.slash("bag")
        .await
        .assert_says("4 × Oran Berry")
        .assert_says("₽210");
    let ledger = ash.slash("audit ledger").with("item", "Oran Berry").await;
    ledger
        .assert_says("dice log 1, roll #1 · found: Orchard")
        .assert_lacks("₽");
    table.assert_rolls_are_public().await;
}

#[tokio::test]
async fn a_check_rolls_the_pokemons_own_pool_and_the_log_proves_it() {
    let table = table_in(REGION).await;
    let ash = table.player("ash", "Rex").await;
    set_out(&ash, "Ledge").await;
    let check = ash.slash("expedition explore").await;
    check
        .assert_says("ash's Rex")
        .assert_says("Check, needs 1 · Dex 2 + Athletic 0 = 2d6");

    table.gm.slash("audit export").with("dice_log", true).await;
    ash.slash("audit verify")
        .with("battle", 1)
        .await
        .assert_says("Verified: all 2");
}

#[tokio::test]
async fn a_party_that_faints_comes_home_and_loses_what_staff_chose() {
    for loses_catches in [true, false] {
        let table =
            table_in(&REGION.replace("catches = true", &format!("catches = {loses_catches}")))
                .await;
        let ash = table.player("ash", "Rex").await;
        set_out(&ash, "Pit").await;
        catch(&table, &ash).await;

        let fall = ash.slash("expedition explore").await;
        fall.assert_says("Rex faints")
            .assert_says("is carried home")
            .assert_says("ash loses ₽50");
        let party = ash.slash("party").await;
        party.assert_says("20/20 HP").assert_lacks("expedition");
        assert_eq!(party.text().contains("Dummy"), !loses_catches);

        set_out(&ash, "Forest").await.assert_says("Dark in here.");
        ash.slash("expedition explore").await;
        ash.slash("battle forfeit")
            .await
            .assert_says("ash loses ₽37");
        assert_books_balance(&table).await;
    }
}

#[tokio::test]
async fn a_lost_battle_ends_the_expedition_too() {
    let table = table_in(REGION).await;
    table.store_opponent("Brute the Onix", &[FINISH]).await;
    let ash = table.server.member("ash");
    import(&ash, &sheet("Rex the Eevee", &[POSE])).await;
    set_out(&ash, "Forest").await;
    fight(&ash, "Brute").await;
    play_out(&[&ash], &["Pose", "Pass", "Take the hit"]).await;

    let lost = table.latest(&ash.channel).await;
    lost.assert_says("is carried home")
        .assert_says("ash loses ₽50");
    assert_eq!(lost.labels(), ["Another battle"]);
}
