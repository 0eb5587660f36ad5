//! How a round is played, by command and by button.

use crate::standin::{Member, Reply};
use crate::table::*;

/// Ash's Rex stands against the Dummy, and is asked for its first move.
async fn against_dummy() -> (Table, Member, Reply) {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    let battle = fight(&ash, "Dummy").await;
    (table, ash, battle)
}

#[tokio::test]
async fn move_at_the_trainer_step_passes_and_declares_in_one_message() {
    let (table, ash, _) = against_dummy().await;
    let trainer_step = use_move(&ash, "Tap").await;
    trainer_step.assert_says("20 → 19 HP");
    assert!(trainer_step.button("Throw Poké Ball · 31%").is_some());
    let before = table.server.general.history().len();

    let say = "Once more, Rex!";
    let round = use_move(&ash, "Tap").with("say", say).await;
    round
        .assert_says("ash passes.")
        .assert_says(&format!("> ash: {say}"))
        .assert_says("19 → 18 HP");
    assert_eq!(table.latest(&ash.channel).await.id, round.id);
    assert_eq!(table.server.general.history().len(), before + 1);
    assert_eq!(round.pings, []);
}

#[tokio::test]
async fn catch_while_declaring_offers_to_hold_then_throw() {
    let (table, ash, _) = against_dummy().await;
    table.give(&ash, "Master Ball", 1).await;
    let throw = ash.slash("catch").with("ball", "master");
    let offer = throw.with("say", "Go, ball!").await;
    assert!(offer.assert_says("at the end of the round").ephemeral);

    let caught = ash.click(&offer, "Hold, then throw").await;
    caught
        .assert_says("Rex holds.")
        .assert_says("Go, ball!")
        .assert_says("ash caught Wild Dummy!");
    ash.slash("bag").await.assert_lacks("Master Ball");
}

#[tokio::test]
async fn a_planned_throw_is_not_spent_on_a_fainted_pokemon_unasked() {
    let (table, ash, _) = against_dummy().await;
    table.give(&ash, "Master Ball", 1).await;
    let offer = ash.slash("catch").with("ball", "Master Ball").await;
    let fainted = ash.click(&offer, "Finish").await;
    fainted.assert_says("or leave it?").assert_lacks("throws");
    ash.slash("pass").await.assert_says("ash wins");
    ash.slash("bag").await.assert_says("1 × Master Ball");
}

#[tokio::test]
async fn a_hit_can_be_evaded_or_clashed_from_the_second_round_on() {
    let table = Table::open().await;
    table.store_opponent("Boxer the Machop", &[JAB]).await;
    let ash = table.player("ash", "Rex").await;
    fight(&ash, "Boxer").await;
    let first = use_move(&ash, "Tap").await;
    assert!(first.button("Evade").is_none());

    let asked = use_move(&ash, "Tap").await;
    asked.assert_says("Jab is about to hit Rex");
    let clashes = suggestions(&ash, "clash", "name", "").await;
    assert_eq!(clashes, ["Finish", "Jab"]);
    let evaded = ash.click(&asked, "Evade").await;
    evaded.assert_says("Rex tries to Evade");

    let too_soon = use_move(&ash, "Tap").await;
    assert!(too_soon.button("Evade").is_none());
    use_move(&ash, "Tap").await.assert_says("about to hit");
    let clashed = ash.slash("clash").with("name", "jab").await;
    clashed.assert_says("Rex Clashes with Jab");
    table.assert_rolls_are_public().await;
}

#[tokio::test]
async fn swapping_and_items_are_trainer_actions() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    adopt(&ash, "Fido").await;
    adopt(&ash, "Spot").await;
    fight(&ash, "Dummy").await;
    let hurt = table.ruling("set").with("pokemon", "Rex").with("hp", 5);
    hurt.await;

    let trainer_step = ash.slash("hold").await;
    assert_eq!(
        suggestions(&ash, "swap", "pokemon", "").await,
        ["Fido", "Spot"]
    );
    let menu = ash.click(&trainer_step, "Swap…").await;
    let swapped = ash.select(&menu, &["Swap to Spot"]).await;
    assert!(!swapped.assert_says("ash swaps Rex for Spot").ephemeral);

    // Spot is disoriented, so the next question is the trainer's. On the bench no roll is needed.
    let healed = ash.slash("item").with("name", "Potion").await;
    healed.assert_says("5 → 7 HP");
    ash.slash("bag").await.assert_says("2 × Potion");
}

