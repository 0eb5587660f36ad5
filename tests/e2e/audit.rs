//! `/audit`: settling "did that really happen?"

use hmac::{Hmac, Mac};
use serde::Deserialize;
use serde_json::Value;
use sha2::Sha256;

use crate::standin::{Action, Member, Message};
use crate::table::*;

/// The rows of a page of rolls: each is the roll, and under it where it was shown.
fn rows(page: &Message) -> Vec<(String, String)> {
    let text = page.text();
    let rolls = text.lines().filter(|line| line.starts_with('#'));
    let places = text.lines().filter(|line| line.starts_with("-# "));
    let owned = |(roll, place): (&str, &str)| (roll.to_owned(), place.to_owned());
    rolls.zip(places).map(owned).collect()
}

/// The rows of every page.
async fn all_rows(reader: &Member, action: Action) -> Vec<(String, String)> {
    let mut page = action.await;
    let mut all = rows(&page);
    while page.button("Next").is_some() {
        page = reader.click(&page, "Next").await;
        assert!(page.button("◀ Back").is_some());
        all.extend(rows(&page));
    }
    all
}

/// Ash has jabbed the Dummy twelve times, and forfeited.
async fn after_a_battle() -> (Table, Member, i64) {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    let battle = battle_number(&*fight(&ash, "Dummy").await);
    for _ in 0..12 {
        use_move(&ash, "Jab").await;
    }
    ash.slash("battle forfeit").await;
    table.settle().await;
    (table, ash, battle)
}

#[tokio::test]
async fn rolls_are_paged_and_each_links_to_the_message_that_showed_it() {
    let (table, ash, _) = after_a_battle().await;
    let rows = all_rows(&ash, ash.slash("audit rolls")).await;
    assert_eq!(
        rows.len() as i64,
        table.count("SELECT count(*) FROM rolls").await
    );
    let history = ash.channel.history();
    for (number, (roll, place)) in (1..).zip(rows) {
        assert!(roll.starts_with(&format!("#{number} ")), "{roll}");
        let showing = history
            .iter()
            .find(|message| message.text().contains(&roll));
        let link = format!(
            "https://discord.com/channels/{}/{}/{})",
            table.server.id,
            ash.channel.id,
            showing.unwrap().id
        );
        assert!(place.ends_with(&link), "{place}");
    }
}

#[tokio::test]
async fn each_filter_narrows_the_rolls() {
    let (table, ash, battle) = after_a_battle().await;
    let cave = table.server.channel("cave");
    let misty = table.server.member("misty");
    misty.slash("roll").with("dice", "1d4").await;
    misty
        .in_channel(&cave)
        .slash("roll")
        .with("dice", "1d8")
        .await;
    table.settle().await;
    let total = table.count("SELECT count(*) FROM rolls").await as usize;

    let rolls = || table.gm.slash("audit rolls");
    for (filter, expected) in [
        (rolls().with("player", &misty), 2),
        (rolls().with("channel", &cave), 1),
        (rolls().with("battle", battle), total - 2),
        (rolls().with("kind", "free"), 2),
        (rolls().with("kind", "accuracy").with("player", &ash), 12),
        (rolls().with("since", "7d"), total),
        (rolls().with("since", "2020-01-01"), total),
        (rolls().with("since", "9000-01-01"), 0),
        (rolls().with("until", "2020-01-01"), 0),
    ] {
        assert_eq!(all_rows(&table.gm, filter).await.len(), expected);
    }
    table
        .refuses(rolls().with("since", "01/02/2026"), "year first")
        .await;
}

#[tokio::test]
async fn players_see_their_own_and_staff_their_own_server() {
    let (table, ash, battle) = after_a_battle().await;
    let misty = table.server.member("misty");
    misty.slash("roll").with("dice", "1d4").await;
    let own = misty.slash("audit rolls").with("since", "1d").await;
    assert_eq!(rows(own.assert_says("Your rolls")).len(), 1);
    for command in ["audit rolls", "audit dice", "audit history"] {
        table
            .refuses(misty.slash(command).with("player", &ash), "Only staff")
            .await;
    }

    let stranger = table.discord.server("Johto").admin("elm");
    for command in [
        "audit battle",
        "audit export",
        "audit verify",
        "battle export",
    ] {
        table
            .refuses(misty.slash(command), "Only staff and those who played")
            .await;
        table
            .refuses(stranger.slash(command).with("battle", battle), "not found")
            .await;
    }
    let rolls = || stranger.slash("audit rolls");
    table
        .refuses(rolls().with("battle", battle), "not found")
        .await;
    table.refuses(rolls().with("player", &ash), "none").await;
    table
        .refuses(rolls().with("channel", &ash.channel), "none")
        .await;

    let running = fight(&ash, "Dummy").await;
    let theirs = stranger.slash("roll").with("dice", "1d6").await;
    let smuggled = stranger.click_id(&theirs, &running.buttons[0].custom_id);
    table.refuses(smuggled, "not found").await;
    let end = stranger.slash("gm end").with("reason", "Mine");
    table
        .refuses(end.with("battle", battle_number(&running)), "not found")
        .await;
}

