//! Guild, played through its buttons with scripted dice.

mod abilities;
mod boosts;
mod damage;
mod gear;
mod odds;
mod order;
mod primals;
mod random;
mod secrecy;
mod statuses;
mod terrain;
mod trapping;
mod weather;

use std::ops::Deref;

use tallgrass_rules::battle::{Command, Correction, Entrant, Setup};
use tallgrass_rules::ruleset::{HouseRules, Rules, Sheet};
use tallgrass_rules::status::Status;

use crate::kit::{self, Scenario, player};

/// Sixteenths and other shares of this are whole.
pub const HP: u32 = 1600;

pub fn guild() -> Rules {
    "guild".parse().unwrap()
}

/// Sheets with `;` between lines and `|` between Pokémon. Each has [`HP`] and `level` unless it
/// says otherwise.
pub fn team(text: &str, level: u8) -> Vec<Sheet> {
    let sheet = |text: &str| {
        let defaults = [("Level:", level.into()), ("HP:", HP)].into_iter();
        let added = defaults.filter(|(field, _)| !text.contains(field));
        let lines = added.fold(text.replace(';', "\n"), |lines, (field, value)| {
            format!("{lines}\n{field} {value}")
        });
        kit::read(guild(), &lines)
    };
    text.split('|').map(sheet).collect()
}

/// Ash's Pokémon are a level above Gary's, so they move first, and nobody has a level bonus.
pub fn setup(ash: &str, gary: &str) -> Setup<Sheet> {
    Setup::new(
        vec![player("Ash", team(ash, 19))],
        vec![player("Gary", team(gary, 18))],
    )
}

pub fn duel(ash: &str, gary: &str) -> Bout {
    Bout::start(&setup(ash, gary))
}

/// A duel under one house rule.
pub fn duel_with((rule, value): (&str, &str), ash: &str, gary: &str) -> Bout {
    let mut house_rules = HouseRules::default();
    house_rules.set(guild().info(), rule, value).unwrap();
    Bout::start(&Setup {
        house_rules,
        ..setup(ash, gary)
    })
}

/// Ash, with one of every item, against wild Pokémon.
pub fn hunt(ash: &str, wild: &str) -> Bout {
    let pack = team(wild, 18).into_iter().map(kit::wild).collect();
    Bout::start(&Setup::new(vec![equipped("Ash", ash)], pack))
}

pub fn equipped(name: &str, sheets: &str) -> Entrant<Sheet> {
    let items = guild().items();
    let everything: Vec<_> = items.iter().map(|item| (item.name.as_str(), 1)).collect();
    Entrant {
        bag: Scenario::bag(guild(), &everything),
        ..player(name, team(sheets, 19))
    }
}

/// A scenario with shorthand for battles in which everyone chooses at once.
pub struct Bout(Scenario);

impl Deref for Bout {
    type Target = Scenario;

    fn deref(&self) -> &Scenario {
        &self.0
    }
}

fn singly(dice: &[u32]) -> Vec<&[u32]> {
    dice.chunks(1).collect()
}

impl Bout {
    #[track_caller]
    pub fn start(setup: &Setup<Sheet>) -> Self {
        Self(Scenario::start(guild(), setup, &[]))
    }

    #[track_caller]
    pub fn apply(&mut self, command: &Command, rolls: &[&[u32]]) -> &mut Self {
        self.0.apply(command, rolls);
        self
    }

    #[track_caller]
    pub fn choose(&mut self, trainer: &str, label: &str, rolls: &[&[u32]]) -> &mut Self {
        self.0.choose(trainer, label, rolls);
        self
    }

    /// Ash and Gary choose, and the round takes these single dice.
    #[track_caller]
    pub fn round(&mut self, ash: &str, gary: &str, dice: &[u32]) -> &mut Self {
        self.pick("Ash", ash, &[]).pick("Gary", gary, dice)
    }

    /// One trainer's choice sets off these single dice.
    #[track_caller]
    pub fn pick(&mut self, trainer: &str, label: &str, dice: &[u32]) -> &mut Self {
        self.choose(trainer, label, &singly(dice))
    }

    #[track_caller]
    pub fn idle(&mut self, rounds: u32) -> &mut Self {
        for _ in 0..rounds {
            self.round("Hold", "Hold", &[]);
        }
        self
    }

    #[track_caller]
    pub fn stage(&mut self, pokemon: &str, stat: &str, stage: i8) -> &mut Self {
        self.0.set_stage(pokemon, stat, stage);
        self
    }

    #[track_caller]
    pub fn give(&mut self, pokemon: &str, status: Status, dice: &[u32]) -> &mut Self {
        self.0.afflict_rolling(pokemon, status, &singly(dice));
        self
    }

    #[track_caller]
    pub fn set_hp(&mut self, pokemon: &str, hp: u32) -> &mut Self {
        self.0.set_hp(pokemon, hp);
        self
    }

    pub fn field(&mut self, name: &str) -> &mut Self {
        self.apply(
            &Command::Correct(Correction::Field {
                name: name.to_owned(),
            }),
            &[],
        )
    }

    /// Every note of the view.
    pub fn notes(&self) -> String {
        let view = self.battle.view();
        let own = view
            .teams
            .into_iter()
            .filter_map(|team| team.active)
            .flat_map(|active| active.notes);
        itertools::join(view.notes.into_iter().chain(own), " · ")
    }

    /// Whoever used the first move of the latest step.
    pub fn first_mover(&self) -> String {
        self.log()
            .lines()
            .find_map(|line| Some(line.split_once(" uses ")?.0.to_owned()))
            .unwrap()
    }
}
