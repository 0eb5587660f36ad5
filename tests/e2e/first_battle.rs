//! Someone has just invited the bot, and types `/battle start`.

use sha2::{Digest, Sha256};

use crate::table::*;

#[tokio::test]
async fn a_new_player_goes_from_one_command_to_a_catch() {
    let mut table = Table::open().await;
    let ash = table.server.member("ash");

    let starters = fight(&ash, "Pidgey").await;
    assert!(starters.ephemeral);
    let first = ash.click(&starters, "Bulbasaur").await;
    first
        .assert_says("5 × Poké Ball, 3 × Potion")
        .assert_says("Wild Pidgey appears!");

    table.settle().await;
    table.bot.restart().await;
    let mut now = ash.click(&first, "Growl").await;
    now.assert_says("Bulbasaur declares Growl.");

    // Each throw has at least 5 chances in 16, so this many steps all but never run out.
    let mut has_moved = false;
    for _ in 0..1000 {
        let can = |label| now.button(label).is_some();
        let next = if now.text().contains("ash caught Wild Pidgey!") {
            break;
        } else if can("Another battle") {
            fight(&ash, "Pidgey")
        } else if can("Hold") {
            has_moved = true;
            use_move(&ash, "Tackle")
        } else if can("Throw") && has_moved {
            ash.slash("catch")
        } else {
            ash.slash("pass")
        };
        now = next.await;
        assert!(!now.ephemeral, "{now:?}");
    }
    now.assert_says("Pidgey joins ash's party.");
    let party = ash.slash("party").await;
    party.assert_says("1 · Bulbasaur").assert_says("2 · Pidgey");
    table.assert_rolls_are_public().await;
    assert_verifies(&ash).await;
    assert_eq!(table.bot.terminate().await.code(), Some(0));
}

#[tokio::test]
async fn the_bot_asks_for_no_privileged_intent() {
    let table = Table::open().await;
    let [identify] = &table.discord.identifies()[..] else {
        panic!("one shard should have connected");
    };
    assert!(!identify.intents.is_privileged());
}

#[tokio::test]
async fn with_no_opponent_named_the_encounter_is_rolled_in_public() {
    let table = Table::open().await;
    let ash = table.server.member("ash");
    let starters = ash.slash("battle start").await;
    let first = ash.click(&starters, "Pikachu").await;
    first.assert_says("Encounter · 1d").assert_says("Starter");
    table
        .refuses(ash.click(&starters, "Eevee"), "You already have a Pokémon")
        .await;
    table.assert_rolls_are_public().await;
}

#[tokio::test]
async fn only_the_first_encounter_is_picked_to_suit_the_starter() {
    let table = Table::open().await;
    table.gm.slash("setup rules").with("rules", "Guild").await;
    let ash = table.server.member("ash");
    let starters = ash.slash("battle start").await;
    ash.click(&starters, "Squirtle")
        .await
        .assert_says("appears!")
        .assert_lacks("Encounter · 1d20")
        .assert_lacks("Bellsprout");
    ash.slash("battle forfeit").await;
    ash.slash("battle start")
        .await
        .assert_says("Encounter · 1d20");
}

#[tokio::test]
async fn the_first_message_commits_to_the_secret_that_the_last_shows() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    let first = fight(&ash, "Dummy").await;
    let last = ash.slash("battle forfeit").await;
    let secret = word_after(&last, "secret ");
    first.assert_lacks(&secret);
    let hash = Sha256::digest(hex::decode(secret).unwrap());
    assert_eq!(word_after(&first, "commitment "), hex::encode(hash));
    ash.slash("trainer").await.assert_says("forfeited 1");
}

