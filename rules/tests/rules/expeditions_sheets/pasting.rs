use itertools::Itertools;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use tallgrass_rules::expeditions::sheet::{Nature, Rating, SpecialDefense};
use tallgrass_rules::ruleset::Edit;
use tallgrass_rules::types::{Type, Typing};

use super::*;

#[track_caller]
fn assert_is_sparky(text: &str) {
    assert_ne!(text, SPARKY);
    assert_eq!(import(text).unwrap(), import(SPARKY).unwrap());
}

#[track_caller]
fn refusal(text: &str) -> String {
    import(text).unwrap_err().to_string()
}

fn as_digits(text: &str) -> String {
    let row = regex::Regex::new("[⬤⭘⮿]+( ⮿+)?").unwrap();
    row.replace_all(text, |dots: &regex::Captures| {
        dots[0].matches('⬤').count().to_string()
    })
    .into_owned()
}

#[test]
fn every_value_of_the_sample_is_read() {
    let sheet = read(SPARKY);
    assert_eq!(
        (sheet.name.as_str(), sheet.species.as_str(), sheet.number),
        ("Sparky", "Pikachu", 25)
    );
    assert_eq!(
        (sheet.typing, sheet.rank),
        (Typing(Type::Electric, None), Rank::Beginner)
    );
    assert_eq!(
        (sheet.nature, sheet.max_hp(), sheet.defense()),
        (Some(Nature::Impish), 5, 1)
    );
    let scores = enumset::EnumSet::<Rating>::all()
        .iter()
        .map(|rating| sheet.score(rating))
        .join("");
    assert_eq!(
        scores,
        ["23132", "11331", "0202", "2101", "0001", "2247"].concat()
    );
    assert_eq!(sheet.caps, [4, 5, 3, 4, 4]);
    assert!(sheet.moves.len() == 3 && sheet.moves.iter().all(Move::is_automated));
    assert_eq!(sheet.write(), SPARKY);
}

#[test]
#[ignore = "reads the rulebook from the folder in TALLGRASS_REFERENCE"]
fn the_rulebooks_sheet_imports_as_it_stands() {
    let folder = std::env::var("TALLGRASS_REFERENCE").unwrap();
    let rulebook = std::fs::read_to_string(format!("{folder}/rulebooks/expeditions.txt")).unwrap();
    let from = rulebook.find("Example Pokémon Sheet").unwrap();
    let post = rulebook[from..].split("[astralprogenitor]").next().unwrap();
    assert_eq!(
        read(post),
        read(&SPARKY.replace("Sparky", "Example Pokémon"))
    );
}

#[test]
fn the_sample_team_imports_with_its_one_ruling_noted() {
    let team = import(include_str!("../../../../sheets/expeditions/team.txt")).unwrap();
    assert!(
        team.iter()
            .map(|one| &one.sheet.name)
            .eq(["Pebble", "Frost"])
    );
    assert_eq!(team[0].notes, [] as [&str; 0]);
    assert_eq!(
        team[1].notes.last().unwrap(),
        "Rime Lantern needs a ruling: Lights up a dark place for the scene."
    );
}

#[test]
fn exceeding_the_rank_is_a_note() {
    assert_eq!(
        import(SPARKY).unwrap()[0].notes,
        ["It has spent 4 social points, and Beginner rank gives 2."]
    );
    let notes = import(&SPARKY.replace("Beginner", "Starter"))
        .unwrap()
        .remove(0)
        .notes
        .join("\n");
    assert!(
        notes.contains("2 attribute points") && notes.contains("cap of 1: Channel, Evasion, Alert"),
        "{notes}"
    );
}

#[test]
fn tabs_turned_to_spaces() {
    assert_is_sparky(&SPARKY.replace('\t', " "));
    assert_is_sparky(&SPARKY.replace('\t', "    "));
}

#[test]
fn crlf_and_a_byte_order_mark() {
    assert_is_sparky(&SPARKY.replace('\n', "\r\n"));
    assert_is_sparky(&format!("\u{FEFF}{SPARKY}"));
}

#[test]
fn no_break_spaces() {
    assert_is_sparky(&SPARKY.replace([' ', '\t'], "\u{A0}"));
}

#[test]
fn blank_lines_added_or_lost_and_no_rules() {
    assert_is_sparky(&SPARKY.replace('\n', "\n\n"));
    assert_is_sparky(
        &SPARKY
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with('-'))
            .join("\n"),
    );
}

#[test]
fn bbcode_tags() {
    let tagged = SPARKY.replace(
        "Sparky",
        "[img]https://example.com/a.png[/img][SIZE=18]Sparky[/SIZE]",
    );
    let tagged = tagged
        .replace("Strength ", "[b]Strength[/b]")
        .replace("⬤⬤", "[color=#f00]⬤⬤[/color]");
    assert_is_sparky(&format!("[quote=\"Ann\"][center]{tagged}[/center][/quote]"));
}

#[test]
fn a_bbcode_table_on_one_line() {
    let row = |line: &str| format!("[tr][td]{}[/td][/tr]", line.replace('\t', "[/td][td]"));
    assert_is_sparky(&format!(
        "[table]{}[/table]",
        SPARKY.lines().map(row).join("")
    ));
}

