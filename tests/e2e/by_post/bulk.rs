//! Staff get through many things at once.

use crate::standin::Member;
use crate::table::*;

const WAITING: &str = "SELECT count(*) FROM pokemon WHERE standing != 'official'";

async fn with_queue(names: &[&str]) -> (Table, Member) {
    let table = Table::open().await;
    table.gm.slash("setup play").with("mode", "moderated").await;
    let ash = table.server.member("ash");
    for name in names {
        adopt(&ash, name).await;
    }
    (table, ash)
}

#[tokio::test]
async fn approving_shows_the_next_and_approve_all_takes_only_what_was_seen() {
    let (table, ash) = with_queue(&["Rex", "Fido", "Spot"]).await;
    let gm = &table.gm;

    let first = gm.slash("gm approve").await;
    let next = gm.click(&first, "Approve Rex").await;

    assert_eq!(
        next.labels(),
        [
            "Approve Fido",
            "Reject Fido",
            "Approve all 2 of this campaign"
        ]
    );
    adopt(&ash, "Sly").await;
    table
        .refuses(
            gm.click(&next, "Approve all 2 of this campaign"),
            "has changed",
        )
        .await;
    let queue = gm.slash("gm approve").await;
    gm.click(&queue, "Approve all 3 of this campaign").await;
    assert_eq!(table.count(WAITING).await, 0);
    table
        .latest(&ash.channel)
        .await
        .assert_says("ash's Fido")
        .assert_says("ash's Sly");

    adopt(&ash, "Last").await;
    table.ruling("approve").with("all", true).await;
    assert_eq!(table.count(WAITING).await, 0);
}

#[tokio::test]
async fn a_rejected_sheet_is_kept_with_its_reason_and_goes_back_when_mended() {
    let (table, ash) = with_queue(&["Rex"]).await;
    let gm = &table.gm;
    let card = gm.slash("gm approve").await;

    with_reason(gm, gm.click(&card, "Reject Rex"), "Too much HP")
        .await
        .await;

    let verdict = table.latest(&ash.channel).await;
    assert_eq!(
        verdict.assert_says("Reason: Too much HP").pings,
        [ash.ping()]
    );
    gm.slash("gm approve").await.assert_says("Nothing waits");
    table
        .refuses(gm.click(&card, "Approve Rex"), "does not wait")
        .await;
    ash.slash("party").await.assert_says("turned down");
    ash.slash("sheet show")
        .await
        .assert_says("Staff turned it down: Too much HP");
    import(&ash, &sheet("Rex the Eevee", &[TAP]))
        .with("replace", true)
        .await;
    let first = gm.slash("gm approve").await;
    gm.click(&first, "Approve Rex").await;
    ash.slash("sheet show").await.assert_lacks("turned");
}

#[tokio::test]
async fn a_rejected_edit_can_be_mended_or_dropped() {
    let (table, ash) = with_queue(&["Rex"]).await;
    let judge = || table.ruling("approve").with("pokemon", "Rex");
    let edit = |option, value| {
        ash.slash("sheet edit")
            .with("pokemon", "Rex")
            .with(option, value)
    };
    judge().await;
    edit("rank", "Amateur").await;
    judge().with("reject", true).await;

    edit("forget", "Finish").await;
    table.gm.slash("gm approve").await.assert_says("Amateur");
    judge().with("reject", true).await;
    let shown = ash.slash("sheet show").await;
    ash.click(
        shown.assert_says("an edit that staff turned down"),
        "Drop the edit",
    )
    .await;

    ash.slash("sheet show")
        .await
        .assert_says("Finish")
        .assert_lacks("Amateur");
    edit("forget", "Jab").await;
    table
        .gm
        .slash("gm approve")
        .await
        .assert_says("Rex (ash, edit)");
}

#[tokio::test]
async fn staff_import_for_a_player_from_a_file_or_a_form() {
    let (table, ash) = with_queue(&[]).await;
    let text = sheet("Rex the Eevee", &[TAP]);
    table
        .refuses(import(&ash, &text).with("player", &table.gm), "Only staff")
        .await;

    import(&table.gm, &text)
        .with("player", &ash)
        .await
        .assert_says("their party");
    let form = table.gm.slash("sheet import").with("player", &ash).await;
    table.gm.submit(form.modal(), &[("Paste", &text)]).await;

    table
        .latest(&ash.channel)
        .await
        .assert_says("oak imported 1 sheet for ash");
    ash.slash("party").await.assert_says("2 · Rex 2");
    table.gm.slash("party").await.assert_says("no Pokémon");
}

#[tokio::test]
async fn undo_names_its_steps_and_its_preview_holds_only_for_what_it_showed() {
    let table = Table::with_dummy().await;
    let (ash, gm) = (table.player("ash", "Rex").await, &table.gm);
    fight(&ash, "Dummy").await;
    use_move(&ash, "Jab").await;
    let stale = table
        .refuses(gm.slash("gm undo"), "Rex uses Jab on Wild Dummy")
        .await;
    use_move(&ash, "Tap").await;
    let late = with_reason(gm, gm.click(&stale, "Undo"), "Late").await;
    table.refuses(late, "moved on").await;
    let preview = table.ruling("undo").with("steps", 2).with("preview", true);
    let preview = table.refuses(preview, "step 3, ").await;

    let undone = with_reason(gm, gm.click(&preview, "Undo"), "Wrong thread")
        .await
        .await;

    undone
        .assert_says("Taken back: step 2, ")
        .assert_says("Rex uses Tap")
        .assert_says("20/20");
}

#[tokio::test]
async fn a_change_to_the_encounter_table_posts_only_itself() {
    let table = Table::open().await;
    let set = |name, weight| {
        table
            .gm
            .slash("setup encounter")
            .with("species", name)
            .with("weight", weight)
    };
    set("Pidgey", 3)
        .await
        .assert_says("own encounter table with Pidgey");
    let second = set("Zubat", 2).with("count", 2).await;
    second
        .assert_says("put 2 × Zubat on the encounter table, at weight 2 of 5")
        .assert_lacks("Pidgey");
    set("Pidgey", 0)
        .await
        .assert_says("took Pidgey off")
        .assert_lacks("Zubat");
}