#[tokio::test]
async fn a_move_has_its_types_colour_and_its_users_sprite() {
    let table = Table::with_dummy().await;
    let ash = table.server.member("ash");
    import(&ash, include_str!("../../sheets/expeditions/pikachu.txt")).await;
    fight(&ash, "Dummy").await;
    let round = use_move(&ash, "THUNDERSHOCK").await;
    let mut embeds = round.embeds.iter();
    let shock = embeds.find(|embed| embed.title.contains("Sparky uses Thunder Shock"));
    let shock = shock.unwrap();
    assert_eq!(shock.colour, Some(0xF7_D0_2C));
    let sprites = "https://raw.githubusercontent.com/PokeAPI/sprites/master/sprites/pokemon";
    assert_eq!(shock.thumbnail, Some(format!("{sprites}/25.png")));
    assert!(shock.description.contains("Dex 3 + Channel 2 = 5d6"));
}

#[tokio::test]
async fn bad_input_is_refused_with_what_to_do_and_changes_nothing() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    let misty = table.player("misty", "Bubbles").await;
    let refuses = async |action, words| table.refuses(action, words).await;

    refuses(ash.slash("catch"), "/battle start begins one").await;
    refuses(fight(&ash, "Pidgy"), "Did you mean Pidgey").await;
    refuses(fight(&ash, "Pidgey").with("level", 5), "rank").await;
    refuses(fight(&ash, "Pidgey").with("rank", "Boss"), "Starter").await;
    let themselves = ash.slash("battle start").with("trainer", &ash);
    refuses(themselves, "cannot challenge yourself").await;

    let battle = fight(&ash, "Dummy").await;
    let unknown = refuses(use_move(&ash, "Tapp"), "Did you mean Tap").await;
    assert_eq!(unknown.labels(), battle.labels());
    refuses(misty.click(&battle, "Tap"), "/battle join").await;
    refuses(misty.slash("hold"), "You are not in this battle").await;
    refuses(ash.slash("evade"), "Rex cannot Evade").await;
    refuses(ash.slash("swap"), "no other Pokémon").await;
    refuses(ash.slash("catch").with("ball", "Banana"), "Banana").await;
    let second = fight(&ash, "Dummy").await;
    assert!(second.assert_says("go on with yours").ephemeral);

    table.give(&ash, "Poké Ball", -5).await;
    refuses(ash.slash("catch"), "You have no balls left").await;
    use_move(&ash, "Tap").await;
    refuses(ash.slash("catch"), "You have no balls left").await;
    refuses(use_move(&ash, "Splash"), "Splash").await;
}

#[tokio::test]
async fn a_busy_channel_offers_a_thread() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    let misty = table.server.member("misty");
    fight(&ash, "Dummy").await;

    let offer = fight(&misty, "Dummy").await;
    assert!(offer.assert_says("already running here").ephemeral);
    let done = misty.click(&offer, "Open a thread").await;
    let [thread] = &table.server.general.threads()[..] else {
        panic!("one thread should have been opened");
    };
    done.assert_says(&format!("<#{}>", thread.id));
    let starters = table.latest(thread).await;
    assert_eq!(starters.pings, [misty.ping()]);
    let misty = misty.in_channel(thread);
    let battle = misty.click(&starters, "Squirtle").await;
    assert_eq!(battle.assert_says("Wild Dummy appears").channel, thread.id);

    let again = misty.click(&offer, "Open a thread");
    table.refuses(again, "already answered").await;
    assert_eq!(table.server.general.threads().len(), 1);
    let brock = table.server.member("brock").in_channel(thread);
    table.refuses(fight(&brock, "Dummy"), "/battle join").await;
}

#[tokio::test]
async fn help_and_a_move_outside_a_battle_are_private() {
    let table = Table::open().await;
    let ash = table.server.member("ash");
    let help = table.refuses(ash.slash("help"), "/battle start").await;
    help.assert_says("Expeditions").assert_lacks("/gm");
    table.gm.slash("help").await.assert_says("/gm");
    let shown = use_move(&ash, "ember").await;
    assert!(shown.assert_says("Ember").assert_says("Burn").ephemeral);
    table.refuses(ash.slash("party"), "/battle start").await;
    table.refuses(ash.slash("bag"), "Empty").await;
}
