//! Who goes next within a round.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Boost, Boosted, Event, Guild, GuildTable, Order};
use crate::battle::{Choice, PokemonId, RollKind};
use crate::cold::rarely;
use crate::dex::MoveData;
use crate::effects::{
    Action, Bonus, Lingering, MAX_FIGHTERS, Occasion, Origin, Stat, base_score, bonuses, urgency,
};
use crate::levelled::{Commitment, Mechanics, Plan, has_action};

/// A rolled tie, which stands while both have this speed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tie {
    first: PokemonId,
    second: PokemonId,
    speed: i32,
}

/// The greatest goes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Bracket {
    /// Holding, or recharging.
    Idle,
    Move {
        urgency: i8,
        priority: i8,
        pace: i8,
    },
    MegaEvolution,
    Trainer,
    /// Pursuit, on a Pokémon that is switching out.
    Interception,
}

impl Guild {
    /// The move that an order would use.
    #[inline(always)]
    pub(super) fn move_of(&self, order: Order) -> Option<&MoveData> {
        let it = &self.arena[order.pokemon];
        match (order.choice, it.stay.commitment) {
            (
                Choice::Special(Boosted {
                    with: Boost::ZMove,
                    slot,
                    ..
                }),
                _,
            ) => it.sheet.own.z_move(slot),
            (Choice::Move { slot, .. } | Choice::Special(Boosted { slot, .. }), _) => {
                it.move_data(slot)
            }
            (Choice::Pass, Some(Commitment::Move { known, .. })) => self.arena.move_data(known),
            _ => None,
        }
    }

    fn pace_setters(&self, order: Order) -> SmallVec<[(Origin, i8); 2]> {
        let used = self.move_of(order).map(MoveData::facts);
        bonuses(
            self,
            Bonus::Pace,
            &Occasion {
                used: used.as_ref(),
                ..Occasion::of(order.pokemon)
            },
        )
    }

    #[inline]
    fn pace(&self, order: Order) -> i8 {
        match self.arena.census.admits(Bonus::Pace.kind()) {
            true => rarely(|| self.pace_setters(order).iter().map(|(_, by)| by).sum()),
            false => 0,
        }
    }

    fn bracket(&self, order: Order) -> Bracket {
        let is_fleeing = |target: PokemonId| self.arena[target].stay.plan == Some(Plan::Switch);
        match (order.choice, self.move_of(order)) {
            (
                Choice::Move {
                    target: Some(target),
                    ..
                }
                | Choice::Special(Boosted {
                    target: Some(target),
                    ..
                }),
                Some(data),
            ) if is_fleeing(target) && has_action(data, Action::Intercept) => Bracket::Interception,
            (
                Choice::Special(Boosted {
                    with: Boost::Mega, ..
                }),
                _,
            ) => Bracket::MegaEvolution,
            (_, Some(data)) => Bracket::Move {
                urgency: urgency(self, order.pokemon),
                priority: self.priority(order.pokemon, data),
                pace: self.pace(order),
            },
            (Choice::Hold | Choice::Pass, None) => Bracket::Idle,
            (_, None) => Bracket::Trainer,
        }
    }

    /// The order to play now. A tie is rolled only where it can matter.
    #[inline]
    pub(super) fn next_order(&mut self, table: &mut GuildTable) -> Option<Order> {
        let mut pending = self.seats.iter().filter_map(|seat| seat.order.as_ref());
        match (pending.next(), pending.next()) {
            (only, None) => only.copied(),
            _ => self.first_of_several(table),
        }
    }

    #[inline(never)]
    fn first_of_several(&mut self, table: &mut GuildTable) -> Option<Order> {
        let direction = if self.arena.field.has(Lingering::TrickRoom) {
            -1
        } else {
            1
        };
        let mut ranked = ArrayVec::<_, MAX_FIGHTERS>::new();
        for order in self.seats.iter().filter_map(|seat| seat.order) {
            ranked.push((
                (self.bracket(order), direction * self.speed(order.pokemon)),
                order,
            ));
        }
        let top = ranked.iter().map(|(rank, _)| *rank).max()?;
        self.show_what_outpaces(&ranked, direction, table);
        let tied = ranked
            .iter()
            .filter(|(rank, _)| *rank == top)
            .map(|(_, order)| *order);
        let is_race = |order: Order| {
            matches!(top.0, Bracket::Move { .. } | Bracket::Interception)
                || matches!(order.choice, Choice::Throw { .. })
        };
        tied.reduce(|leader, rival| {
            let keeps_lead = !(is_race(leader) && is_race(rival))
                || self.wins_tie(leader.pokemon, rival.pokemon, table);
            if keeps_lead { leader } else { rival }
        })
    }

