//! Showdown's other formats, and the forms that forums have made of them.

use itertools::Itertools;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use tallgrass_rules::dex::Dex;
use tallgrass_rules::ruleset::{Edit, Rules, Sheet};

use super::reading::{TEAM, error, read};
use crate::guild::guild;

const CLEAN: &str = "\
Vaporeon @ Lum Berry
Ability: Hydration
Level: 50
EVs: 252 Def / 4 SpD
Bold Nature
Shiny: Yes
- Surf
- Protect
";

/// The first sheet as it is written back, and the notes on it.
fn import(rules: Rules, text: &str) -> (String, String) {
    let first = rules.read(text, &Dex::builtin()).unwrap().remove(0);
    (first.sheet.write(), first.notes.join("\n"))
}

fn lines(text: &str) -> Vec<String> {
    let (written, _) = import(guild(), text);
    written.lines().map(str::to_owned).sorted().collect()
}

#[test]
fn every_format_gives_the_same_sheet() {
    for form in [
        "Vaporeon\n[Hydration] @ Lum Berry\n- Surf\n- Protect\nEVs: - Atk / 252+ Def / 4 SpD (Bold)\nLevel: 50\nShiny",
        "Vaporeon\n[Hydration] @ Lum Berry\n- Surf\n- Protect\nEVs: - Atk / 252+ Def / 4 SpD\nLevel: 50\nShiny",
        "Vaporeon||lumberry|hydration|surf,protect|Bold|,,252,,4,|||S|50|",
        "gen9ou]Rain|Vaporeon||LumBerry|H|Surf,Protect|Bold|,,252,,4,|||S|50|]Eevee||||tackle|||||||",
        &CLEAN.replace("Bold Nature", "Bold Nature (+Def, -Atk)"),
        &CLEAN.replace("Vaporeon @", "Species: Vaporeon\nItem:"),
        &CLEAN.replace("- Surf\n-", "Move 1: Surf\nMove 2:"),
        &CLEAN.replace("- Surf\n-", "Moves:\n1. Surf\n2."),
        &CLEAN.lines().map(|line| format!("> {line}")).join("\n"),
    ] {
        assert_eq!(lines(form), lines(CLEAN), "{form}");
    }
    assert_eq!(
        lines("Vaporeon @ (No Item)\n- Surf"),
        lines("Vaporeon\n- Surf")
    );
    assert_eq!(
        lines("Name: Splash\nSpecies: Vaporeon\nMoves: Surf"),
        lines("Splash (Vaporeon)\n- Surf")
    );
}

#[test]
fn a_forms_name_stays_with_its_pokemon_wherever_it_stands() {
    let clean = read("Bob (Eevee) (M)\n- Tackle\nAl (Pikachu) (F)\n- Growl");
    for forms in [
        "Species: Eevee\nGender: M\nMoves: Tackle\nNickname: Bob\n\nSpecies: Pikachu\nGender: F\nMoves: Growl\nNickname: Al",
        "Name: Bob\nGender: M\nSpecies: Eevee\nMoves: Tackle\nName: Al\nGender: F\nSpecies: Pikachu\nMoves: Growl",
    ] {
        assert_eq!(read(forms), clean, "{forms}");
    }
}

#[test]
fn a_title_or_a_remark_is_no_pokemon_move_or_item() {
    for (above, below) in [
        ("Rain team (Pelipper)", ""),
        ("Pokémon:", ""),
        ("Pokemon: Eevee, Pikachu", ""),
        ("", "Notes: Evolves into (Flareon)"),
        ("", "Species: Evolution Pokemon"),
        ("", "Move: 6"),
        ("", "@ me if you want to battle"),
    ] {
        let text = format!("{above}\nEevee @ Leftovers\n- Tackle\n{below}");
        let team = read(&text).unwrap();
        assert_eq!(
            (team.len(), team[0].profile().moves.len()),
            (1, 1),
            "{text}"
        );
        assert!(team[0].write().starts_with("Eevee @ Leftovers\n"), "{text}");
        assert_ne!(import(guild(), &text).1, "", "{text}");
    }
}

#[test]
fn no_ability_in_brackets_is_taken_for_markup() {
    for ability in Dex::builtin().ability_names() {
        let (written, _) = import(guild(), &format!("Mew\n[{ability}]\n- Pound"));
        assert!(
            written.contains(&format!("Ability: {ability}\n")),
            "{ability}"
        );
    }
}

#[test]
fn a_nature_among_the_evs_counts_in_tactics() {
    let tactics = "tactics".parse().unwrap();
    let with = |lines| import(tactics, &format!("Eevee\nLevel: 30\n- Tackle\n{lines}")).0;
    let read = with("EVs: 252+ Atk / - SpA (Adamant)");
    assert_eq!(read, with("EVs: 252 Atk\nAdamant Nature"));
    assert!(read.contains("Adamant"), "{read}");
}

