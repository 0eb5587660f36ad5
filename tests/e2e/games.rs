//! The games with levels, through the same commands as Expeditions.

use crate::standin::{Channel, Member};
use crate::table::*;

const ATTACK: &[&str] = &["Tackle", "Close in", "Send out", "End turn"];

/// Two players in a channel of that game, each with one strong Pokémon.
async fn players_of(table: &Table, game: &str, channel: &Channel) -> [Member; 2] {
    let rules = table.gm.in_channel(channel).slash("setup rules");
    rules.with("rules", game).await;
    let players = ["red", "blue"].map(|name| table.server.member(name).in_channel(channel));
    for (player, name) in players.iter().zip(["Rex", "Fido"]) {
        let sheet = format!("{name} (Eevee)\nLevel: 40\n- Tackle\n- Growl\n- Bite\n");
        import(player, &sheet)
            .await
            .assert_says("It is in your party");
    }
    players
}

async fn duel_and_catch(table: &Table, game: &str, channel: &Channel) {
    let [red, blue] = players_of(table, game, channel).await;
    duel(&red, &blue).await;
    play_out(&[&red, &blue], ATTACK).await;
    table.settle().await;
    assert!(channel.transcript().contains("wins the battle"));
    assert_verifies(&blue).await;

    table.give(&red, "Master Ball", 1).await;
    fight(&red, "Caterpie").with("level", 2).await;
    play_out(&[&red], &["Throw Master Ball", "Send out"]).await;
    table
        .latest(channel)
        .await
        .assert_says("Caterpie joins red's party");
    assert_verifies(&red).await;
    red.slash("party").await.assert_says("2 · Caterpie");
    table.assert_rolls_are_public().await;
}

async fn first_battle_in(game: &str) {
    let table = Table::open().await;
    table.gm.slash("setup rules").with("rules", game).await;
    let ash = table.server.member("ash");
    let starters = ash.slash("battle start").await;
    ash.click(&starters, "Charmander")
        .await
        .assert_says("appears!");
    play_out(&[&ash], &["Scratch", "Ember", "Close in", "End turn"]).await;
    assert_verifies(&ash).await;
    let sheet = ash.slash("sheet export").await;
    let again = import(&ash, sheet.files[0].text())
        .with("replace", true)
        .await;
    again.assert_says("The sheet is saved");
    ash.slash("sheet show").await.assert_says("Charmander");
    ash.slash("help").await.assert_says(game);
}

#[tokio::test]
async fn guild_plays_a_duel_and_a_catch_while_expeditions_runs_in_another_channel() {
    let table = Table::with_dummy().await;
    let ash = table.player("red", "Sparky").await;
    let battle = fight(&ash, "Dummy").await;
    duel_and_catch(&table, "guild", &table.server.channel("guild")).await;
    ash.click(&battle, "Tap").await.assert_says("20 → 19 HP");
    ash.slash("party").await.assert_lacks("Caterpie");
}

#[tokio::test]
async fn journeys_plays_a_duel_and_a_catch() {
    let table = Table::open().await;
    duel_and_catch(&table, "journeys", &table.server.general).await;
}

#[tokio::test]
async fn a_first_guild_battle_takes_one_command() {
    first_battle_in("Guild").await;
}

#[tokio::test]
async fn a_first_journeys_battle_takes_one_command() {
    first_battle_in("Journeys").await;
}