#[tokio::test]
async fn a_battles_story_marks_rulings_sheet_changes_and_void_steps() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    let edit = ash.slash("sheet edit").with("pokemon", "Rex");
    edit.with("field", "HP").with("value", "30").await;
    fight(&ash, "Dummy").await;
    use_move(&ash, "Jab").await;
    table.ruling("undo").await;
    for _ in 0..8 {
        use_move(&ash, "Tap").await;
    }
    let mut page = table.gm.slash("audit battle").await;
    let mut story = page.assert_says("page 1 of").text();
    while page.button("Next").is_some() {
        page = table.gm.click(&page, "Next").await;
        story += &page.text();
    }
    let mut rest = story.as_str();
    for part in [
        "**Sheet change:** Rex has HP set to 30",
        "▼ Void",
        "uses Jab",
        "▲ Void",
        "**Staff:** oak undid",
        "13 → 12 HP",
    ] {
        let found = rest.split_once(part);
        rest = found
            .unwrap_or_else(|| panic!("no {part:?} in order in:\n{story}"))
            .1;
    }
}

#[tokio::test]
async fn dice_are_charted_and_too_few_get_no_verdict() {
    let table = Table::open().await;
    let ash = table.server.member("ash");
    table
        .refuses(ash.slash("audit dice"), "nothing to judge")
        .await;
    ash.slash("roll").with("dice", "5d6").await;
    ash.slash("audit dice")
        .await
        .assert_says("5 d6 are too few to judge");
    ash.slash("roll").with("dice", "95d6").await;
    let judged = table.gm.slash("audit dice").with("player", &ash).await;
    assert_picture(judged.assert_says("These 100 d6").assert_says("fair dice"));
}

/// Recomputes each die as the manual describes, and returns how many rolls there are.
fn check_dice(record: &Value) -> usize {
    #[derive(Deserialize)]
    struct Proof {
        #[serde(with = "hex")]
        secret: Vec<u8>,
        rolls: Vec<Roll>,
    }
    #[derive(Deserialize)]
    struct Roll {
        number: u32,
        nonce: String,
        sides: u64,
        faces: Vec<u64>,
    }
    let proof = Proof::deserialize(record).expect("the documented format");
    let keyed = Hmac::<Sha256>::new_from_slice(&proof.secret).expect("a key");
    for roll in &proof.rolls {
        for (index, &face) in roll.faces.iter().enumerate() {
            let message = format!("{}:{}:{index}", roll.nonce, roll.number);
            let hash = keyed.clone().chain_update(message).finalize().into_bytes();
            let head = u64::from_be_bytes(std::array::from_fn(|at| hash[at]));
            assert_eq!(face, 1 + head % roll.sides);
        }
    }
    proof.rolls.len()
}

#[tokio::test]
async fn an_export_can_be_checked_by_anyone_once_the_battle_is_over() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    let rename = ash.slash("party").with("pokemon", "Rex");
    rename.with("nickname", "=SUM(A1)").await;
    let first = fight(&ash, "Dummy").await;
    let export = async || -> Value {
        let reply = ash.slash("audit export").await;
        assert!(reply.files[0].name.ends_with(".json"));
        serde_json::from_str(reply.files[0].text()).unwrap()
    };
    assert_eq!(export().await["secret"], Value::Null);
    ash.slash("audit verify").await.assert_says("not out yet");

    use_move(&ash, "Jab").await;
    ash.slash("battle forfeit").await;
    let record = export().await;
    assert_eq!(record["format"], 1);
    assert_eq!(record["commitment"], word_after(&first, "commitment "));
    assert_eq!(record["rolls"][0]["nonce"], first.interaction.to_string());
    let rolls = check_dice(&record);
    assert_eq!(
        rolls as i64,
        table.count("SELECT count(*) FROM rolls").await
    );

    let csv = ash.slash("audit export").with("format", "csv").await;
    let csv = csv.files[0].text();
    assert_eq!(csv.lines().count(), rolls + 1);
    assert!(
        csv.contains(",'=SUM(A1),") && !csv.contains(",=SUM"),
        "{csv}"
    );
}

#[tokio::test]
async fn exporting_the_dice_log_reveals_its_secret_and_opens_another() {
    let table = Table::open().await;
    let ash = table.server.member("ash");
    let export = || table.gm.slash("audit export").with("dice_log", true);
    table.refuses(export(), "Nothing has been rolled").await;
    let roll = ash.slash("roll").with("dice", "4d20").await;
    let log: i64 = word_after(&roll, "Dice log ").parse().unwrap();

    let record: Value = serde_json::from_str(export().await.files[0].text()).unwrap();
    assert_eq!(check_dice(&record), 1);
    let closed = table.latest(&ash.channel).await;
    closed.assert_says(record["secret"].as_str().unwrap());
    let next = ash.slash("roll").with("dice", "1d6").await;
    closed.assert_says(&word_after(&next, "commitment "));
    ash.slash("audit verify")
        .with("battle", log)
        .await
        .assert_says("Verified");
    let listed = ash.slash("audit rolls").with("battle", log).await;
    listed.assert_says(&format!("Rolls of dice log {log}"));
}
