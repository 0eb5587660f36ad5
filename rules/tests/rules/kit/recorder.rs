//! Seeded battles written out in full: every line, roll, offer and view.
//!
//! The teams of one battle share a small pool of moves, so that effects meet each other. The pools
//! walk through the whole dex, and one battle in four has homebrew that no real move resembles.

use std::fmt::Write;
use std::sync::Arc;

use itertools::Itertools;
use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use tallgrass_rules::battle::{Battle, Line};
use tallgrass_rules::dex::{Dex, MoveData, homebrew};
use tallgrass_rules::dice::SeededDice;
use tallgrass_rules::effects::{Action, Chance, Effect, Who};
use tallgrass_rules::expeditions::sheet::{self, Move};
use tallgrass_rules::ruleset::{Edit, Grade, Rules, Scale, Sheet};

use super::contract::{Random, any_choice};

/// A longer battle only repeats itself.
const MAX_STEPS: u64 = 150;

pub struct Recorder {
    rules: Rules,
    moves: Vec<MoveData>,
    /// Those with an effect beyond damage, once for each kind of effect, so that rare kinds come up.
    by_effect: Vec<Vec<String>>,
    /// The abilities and the held items that the game runs, as edits.
    gear: [Vec<Edit>; 2],
}

impl Recorder {
    pub fn new(rules: Rules) -> Self {
        let dex = Dex::builtin();
        let moves = dex.all_moves().cloned().collect_vec();
        let kinds = moves.iter().flat_map(|data| {
            let kind = |effect: &Effect| match effect.action {
                Action::Start(kind) => kind.to_string(),
                action => format!("{action:?}").replace(|c: char| c.is_numeric(), ""),
            };
            (data.effects.iter()).map(move |effect| (kind(effect), data.name.clone()))
        });
        let by_effect = kinds.into_group_map().into_iter().sorted();
        let automated = |field: &str, names: Vec<&str>| {
            let runs = |name: &&str| {
                let read = rules.read(&format!("Mew\n{field}: {name}\n- Tackle"), &dex);
                read.is_ok_and(|sheets| sheets[0].notes.is_empty())
            };
            let names = names.into_iter().filter(runs);
            names.map(|name| set(field, name)).collect()
        };
        Self {
            rules,
            by_effect: by_effect.map(|(_, names)| names).collect(),
            moves,
            gear: [
                automated("Ability", dex.ability_names().collect()),
                automated("Item", dex.item_names().collect()),
            ],
        }
    }

    /// Plays one battle. One that `is_stored` goes on from its JSON after every step.
    pub fn transcript(&self, seed: u64, is_stored: bool) -> String {
        let mut rng = SmallRng::seed_from_u64(seed);
        let mut dice = SeededDice::new(seed);
        let random = Random::of(self.rules, self.sheets(seed, &mut rng));
        let setup = random.any_setup(&mut rng);
        let (mut battle, mut lines) = Battle::start(self.rules, &setup, &mut dice).unwrap();
        let mut text = format!("== {} {seed}\n", self.rules);
        for _ in 0..MAX_STEPS {
            write_step(&mut text, &battle, &lines).unwrap();
            if battle.outcome().is_some() {
                break;
            }
            if is_stored {
                battle = Battle::from_json(self.rules, &battle.to_json().unwrap()).unwrap();
            }
            lines = if seed.is_multiple_of(3) && rng.random_bool(0.15) {
                random.meddle(&mut battle, &mut dice, &mut rng)
            } else {
                let command = any_choice(&battle, &mut rng, seed);
                battle.apply(&command, &mut dice).unwrap()
            };
        }
        text
    }

    /// Random battles among Pokémon with any moves, homebrew, abilities and held items.
    pub fn anything_goes(&self, pools: u64) -> Random {
        let sheets = |seed| self.sheets(seed, &mut SmallRng::seed_from_u64(seed));
        Random::of(self.rules, (0..pools).flat_map(sheets).collect())
    }

