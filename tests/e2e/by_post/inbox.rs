//! Staff are called, and find everything in one place.

use sqlx::Executor;

use crate::reliability::database;
use crate::standin::{Channel, Member, Permissions, Ping};
use crate::table::*;

const HEX: &str = "Move Hex\tType Normal\nSort Physical\tTo-Hit Dex+Brawl\tDamage 0\n\
    Special Effects High Accuracy. Deals exactly 1 damage. The moon turns green.\n";

/// A table whose staff role is pinged in a channel of its own, with a member of staff there.
async fn on_call() -> (Table, Member, Ping) {
    let table = Table::with_dummy().await;
    let role = table.server.role("Rangers", Permissions::empty());
    let office = table.server.channel("office");
    table.gm.slash("setup staff").with("role", role).await;
    table.gm.slash("setup inbox").with("channel", &office).await;
    let jenny = table
        .server
        .member("jenny")
        .with_role(role)
        .in_channel(&office);
    (table, jenny, Ping::Role(role.id))
}

async fn hexer(table: &Table) -> Member {
    let ash = table.server.member("ash");
    import(&ash, &sheet("Rex the Eevee", &[HEX, TAP])).await;
    fight(&ash, "Dummy").await;
    ash
}

fn link(channel: &Channel) -> String {
    format!("<#{}>", channel.id)
}

#[tokio::test]
async fn a_ruling_pings_staff_says_what_did_not_run_and_is_closed_by_gm_set() {
    let (table, jenny, staff) = on_call().await;
    let ash = hexer(&table).await;

    use_move(&ash, "Hex").await.assert_says("Needs a ruling");

    let call = jenny.channel.wait_for(|post| post.pings == [staff]).await;
    call.assert_says(&link(&ash.channel));
    table
        .refuses(
            ash.in_channel(&jenny.channel)
                .click(&call, "Open the inbox"),
            "Only staff",
        )
        .await;
    let inbox = jenny.click(&call, "Open the inbox").await;
    inbox
        .assert_says("Hex: The moon turns green.")
        .assert_lacks("exactly 1");
    ash.slash("pass").await.assert_says("What will Rex do?");
    let set = table
        .ruling("set")
        .with("pokemon", "Dummy")
        .with("hp", 9)
        .await;
    set.assert_says("closed the ruling on Hex");
    jenny.slash("gm inbox").await.assert_says("is empty");
    table
        .refuses(jenny.click(&inbox, "1 · Close"), "no longer open")
        .await;

    table.ruling("undo").await;
    jenny.slash("gm inbox").await.assert_says("Hex");
    table.ruling("undo").with("steps", 2).await;
    jenny.slash("gm inbox").await.assert_says("is empty");
}

#[tokio::test]
async fn a_move_of_the_dex_names_its_missing_part() {
    let table = Table::open().await;
    table.gm.slash("setup rules").with("rules", "guild").await;
    import(&table.gm, "Abra\nLevel: 60\n- Bide").await;
    fight(&table.gm, "Magikarp").with("level", 5).await;
    use_move(&table.gm, "Bide").await;
    let inbox = table.gm.slash("gm inbox").await;
    inbox.assert_says("Bide: Not run: waiting two rounds");
}

#[tokio::test]
async fn a_battle_can_wait_for_its_ruling_with_no_deadline_and_keeps_what_is_queued() {
    let (table, jenny, _) = on_call().await;
    table.gm.slash("setup rulings").with("wait", true).await;
    let ash = hexer(&table).await;
    ash.slash("orders").with("trainer_step", "pass").await;

    let held = use_move(&ash, "Hex").await;

    assert!(held.assert_says("waits for staff").buttons.is_empty());
    assert_eq!(table.count("SELECT count(wake_at) FROM seats").await, 0);
    table.refuses(ash.slash("pass"), "waits for staff").await;
    use_move(&ash, "Tap").await.assert_says("Queued: Tap");
    let inbox = jenny.slash("gm inbox").await;
    jenny.click(&inbox, "1 · Close").await;
    let resumed = table.latest(&ash.channel).await;
    resumed
        .assert_says("jenny closed the ruling")
        .assert_says("uses Tap");
    assert_eq!(resumed.pings, [ash.ping()]);
    assert_eq!(table.count("SELECT count(wake_at) FROM seats").await, 1);
}

#[tokio::test]
async fn an_approval_is_reviewed_from_the_office_and_posted_where_it_was_asked_for() {
    let (table, jenny, staff) = on_call().await;
    table.gm.slash("setup play").with("mode", "moderated").await;
    let ash = table
        .server
        .member("ash")
        .in_channel(&table.server.general.thread("sheets"));
    adopt(&ash, "Rex").await;
    adopt(&ash, "Fido").await;
    table.settle().await;
    let calls = jenny.channel.history();
    assert_eq!(calls.iter().filter(|post| post.pings == [staff]).count(), 1);

    let inbox = jenny.slash("gm inbox").await;
    inbox.assert_says(&format!("{} 2 · Fido", link(&ash.channel)));
    let card = jenny.click(&inbox, "2 · Review").await;
    jenny.click(&card, "Approve Fido").await;

    table
        .latest(&ash.channel)
        .await
        .assert_says("jenny approved ash's Fido");
    ash.slash("party").await.assert_says("1 · Fido");
}

#[tokio::test]
async fn a_stuck_post_calls_staff_and_is_brought_over_by_a_button() {
    let (table, jenny, staff) = on_call().await;
    let ash = table
        .player("ash", "Rex")
        .await
        .in_channel(&table.server.general.thread("lost"));
    fight(&ash, "Dummy").await;
    ash.channel.delete();
    table.ruling("end").with("battle", 1).await;

    jenny
        .channel
        .wait_for(|post| post.pings == [staff])
        .await
        .assert_says("cannot be delivered");
    let inbox = jenny.slash("gm inbox").await;
    with_reason(
        &jenny,
        jenny.click(&inbox, "1 · Repost here"),
        "It was deleted",
    )
    .await
    .await;

    table.settle().await;
    assert!(jenny.channel.transcript().contains("oak ended the battle"));
}

#[tokio::test]
async fn an_idle_battle_is_reported_once_and_can_be_nudged_or_ended() {
    let (mut table, jenny, staff) = on_call().await;
    let ash = table.player("ash", "Rex").await;
    fight(&ash, "Dummy").await;
    jenny.slash("gm inbox").await.assert_says("is empty");
    let eight_days_ago = "UPDATE steps SET at = at - 8 * 24 * 60 * 60";
    database(&table.bot)
        .await
        .execute(eight_days_ago)
        .await
        .unwrap();

    table.bot.restart().await;
    jenny
        .channel
        .wait_for(|post| post.pings == [staff])
        .await
        .assert_says("idle for 8 days");
    table.settle().await;
    table.bot.restart().await;

    let inbox = jenny.slash("gm inbox").await;
    jenny.click(&inbox, "1 · Remind").await;
    let reminder = table.latest(&ash.channel).await;
    assert_eq!(reminder.assert_says("waiting for ash").pings, [ash.ping()]);
    with_reason(&jenny, jenny.click(&inbox, "1 · End"), "Gone quiet")
        .await
        .await;
    table
        .latest(&ash.channel)
        .await
        .assert_says("jenny ended the battle. Reason: Gone quiet");
    assert_eq!(jenny.channel.history().len(), 1);
}
