//! `/away` stops a player's clocks.

use tallgrass::model::DAY;
use tallgrass::referee::{Configure, GradeChoice, Look, Opposition, Play, Referee};
use tallgrass::store::Store;

use super::friends;
use crate::direct::{Direct, words};
use crate::table::*;

const NOW: i64 = 1_900_000_000;
const HOUR: i64 = 60 * 60;

fn away(days: u16) -> Play {
    Play::Away { days: Some(days) }
}

async fn referee_with_a_player() -> Referee {
    let referee = Referee::seeded(Store::in_memory().await.unwrap(), 1);
    let (species, grade) = ("Squirtle".to_owned(), GradeChoice::default());
    let sheet = Play::NewSheet {
        species,
        grade,
        nickname: None,
    };
    Direct::new(&referee, 1, 1, NOW).act(sheet).await;
    referee
}

#[tokio::test]
async fn a_deadline_stands_still_and_goes_on_from_where_it_was() {
    let referee = referee_with_a_player().await;
    let at = |now| Direct::new(&referee, 1, 1, now);
    at(NOW).act(Play::StartBattle(Opposition::default())).await;
    at(NOW + 10 * HOUR).act(away(5)).await;
    at(NOW + 10 * HOUR + 3 * DAY).act(away(0)).await;

    // The reminder comes after 36 of the 48 hours, and three days did not count.
    let reminder = NOW + 3 * DAY + 36 * HOUR;
    assert_eq!(referee.keep_deadlines(reminder - 1).await.unwrap(), 0);
    assert_eq!(referee.keep_deadlines(reminder).await.unwrap(), 1);
}

#[tokio::test]
async fn a_question_that_is_put_meanwhile_counts_from_the_return() {
    let referee = referee_with_a_player().await;
    let ash = Direct::new(&referee, 1, 1, NOW);
    ash.act(away(2)).await;
    ash.act(Play::StartBattle(Opposition::default())).await;
    assert!(words(&ash.act(Look::Status).await).contains("They are away until"));

    let reminder = NOW + 2 * DAY + 36 * HOUR;
    assert_eq!(referee.keep_deadlines(reminder - 1).await.unwrap(), 0);
    assert_eq!(referee.keep_deadlines(reminder).await.unwrap(), 1);
}

#[tokio::test]
async fn the_limit_is_for_a_stretch_and_cannot_be_renewed_at_once() {
    let referee = referee_with_a_player().await;
    let on = |day| Direct::new(&referee, 1, 1, NOW + day * DAY);
    let is_refused = async |day, days| on(day).attempt(away(days)).await.is_refusal;
    on(0).act(Configure::AwayLimit(10)).await;
    assert!(is_refused(0, 11).await && !is_refused(0, 6).await);
    assert!(is_refused(4, 7).await && !is_refused(4, 4).await);
    // Eight days were used by day 8.
    assert!(is_refused(10, 3).await && !is_refused(10, 2).await);
    assert!(is_refused(18, 1).await && !is_refused(19, 10).await);
}

#[tokio::test]
async fn those_who_wait_are_told() {
    let table = Table::with_dummy().await;
    let [first, ..] = friends(&table).await;
    let elsewhere = first.in_channel(&table.server.channel("lobby"));

    let reply = elsewhere.slash("away").with("days", 3).await;

    assert!(reply.assert_says("posted in 1 shared battle").ephemeral);
    let notice = table.latest(&table.server.general).await;
    assert!(notice.assert_says("is away until").pings.is_empty());
    elsewhere
        .slash("away")
        .await
        .assert_says("You are away until");
}
