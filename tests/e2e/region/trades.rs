//! Trades are whole, or not at all.

use tallgrass::model::DAY;
use tallgrass::referee::{Action as Deed, Configure, Play, Referee};
use tallgrass::store::Store;

use super::*;
use crate::direct::{Direct, words};

const REGION: &str = "starting_money = 500\n[shop]\nPotion = 400";

/// Ash has Rex and Scyther, and Misty has Bubbles.
async fn two_traders() -> (Table, Member, Member) {
    let table = table_in(REGION).await;
    let (ash, misty) = (
        table.player("ash", "Rex").await,
        table.player("misty", "Bubbles").await,
    );
    gift(&table, &ash, "Scyther").await;
    (table, ash, misty)
}

#[tokio::test]
async fn a_lead_changes_hands_once_with_its_record_and_its_story() {
    let (table, ash, misty) = two_traders().await;
    win(&table, &ash).await;
    ash.slash("party")
        .with("pokemon", "Scyther")
        .with("box", true)
        .await;
    let trade = offer(&ash, &misty, "rex, 2 Potions", "₽300").await;
    trade.assert_says("ash gives Rex (Eevee, Starter), 2 × Potion. misty gives ₽300.");
    assert_eq!(trade.pings, [misty.ping()]);
    table
        .refuses(ash.click(&trade, "Accept"), "That is for misty to answer")
        .await;

    let clicks = [(); 2].map(|()| misty.click(&trade, "Accept").send());
    let mut made = 0;
    for click in clicks {
        made += usize::from(click.reply().await.text().contains("the trade is made"));
    }

    assert_eq!(
        (made, money(&ash).await, money(&misty).await),
        (1, 800, 200)
    );
    ash.slash("party")
        .await
        .assert_says("1 · Scyther")
        .assert_lacks("Rex");
    misty
        .slash("sheet show")
        .with("pokemon", "Rex")
        .await
        .assert_says("1 win");
    let story = misty.slash("audit ledger").with("pokemon", "Rex").await;
    story
        .assert_says("misty · +Rex the Eevee · trade with ash")
        .assert_says("a sheet from ash");
    assert_books_balance(&table).await;
}

#[tokio::test]
async fn a_bad_offer_is_refused_with_its_cause() {
    let (table, ash, misty) = two_traders().await;
    table.give(&misty, "Potion", 9999).await;
    table.give(&ash, "Potion", 1).await;
    for (give, take, words) in [
        ("", "", "That offer is empty"),
        (" , ", "", "That offer is empty"),
        ("-5 money", "", "\"-5\" is no count"),
        ("1.5 Potion", "", "\"1.5\" is no count"),
        ("99999999999 money", "", "is no count"),
        ("999999999 money, 999999999 money", "", "You have less than"),
        ("1,000 money", "", "thousands with no comma"),
        ("501 money", "", "You have less than ₽501"),
        ("", "501 money", "misty has less than ₽501"),
        ("Potion", "", "misty has no room for 1 × Potion"),
        ("Scyter", "", "Did you mean Scyther?"),
        ("Rex, rex", "", "on that list twice"),
        ("", "Rex", "Pokémon of theirs"),
        ("", "Bubbles", "misty has no other Pokémon"),
    ] {
        table.refuses(offer(&ash, &misty, give, take), words).await;
    }
    table
        .refuses(offer(&ash, &ash, "Rex", ""), "cannot trade with yourself")
        .await;
}

