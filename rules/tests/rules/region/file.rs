use itertools::Itertools;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use tallgrass_rules::region::{Event, MAX_REGION_BYTES, Skill};
use tallgrass_rules::ruleset::Grade;

use super::*;

/// Has every key.
const FULL: &str = r#"currency = "coins"
starting_money = 500

[shop]
"Poké Ball" = 200
"Rare Candy" = { price = 1000, sell = 0, weekly_limit = 2 }
Nugget = { sell = 5000 }

[rewards]
wild_win = { money = 20 }
duel_win = { money = 50, weekly_limit = 3 }
rival_win = { items = { Potion = 1 } }

[losses]
money = 10
items = { Potion = 1 }
money_percent = 50
catches = true

[advancement]
evolve = [{ items = { "Rare Candy" = 5 } }, { into = ["Flareon", "Arcanine"], money = 1, rank = "Ace" }]
rank_up = { into = "Beginner", wins = 10, expeditions = 2 }

[[area]]
name = "Mistwood"
text = "Fog."
explorations = 5
reward = { money = 100 }

[[area.entry]]
weight = 6
pokemon = "Oddish"
rank = "Beginner"
count = 2
hidden = true

[[area.entry]]
weight = 2
text = "Something glints."
find = { items = { Potion = 1 } }

[[area.entry]]
weight = 2
check = { pool = "Dex+Athletic", needs = 2, success = { text = "Over.", money = 50 }, failure = { damage = 1, lose = { money = 5 } } }

[[area.entry]]
weight = 1
rival = "Flint"

[[rival]]
name = "Flint"
skill = "expert"
team = ["Onix"]
rank = "Ace"
reward = { money = 1000, badge = "Boulder Badge" }
"#;

#[track_caller]
fn error(text: &str) -> String {
    read_in(Rules::default(), text).unwrap_err().to_string()
}

#[test]
fn a_file_in_the_canonical_form_is_written_back_to_the_letter() {
    assert_eq!(region(FULL).write(Rules::default().info().scale), FULL);
}

#[test]
fn it_means_what_it_says() {
    let Region {
        economy,
        areas,
        rivals,
        ..
    } = region(FULL);
    let wares = economy
        .shop
        .iter()
        .map(|it| (it.price, it.sell, it.weekly_limit));
    assert_eq!(
        wares.collect_vec(),
        [
            (Some(200), 100, None),
            (Some(1000), 0, Some(2)),
            (None, 5000, None)
        ]
    );
    assert_eq!(economy.duel_win.goods, purse(50, &[]));
    let oddish = Event::Pokemon {
        name: "Oddish".to_owned(),
        grade: Some(Grade(2)),
        count: 2,
    };
    assert_eq!(areas[0].entries[0].event, oddish);
    assert_eq!(rivals[0].skill, Skill::Expert);
    assert_eq!(
        rivals[0].reward.goods.in_words(&economy.currency),
        "1000 coins, the Boulder Badge"
    );
}

#[test]
fn every_key_but_a_name_is_optional() {
    let bare = region("[[area]]\nname = 'A'\nentry = [{}, { check = {} }]\n[[rival]]\nname = 'B'");
    assert_eq!(
        bare.areas[0].table().map(|it| it.0).collect_vec(),
        [1..=1, 2..=2]
    );
    assert_eq!(
        error("\n[[area]]\nexplorations = 2"),
        "Line 2, area: This needs a name."
    );
}

#[test]
fn an_error_names_the_line_and_the_key_and_suggests_the_nearest_name() {
    for (right, wrong, start, hint) in [
        (
            "starting_money",
            "startng_money",
            "Line 2, startng_money",
            "Did you mean starting_money?",
        ),
        (
            "\"Poké Ball\"",
            "\"Pokey Ball\"",
            "Line 5, Pokey Ball",
            "Did you mean Poké Ball",
        ),
        (
            "= 200",
            "= -200",
            "Line 5, Poké Ball",
            "from 0 to 999999999",
        ),
        ("= 200", "= 2.5", "Line 5, Poké Ball", "whole number"),
        (
            "= 200",
            "= 99999999999999999999",
            "Line 5, Poké Ball",
            "whole number",
        ),
        ("sell = 0", "sell = 1001", "Line 6, sell", "from 0 to 1000"),
        ("Nugget", "pokeball", "Line 7, pokeball", "twice"),
        (
            "\"Arcanine\"",
            "\"Arcanin\"",
            "Line 21, into",
            "Did you mean Arcanine",
        ),
        ("\"Fog.\"", "“Fog.”", "Line 26, text", "straight quotes"),
        (
            "weight = 6",
            "wieght = 6",
            "Line 31, wieght",
            "Did you mean weight?",
        ),
        (
            "weight = 6",
            "weight = 0",
            "Line 31, weight",
            "from 1 to 1000",
        ),
        (
            "\"Oddish\"",
            "\"Odish\"",
            "Line 32, pokemon",
            "Did you mean Oddish",
        ),
        (
            "rank = \"Beginner\"",
            "level = 5",
            "Line 33, level",
            "write rank",
        ),
        (
            "hidden = true",
            "find = { money = 1 }",
            "Line 35, find",
            "together with pokemon",
        ),
        (
            "hidden = true",
            "hidden = \"yes\"",
            "Line 35, hidden",
            "true or false",
        ),
        (
            "Athletic",
            "Athletc",
            "Line 44, pool",
            "Did you mean Athletic?",
        ),
        ("Dex+Athletic", "2d", "Line 44, pool", "dice"),
        (
            "rival = \"Flint\"",
            "rival = \"Flnt\"",
            "Line 48, rival",
            "Did you mean Flint?",
        ),
        (
            "\"expert\"",
            "\"clever\"",
            "Line 52, skill",
            "list, sensible or expert",
        ),
        (
            "[[rival]]\nname = \"Flint\"",
            "[[rival]]\nname = \"\\uE0001\"",
            "Line 51, name",
            "printable",
        ),
    ] {
        let said = error(&FULL.replacen(right, wrong, 1));
        assert!(
            said.starts_with(start) && said.contains(hint),
            "{wrong}: {said}"
        );
    }
    let twins = "[[area]]\nname = 'Route 1'\n[[area]]\nname = 'route1'";
    assert_eq!(error(twins), "Line 4, name: Another one is called route1.");
    assert!(error("# Nothing yet").contains("sets nothing"));
}

