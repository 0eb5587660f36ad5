use std::sync::Arc;

use serde_json::{Value, json};
use strum::IntoEnumIterator;
use tallgrass_rules::dex::pokerole::{Importer, Report};
use tallgrass_rules::dex::{Dex, homebrew};
use tallgrass_rules::expeditions::sheet::{Move, Profile, Rank, Sheet};
use tallgrass_rules::ruleset::GameSheet;

fn species(name: &str) -> Value {
    json!({
        "Name": name, "BaseHP": 6, "FromALaterVersion": {"x": 1},
        "Strength": 1, "Dexterity": 2, "Vitality": 3, "Special": 4, "Insight": 5,
        "MaxStrength": 6, "MaxDexterity": 7, "MaxVitality": 8, "MaxSpecial": 9, "MaxInsight": 10,
        "Moves": [{"Learned": "Pro", "Name": "Surf"}, {"Learned": "Starter", "Name": "Ember"}],
    })
}

fn attack(name: &str, effect: &str) -> Value {
    json!({
        "Name": name, "Type": "Fire", "Category": "Special", "Power": 4, "Damage1": "Special", "Damage2": "",
        "Accuracy1": "Insight", "Accuracy2": "PERFORM", "Target": "All Foes", "Effect": effect,
        "Attributes": {"AccuracyReduction": 2, "Lethal": true},
    })
}

fn import(species: &[Value], moves: &[Value]) -> (Dex, Report) {
    let mut importer = Importer::default();
    let file = |record: &Value| format!("{}.json", record["Name"].as_str().unwrap());
    species
        .iter()
        .for_each(|record| importer.add_species(&file(record), &record.to_string()));
    moves
        .iter()
        .for_each(|record| importer.add_move(&file(record), &format!("\u{FEFF}{record}")));
    let (layer, report) = importer.finish();
    let stored = serde_json::from_str(&serde_json::to_string(&layer).unwrap()).unwrap();
    (Dex::builtin().with(Arc::new(stored)), report)
}

fn figures(dex: &Dex, name: &str) -> String {
    let known = Move::of(dex, dex.find_move(name).unwrap());
    format!(
        "{} {} {} {}: {}",
        known.to_hit,
        known.damage,
        known.accuracy,
        known.target,
        known.special_effects()
    )
}

#[test]
fn an_import_overrides_expeditions_alone() {
    let (dex, report) = import(
        &[species("Vulpix (Alolan Form)")],
        &[attack("Ember", "Priority 1. Burn the foe.")],
    );
    assert_eq!(report.to_string(), "Imported 1 species and 1 move.");
    let profile = Profile::of(&dex, dex.species("Vulpix-Alola").unwrap());
    assert_eq!(
        (profile.base_hp, profile.start, profile.caps),
        (6, [1, 2, 3, 4, 5], [6, 7, 8, 9, 10])
    );
    assert!(profile.moves_by(Rank::Ace).eq(["Ember"]));
    assert_eq!(
        figures(&dex, "Ember"),
        "Ins+Perform Special+4 -2 All Foes: Inflict Burn on the target."
    );
    assert!(
        dex.all_moves().eq(Dex::builtin().all_moves())
            && dex.all_species().eq(Dex::builtin().all_species())
    );
}

#[test]
fn text_that_is_not_understood_never_lowers_automation() {
    let (dex, report) = import(
        &[],
        &[
            attack("Bite", "Ask the storyteller."),
            attack("Fire Pledge", "Ask the storyteller."),
        ],
    );
    assert_eq!(
        figures(&dex, "Bite"),
        "Ins+Perform Str+2 -2 One Foe: Roll 3 chance dice to inflict Flinch on the target."
    );
    assert!(figures(&dex, "Fire Pledge").ends_with("Needs a ruling: Ask the storyteller."));
    assert!(report.notes.len() == 2 && report.notes.iter().all(|note| note.imported));
}