#[test]
fn a_list() {
    assert_is_sparky(
        &SPARKY
            .replace("\nTough", "\n[list][*]Tough")
            .replace("\nCool", "[*]Cool")
            .replace("\nCute", "\n- Cute"),
    );
}

#[test]
fn each_cell_on_its_own_line() {
    assert_is_sparky(
        &SPARKY
            .replace('\t', "\n")
            .replace("Effects ", "Effects\n")
            .replace("Rank ", "Rank\n"),
    );
}

#[test]
fn a_code_fence() {
    assert_is_sparky(&format!("```text\n{SPARKY}```"));
    assert_is_sparky(&format!("```{}```", SPARKY.trim()));
}

#[test]
fn a_title_above_it() {
    for title in [
        "My team for the expedition",
        "Pikachu",
        "Special delivery!\n=====",
    ] {
        assert_is_sparky(&format!("{title}\n{SPARKY}"));
    }
    assert_eq!(
        read(&format!("Move list\n\nRank 1\n{SPARKY}")),
        read(SPARKY)
    );
}

#[test]
fn other_dots_or_digits() {
    assert_is_sparky(&SPARKY.replace('⬤', "●").replace('⭘', "○").replace('⮿', ""));
    assert_is_sparky(
        &SPARKY
            .replace('⬤', "⚫\u{FE0F}")
            .replace('⭘', "⚪\u{FE0F}")
            .replace('⮿', "x"),
    );
    assert_is_sparky(&as_digits(SPARKY));
    assert_eq!(
        read(&as_digits(SPARKY).replace("Strength 2", "Strength 2/6")).caps[0],
        6
    );
}

#[test]
fn colons_bold_and_letter_case() {
    let labels =
        regex::Regex::new(r"(?m)(^|\t)(HP|Rank|Nature|Strength|Move|Type|To-Hit|Special Effects) ")
            .unwrap();
    assert_is_sparky(&labels.replace_all(SPARKY, "$1$2: "));
    assert_is_sparky(&labels.replace_all(SPARKY, "$1**$2:** "));
    assert_is_sparky(&SPARKY.to_uppercase().replace("SPARKY", "Sparky"));
    assert_is_sparky(&SPARKY.replace("Sparky the Pikachu", "Name: Sparky\nSpecies: pikachu"));
}

#[test]
fn a_bad_value_names_its_line_and_field() {
    assert_eq!(
        refusal(&SPARKY.replace("Strength ⬤⬤⭘⭘⮿ ⮿⮿⮿⮿⮿", "Strength banana")),
        "Line 9, Strength: expected dots such as ●●○○, or a number from 1 to 10, but found \"banana\"."
    );
    for (old, new, start) in [
        (
            "HP 5",
            "HP 99999999999",
            "Line 5, HP: expected a number from 1 to 99",
        ),
        (
            "Impish",
            "Grumpy",
            "Line 6, Nature: expected one of Adamant",
        ),
        (
            "Beginner",
            "Legend",
            "Line 7, Rank: expected one of Starter, Beginner",
        ),
        ("Cool ⬤⭘⭘⭘⭘", "Cool 6", "Line 16, Cool: expected dots"),
        (
            "Cool ⬤",
            "Tough ⬤",
            "Line 16, Tough: it was already given on line 15",
        ),
        (
            "Dex+Channel",
            "Dex+Chanel",
            "Line 27, To-Hit: \"Chanel\" is not",
        ),
        (
            "Type Normal",
            "Type Cosmic",
            "Line 36, Type: expected one of Normal",
        ),
        (
            "Accuracy -1",
            "Accuracy low",
            "Line 33, Accuracy: expected a number",
        ),
        (
            "Sort Special\t",
            "",
            "Line 26, Sort: Thunder Shock's block lacks it",
        ),
        (
            "Move Growl",
            "Move Thunder Wave",
            "Line 36, Move: Thunder Wave is on the sheet twice",
        ),
        (
            "Sparky the Pikachu",
            "",
            "Line 3, Name: expected a line such as",
        ),
    ] {
        let refusal = refusal(&SPARKY.replace(old, new));
        assert!(refusal.starts_with(start), "{refusal}");
    }
}

#[test]
fn a_missing_attribute_or_missing_moves_are_named() {
    let without = SPARKY
        .lines()
        .filter(|line| !line.starts_with("Vitality"))
        .join("\n");
    assert_eq!(
        refusal(&without),
        "Line 1, Vitality: Sparky's sheet lacks it. Add a line such as \"Vitality ●●○○\"."
    );
    assert!(refusal(SPARKY.split("Move").next().unwrap()).contains("has no moves"));
    assert!(
        refusal("").contains("no Expeditions sheet")
            && refusal("Pikachu @ Light Ball").contains("Primary Type")
    );
}