#[tokio::test]
async fn nothing_reveals_a_guild_choice_before_the_round_resolves() {
    let table = Table::open().await;
    let channel = &table.server.general;
    let [red, blue] = players_of(&table, "guild", channel).await;
    import(&red, "Hidden (Ditto)\nLevel: 5\n- Tackle\n").await;
    let start = duel(&red, &blue).await;
    assert_eq!(
        (start.labels(), &start.pings),
        (vec!["Choose"], &vec![red.ping()])
    );
    let blues_buttons = blue.click(&start, "Choose").await;
    assert!(blues_buttons.ephemeral);

    let chosen = use_move(&red, "Growl").with("say", "Bare your fangs").await;
    assert!(chosen.assert_says("Growl").ephemeral);
    table.latest(channel).await.assert_says("red has chosen");
    let mut seen = channel.transcript();
    for reader in [&blue, &table.gm] {
        for command in [
            "battle status",
            "battle waiting",
            "battle export",
            "audit battle",
            "audit rolls",
            "audit export",
        ] {
            let reply = reader.slash(command).await;
            seen += &reply.text();
            seen.extend(reply.files.iter().map(|file| file.text()));
        }
    }
    for secret in ["Growl", "fangs", "slot"] {
        assert!(!seen.contains(secret), "{secret} is in:\n{seen}");
    }
    table
        .refuses(blue.slash("party").with("player", &red), "Only staff")
        .await;
    assert_eq!(
        suggestions(&blue, "move", "target", "").await,
        ["Rex", "Fido"]
    );
    let probe = blue
        .slash("odds")
        .with("move", "Tackle")
        .with("target", "Hidd");
    table
        .refuses(probe, "There is no")
        .await
        .assert_lacks("Hidden");

    let round = blue.click(&blues_buttons, "Tackle").await;
    round
        .assert_says("Bare your fangs")
        .assert_says("Rex uses Growl")
        .assert_says("level bonus");

    let acted = table
        .ruling("act")
        .with("player", &blue)
        .with("choice", "Bite")
        .await;
    assert!(acted.ephemeral);
    table
        .latest(channel)
        .await
        .assert_says("acted for blue")
        .assert_lacks("Bite");
}

#[tokio::test]
async fn staff_set_a_guild_battles_weather() {
    let table = Table::open().await;
    let [red, _] = players_of(&table, "guild", &table.server.general).await;
    fight(&red, "Magikarp").await;
    table
        .ruling("set")
        .with("field", "rain")
        .await
        .assert_says("Rain");
    table.ruling("undo").await;
    red.slash("battle status").await.assert_lacks("Rain");
}

/// Two players bring the sample teams, and play by whichever button comes first.
async fn sample_teams_duel(game: &str, teams: [&str; 2], wishes: &[&str]) {
    let table = Table::open().await;
    table.gm.slash("setup rules").with("rules", game).await;
    let [red, blue] = ["red", "blue"].map(|name| table.server.member(name));
    for (player, team) in [&red, &blue].into_iter().zip(teams) {
        import(player, team).await.assert_says("in your party");
    }
    duel(&red, &blue).await;
    play_out(&[&red, &blue], wishes).await;
    assert_verifies(&red).await;
    table.assert_rolls_are_public().await;
}

#[tokio::test]
async fn the_sample_teams_of_guild_duel_to_the_end() {
    let team = include_str!("../../sheets/guild/team.txt");
    let rival = include_str!("../../sheets/guild/rival.txt");
    sample_teams_duel("guild", [team, rival], &[]).await;
}

#[tokio::test]
async fn the_sample_teams_of_journeys_duel_to_the_end() {
    let team = include_str!("../../sheets/journeys/team.txt");
    sample_teams_duel("journeys", [team; 2], &["Keep", "Bite", "Rock Throw"]).await;
}

async fn friends_fight_a_pack_on_an_expedition(game: &str) {
    let table = Table::open().await;
    let [red, blue] = players_of(&table, game, &table.server.general).await;
    let pack = table
        .gm
        .slash("setup encounter")
        .with("species", "Caterpie");
    pack.with("level", 2).with("count", 3).await;
    red.slash("expedition start").await;
    come_along(&blue, &red).await;
    red.slash("expedition explore").await;
    let battle = join(&blue, &red).await;
    battle.assert_says("blue joins");
    play_out(&[&red, &blue], ATTACK).await;
    table.settle().await;
    assert!(red.channel.transcript().contains("red and blue win"));
    assert_verifies(&blue).await;
    red.slash("expedition end")
        .await
        .assert_says("red and blue");
}

#[tokio::test]
async fn friends_fight_a_guild_pack() {
    friends_fight_a_pack_on_an_expedition("guild").await;
}

#[tokio::test]
async fn friends_fight_a_journeys_pack() {
    friends_fight_a_pack_on_an_expedition("journeys").await;
}

