//! Rivals who think: what they choose, and what they must not know.

use itertools::{Itertools, iproduct};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use tallgrass_rules::battle::{
    Battle, Command, Correction, Entrant, PokemonId, Setup, Skill, Staging, Step, TrainerId,
};
use tallgrass_rules::dice::SeededDice;
use tallgrass_rules::ruleset::{Rules, Scale, Sheet};
use tallgrass_rules::simulation::Simulation;

use crate::kit::contract::{Random, any_choice};
use crate::kit::{Scenario, generated, player, read, rival};

const ASH: TrainerId = TrainerId(0);
const GARY: TrainerId = TrainerId(1);
const THINKERS: [Skill; 2] = [Skill::Sensible, Skill::Expert];

fn staging(skills: [Skill; 2]) -> Staging {
    let mut staging = Staging::default();
    staging.skills = skills;
    staging
}

fn team(rules: Rules, species: &[&str]) -> Vec<Sheet> {
    let grade = if matches!(rules.info().scale, Scale::Levels) {
        30
    } else {
        3
    };
    species
        .iter()
        .map(|name| generated(rules, name, grade))
        .collect()
}

fn against(rules: Rules, ash: Vec<Sheet>, gary: Entrant<Sheet>, skill: Skill, seed: u64) -> Battle {
    let setup = Setup::new(vec![player("Ash", ash)], vec![gary]);
    let staged = Battle::stage(
        rules,
        &setup,
        &staging([Skill::List, skill]),
        &mut SeededDice::new(seed),
    );
    staged.unwrap().0
}

/// Each text is the lines of a level 50 sheet, with a semicolon for a line break.
fn in_guild(ash: &[&str], gary: &[&str], skill: Skill) -> Battle {
    let rules = "guild".parse().unwrap();
    let sheets = |texts: &[&str]| {
        let sheet = |text: &&str| {
            let moves = if text.contains("Moves") {
                ""
            } else {
                "; Moves: Splash"
            };
            read(
                rules,
                &format!("{text}; Level: 50{moves}").replace("; ", "\n"),
            )
        };
        texts.iter().map(sheet).collect_vec()
    };
    let gary = Entrant {
        bag: Scenario::bag(rules, &[("Max Potion", 1)]),
        ..rival("Gary", sheets(gary))
    };
    against(rules, sheets(ash), gary, skill, 0)
}

fn advised(battle: &Battle) -> String {
    let Some(Command::Choose { key, .. }) = battle.advice(GARY, battle.roster().skill(GARY)) else {
        panic!("Gary is not asked");
    };
    let offers = battle.request(GARY).unwrap().offers;
    offers
        .into_iter()
        .find(|offer| offer.key == key)
        .unwrap()
        .label
}

fn play_a_round(battle: &mut Battle) {
    for trainer in [GARY, ASH] {
        let choice = battle.advice(trainer, Skill::Sensible).unwrap();
        battle.apply(&choice, &mut SeededDice::new(0)).unwrap();
    }
}

fn set_hp(battle: &mut Battle, pokemon: u8, hp: u32) {
    let correction = Correction::Hp {
        pokemon: PokemonId(pokemon),
        hp,
    };
    battle
        .apply(&Command::Correct(correction), &mut SeededDice::new(0))
        .unwrap();
}

#[test]
fn no_move_is_spent_where_it_does_nothing() {
    for skill in THINKERS {
        let raichu = "Raichu @ Electrium Z; Moves: Thunderbolt, Surf";
        assert_eq!(advised(&in_guild(&["Golem"], &[raichu], skill)), "Surf");
        let gengar = "Gengar; Moves: Dream Eater, Lick";
        assert_eq!(advised(&in_guild(&["Squirtle"], &[gengar], skill)), "Lick");
    }
}

#[test]
fn a_boost_is_used_where_it_helps_and_a_z_move_is_kept_where_it_adds_nothing() {
    for skill in THINKERS {
        let mega = in_guild(
            &["Blissey"],
            &["Absol @ Absolite; Moves: Night Slash"],
            skill,
        );
        assert_eq!(advised(&mega), "Night Slash (Mega Evolve)");
        let mut battle = in_guild(
            &["Blissey"],
            &["Raichu @ Electrium Z; Moves: Thunderbolt"],
            skill,
        );
        assert_eq!(advised(&battle), "Thunderbolt (Z-Move)");
        set_hp(&mut battle, 0, 1);
        assert_eq!(advised(&battle), "Thunderbolt");
    }
}

#[test]
fn it_heals_when_that_saves_a_pokemon_and_sends_out_what_suits_the_foe() {
    for skill in THINKERS {
        let gary = [
            "Rattata; Moves: Tackle",
            "Oddish; Moves: Absorb",
            "Squirtle; Moves: Surf",
        ];
        let mut battle = in_guild(&["Charmander; Moves: Ember"], &gary, skill);
        assert_eq!(advised(&battle), "Tackle");
        set_hp(&mut battle, 1, 1);
        assert_eq!(advised(&battle), "Max Potion → Rattata");
        set_hp(&mut battle, 1, 0);
        assert_eq!(advised(&battle), "Send out Squirtle");
    }
}

