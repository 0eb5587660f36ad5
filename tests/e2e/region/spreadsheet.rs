//! `/gm import`.

use super::*;

const CLEAN: &str =
    "player,character,item,count\nash,Red,money,1200\nash,Red,Poké Ball,3\nmisty,,Slate Badge,1\n";

fn bring(table: &Table, csv: impl Into<Vec<u8>>) -> Action {
    table
        .gm
        .slash("gm import")
        .with_file("file", "bank.csv", csv)
}

/// Ash plays Red, and Misty has only her name.
async fn two_players() -> (Table, Member, Member) {
    let table = Table::open().await;
    let (ash, misty) = (
        table.server.member("ash"),
        table.player("misty", "Bubbles").await,
    );
    character(&ash, "new", "Red").await;
    (table, ash, misty)
}

#[tokio::test]
async fn nothing_changes_until_the_preview_is_applied_and_that_happens_once() {
    let (table, ash, misty) = two_players().await;
    let preview = bring(
        &table,
        format!("{CLEAN}ash,Leaf,money,7\nash,red,money,34\n"),
    )
    .await;
    preview
        .assert_says("Red (ash): ₽0 → ₽1234, Poké Ball 0 → 3")
        .assert_says("Leaf (ash, new): ₽0 → ₽7");
    assert_eq!(money(&ash).await, 0);
    ash.slash("character list").await.assert_lacks("Leaf");

    table
        .gm
        .click(&preview, "Apply")
        .await
        .assert_says("for 3 characters");
    table
        .refuses(table.gm.click(&preview, "Apply"), "already answered")
        .await;
    assert_eq!(money(&ash).await, 1234);
    misty.slash("trainer").await.assert_says("Slate Badge");

    let exact = "player,character,item,count\nash,Red,money,1000\nash,Red,Poke Ball,0";
    let preview = bring(&table, exact).with("replace", true).await;
    table.gm.click(&preview, "Apply").await;
    ash.slash("bag")
        .await
        .assert_says("₽1000")
        .assert_lacks("Ball");
    let preview = bring(&table, CLEAN).await;
    table
        .gm
        .click(&preview, "Cancel")
        .await
        .assert_says("Nothing was imported");
    ash.slash("audit ledger")
        .await
        .assert_says("−₽234 · a spreadsheet from staff, oak");
    assert_books_balance(&table).await;
}

#[tokio::test]
async fn a_file_reads_the_same_however_it_was_saved() {
    let (table, ash, _) = two_players().await;
    let expected = bring(&table, CLEAN).await.assert_says("₽0 → ₽1200").text();
    let utf16 = format!("\u{FEFF}{}", CLEAN.replace(',', "\t"));
    let texts = [
        CLEAN.replace(',', ";").replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        format!(
            "\u{FEFF}Our bank, 2026\n\n,,,\n{}\n,,,\n",
            CLEAN.replace('\n', "\n\n")
        ),
        format!(
            "sep=;\n{}",
            CLEAN.replace(',', " ; ").replace("1200", "1 200,00")
        ),
        CLEAN.to_uppercase().replace("SLATE BADGE", "Slate Badge"),
        CLEAN
            .replace("1200", "\"₽1,200\"")
            .replace("Poké Ball", "poke balls"),
        CLEAN
            .replace("\nash", &format!("\n{}", ash.id))
            .replace("misty", "@Misty"),
        "Qty,Notes,Item,Player\n1200,old,money,Red\n3,,Poké Ball,Red\n1,,Slate Badge,misty"
            .to_owned(),
    ];
    let files = texts.map(String::into_bytes).into_iter();
    for file in files.chain([utf16.encode_utf16().flat_map(u16::to_le_bytes).collect()]) {
        let shown = String::from_utf8_lossy(&file).into_owned();
        assert_eq!(bring(&table, file).await.text(), expected, "{shown}");
    }
}

#[tokio::test]
async fn one_faulty_row_stops_them_all_and_is_named() {
    let (table, ash, _) = two_players().await;
    character(&ash, "new", "Leaf").await;
    for (row, words) in [
        ("ash,Red,Potion,-1", "Line 6: \"-1\" is no count of Potion"),
        ("ash,Red,Potion,1.5", "Line 6: \"1.5\" is no count"),
        ("ash,Red,money,1.500", "Line 6: \"1.500\" is no count"),
        ("ash,Red,money,1,500", "Line 6 has more cells"),
        ("ash,Red,money,99999999999999999999", "from 0 to 999999999"),
        ("ash,Red,Potion,", "Line 6: \"\" is no count"),
        ("ash,Red,Potoin,1", "Did you mean Potion?"),
        ("mitsy,,Potion,1", "Did you mean misty?"),
        (",Red,Potion,1", "Line 6: It names no player"),
        ("1.58752E+18,Red,Potion,1", "has rounded the id"),
        ("1587518290027080000,Red,Potion,1", "has rounded the id"),
        ("ash,,Potion,1", "several characters: Leaf, Red"),
        ("ash,Red,Poké Ball,9997", "Red has no room"),
        ("ash,Blue,money,1\nash,Gold,money,1", "because of line 7"),
    ] {
        table
            .refuses(bring(&table, format!("{CLEAN}\n{row}\n")), words)
            .await;
    }
    table
        .refuses(bring(&table, "ash,Red,money,5"), "No row names the columns")
        .await;
    table
        .refuses(
            bring(
                &table,
                CLEAN.to_owned() + &"ash,Red,money,1\n".repeat(10_000),
            ),
            "10000 rows",
        )
        .await;
    table
        .refuses(
            ash.slash("gm import").with_file("file", "bank.csv", CLEAN),
            "Only staff",
        )
        .await;

    let preview = bring(&table, CLEAN).await;
    table
        .ruling("give")
        .with("player", &ash)
        .with("character", "Red")
        .with("item", "Poké Ball")
        .with("count", 9999)
        .await;
    table
        .refuses(
            table.gm.click(&preview, "Apply"),
            "Nothing was imported, because of line 2",
        )
        .await;
}