#[test]
fn figures_that_would_break_a_move_give_way_to_the_dexs() {
    let (mut backwards, mut harmless) = (attack("Ember", ""), attack("Dragon Rage", ""));
    backwards["Target"] = json!("User");
    (harmless["Damage1"], harmless["Power"]) = (json!(""), json!(0));
    let (dex, report) = import(&[], &[backwards, harmless]);
    assert!(
        figures(&dex, "Ember").contains("One Foe")
            && figures(&dex, "Dragon Rage").ends_with("exactly 2 damage.")
    );
    assert_eq!(report.notes.len(), 2);
}

#[test]
fn homebrew_wins_over_an_import() {
    let (dex, _) = import(&[species("Eevee")], &[attack("Ember", "")]);
    let own = homebrew::parse(
        "Move: Ember\nPower: 70\nSpecies: Mosseon\nBased on: Leafeon\nEvolves from: Eevee",
        &dex,
    );
    let dex = dex.with(Arc::new(own.unwrap()));
    assert!(figures(&dex, "Ember").starts_with("Dex+Channel Special+3"));
    assert_eq!(Profile::of(&dex, dex.species("Eevee").unwrap()).base_hp, 6);
}

#[test]
fn what_cannot_be_used_is_named_with_the_reason() {
    let mut odd = species("Abra");
    odd["Strength"] = json!(0);
    odd["Moves"][0]["Name"] = json!("Sirf");
    let (_, report) = import(
        &[
            species("Fakemon"),
            json!({"Name": "Mew"}),
            odd,
            species("abra"),
        ],
        &[attack("Grapple", "")],
    );
    let report = report.to_string();
    for words in [
        "Imported 1 species and 0 moves.\n\nNot used: 4",
        "Fakemon.json: the video games have no such species",
        "Grapple.json: the video games have no such move",
        "Mew.json: it could not be read: missing field `BaseHP`",
        "abra.json: an earlier file already gave Abra",
        "Partly used: 1\n- Abra.json: a figure was brought within",
        "Abra.json: its list has Sirf",
    ] {
        assert!(report.contains(words), "{report}");
    }
}

#[test]
#[ignore = "reads the Pokérole data from the folder in TALLGRASS_REFERENCE"]
fn every_file_of_the_real_data_is_imported_or_named() {
    let root = std::env::var("TALLGRASS_REFERENCE").unwrap();
    let mut importer = Importer::default();
    let mut add = |folder: &str, add: fn(&mut Importer, &str, &str)| {
        let files = std::fs::read_dir(format!("{root}/pokerole-2.0/{folder}"))
            .unwrap()
            .map(Result::unwrap);
        let read = |file: std::fs::DirEntry| {
            (
                file.file_name(),
                std::fs::read_to_string(file.path()).unwrap(),
            )
        };
        files
            .map(read)
            .map(|(name, json)| add(&mut importer, name.to_str().unwrap(), &json))
            .count()
    };
    assert_eq!(
        (
            add("Pokedex", Importer::add_species),
            add("Moves", Importer::add_move)
        ),
        (1022, 734)
    );
    let (layer, report) = importer.finish();
    println!("{report}");
    let unused = report.notes.iter().filter(|note| !note.imported).count();
    assert_eq!(report.species + report.moves + unused, 1022 + 734);
    assert!(report.species > 1000 && report.moves > 700, "{report}");

    let (builtin, dex) = (Dex::builtin(), Dex::builtin().with(Arc::new(layer)));
    let survives =
        |sheet: Sheet| assert_eq!(Sheet::read(&sheet.write(), &dex).unwrap()[0].sheet, sheet);
    let holder = Sheet::generate(&dex, dex.species("Mew").unwrap(), Rank::Ace);
    for data in dex.all_moves() {
        assert!(
            Sheet::automates(&dex, &data.name) || !Sheet::automates(&builtin, &data.name),
            "{}",
            data.name
        );
        survives(Sheet {
            moves: vec![Move::of(&dex, data)],
            ..holder.clone()
        });
    }
    for (species, rank) in dex.all_species().zip(Rank::iter().cycle()) {
        let sheet = Sheet::generate(&dex, species, rank);
        assert!(
            sheet.excesses(&dex).is_empty() && sheet.moves.iter().any(Move::is_damaging),
            "{}",
            species.name
        );
        survives(sheet);
    }
}