#[test]
fn it_leaves_a_hopeless_match_once_it_has_had_a_turn() {
    for skill in THINKERS {
        let gary = ["Pikachu; Moves: Thunderbolt", "Pidgeot; Moves: Hurricane"];
        let mut battle = in_guild(&["Diglett; Moves: Bulldoze"], &gary, skill);
        play_a_round(&mut battle);
        assert_eq!(advised(&battle), "Swap to Pidgeot");
    }
}

#[test]
fn in_every_game_it_takes_back_a_pokemon_that_can_do_nothing() {
    for (rules, skill) in iproduct!(Rules::all(), THINKERS) {
        let side = |species| vec![rival("", team(rules, species))];
        let setup = Setup::new(side(&["Cosmog"]), side(&["Cosmog", "Houndoom"]));
        let simulation = Simulation::staged(rules, &setup, &staging([Skill::List, skill]), 0);
        let tally = simulation.unwrap().run(0..2);
        assert_eq!(tally.wins, [0, 2], "{rules}, {skill}: {tally:?}");
    }
}

#[test]
fn only_an_expert_spends_a_turn_on_what_pays_later() {
    // Pound does 40, or 56 after the dance, so 500 HP take 13 turns, or 1 + 9.
    let choices = THINKERS.map(|skill| {
        let gary = ["Blissey; Moves: Pound, Swords Dance"];
        advised(&in_guild(&["Magikarp"], &gary, skill))
    });
    assert_eq!(choices, ["Pound", "Swords Dance"]);
}

#[test]
fn an_expert_knows_that_a_foe_does_not_stay_protected() {
    let rules = "journeys".parse().unwrap();
    let sheet = |species, moves| read(rules, &format!("{species}\nLevel: 30\nMoves: {moves}"));
    let gary = rival(
        "Gary",
        [sheet("Squirtle", "Water Gun"), sheet("Rattata", "Tackle")],
    );
    let ash = vec![sheet("Ponyta", "Protect, Growl")];
    let mut battle = against(rules, ash, gary, Skill::Expert, 0);
    let answer = |battle: &mut Battle, trainer, label: Option<&str>| {
        let offers = battle.request(trainer).unwrap().offers;
        let offer = offers
            .into_iter()
            .find(|it| label.is_none_or(|label| it.label == label));
        let key = offer.unwrap().key;
        battle
            .apply(&Command::Choose { trainer, key }, &mut SeededDice::new(0))
            .unwrap();
    };
    while battle.roster().round == 0 {
        let asked = battle.awaited().next().unwrap();
        answer(&mut battle, asked, None);
    }
    for (trainer, label) in [(ASH, "Growl"), (GARY, "Hold"), (ASH, "Protect")] {
        answer(&mut battle, trainer, Some(label));
    }
    assert_ne!(advised(&battle), "Swap to Rattata");
}

/// Ash plays at random. Gives the labels of all that Gary chose.
fn choices_made(rules: Rules, skill: Skill, seed: u64) -> Vec<String> {
    // One is better at clashing, and the other at evading.
    let lead = ["Geodude", "Ninjask"][seed as usize % 2];
    let gary = rival("Gary", team(rules, &[lead, "Oddish", "Growlithe"]));
    let mut battle = against(
        rules,
        team(rules, &["Blastoise", "Pidgeot", "Machamp"]),
        gary,
        skill,
        seed,
    );
    let (mut dice, mut rng, mut made) = (
        SeededDice::new(seed),
        SmallRng::seed_from_u64(seed),
        Vec::new(),
    );
    while battle.outcome().is_none() {
        let command = match battle.awaited_rival() {
            Some(rival) => {
                made.push(advised(&battle));
                battle.advice(rival, skill).unwrap()
            }
            None => any_choice(&battle, &mut rng, seed),
        };
        battle.apply(&command, &mut dice).unwrap();
    }
    made
}

#[test]
fn it_sends_out_in_every_game_and_reacts_in_expeditions() {
    for rules in Rules::all() {
        let made = (0..12)
            .flat_map(|seed| choices_made(rules, Skill::Sensible, seed))
            .collect_vec();
        let own: &[&str] = match rules.info().id {
            "expeditions" => &["Evade", "Clash with"],
            _ => &[],
        };
        for start in ["Send out"].iter().chain(own) {
            assert!(
                made.iter().any(|label| label.starts_with(start)),
                "{rules}: no {start}"
            );
        }
    }
}

