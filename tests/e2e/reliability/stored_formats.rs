//! Databases of released formats open, whole. Their battles go on, and their buttons work.
//!
//! `examples/sample_database` wrote each one. They are never written again.

use itertools::Itertools;
use tallgrass::referee::{Action, Look, Referee, Ruling};
use tallgrass::store::Store;

use super::{settled, until_count};
use crate::direct::{Direct, words};
use crate::standin::{Bot, Discord};

const FORMAT_1: &[u8] = include_bytes!("format-1.db");
/// Each game has the channel of its place in this list, counted from 1.
const GAMES: [&str; 4] = ["Expeditions", "Guild", "Journeys", "Tactics"];
/// "Verified" alone is also said of a battle whose dice are true and which does not replay.
const REPLAYS: &str = "The battle replays from its sheets and choices to the same end.";

/// What each stored button must lead to, by its name in the sample.
const ANSWERS: [(&str, &str); 22] = [
    ("Expeditions", "Boulder"),
    ("Guild", "Boulder"),
    ("Journeys", "Boulder"),
    ("Tactics", "Boulder"),
    ("a duel's choices", "Boulder"),
    ("a starter", "chooses Squirtle"),
    ("accept a challenge", "sends out"),
    ("decline a challenge", "declines"),
    ("admit a joiner", "joins"),
    ("hold, then throw", "throws"),
    ("pick a move, then throw", "Queued: Throw"),
    ("a thread", "The result is posted there"),
    ("another battle", "appears"),
    ("explore", "Encounter"),
    ("release", "Boulder was released"),
    ("approve", "approved"),
    ("reject", "rejected"),
    ("the box's next page", "Boulder 27"),
    ("the rolls' next page", "page 2"),
    ("the story's next page", "page 2"),
    ("the history's next page", "History"),
    ("an earlier step", "from an earlier step"),
];

#[tokio::test]
async fn a_database_of_format_1_opens_and_its_battles_go_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.db");
    std::fs::write(&path, FORMAT_1).unwrap();
    let referee = Referee::new(
        Store::open(&format!("sqlite://{}", path.display()))
            .await
            .unwrap(),
    );

    for (channel, game) in (1..).zip(GAMES) {
        let player = Direct::new(&referee, channel, 1, 1_900_000_000);
        assert!(words(&player.take_posts().await[0]).contains("Still owed"));
        let settings = words(&player.act(Look::Settings).await);
        assert!(
            settings.contains(game)
                && settings.contains("Net Ball")
                && settings.contains("Chansey"),
            "{settings}"
        );
        assert!(words(&player.act(Look::Party { player: None }).await).contains("Boulder"));
        assert!(words(&player.act(Look::Bag { player: None }).await).contains("2 × Net Ball"));
        assert!(words(&player.act(Look::History { player: None }).await).contains("A reward"));

        player
            .act(Action::Rule {
                ruling: Ruling::Undo { steps: 1 },
                reason: "A check".to_owned(),
            })
            .await;
        player.play_on().await;

        assert!(words(&player.act(Look::Story { battle: None }).await).contains("Boulder"));
        let verdict = words(&player.act(Look::Verify { battle: None }).await);
        assert!(verdict.contains(REPLAYS), "{verdict}");
    }
}

#[tokio::test]
async fn the_buttons_that_format_1_posted_still_work() {
    let discord = Discord::start().await;
    let server = discord.with_id(1, || discord.server("Pallet Town"));
    let mut bot = Bot::stopped(&discord);
    std::fs::write(bot.database(), include_bytes!("format-1-buttons.db")).unwrap();
    let rows = include_str!("format-1-buttons.tsv").lines();
    let mut buttons = Vec::new();
    for row in rows {
        let (name, channel, user, id) = row.split('\t').collect_tuple().unwrap();
        let channel = discord.with_id(channel.parse().unwrap(), || server.channel(name));
        let user_name = format!("Player {user}");
        discord.with_id(user.parse().unwrap(), || server.member(&user_name));
        buttons.push((name, server.admin(&user_name).in_channel(&channel), id));
    }
    bot.launch().await;
    let overdue = "SELECT count(*) FROM seats WHERE wake_at <= unixepoch()";
    until_count(&bot, overdue, 0).await;

    for ((name, member, id), (expected, answer)) in buttons.into_iter().zip_eq(ANSWERS) {
        assert_eq!(name, expected);
        // The message that had the button is not part of the sample, and any other will do.
        let message = member.slash("help").await;
        settled(&bot).await;
        let reply = member.click_id(&message, id).await;
        assert!(reply.text().contains(answer), "{name}: {reply:?}");
        if GAMES.contains(&name) {
            assert!(!reply.ephemeral, "{name}: {reply:?}");
        }
    }
}