    fn sheets(&self, seed: u64, rng: &mut SmallRng) -> Vec<Sheet> {
        let mut dex = Dex::builtin();
        let walk = self.moves.iter().cycle();
        let walk = walk.skip(3 * seed as usize % self.moves.len()).take(3);
        let mut pool = walk.map(|data| data.name.clone()).collect_vec();
        for _ in 0..rng.random_range(2..9) {
            let names = self.by_effect.choose(rng).unwrap();
            pool.push(names.choose(rng).unwrap().clone());
        }
        for number in (0..4).filter(|_| seed % 4 == 1) {
            let name = format!("Brew {number}");
            if let Ok(layer) = homebrew::parse(&self.homebrew(&name, rng), &dex) {
                dex = dex.with(Arc::new(layer));
                pool.push(name);
            }
        }
        (0..6).map(|_| self.sheet(&dex, &pool, rng)).collect()
    }

    /// Effects of any moves, some of them on others, by chance or under another's condition.
    fn homebrew(&self, name: &str, rng: &mut SmallRng) -> String {
        let any_effect = |rng: &mut SmallRng| {
            let name = self.by_effect.choose(rng).unwrap().choose(rng).unwrap();
            let data = self.moves.iter().find(|data| data.name == *name).unwrap();
            *data.effects.choose(rng).unwrap()
        };
        let base = self.moves.choose(rng).unwrap();
        let mut block = Move::of(&Dex::builtin(), base);
        (block.effects, block.ruling) = (Vec::new(), None);
        for _ in 0..rng.random_range(1..4) {
            let mut effect = any_effect(rng);
            let whos = [Who::Target, Who::User, Who::Party, Who::Everyone];
            match rng.random_range(0..6) {
                0 | 1 => effect.who = *whos.choose(rng).unwrap(),
                2 => effect.chance = Chance::Percent(50),
                3 => effect.unless = any_effect(rng).when,
                _ => {}
            }
            block.effects.push(effect);
        }
        let effects = block.special_effects();
        format!("Move: {name}\nBased on: {}\nEffects: {effects}", base.name)
    }

    fn sheet(&self, dex: &Dex, pool: &[String], rng: &mut SmallRng) -> Sheet {
        let grade = Grade(match self.rules.info().scale {
            Scale::Ranks(ranks) => rng.random_range(1..=ranks.len() as u8),
            Scale::Levels => rng.random_range(15..=60),
        });
        let stone = dex.mega_stones().choose(rng);
        let stone = stone.filter(|_| rng.random_bool(0.1));
        let any = &dex.all_species().choose(rng).unwrap().name;
        let species = stone.map_or(any, |stone| &stone.holder);
        let sheet = self.rules.generate(dex, species, grade).unwrap();
        let taught = pool.choose_multiple(rng, 4);
        // Expeditions would refuse a move that is not on the species' list.
        if let Some(mut own) = sheet.downcast::<sheet::Sheet>().cloned() {
            own.moves.truncate(1);
            let block = |name: &String| Move::of(dex, dex.move_named(name).unwrap());
            own.moves.extend(taught.map(block));
            own.moves = (own.moves.into_iter().unique_by(|known| known.name.clone())).collect();
            return Sheet::new(own);
        }
        let mut edits = Vec::new();
        for known in sheet.profile().moves.into_iter().skip(1) {
            edits.push(Edit::Forget(known));
        }
        edits.extend(taught.cloned().map(Edit::Learn));
        for gear in &self.gear {
            edits.extend(gear.choose(rng).cloned());
        }
        let crystal = dex.z_crystals().choose(rng);
        let crystal = crystal.filter(|_| rng.random_bool(0.1));
        edits.extend(crystal.map(|crystal| set("Item", &crystal.name)));
        edits.extend(stone.map(|stone| set("Item", &stone.name)));
        // A game refuses what its sheets have no room for.
        let apply = |sheet: Sheet, edit| sheet.edited(edit, dex).unwrap_or(sheet);
        edits.iter().fold(sheet, apply)
    }
}

fn set(field: &str, value: &str) -> Edit {
    Edit::Set {
        field: field.to_owned(),
        value: value.to_owned(),
    }
}

fn write_step(text: &mut String, battle: &Battle, lines: &[Line]) -> std::fmt::Result {
    for line in lines {
        writeln!(text, "{}", serde_json::to_string(line).unwrap())?;
    }
    writeln!(text, "{}", serde_json::to_string(&battle.view()).unwrap())?;
    for request in battle.awaited().filter_map(|id| battle.request(id)) {
        write!(text, "{}", request.text)?;
        for offer in &request.offers {
            write!(text, " [{} {}]", offer.key, offer.label)?;
        }
        writeln!(text)?;
    }
    Ok(())
}
