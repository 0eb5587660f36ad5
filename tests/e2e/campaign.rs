//! Campaigns and their expeditions.

use crate::table::*;

#[tokio::test]
async fn an_evening_runs_from_setup_to_a_duel_unseen_by_another_campaign() {
    let table = Table::with_dummy().await;
    let gm = &table.gm;
    gm.slash("setup rules").with("rules", "expeditions").await;
    let pack = gm.slash("setup encounter").with("species", "Dummy");
    pack.with("count", 2).await.assert_says("2 × Dummy");
    let ball = gm.slash("setup ball").with("name", "Sure Ball");
    ball.with("catch_score", 1)
        .with("always_catches", true)
        .await;
    let kit = gm.slash("setup kit").with("item", "Sure Ball");
    kit.with("count", 1).await;

    let woods = table.server.general.thread("Viridian Forest");
    let ash = table.player("ash", "Rex").await.in_channel(&woods);
    let misty = table.player("misty", "Bubbles").await.in_channel(&woods);
    let players = [&ash, &misty];
    let set_out = ash.slash("expedition start").await;
    let joined = come_along(&misty, &ash).await;
    joined.assert_says("misty joins the expedition of ash");
    let met = ash.click(&set_out, "Explore").await;
    met.assert_says("Encounter · 1d1")
        .assert_says("Wild Dummy 2 appears")
        .assert_says("misty can ask to join");
    join(&misty, &ash).await;

    for _ in players {
        let (player, status) = awaited(&players).await.unwrap();
        player.click(&status, "Tap → Wild Dummy 1").await;
    }
    ash.slash("pass").await;
    let throw = misty.slash("catch").with("ball", "Sure Ball");
    let caught = throw.with("target", "Dummy 1").await;
    caught.assert_says("misty caught Wild Dummy 1!");
    play_out(&players, KNOCK_OUT).await;
    let won = table.latest(&woods).await;
    won.assert_says("ash and misty win");
    assert_eq!(won.labels(), ["Explore"]);
    let party = misty.slash("party").await;
    party.assert_says("18/20 HP · official when the expedition ends");

    let home = ash.slash("expedition end").await;
    home.assert_says("Nature · 1d25")
        .assert_says("Dummy joins misty's party");
    misty.slash("party").await.assert_lacks("18/20");

    duel(&ash, &misty).await;
    play_out(&players, KNOCK_OUT).await;
    table.latest(&woods).await.assert_says("wins the battle");
    assert_verifies(&misty).await;
    table.assert_rolls_are_public().await;

    let johto = table.server.channel("johto");
    let (misty, gm) = (misty.in_channel(&johto), gm.in_channel(&johto));
    table.refuses(misty.slash("party"), "no Pokémon yet").await;
    table.refuses(misty.slash("bag"), "Empty").await;
    table.refuses(fight(&misty, "Dummy"), "Dummy").await;
    table
        .refuses(gm.slash("audit history"), "Nothing yet")
        .await;
    table.refuses(gm.slash("audit rolls"), "none").await;
    gm.slash("setup show").await.assert_lacks("Sure Ball");
}

#[tokio::test]
async fn wounds_last_on_an_expedition_and_medicine_works_between_battles() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    table
        .refuses(ash.slash("expedition explore"), "/expedition start")
        .await;
    table
        .gm
        .slash("setup encounter")
        .await
        .assert_says("nothing");
    ash.slash("expedition start").await;
    fight(&ash, "Dummy").await;
    let hurt = table.ruling("set").with("pokemon", "Rex").with("hp", 9);
    hurt.with("status", "Poison").await;
    table
        .refuses(ash.slash("expedition end"), "in a battle")
        .await;
    play_out(&[&ash], KNOCK_OUT).await;
    ash.slash("party").await.assert_says("9/20 HP · Poison");

    let quiet = ash.slash("expedition explore").await;
    quiet
        .assert_says("nothing appears")
        .assert_says("Poison: 8/20 HP");
    let potion = ash.slash("bag").with("use", "potion").await;
    potion.assert_says("ash uses Potion on Rex: 8 → 10 HP");
    let ball = ash.slash("bag").with("use", "Poke Ball");
    table.refuses(ball, "not medicine").await;

    ash.slash("expedition end").await;
    ash.slash("party")
        .await
        .assert_says("20/20")
        .assert_lacks("Poison");
    let wasted = ash.slash("bag").with("use", "Potion");
    table.refuses(wasted, "stays in your bag").await;
}

