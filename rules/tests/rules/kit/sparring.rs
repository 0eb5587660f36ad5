//! The same bout in any game: each Pokémon is told its move for the round, and the dice are steady.

use itertools::Itertools;
use tallgrass_rules::battle::{Battle, Command, Correction, Request, Setup, Step, Verb};
use tallgrass_rules::dex::Dex;
use tallgrass_rules::dice::Dice;
use tallgrass_rules::ruleset::{Rules, Sheet};
use tallgrass_rules::status::Status;

use super::{player, read};
use crate::expeditions::cast::mon;
use tallgrass_rules::expeditions::sheet::Rating;

/// The Pokémon in the order in which they move. Ace and Pal are on one side.
const NAMES: [&str; 3] = ["Ace", "Foe", "Pal"];

/// High enough to hit, and too low for a critical hit or an effect that has a chance.
#[derive(Default)]
struct Steady {
    d20s: u32,
}

impl Dice for Steady {
    fn roll(&mut self, sides: u32, faces: &mut [u32]) -> u32 {
        // Journeys opens with a d20 each, until they differ.
        self.d20s += u32::from(sides == 20);
        faces.fill(if self.d20s == 1 && sides == 20 {
            14
        } else {
            (sides * 3 / 4).max(1)
        });
        0
    }
}

pub struct Sparring {
    pub battle: Battle,
    dice: Steady,
    /// Of the latest round.
    pub log: String,
}

/// "Oddish: Tackle, Rest" with a great many HP.
fn sheet(rules: Rules, place: usize, text: &str) -> Sheet {
    let (name, (species, moves), pace) = (
        NAMES[place],
        text.split_once(": ").unwrap(),
        4 - place as u8,
    );
    let lines = match &*rules.to_string().to_lowercase() {
        "guild" => format!("Level: 1{pace}\nHP: 1600\nAbility: none"),
        "journeys" => format!("Level: 10\nStats: 260/20/5/20/5/{pace}"),
        "tactics" => {
            format!("Level: 1\nStats: 158 9 9 98 9 9\nSize: 1\nSpeed: 4\nInitiative: {pace}")
        }
        _ => {
            let typing = Dex::builtin().species(species).unwrap().typing;
            let bare = mon(name)
                .typed(typing.0, typing.1)
                .hp(80)
                .with(Rating::Alert, pace);
            return moves
                .split(", ")
                .fold(bare, |mon, name| mon.learning(name))
                .sheet();
        }
    };
    read(
        rules,
        &format!("{name} ({species})\n{lines}\nMoves: {moves}"),
    )
}

impl Sparring {
    pub fn new(rules: Rules, pokemon: &[&str]) -> Self {
        let entrant = |place: usize| {
            Some(player(
                &place.to_string(),
                [sheet(rules, place, pokemon.get(place)?)],
            ))
        };
        let side = |places: &[usize]| places.iter().copied().filter_map(entrant).collect();
        Self::start(rules, &Setup::new(side(&[0, 2]), side(&[1])))
    }

    pub fn start(rules: Rules, setup: &Setup<Sheet>) -> Self {
        let mut dice = Steady::default();
        let (battle, _) = Battle::start(rules, setup, &mut dice).unwrap();
        let mut bout = Self {
            battle,
            dice,
            log: String::new(),
        };
        bout.close_ranks();
        bout
    }

    /// On a field, everyone stands within reach of Ace.
    fn close_ranks(&mut self) {
        let mut state: serde_json::Value = self.battle.to_json().unwrap().parse().unwrap();
        if self.battle.view().board.is_some() {
            for (id, (column, row)) in self.battle.roster().pokemon().zip([(0, 0), (0, 1), (1, 0)])
            {
                state["units"][id.index()]["at"] =
                    serde_json::json!({"column": column, "row": row});
            }
        }
        self.battle = Battle::from_json(self.battle.rules(), &state.to_string()).unwrap();
    }

    /// Ace, Foe and Pal use these: "Tackle", "Tackle on Pal", or several with commas.
    /// Whoever has none, and every other question, takes the mildest choice.
    #[track_caller]
    pub fn round(&mut self, moves: &[&str]) -> &mut Self {
        let mut due = NAMES
            .into_iter()
            .zip(moves)
            .flat_map(|(who, own)| own.split(", ").map(move |name| (who, name)))
            .filter(|(_, name)| !name.is_empty())
            .collect_vec();
        let mut last_round = None;
        self.log.clear();
        while let Some(request) = self.asked() {
            let (roster, is_turn) = (self.battle.roster(), request.step == Step::Act);
            if is_turn && due.is_empty() && last_round.is_some_and(|last| roster.round > last) {
                break;
            }
            let is_its = |(who, _): &(&str, _)| {
                is_turn && request.pokemon.is_some_and(|id| *roster[id].name == **who)
            };
            let wanted = due.iter().position(is_its).map(|at| due.remove(at).1);
            if is_turn && (wanted.is_some() || last_round.is_none()) {
                last_round = Some(roster.round);
            }
            let offer = match wanted {
                Some(words) => {
                    let (name, target) = words.split_once(" on ").unwrap_or((words, ""));
                    request
                        .with_verb(Verb::Move)
                        .find(|offer| offer.name == name && offer.label.contains(target))
                }
                None => request.mildest(),
            };
            let key = offer
                .unwrap_or_else(|| panic!("no {wanted:?} in {request:?}\n{}", self.log))
                .key
                .clone();
            self.apply(&Command::Choose {
                trainer: request.trainer,
                key,
            });
        }
        self
    }

    fn asked(&self) -> Option<Request> {
        self.battle.request(self.battle.awaited().next()?)
    }

    /// The battle is stored and loaded first, as the bot does.
    fn apply(&mut self, command: &Command) {
        self.battle =
            Battle::from_json(self.battle.rules(), &self.battle.to_json().unwrap()).unwrap();
        let lines = self.battle.apply(command, &mut self.dice).unwrap();
        self.log
            .extend(lines.iter().map(|line| format!("{line}\n")));
    }

    pub fn afflict(&mut self, name: &str, status: Status) -> &mut Self {
        let pokemon = self.battle.find_pokemon(name).unwrap();
        self.correct(Correction::Status {
            pokemon,
            status,
            present: true,
        })
    }

    pub fn set_hp(&mut self, name: &str, hp: u32) -> &mut Self {
        let pokemon = self.battle.find_pokemon(name).unwrap();
        self.correct(Correction::Hp { pokemon, hp })
    }

    fn correct(&mut self, correction: Correction) -> &mut Self {
        self.apply(&Command::Correct(correction));
        self
    }

    /// The HP that `name` loses in such a round.
    #[track_caller]
    pub fn cost_to(&mut self, name: &str, moves: &[&str]) -> i64 {
        let before = self.hp(name);
        before - self.round(moves).hp(name)
    }

    pub fn hp(&self, name: &str) -> i64 {
        self.battle.roster()[self.battle.find_pokemon(name).unwrap()]
            .hp
            .into()
    }

    pub fn has(&self, name: &str, status: Status) -> bool {
        self.battle.roster()[self.battle.find_pokemon(name).unwrap()]
            .statuses
            .contains(status)
    }

    #[track_caller]
    pub fn says(&mut self, words: &str) -> &mut Self {
        assert!(
            self.log.contains(words),
            "no {words:?} in {}:\n{}",
            self.battle.rules(),
            self.log
        );
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, words: &str) -> &mut Self {
        assert!(
            !self.log.contains(words),
            "{words:?} in {}:\n{}",
            self.battle.rules(),
            self.log
        );
        self
    }
}
