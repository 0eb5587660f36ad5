//! `/setup`, and the moderated play that it can ask for.

use crate::standin::Permissions;
use crate::table::*;

#[tokio::test]
async fn settings_are_posted_and_shown_and_take_effect() {
    let table = Table::open().await;
    let ash = table.server.member("ash");
    let setup = |command| table.gm.slash(&format!("setup {command}"));
    let starters = |list| setup("starters").with("species", list);
    let house_rule = |value| {
        setup("house-rule")
            .with("name", "special defense")
            .with("value", value)
    };

    table
        .refuses(starters("Mudkip, Torchik"), "Did you mean Torchic")
        .await;
    table.refuses(house_rule("luck"), "insight").await;
    table
        .refuses(
            setup("encounter").with("species", "Mew").with("weight", 0),
            "not on",
        )
        .await;
    let keepsake = setup("item").with("name", "poke ball");
    table.refuses(keepsake, "keeps its kind").await;
    let values = table.gm.autocomplete("setup house-rule", "value", "");
    assert_eq!(
        values.with("name", "special-defense").await.choices().len(),
        3
    );
    for change in [
        starters("mudkip; torchic"),
        house_rule("insight"),
        setup("kit").with("item", "Potion").with("count", 0),
        setup("kit").with("item", "great ball").with("count", 2),
        setup("deadline").with("hours", 1).with("action", "attack"),
        setup("encounter")
            .with("species", "zubat")
            .with("rank", "Beginner")
            .with("weight", 3),
    ] {
        assert!(!change.await.assert_says("Staff:").ephemeral);
    }
    let settings = ash.slash("setup show").await;
    settings
        .assert_says("special-defense: insight")
        .assert_says("1 hour, then the first usable move")
        .assert_says("1–3: Zubat (Beginner)");

    let offer = ash.slash("battle start").await;
    assert_eq!(offer.labels(), ["Mudkip", "Torchic"]);
    let battle = ash.click(&offer, "Torchic").await;
    battle
        .assert_says("2 × Great Ball, 5 × Poké Ball.")
        .assert_says("**Wild Zubat** · Beginner");
}

#[tokio::test]
async fn the_bot_itself_checks_who_is_staff() {
    let table = Table::with_dummy().await;
    let role = table.server.role("Rangers", Permissions::empty());
    let ash = table.player("ash", "Rex").await;
    let jenny = table.server.member("jenny").with_role(role);
    fight(&ash, "Dummy").await;
    let gm = |command| {
        jenny
            .slash(&format!("gm {command}"))
            .with("reason", "Because")
    };
    for action in [
        gm("undo"),
        gm("end"),
        gm("repost"),
        gm("approve"),
        gm("act").with("choice", "Tap"),
        gm("set").with("pokemon", "Rex").with("hp", 1),
        gm("give")
            .with("player", &jenny)
            .with("item", "Master Ball"),
        gm("battle").with("player", &jenny),
        jenny.slash("gm check").with("opponent", "Dummy"),
        jenny.slash("setup rules").with("rules", "guild"),
        jenny
            .slash("setup forget")
            .with("player", &ash)
            .with("confirm", true),
        jenny.slash("audit posts"),
        jenny
            .slash("setup kit")
            .with("item", "Potion")
            .with("count", 9),
        jenny.slash("audit export").with("dice_log", true),
    ] {
        table.refuses(action, "Only staff").await;
    }
    assert!(suggestions(&jenny, "gm act", "choice", "").await.is_empty());

    table.gm.slash("setup staff").with("role", role).await;
    gm("end").await.assert_says("jenny ended the battle");
    let purge = jenny
        .slash("setup purge")
        .with("confirm", "delete everything");
    table.refuses(purge, "Manage Server").await;
    table
        .refuses(jenny.slash("setup staff"), "Manage Server")
        .await;
    table.gm.slash("setup staff").await.assert_says("removed");
    table.refuses(gm("approve"), "Only staff").await;
}