#[tokio::test]
async fn running_is_a_contest_and_ends_the_battle_when_it_is_won() {
    let (_table, ash, _) = against_dummy().await;
    play_out(&[&ash], &["Run", "Hold"]).await;
    assert!(ash.channel.transcript().contains("ash gets away."));
    ash.slash("trainer").await.assert_says("ran 1");
}

#[tokio::test]
async fn autocomplete_offers_the_moves_at_every_step_and_never_too_many() {
    let (table, ash, _) = against_dummy().await;
    let moves = ["Tap", "Finish", "Jab"];
    assert_eq!(suggestions(&ash, "move", "name", "").await, moves);
    ash.slash("hold").await;
    assert_eq!(suggestions(&ash, "move", "name", "").await, moves);
    assert_eq!(suggestions(&ash, "move", "name", "fin").await, ["Finish"]);
    assert_eq!(suggestions(&ash, "catch", "ball", "").await, ["Poké Ball"]);
    let opponents = suggestions(&ash, "battle start", "opponent", "").await;
    assert_eq!((opponents.len(), opponents[0].as_str()), (25, "Dummy"));

    let label = ash.slash("choose").with("option", "Throw Poké Ball · 31%");
    label.await.assert_says("ash throws a Poké Ball");
    table.assert_rolls_are_public().await;
}

#[tokio::test]
async fn a_button_acts_once_and_only_for_its_player() {
    let (table, ash, battle) = against_dummy().await;
    let clicks = [(); 2].map(|()| ash.click(&battle, "Tap").send());
    let [first, second] = clicks.map(|click| click.reply());
    let mut replies = <[_; 2]>::from(tokio::join!(first, second));
    replies.sort_by_key(|reply| reply.ephemeral);
    let [acted, refused] = replies;
    assert!(!acted.ephemeral && refused.ephemeral);
    refused.assert_says("earlier step").assert_says("19/20");

    let stale = ash.click(&battle, "Finish");
    let pointer = table.refuses(stale, "earlier step").await;
    assert_eq!(pointer.labels(), acted.labels());
    ash.slash("battle forfeit").await;
    table.refuses(ash.click(&acted, "Pass"), "is over").await;
}

#[tokio::test]
async fn thirty_kinds_of_item_make_a_paged_menu_and_none_make_no_menu() {
    let (table, ash, _) = against_dummy().await;
    let hurt = table.ruling("set").with("pokemon", "Rex").with("hp", 5);
    hurt.await;
    table.give(&ash, "Potion", -3).await;
    let bare = ash.slash("hold").await;
    assert!(bare.button("Item").is_none() && bare.menus.is_empty());

    for number in 1..=30 {
        let name = format!("Tonic {number}");
        let item = table.gm.slash("setup item").with("name", &name);
        item.with("hp", 1).await;
        table.give(&ash, &name, 1).await;
    }
    let status = ash.slash("battle status").await;
    let page = ash.click(&status, "Item…").await;
    assert_eq!(page.menus[0].options.len(), 25);
    let page = ash.click(&page, "Next").await;
    assert_eq!(page.menus[0].options.len(), 5);
    let used = ash.select(&page, &["Tonic 30"]).await;
    used.assert_says("Use Tonic 30");
    assert_eq!(suggestions(&ash, "item", "name", "").await.len(), 25);
}

