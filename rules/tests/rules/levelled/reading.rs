use itertools::Itertools;
use tallgrass_rules::dex::Dex;
use tallgrass_rules::ruleset::{Grade, Sheet, SheetError};

use crate::guild::guild;
use crate::kit;

pub const TEAM: &str = "\
Sparky (Pikachu) (M) @ Cheri Berry
Ability: Static
Level: 12
EVs: 252 SpA / 4 SpD / 252 Spe
Timid Nature
Shiny: Yes
Tera Type: Ice
- Thunder Shock
- Hidden Power Fire

Type: Null
Level: 100
- Tackle
";

pub fn read(text: &str) -> Result<Vec<Sheet>, SheetError> {
    let team = guild().read(text, &Dex::builtin())?;
    Ok(team.into_iter().map(|imported| imported.sheet).collect())
}

pub fn error(text: &str) -> String {
    read(text).unwrap_err().to_string()
}

#[test]
fn a_clean_team_is_written_back_as_it_came() {
    assert_eq!(
        read(TEAM).unwrap().iter().map(Sheet::write).join("\n"),
        TEAM
    );
}

#[test]
fn every_way_of_pasting_gives_the_same_team() {
    let forms = [
        format!("=== [gen9ou] Folder/My team ===\n\n{TEAM}\n\n"),
        format!("My best team\nAuthor: somebody\n\n{TEAM}"),
        format!("--- Rain ---\n{TEAM}"),
        format!("Pikachu\n\n{TEAM}"),
        format!("\u{FEFF}{}", TEAM.replace('\n', "  \r\n")),
        format!("```text\n{TEAM}```"),
        format!("[quote=Ash][code]{TEAM}[/code][/quote]"),
        TEAM.replace("- ", "[*]").replace("Level:", "[B]Level:[/B]"),
        TEAM.replace(' ', "\u{A0}"),
        TEAM.replace(": ", ":\t"),
        TEAM.replace("\n\n", "\n"),
        TEAM.replace('\n', "\n\n"),
        TEAM.replace("- ", "• "),
        TEAM.replace("- ", "-"),
        TEAM.replace("- ", ""),
        TEAM.replace("- Thunder Shock\n- ", "Moves: Thunder Shock / "),
        TEAM.replace("Power Fire", "Power [Fire]"),
        TEAM.replace("Level: 100\n", ""),
        TEAM.replace("(Pikachu) (M) @ Cheri Berry", "(PIKACHU) (m) @cheri berry")
            .replace("Ability: Static", "trait: STATIC"),
        TEAM.replace("Thunder Shock", "THUNDERSHOCK")
            .replace("Level", "level")
            .replace("Nature", "nature"),
    ];
    for form in forms {
        assert_eq!(read(&form), read(TEAM), "{form}");
    }
}

#[test]
fn species_are_found_as_people_write_them() {
    let cases = [
        ("alolan vulpix", "Vulpix-Alola"),
        ("Vulpix (Alolan)", "Vulpix-Alola"),
        ("Nidoran (F)", "Nidoran-F"),
        ("Bob (mr mime) (M)", "Mr. Mime"),
        ("Mew (Mewtwo)", "Mewtwo"),
    ];
    for (header, species) in cases {
        assert_eq!(
            kit::read(guild(), &format!("{header}\n- Tackle"))
                .profile()
                .species,
            species
        );
    }
}

#[test]
fn every_ability_and_item_reads_back() {
    let dex = Dex::builtin();
    for (item, ability) in dex
        .item_names()
        .zip(dex.ability_names().collect_vec().iter().cycle())
    {
        let text = format!("Mew @ {item}\nAbility: {ability}\nLevel: 5\n- Tackle\n");
        assert_eq!(kit::read(guild(), &text).write(), text);
    }
}

#[test]
fn odd_nicknames_read_back() {
    for name in [
        "**@everyone** [x](https://example.com)",
        "Level: 5",
        "- Tackle",
        "A @ B",
        "(M)",
        "é🎲",
        "Bold Nature",
    ] {
        for rest in ["", " (F) @ Lum Berry"] {
            let sheet = kit::read(guild(), &format!("{name} (Eevee){rest}\n- Tackle"));
            assert_eq!(sheet.profile().name, name);
            assert_eq!(kit::read(guild(), &sheet.write()), sheet);
        }
    }
}