#[tokio::test]
async fn undoing_a_secret_choice_never_tells_it() {
    let table = Table::open().await;
    let [red, blue] = players_of(&table, "guild", &table.server.general).await;
    duel(&red, &blue).await;
    use_move(&red, "Bite").with("say", "Bare your fangs").await;
    let undone = table.ruling("undo").await;
    assert_eq!(undone.pings, [red.ping(), blue.ping()]);
    for player in [&red, &blue] {
        use_move(player, "Tackle").await;
    }
    let round = table.latest(&red.channel).await;
    round.assert_says("Rex uses Tackle").assert_lacks("fangs");
    blue.slash("audit battle").await.assert_lacks("Bite");
}

#[tokio::test]
async fn a_guild_campaign_has_standing_weather_and_mega_evolves_by_command() {
    let table = Table::open().await;
    let ash = table.server.member("ash");
    table.gm.slash("setup rules").with("rules", "guild").await;
    let weather = table.gm.slash("setup house-rule").with("name", "weather");
    weather.with("value", "sandstorm").await;
    import(&ash, include_str!("../../sheets/guild/team.txt")).await;
    fight(&ash, "Metapod").await.assert_says("Sandstorm");
    let mega = suggestions(&ash, "move", "name", "roost (mega")
        .await
        .remove(0);
    use_move(&ash, &mega).await.assert_says("Drought");
}

#[tokio::test]
async fn a_journeys_player_picks_the_four_moves_to_bring() {
    let table = Table::open().await;
    let ash = table.server.member("ash");
    table
        .gm
        .slash("setup rules")
        .with("rules", "journeys")
        .await;
    import(&ash, include_str!("../../sheets/journeys/team.txt")).await;
    let moves = ["Ember", "Leer", "Howl", "Bite"];
    let rival = import(&table.gm, "Metapod\nLevel: 2\n- Harden\n");
    rival.with("rival", "Gary").await;
    let ready = fight(&ash, "Gary").await;
    ash.click(&ready, "Change moves").await;
    for name in moves {
        use_move(&ash, name).await;
    }
    let mut battle = ash.slash("battle status").await;
    while battle.button("Hold").is_none() {
        battle = click_best(&ash, &battle, &["Send out Blaze", "Send out first"]).await;
    }
    assert_eq!(battle.labels()[..4], moves);
    ash.slash("battle forfeit").await;
    let sheet = ash.slash("sheet export").with("format", "text").await;
    assert!(sheet.files[0].text().contains(&moves.join(" / ")));
}

#[tokio::test]
async fn tactics_plays_a_duel_and_a_catch() {
    let table = Table::open().await;
    duel_and_catch(&table, "tactics", &table.server.general).await;
}

#[tokio::test]
async fn a_first_tactics_battle_takes_one_command() {
    first_battle_in("Tactics").await;
}

#[tokio::test]
async fn friends_fight_a_tactics_pack() {
    friends_fight_a_pack_on_an_expedition("tactics").await;
}

#[tokio::test]
async fn a_tactics_turn_has_a_map_and_goes_by_square_or_by_button() {
    let table = Table::open().await;
    let [red, blue] = players_of(&table, "tactics", &table.server.general).await;
    let open = format!("{}/", ".".repeat(24));
    let field = format!("{}1{}2/{}", open.repeat(7), ".".repeat(22), open.repeat(8));
    let staged = table.ruling("battle").with("player", &red);
    let against = format!("<@{}>", blue.id);
    let start = staged.with("against", against).with("field", field).await;
    assert_picture(&start);
    let alt_text = start.files[0].alt_text.clone().unwrap();
    assert!(alt_text.contains("Rex") && alt_text.contains("Fido"));

    let (player, _) = awaited(&[&red, &blue]).await.unwrap();
    let step = |square| player.slash("step").with("square", square);
    table.refuses(step("Z99"), "from A1 to X16").await;
    table.refuses(step("L1"), "at most").await;
    table.refuses(use_move(player, "Tackle"), "away").await;
    let squares = suggestions(player, "step", "square", "").await;
    let stepped = step(&squares[0]).await;
    let (square, distance) = squares[0].split_once(" · ").unwrap();
    assert!(distance.starts_with("20 yd from"));
    assert_picture(stepped.assert_says(&format!("on {square}")));
    assert_ne!(stepped.files[0].bytes, start.files[0].bytes);

    let menu = player.click(&stepped, "Go to…").await;
    let picked = player.select(&menu, &[&menu.menus[0].options[0].0]).await;
    let closer = player.click(&picked, "Close in").await;
    assert_picture(&closer);
}