#[tokio::test]
async fn a_long_round_is_split_within_the_limits_with_no_roll_cut() {
    let table = Table::open().await;
    let barrage = "Move Barrage\tType Normal\nSort Physical\tTo-Hit Dex+Brawl\tDamage Str+2\n\
        Accuracy +10\nSpecial Effects Hits 5 times. Roll 2 chance dice to poison the target.\n";
    let name = "Extraordinarily Long Named Swarmer";
    table
        .store_opponent(&format!("{name} the Spearow"), &[barrage])
        .await;
    let ash = table.server.member("ash");
    let wall = sheet("Wall the Snorlax", &[TAP]).replace("HP 20", "HP 99\nDEF 10");
    import(&ash, &wall).await.assert_says("Imported 1");
    fight(&ash, name).with("count", 6).await;
    table.settle().await;

    let before = ash.channel.history().len();
    let round = ash.slash("hold").await;
    let last = table.latest(&ash.channel).await;
    assert!(ash.channel.history().len() > before + 1);
    assert!(round.buttons.is_empty() && last.button("Pass").is_some());
    table.assert_rolls_are_public().await;
}

#[tokio::test]
async fn two_of_a_kind_are_told_apart() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    let pack = fight(&ash, "Dummy").with("count", 2).await;
    assert!(pack.button("Tap → Wild Dummy 2").is_some());
    let which = table.refuses(use_move(&ash, "Tap"), "Which one?").await;
    assert_eq!(which.buttons.len(), 2);
    let hit = use_move(&ash, "Tap").with("target", "dummy 2").await;
    hit.assert_says("Wild Dummy 2 takes 1");
}

#[tokio::test]
async fn a_pokemon_that_faints_first_loses_its_move_and_both_fainting_is_a_draw() {
    let table = Table::open().await;
    table.store_opponent("Boxer the Machop", &[JAB]).await;
    let ash = table.player("ash", "Rex").await;
    fight(&ash, "Boxer").await;
    let won = use_move(&ash, "Finish").await;
    assert!(ash.channel.transcript().contains("Boxer declares Jab"));
    won.assert_lacks("uses Jab");
    ash.slash("pass").await;

    fight(&ash, "Boxer").await;
    for (pokemon, hp) in [("Rex", 2), ("Boxer", 2)] {
        let set = table.ruling("set").with("pokemon", pokemon).with("hp", hp);
        set.with("status", "Poison").await;
    }
    use_move(&ash, "Tap").await.assert_says("is a draw");
}

#[tokio::test]
async fn a_pool_of_no_dice_has_no_successes_and_says_why() {
    let table = Table::with_dummy().await;
    let ash = table.server.member("ash");
    let feeble = "Move Wish Hard\tType Normal\nSort Physical\tTo-Hit Brawl\tDamage Str+2\n";
    import(&ash, &sheet("Rex the Eevee", &[feeble])).await;
    fight(&ash, "Dummy").await;
    let round = use_move(&ash, "Wish Hard").await;
    round.assert_says("no dice to roll · 0 successes");
}

#[tokio::test]
async fn an_effect_that_the_bot_cannot_run_is_shown_for_a_ruling() {
    let table = Table::with_dummy().await;
    let ash = table.server.member("ash");
    let dazzle = TAP.replace("damage.", "damage. Lights up a dark place.");
    let text = sheet(
        "Rex the Eevee\nImage https://example.com/rex.png",
        &[&dazzle],
    );
    import(&ash, &text).await.assert_says("ruling");
    fight(&ash, "Dummy").await;
    let round = use_move(&ash, "Tap").await;
    round
        .assert_says("20 → 19 HP")
        .assert_says("**Needs a ruling:**")
        .assert_says("Lights up a dark place");
    let mut pictures = round.embeds.iter().flat_map(|embed| &embed.thumbnail);
    assert!(pictures.any(|address| address == "https://example.com/rex.png"));
}

#[tokio::test]
async fn the_longest_narration_is_shown_whole() {
    let (_table, ash, _) = against_dummy().await;
    let round = use_move(&ash, "Tap").with("say", "*".repeat(1000)).await;
    round.assert_says(&r"\*".repeat(1000));
}
