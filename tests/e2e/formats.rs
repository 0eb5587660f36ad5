//! Challenges with terms: a secret pick, a cap, doubles and tag battles.

use crate::standin::{Action, Member};
use crate::table::*;

fn challenge(challenger: &Member, foe: &Member) -> Action {
    challenger.slash("battle start").with("trainer", foe)
}

async fn player(table: &Table, name: &str, team: &[&str]) -> Member {
    let member = table.server.member(name);
    for pokemon in team {
        adopt(&member, pokemon).await;
    }
    member
}

#[tokio::test]
async fn a_doubles_duel_with_a_secret_pick_is_played_out_and_replays() {
    let table = Table::open().await;
    let ash = player(&table, "ash", &["Rex", "Fido", "Spot", "Patch"]).await;
    let misty = player(&table, "misty", &["Bubbles", "Splash", "Drip"]).await;

    let mut picking = challenge(&ash, &misty)
        .with("size", 3)
        .with("doubles", true)
        .await;
    for name in ["Patch", "Rex", "Spot"] {
        assert!(picking.ephemeral);
        picking = ash.click(&picking, name).await;
    }
    picking.assert_says("You bring Patch, Rex, Spot.");
    let put = table.latest(&ash.channel).await;
    put.assert_says("ash challenges misty to a doubles battle. Each trainer has two Pokémon out. Each brings at most 3 Pokémon")
        .assert_lacks("Patch");
    assert_eq!(put.pings, [misty.ping()]);
    table
        .refuses(ash.click(&put, "Accept"), "said yes already")
        .await;

    let start = misty.click(&put, "Accept").await;
    for name in ["Patch", "Rex", "Bubbles", "Splash"] {
        start.assert_says(&format!("sends out {name}"));
    }
    start.assert_says("1 in reserve").assert_lacks("Spot");
    play_out(&[&ash, &misty], KNOCK_OUT).await;

    ash.slash("audit battle")
        .await
        .assert_lacks("sends out Fido");
    assert_verifies(&ash).await;
    table.assert_rolls_are_public().await;
}

#[tokio::test]
async fn doubles_and_tag_battles_are_played_out_in_every_game() {
    for rules in ["expeditions", "guild", "journeys", "tactics"] {
        let table = Table::open().await;
        table.gm.slash("setup rules").with("rules", rules).await;
        let [ash, misty, brock, gary] =
            ["ash", "misty", "brock", "gary"].map(|name| table.server.member(name));
        for (member, species) in [
            (&ash, "Rattata"),
            (&ash, "Lillipup"),
            (&misty, "Bidoof"),
            (&misty, "Zigzagoon"),
            (&brock, "Eevee"),
            (&gary, "Patrat"),
        ] {
            member.slash("sheet new").with("species", species).await;
        }
        let wishes = &["Tackle", "Pass", "Take the hit"];

        let put = challenge(&ash, &misty).with("doubles", true).await;
        misty.click(&put, "Accept").await;
        play_out(&[&ash, &misty], wishes).await;
        assert_verifies(&ash).await;

        let tag = || challenge(&brock, &gary).with("ally", &ash);
        table.refuses(tag(), "two against two").await;
        let put = tag().with("their_ally", &misty).await;
        put.assert_says("brock and ash challenge gary and misty to a tag battle.");
        misty
            .click(&put, "Accept")
            .await
            .assert_says("Waiting for gary and ash.");
        table
            .refuses(table.gm.click(&put, "Accept"), "to answer")
            .await;
        gary.click(&put, "Accept").await;
        ash.click(&put, "Accept").await;
        play_out(&[&ash, &misty, &brock, &gary], wishes).await;
        assert_verifies(&ash).await;
    }
}

#[tokio::test]
async fn in_doubles_a_move_can_be_queued_for_each_pokemon() {
    let table = Table::open().await;
    let ash = player(&table, "ash", &["Rex", "Fido"]).await;
    let misty = player(&table, "misty", &["Bubbles"]).await;
    let put = challenge(&ash, &misty).with("doubles", true).await;
    misty.click(&put, "Accept").await;
    table
        .ruling("set")
        .with("pokemon", "Fido")
        .with("hp", 10)
        .await;
    while !awaited(&[&ash, &misty])
        .await
        .unwrap()
        .1
        .text()
        .contains("trainer action")
    {
        let (player, status) = awaited(&[&ash, &misty]).await.unwrap();
        click_best(player, &status, &["Hold"]).await;
    }

    // The first passes the trainers' step for both.
    use_move(&ash, "Jab").await;
    use_move(&ash, "Tap").await;
    use_move(&misty, "Tap").with("target", "Rex").await;

    let story = ash.slash("audit battle").await;
    story
        .assert_says("Rex declares Jab")
        .assert_says("Fido declares Tap");
}

#[tokio::test]
async fn those_above_the_cap_sit_out() {
    let table = Table::open().await;
    table.gm.slash("setup rules").with("rules", "guild").await;
    let [ash, misty] = ["ash", "misty"].map(|name| table.server.member(name));
    for (member, species, level) in [
        (&ash, "Mewtwo", 70),
        (&ash, "Pidgey", 20),
        (&misty, "Lapras", 21),
    ] {
        member
            .slash("sheet new")
            .with("species", species)
            .with("level", level)
            .await;
    }
    table
        .refuses(ash.slash("battle start").with("size", 2), "for a duel")
        .await;
    table
        .refuses(challenge(&ash, &misty).with("cap", "Ace"), "level")
        .await;

    let put = challenge(&ash, &misty).with("cap", "Lv. 20").await;
    put.assert_says("above Lv 20 sit it out");
    table
        .refuses(misty.click(&put, "Accept"), "at Lv 20 or below")
        .await;
    misty.slash("sheet new").with("species", "Staryu").await;
    let start = misty.click(&put, "Accept").await;
    start
        .assert_says("sends out Pidgey")
        .assert_says("sends out Staryu")
        .assert_lacks("in reserve");
}
