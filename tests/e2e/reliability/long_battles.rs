//! What a battle stores as it goes on: little for each step, and the rules that played it.

use itertools::Itertools;
use sqlx::SqlitePool;
use tallgrass::model::Press;
use tallgrass::referee::{Action, ImportOptions, Look, Opposition, Play, Referee, Ruling};
use tallgrass::store::Store;
use tempfile::TempDir;

use crate::direct::{Direct, words};
use crate::table::{POSE, sheet};

const NOW: i64 = 1_900_000_000;

struct Stage {
    referee: Referee,
    database: SqlitePool,
    _folder: TempDir,
}

impl Stage {
    /// So many players, with six Pokémon of twenty moves each, against as many wild ones. Nobody
    /// can harm anybody.
    async fn new(players: u8) -> Self {
        let folder = TempDir::new().unwrap();
        let url = format!("sqlite://{}/long.db", folder.path().display());
        let stage = Self {
            referee: Referee::seeded(Store::open(&url).await.unwrap(), 1),
            database: SqlitePool::connect(&url).await.unwrap(),
            _folder: folder,
        };
        let moves = ('A'..='T').map(|letter| POSE.replace("Pose", &format!("Pose {letter}")));
        let moves = moves.collect::<String>();
        let import = |name: &str, copies, as_opponents| Play::ImportSheets {
            text: sheet(&format!("{name} the Eevee"), &[&moves]).repeat(copies),
            options: ImportOptions {
                as_opponents,
                ..ImportOptions::default()
            },
        };
        let host = stage.player(1);
        host.act(import("Dummy", 1, true)).await;
        host.act(import("Rex", 6, false)).await;
        host.act(Play::StartBattle(Opposition {
            opponent: Some("Dummy".to_owned()),
            count: Some(players),
            ..Opposition::default()
        }))
        .await;
        for friend in (2..=players).map(|user| stage.player(user)) {
            friend.act(import("Rex", 6, false)).await;
            host.press(&friend.act(Play::Join).await, "Admit").await;
        }
        stage
    }

    fn player(&self, user: u8) -> Direct<'_> {
        Direct::new(&self.referee, 1, user.into(), NOW)
    }

    async fn play_to_round(&self, players: u8, round: i64) {
        while self
            .number("SELECT state ->> '$.roster.round' FROM battles")
            .await
            < round
        {
            for player in (1..=players).map(|user| self.player(user)) {
                take_turn(player).await;
            }
        }
    }

    async fn number(&self, query: &'static str) -> i64 {
        let number = sqlx::query_scalar(query).fetch_one(&self.database);
        number.await.unwrap()
    }

    async fn state(&self) -> String {
        let state = sqlx::query_scalar("SELECT state FROM battles");
        state.fetch_one(&self.database).await.unwrap()
    }

    async fn run(&self, statement: &'static str) {
        sqlx::query(statement)
            .execute(&self.database)
            .await
            .unwrap();
    }

    async fn undo(&self, steps: u32) {
        let (ruling, reason) = (Ruling::Undo { steps }, "A check".to_owned());
        self.player(1).act(Action::Rule { ruling, reason }).await;
    }
}

/// Passes as a trainer, or else uses the first move, if either is asked for.
async fn take_turn(player: Direct<'_>) {
    let status = player.act(Look::Status).await;
    let options = status.menu.into_iter().flat_map(|menu| menu.options);
    let mut answers = options.chain(status.buttons);
    let is_harmless = |label: &str| label == "Pass" || label.starts_with("Pose A");
    let answer =
        answers.find(|it| matches!(it.press, Press::Choose { .. }) && is_harmless(&it.label));
    if let Some(answer) = answer {
        player.act(Action::Press(answer.press)).await;
    }
}

async fn snapshots_stay_under_25_kb_a_round(rounds: i64) {
    let stage = Stage::new(6).await;
    stage.play_to_round(6, rounds).await;
    let bytes = "SELECT sum(octet_length(patch)) FROM snapshots";
    let (bytes, state) = (stage.number(bytes).await, stage.state().await.len());
    let steps = stage.number("SELECT steps FROM battles").await;
    println!(
        "{rounds} rounds, {steps} steps, a state of {state} bytes: {bytes} bytes of snapshots"
    );
    assert!(bytes < 25_000 * rounds, "{bytes}");
}

#[tokio::test]
async fn a_step_stores_what_changed_and_not_the_sheets_again() {
    snapshots_stay_under_25_kb_a_round(5).await;
}

#[tokio::test]
#[ignore = "takes minutes"]
async fn the_longest_battle_stores_under_5_mb_of_snapshots() {
    snapshots_stay_under_25_kb_a_round(200).await;
}

#[tokio::test]
async fn undo_goes_back_through_states_that_another_version_wrote() {
    let stage = Stage::new(1).await;
    // Another version writes the same state in other bytes.
    stage
        .run("UPDATE battles SET state = replace(state, ',', ', ')")
        .await;
    let mut states = vec![stage.state().await];
    for _ in 0..6 {
        take_turn(stage.player(1)).await;
        states.push(stage.state().await);
    }
    assert!(states.iter().all_unique());

    for (steps, back_to) in [(2, 4), (1, 3), (3, 0)] {
        stage.undo(steps).await;
        assert_eq!(stage.state().await, states[back_to]);
    }
}

#[tokio::test]
async fn a_battle_that_spans_an_upgrade_is_not_called_tampered() {
    let stage = Stage::new(1).await;
    let player = stage.player(1);
    stage.play_to_round(1, 3).await;
    player.act(Play::Forfeit).await;
    // A step that these rules would not have taken.
    stage
        .run("UPDATE steps SET deed = '{\"play\":{\"commands\":[]}}' WHERE number = 2")
        .await;
    let verdict = async || words(&player.act(Look::Verify { battle: None }).await);
    assert!(!verdict().await.contains("Verified"));

    stage
        .run("UPDATE steps SET rules_version = '9.9.9' WHERE number = 2")
        .await;

    let versions = format!("other rules ({}, 9.9.9)", tallgrass_rules::VERSION);
    assert!(verdict().await.contains(&versions), "{}", verdict().await);
}

#[tokio::test]
async fn a_battle_in_a_newer_format_is_left_as_it_is() {
    let stage = Stage::new(1).await;
    stage.run("UPDATE battles SET format = format + 1").await;

    let refusal = stage.player(1).attempt(Play::Forfeit).await;

    assert!(words(&refusal.private.unwrap()).contains("newer Tallgrass"));
    assert_eq!(stage.number("SELECT steps FROM battles").await, 1);
}
