//! The region around the battles. An area here has one entry, so that real dice cannot miss it.

mod areas;
mod characters;
mod ledger;
mod market;
mod moving;
mod progress;
mod season;
mod shop;
mod spreadsheet;
mod trades;

use std::collections::BTreeMap;

use crate::reliability::database;
use crate::standin::{Action, Member, Reply};
use crate::table::*;

/// A table with the opponent Dummy, and that region.
async fn table_in(region: &str) -> Table {
    let table = Table::with_dummy().await;
    import_region(&table.gm, region)
        .await
        .assert_says("The region is imported");
    table
}

fn set_out(member: &Member, area: &str) -> Action {
    member.slash("expedition start").with("area", area)
}

fn buy(member: &Member, item: &str, count: i64) -> Action {
    member
        .slash("shop buy")
        .with("item", item)
        .with("count", count)
}

fn offer(maker: &Member, taker: &Member, give: &str, take: &str) -> Action {
    let lists = [("give", give), ("take", take)].into_iter();
    let lists = lists.filter(|(_, list)| !list.is_empty());
    lists.fold(
        maker.slash("trade").with("player", taker),
        |trade, (option, list)| trade.with(option, list),
    )
}

fn character(member: &Member, verb: &str, name: &str) -> Action {
    member
        .slash(&format!("character {verb}"))
        .with("name", name)
}

fn pay(table: &Table, player: &Member, amount: i64) -> Action {
    table
        .ruling("pay")
        .with("player", player)
        .with("amount", amount)
}

async fn gift(table: &Table, player: &Member, species: &str) {
    let gift = table.ruling("give").with("player", player);
    gift.with("species", species).await.assert_says("gave");
}

/// What `/bag` shows.
async fn money(member: &Member) -> u32 {
    let bag = member.slash("bag").await;
    word_after(&bag, "₽").parse().unwrap()
}

/// Beats Dummy, and gives the battle's last post.
async fn win(table: &Table, member: &Member) -> String {
    fight(member, "Dummy").await;
    finish(table, member).await
}

/// Catches Dummy with a ball that cannot miss.
async fn catch(table: &Table, member: &Member) {
    let ball = table.gm.slash("setup ball").with("name", "Sure Ball");
    ball.with("catch_score", 1)
        .with("always_catches", true)
        .await;
    table.give(member, "Sure Ball", 1).await;
    fight(member, "Dummy").await;
    use_move(member, "Tap").await;
    let throw = member.slash("catch").with("ball", "Sure Ball").await;
    throw.assert_says("caught Wild Dummy");
}

async fn finish(table: &Table, member: &Member) -> String {
    play_out(&[member], KNOCK_OUT).await;
    table.latest(&member.channel).await.text()
}

fn file_of(reply: &Reply) -> Vec<u8> {
    reply.files.first().expect("a file").bytes.to_vec()
}

/// Changes the database behind the bot's back.
async fn tamper(table: &Table, sql: &'static str) -> sqlx::Result<()> {
    sqlx::raw_sql(sql)
        .execute(&mut database(&table.bot).await)
        .await
        .map(drop)
}

/// Adds the ledger up without the bot: it must lead to what each trainer holds, never pass below
/// 0 on the way, and give no Pokémon two owners.
pub async fn assert_books_balance(table: &Table) {
    type Row = (i64, String, String, i64);
    let mut moment = table.database.begin().await.unwrap();
    let ledger = "SELECT trainer_id, rules, coalesce('#' || pokemon_id, kind || ' ' || l.name), change FROM ledger l
        JOIN people p ON p.id = l.person_id WHERE p.user_id NOT NULL ORDER BY l.id";
    let held = "SELECT trainer_id, rules, 'item ' || item, count FROM bags
        UNION ALL SELECT trainer_id, rules, kind || ' ' || name, count FROM valuables
        UNION ALL SELECT trainer_id, rules, '#' || id, 1 FROM pokemon WHERE trainer_id NOT NULL";
    let ledger: Vec<Row> = sqlx::query_as(ledger)
        .fetch_all(&mut *moment)
        .await
        .unwrap();
    let held: Vec<Row> = sqlx::query_as(held).fetch_all(&mut *moment).await.unwrap();
    assert!(!ledger.is_empty());
    let (mut sums, mut owners) = (BTreeMap::<_, i64>::new(), BTreeMap::<_, i64>::new());
    for (trainer, rules, what, change) in ledger {
        if what.starts_with('#') {
            *owners.entry(what.clone()).or_default() += change;
            assert!(owners[&what] <= 1, "{what} has two owners");
        }
        let sum = sums.entry((trainer, rules, what)).or_default();
        *sum += change;
        assert!(*sum >= 0, "trainer {trainer} has spent what they lack");
    }
    sums.retain(|_, sum| *sum != 0);
    let held = held.into_iter().filter(|row| row.3 != 0);
    let held: BTreeMap<_, _> = held
        .map(|(trainer, rules, what, count)| ((trainer, rules, what), count))
        .collect();
    assert_eq!(sums, held);
}
