use std::sync::Arc;

use tallgrass_rules::dex::{Dex, Layer, homebrew};
use tallgrass_rules::effects::{Action, Chance, Effect, Flag, Stat};
use tallgrass_rules::expeditions::sheet::{Move, Profile, Rank};
use tallgrass_rules::odds::{ATTACKER, DEFENDER, Odds, face_off};
use tallgrass_rules::ruleset::{Edit, Grade, HouseRules, Rules, Scale};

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
fn in_every_levelled_game_a_move_can_ask_whether_its_user_is_fully_evolved() {
    let dex = dex("Move: Sprout\nBased on: Swift\nEffects: Fails if the user is fully evolved.");
    for rules in Rules::all().filter(|rules| matches!(rules.info().scale, Scale::Levels)) {
        let does_damage = ["Bulbasaur", "Venusaur"].map(|species| {
            let sheet = rules
                .read(&format!("{species}\n- Sprout"), &dex)
                .unwrap()
                .remove(0)
                .sheet;
            let battle =
                face_off(rules, &HouseRules::default(), [sheet.clone(), sheet], []).unwrap();
            Odds::of(&battle, ATTACKER, "Sprout", DEFENDER)
                .unwrap()
                .mean_damage()
                > 0.0
        });
        assert_eq!(does_damage, [true, false], "{rules}");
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

const IN_DICE: &str = "\
Species: Glimmet Fox
Type: Fairy
Base HP: 4
Strength: 1/3
Dexterity: ⬤⬤⭘⭘⭘
Vitality: 1/3
Special: 2/6
Insight: 2/4
Starter: Beguile, Tackle, Ember, Water Gun, Gust, Growl
Ace moves: Moonblast, Old Pact
Image: https://example.com/fox.png

Move: Beguile
Type: Fairy
Sort: Special
To-Hit: Ins+Allure
Damage: Ins+1
Accuracy: -1
Special Effects: Add 3 dice if the target is confused. Heal the user by 1 HP.

Move: Old Pact
Type: Fairy
Sort: Support
To-Hit: Will+Channel
Special Effects: The spirits decide.
";

#[test]
fn an_entry_in_expeditions_terms_keeps_its_figures_there() {
    let dex = dex(IN_DICE);
    let fox = dex.species("Glimmet Fox").unwrap();
    let profile = Profile::of(&dex, fox);
    assert_eq!(
        (profile.base_hp, profile.start, profile.caps),
        (4, [1, 2, 1, 2, 2], [3, 5, 3, 6, 4])
    );
    assert_eq!(profile.moves[6], (Rank::Ace, "Moonblast".to_owned()));
    let beguile = dex.find_move("Beguile").unwrap();
    let block = Move::of(&dex, beguile);
    assert_eq!(
        format!(
            "{} {} {} {}",
            block.to_hit,
            block.damage,
            block.accuracy,
            block.special_effects()
        ),
        "Ins+Allure Ins+1 -1 Add 3 dice to the damage pool if the target has Confusion. Heals the user by 1 HP."
    );
    // The estimates for the other games convert back to the same.
    let (plain, back) = (Dex::builtin(), |data| Move::of(&Dex::builtin(), data));
    assert_eq!(Profile::of(&plain, fox).caps, profile.caps);
    assert_eq!(
        (back(beguile).damage.bonus, back(beguile).accuracy),
        (1, -1)
    );
}

#[test]
fn a_later_entry_changes_only_what_it_lists_in_either_terms() {
    let mut all = layer(IN_DICE);
    for text in [
        "Species: Glimmet Fox\nBase HP: 7",
        "Species: Glimmet Fox\nMoves: Pound",
        "Species: Glimmet Fox\nBeginner: Ember",
        "Move: Beguile\nDamage: Special+4",
        "Move: Beguile\nAccuracy: always\nEffects: The user recovers 2 HP.",
    ] {
        let later = homebrew::parse(text, &Dex::builtin().with(Arc::new(all.clone())));
        all.merge(later.unwrap());
    }
    let dex = Dex::builtin().with(
        serde_json::from_value::<Layer>(serde_json::json!(all))
            .unwrap()
            .into(),
    );
    let profile = Profile::of(&dex, dex.species("Glimmet Fox").unwrap());
    assert_eq!(
        (profile.base_hp, profile.start, profile.moves.len()),
        (7, [1, 2, 1, 2, 2], 2)
    );
    let block = Move::of(&dex, dex.find_move("Beguile").unwrap());
    assert_eq!(
        format!("{} {}", block.to_hit, block.damage),
        "Ins+Allure Special+4"
    );
    assert_eq!(
        block.special_effects(),
        "High Accuracy. Heals the user by 2 HP."
    );
}

#[test]
fn an_entry_in_expeditions_terms_is_refused_with_its_cause() {
    for (right, wrong, cause) in [
        (
            "Vitality: 1/3\n",
            "",
            "Line 1, Vitality: Glimmet Fox lacks it",
        ),
        (
            "1/3\nDex",
            "1\nDex",
            "Line 4, Strength: expected where it starts and its cap",
        ),
        (
            "Ins+Allure",
            "Ins+Alure",
            "Line 16, To-Hit: \"Alure\" is not",
        ),
        ("Moonblast", "Moonblest", "Did you mean Moonblast"),
        ("https://", "", "Line 11, Image"),
        (
            "Base HP: 4",
            "Base HP: 4\nMoves: Pound",
            "by level or by rank",
        ),
    ] {
        let refusal = homebrew::parse(&IN_DICE.replace(right, wrong), &Dex::builtin());
        let refusal = refusal.unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_generated_pokemon_has_its_picture_and_its_signature_move_or_a_reason() {
    let dex = dex(&format!(
        "{IN_DICE}\nSpecies: Glimmet Queen\nBased on: Ninetales\nEvolves from: Glimmet Fox"
    ));
    for rules in Rules::all() {
        let top = rules.info().scale.last();
        let sheet = rules.generate(&dex, "Glimmet Fox", top).unwrap();
        let profile = sheet.profile();
        assert!(profile.moves.contains(&"Beguile".to_owned()), "{rules}");
        assert_eq!(
            profile.image.as_deref(),
            Some("https://example.com/fox.png")
        );
        assert_eq!(
            rules.species_card(&dex, "Glimmet Fox").unwrap().image,
            profile.image
        );
        let reasons = rules.missing_signatures(&dex, &sheet).join("\n");
        assert!(reasons.starts_with("Glimmet Fox does not know Old Pact: it needs a ruling"));
        assert_eq!(
            sheet
                .edited(&Edit::Evolve(None), &dex)
                .unwrap()
                .profile()
                .image,
            None
        );
        let young = rules.generate(&dex, "Glimmet Fox", Grade(1)).unwrap();
        assert!(
            young.profile().moves.contains(&"Beguile".to_owned()),
            "{rules}"
        );
    }
}
