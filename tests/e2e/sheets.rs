//! Sheets as players bring them, and the party, bag, trainer and dex around them.

use crate::standin::Member;
use crate::table::*;

const PIKACHU: &str = include_str!("../../sheets/expeditions/pikachu.txt");

async fn exported(member: &Member, format: &str) -> String {
    let export = member.slash("sheet export").with("format", format).await;
    export.files[0].text().to_owned()
}

#[tokio::test]
async fn every_way_of_pasting_a_sheet_gives_the_same_pokemon() {
    let table = Table::open().await;
    let ash = table.server.member("ash");
    import(&ash, PIKACHU)
        .await
        .assert_says("It is in your party");
    let clean = exported(&ash, "text").await;
    let pastes = [
        PIKACHU.replace('\t', "    "),
        PIKACHU.replace('\n', "\r\n"),
        format!("\u{FEFF}{PIKACHU}"),
        PIKACHU.replace(' ', "\u{A0}"),
        PIKACHU.replace("Strength", "[b]Strength[/b]"),
        format!("```\n{PIKACHU}```"),
        format!("My first partner!\n\n{PIKACHU}"),
        PIKACHU.replace('⬤', "●").replace('⭘', "○"),
        exported(&ash, "bbcode").await,
    ];
    for (number, paste) in pastes.iter().enumerate() {
        let player = table.server.member(&format!("player{number}"));
        import(&player, paste).await.assert_says("Imported 1");
        assert_eq!(exported(&player, "text").await, clean, "{paste}");
    }
}

#[tokio::test]
async fn a_sheet_too_long_for_one_field_is_pasted_in_parts() {
    let table = Table::open().await;
    let (ash, misty) = (table.server.member("ash"), table.server.member("misty"));
    let team = ["A", "B", "C", "D", "E", "F", "G"].map(|name| PIKACHU.replace("Sparky", name));
    let team = team.join("\n");
    import(&misty, &team).await.assert_says("in your box");

    let characters: Vec<_> = team.chars().collect();
    let parts: Vec<_> = characters.chunks(4000).map(String::from_iter).collect();
    let labels = ["Paste here", "Part 2", "Part 3", "Part 4"].into_iter();
    let fields: Vec<_> = labels.zip(parts.iter().map(String::as_str)).collect();
    assert!(fields.len() > 1);
    let form = ash.slash("sheet import").await;
    ash.submit(form.modal(), &fields)
        .await
        .assert_says("Imported 7");
    assert_eq!(exported(&ash, "text").await, exported(&misty, "text").await);
}

#[tokio::test]
async fn a_broken_import_names_its_cause_and_stores_nothing() {
    let table = Table::open().await;
    let ash = table.server.member("ash");
    let good = sheet("Rex the Eevee", &[TAP]);
    let long_name = good.replace("Rex", &"é🙂".repeat(150));
    for (text, cause) in [
        (
            good.replace("Strength 2", "Strength banana"),
            "Line 4, Strength",
        ),
        (
            format!("{PIKACHU}\n{}", good.replace("Vitality 2\n", "")),
            "Vitality",
        ),
        (long_name, "at most 40 characters"),
        ("x".repeat(1_100_000), "1 MB"),
    ] {
        table.refuses(import(&ash, &text), cause).await;
    }
    let picture = ash
        .slash("sheet import")
        .with_file("file", "sheet.png", *b"\x89PNG\xFF\x00");
    table.refuses(picture, "not plain text").await;
    table
        .refuses(import(&ash, &good).with("opponent", true), "Only staff")
        .await;
}

#[tokio::test]
async fn a_nickname_of_markup_is_shown_as_its_characters() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    let nickname = "**@everyone** [x](https://example.com)";
    let rename = ash.slash("party").with("pokemon", "Rex");
    rename.with("nickname", nickname).await;
    fight(&ash, "Dummy").await;
    let round = use_move(&ash, "Jab").with("say", "@here <@&1>").await;
    round.assert_says(r"\*\*\@everyone\*\* \[x\](https\://example.com)");
    ash.slash("audit rolls").await;
    for message in table.discord.messages() {
        assert_eq!(message.assert_lacks("[x](").assert_lacks("<@&").pings, []);
    }
}

#[tokio::test]
async fn a_sheet_grows_by_ranks_points_moves_and_evolution() {
    let table = Table::open().await;
    let ash = table.server.member("ash");
    let made = ash.slash("sheet new").with("species", "charmander").await;
    made.assert_says("Charmander is yours");
    let edit = |name| ash.slash("sheet edit").with("pokemon", name);

    table
        .refuses(edit("Charmander"), "Say what to change")
        .await;
    table
        .refuses(edit("Charmander").with("spend", "Dexterity"), "point")
        .await;
    table
        .refuses(edit("Charmander").with("learn", "Surf"), "Surf")
        .await;
    table
        .refuses(edit("Charmander").with("image", "javascript:x"), "http")
        .await;
    table
        .refuses(edit("Mew").with("rank", "Ace"), "no Pokémon of yours")
        .await;

    let grown = edit("Charmander")
        .with("rank", "Amateur")
        .with("spend", "Insight");
    grown
        .with("learn", "Fire Fang")
        .await
        .assert_says("The sheet is saved");
    let evolved = edit("Charmander").with("evolve", "next").await;
    evolved.assert_says("Charmander evolves.");
    let named = edit("Charmeleon").with("nickname", "Blaze").await;
    named.assert_says("Charmeleon is named Blaze.");
    let shown = ash.slash("sheet show").await;
    shown
        .assert_says("Blaze")
        .assert_says("Amateur")
        .assert_says("Fire Fang");

    let before = exported(&ash, "bbcode").await;
    import(&ash, &before).with("replace", true).await;
    assert_eq!(exported(&ash, "bbcode").await, before);
    let history = ash.slash("audit history").await;
    history
        .assert_says("learns Fire Fang")
        .assert_says("imported anew");
}

