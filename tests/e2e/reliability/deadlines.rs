//! A player who vanishes is reminded, acted for, and in the end loses.

use sqlx::Executor;
use tallgrass::model::{DefaultAction, Message, UnixTime};
use tallgrass::referee::{Configure, ExportFormat, GradeChoice, Look, Opposition, Play, Referee};
use tallgrass::store::Store;

use super::database;
use crate::direct::{Direct, words};
use crate::standin::{Bot, Discord};

const START: UnixTime = 1_800_000_000;
const HOUR: UnixTime = 60 * 60;

async fn referee() -> Referee {
    Referee::new(Store::in_memory().await.unwrap())
}

/// Nobody is hurt in it for as long as both only hold.
async fn duel(referee: &Referee) -> [Direct<'_>; 2] {
    let players = [1, 2].map(|user| Direct::new(referee, 1, user, START));
    for player in players {
        player
            .act(Play::NewSheet {
                species: "Snorlax".to_owned(),
                grade: GradeChoice::default(),
                nickname: None,
            })
            .await;
    }
    let challenge = players[0].act(Play::Challenge(players[1].person())).await;
    players[1].press(&challenge, "Accept").await;
    players
}

async fn at(player: Direct<'_>, hours: UnixTime) -> Vec<Message> {
    player
        .referee
        .keep_deadlines(START + hours * HOUR)
        .await
        .unwrap();
    player.take_posts().await
}

#[tokio::test]
async fn a_reminder_comes_at_36_hours_and_the_default_action_at_48() {
    let referee = referee().await;
    let [ash, _] = duel(&referee).await;

    assert!(at(ash, 35).await.is_empty());
    let reminder = at(ash, 36).await.remove(0);
    assert!(
        words(&reminder).contains("Reminder")
            && reminder.pings.len() == 1
            && !reminder.buttons.is_empty()
    );
    assert!(at(ash, 47).await.is_empty());
    let default = words(&at(ash, 48).await.remove(0));
    assert!(
        default.contains("missed the deadline (1 of 3)") && default.contains("holds"),
        "{default}"
    );
}

#[tokio::test]
async fn after_an_outage_the_reminder_still_leaves_time_to_answer() {
    let referee = referee().await;
    let [ash, _] = duel(&referee).await;

    assert!(words(&at(ash, 500).await[0]).contains("Reminder"));
    assert!(at(ash, 511).await.is_empty());
    assert!(words(&at(ash, 512).await[0]).contains("missed the deadline"));
}

#[tokio::test]
async fn three_missed_in_a_row_end_an_unattended_battle_which_verifies() {
    let referee = referee().await;
    let [ash, _] = duel(&referee).await;

    let mut story = String::new();
    for hours in (12..=5 * 48).step_by(12) {
        story.extend(at(ash, hours).await.iter().map(words));
    }

    assert!(
        story.contains("has missed 3 deadlines in a row") && story.contains("wins the battle"),
        "{story}"
    );
    assert!(words(&ash.act(Look::Verify { battle: None }).await).contains("replays"));
    assert!(at(ash, 1000).await.is_empty());
}

#[tokio::test]
async fn answering_starts_the_count_again() {
    let referee = referee().await;
    let players = duel(&referee).await;
    let mut story = String::new();

    for round in 0..4 {
        let hours = round * 48;
        story.extend(
            [
                at(players[0], hours + 36).await,
                at(players[0], hours + 48).await,
            ]
            .iter()
            .flatten()
            .map(words),
        );
        // Both now answer once, whoever it was that missed.
        for player in [players, players].concat().into_iter().take(3) {
            let player = Direct {
                now: START + (hours + 48) * HOUR,
                ..player
            };
            let status = player.act(Look::Status).await;
            if status.buttons.iter().any(|button| button.label == "Hold") {
                player.press(&status, "Hold").await;
            }
        }
    }

    assert_eq!(story.matches("(1 of 3)").count(), 4, "{story}");
}

#[tokio::test]
async fn a_default_attack_rolls_with_the_deadline_as_its_nonce() {
    let referee = referee().await;
    let ash = Direct::new(&referee, 1, 1, START);
    ash.act(Configure::Deadline {
        hours: 4,
        default_action: Some(DefaultAction::Attack),
    })
    .await;
    let starters = ash.act(Play::StartBattle(Opposition::default())).await;
    ash.press(&starters, "Squirtle").await;

    at(ash, 3).await;
    assert!(words(&at(ash, 5).await[0]).contains("Squirtle declares"));

    let export = words(
        &ash.act(Look::Export {
            battle: None,
            format: ExportFormat::Json,
        })
        .await,
    );
    assert!(
        export.contains(&format!(r#"nonce\":\"{}\""#, START + 4 * HOUR)),
        "{export}"
    );
}

#[tokio::test]
async fn a_campaign_can_have_no_deadline() {
    let referee = referee().await;
    Direct::new(&referee, 1, 1, START)
        .act(Configure::Deadline {
            hours: 0,
            default_action: None,
        })
        .await;
    let [ash, _] = duel(&referee).await;

    assert!(at(ash, 10_000).await.is_empty());
}

#[tokio::test]
async fn a_deadline_survives_a_restart_and_its_reminder_pings() {
    let discord = Discord::start().await;
    let server = discord.server("Pallet Town");
    let mut bot = Bot::start(&discord).await;
    let ash = server.member("ash");
    let starters = ash.slash("battle start").await;
    ash.click(&starters, "Squirtle").await;

    bot.kill().await;
    let three_days_pass = "UPDATE seats SET wake_at = wake_at - 259200, details = json_set(details,
        '$.remind_at', (details ->> 'remind_at') - 259200, '$.due_at', (details ->> 'due_at') - 259200)";
    database(&bot).await.execute(three_days_pass).await.unwrap();
    bot.launch().await;

    let reminder = server
        .general
        .wait_for(|message| message.text().contains("Reminder"))
        .await;
    assert_eq!(reminder.pings, [ash.ping()]);
    ash.click(&reminder, "Hold")
        .await
        .assert_says("Squirtle holds");
}
