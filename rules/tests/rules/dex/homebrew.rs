use std::sync::Arc;

use tallgrass_rules::dex::{Dex, Layer, homebrew};
use tallgrass_rules::effects::{Action, Chance, Effect, Flag, Stat};
use tallgrass_rules::expeditions::sheet::Move;
use tallgrass_rules::ruleset::{Edit, Rules};

const SAMPLE: &str = include_str!("../../../../sheets/homebrew.txt");

fn layer(text: &str) -> Layer {
    homebrew::parse(text, &Dex::builtin()).unwrap()
}

fn dex(text: &str) -> Dex {
    Dex::builtin().with(Arc::new(layer(text)))
}

#[test]
fn the_sample_gives_its_figures() {
    let dex = dex(SAMPLE);
    let mossling = dex.species("mossling").unwrap();
    assert_eq!(
        (
            mossling.typing.to_string().as_str(),
            mossling.weight,
            mossling.stats.speed
        ),
        ("Grass/Rock", 125, 30)
    );
    assert_eq!(
        (
            mossling.evolutions_ahead,
            dex.species("Mossolith").unwrap().stage
        ),
        (1, 2)
    );
    assert!(mossling.moves_by(8).eq(["Tackle", "Harden", "Moss Toss"]));
    let toss = dex.find_move("Moss Toss").unwrap();
    let slow =
        Effect::new(Action::ChangeStats(Stat::Speed.into(), -1)).with_chance(Chance::Percent(30));
    assert_eq!(
        (toss.power, toss.z_power, toss.accuracy, &toss.effects[..]),
        (50, 100, Some(95), &[slow][..])
    );
    assert_eq!(toss.flags, Flag::Protectable);
}

#[test]
fn an_entry_starts_from_its_namesake_or_its_base() {
    let dex = dex(SAMPLE);
    let tackle = dex.find_move("Tackle").unwrap();
    assert!(tackle.power == 50 && tackle.flags.contains(Flag::Contact));
    let (coastal, plain) = (
        dex.species("coastal vulpix").unwrap(),
        dex.species("Vulpix").unwrap(),
    );
    assert!(
        coastal.stats == plain.stats
            && coastal.typing != plain.typing
            && coastal.evolves_to.is_empty()
    );
}

#[test]
fn homebrew_plays_and_evolves_in_every_game() {
    let dex = dex(SAMPLE);
    assert_ne!(Rules::all().count(), 0);
    for rules in Rules::all() {
        let sheet = rules
            .generate(&dex, "Mossling", rules.info().scale.first())
            .unwrap();
        assert!(
            sheet.profile().moves.contains(&"Moss Toss".to_owned()),
            "{rules}"
        );
        assert_eq!(rules.read(&sheet.write(), &dex).unwrap()[0].sheet, sheet);
        assert_eq!(
            sheet
                .edited(&Edit::Evolve(None), &dex)
                .unwrap()
                .profile()
                .species,
            "Mossolith"
        );
        assert!(
            rules
                .coverage(&dex)
                .automated
                .contains(&"Overgrown Nap".to_owned()),
            "{rules}"
        );
    }
}

#[test]
fn a_species_of_the_dex_can_gain_an_evolution() {
    let dex = dex("Species: Raiking\nBased on: Raichu\nEvolves from: raichu");
    let figures = |name| {
        dex.species(name)
            .map(|species| (species.stage, species.evolutions_ahead))
            .unwrap()
    };
    assert_eq!(
        ["Pichu", "Pikachu", "Raichu", "Raiking"].map(figures),
        [(1, 3), (2, 2), (3, 1), (4, 0)]
    );
    assert_eq!(dex.species("Raichu").unwrap().evolves_to, ["Raiking"]);
}

#[test]
fn expeditions_words_come_back_as_they_were_and_unread_ones_are_shown() {
    let effects = "High Accuracy. Roll 2 chance dice to inflict Burn on the target. \
                   Add 2 dice to the damage pool if the target has Sleep. Heal the user.";
    let dex = dex(&format!(
        "Move: Cinders\nType: Fire\nSort: Special\nPower: 60\nEffects: {effects} It glows."
    ));
    let data = dex.find_move("Cinders").unwrap();
    assert_eq!(
        (data.unbuilt, data.accuracy, data.effects[0].chance),
        (true, None, Chance::Percent(20))
    );
    assert_eq!(
        Move::of(&dex, data).special_effects(),
        format!("{effects} Needs a ruling: It glows.")
    );
}

#[test]
fn pasting_changes_nothing() {
    let pasted = format!(
        "\u{FEFF}Our dex: part one\n```\n{}```",
        SAMPLE.replace("Type:", "[b]TYPE[/b] :\t")
    );
    assert_eq!(layer(&pasted.replace('\n', "\r\n")), layer(SAMPLE));
}

#[test]
fn an_error_names_the_line_and_the_field() {
    for (old, new, start) in [
        (
            "50/60/70/40/50/30",
            "50/60",
            "Line 5, Stats: expected six numbers",
        ),
        (
            "50/60/70",
            "50/600/70",
            "Line 5, Stats: expected a number from 1 to 255",
        ),
        (
            "Stats: 50/60/70/40/50/30",
            "",
            "Line 3, Stats: Mossling lacks it",
        ),
        (
            "Weight: 12.5",
            "Wieght: 12.5",
            "Line 6, Wieght: a species' fields are",
        ),
        (
            "Weight: 12.5",
            "Weight 12.5",
            "Line 6, Field: expected a field and its value",
        ),
        ("12.5", "NaN", "Line 6, Weight: expected kilograms"),
        (
            "Harden 1",
            "Hardn 1",
            "Line 9, Moves: There is no move called \"Hardn\". Did you mean Harden",
        ),
        (
            "Sprite: Bonsly",
            "Evolves from: Mossolith",
            "Line 8, Evolves from: a line of evolution",
        ),
        (
            "Species: Mossolith",
            "Species: MOSSLING",
            "Line 11, Species: MOSSLING is already defined",
        ),
        (
            "Power: 50\nAcc",
            "Acc",
            "Line 20, Move: a damaging move needs",
        ),
        (
            "Contact: no",
            "Power: 60",
            "Line 25, Power: Moss Toss has this field twice",
        ),
        (SAMPLE, "Hello", "There is no homebrew"),
    ] {
        let refusal = homebrew::parse(&SAMPLE.replace(old, new), &Dex::builtin())
            .unwrap_err()
            .to_string();
        assert!(refusal.starts_with(start), "{refusal}");
    }
}

#[test]
fn layers_merge_lose_entries_and_are_stored() {
    let mut all = layer(SAMPLE);
    all.merge(layer("Move: Tackle\nPower: 35\nMove: Ember\nPower: 45"));
    assert!(all.remove("moss toss") && !all.remove("Moss Toss"));
    assert_eq!(
        all.names(),
        [
            "Mossling",
            "Mossolith",
            "Coastal Vulpix",
            "Overgrown Nap",
            "Tackle",
            "Ember"
        ]
    );
    let stored: Layer = serde_json::from_str(&serde_json::to_string(&all).unwrap()).unwrap();
    assert_eq!(stored, all);
    assert_eq!(
        Dex::builtin()
            .with(Arc::new(stored))
            .find_move("Tackle")
            .unwrap()
            .power,
        35
    );
}
