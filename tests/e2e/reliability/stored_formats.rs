//! Databases of released formats open, whole, and their battles go on.
//!
//! `examples/sample_database.rs` wrote each one. They are never written again.

use tallgrass::referee::{Action, Look, Referee, Ruling};
use tallgrass::store::Store;

use crate::direct::{Direct, words};

const FORMAT_1: &[u8] = include_bytes!("format-1.db");
/// Each game has the channel of its place in this list, counted from 1.
const GAMES: [&str; 4] = ["Expeditions", "Guild", "Journeys", "Tactics"];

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
        assert!(verdict.contains("Verified"), "{verdict}");
    }
}
