//! Whole rounds in one line. Dice are written as words, a roll to a word and a face to a digit:
//! "6 41" is 1d6 showing 6 and then 2d6 showing 4 and 1. "-" is a roll of no dice.

use tallgrass_rules::battle::{Command, Entrant, Intent, Setup, Step, Verb};
use tallgrass_rules::dice::ScriptedDice;
use tallgrass_rules::ruleset::{Rules, Sheet};

use super::Mon;
use crate::kit::{self, Scenario};

pub fn rules() -> Rules {
    "expeditions".parse().unwrap()
}

fn faces(dice: &str) -> Vec<Vec<u32>> {
    dice.split_whitespace()
        .map(|roll| roll.chars().filter_map(|face| face.to_digit(10)).collect())
        .collect()
}

fn with_rolls<T>(dice: &str, act: impl FnOnce(&[&[u32]]) -> T) -> T {
    act(&faces(dice).iter().map(Vec::as_slice).collect::<Vec<_>>())
}

pub fn trainer(name: &str, team: impl IntoIterator<Item = Mon>) -> Entrant<Sheet> {
    kit::player(name, team.into_iter().map(Mon::sheet))
}

/// Ash, with two of each of these items.
pub fn ash_with(team: impl IntoIterator<Item = Mon>, items: &[&str]) -> Entrant<Sheet> {
    let contents: Vec<_> = items.iter().map(|&item| (item, 2)).collect();
    Entrant {
        bag: Scenario::bag(rules(), &contents),
        ..trainer("Ash", team)
    }
}

pub fn wild(pokemon: Mon) -> Entrant<Sheet> {
    kit::wild(pokemon.sheet())
}

pub fn start(setup: &Setup<Sheet>, dice: &str) -> Scenario {
    with_rolls(dice, |rolls| Scenario::start(rules(), setup, rolls))
}

pub fn begin(first: Entrant<Sheet>, second: Entrant<Sheet>, dice: &str) -> Scenario {
    start(&Setup::new(vec![first], vec![second]), dice)
}

/// Dice that give the first of two Pokémon the initiative.
pub fn first_wins(first: &Mon, second: &Mon) -> String {
    use tallgrass_rules::expeditions::sheet::Rating::{Alert, Dexterity};
    let pool = |one: &Mon| usize::from(one.0.score(Dexterity) + one.0.score(Alert));
    format!("{} {}", "6".repeat(pool(first)), "1".repeat(pool(second)))
}

/// Ash's team against Gary's. Ash has the initiative.
pub fn teams<const A: usize, const G: usize>(ash: [Mon; A], gary: [Mon; G]) -> Scenario {
    let dice = first_wins(&ash[0], &gary[0]);
    begin(trainer("Ash", ash), trainer("Gary", gary), &dice)
}

pub fn duel(ash: Mon, gary: Mon) -> Scenario {
    teams([ash], [gary])
}

/// Ash, who has the initiative, two Poké Balls and two Potions, against a wild Pokémon.
pub fn encounter<const N: usize>(ash: [Mon; N], foe: Mon) -> Scenario {
    let dice = first_wins(&ash[0], &foe);
    begin(ash_with(ash, &["Poké Ball", "Potion"]), wild(foe), &dice)
}

pub fn house_rule(mut setup: Setup<Sheet>, name: &str, value: &str) -> Setup<Sheet> {
    setup.house_rules.set(rules().info(), name, value).unwrap();
    setup
}

impl Scenario {
    /// Whoever is asked presses each button in turn.
    #[track_caller]
    pub fn press(&mut self, labels: &str, dice: &str) -> &mut Self {
        self.answer(labels, &[], dice)
    }

    /// As `press`, but every hit is taken and every trainer passes, up to the next other question.
    #[track_caller]
    pub fn round(&mut self, labels: &str, dice: &str) -> &mut Self {
        self.answer(labels, &[Step::React, Step::Trainer], dice)
    }

    #[track_caller]
    fn answer(&mut self, labels: &str, declined: &[Step], script: &str) -> &mut Self {
        let mut dice = ScriptedDice::default();
        faces(script).into_iter().for_each(|roll| dice.push(roll));
        let mut labels = labels.split(", ").filter(|label| !label.is_empty());
        self.lines.clear();
        while let Some(request) = self.asked() {
            let offer = if declined.contains(&request.step) {
                request.mildest().unwrap().clone()
            } else if let Some(label) = labels.next() {
                let intent = Intent {
                    name: Some(label.to_owned()),
                    ..Intent::bare(Verb::Choose)
                };
                request
                    .resolve(&intent)
                    .unwrap_or_else(|_| panic!("no {label} in {request:?}\n{}", self.log()))
                    .clone()
            } else {
                break;
            };
            self.reload();
            let command = Command::Choose {
                trainer: request.trainer,
                key: offer.key,
            };
            self.lines
                .extend(self.battle.apply(&command, &mut dice).unwrap());
        }
        assert_eq!(
            (labels.next(), dice.finish()),
            (None, Ok(())),
            "\n{}",
            self.log()
        );
        self
    }

    fn asked(&self) -> Option<tallgrass_rules::battle::Request> {
        self.battle.request(self.battle.awaited().next()?)
    }

    /// The round, the trainer who is asked and the step.
    #[track_caller]
    pub fn waits_for(&self) -> (u16, &str, Step) {
        let (roster, request) = (self.battle.roster(), self.asked().unwrap());
        (roster.round, &roster[request.trainer].name, request.step)
    }

    #[track_caller]
    pub fn command(&mut self, command: &Command, dice: &str) -> &mut Self {
        with_rolls(dice, |rolls| self.apply(command, rolls));
        self
    }

    /// How many of an item Ash has.
    pub fn stock(&self, item: &str) -> u32 {
        let bag = &self.battle.roster()[self.trainer("Ash")].bag;
        bag.iter()
            .find(|stack| stack.item.name == item)
            .unwrap()
            .count
    }

    /// What the view says about a Pokémon on the field.
    #[track_caller]
    pub fn notes(&self, name: &str) -> Vec<String> {
        let id = self.battle.find_pokemon(name).unwrap();
        let mut on_field = self
            .battle
            .view()
            .teams
            .into_iter()
            .filter_map(|team| team.active);
        on_field.find(|active| active.id == id).unwrap().notes
    }

    /// A Pokémon's numbered list, which is empty if the view shows none.
    #[track_caller]
    pub fn list(&self, name: &str) -> String {
        self.notes(name)
            .iter()
            .find_map(|note| note.strip_prefix("list: "))
            .unwrap_or_default()
            .to_owned()
    }

    #[track_caller]
    pub fn assert_refuses(&self, verb: Verb, words: &str) {
        let refusal = self
            .battle
            .resolve(self.asked().unwrap().trainer, &Intent::bare(verb))
            .unwrap_err();
        assert!(refusal.to_string().contains(words), "{refusal}");
    }

    #[track_caller]
    pub fn assert_in_order(&self, first: &str, second: &str) {
        let log = self.log();
        let rest = log.split_once(first).map(|(_, rest)| rest);
        assert!(
            rest.is_some_and(|rest| rest.contains(second)),
            "no {first:?} and then {second:?} in:\n{log}"
        );
    }
}
