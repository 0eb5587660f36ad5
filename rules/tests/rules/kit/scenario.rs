//! A battle with scripted dice, played by the labels on its buttons.
//!
//! Every step names the exact rolls that it causes, and fails if the rules make any others.

use itertools::Itertools;
use tallgrass_rules::battle::{
    Battle, Command, Entrant, Intent, Line, Member, Pokemon, Role, Setup, Staging, TrainerId, Verb,
};
use tallgrass_rules::dice::ScriptedDice;
use tallgrass_rules::items::Stack;
use tallgrass_rules::ruleset::{Rules, Sheet};

pub fn player(name: &str, team: impl IntoIterator<Item = Sheet>) -> Entrant<Sheet> {
    Entrant::new(
        name,
        Role::Player,
        team.into_iter().map(Member::fresh).collect(),
    )
}

pub fn rival(name: &str, team: impl IntoIterator<Item = Sheet>) -> Entrant<Sheet> {
    Entrant {
        role: Role::Rival,
        ..player(name, team)
    }
}

pub fn wild(sheet: Sheet) -> Entrant<Sheet> {
    Entrant::wild(sheet)
}

pub struct Scenario {
    pub battle: Battle,
    dice: ScriptedDice,
    /// What the latest step said.
    pub lines: Vec<Line>,
}

impl Scenario {
    #[track_caller]
    pub fn start(rules: Rules, setup: &Setup<Sheet>, rolls: &[&[u32]]) -> Self {
        Self::stage(rules, setup, &Staging::default(), rolls)
    }

    #[track_caller]
    pub fn stage(rules: Rules, setup: &Setup<Sheet>, staging: &Staging, rolls: &[&[u32]]) -> Self {
        let mut dice = ScriptedDice::default();
        rolls.iter().for_each(|faces| dice.push(*faces));
        let (battle, lines) = Battle::stage(rules, setup, staging, &mut dice).unwrap();
        let scenario = Self {
            battle,
            dice,
            lines,
        };
        scenario.check_dice();
        scenario
    }

    /// A bag of the game's own items.
    pub fn bag(rules: Rules, contents: &[(&str, u32)]) -> Vec<Stack> {
        let item = |name| {
            rules
                .items()
                .into_iter()
                .find(|item| item.name == name)
                .unwrap()
        };
        contents
            .iter()
            .map(|&(name, count)| Stack {
                item: item(name),
                count,
            })
            .collect()
    }

    /// The named trainer presses the button whose label is, or starts with, `label`.
    #[track_caller]
    pub fn choose(&mut self, trainer: &str, label: &str, rolls: &[&[u32]]) -> &mut Self {
        let trainer = self.trainer(trainer);
        let intent = Intent {
            name: Some(label.to_owned()),
            ..Intent::bare(Verb::Choose)
        };
        match self.battle.resolve(trainer, &intent) {
            Ok(offer) => self.apply(
                &Command::Choose {
                    trainer,
                    key: offer.key,
                },
                rolls,
            ),
            Err(refusal) => panic!("{refusal}\n{:?}\n{}", self.labels_of(trainer), self.log()),
        }
    }

    #[track_caller]
    pub fn apply(&mut self, command: &Command, rolls: &[&[u32]]) -> &mut Self {
        rolls.iter().for_each(|faces| self.dice.push(*faces));
        self.reload();
        self.lines = self.battle.apply(command, &mut self.dice).unwrap();
        self.check_dice();
        self
    }

    /// The bot stores the battle between any two commands, so the tests do too.
    pub fn reload(&mut self) {
        self.battle =
            Battle::from_json(self.battle.rules(), &self.battle.to_json().unwrap()).unwrap();
    }

    #[track_caller]
    pub fn trainer(&self, name: &str) -> TrainerId {
        let roster = self.battle.roster();
        roster
            .trainers()
            .find(|&id| &*roster[id].name == name)
            .unwrap()
    }

    #[track_caller]
    pub fn pokemon(&self, name: &str) -> &Pokemon {
        &self.battle.roster()[self.battle.find_pokemon(name).unwrap()]
    }

    /// The trainer's buttons. There are none while the battle waits for someone else.
    pub fn labels(&self, trainer: &str) -> Vec<String> {
        self.labels_of(self.trainer(trainer))
    }

    /// The latest step in words.
    pub fn log(&self) -> String {
        self.lines.iter().join("\n")
    }

    #[track_caller]
    pub fn assert_says(&self, words: &str) -> &Self {
        assert!(
            self.log().contains(words),
            "no {words:?} in:\n{}",
            self.log()
        );
        self
    }

    fn labels_of(&self, trainer: TrainerId) -> Vec<String> {
        let offers = self
            .battle
            .request(trainer)
            .into_iter()
            .flat_map(|request| request.offers);
        offers.map(|offer| offer.label).collect()
    }

    #[track_caller]
    fn check_dice(&self) {
        if let Err(mismatch) = self.dice.finish() {
            panic!("{mismatch}\n{}", self.log());
        }
    }
}
