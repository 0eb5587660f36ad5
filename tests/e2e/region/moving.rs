//! What a campaign's file holds, and what is refused in one.

use std::io::Write;

use flate2::write::GzEncoder;
use serde_json::{Value, json};
use tallgrass_rules::ruleset::Rules;

use super::*;

fn restore(staff: &Member, file: impl Into<Vec<u8>>) -> Action {
    staff
        .slash("campaign import")
        .with_file("file", "campaign.json", file)
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(bytes).unwrap();
    packed.finish().unwrap()
}

async fn exported(staff: &Member) -> Value {
    serde_json::from_slice(&file_of(&staff.slash("campaign export").await)).unwrap()
}

#[tokio::test]
async fn a_file_of_format_1_opens_whole() {
    let file = include_str!("campaign-1.json");
    let table = Table::open().await;
    let ash = table.server.member("ash");
    let user = format!("\"user\": \"{}\"", ash.id);
    restore(&table.gm, file.replace("\"user\": \"1\"", &user))
        .await
        .assert_says("2 characters, 1 Pokémon");

    assert_eq!(money(&ash).await, 500 - 2 * 100 + 50);
    for (command, words) in [
        ("bag", "5 × Potion"),
        ("trainer", "Reed Badge"),
        ("progress", "1 expedition"),
        ("sheet show", "Magikarp"),
        ("character list", "Leaf · 0 Pokémon · retired"),
        ("audit ledger", "Won on the forum"),
    ] {
        ash.slash(command).await.assert_says(words);
    }
    let orchard = ash.slash("region show").with("area", "Orchard").await;
    orchard.assert_says("find ₽50");
}

#[tokio::test]
async fn no_secret_of_a_running_battle_moves_and_a_catch_under_way_waits_for_staff() {
    let table = table_in("starting_money = 100").await;
    let ash = table.player("ash", "Rex").await;
    ash.slash("expedition start").await;
    catch(&table, &ash).await;
    fight(&ash, "Dummy").await;
    table
        .refuses(ash.slash("campaign export"), "Only staff")
        .await;

    let export = table.gm.slash("campaign export").await;
    export.assert_says("Running battles and expeditions are not in it");
    let text = String::from_utf8(file_of(&export)).unwrap();
    let secrets = sqlx::query_scalar("SELECT secret FROM logs UNION SELECT secret FROM regions");
    let secrets: Vec<Vec<u8>> = secrets.fetch_all(&table.database).await.unwrap();
    for secret in secrets {
        assert!(
            !text.contains(&hex::encode(&secret)) && !text.contains(&json!(secret).to_string())
        );
    }

    table
        .refuses(restore(&table.gm, text.clone()), "not empty")
        .await;
    let johto = table.server.channel("johto");
    let (gm, ash) = (table.gm.in_channel(&johto), ash.in_channel(&johto));
    table
        .refuses(restore(&ash, text.clone()), "Only staff")
        .await;
    restore(&gm, gzip(text.as_bytes()))
        .await
        .assert_says("2 characters, 3 Pokémon");
    let queue = gm.slash("gm approve").await;
    gm.click(&queue, "Approve Dummy").await;
    ash.slash("party").await.assert_says("2 · Dummy");
    ash.slash("audit ledger")
        .with("pokemon", "Dummy")
        .await
        .assert_says("before the campaign moved · caught");
    fight(&ash, "Dummy").await.assert_says("appears");
    assert_books_balance(&table).await;
}

