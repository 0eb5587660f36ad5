use tallgrass_rules::dex::Dex;
use tallgrass_rules::levelled::read_stats;
use tallgrass_rules::ruleset::{Card, Edit, Grade, Sheet, SheetError};

use crate::guild::guild;
use crate::kit;

fn edited(text: &str, edits: impl IntoIterator<Item = Edit>) -> Result<Sheet, SheetError> {
    edits
        .into_iter()
        .try_fold(kit::read(guild(), text), |sheet, edit| {
            sheet.edited(&edit, &Dex::builtin())
        })
}

fn set(field: &str, value: &str) -> Edit {
    Edit::Set {
        field: field.into(),
        value: value.into(),
    }
}

fn section<'a>(card: &'a Card, heading: &str) -> &'a str {
    &card
        .sections
        .iter()
        .find(|(name, _)| name == heading)
        .unwrap()
        .1
}

#[test]
fn edits_give_the_sheet_that_their_text_would() {
    let edits = [
        Edit::Rename("Cinder".into()),
        Edit::Advance(Grade(36)),
        Edit::Evolve(None),
        Edit::Learn("flamethrower".into()),
        Edit::Forget("scratch".into()),
        Edit::Image(Some("https://example.com/a.png".into())),
        set("item", "charizardite y"),
        set("hp", "none"),
        set("gender", "f"),
    ];
    let expected = "Cinder (Charizard) (F) @ Charizardite Y\nLevel: 36\nImage: https://example.com/a.png\n- Flamethrower";
    assert_eq!(
        edited("Charmeleon\nLevel: 20\nHP: 5\n- Scratch", edits),
        Ok(kit::read(guild(), expected))
    );
}

#[test]
fn an_ability_keeps_its_place_through_evolution() {
    let sheet = edited("Magikarp\nAbility: Rattled\n- Splash", [Edit::Evolve(None)]).unwrap();
    assert!(sheet.write().starts_with("Gyarados\nAbility: Moxie\n"));
}

#[test]
fn a_bad_edit_says_why() {
    let cases = [
        (Edit::Forget("Tackle".into()), "needs a move"),
        (
            Edit::Evolve(None),
            "Name what Eevee becomes: Vaporeon or Jolteon",
        ),
        (Edit::Evolve(Some("Raichu".into())), "no evolution called"),
        (Edit::Advance(Grade(101)), "from 1 to 100"),
        (set("Colour", "red"), "no field called"),
        (set("Shiny", "Yes\nLevel: 3"), "would not read back"),
        (
            Edit::Spend {
                score: "Attack".into(),
                points: 1,
            },
            "no points",
        ),
    ];
    for (edit, words) in cases {
        let error = edited("Eevee\n- Tackle", [edit]).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn cards_show_figures_effects_and_what_needs_a_ruling() {
    let dex = Dex::builtin();
    let card = guild().move_card(&dex, "thunderbolt").unwrap();
    assert_eq!(section(&card, "Move"), "Electric · Special · power 90");
    assert_eq!(
        section(&card, "Effects"),
        "10% chance: the target is paralyzed."
    );
    let card = kit::read(
        guild(),
        "Eevee\nAbility: Illusion\nLevel: 30\n- Instruct\n- Spite",
    )
    .card();
    assert_eq!(section(&card, "Pokémon"), "Lv 30 Eevee · Normal · 300 HP");
    assert_eq!(section(&card, "Ability"), "Illusion (not automated)");
    assert_eq!(
        section(&card, "Moves"),
        "Instruct · Psychic · Support · needs a ruling\nSpite · Ghost · Support · not in this game"
    );
    assert_eq!(
        section(
            &guild().species_card(&dex, "pichu").unwrap(),
            "Evolves into"
        ),
        "Pikachu"
    );
}

#[test]
fn a_stats_line_is_read_with_or_without_names() {
    let read = |text| read_stats(text, &[&["HP"], &["SpA", "Sp. Atk"]], 1..=99);
    for text in ["6 HP / 7 SpA", "Sp. Atk: 7, hp 6", "6/7", "6 7"] {
        assert_eq!(read(text), Ok([6, 7]), "{text}");
    }
    for text in [
        "6 HP",
        "6 HP / 7 HP",
        "6/7/8",
        "6 HP / 100 SpA",
        "6 HP / 7 Luck",
    ] {
        assert!(read(text).is_err(), "{text}");
    }
}

#[test]
fn a_nickname_that_looks_like_markup_reads_back() {
    let sheet = edited("Eevee\n- Tackle", [Edit::Rename("[b]Bold[/b]".into())]).unwrap();
    let read_back = kit::read(guild(), &sheet.write());
    assert_eq!(read_back.profile().name, "[b]Bold[/b]");
}