#[test]
fn several_pokemon_come_at_once_and_an_error_counts_lines_from_the_top() {
    let sheets = [
        read(SPARKY),
        generated("Mr. Mime-Galar", Rank::Ace),
        generated("Type: Null", Rank::Starter),
    ];
    let text = sheets
        .iter()
        .map(Sheet::write)
        .join("\nNext up, the best one\n");
    assert!(
        import(&text)
            .unwrap()
            .into_iter()
            .map(|imported| imported.sheet)
            .eq(sheets)
    );
    assert!(
        refusal(&[SPARKY, &SPARKY.replace("HP 5", "HP x")].concat()).starts_with("Line 45, HP")
    );
    assert_eq!(import(&SPARKY.repeat(201)), Err(SheetError::TooMany));
}

#[test]
fn a_long_nickname_is_refused_with_the_limit() {
    let refusal = refusal(&SPARKY.replace("Sparky", &"é🎲".repeat(150)));
    assert!(
        refusal.starts_with("Line 1, Name") && refusal.contains("40"),
        "{refusal}"
    );
}

#[test]
fn a_nickname_stays_text() {
    let names = [
        "**@everyone** [x](https://example.com)",
        "[url=https://example.com]x[/url]",
        "[b]",
        "```x",
        "Will",
        "Move It",
        "Jack the Lad",
        "Primary Type",
        "Special Effects",
        "---",
        "[img]x[/img]",
        "Name",
        "👩‍🚀",
    ];
    for name in names {
        let mut sheet = read(SPARKY);
        sheet
            .edit(&Edit::Rename(name.to_owned()), &Dex::builtin())
            .unwrap();
        assert_survives_export(&sheet);
        assert_eq!(import(&sheet.write().repeat(2)).unwrap().len(), 2, "{name}");
        let markup = sheet
            .write_bbcode()
            .replace("[[b][/b]", "")
            .replace("[b]", "")
            .replace("[/b]", "");
        assert!(!markup.contains('['), "{markup}");
    }
}

#[test]
fn a_written_value_wins_and_a_derived_one_follows_the_house_rule() {
    let stated = read(&SPARKY.replace("HP 5", "HP 9").replace("DEF 1", "DEF 4"));
    assert_eq!(
        (
            stated.max_hp(),
            stated.defense(),
            stated.special_defense(SpecialDefense::Insight)
        ),
        (9, 4, 3)
    );
    assert_survives_export(&stated);
    for derived in ["", "SDEF 3 (auto)"] {
        let sheet = read(&SPARKY.replace("SDEF 3", derived));
        let rules = [
            SpecialDefense::Special,
            SpecialDefense::Insight,
            SpecialDefense::Vitality,
        ];
        assert_eq!(rules.map(|rule| sheet.special_defense(rule)), [3, 2, 1]);
    }
}

#[test]
fn an_image_custom_skills_and_a_move_by_name_alone() {
    let text = SPARKY.replace(
        "\n\nPrimary",
        "\nImage: https://example.com/p.png?a=1\nPrimary",
    ) + "Move Reflect Type\n";
    let sheet = read(&text.replace("??? ⭘⭘⭘⭘⭘\t??? ⭘⭘⭘⭘⭘\t", "Nature Lore ⬤⬤⭘⭘⭘ Cooking 1 "));
    assert_eq!(
        sheet.image.as_deref(),
        Some("https://example.com/p.png?a=1")
    );
    assert_eq!(
        sheet.custom_skills,
        [("Nature Lore".to_owned(), 2), ("Cooking".to_owned(), 1)]
    );
    assert_eq!(sheet.moves[3], block("Reflect Type"));
    assert_survives_export(&sheet);
}

#[test]
fn an_unknown_species_and_stray_lines_are_noted() {
    let Imported { sheet, notes } = import(&SPARKY.replace("Pikachu\n", "Pikachoo\nOwner: Ann\n"))
        .unwrap()
        .remove(0);
    assert_eq!((sheet.species.as_str(), sheet.max_hp()), ("Pikachoo", 5));
    assert!(
        notes[0].contains("Did you mean Pikachu") && notes[1].ends_with("skipped: 2."),
        "{notes:?}"
    );
    assert_survives_export(&sheet);
}

#[test]
fn a_mangled_sheet_is_refused_or_survives_export() {
    let mut random = SmallRng::seed_from_u64(7);
    let pieces = SPARKY.split_inclusive([' ', '\t', '\n']).collect_vec();
    let odd = [
        "[", "[b]", "é", "255 ", "-128 ", "/", " the ", "\n", ":", "**", "İ", "⬤", "(auto)", ". ",
        "+",
    ];
    let mut accepted = 0;
    for _ in 0..1500 {
        let mut mangled = pieces.clone();
        for _ in 0..random.random_range(1..4) {
            let (at, source) = (
                random.random_range(0..mangled.len()),
                [&pieces[..], &odd][random.random_range(0..2)],
            );
            let end = at + random.random_range(0..2);
            mangled.splice(at..end, [*source.choose(&mut random).unwrap()]);
        }
        for Imported { sheet, .. } in import(&mangled.concat()).unwrap_or_default() {
            assert_eq!(read(&sheet.write()), sheet, "{}", mangled.concat());
            accepted += 1;
        }
    }
    assert!(accepted > 100, "{accepted}");
}