#[tokio::test]
async fn a_forfeit_ends_the_expedition_and_loses_its_catches() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    table.give(&ash, "Master Ball", 1).await;
    ash.slash("expedition start").await;
    fight(&ash, "Dummy").await;
    play_out(&[&ash], &["Throw Master Ball", "Hold"]).await;
    let peek = ash.slash("sheet show").with("pokemon", "Dummy");
    table.refuses(peek, "not official yet").await;

    fight(&ash, "Dummy").await;
    let lost = ash.slash("battle forfeit").await;
    lost.assert_says("ends ash's expedition, and Dummy is lost.");
    ash.slash("party").await.assert_lacks("Dummy");
    table
        .refuses(ash.slash("expedition end"), "not on an expedition")
        .await;
}

#[tokio::test]
async fn forum_posts_share_a_campaign_and_links_join_channels() {
    let table = Table::open().await;
    let forum = table.server.forum("adventures");
    let ash = table.server.member("ash");
    let [first, second] = ["Day 1", "Day 2"].map(|name| ash.in_channel(&forum.thread(name)));
    adopt(&first, "Fido").await;
    second.slash("party").await.assert_says("Fido");
    adopt(&ash, "Rex").await;
    ash.slash("party").await.assert_lacks("Fido");

    let link = || table.gm.slash("setup link").with("channel", &forum);
    link().await.assert_says("linked");
    table.refuses(link(), "already plays this campaign").await;
    second
        .slash("party")
        .await
        .assert_says("Rex")
        .assert_lacks("Fido");
    let settings = table.gm.slash("setup show").await;
    settings.assert_says(&format!("<#{}> linked", forum.id));

    table
        .refuses(table.gm.slash("setup unlink"), "not linked")
        .await;
    table
        .gm
        .in_channel(&first.channel)
        .slash("setup unlink")
        .await;
    second.slash("party").await.assert_says("Fido");
}

#[tokio::test]
async fn channels_of_one_category_are_campaigns_of_their_own() {
    let table = Table::open().await;
    let category = table.server.category("Regions");
    let ash = table.server.member("ash");
    let [kanto, johto] = ["kanto", "johto"].map(|name| ash.in_channel(&category.channel(name)));
    adopt(&kanto, "Rex").await;
    table.give(&kanto, "Revive", 1).await;
    table.refuses(johto.slash("party"), "no Pokémon yet").await;
    table.refuses(johto.slash("bag"), "Empty").await;
}

#[tokio::test]
async fn a_pokemon_in_battle_can_be_edited_elsewhere_but_not_released() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    adopt(&ash, "Fido").await;
    let away = ash.in_channel(&ash.channel.thread("Route 2"));
    let confirm = away.slash("sheet delete").with("pokemon", "Rex").await;
    fight(&ash, "Dummy").await;

    let there = format!("<#{}>", ash.channel.id);
    for action in [away.slash("catch"), away.click(&confirm, "Release Rex")] {
        table.refuses(action, &there).await;
    }
    let edit = away.slash("sheet edit").with("pokemon", "Rex");
    let edited = edit.with("forget", "Finish").await;
    edited.assert_says("keeps its own copy");
    use_move(&ash, "Finish").await.assert_says("faints");
}