#[tokio::test]
async fn an_offer_that_has_gone_stale_moves_nothing() {
    let (table, ash, misty) = two_traders().await;
    let accept = |trade: &Reply| misty.click(trade, "Accept");
    let trade = offer(&ash, &misty, "Scyther, 200 money", "Bubbles").await;
    let away = misty.in_channel(&misty.channel.thread("away"));
    fight(&away, "Dummy").await;
    table
        .refuses(accept(&trade), "Bubbles is in a battle")
        .await;
    finish(&table, &away).await;
    away.slash("expedition start").await;
    table
        .refuses(accept(&trade), "Bubbles is on an expedition")
        .await;
    away.slash("expedition leave").await;
    buy(&ash, "Potion", 1).await;
    table
        .refuses(accept(&trade), "ash has less than ₽200")
        .await;
    pay(&table, &ash, 100).await;
    ash.slash("sheet edit")
        .with("pokemon", "Scyther")
        .with("rank", "Beginner")
        .await;
    table
        .refuses(accept(&trade), "Scyther has changed since the offer")
        .await;
    ash.click(&trade, "Decline").await.assert_says("withdraws");
    table.refuses(accept(&trade), "already answered").await;

    let brock = table.player("brock", "Rocky").await;
    let (first, second) = (
        offer(&ash, &brock, "Scyther", "").await,
        offer(&ash, &misty, "Scyther", "").await,
    );
    brock.click(&first, "Accept").await;
    table.refuses(accept(&second), "ash has no Scyther").await;
    assert_eq!(
        table
            .count("SELECT count(*) FROM ledger WHERE cause = 'trade'")
            .await,
        2
    );
}

#[tokio::test]
async fn an_offer_lapses_after_seven_days() {
    let referee = Referee::new(Store::in_memory().await.unwrap());
    let at = |user, now| Direct::new(&referee, 1, user, now);
    at(1, 0).act(Configure::Region(REGION.to_owned())).await;
    let (player, give, take) = (at(2, 0).person(), "5 money".to_owned(), String::new());
    let trade = at(1, 0).act(Play::Trade { player, give, take }).await;

    let late = at(2, 7 * DAY)
        .attempt(Deed::Press(trade.buttons[0].press.clone()))
        .await;
    assert!(words(&late.private.unwrap()).contains("has lapsed"));
    assert!(words(&at(2, 7 * DAY - 1).press(&trade, "Accept").await).contains("the trade is made"));
}

#[tokio::test]
async fn in_moderated_play_a_trade_waits_for_staff_and_is_checked_again() {
    let (table, ash, misty) = two_traders().await;
    let gm = table.gm.in_channel(&table.server.channel("staff"));
    table.gm.slash("setup play").with("mode", "moderated").await;
    let trade = offer(&ash, &misty, "Scyther", "200 money").await;
    let accepted = misty.click(&trade, "Accept").await;
    accepted.assert_says("waits for staff");
    table
        .refuses(misty.click(&accepted, "Approve"), "Only staff")
        .await;
    misty.slash("party").await.assert_lacks("Scyther");

    let inbox = gm.slash("gm approve").await;
    inbox.assert_says("ash gives Scyther");
    buy(&misty, "Potion", 1).await;
    table
        .refuses(gm.click(&inbox, "1 · Approve"), "misty has less than ₽200")
        .await;
    pay(&table, &misty, 100).await;
    gm.click(&inbox, "1 · Approve").await;
    table
        .latest(&ash.channel)
        .await
        .assert_says("The trade is made");
    misty.slash("party").await.assert_says("Scyther");

    let back = offer(&misty, &ash, "Scyther", "").await;
    let accepted = ash.click(&back, "Accept").await;
    let veto = with_reason(
        &table.gm,
        table.gm.click(&accepted, "Reject"),
        "No take-backs",
    )
    .await;
    veto.await.assert_says("No take-backs");
    gm.slash("gm inbox").await.assert_says("empty");
}

#[tokio::test]
async fn an_offer_tells_nothing_of_a_secret_team_and_a_nickname_passes_for_no_species() {
    let table = Table::open().await;
    table.gm.slash("setup rules").with("rules", "guild").await;
    let [ash, misty] = ["ash", "misty"].map(|it| table.server.member(it));
    gift(&table, &ash, "Pidgey").await;
    gift(&table, &misty, "Staryu").await;
    misty
        .slash("sheet new")
        .with("species", "Magikarp")
        .with("nickname", "Mew")
        .await;

    let mut replies = Vec::new();
    for (wish, answer) in [
        ("Onix", "You have no Onix"),
        ("Mew", "You have no Mew"),
        ("Staryu", "the trade is made"),
    ] {
        let trade = offer(&ash, &misty, "Pidgey", wish).await;
        replies.push(trade.text().replace(wish, ""));
        misty.click(&trade, "Accept").await.assert_says(answer);
    }
    assert!(
        replies.iter().all(|reply| *reply == replies[0]),
        "{replies:?}"
    );
}
