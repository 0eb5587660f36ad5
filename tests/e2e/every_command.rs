//! Every command and every suggestion, in every game, from people who are not ready for it.
//!
//! [`Table`] fails a test in which the bot owns up to an error of its own.

use serde_json::Value;

use crate::standin::Member;
use crate::standin::option::{ATTACHMENT, BOOLEAN, INTEGER, STRING, USER};
use crate::table::*;

fn name(node: &Value) -> &str {
    node["name"].as_str().expect("a name")
}

/// Runs each command with its required options, each filled with its first suggestion.
async fn try_everything(table: &Table, member: &Member) {
    for (path, options) in table.discord.runnable_commands() {
        if ["battle forfeit", "gm end"].contains(&path.as_str()) {
            // They would leave the other commands no battle.
            continue;
        }
        let mut action = member.slash(&path);
        for option in &options {
            let mut first = None;
            if option["autocomplete"] == true {
                let offered = suggestions(member, &path, name(option), "").await;
                first = offered.into_iter().next();
            }
            action = match option["type"].as_u64() {
                _ if option["required"] != true => action,
                Some(STRING) => action.with(name(option), first.unwrap_or("?".to_owned())),
                Some(INTEGER) => action.with(name(option), 1),
                Some(BOOLEAN) => action.with(name(option), false),
                Some(USER) => action.with(name(option), member),
                Some(ATTACHMENT) => action.with_file(name(option), "file.txt", "?"),
                _ => action.with(name(option), &table.server.general),
            };
        }
        action.await;
    }
}

#[tokio::test]
async fn every_command_answers_a_newcomer_and_a_player_in_battle() {
    let table = Table::open().await;
    for game in suggestions(&table.gm, "setup rules", "rules", "").await {
        let channel = table.server.channel(&game);
        let gm = table.gm.in_channel(&channel);
        gm.slash("setup rules").with("rules", &game).await;
        let offer = gm.slash("region import").await;
        gm.click(&offer, "Import Larkspur Vale").await;
        let lobby = channel.thread("Lobby");
        try_everything(&table, &table.server.member("new").in_channel(&lobby)).await;

        let ash = table.server.member("ash").in_channel(&channel);
        ash.slash("sheet new").with("species", "Snorlax").await;
        fight(&ash, "Metapod").await.assert_says("appears");
        try_everything(&table, &gm).await;
        gm.slash("setup rules").with("rules", &game).await;
        try_everything(&table, &ash).await;
    }
    table.assert_rolls_are_public().await;
}

#[tokio::test]
async fn a_newcomer_sees_things_as_they_would_begin_and_is_not_stored_for_looking() {
    let table = Table::open().await;
    let (ash, misty) = (table.server.member("ash"), table.server.member("misty"));
    for others_have_played in [false, true] {
        for (command, words) in [
            ("bag", "ash's bag"),
            ("trainer", "0 Pokémon"),
            ("party", "You have no Pokémon yet"),
            ("audit history", "Nothing yet"),
            ("audit rolls", "Your rolls: none"),
            ("audit dice", "No such dice"),
            ("battle waiting", "No battle is waiting"),
            ("setup show", "Expeditions"),
            ("audit ledger", "Nothing yet"),
            ("character list", "no character yet"),
            ("shop list", "no shop"),
            ("region show", "no region"),
        ] {
            table.refuses(ash.slash(command), words).await;
        }
        let trainers = table.count("SELECT count(*) FROM trainers").await;
        assert_eq!(trainers, i64::from(others_have_played));
        adopt(&misty, "Staryu").await;
        misty.slash("roll").with("dice", "2d6").await;
    }
}