#[tokio::test]
async fn a_party_holds_six_in_order_and_the_box_holds_the_rest() {
    let table = Table::open().await;
    let (ash, misty) = (table.server.member("ash"), table.server.member("misty"));
    for species in [
        "Mewtwo",
        "Mew",
        "Rattata",
        "Rattata",
        "flabebe",
        "mr mime",
        "alolan vulpix",
    ] {
        let made = ash.slash("sheet new").with("species", species).await;
        made.assert_says("is yours");
    }
    let party = ash.slash("party").await;
    party.assert_says("4 · Rattata 2").assert_says("Box (1)");
    let change = |name| ash.slash("party").with("pokemon", name);
    change("Mew").await.assert_lacks("Mewtwo");

    let vulpix = suggestions(&ash, "party", "pokemon", "vul").await.remove(0);
    table
        .refuses(change(&vulpix).with("position", 1), "Box one first")
        .await;
    change("Mew").with("box", true).await.assert_says("Box (2)");
    let led = change(&vulpix).with("position", 1).await;
    led.assert_says(&format!("1 · {vulpix}"))
        .assert_says("2 · Mewtwo");

    let confirm = change("Rattata 2").with("release", true).await;
    let theirs = misty.slash("sheet delete").with("pokemon", "Mew");
    table
        .refuses(theirs.with("player", &ash), "Only staff")
        .await;
    ash.click(&confirm, "Release").await.assert_says("released");
    table
        .refuses(ash.click(&confirm, "Release"), "not found")
        .await;
    let seen = misty.slash("party").with("player", &ash).await;
    seen.assert_says("Rattata").assert_lacks("Rattata 2");
}

#[tokio::test]
async fn a_large_box_is_paged() {
    let table = Table::open().await;
    let ash = table.server.member("ash");
    let herd = (1..=30).map(|number| sheet(&format!("Pet{number} the Eevee"), &[TAP]));
    import(&ash, &herd.collect::<String>())
        .await
        .assert_says("Imported 30");
    let first = ash.slash("party").await;
    first.assert_says("Box (24)").assert_lacks("Pet30");
    let second = ash.click(&first, "Next").await;
    assert_eq!(second.assert_says("Pet30").id, first.id);
}

#[tokio::test]
async fn a_trainer_has_a_name_and_scores_that_count_in_battle() {
    let table = Table::with_dummy().await;
    let ash = table.player("ash", "Rex").await;
    let trainer = || ash.slash("trainer").with("score", "athletic");
    table.refuses(trainer(), "together with value").await;
    let card = trainer().with("value", 4).with("name", "Red").await;
    card.assert_says("Red").assert_says("Athletic 4");
    fight(&ash, "Dummy").await.assert_says("Red sends out Rex");
    ash.slash("hold").await;
    ash.slash("run")
        .await
        .assert_says("Dex 2 + Athletic 4 = 6d6");
}

#[tokio::test]
async fn the_dex_knows_species_moves_items_types_and_rules() {
    let table = Table::open().await;
    let ash = table.server.member("ash");
    for (typed, words) in [
        ("flabebe", "Flabébé"),
        ("mr mime", "Mr. Mime"),
        ("alolan vulpix", "Ice"),
        ("THUNDERSHOCK", "Paralysis"),
        ("great ball", "Catch Score 6"),
        ("ghost", "Useless against Normal"),
        ("psychic", "Psychic type"),
        ("pikachoo", "Did you mean Pikachu"),
        ("Eevees", "Did you mean Eevee?"),
        ("25", "Pikachu"),
        ("#9999", "No species has the national number"),
        ("hi jump kick", "High Jump Kick"),
        ("levitate", "Gastly"),
        ("sleep", "Sleep"),
        ("clash", "Evade and Clash"),
    ] {
        let entry = ash.slash("dex").with("name", typed).await;
        assert!(entry.assert_says(words).ephemeral);
    }
    (ash.slash("dex").with("name", "Poke Ball").await)
        .assert_says("Catch Score 4")
        .assert_lacks("Held item");
    let rule = suggestions(&ash, "dex", "name", "").await.remove(0);
    let entry = ash.slash("dex").with("name", &rule).await;
    assert_eq!(entry.embeds[0].title, rule);

    table.gm.slash("setup rules").with("rules", "guild").await;
    for (typed, words) in [
        ("Levitate", "off the ground"),
        ("toxic orb", "poison"),
        ("rain", "Weather"),
    ] {
        ash.slash("dex")
            .with("name", typed)
            .await
            .assert_says(words);
    }
}