#[test]
fn an_error_names_its_line_and_field() {
    let cases = [
        (
            "Pikachoo @ Lum Berry\n- Tackle",
            "Line 1, Species: There is no species called \"Pikachoo\". Did you mean Pikachu",
        ),
        (
            "Eevee\n- Tackle\n\nPidgy\nLevel: 4\n- Gust",
            "Line 4, Species:",
        ),
        (
            "\nEevee\nLevel: banana\n- Tackle",
            "Line 3, Level: expected a whole number from 1 to 100, not \"banana\".",
        ),
        ("Eevee\nLevel: 101\n- Tackle", "Line 2, Level:"),
        ("Eevee\nHP: 0\n- Tackle", "Line 2, HP:"),
        ("Eevee\nImage: ftp://x\n- Tackle", "Line 2, Image:"),
        (
            "Eevee\n- Takcle",
            "Line 2, Moves: There is no move called \"Takcle\". Did you mean Tackle",
        ),
        (
            "Eevee\n- Tackle\n- Tackle",
            "Line 3, Moves: Eevee already knows Tackle.",
        ),
        (
            "Eevee\n- Tackle\n- Bite\n- Dig\n- Growl\n- Swift",
            "Line 6, Moves: A Pokémon in Guild knows at most 4 moves.",
        ),
        (
            "Eevee\nLevel: 5\n- Tackle\nLevel: 6",
            "Line 4, Level: Eevee already has this on line 2.",
        ),
        (
            &format!("{} (Eevee)\n- Tackle", "é🎲".repeat(150)),
            "Line 1, Nickname: A name can have at most 40",
        ),
        ("", "There is no Pokémon in that text."),
        ("Dear diary", "There is no Pokémon in that text."),
    ];
    for (text, start) in cases {
        assert!(error(text).starts_with(start), "{}", error(text));
    }
}

#[test]
fn limits_are_refused() {
    assert_eq!(read(&"Eevee\n- Tackle\n".repeat(200)).unwrap().len(), 200);
    assert_eq!(
        read(&"Eevee\n- Tackle\n".repeat(201)),
        Err(SheetError::TooMany)
    );
    let fields = (0..31).map(|n| format!("Note {n}: x\n")).join("");
    assert!(error(&format!("Eevee\n{fields}- Tackle")).contains("at most 30 lines"));
}

#[test]
fn what_is_ignored_or_not_automated_is_noted() {
    let imported = guild()
        .read("Eevee\nLevle: 5\n- Bide\nMy favourite!", &Dex::builtin())
        .unwrap()
        .remove(0);
    let starts = [
        "Bide needs a ruling. Not run: waiting two rounds",
        "Line 2: Guild has no \"Levle\"",
        "Line 4 is not part of a sheet",
    ];
    assert_eq!(imported.notes.len(), starts.len());
    assert!(
        imported
            .notes
            .iter()
            .zip(starts)
            .all(|(note, start)| note.starts_with(start)),
        "{:?}",
        imported.notes
    );
    assert!(imported.sheet.write().contains("Levle: 5\n"));
}

#[test]
fn the_samples_are_automated_and_read_back_in_both_forms() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../sheets/guild");
    let samples = std::fs::read_dir(folder)
        .unwrap()
        .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    let team = samples
        .flat_map(|text| guild().read(&text, &Dex::builtin()).unwrap())
        .collect_vec();
    assert!(!team.is_empty());
    for imported in team {
        assert_eq!(imported.notes, [""; 0]);
        assert_eq!(kit::read(guild(), &imported.sheet.write()), imported.sheet);
        assert_eq!(
            kit::read(guild(), &imported.sheet.write_bbcode()),
            imported.sheet
        );
    }
}

#[test]
fn every_species_generates_a_sheet_that_can_fight_and_reads_back() {
    let dex = Dex::builtin();
    for (species, level) in dex.all_species().cartesian_product([1, 37, 100]) {
        let sheet = guild().generate(&dex, &species.name, Grade(level)).unwrap();
        let again = guild().read(&sheet.write(), &dex).unwrap().remove(0);
        assert_eq!((&again.sheet, again.notes), (&sheet, vec![]));
        assert_eq!(
            serde_json::from_str::<Sheet>(&serde_json::to_string(&sheet).unwrap()).unwrap(),
            sheet
        );
        let moves = sheet.profile().moves;
        assert!(
            moves
                .iter()
                .any(|name| dex.find_move(name).unwrap().is_damaging()),
            "{}",
            species.name
        );
        assert!(
            moves
                .iter()
                .all(|name| name == "Struggle" || species.moves_by(level).contains(name.as_str()))
        );
    }
    assert_eq!(
        kit::generated(guild(), "Magikarp", 5).profile().moves,
        ["Struggle", "Splash"]
    );
}