#[test]
fn on_a_grid_it_closes_in_on_a_far_foe() {
    let rules: Rules = "tactics".parse().unwrap();
    let sheet = |initiative| {
        let text = format!("Eevee\nLevel: 5\nSpeed: 3\nInitiative: {initiative}\nMoves: Tackle");
        read(rules, &text)
    };
    let setup = Setup::new(
        vec![player("Ash", [sheet(1)])],
        vec![rival("Gary", [sheet(9)])],
    );
    for skill in THINKERS {
        let mut staging = staging([Skill::List, skill]);
        staging.starts_at_edges = true;
        let dice = &mut SeededDice::new(0);
        let (mut battle, _) = Battle::stage(rules, &setup, &staging, dice).unwrap();
        while battle.awaited_rival().is_some() {
            let choice = battle.advice(GARY, skill).unwrap();
            battle.apply(&choice, dice).unwrap();
        }
        let pieces = battle.view().board.unwrap().pieces;
        assert!(pieces.iter().all(|it| it.at.column < 23), "{skill}");
    }
}

#[test]
fn its_choice_is_the_same_whatever_the_player_has_chosen_in_secret() {
    for (rules, skill) in iproduct!(["guild", "expeditions"], THINKERS) {
        let (rules, mut compared): (Rules, _) = (rules.parse().unwrap(), 0);
        for seed in 0..4 {
            let gary = rival("Gary", team(rules, &["Pikachu", "Oddish"]));
            let mut battle = against(
                rules,
                team(rules, &["Geodude", "Squirtle"]),
                gary,
                skill,
                seed,
            );
            let (mut dice, mut rng) = (SeededDice::new(seed), SmallRng::seed_from_u64(seed));
            while battle.outcome().is_none() && battle.roster().round < 3 {
                let both = battle
                    .request(ASH)
                    .filter(|_| battle.awaited_rival().is_some());
                for offer in both.into_iter().flat_map(|request| request.offers) {
                    let mut after = battle.clone();
                    after
                        .apply(
                            &Command::Choose {
                                trainer: ASH,
                                key: offer.key,
                            },
                            &mut dice,
                        )
                        .unwrap();
                    if after.has_secret(ASH) {
                        assert_eq!(after.advice(GARY, skill), battle.advice(GARY, skill));
                        compared += 1;
                    }
                }
                battle
                    .apply(&any_choice(&battle, &mut rng, seed), &mut dice)
                    .unwrap();
            }
        }
        assert!(compared > 3, "{rules} {skill}");
    }
}

#[test]
fn it_knows_no_bench_no_unused_move_and_no_ability_or_item_that_has_not_acted() {
    let gary = [
        "Raichu; Moves: Thunderbolt, Tackle",
        "Golem; Moves: Rock Slide",
    ];
    let hidden = [
        ["Lanturn; Ability: Illuminate; Moves: Splash", "Magikarp"],
        [
            "Lanturn @ Air Balloon; Ability: Volt Absorb; Moves: Earthquake",
            "Garchomp",
        ],
        [
            "Lanturn @ Choice Band; Ability: Volt Absorb; Moves: Explosion, Surf",
            "Mewtwo",
        ],
    ];
    for skill in THINKERS {
        let choices = hidden.map(|ash| advised(&in_guild(&ash, &gary, skill)));
        assert_eq!(choices, ["Thunderbolt"; 3]);
    }
    // It learns, once the ability has shown itself.
    let mut battle = in_guild(
        &["Lanturn; Ability: Volt Absorb; Moves: Splash"],
        &gary[..1],
        Skill::Sensible,
    );
    play_a_round(&mut battle);
    assert_eq!(advised(&battle), "Tackle");
}

#[test]
fn a_sensible_rival_mostly_beats_a_list_with_the_same_team() {
    for rules in Rules::all() {
        let side = || {
            vec![rival(
                "",
                team(rules, &["Pikachu", "Geodude", "Oddish", "Growlithe"]),
            )]
        };
        let staging = staging([Skill::List, Skill::Sensible]);
        let tally = Simulation::staged(rules, &Setup::new(side(), side()), &staging, 0)
            .unwrap()
            .run(0..40);
        assert!(tally.wins[1] >= 30, "{rules}: {tally:?}");
    }
}

#[test]
fn two_who_could_heal_for_ever_come_to_blows() {
    let rules: Rules = "guild".parse().unwrap();
    let healer = read(rules, "Blissey\nLevel: 50\nMoves: Pound, Soft-Boiled");
    let side = || vec![rival("", [healer.clone()])];
    let (setup, staging) = (Setup::new(side(), side()), staging([Skill::Sensible; 2]));
    let simulation = Simulation::staged(rules, &setup, &staging, 0).unwrap();
    let tally = simulation.run(0..4);
    assert_eq!(tally.draws, 0, "{tally:?}");
}

#[test]
fn every_question_of_a_random_battle_gets_a_legal_answer() {
    for rules in Rules::all() {
        Random::new(rules)
            .staged()
            .play(0..20, Random::any_setup, |battle| {
                let mut copy = battle.clone();
                if let Some(asked) = battle.awaited().last().filter(|&it| {
                    battle.roster().round < 6 || battle.step_of(it) != Some(Step::Act)
                }) {
                    copy.apply(
                        &battle.advice(asked, Skill::Sensible).unwrap(),
                        &mut SeededDice::new(0),
                    )
                    .unwrap();
                }
            });
    }
}
