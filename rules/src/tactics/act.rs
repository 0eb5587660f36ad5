//! The Act phase: what a Pokémon can pay for and bring in range, and doing it.

use super::movement::steps;
use super::routes::{Routes, Way};
use super::technique::Range;
use super::{Event, Manoeuvre, Tactics, TacticsTable, Turn};
use crate::battle::{Choice, PokemonId};
use crate::dex::MoveData;
use crate::effects::Target;
use crate::levelled::{Commitment, Few, Mechanics, addressable, barred, trainer_choices};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Price {
    pub pp: u32,
    /// The Overdraw.
    pub hp: u32,
}

/// Why a technique that costs more PP than is left cannot be Overdrawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum TooDear {
    PpNotFull,
    /// It would take this much HP, and leave none.
    WouldFaint(u32),
}

/// A way to get a technique to a target, which is `None` where the technique leaves no choice.
#[derive(Debug, Clone, Copy)]
pub(super) struct Aim {
    pub target: Option<PokemonId>,
    pub way: Way,
}

impl Tactics {
    pub(super) fn price(&self, pokemon: PokemonId, data: &MoveData) -> Result<Price, TooDear> {
        let (cost, pp) = (self.growth(pokemon).pp_cost(data), self.unit(pokemon).pp);
        match cost.saturating_sub(pp) {
            0 => Ok(Price { pp: cost, hp: 0 }),
            _ if pp < self.figures(pokemon).max_pp() => Err(TooDear::PpNotFull),
            hp if hp >= self.arena.roster[pokemon].hp => Err(TooDear::WouldFaint(hp)),
            hp => Ok(Price { pp, hp }),
        }
    }

    /// A way to bring a technique to this target with 1 AP left to use it.
    pub(super) fn way_to(
        &self,
        turn: Turn,
        data: &MoveData,
        target: PokemonId,
        routes: &mut Routes,
    ) -> Option<Way> {
        let range = Range::of(data);
        let yards = range.yards(self.figures(turn.pokemon).span());
        routes.approach(
            self.footprint(target),
            yards,
            range == Range::Melee,
            turn.ap.saturating_sub(1),
        )
    }

    /// Each target that a technique can be brought to.
    pub(super) fn aims(&self, turn: Turn, data: &MoveData, routes: &mut Routes) -> Few<Aim> {
        let (user, range) = (turn.pokemon, Range::of(data));
        if range == Range::Own {
            return Few::from_elem(
                Aim {
                    target: None,
                    way: routes.staying(),
                },
                1,
            );
        }
        let mut way_to = |target| self.way_to(turn, data, target, routes);
        if is_unaimed(data) {
            let ways = self.arena.roster.foes_of(user).filter_map(way_to);
            let shortest = ways.min_by_key(|way| (way.moves, way.lunge.is_some()));
            return shortest
                .map(|way| Aim { target: None, way })
                .into_iter()
                .collect();
        }
        let aim = |target| {
            Some(Aim {
                target: Some(target),
                way: way_to(target)?,
            })
        };
        addressable(self, user, data).filter_map(aim).collect()
    }

    /// The way for one [`Choice::Move`].
    pub(super) fn way_to_use(
        &self,
        turn: Turn,
        data: &MoveData,
        target: Option<PokemonId>,
        routes: &mut Routes,
    ) -> Option<Way> {
        let aims = self.aims(turn, data, routes);
        aims.iter()
            .find(|aim| aim.target == target)
            .map(|aim| aim.way)
    }

    /// Each technique that can be paid for, at each target that it can be brought to.
    pub(super) fn techniques(&self, turn: Turn, routes: &mut Routes) -> Vec<Choice<Manoeuvre>> {
        let (user, mut choices) = (turn.pokemon, Vec::new());
        for (slot, data) in self.arena[user].moves() {
            if barred(self, user, slot).is_none() && self.price(user, data).is_ok() {
                let aims = self.aims(turn, data, routes).into_iter();
                choices.extend(aims.map(|Aim { target, .. }| Choice::Move { slot, target }));
            }
        }
        choices
    }

    /// For a rival. It may back off once a turn, and with nothing to strike it must close in, so that
    /// it cannot keep away for ever.
    pub(super) fn main_choices(&self, turn: Turn) -> Vec<Choice<Manoeuvre>> {
        let (it, mut routes) = (&self.arena[turn.pokemon], self.routes(turn.pokemon));
        let mut choices = self.techniques(turn, &mut routes);
        let strikes = choices.iter().any(|choice| {
            matches!(*choice, Choice::Move { slot, .. } if it.move_data(slot).is_some_and(MoveData::is_damaging))
        });
        let mut gains = |manoeuvre| self.way_of(manoeuvre, turn, &mut routes).is_some();
        match !strikes && gains(Manoeuvre::CloseIn) {
            true => choices.push(Choice::Special(Manoeuvre::CloseIn)),
            false => choices.push(Choice::Pass),
        }
        if !turn.has_acted {
            choices.extend(
                (strikes && gains(Manoeuvre::BackOff))
                    .then_some(Choice::Special(Manoeuvre::BackOff)),
            );
            choices.extend(trainer_choices(
                self,
                self.arena.roster[turn.pokemon].trainer,
            ));
        }
        choices
    }

