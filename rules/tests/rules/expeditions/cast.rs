//! Pokémon and moves with the smallest pools, so that a script needs few dice.

use tallgrass_rules::dex::Dex;
use tallgrass_rules::effects::{Action, Category, Effect, Stat, Target, Who};
use tallgrass_rules::expeditions::sheet::{Move, Pool, Rank, Rating, Sheet, Written};
use tallgrass_rules::ruleset;
use tallgrass_rules::status::Status;
use tallgrass_rules::types::{Type, Typing};

/// A Typeless Starter with 10 HP, 1 in each attribute, no skills, no defences, and [`jab`].
pub struct Mon(pub Sheet);

pub fn mon(name: &str) -> Mon {
    let dex = Dex::builtin();
    let mut sheet = Sheet::generate(&dex, dex.species("Rattata").unwrap(), Rank::Starter);
    sheet.name = name.to_owned();
    sheet.typing = Typing(Type::Typeless, None);
    sheet.scores = Default::default();
    Rating::ATTRIBUTES
        .iter()
        .for_each(|attribute| sheet.scores[attribute] = 1);
    sheet.written = Written {
        hp: Some(10),
        defense: Some(0),
        special_defense: Some(0),
        ..Written::default()
    };
    sheet.moves = vec![jab()];
    Mon(sheet)
}

/// Ash's lead.
pub fn pip() -> Mon {
    mon("Pip")
}

/// Gary's lead, or the wild Pokémon.
pub fn rex() -> Mon {
    mon("Rex")
}

impl Mon {
    pub fn with(mut self, rating: Rating, score: u8) -> Self {
        self.0.scores[rating] = score;
        self
    }

    pub fn hp(mut self, hp: u8) -> Self {
        self.0.written.hp = Some(hp);
        self
    }

    pub fn defenses(mut self, defense: u8, special_defense: u8) -> Self {
        (self.0.written.defense, self.0.written.special_defense) =
            (Some(defense), Some(special_defense));
        self
    }

    pub fn typed(mut self, first: Type, second: impl Into<Option<Type>>) -> Self {
        self.0.typing = Typing(first, second.into());
        self
    }

    pub fn ranked(mut self, rank: Rank) -> Self {
        self.0.rank = rank;
        self
    }

    pub fn knowing(mut self, known: Move) -> Self {
        self.0.moves.push(known);
        self
    }

    pub fn only(mut self, moves: impl Into<Vec<Move>>) -> Self {
        self.0.moves = moves.into();
        self
    }

    /// Learns the dex's move, but with the To-Hit and Accuracy of [`jab`].
    pub fn learning(self, name: &str) -> Self {
        self.knowing(Move {
            to_hit: jab().to_hit,
            accuracy: 0,
            ..from_dex(name)
        })
    }

    pub fn sheet(self) -> ruleset::Sheet {
        ruleset::Sheet::new(self.0)
    }
}

pub fn from_dex(name: &str) -> Move {
    let dex = Dex::builtin();
    Move::of(&dex, dex.find_move(name).unwrap())
}

/// Normal and Physical, with one die to hit and two for damage.
pub fn jab() -> Move {
    Move {
        name: "Jab".to_owned(),
        to_hit: Pool::of(Rating::Dexterity, Rating::Brawl),
        damage: Pool::plus(Rating::Strength, 1),
        ..from_dex("Tackle")
    }
}

/// [`jab`] with an effect, under the name "Strike".
pub fn strike(effect: impl Into<Effect>) -> Move {
    Move {
        name: "Strike".to_owned(),
        effects: vec![effect.into()],
        ..jab()
    }
}

/// [`jab`] of a type, under the name "Strike".
pub fn elemental(kind: Type) -> Move {
    Move {
        name: "Strike".to_owned(),
        kind,
        ..jab()
    }
}

/// A Support move aimed at one foe.
pub fn support(name: &str, action: Action) -> Move {
    Move {
        name: name.to_owned(),
        sort: Category::Support,
        damage: Pool::NONE,
        ..strike(action)
    }
}

/// A Support move on its user.
pub fn own(name: &str, action: Action) -> Move {
    Move {
        target: Target::User,
        effects: vec![Effect::new(action).on(Who::User)],
        ..support(name, action)
    }
}

/// A Support move that inflicts a status, under the name "Hex".
pub fn hex(status: Status) -> Move {
    support("Hex", Action::Inflict(status))
}

pub fn change(stat: Stat, by: i8) -> Action {
    Action::ChangeStats(stat.into(), by)
}
