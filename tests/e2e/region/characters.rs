//! Several characters for one player.

use super::*;

#[tokio::test]
async fn each_character_has_their_own_and_a_battle_keeps_who_entered_it() {
    let table = table_in("starting_money = 100").await;
    let ash = table.player("ash", "Rex").await;
    fight(&ash, "Dummy").await;
    let made = character(&ash, "new", "Leaf")
        .with("image", "https://example.com/leaf.png")
        .await;
    made.assert_says("Here you stay ash");
    let elsewhere = ash.in_channel(&ash.channel.thread("elsewhere"));
    adopt(&elsewhere, "Fern").await;
    elsewhere
        .slash("party")
        .await
        .assert_says("Leaf's Pokémon")
        .assert_lacks("Rex");
    pay(&table, &ash, 5)
        .with("character", "leaf")
        .await
        .assert_says("gave Leaf ₽5");

    let busy = ash.slash("battle start").await;
    ash.click(&busy, "Open a thread").await;
    table.settle().await;
    let thread = ash.channel.threads().pop().unwrap();
    assert!(thread.transcript().contains("Fern"));
    assert!(finish(&table, &ash).await.contains("ash wins"));

    let leaf = ash.slash("trainer").await;
    leaf.assert_says("Leaf").assert_lacks("won");
    assert!(leaf.json().to_string().contains("leaf.png"));
    ash.slash("trainer")
        .with("character", "ash")
        .await
        .assert_says("won 1");
    assert_eq!(money(&ash).await, 105);
    table
        .refuses(character(&ash, "retire", "Leaf"), "must end first")
        .await;
}

#[tokio::test]
async fn a_button_acts_for_the_character_whom_it_was_for() {
    let table = Table::open().await;
    let (ash, misty) = (
        table.player("ash", "Rex").await,
        table.player("misty", "Bubbles").await,
    );
    let challenge = ash.slash("battle start").with("trainer", &misty).await;
    character(&ash, "new", "Leaf").await;
    character(&misty, "new", "Daisy").await;
    let starters = misty.in_channel(&table.server.general.thread("lab"));
    let offered = starters.slash("expedition start").await;
    character(&misty, "switch", "misty").await;
    starters
        .click(&offered, "Eevee")
        .await
        .assert_says("Daisy chooses Eevee");

    character(&misty, "switch", "Daisy").await;
    let duel = misty.click(&challenge, "Accept").await;
    duel.assert_says("Rex")
        .assert_says("Bubbles")
        .assert_lacks("Daisy")
        .assert_lacks("Leaf");
}

#[tokio::test]
async fn nobody_is_in_one_thread_as_two_characters() {
    let table = Table::open().await;
    let (ash, misty) = (
        table.player("ash", "Rex").await,
        table.player("misty", "Bubbles").await,
    );
    ash.slash("expedition start").await;
    let first = misty.slash("expedition start").await;
    character(&misty, "new", "Daisy").await;
    adopt(&misty, "Bloom").await;
    come_along(&misty, &ash).await.assert_says("Daisy joins");

    table
        .refuses(ash.click(&first, "Admit"), "is here as Daisy")
        .await;
}

#[tokio::test]
async fn staff_set_the_limit_and_retiring_mints_nothing() {
    let table = table_in("starting_money = 100").await;
    let ash = table.server.member("ash");
    table.gm.slash("setup characters").with("limit", 2).await;
    for name in ["Red", "Leaf"] {
        character(&ash, "new", name).await;
        assert_eq!(money(&ash).await, 100);
    }
    ash.slash("character list")
        .await
        .assert_says("Leaf · 0 Pokémon · played here")
        .assert_lacks("ash");
    for (action, words) in [
        (character(&ash, "new", "Blue"), "limit of 2 characters"),
        (
            character(&ash, "new", "red"),
            "already has a character called Red",
        ),
        (
            ash.slash("trainer").with("name", "RED"),
            "already has a character called Red",
        ),
        (
            character(&ash, "switch", "Gold"),
            "Did you mean Leaf or Red?",
        ),
        (
            ash.slash("character picture").with("image", "file:///x"),
            "http or https",
        ),
    ] {
        table.refuses(action, words).await;
    }

    character(&ash, "retire", "Leaf")
        .await
        .assert_says("You now play Red");
    character(&ash, "new", "Blue")
        .await
        .assert_says("no first kit or starting money");
    assert_eq!(money(&ash).await, 0);
    table
        .refuses(character(&ash, "switch", "Leaf"), "limit of 2")
        .await;
    for name in ["Red", "Blue"] {
        character(&ash, "retire", name).await;
    }
    table.refuses(ash.slash("battle start"), "is retired").await;
    character(&ash, "switch", "Leaf")
        .await
        .assert_says("back from retirement");
    assert_eq!(money(&ash).await, 100);
}

#[tokio::test]
async fn the_box_of_a_character_who_is_not_played_turns_its_own_pages() {
    let table = Table::open().await;
    let ash = table.server.member("ash");
    let sheets = (1..=27).map(|number| sheet(&format!("Rex{number} the Eevee"), &[TAP]));
    import(&ash, &sheets.collect::<String>()).await;
    character(&ash, "new", "Leaf").await;

    let first = ash.slash("party").with("character", "ash").await;
    ash.click(&first, "Next ▶").await.assert_says("Rex27");
}