    pub(super) fn act_choices(&self, turn: Turn) -> Vec<Choice<Manoeuvre>> {
        let user = turn.pokemon;
        let mut routes = self.routes(user);
        let mut choices = self.techniques(turn, &mut routes);
        for manoeuvre in [Manoeuvre::CloseIn, Manoeuvre::BackOff] {
            let way = self.way_of(manoeuvre, turn, &mut routes);
            choices.extend(way.map(|_| Choice::Special(manoeuvre)));
        }
        choices.push(Choice::Pass);
        if !turn.has_acted {
            choices.extend(trainer_choices(self, self.arena.roster[user].trainer));
        }
        choices.extend(steps(&mut routes).map(Choice::Special));
        choices
    }

    /// For a turn that is still to come, by when the foes may be in range and the PP back.
    pub(super) fn likely_choices(&self, user: PokemonId) -> Vec<Choice<Manoeuvre>> {
        let mut choices = Vec::new();
        for (slot, data) in self.arena[user].moves() {
            let targets: Few<_> = match Range::of(data) == Range::Own || is_unaimed(data) {
                true => Few::from_slice(&[None]),
                false => addressable(self, user, data).map(Some).collect(),
            };
            choices.extend((targets.into_iter()).map(|target| Choice::Move { slot, target }));
        }
        choices.extend([Manoeuvre::CloseIn, Manoeuvre::BackOff].map(Choice::Special));
        choices.push(Choice::Pass);
        choices.extend(trainer_choices(self, self.arena.roster[user].trainer));
        choices.extend(steps(&mut self.routes(user)).map(Choice::Special));
        choices
    }

    /// Takes one of the [`act_choices`](Self::act_choices).
    pub(super) fn act(&mut self, turn: Turn, choice: Choice<Manoeuvre>, table: &mut TacticsTable) {
        let (user, trainer) = (turn.pokemon, self.arena.roster[turn.pokemon].trainer);
        match choice {
            Choice::Move { slot, target } => {
                return self.use_technique(turn, slot, target, &mut self.routes(user), table);
            }
            Choice::Special(manoeuvre) => {
                let mut routes = self.routes(user);
                if let Some(way) = self.way_of(manoeuvre, turn, &mut routes) {
                    self.travel(user, way, &routes, table);
                }
                return;
            }
            Choice::Swap(pokemon) => self.play(table).fill(trainer, pokemon),
            Choice::Item { item, on } => self.arena.roster.give_dose(item, on, table),
            Choice::Throw { ball, target } => self.play(table).throw(trainer, ball, target),
            Choice::Run => self.play(table).run(trainer),
            Choice::Hold | Choice::Pass => table.tell(|| Event::EndsTurn(user)),
        }
        self.spend_all_ap();
    }

    /// Gets in range, pays and uses it.
    pub(super) fn use_technique(
        &mut self,
        turn: Turn,
        slot: u8,
        target: Option<PokemonId>,
        routes: &mut Routes,
        table: &mut TacticsTable,
    ) {
        let user = turn.pokemon;
        let plan = self.arena[user].move_data(slot).and_then(|data| {
            let way = self.way_to_use(turn, data, target, routes)?;
            Some((
                way,
                self.price(user, data).ok()?,
                data.is_damaging() && self.priority(user, data) > 0,
            ))
        });
        let Some((way, price, is_quick)) = plan else {
            return self.spend_all_ap();
        };
        self.travel(user, way, routes, table);
        self.pay(user, slot, price, table);
        self.play(table).use_move(user, slot, target);
        self.spend_ap(1);
        match &mut self.turn {
            Some(turn) if is_quick && !turn.was_quick => turn.was_quick = true,
            _ => self.spend_all_ap(),
        }
    }

    /// A sleeper cannot move, so it uses the technique from where it lies, if PP alone pays for it.
    pub(super) fn use_in_sleep(&mut self, user: PokemonId, slot: u8, table: &mut TacticsTable) {
        let price = self.arena[user]
            .move_data(slot)
            .and_then(|data| self.price(user, data).ok());
        if let Some(price) = price.filter(|price| price.hp == 0) {
            self.pay(user, slot, price, table);
            self.play(table).use_move(user, slot, None);
        }
    }

    fn pay(&mut self, user: PokemonId, slot: u8, price: Price, table: &mut TacticsTable) {
        let before = self.unit(user).pp;
        let after = before - price.pp;
        self.unit_mut(user).pp = after;
        table.tell(|| Event::Paid {
            pokemon: user,
            used: self.arena[user].move_name(slot),
            before,
            after,
        });
        self.play(table).hurt(user, price.hp, Some("Overdraw"));
    }

    /// The turn of a Pokémon that is charging, rampaging or recharging. It has paid already, and
    /// follows its target by itself.
    pub(super) fn carry_on(
        &mut self,
        turn: Turn,
        commitment: Commitment,
        table: &mut TacticsTable,
    ) {
        let user = turn.pokemon;
        if let Commitment::Move { known, target, .. } = commitment
            && let Some(data) = self.arena.move_data(known)
        {
            let roster = &self.arena.roster;
            let target = target.and_then(|target| roster.fighter(roster[target].trainer));
            let mut routes = self.routes(user);
            let aims = self.aims(turn, data, &mut routes);
            let aim = aims
                .iter()
                .find(|aim| aim.target == target)
                .or(aims.first());
            let way = aim
                .map(|aim| aim.way)
                .or_else(|| self.way_in(user, turn.ap.saturating_sub(1), &mut routes));
            if let Some(way) = way {
                self.travel(user, way, &routes, table);
            }
        }
        self.play(table).carry_on(user);
        self.spend_all_ap();
    }
}

fn is_unaimed(data: &MoveData) -> bool {
    data.target.is_spread() || data.target == Target::RandomFoe
}
