//! What must hold in every battle of every game, checked over seeded random play.

use std::ops::Range;

use itertools::Itertools;
use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use tallgrass_rules::battle::{
    Battle, Command, Correction, Entrant, Layout, Line, MAX_ROUNDS, PokemonId, Setup, Side,
    Staging, Verb,
};
use tallgrass_rules::dex::Dex;
use tallgrass_rules::dice::SeededDice;
use tallgrass_rules::items::Stack;
use tallgrass_rules::ruleset::{Edit, Grade, HouseRules, Rules, Scale, Sheet};

use super::{player, rival, wild};

/// What is left of a button's id for the choice.
const MAX_KEY_BYTES: usize = 72;
/// Far more commands than 200 rounds can take.
const MAX_COMMANDS: u32 = 100_000;

/// Makes random teams and plays random battles.
pub struct Random {
    rules: Rules,
    sheets: Vec<Sheet>,
    is_staged: bool,
}

impl Random {
    /// Half of its Pokémon know one move from anywhere in the dex, automated or not.
    pub fn new(rules: Rules) -> Self {
        let dex = Dex::builtin();
        let mut rng = SmallRng::seed_from_u64(0);
        let top = match rules.info().scale {
            Scale::Ranks(ranks) => ranks.len() as u8,
            Scale::Levels => Scale::MAX_LEVEL,
        };
        let mut sheets = Vec::new();
        for (species, data) in dex
            .all_species()
            .zip(dex.all_moves().collect_vec().iter().cycle())
        {
            let sheet = rules
                .generate(&dex, &species.name, Grade(rng.random_range(1..=top)))
                .unwrap();
            let forget = Edit::Forget(sheet.profile().moves.pop().unwrap());
            let shorter = sheet
                .edited(&forget, &dex)
                .unwrap_or_else(|_| sheet.clone());
            sheets.extend(shorter.edited(&Edit::Learn(data.name.to_string()), &dex));
            sheets.push(sheet);
        }
        Self::of(rules, sheets)
    }

    /// With these sheets alone.
    pub fn of(rules: Rules, sheets: Vec<Sheet>) -> Self {
        Self {
            rules,
            sheets,
            is_staged: false,
        }
    }

    /// Its battles may be doubles, on drawn fields, with opponents whom a person steers.
    pub fn staged(self) -> Self {
        Self {
            is_staged: true,
            ..self
        }
    }

    fn staging(&self, rng: &mut SmallRng) -> Staging {
        let mut staging = Staging::default();
        if self.is_staged {
            (staging.doubles, staging.is_steered) = (rng.random_bool(0.5), rng.random_bool(0.2));
            staging.layout =
                (self.rules.has_grid() && rng.random_bool(0.5)).then(|| any_layout(rng));
        }
        staging
    }

    /// Adds sheets that generation would not give, as with held items.
    pub fn with(mut self, sheets: impl IntoIterator<Item = Sheet>) -> Self {
        self.sheets.extend(sheets);
        self
    }

    /// Any kind of battle: wild, a pack with friends, a rival or a duel.
    pub fn any_setup(&self, rng: &mut SmallRng) -> Setup<Sheet> {
        let friends = if rng.random_bool(0.2) { 2 } else { 1 };
        let first = (0..friends)
            .map(|at| self.player(["Ash", "May"][at], 1..4, rng))
            .collect();
        let second = match rng.random_range(0..4) {
            0 => vec![self.player("Gary", 1..4, rng)],
            1 => vec![rival("Rival", self.team(1..4, rng))],
            2 => self.team(2..4, rng).into_iter().map(wild).collect(),
            _ => self.team(1..2, rng).into_iter().map(wild).collect(),
        };
        Setup {
            house_rules: self.house_rules(rng),
            ..Setup::new(first, second)
        }
    }

    pub fn full_duel(&self, rng: &mut SmallRng) -> Setup<Sheet> {
        let [first, second] = ["Ash", "Gary"].map(|name| vec![self.player(name, 6..7, rng)]);
        Setup {
            house_rules: self.house_rules(rng),
            ..Setup::new(first, second)
        }
    }

    /// Plays a battle for each seed to its end, and calls `check` after every command. Every
    /// tenth has staff and joiners meddling in it, and is stored and loaded now and then.
    pub fn play(
        &self,
        seeds: Range<u64>,
        setup: impl Fn(&Self, &mut SmallRng) -> Setup<Sheet>,
        check: impl Fn(&Battle),
    ) {
        for seed in seeds {
            let mut rng = SmallRng::seed_from_u64(seed);
            let mut dice = SeededDice::new(seed);
            let (setup, staging) = (setup(self, &mut rng), self.staging(&mut rng));
            let (mut battle, mut lines) =
                Battle::stage(self.rules, &setup, &staging, &mut dice).unwrap();
            for commands in 0.. {
                assert!(commands < MAX_COMMANDS, "seed {seed} does not end");
                check_state(&battle, &lines, seed);
                check(&battle);
                if battle.outcome().is_some() {
                    break;
                }
                if seed % 10 == 0 {
                    if commands % 7 == 0 {
                        battle = Battle::from_json(self.rules, &battle.to_json().unwrap()).unwrap();
                    }
                    check_requests(&battle, seed);
                    if rng.random_bool(0.15) {
                        lines = self.meddle(&mut battle, &mut dice, &mut rng);
                        continue;
                    }
                }
                lines = battle
                    .apply(&any_choice(&battle, &mut rng, seed), &mut dice)
                    .unwrap();
            }
        }
    }

    fn team(&self, size: Range<usize>, rng: &mut SmallRng) -> Vec<Sheet> {
        (0..rng.random_range(size))
            .map(|_| self.sheets.choose(rng).unwrap().clone())
            .collect()
    }

