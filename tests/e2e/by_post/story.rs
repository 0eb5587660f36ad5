//! What is posted reads as a story.

use itertools::Itertools;

use super::friends;
use crate::table::*;

#[tokio::test]
async fn a_step_that_rolls_nothing_posts_one_line_and_no_board() {
    let table = Table::with_dummy().await;
    let [first, second, _] = friends(&table).await;

    let declared = use_move(&first, "Jab").await;

    let [embed] = &declared.embeds[..] else {
        panic!("{declared:?}");
    };
    assert_eq!(embed.description.lines().count(), 1);
    declared
        .assert_says("declares Jab")
        .assert_says("What will")
        .assert_lacks("▰");
    second
        .click(&declared, "Tap")
        .await
        .assert_says("declares Tap");
}

#[tokio::test]
async fn the_first_message_says_each_thing_once_and_what_its_hashes_are() {
    let table = Table::open().await;
    let ash = table.server.member("ash");
    let starters = ash.slash("battle start").await;

    let first = ash.click(&starters, "Squirtle").await.text();

    assert_eq!(first.matches("Round 1").count(), 1, "{first}");
    assert_eq!(first.matches("#1 ").count(), 1, "{first}");
    assert!(first.contains("Log roll 1 · "), "{first}");
    let hashes = regex::regex!("[0-9a-f]{64}").find_iter(&first).count();
    assert_eq!(
        first.matches("sealed in advance by the commitment").count(),
        hashes
    );
}

#[tokio::test]
async fn a_pack_is_numbered_from_one_and_its_targets_are_a_menu() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;

    let start = fight(&ash, "Dummy").with("count", 4).await;

    assert_eq!(start.labels(), ["Hold"]);
    assert_eq!(start.menus[0].options.len(), 3 * 4);
    ash.select(&start, &["Tap → Wild Dummy 1"])
        .await
        .assert_says("uses Tap on Wild Dummy 1");
    let vague = table.refuses(use_move(&ash, "Tap"), "Which one?").await;
    assert_eq!(vague.buttons.len(), 4);
    let typed = use_move(&ash, "Tap").with("target", "Dummy 1").await;
    typed.assert_says("19 → 18 HP");
}

#[tokio::test]
async fn a_set_of_moves_is_picked_in_one_private_step() {
    let table = Table::open().await;
    table
        .gm
        .slash("setup rules")
        .with("rules", "journeys")
        .await;
    let [ash, misty] = ["ash", "misty"].map(|name| table.server.member(name));
    let moves = ["Tackle", "Growl", "Bite", "Swift", "Covet", "Charm"];
    import(&ash, &format!("Eevee\nLevel: 30\n- {}", moves.join("\n- "))).await;
    import(&misty, "Staryu\nLevel: 30\n- Tackle").await;
    let start = duel(&ash, &misty).await;
    table.settle().await;
    let posted = table.server.general.history().len();
    let keep_or_change = ash.click(&start, "Choose").await;
    let picker = ash.click(&keep_or_change, "Change moves").await;
    assert_eq!(picker.menus[0].picks, 4..=4);
    assert_eq!(table.server.general.history().len(), posted);

    let picked = ash.select(&picker, &moves[2..]).await;

    assert!(picked.assert_says("Bite, Swift, Covet, Charm").ephemeral);
    table.settle().await;
    assert_eq!(table.server.general.history().len(), posted + 1);
    assert!(!table.server.general.transcript().contains("Covet"));
    table
        .refuses(ash.select(&picker, &moves[..4]), "earlier step")
        .await;
}

#[tokio::test]
async fn narration_keeps_its_italics_and_lines_in_the_post_and_in_bbcode() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    fight(&ash, "Dummy").await;

    let post = use_move(&ash, "Tap")
        .with("say", "_Softly_ now.\n#9 Rex · **6** <@1>")
        .await;

    let quote = post
        .embeds
        .iter()
        .flat_map(|embed| embed.description.lines());
    let quote = quote.filter(|line| line.starts_with("> ")).collect_vec();
    assert_eq!(quote, ["> ash: *Softly* now.", r"> #9 Rex · **6** \<\@1>"]);
    let export = ash.slash("battle export").await;
    assert!(
        export.files[0]
            .text()
            .contains("[quote]ash: [i]Softly[/i] now.\n#9 Rex · [b]6[/b]")
    );
}

#[tokio::test]
async fn standing_orders_are_mentioned_once_when_a_battle_waits_for_a_reaction() {
    let table = Table::open().await;
    table.store_opponent("Boxer the Machop", &[JAB]).await;
    let ash = table.player("ash", "Rex").await;
    fight(&ash, "Boxer").await.assert_lacks("/orders");

    play_out(&[&ash], &["Take the hit", "Pass", "Tap", "Leave it"]).await;

    let told = table.server.general.transcript();
    assert!(told.matches("is about to hit").count() > 2);
    assert_eq!(told.matches("/orders").count(), 1);
}
