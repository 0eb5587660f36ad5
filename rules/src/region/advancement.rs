//! When a Pokémon may evolve or rank up by itself, and what that costs.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Currency, Economy, Goods};
use crate::dex::Dex;
use crate::ruleset::{Edit, Grade, Profile, Scale};

/// What a Pokémon has done.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Deeds {
    /// Battles won in which it was sent out.
    pub wins: u32,
    /// Expeditions from which it came home, having explored.
    pub expeditions: u32,
}

/// A Pokémon's deeds. Each counts once toward evolving, and once toward ranking up.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Progress {
    /// In all its life.
    pub deeds: Deeds,
    spent_on_evolving: Deeds,
    spent_on_ranks: Deeds,
    /// The steps of which its trainer has been told, since it took its last.
    told_of: Vec<Advance>,
}

/// One step in a Pokémon's growth.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Advance {
    /// Into the species of this name.
    Evolve(String),
    /// To this rank or level, which is its next.
    RankUp(Grade),
}

/// One way to take a step. All of it must be met.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Terms {
    /// The steps that it is for, which then have no general way. Empty for a general one.
    pub steps: Vec<Advance>,
    /// What the trainer pays.
    pub cost: Goods,
    /// What the Pokémon must have done.
    pub deeds: Deeds,
    /// The least rank or level that it must have.
    pub grade: Option<Grade>,
}

/// A step that is open to a Pokémon, by one way.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Prospect {
    /// Where it leads.
    pub step: Advance,
    /// What it takes.
    pub terms: Terms,
    /// What of that is not there yet.
    pub lacking: Terms,
}

impl Economy {
    /// Each next step of a Pokémon whose trainer holds `held`, by each way that leads there.
    pub fn prospects(
        &self,
        (scale, dex): (Scale, &Dex),
        pokemon: &Profile,
        progress: &Progress,
        held: &Goods,
    ) -> Vec<Prospect> {
        let species = dex.species_named(&pokemon.species).into_iter();
        let evolutions = species.flat_map(|species| dex.evolutions(species));
        let next = (pokemon.grade < scale.last()).then(|| Grade(pokemon.grade.0 + 1));
        let steps = evolutions.map(|species| Advance::Evolve(species.name.clone()));
        let mut prospects = Vec::new();
        for step in steps.chain(next.map(Advance::RankUp)) {
            let (ways, spent) = match step {
                Advance::Evolve(_) => (&self.evolve, progress.spent_on_evolving),
                Advance::RankUp(_) => (&self.rank_up, progress.spent_on_ranks),
            };
            let is_named = ways.iter().any(|way| way.steps.contains(&step));
            let leads_there = |way: &&Terms| match is_named {
                true => way.steps.contains(&step),
                false => way.steps.is_empty(),
            };
            prospects.extend(ways.iter().filter(leads_there).map(|way| Prospect {
                step: step.clone(),
                terms: way.clone(),
                lacking: Terms {
                    steps: Vec::new(),
                    cost: way.cost.without(held),
                    deeds: way.deeds.without(progress.deeds.without(spent)),
                    grade: way.grade.filter(|&least| pokemon.grade < least),
                },
            }));
        }
        prospects
    }
}

impl Prospect {
    /// Nothing is lacking.
    pub fn is_met(&self) -> bool {
        self.lacking == Terms::default()
    }
}

impl Progress {
    /// Counts a win.
    pub fn win(&mut self) {
        self.deeds.wins = self.deeds.wins.saturating_add(1);
    }

    /// Counts an expedition.
    pub fn come_home(&mut self) {
        self.deeds.expeditions = self.deeds.expeditions.saturating_add(1);
    }

    /// Spends the deeds that a step takes. Any more than that count toward the next.
    pub fn take(&mut self, Prospect { step, terms, .. }: &Prospect) {
        let spent = match step {
            Advance::Evolve(_) => &mut self.spent_on_evolving,
            Advance::RankUp(_) => &mut self.spent_on_ranks,
        };
        spent.wins = spent.wins.saturating_add(terms.deeds.wins);
        spent.expeditions = spent.expeditions.saturating_add(terms.deeds.expeditions);
        let kind = std::mem::discriminant(step);
        self.told_of
            .retain(|told| std::mem::discriminant(told) != kind);
    }

    /// Notes that its trainer is told of a step, and says whether that is news.
    pub fn tell_of(&mut self, step: &Advance) -> bool {
        let is_news = !self.told_of.contains(step);
        self.told_of.extend(is_news.then(|| step.clone()));
        is_news
    }
}

impl Advance {
    /// What it does to a sheet.
    pub fn edit(&self) -> Edit {
        match self {
            Self::Evolve(species) => Edit::Evolve(Some(species.clone())),
            Self::RankUp(grade) => Edit::Advance(*grade),
        }
    }

    /// The species, rank or level that it leads to.
    pub fn goal(&self, scale: Scale) -> String {
        match self {
            Self::Evolve(species) => species.clone(),
            Self::RankUp(grade) => scale.name(*grade),
        }
    }
}

impl Terms {
    /// "5 × Rare Candy, 10 wins, at least Amateur", or "nothing".
    pub fn in_words(&self, scale: Scale, currency: &Currency) -> String {
        let grade = self
            .grade
            .map(|least| format!("at least {}", scale.name(least)));
        let parts = [self.cost.in_words(currency), self.deeds.to_string()];
        match parts
            .into_iter()
            .chain(grade)
            .filter(|it| !it.is_empty())
            .join(", ")
        {
            words if words.is_empty() => "nothing".to_owned(),
            words => words,
        }
    }
}

impl Deeds {
    fn without(self, other: Self) -> Self {
        Self {
            wins: self.wins.saturating_sub(other.wins),
            expeditions: self.expeditions.saturating_sub(other.expeditions),
        }
    }
}

/// "3 wins, 1 expedition", without what it has none of.
impl std::fmt::Display for Deeds {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let counted = |(count, noun)| match count {
            0 => None,
            1 => Some(format!("1 {noun}")),
            _ => Some(format!("{count} {noun}s")),
        };
        let deeds = [(self.wins, "win"), (self.expeditions, "expedition")];
        deeds.into_iter().filter_map(counted).format(", ").fmt(f)
    }
}