    fn player(&self, name: &str, size: Range<usize>, rng: &mut SmallRng) -> Entrant<Sheet> {
        let items = self.rules.items().into_iter().choose_multiple(rng, 4);
        let bag = items
            .into_iter()
            .map(|item| Stack { item, count: 2 })
            .collect();
        Entrant {
            bag,
            ..player(name, self.team(size, rng))
        }
    }

    fn house_rules(&self, rng: &mut SmallRng) -> HouseRules {
        let mut house_rules = HouseRules::default();
        for rule in self.rules.info().house_rules {
            house_rules
                .set(
                    self.rules.info(),
                    rule.name,
                    rule.values.choose(rng).unwrap(),
                )
                .unwrap();
        }
        house_rules
    }

    /// Staff, a joiner or a forfeit change the battle, or are refused.
    pub fn meddle(
        &self,
        battle: &mut Battle,
        dice: &mut SeededDice,
        rng: &mut SmallRng,
    ) -> Vec<Line> {
        let (info, roster) = (self.rules.info(), battle.roster());
        let pokemon: PokemonId = roster.pokemon().choose(rng).unwrap();
        let trainer = roster[pokemon].trainer;
        let name = |list: &[&[&str]], rng: &mut SmallRng| {
            list.choose(rng).map_or("", |all| all[0]).to_owned()
        };
        let command = match rng.random_range(0..16) {
            0 => Command::Forfeit { trainer },
            1 | 2 => Command::Join {
                side: Side::First,
                entrant: self.player("Brock", 1..3, rng),
            },
            kind => Command::Correct(match kind {
                3 | 4 => Correction::Hp { pokemon, hp: 0 },
                5 | 6 => Correction::Hp {
                    pokemon,
                    hp: rng.random_range(0..=roster[pokemon].max_hp),
                },
                7..10 => {
                    let status = info.statuses.iter().choose(rng).unwrap();
                    Correction::Status {
                        pokemon,
                        status,
                        present: rng.random_bool(0.7),
                    }
                }
                10 | 11 => {
                    let stat = name(info.stats, rng);
                    Correction::Stage {
                        pokemon,
                        stat,
                        stage: rng.random_range(-7..=7),
                    }
                }
                12 => Correction::Field {
                    name: name(info.fields, rng),
                },
                13 => Correction::Order {
                    pokemon,
                    slot: rng.random_range(0..5),
                },
                _ => {
                    let item = self.rules.items().into_iter().choose(rng).unwrap();
                    Correction::Give {
                        trainer,
                        item,
                        count: rng.random_range(-2..=2),
                    }
                }
            }),
        };
        let before = battle.to_json().unwrap();
        battle.apply(&command, dice).unwrap_or_else(|_| {
            assert_eq!(
                battle.to_json().unwrap(),
                before,
                "a refusal changed the battle"
            );
            Vec::new()
        })
    }
}

fn any_layout(rng: &mut SmallRng) -> Layout {
    let (columns, rows) = (rng.random_range(4..=24), rng.random_range(4..=16));
    let mut square = || char::from(*b"..........~~#".choose(rng).unwrap());
    let mut draw = || {
        (0..rows)
            .map(|_| (0..columns).map(|_| square()).join(""))
            .join("/")
    };
    std::iter::repeat_with(|| draw().parse().ok())
        .flatten()
        .next()
        .unwrap()
}

/// Picks the verb first, so that a hundred squares do not crowd out four moves.
pub fn any_choice(battle: &Battle, rng: &mut SmallRng, seed: u64) -> Command {
    let trainer = battle.awaited().choose(rng);
    let trainer = trainer.unwrap_or_else(|| panic!("seed {seed} waits for nobody"));
    let request = battle.request(trainer).unwrap();
    assert!(request.offers.len() > 1, "seed {seed} asks {request:?}");
    let verbs = request
        .offers
        .iter()
        .map(|offer| offer.verb)
        .dedup()
        .collect_vec();
    let verb = verbs
        .choose_weighted(rng, |&verb| if verb == Verb::Move { 12 } else { 1 })
        .unwrap();
    Command::Choose {
        trainer,
        key: request.with_verb(*verb).choose(rng).unwrap().key.clone(),
    }
}

fn check_state(battle: &Battle, lines: &[Line], seed: u64) {
    let roster = battle.roster();
    assert!(roster.round <= MAX_ROUNDS, "seed {seed}");
    assert!(
        roster
            .pokemon()
            .all(|id| roster[id].hp <= roster[id].max_hp),
        "seed {seed}"
    );
    for line in lines {
        if let Line::Roll(roll) = line {
            let explained = !roll.words.label.is_empty() && !roll.words.outcome.is_empty();
            assert!(
                explained,
                "seed {seed} has a roll with no words:\n{}",
                lines.iter().join("\n")
            );
        }
    }
}

fn check_requests(battle: &Battle, seed: u64) {
    assert_eq!(
        battle.view().teams.len(),
        battle.roster().trainers().count()
    );
    for request in battle
        .awaited()
        .filter_map(|trainer| battle.request(trainer))
    {
        let offers = &request.offers;
        assert!(
            offers.iter().map(|offer| &offer.key).all_unique(),
            "seed {seed}: {offers:?}"
        );
        assert!(
            offers.iter().map(|offer| &offer.label).all_unique(),
            "seed {seed}: {offers:?}"
        );
        assert!(
            offers.iter().all(|offer| offer.key.len() <= MAX_KEY_BYTES),
            "seed {seed}: {offers:?}"
        );
    }
}