#[tokio::test]
async fn the_game_can_change_and_its_sheets_wait_for_its_return() {
    let table = Table::open().await;
    let ash = table.player("ash", "Rex").await;
    let rules = |game| table.gm.slash("setup rules").with("rules", game);
    table.refuses(rules("chess"), "chess").await;
    rules("Guild").await.assert_says("kept for its return");
    table.refuses(ash.slash("party"), "no Pokémon yet").await;
    rules("expeditions").await;
    ash.slash("party").await.assert_says("Rex");
}

#[tokio::test]
async fn roll_takes_expressions_and_a_sheets_pools() {
    let table = Table::open().await;
    let ash = table.player("ash", "Rex").await;
    let roll = |dice| ash.slash("roll").with("dice", dice);

    let plain = roll("3d1+4").with("say", "For the gate").await;
    plain
        .assert_says("For the gate")
        .assert_says("1 1 1")
        .assert_says("4 = 7")
        .assert_says("commitment");
    roll("dex+athletic")
        .await
        .assert_says("#2 ash's Rex")
        .assert_says("2d6");
    (roll("Clever+Medicine # To bind a paw").await)
        .assert_says("To bind a paw")
        .assert_says("#3 ash ·")
        .assert_says("3d6");
    (roll("dex+athletic").with("pokemon", "me").await).assert_says("#4 ash ·");
    roll("1d1+Dex").await.assert_says("Dex 2 = 3");
    roll("(1+2)d1>0").await.assert_says("3 at 1 or more");
    roll("0d6").await.assert_says("no dice to roll");
    table.refuses(roll("1d0"), "A die has from 1").await;
    table.refuses(roll("100000d6"), "at most").await;
    table.refuses(roll("banana"), "banana").await;
    table.assert_rolls_are_public().await;
}

#[tokio::test]
async fn a_battle_goes_back_to_the_forum_with_its_rolls_and_narration() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    fight(&ash, "Dummy").await;
    use_move(&ash, "Jab").with("say", "[url=x]Now![/url]").await;
    let last = ash.slash("battle forfeit").await;
    let rolls = table.count("SELECT count(*) FROM rolls").await;

    for (format, heading) in [
        ("bbcode", "[b]Rex uses Jab"),
        ("markdown", "**Rex uses Jab"),
    ] {
        let export = ash.slash("battle export").with("format", format).await;
        let text = export.files[0].text();
        assert!(text.contains(heading) && text.contains("Now!"), "{text}");
        assert!(!text.contains("[url=x]"), "{text}");
        assert!((1..=rolls).all(|number| text.contains(&format!("\n#{number} "))));
        assert!(text.contains(&word_after(&last, "secret ")));
    }
}

#[tokio::test]
async fn a_running_battle_keeps_its_game_when_the_campaigns_changes() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    table.give(&ash, "Master Ball", 1).await;
    fight(&ash, "Dummy").await;
    let rules = |game| table.gm.slash("setup rules").with("rules", game);
    rules("guild").await;
    play_out(&[&ash], &["Throw Master Ball", "Hold"]).await;
    assert_verifies(&ash).await;
    table.refuses(ash.slash("party"), "no Pokémon yet").await;
    rules("expeditions").await;
    ash.slash("party").await.assert_says("2 · Dummy");
    ash.slash("bag").await.assert_lacks("Master Ball");
}

#[tokio::test]
async fn a_party_that_has_fainted_must_be_revived_or_go_home() {
    let table = Table::open().await;
    table.store_opponent("Brute the Machop", &[FINISH]).await;
    let ash = table.player("ash", "Rex").await;
    ash.slash("expedition start").await;
    fight(&ash, "Brute").await;
    let lost = ash.slash("hold").await;
    lost.assert_says("Wild Brute wins");
    table
        .refuses(ash.click(&lost, "Explore"), "Revive one")
        .await;
    table.refuses(ash.slash("battle start"), "revive one").await;
    table.give(&ash, "Revive", 1).await;
    ash.slash("bag")
        .with("use", "Revive")
        .await
        .assert_says("0 → 1 HP");
    fight(&ash, "Brute").await.assert_says("1/20");
}