    /// With these stages besides its own, which count outside the cap.
    #[inline(always)]
    pub(super) fn speed_with(&self, pokemon: PokemonId, stages: i8) -> i32 {
        let level = base_score(self, pokemon, Stat::Speed, |one, _| {
            self.arena[one].level().into()
        });
        let stages = i32::from(self.arena[pokemon].stage(Stat::Speed)) + i32::from(stages);
        self.arena
            .with_tailwind(pokemon, level.cast_signed() + 10 * stages)
    }

    /// Names the abilities and items that bear on the order, once they have changed who is next.
    fn show_what_outpaces(
        &self,
        ranked: &[((Bracket, i32), Order)],
        direction: i32,
        table: &mut GuildTable,
    ) {
        if !table.is_told() || !self.kinds.has(Bonus::Speed.kind() | Bonus::Pace.kind()) {
            return;
        }
        let speeders = |order: Order| bonuses(self, Bonus::Speed, &Occasion::of(order.pokemon));
        let without_gear = |found: &[(Origin, i8)]| {
            found
                .iter()
                .filter(|(origin, _)| !origin.source.is_gear())
                .map(|(_, by)| by)
                .sum()
        };
        let bare = |&((mut bracket, _), order): &((Bracket, i32), Order)| {
            if let Bracket::Move { pace, .. } = &mut bracket {
                *pace = without_gear(&self.pace_setters(order));
            }
            (
                bracket,
                direction * self.speed_with(order.pokemon, without_gear(&speeders(order))),
            )
        };
        let (leaders, would_lead) = (
            ranked.iter().max_set_by_key(|(rank, _)| *rank),
            ranked.iter().max_set_by_key(|one| bare(one)),
        );
        if leaders == would_lead {
            return;
        }
        for &(_, order) in leaders
            .into_iter()
            .chain(would_lead)
            .unique_by(|(_, order)| order.pokemon)
        {
            let paced = self
                .pace_setters(order)
                .into_iter()
                .map(|(origin, _)| (origin, None));
            let sped = speeders(order)
                .into_iter()
                .map(|(origin, by)| (origin, Some(by)));
            for (origin, by) in paced
                .chain(sped)
                .filter(|(origin, _)| origin.source.is_gear())
            {
                table.tell(|| Event::Outpaces(origin, by));
            }
        }
    }

    fn wins_tie(&mut self, one: PokemonId, other: PokemonId, table: &mut GuildTable) -> bool {
        let is_theirs =
            |tie: &&Tie| [(one, other), (other, one)].contains(&(tie.first, tie.second));
        if let Some(tie) = self.ties.iter().find(is_theirs) {
            return tie.first == one;
        }
        let wins = table.die(one, RollKind::Initiative, 6).is_multiple_of(2);
        let (first, second) = if wins { (one, other) } else { (other, one) };
        self.ties.push(Tie {
            first,
            second,
            speed: self.speed(one),
        });
        table.tell(|| Event::TieRoll {
            rival: other,
            first,
        });
        wins
    }

    #[inline]
    pub(super) fn forget_broken_ties(&mut self) {
        for place in (0..self.ties.len()).rev() {
            let Tie {
                first,
                second,
                speed,
            } = self.ties[place];
            if self.speed(first) != speed || self.speed(second) != speed {
                self.ties.remove(place);
            }
        }
    }

    /// The fastest Pokémon on the field that passes `test`, or of equals the first to have entered.
    #[cold]
    pub(super) fn fastest(&self, test: impl Fn(PokemonId) -> bool) -> Option<PokemonId> {
        self.arena
            .roster
            .fighters()
            .filter(|&pokemon| test(pokemon))
            .min_by_key(|&pokemon| Reverse(self.speed(pokemon)))
    }

    pub(super) fn tie_notes(&self) -> impl Iterator<Item = String> {
        let roster = &self.arena.roster;
        let current = self
            .ties
            .iter()
            .filter(|tie| roster.is_fighting(tie.first) && roster.is_fighting(tie.second));
        current.map(|tie| {
            format!(
                "{} wins the speed tie with {}",
                roster[tie.first].name, roster[tie.second].name
            )
        })
    }
}