#[tokio::test]
async fn every_games_sheets_move_whole_even_after_their_homebrew_is_removed() {
    let table = Table::open().await;
    let (gm, ash) = (&table.gm, table.server.member("ash"));
    let homebrew = gm.slash("setup homebrew").with_file(
        "file",
        "homebrew.txt",
        include_str!("../../../sheets/homebrew.txt"),
    );
    homebrew.await.assert_says("added homebrew");
    let own = suggestions(gm, "setup remove", "name", "").await;
    for rules in Rules::all() {
        gm.slash("setup rules").with("rules", rules.info().id).await;
        let team = format!("{}/sheets/{rules}/team.txt", env!("CARGO_MANIFEST_DIR"));
        import(&ash, &std::fs::read_to_string(team).unwrap())
            .await
            .assert_says("Imported");
        for name in &own {
            ash.slash("sheet new").with("species", name).await;
        }
    }
    for (place, removed) in [("first", &[][..]), ("second", &own)] {
        for name in removed {
            gm.slash("setup remove")
                .with("name", name)
                .await
                .assert_says("removed");
        }
        let (before, there) = (
            exported(gm).await,
            gm.in_channel(&table.server.channel(place)),
        );
        restore(&there, before.to_string())
            .await
            .assert_says("The campaign is here");

        let sheets = |file: &Value| {
            file["pokemon"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it["sheet"].clone())
                .collect::<Vec<_>>()
        };
        let after = exported(&there).await;
        assert_eq!(sheets(&after), sheets(&before));
        assert_eq!(
            (&after["homebrew"], &after["settings"]),
            (&before["homebrew"], &before["settings"])
        );
    }
}

#[tokio::test]
async fn a_damaged_or_edited_file_is_refused_with_its_cause() {
    let table = table_in("starting_money = 100").await;
    table.player("ash", "Rex").await;
    let (sound, gm) = (
        exported(&table.gm).await,
        table.gm.in_channel(&table.server.channel("johto")),
    );
    for (path, value, words) in [
        ("/tallgrass_campaign", json!(2), "a newer Tallgrass"),
        (
            "/players/1/characters/0/holdings/0/count",
            json!(101),
            "not what its ledger adds up to",
        ),
        (
            "/pokemon/1/character",
            json!(1),
            "not what its ledger adds up to",
        ),
        ("/ledger/0/change", json!(-1), "row 1 of its ledger"),
        ("/ledger/0/change", json!(i64::MAX), "row 1 of its ledger"),
        ("/ledger/0/character", json!(99), "row 1 of its ledger"),
        (
            "/players/1/user",
            sound["players"][0]["user"].clone(),
            "in it twice",
        ),
        (
            "/players/1/characters/0/name",
            json!("\u{E000}1\u{E000}"),
            "a bad name",
        ),
        ("/settings/characters", json!(0), "limits of /setup"),
        (
            "/pokemon/1/sheet/sheet/name",
            json!("x".repeat(500)),
            "the sheet of Rex",
        ),
        (
            "/pokemon/1/rules",
            json!("guild"),
            "not one that Guild can play",
        ),
        ("/regions/0/text", json!("shop = 1"), "Line 1, shop"),
    ] {
        let mut file = sound.clone();
        *file
            .pointer_mut(path)
            .unwrap_or_else(|| panic!("no {path} in {sound}")) = value;
        table.refuses(restore(&gm, file.to_string()), words).await;
    }
    let text = sound.to_string();
    for (file, words) in [
        (text.as_bytes()[..text.len() / 2].to_vec(), "or is damaged"),
        (
            b"player,item,count".to_vec(),
            "not a file from /campaign export",
        ),
        (gzip(text.as_bytes())[..40].to_vec(), "cannot be unpacked"),
    ] {
        table.refuses(restore(&gm, file), words).await;
    }
    let pretty = format!("\u{FEFF}{sound:#}").replace('\n', "\r\n");
    restore(&gm, pretty)
        .await
        .assert_says("The campaign is here");
}

#[tokio::test]
async fn an_export_says_so_if_an_import_would_refuse_it() {
    let table = table_in("starting_money = 100").await;
    table.player("ash", "Rex").await;
    let export = || table.gm.slash("campaign export");
    export().await.assert_lacks("cannot be imported");
    let overlong = "UPDATE trainers SET name = hex(zeroblob(500)) || id";
    tamper(&table, overlong).await.unwrap();
    export()
        .await
        .assert_says("cannot be imported, since character");
}