#[tokio::test]
async fn under_moderation_sheets_and_edits_of_power_wait_for_approval() {
    let table = Table::open().await;
    let gm = &table.gm;
    gm.slash("setup play").with("mode", "moderated").await;
    let ash = table.player("ash", "Rex").await;
    let notice = table.latest(&ash.channel).await;
    notice.assert_says("/gm approve").assert_lacks("Rex");
    table
        .refuses(ash.slash("battle start"), "waits for approval")
        .await;
    let edit = || ash.slash("sheet edit").with("pokemon", "Rex");

    let queue = gm.slash("gm approve").await;
    queue.assert_says("Rex (ash, new sheet)");
    let approve = &queue.button("Approve").unwrap().custom_id;
    table
        .refuses(ash.click_id(&notice, approve), "Only staff")
        .await;
    edit().with("field", "HP").with("value", "50").await;
    table
        .refuses(gm.click(&queue, "Approve"), "has changed since")
        .await;
    let queue = gm.slash("gm approve").await;
    gm.click(&queue, "Approve")
        .await
        .assert_says("approved ash's Rex");
    ash.slash("party")
        .await
        .assert_says("1 · Rex")
        .assert_says("50/50");

    edit()
        .with("field", "HP")
        .with("value", "99")
        .await
        .assert_says("waits");
    edit().with("nickname", "King").await.assert_says("saved");
    ash.slash("party")
        .await
        .assert_says("King")
        .assert_says("50/50");
    gm.slash("gm approve")
        .await
        .assert_says("Becomes")
        .assert_says("HP 99");
    let reject = table
        .ruling("approve")
        .with("pokemon", "King")
        .with("reject", true);
    reject
        .await
        .assert_says("rejected ash's King (edit). Reason: As agreed");
    ash.slash("party")
        .await
        .assert_says("50/50")
        .assert_lacks("waits");
    gm.slash("gm approve").await.assert_says("Nothing waits");
    let score = ash
        .slash("trainer")
        .with("score", "Medicine")
        .with("value", 9);
    table.refuses(score, "moderated").await;
}

#[tokio::test]
async fn under_moderation_a_chosen_opponent_is_practice_and_catches_can_wait() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    let play = table.gm.slash("setup play").with("mode", "moderated");
    play.with("approval", true).await;
    table.give(&ash, "Master Ball", 1).await;
    table.give(&ash, "Max Potion", 1).await;
    adopt(&table.gm, "Prof").await;
    table.gm.slash("party").await.assert_lacks("waits");

    fight(&ash, "Dummy").await.assert_says("This is practice");
    table
        .refuses(ash.slash("catch"), "nothing can be caught")
        .await;
    table
        .ruling("set")
        .with("pokemon", "Rex")
        .with("hp", 5)
        .await;
    for _ in 0..200 {
        let (_, status) = awaited(&[&ash]).await.unwrap();
        let step = click_best(&ash, &status, &["Max Potion", "Hold"]).await;
        if step.text().contains("5 → 20 HP") {
            break;
        }
    }
    assert!(ash.channel.transcript().contains("uses Max Potion on Rex"));
    ash.slash("battle forfeit").await;
    ash.slash("bag").await.assert_says("1 × Max Potion");

    let staged = table
        .ruling("battle")
        .with("player", &ash)
        .with("opponent", "Dummy")
        .await;
    assert_eq!(staged.assert_lacks("practice").pings, [ash.ping()]);
    play_out(&[&ash], &["Throw Master Ball", "Hold"]).await;
    table
        .latest(&ash.channel)
        .await
        .assert_says("waits for staff");
    let queue = suggestions(&table.gm, "gm approve", "pokemon", "").await;
    assert_eq!(queue, ["Dummy (ash, catch)"]);
    let approved = table.ruling("approve").with("pokemon", &queue[0]).await;
    approved
        .assert_says("Nature")
        .assert_says("Dummy joins ash's party");
}

