use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Value, json};
use strum::IntoEnumIterator;
use tallgrass_rules::dex::pokerole::{Importer, Report};
use tallgrass_rules::dex::{Dex, homebrew};
use tallgrass_rules::effects::{Action, Hiding, Who};
use tallgrass_rules::expeditions::sheet::{Move, Profile, Rank, Sheet};
use tallgrass_rules::ruleset::{self, GameSheet, Grade, Rules};

use crate::expeditions::cast::jab;
use crate::expeditions::random::check;
use crate::kit::contract::Random;

fn species(name: &str) -> Value {
    json!({
        "Name": name, "BaseHP": 6, "FromALaterVersion": {"x": 1},
        "Strength": 1.0, "Dexterity": "2", "Vitality": 3, "Special": 4, "Insight": 5,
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
    let known = block(dex, name);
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
        &[species("[]"), json!({"Name": "Mew"}), odd, species("abra")],
        &[],
    );
    let report = report.to_string();
    for words in [
        "Imported 1 species and 0 moves.\n\nNot used: 3",
        "[].json: the dex lacks it, and its name would not fit",
        "Mew.json: it could not be read: missing field `BaseHP`",
        "abra.json: an earlier file already gave Abra",
        "Used, with a remark: 1\n- Abra.json: a figure was brought within",
        "Abra.json: its list has Sirf, which is read as Surf",
    ] {
        assert!(report.contains(words), "{report}");
    }
}

fn block(dex: &Dex, name: &str) -> Move {
    Move::of(dex, dex.find_move(name).unwrap())
}

fn with(mut record: Value, changes: Value) -> Value {
    (record.as_object_mut().unwrap()).extend(changes.as_object().unwrap().clone());
    record
}

/// A new attack with this target and text.
pub fn imported(target: &str, text: &str) -> Move {
    let (dex, _) = import(
        &[],
        &[with(attack("Strike", text), json!({"Target": target}))],
    );
    block(&dex, "Strike")
}

#[test]
fn a_sentence_is_known_by_its_key_words_unless_it_is_turned_round() {
    for (target, theirs, ours) in [
        (
            "Foe",
            "The foe is knocked back. Switcher Move.",
            "Forces the target to swap out.",
        ),
        (
            "Self",
            "Heal. Spend 1 Will to activate. If used in Sun, this is a Complete Heal.",
            "Heal the user unless the weather is Sun. Full Heal the user if the weather is Sun.",
        ),
    ] {
        assert_eq!(imported(target, theirs).special_effects(), ours);
    }
    for text in [
        "Up to 3 dice.",
        "Rain is never activated for 4 rounds.",
        "Fails if it isn't the same gender.",
    ] {
        assert_eq!(imported("Foe", text).ruling.as_deref(), Some(text));
    }
}

#[test]
fn a_move_that_is_not_in_this_game_stays_so() {
    let (dex, report) = import(&[], &[attack("Trick", "Ask the storyteller.")]);
    assert!(Sheet::omits(&dex, "Trick") && block(&dex, "Trick").ruling.is_none());
    assert!(report.summary().ends_with("For a ruling: 0."), "{report}");
}

#[test]
fn a_reaction_is_priority_and_a_late_one_negative_priority() {
    let marked = |name, marks| with(attack(name, ""), json!({"Attributes": marks}));
    let (dex, _) = import(
        &[],
        &[
            marked("Ember", json!({"Reaction": "2", "AccuracyReduction": -1})),
            marked("Gust", json!({"LateReaction": "5"})),
            marked("Bubble", json!({"Priority": -3})),
            attack("Acid", "Single Target. Late Reaction 4. Low Accuracy 1."),
        ],
    );
    let priorities = ["Ember", "Gust", "Bubble", "Acid"].map(|name| block(&dex, name).priority);
    assert_eq!(priorities, [2, -5, -3, -4]);
    assert_eq!(block(&dex, "Ember").accuracy, -1);
}

#[test]
fn a_move_keeps_the_timing_and_reach_that_its_effects_need() {
    let shield = json!({"Category": "Support", "Target": "Self", "Effect": "Shield Move."});
    let (dex, _) = import(
        &[],
        &[
            attack("Counter", "Ask the storyteller."),
            attack("Mirror Coat", "Ask the storyteller."),
            attack("Focus Punch", "Ask the storyteller."),
            with(attack("Detect", ""), shield),
            attack("Earthquake", "Area Attack."),
            attack("Dig", "Charge. Out of range while charging."),
        ],
    );
    let timed = ["Counter", "Mirror Coat", "Focus Punch", "Detect"];
    // The video games' priorities.
    assert_eq!(
        timed.map(|name| block(&dex, name).priority),
        [-5, -5, -3, 4]
    );
    assert!(block(&dex, "Earthquake").has(Action::Reaches(Hiding::Underground)));
    let charge = Action::Charge(Some(Hiding::Underground));
    assert_eq!(block(&dex, "Dig").effects, [charge.into()]);
}

#[test]
fn the_fields_give_what_the_text_leaves_unsaid() {
    let fields = json!({
        "Attributes": {"HighCritical": true, "Recoil": false},
        "AddedEffects": {
            "Ailments": [{"Type": "Burn", "Affects": "Targets", "ChanceDice": 2}],
            "StatChanges": [{"Stats": ["Dexterity"], "Stages": 1, "Affects": "User"}],
        },
    });
    let (dex, _) = import(&[], &[with(attack("Ember", "Poison the foe."), fields)]);
    assert_eq!(
        block(&dex, "Ember").special_effects(),
        "High Critical. Raises the user's Dex by 1. Inflict Poison on the target."
    );
}

#[test]
fn a_move_that_plays_by_our_own_meaning_says_so() {
    let figures = json!({"Power": "X", "Accuracy2": "Charm"});
    let (dex, report) = import(
        &[],
        &[
            with(attack("Magnitude", "Ask the dice."), figures),
            attack("Ember", ""),
        ],
    );
    let card = |name| format!("{:?}", Sheet::move_card(&dex, name).unwrap());
    assert!(card("Magnitude").contains("Plays by our own meaning"));
    assert!(
        card("Magnitude").contains("Ask the dice.") && card("Magnitude").contains("Ins+Allure")
    );
    assert!(!card("Ember").contains("own meaning"));
    assert!(
        report
            .summary()
            .contains("as written: 1. By our own meaning, as /dex says of each: 1.")
    );
}

#[test]
fn the_newer_ranks_of_a_list_are_read_as_ours() {
    let names = ["Pound", "Ember", "Bite", "Surf", "Fly", "Dig", "Cut"];
    let ranks = [
        "Starter", "Rookie", "Standard", "Advanced", "Expert", "Ace", "Master",
    ];
    let list = ranks
        .iter()
        .zip(names)
        .map(|(rank, name)| json!({"Learned": rank, "Name": name}));
    let learning = |name, list: Value| with(species(name), json!({"Moves": list}));
    let legend = learning("Lugia", json!([{"Learned": "Ace", "Name": "Gust"}]));
    let (dex, report) = import(&[legend, learning("Mew", list.collect())], &[]);
    let lugia = Profile::of(&dex, dex.species("Lugia").unwrap());
    assert_eq!(lugia.moves, [(Professional, "Gust".to_owned())]);
    let moves = Profile::of(&dex, dex.species("Mew").unwrap()).moves;
    use Rank::*;
    assert!((moves.iter().map(|(rank, _)| *rank)).eq([
        Starter,
        Beginner,
        Amateur,
        Amateur,
        Ace,
        Professional,
        Master
    ]));
    assert_eq!(report.notes, []);
}

#[test]
fn what_the_dex_lacks_is_added_for_every_game() {
    let own = json!({"Type1": "Ice", "Moves": [{"Learned": "Starter", "Name": "Rime Bolt"}]});
    let (dex, report) = import(
        &[with(species("Frostling (Tall Form)"), own)],
        &[attack("Rime Bolt", "Roll 2 Chance Dice to Freeze the foe.")],
    );
    assert!(report.summary().ends_with("New to the dex: 2."), "{report}");
    assert_eq!(
        figures(&dex, "Rime Bolt"),
        "Ins+Perform Special+4 -2 All Foes: Roll 2 chance dice to inflict Frozen on the target."
    );
    assert_eq!(
        Profile::of(&dex, dex.species("Frostling-Tall").unwrap()).base_hp,
        6
    );
    for rules in Rules::all() {
        let sheet = rules.generate(&dex, "Frostling-Tall", Grade(1)).unwrap();
        assert_eq!(sheet.profile().moves, ["Rime Bolt"], "{rules}");
    }
}

/// Imports one version of the real data, and checks that all of it plays and reads back.
fn import_real(version: &str, files: (usize, usize)) -> (Dex, Report) {
    let root = std::env::var("TALLGRASS_REFERENCE").unwrap();
    let mut importer = Importer::default();
    let mut add = |folder: &str, add: fn(&mut Importer, &str, &str)| {
        for file in std::fs::read_dir(format!("{root}/pokerole-{version}/{folder}")).unwrap() {
            let file = file.unwrap();
            let json = std::fs::read_to_string(file.path()).unwrap();
            add(&mut importer, file.file_name().to_str().unwrap(), &json);
        }
    };
    add("Pokedex", Importer::add_species);
    add("Moves", Importer::add_move);
    let (layer, report) = importer.finish();
    println!("{}", report.summary());
    assert_eq!(
        (report.species, report.moves),
        files,
        "{}",
        report.summary()
    );

    let (builtin, dex) = (Dex::builtin(), Dex::builtin().with(Arc::new(layer)));
    // Every other file is a species or form of the video games.
    let added = dex.all_species().skip(builtin.all_species().count());
    assert_eq!(
        added.map(|it| &it.name).sorted().collect_vec(),
        ["Egg", "Rotom-Dex", "Zygarde Cell"]
    );
    let survives =
        |sheet: Sheet| assert_eq!(Sheet::read(&sheet.write(), &dex).unwrap()[0].sheet, sheet);
    let holder = Sheet::generate(&dex, dex.species("Mew").unwrap(), Rank::Ace);
    let mut players = Vec::new();
    for data in dex.all_moves() {
        assert!(
            Sheet::automates(&dex, &data.name) || !Sheet::automates(&builtin, &data.name),
            "{}",
            data.name
        );
        let mut sheet = holder.clone();
        sheet.moves = vec![Move::of(&dex, data)];
        survives(sheet.clone());
        sheet.moves.push(jab());
        players.push(ruleset::Sheet::new(sheet));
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
    Random::of(Rules::default(), players).play(0..5000, Random::any_setup, check);
    (dex, report)
}

#[test]
#[ignore = "reads the Pokérole data from the folder in TALLGRASS_REFERENCE"]
fn version_2_imports_whole_and_four_fifths_of_its_texts_run_as_written() {
    let (dex, report) = import_real("2.0", (1022, 734));
    assert!(100 * report.as_written() >= 80 * report.moves);
    let trap = block(&dex, "Spider Web");
    assert_eq!(trap.special_effects(), "Trap the target.");
    assert!(block(&dex, "Final Gambit").is_damaging());
    assert_eq!(block(&dex, "Skull Bash").effects[0].who, Who::Readying);
}

#[test]
#[ignore = "reads the Pokérole data from the folder in TALLGRASS_REFERENCE"]
fn version_3_imports_whole_with_its_ranks_and_reactions() {
    let (dex, report) = import_real("3.0", (1200, 894));
    assert!(!report.to_string().contains("this game has no"));
    let priorities = ["Quick Attack", "Detect", "Roar"].map(|name| block(&dex, name).priority);
    assert_eq!(priorities, [1, 5, -6]);
}
