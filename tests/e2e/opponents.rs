//! Rivals who think, and the fights that staff stage.

use crate::standin::{Action, Member};
use crate::table::*;

const GYM: &str = r#"
[[rival]]
name = "Brock"
skill = "expert"
bag = { Potion = 2 }
reward = { money = 1000, badge = "Boulder Badge" }
"#;

async fn gym(region: &str) -> Table {
    let table = Table::open().await;
    let team = [
        sheet("Rocky the Geodude", &[POSE, TAP]),
        sheet("Spike the Onix", &[POSE, TAP]),
    ];
    import(&table.gm, &team.concat())
        .with("rival", "Brock")
        .await;
    import_region(&table.gm, region)
        .await
        .assert_says("The region is imported");
    table
}

fn stage(table: &Table, player: &Member) -> Action {
    table.ruling("battle").with("player", player)
}

fn mentions(players: &[&Member]) -> String {
    itertools::join(players.iter().map(|it| format!("<@{}>", it.id)), " ")
}

#[tokio::test]
async fn a_gym_is_played_to_its_badge_and_replays_from_the_stored_choices() {
    let table = gym(GYM).await;
    let ash = table.player("ash", "Rex").await;
    let check = table
        .gm
        .slash("gm check")
        .with("opponent", "Brock")
        .with("player", &ash)
        .await;
    // A party that rolled on its list would waste two turns in three.
    check
        .assert_says("The party wins 100.0%")
        .assert_says("with its skill, expert")
        .assert_says("If it were only sensible");

    fight(&ash, "Brock").await;
    play_out(&[&ash], KNOCK_OUT).await;

    table
        .latest(&ash.channel)
        .await
        .assert_says("Boulder Badge");
    let story = ash.slash("audit battle").await;
    story.assert_says("declares Tap").assert_lacks("Pose");
    assert_verifies(&ash).await;
    let rivals_choices = r#"SELECT count(*) FROM steps WHERE deed LIKE '%"choose":{"trainer":1,%'"#;
    assert!(table.count(rivals_choices).await > 0);
    table.assert_rolls_are_public().await;
}

#[tokio::test]
async fn a_rival_thinks_in_every_game_and_its_steps_can_be_undone() {
    for rules in ["expeditions", "guild", "journeys", "tactics"] {
        let table = Table::open().await;
        table.gm.slash("setup rules").with("rules", rules).await;
        import_region(
            &table.gm,
            "[[rival]]\nname = 'Misty'\nskill = 'sensible'\nteam = ['Magikarp', 'Caterpie']",
        )
        .await;
        let ash = table.server.member("ash");
        for species in ["Snorlax", "Lapras"] {
            ash.slash("sheet new").with("species", species).await;
        }
        fight(&ash, "Misty").await;
        let (_, status) = awaited(&[&ash]).await.unwrap();
        click_best(&ash, &status, &["Hold", "End turn"]).await;
        table
            .ruling("undo")
            .await
            .assert_says("undid the last step");
        play_out(&[&ash], &["Tackle", "Water Gun"]).await;
        assert_verifies(&ash).await;
    }
}

#[tokio::test]
async fn three_players_raid_a_boss_that_cannot_be_caught() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    let misty = table.player("misty", "Bubbles").await;
    let brock = table.player("brock", "Rocky").await;
    let raid = || {
        stage(&table, &ash)
            .with("opponent", "Dummy")
            .with("catchable", false)
    };
    table
        .refuses(
            raid().with("with", "misty and brock"),
            "mention each player",
        )
        .await;
    table
        .refuses(raid().with("with", mentions(&[&misty, &ash])), "one seat")
        .await;
    table
        .refuses(raid().with("field", "..../..../..../...."), "has no grid")
        .await;

    let start = raid().with("with", mentions(&[&misty, &brock])).await;
    start
        .assert_says("with nothing to be caught")
        .assert_says("brock sends out Rocky");
    let (first, _) = awaited(&[&ash, &misty, &brock]).await.unwrap();
    table
        .refuses(first.slash("catch"), "nothing can be caught")
        .await;
    play_out(&[&ash, &misty, &brock], KNOCK_OUT).await;

    assert_eq!(
        table
            .count("SELECT count(*) FROM seats WHERE result = 'won'")
            .await,
        3
    );
    assert_verifies(&ash).await;
    table.assert_rolls_are_public().await;
}