#[tokio::test]
async fn homebrew_is_played_in_its_campaign_alone() {
    let table = Table::open().await;
    let (gm, ash) = (&table.gm, table.server.member("ash"));
    let form = gm.slash("setup homebrew").await;
    let broken = gm.submit(form.modal(), &[("Paste", "Species: Blob\nType: Jelly")]);
    table.refuses(broken, "Line 1, Stats").await;
    let homebrew = include_str!("../../sheets/homebrew.txt");
    let added = gm
        .slash("setup homebrew")
        .with_file("file", "ours.txt", homebrew);
    added.await.assert_says("Mossling");
    let brew = gm
        .slash("setup item")
        .with("name", "Moss Tea")
        .with("hp", 3);
    brew.with("cures", "burn, poison").await;

    let dex = |name| ash.slash("dex").with("name", name);
    dex("moss toss").await.assert_says("Grass");
    dex("moss tea")
        .await
        .assert_says("3 HP")
        .assert_says("Burn");
    let away = ash.in_channel(&table.server.channel("johto"));
    table.refuses(fight(&away, "Mossling"), "no species").await;

    gm.slash("setup starters").with("species", "Mossling").await;
    let offer = fight(&ash, "Mossolith").await;
    ash.click(&offer, "Mossling")
        .await
        .assert_says("Wild Mossolith");
    let remove = |name| gm.slash("setup remove").with("name", name);
    table
        .refuses(remove("Mossling"), "is in the starters")
        .await;
    remove("Mossolith").await.assert_says("removed Mossolith");
    table.refuses(dex("Mossolith"), "There is no").await;
    (remove("Moss Toss").await).assert_says("which Mossling can no longer learn");
    ash.slash("hold").await.assert_says("Wild Mossolith uses");
}

#[tokio::test]
async fn homebrew_in_expeditions_terms_has_its_picture_and_explains_a_missing_move() {
    let table = Table::open().await;
    let ash = table.player("ash", "Rex").await;
    let homebrew = "Species: Foxglow\nBased on: Vulpix\nBase HP: 6\nStarter: Beguile, Old Pact\n\
        Image: https://example.com/fox.png\n\
        Move: Beguile\nBased on: Ember\nTo-Hit: Ins+Allure\n\
        Move: Old Pact\nBased on: Growl\nEffects: The spirits decide.";
    let why = "Foxglow does not know Old Pact: it needs a ruling";
    let added = table.gm.slash("setup homebrew");
    (added.with_file("file", "ours.txt", homebrew).await).assert_says(why);

    let gift = table.gm.slash("gm give").with("player", &ash);
    (gift
        .with("reason", "A prize")
        .with("species", "Foxglow")
        .await)
        .assert_says(why);
    let card = ash.slash("sheet show").with("pokemon", "Foxglow").await;
    card.assert_says("Beguile").assert_says("Ins+Allure");
    assert_eq!(
        card.embeds[0].thumbnail.as_deref(),
        Some("https://example.com/fox.png")
    );
}

#[tokio::test]
async fn a_rival_fields_a_stored_team_that_cannot_be_caught_or_fled() {
    let table = Table::open().await;
    let team = sheet("Ace the Pidgey", &[POSE]) + &sheet("Deuce the Abra", &[POSE]);
    import(&table.gm, &team)
        .with("rival", "Gary")
        .await
        .assert_says("Gary");
    let ash = table.player("ash", "Rex").await;
    fight(&ash, "gary").await.assert_says("Gary sends out Ace");
    table.refuses(ash.slash("catch"), "Only wild Pokémon").await;
    table.refuses(ash.slash("run"), "forfeit instead").await;
    use_move(&ash, "Finish")
        .await
        .assert_says("Gary sends out Deuce");
    use_move(&ash, "Finish").await.assert_says("ash wins");

    table.gm.slash("setup show").await.assert_says("Gary");
    table.gm.slash("setup remove").with("name", "Gary").await;
    table.refuses(fight(&ash, "Gary"), "no species").await;
}
