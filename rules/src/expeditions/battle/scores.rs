//! A Pokémon's scores as they stand, with stat changes and Paralysis, and the pools made of them.

use std::cmp::Ordering;

use super::sum::{Label, Sum, Term};
use super::{Expeditions, Table};
use crate::battle::PokemonId;
use crate::effects::{
    Lingering, Stat, StatChanges, Stats, around, base_score, may_linger, sand_stage,
};
use crate::expeditions::sheet::{Pool, Rating};
use crate::status::Status;

pub(crate) const PARALYSIS_DEXTERITY: i32 = -2;
const TAILWIND_DEXTERITY: i32 = 2;

/// Changes do not add up: only the strongest raise and the strongest drop of each stat count.
impl StatChanges {
    /// Sets those of `stats` for which the change is stronger than the one held, and returns them.
    pub(super) fn take(&mut self, stats: Stats, by: i8) -> Stats {
        let taken: Stats = stats
            .iter()
            .filter(|&stat| self.yields_to(stat, by))
            .collect();
        taken.iter().for_each(|stat| self.set(stat, by));
        taken
    }

    pub(super) fn yields_to(&self, stat: Stat, by: i8) -> bool {
        by.unsigned_abs() > (if by < 0 { &self.drops } else { &self.raises })[stat as usize]
    }

    /// Replaces the raise or the drop. 0 removes both.
    pub(super) fn set(&mut self, stat: Stat, by: i8) {
        let at = stat as usize;
        match by.cmp(&0) {
            Ordering::Greater => self.raises[at] = by.unsigned_abs(),
            Ordering::Less => self.drops[at] = by.unsigned_abs(),
            Ordering::Equal => (self.raises[at], self.drops[at]) = (0, 0),
        }
    }
}

/// A change never takes a score out of 1 to 10, but a skill with no dots is not raised to 1 by it.
#[inline]
pub(crate) fn changed(score: u8, change: i32) -> u8 {
    if change == 0 {
        return score;
    }
    let held =
        (i32::from(score) + change).clamp(score.min(1).into(), score.max(Rating::MAX).into());
    u8::try_from(held).unwrap_or(score)
}

impl Expeditions {
    #[inline(never)]
    pub(super) fn score(&self, pokemon: PokemonId, rating: Rating) -> u8 {
        self.term(pokemon, rating).value() as u8
    }

    #[inline(always)]
    fn term(&self, pokemon: PokemonId, rating: Rating) -> Term {
        let unchanged = match rating.stat().filter(|_| may_linger(self)) {
            Some(stat) => self.unchanged_stat(pokemon, stat),
            None => self[pokemon].sheet.score(rating),
        };
        Term::changed_score(
            Label::Rating(rating),
            unchanged,
            self.change_of(pokemon, rating),
        )
    }

    #[inline(always)]
    fn change_of(&self, pokemon: PokemonId, rating: Rating) -> i32 {
        let stat = if rating == Rating::Evasion {
            Some(Stat::Evasion)
        } else {
            rating.stat()
        };
        let mut change = stat.map_or(0, |stat| self[pokemon].active.stats.net(stat));
        if rating == Rating::Dexterity {
            change += PARALYSIS_DEXTERITY * i32::from(self.has_status(pokemon, Status::Paralysis));
            change +=
                TAILWIND_DEXTERITY * i32::from(around(self, pokemon).contains(Lingering::Tailwind));
        }
        change
    }

    fn on_sheet(&self, pokemon: PokemonId, stat: Stat) -> u8 {
        let sheet = &self[pokemon].sheet;
        match stat {
            Stat::Attack => sheet.score(Rating::Strength),
            Stat::Defense => sheet.defense(),
            Stat::SpecialAttack => sheet.score(Rating::Special),
            Stat::SpecialDefense => sheet.special_defense(self.options.special_defense),
            Stat::Speed => sheet.score(Rating::Dexterity),
            Stat::Accuracy => 0,
            Stat::Evasion => sheet.score(Rating::Evasion),
            Stat::Vitality => sheet.score(Rating::Vitality),
            Stat::Insight => sheet.score(Rating::Insight),
        }
    }

    #[inline(always)]
    fn unchanged_stat(&self, pokemon: PokemonId, stat: Stat) -> u8 {
        match Stat::BASIC.contains(stat) {
            true => base_score(self, pokemon, stat, |one, stat| {
                self.on_sheet(one, stat).into()
            }) as u8,
            false => self.on_sheet(pokemon, stat),
        }
    }

    /// Any stat that a move can name. With `as_it_stands` false, it is without its changes.
    #[inline]
    pub(super) fn stat_term(&self, pokemon: PokemonId, stat: Stat, as_it_stands: bool) -> Term {
        let change = match stat {
            _ if !as_it_stands => 0,
            Stat::Speed => self.change_of(pokemon, Rating::Dexterity),
            _ => self[pokemon].active.stats.net(stat) + i32::from(sand_stage(self, pokemon, stat)),
        };
        Term::changed_score(
            Label::Stat(stat),
            self.unchanged_stat(pokemon, stat),
            change,
        )
    }

    pub(super) fn pool(
        &self,
        pokemon: PokemonId,
        attribute: Rating,
        skill: Rating,
        table: &Table,
    ) -> Sum {
        self.written_pool(pokemon, &Pool::of(attribute, skill), table)
    }

    pub(super) fn written_pool(&self, pokemon: PokemonId, pool: &Pool, table: &Table) -> Sum {
        let mut sum = Sum::on(table);
        for rating in pool.counted(move |rating| self.score(pokemon, rating)) {
            sum.push(self.term(pokemon, rating));
        }
        sum.add("", pool.bonus);
        sum
    }
}