#[tokio::test]
async fn staff_play_a_pack_with_ordinary_buttons_and_admit_a_joiner() {
    let table = Table::open().await;
    table.store_opponent("Boss the Onix", &[POSE, TAP]).await;
    let ash = table.player("ash", "Rex").await;
    let misty = table.player("misty", "Bubbles").await;
    table.give(&table.gm, "Potion", 2).await;
    stage(&table, &ash)
        .with("opponent", "Boss")
        .with("count", 2)
        .with("control", true)
        .await;

    let request = misty.slash("battle join").await;
    table
        .gm
        .click(&request, "Admit")
        .await
        .assert_says("admitted misty");
    let everyone = [&table.gm, &ash, &misty];
    let mut asked_about = Vec::new();
    while asked_about.len() < 2 {
        let (player, status) = awaited(&everyone).await.unwrap();
        if player.id == table.gm.id {
            asked_about.push(word_after(&status, "What will Wild Boss "));
        }
        click_best(player, &status, &["Tap"]).await;
    }
    asked_about.sort();
    assert_eq!(asked_about, ["1", "2"]);
    play_out(&everyone, KNOCK_OUT).await;

    assert_verifies(&ash).await;
    table.gm.slash("bag").await.assert_says("Potion");
    table.gm.slash("trainer").await.assert_lacks("lost");
}

#[tokio::test]
async fn staff_set_players_against_players() {
    let table = Table::open().await;
    let ash = table.player("ash", "Rex").await;
    let misty = table.player("misty", "Bubbles").await;
    let against = || stage(&table, &ash).with("against", mentions(&[&misty]));
    table
        .refuses(against().with("opponent", "Onix"), "players fight players")
        .await;
    against().await.assert_says("misty sends out Bubbles");
    play_out(&[&ash, &misty], KNOCK_OUT).await;
    assert_eq!(
        table
            .count("SELECT count(*) FROM seats WHERE result = 'lost'")
            .await,
        1
    );
}

#[tokio::test]
async fn an_area_or_staff_give_the_field_and_the_map_shows_it() {
    let table = Table::open().await;
    table.gm.slash("setup rules").with("rules", "tactics").await;
    let region = "[[area]]\nname = 'Ruins'\nentry = [{ pokemon = 'Metapod' }]\nfield = '''\n1.......#...\n............\n~~..........\n...........2\n'''";
    import_region(&table.gm, region).await;
    let ash = table.server.member("ash");
    ash.slash("sheet new")
        .with("species", "Snorlax")
        .with("level", 50)
        .await;
    let alt_text = async || {
        let status = ash.slash("battle status").await;
        assert_picture(&status);
        status.files[0].alt_text.clone().unwrap()
    };

    ash.slash("battle start").with("area", "Ruins").await;
    assert!(alt_text().await.starts_with("A field of 12 by 4 squares. Walls stand between I1 and I1. Rough ground lies between A3 and B3."));
    ash.slash("battle forfeit").await;
    assert_verifies(&ash).await;

    let staged = |field: &str| {
        stage(&table, &ash)
            .with("opponent", "Metapod")
            .with("field", field)
    };
    table
        .refuses(
            staged("..../..../.../...."),
            "Row 3 of the field has 3 squares",
        )
        .await;
    staged("1........ ......... ......... ......... ........2").await;
    assert!(alt_text().await.starts_with("A field of 9 by 5 squares."));
}