#[test]
fn a_game_with_levels_takes_level_in_the_place_of_rank_and_has_no_pools() {
    let guild: Rules = "guild".parse().unwrap();
    let said = |text: &str| read_in(guild, text).unwrap_err().to_string();
    assert!(said(FULL).ends_with("rank: This game has levels: write level in its place."));
    let levelled = FULL
        .replace("rank = \"Ace\"", "level = 30")
        .replace("rank = \"Beginner\"", "level = 8")
        .replace("\"Beginner\"", "6");
    assert!(said(&levelled).contains("pool: Guild has no dice pools"));
    let levelled = levelled.replace("Dex+Athletic", "d20+1");
    let (read, _) = read_in(guild, &levelled.replace("rank_up", "level_up")).unwrap();
    assert_eq!(read.write(guild.info().scale), levelled);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved_or_typed() {
    let lower = FULL
        .replace("\"Oddish\"", "\"ODDISH\"")
        .replace("\"Poké Ball\"", "pokeball");
    for text in [
        FULL.replace('\n', "\r\n"),
        FULL.replace('\n', "\r"),
        FULL.replace('\n', "  \n\n\t"),
        FULL.replace("weight", "Weight")
            .replace("[shop]", "[SHOP]")
            .replace("weekly_limit", "weekly-limit"),
        format!("\nOur region, second draft\n{FULL}"),
        lower,
    ] {
        assert_eq!(region(&text), region(FULL), "{text}");
    }
    assert!(error(&format!("starting money 5\n{FULL}")).starts_with("Line 1, "));
}

#[test]
fn notes_tell_of_a_title_an_empty_area_and_a_rival_with_no_team() {
    let text = "Kanto\n[[area]]\nname = 'Void'\n[[rival]]\nname = 'Flint'";
    let (_, notes) = read_in(Rules::default(), text).unwrap();
    let ends = notes.iter().map(|note| note.rsplit(' ').next().unwrap());
    assert_eq!(ends.collect_vec(), ["title.", "Void.", "Flint."]);
}

#[test]
fn limits_on_size_and_nesting_refuse() {
    let padded = FULL.to_owned() + &" ".repeat(MAX_REGION_BYTES);
    assert_eq!(
        read_in(Rules::default(), &padded),
        Err(RegionError::TooLarge)
    );
    assert!(error(&format!("shop = {}", "[".repeat(100_000))).starts_with("Line 1"));
    let crowded = "[[area]]\nname = 'A'\n".to_owned() + &"[[area.entry]]\n".repeat(1001);
    assert_eq!(
        error(&crowded),
        "Line 1003, entry: There can be at most 1000 of these."
    );
}

#[test]
fn a_mangled_file_is_refused_at_one_of_its_lines_or_reads_back_from_its_canonical_form() {
    let scraps = [
        "", "0", "\"", "'", "é", "\n", "{", "]", "=", ".", ",", "\\n", "\\\"", " ", "7", "#",
    ];
    let (mut rng, mut accepted) = (SmallRng::seed_from_u64(13), 0);
    for _ in 0..2000 {
        let mut text = FULL.chars().map(String::from).collect_vec();
        for _ in 0..rng.random_range(1..3) {
            let at = rng.random_range(0..text.len());
            text[at] = (*scraps.choose(&mut rng).unwrap()).to_owned();
        }
        let text = text.concat();
        match read_in(Rules::default(), &text) {
            Ok((read, _)) => {
                assert_eq!(
                    region(&read.write(Rules::default().info().scale)),
                    read,
                    "{text}"
                );
                accepted += 1;
            }
            Err(RegionError::At { line, .. }) => assert!(line <= text.split('\n').count()),
            Err(other) => panic!("{other}"),
        }
    }
    assert!(accepted > 100, "only {accepted} were read");
}
