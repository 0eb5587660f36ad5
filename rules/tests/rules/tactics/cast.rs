//! Pokémon with round figures, and ways to put them where a rule needs them.
//!
//! Unless a test says otherwise each has 40 HP, 20 PP, 10 in the other stats, Size 1, Speed 4,
//! 4 AP and Evasion 8. Ash's Ace goes before Gary's Foe, and both are Normal.

use tallgrass_rules::battle::{
    Battle, Command, Entrant, Intent, Piece, Refusal, Setup, Staging, Verb,
};
use tallgrass_rules::dex::Dex;
use tallgrass_rules::ruleset::{Edit, Rules, Sheet};

use crate::kit::{self, Scenario, player, wild};

pub fn tactics() -> Rules {
    "tactics".parse().unwrap()
}

pub fn pokemon(name: &str, species: &str, initiative: u8, moves: &str) -> Sheet {
    let text = format!(
        "{name} ({species})\nLevel: 1\nStats: 38 9 9 18 9 9\nSize: 1\nSpeed: 4\n\
         Initiative: {initiative}\nMoves: {moves}"
    );
    kit::read(tactics(), &text)
}

pub fn ace(moves: &str) -> Sheet {
    pokemon("Ace", "Eevee", 9, moves)
}

pub fn foe(moves: &str) -> Sheet {
    pokemon("Foe", "Eevee", 5, moves)
}

pub fn with(sheet: Sheet, field: &str, value: &str) -> Sheet {
    let edit = Edit::Set {
        field: field.into(),
        value: value.into(),
    };
    sheet.edited(&edit, &Dex::builtin()).unwrap()
}

/// On an open field of the usual size, from A8 and X8.
pub fn start(first: Vec<Entrant<Sheet>>, second: Vec<Entrant<Sheet>>) -> Scenario {
    let mut staging = Staging::default();
    staging.starts_at_edges = true;
    Scenario::stage(tactics(), &Setup::new(first, second), &staging, &[])
}

pub fn start_on(field: &str, first: Vec<Entrant<Sheet>>, second: Vec<Entrant<Sheet>>) -> Scenario {
    let mut staging = Staging::default();
    staging.layout = Some(field.parse().unwrap());
    Scenario::stage(tactics(), &Setup::new(first, second), &staging, &[])
}

/// Ace is on A8, and the other on `square`.
pub fn duel(ace: Sheet, other: Sheet, square: &str) -> Scenario {
    face(ace, player("Gary", [other]), square)
}

pub fn encounter(ace: Sheet, other: Sheet, square: &str) -> Scenario {
    face(ace, wild(other), square)
}

/// Ash has the starting kit and a second Pokémon, Spare.
pub fn face(ace: Sheet, other: Entrant<Sheet>, square: &str) -> Scenario {
    let name = other.team[0].name.clone();
    let ash = Entrant {
        bag: Scenario::bag(tactics(), &[("Poké Ball", 5), ("Potion", 3)]),
        ..player("Ash", [ace, pokemon("Spare", "Eevee", 7, "Tackle")])
    };
    let mut game = start(vec![ash], vec![other]);
    game.put(&name, square);
    game
}

pub trait OnTheField {
    fn put(&mut self, pokemon: &str, square: &str) -> &mut Self;
    fn piece(&self, pokemon: &str) -> Piece;
    fn square(&self, pokemon: &str) -> String;
    fn step(&mut self, trainer: &str, square: &str) -> &mut Self;
    fn end_turn(&mut self, trainer: &str) -> &mut Self;
    fn refusal(&self, trainer: &str, verb: Verb, name: Option<&str>) -> String;
}

impl OnTheField for Scenario {
    /// Writes the square into the stored battle.
    fn put(&mut self, pokemon: &str, square: &str) -> &mut Self {
        let (column, row) = (
            square.as_bytes()[0] - b'A',
            square[1..].parse::<u8>().unwrap() - 1,
        );
        let mut state: serde_json::Value = self.battle.to_json().unwrap().parse().unwrap();
        state["units"][self.battle.find_pokemon(pokemon).unwrap().index()]["at"] =
            serde_json::json!({"column": column, "row": row});
        self.battle = Battle::from_json(tactics(), &state.to_string()).unwrap();
        self
    }

    fn piece(&self, pokemon: &str) -> Piece {
        let mut pieces = self.battle.view().board.unwrap().pieces.into_iter();
        pieces
            .find(|piece| *piece.name == *self.pokemon(pokemon).name)
            .unwrap()
    }

    fn square(&self, pokemon: &str) -> String {
        self.piece(pokemon).at.to_string()
    }

    #[track_caller]
    fn step(&mut self, trainer: &str, square: &str) -> &mut Self {
        let trainer = self.trainer(trainer);
        let intent = Intent {
            name: Some(square.into()),
            ..Intent::bare(Verb::Step)
        };
        let key = self.battle.resolve(trainer, &intent).unwrap().key;
        self.apply(&Command::Choose { trainer, key }, &[])
    }

    #[track_caller]
    fn end_turn(&mut self, trainer: &str) -> &mut Self {
        self.choose(trainer, "End turn", &[])
    }

    #[track_caller]
    fn refusal(&self, trainer: &str, verb: Verb, name: Option<&str>) -> String {
        let intent = Intent {
            name: name.map(Into::into),
            ..Intent::bare(verb)
        };
        match self.battle.resolve(self.trainer(trainer), &intent) {
            Err(Refusal::NotNow(reason)) => reason,
            other => panic!("{other:?}"),
        }
    }
}