#[test]
fn hidden_power_takes_its_type_from_its_line() {
    assert!(
        lines("Vaporeon\nHidden Power: Ice\n- Hidden Power").contains(&"- Hidden Power Ice".into())
    );
}

#[test]
fn whatever_is_guessed_or_left_out_is_noted() {
    for (text, written, noted) in [
        (
            "Pikachu\nAbility: Statik\n- Spark",
            "Ability: Static",
            "\"Statik\" is read as Static",
        ),
        (
            "Pikachu @ Lum Bery\n- Spark",
            "@ Lum Berry",
            "\"Lum Bery\" is read as Lum Berry",
        ),
        (
            "Vaporeon\n- Surf / Scald",
            "- Surf\n",
            "its first is taken: Surf",
        ),
        (
            "Umbreon\n- Faint Attack",
            "- Feint Attack",
            "is read as Feint Attack",
        ),
        (
            "Magikarp\nLevel: 5\n\nEevee\n- Tackle",
            "- Splash",
            "It lists no moves",
        ),
        (
            "Money: 500\nBag: 2 Potions\n\nEevee\n- Tackle",
            "Eevee",
            "Lines 1 to 2 are above",
        ),
    ] {
        let (sheet, notes) = import(guild(), text);
        assert!(sheet.contains(written), "{sheet}");
        assert!(notes.contains(noted), "{text}: {notes}");
    }
}

#[test]
fn a_species_is_found_by_its_other_names() {
    for (typed, meant) in [
        ("Urshifu-Single-Strike", "Urshifu"),
        ("Lycanroc Midday", "Lycanroc"),
        ("Zygarde 50%", "Zygarde"),
        ("Indeedee-M", "Indeedee"),
        ("Furfrou-Star", "Furfrou"),
        ("Unown-P", "Unown"),
        ("Rotom-W", "Rotom-Wash"),
        ("Tauros-Paldea-Fire", "Tauros-Paldea-Blaze"),
    ] {
        let sheet = |species| read(&format!("{species}\n- Hi Jump Kick")).unwrap();
        assert_eq!(sheet(typed), sheet(meant), "{typed}");
        assert!(sheet(typed)[0].write().contains("High Jump Kick"));
    }
}

#[test]
fn a_slip_of_the_keys_is_never_taken_for_a_form() {
    for (typed, meant) in [
        ("Eevees", "Eevee"),
        ("Pikachuu", "Pikachu"),
        ("Arceuss", "Arceus"),
        ("Deoxyss", "Deoxys"),
    ] {
        let refusal = error(&format!("{typed}\n- Tackle"));
        assert!(
            refusal.ends_with(&format!("Did you mean {meant}?")),
            "{refusal}"
        );
    }
}

#[test]
fn rockruff_can_evolve_into_each_lycanroc() {
    let dex = Dex::builtin();
    let forms = dex.evolutions(dex.species("Rockruff").unwrap());
    assert_eq!(
        forms.iter().map(|form| &form.name).sorted().collect_vec(),
        ["Lycanroc", "Lycanroc-Dusk", "Lycanroc-Midnight"]
    );
    for rules in Rules::all() {
        let pup = rules.generate(&dex, "Rockruff", rules.info().scale.first());
        let dusk = Edit::Evolve(Some("Lycanroc-Dusk".to_owned()));
        let grown = pup.unwrap().edited(&dusk, &dex).unwrap();
        assert_eq!(grown.profile().species, "Lycanroc-Dusk", "{rules}");
    }
}

#[test]
fn a_mangled_team_is_refused_or_survives_export() {
    let mut random = SmallRng::seed_from_u64(16);
    let text = format!("{TEAM}\nEevee\n[Run Away] @ Leftovers\nMew||||pound|||||||\n");
    let pieces = text.split_inclusive([' ', '\n', '|']).collect_vec();
    let odd = [
        "[",
        "]",
        "(",
        ")",
        "@ ",
        "|",
        "> ",
        "é",
        "e\u{301}",
        "255 ",
        "+",
        "/",
        ":",
        "\n",
        "Species: ",
    ];
    let mut accepted = 0;
    for _ in 0..600 {
        let mut mangled = pieces.clone();
        for _ in 0..random.random_range(1..4) {
            let at = random.random_range(0..mangled.len());
            let source = [&pieces[..], &odd][random.random_range(0..2)];
            let end = at + random.random_range(0..2);
            mangled.splice(at..end, [*source.choose(&mut random).unwrap()]);
        }
        let text = mangled.concat();
        if let Ok(team) = read(&text) {
            let written = team.iter().map(Sheet::write).join("\n");
            assert_eq!(read(&written).as_ref(), Ok(&team), "{text}");
            accepted += 1;
        }
    }
    assert!(accepted > 100, "{accepted}");
}
