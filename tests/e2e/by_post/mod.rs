//! Play over days: queued choices, several threads, what is posted, and staff on call.

mod away;
mod bulk;
mod inbox;
mod pace;
mod page;
mod story;
mod threads;

use crate::standin::Member;
use crate::table::*;

/// Three friends in one battle against Dummy, in the order in which they are asked for moves.
async fn friends(table: &Table) -> [Member; 3] {
    let ash = table.player("ash", "Rex").await;
    let mut friends = [
        ash,
        table.player("misty", "Vee").await,
        table.player("brock", "Roc").await,
    ];
    fight(&friends[0], "Dummy").await;
    for friend in &friends[1..] {
        join(friend, &friends[0]).await;
    }
    let board = friends[0].slash("battle status").await.text();
    let order = board.split_once("Turn order").expect("the order").1;
    let mut named = ["Rex", "Vee", "Roc"].into_iter();
    friends.sort_by_cached_key(|_| order.find(named.next().unwrap()));
    friends
}
