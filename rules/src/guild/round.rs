//! The course of a battle: sending out, waiting for choices, and playing them.

use itertools::Itertools;

use super::statuses::Attempt;
use super::{Boost, Boosted, Event, Guild, GuildTable, Order, Phase};
use crate::battle::{self, Choice, MAX_ROUNDS, Outcome, PokemonId, TrainerId};
use crate::cold::rarely;
use crate::effects::{Flag, Occasion, Trigger, climate::Shift, is_live};
use crate::levelled::{Mechanics, Plan};

impl Guild {
    /// Plays on until a player must answer or the battle is over. Each step says whether to go on.
    pub(super) fn play_on(&mut self, table: &mut GuildTable) {
        loop {
            let was_steady = self.arena.is_steady();
            if self.play(table).conclude_from(was_steady) {
                return;
            }
            let is_steady = !self.react(table) && was_steady;
            self.forget_broken_ties();
            let goes_on = match self.phase {
                Phase::Opening => self.open(table),
                _ if !is_steady && self.has_vacancy() => self.fill_vacancies(table),
                Phase::Choosing => self.begin_round(table) && self.take_step(table),
                Phase::Resolving => self.take_step(table),
            };
            if !goes_on {
                return;
            }
        }
    }

    #[inline(always)]
    fn take_step(&mut self, table: &mut GuildTable) -> bool {
        match self.next_order(table) {
            Some(order) => self.play_order(order, table),
            None => self.end_round(table),
        }
        true
    }

    #[cold]
    fn open(&mut self, table: &mut GuildTable) -> bool {
        if let Some(weather) = self.arena.commons.climate.weather() {
            self.play(table)
                .interpret()
                .tell_shift(Shift::Weather(Some(weather), None));
        }
        for trainer in self.arena.roster.trainers() {
            self.take_the_field(trainer, table);
        }
        self.phase = Phase::Choosing;
        true
    }

    /// Sends out a trainer's first Pokémon, and says what of the team the bot will not run.
    pub(super) fn take_the_field(&mut self, trainer: TrainerId, table: &mut GuildTable) {
        let lead = self.arena.roster.bench(trainer).next();
        if let Some(lead) = lead {
            self.play(table).fill(trainer, lead);
        }
        if self.arena.roster.owner(trainer) == trainer {
            self.warn_of_idle_gear(trainer, table);
        }
    }

    /// A Pokémon that is leaving is replaced at once, and one that fainted when the round is over.
    pub(super) fn must_replace(&self, trainer: TrainerId) -> bool {
        let roster = &self.arena.roster;
        let is_vacant = |place| {
            self.arena.needs_replacement(place)
                && (self.phase != Phase::Resolving || roster.fighter(place).is_some())
        };
        // In doubles, the last on the bench goes to the first of two empty places.
        let first = roster.owner(trainer);
        is_vacant(trainer)
            && (first == trainer || !is_vacant(first) || roster.bench(trainer).nth(1).is_some())
    }

    pub(super) fn has_vacancy(&self) -> bool {
        let places = || self.arena.roster.trainers();
        !self.arena.is_steady() && rarely(|| places().any(|place| self.must_replace(place)))
    }

    /// Who comes in, once that is settled. Those whom the bot plays send their team out in order.
    pub(super) fn replacement(&self, trainer: TrainerId) -> Option<PokemonId> {
        let is_bot = !self.arena.roster.is_asked(trainer);
        let named = self.seats[trainer.index()].replacement;
        self.arena
            .roster
            .bench(trainer)
            .find(|&pokemon| is_bot || named == Some(pokemon))
    }

    /// Replacements come in together, so that nobody picks with the other's in sight.
    #[cold]
    fn fill_vacancies(&mut self, table: &mut GuildTable) -> bool {
        if self.is_waiting() {
            return false;
        }
        for trainer in self.arena.roster.trainers() {
            let next = self
                .replacement(trainer)
                .filter(|_| self.must_replace(trainer));
            self.seats[trainer.index()].replacement = None;
            if let Some(next) = next {
                self.play(table).fill(trainer, next);
            }
        }
        true
    }

    #[inline(never)]
    fn begin_round(&mut self, table: &mut GuildTable) -> bool {
        if self.arena.roster.round < MAX_ROUNDS && self.is_waiting() {
            return false;
        }
        if !self.arena.roster.begin_round(table) {
            self.arena.roster.finish(Outcome::Draw, table);
            return false;
        }
        self.phase = Phase::Resolving;
        // Staff may have filled a place for which a replacement was already named.
        self.seats
            .iter_mut()
            .for_each(|seat| seat.replacement = None);
        self.each_fighter(|game, pokemon| {
            let choice = match game.seat_of(pokemon).order {
                Some(order) => order.choice,
                None if game.arena[pokemon].stay.commitment.is_some() => Choice::Pass,
                None => game.pick_for_bot(pokemon, table),
            };
            let order = Order { pokemon, choice };
            game.seat_of_mut(pokemon).order = Some(order);
            game.arena[pokemon].stay.plan = match choice {
                Choice::Swap(_) => Some(Plan::Switch),
                _ => game
                    .move_of(order)
                    .filter(|data| data.is_damaging())
                    .map(|_| Plan::Attack),
            };
        });
        if self.kinds.has(Trigger::RoundStart.kind()) {
            self.each_fighter(|game, pokemon| {
                if let Some(data) = game.next_move(pokemon).cloned() {
                    let used = data.facts();
                    game.play(table).interpret().fire_gear(
                        Trigger::RoundStart,
                        &Occasion {
                            used: Some(&used),
                            ..Occasion::of(pokemon)
                        },
                    );
                }
            });
        }
        true
    }

    /// It Mega Evolves as soon as it can, and spends its Z-Move on the first attack that fits.
    fn pick_for_bot(&mut self, pokemon: PokemonId, table: &mut GuildTable) -> Choice<Boosted> {
        let Some(slot) = self.play(table).pick_move(pokemon, |_, _| true) else {
            return Choice::Hold;
        };
        let target = self.play(table).pick_target(pokemon, slot);
        match self.boost_for(pokemon, slot) {
            Some((with, data)) if with == Boost::Mega || data.is_damaging() => {
                Choice::Special(Boosted { with, slot, target })
            }
            _ => Choice::Move { slot, target },
        }
    }

    #[inline(never)]
    fn play_order(&mut self, order: Order, table: &mut GuildTable) {
        let Order { pokemon, choice } = order;
        let trainer = self.arena.roster[pokemon].trainer;
        if let Choice::Special(Boosted {
            with: Boost::Mega,
            slot,
            target,
        }) = choice
        {
            // Its move then takes its place by the new form's speed and ability.
            self.seats[trainer.index()].order = Some(Order {
                pokemon,
                choice: Choice::Move { slot, target },
            });
            return self.mega_evolve(pokemon, table);
        }
        self.seats[trainer.index()].order = None;
        self.play(table).begin_turn(pokemon);
        match choice {
            Choice::Swap(next) if self.arena.roster.bench(trainer).contains(&next) => {
                self.play(table).fill(trainer, next)
            }
            Choice::Swap(_) => table.announce(|| battle::Event::Held(pokemon)),
            Choice::Item { item, on } => self.arena.roster.give_dose(item, on, table),
            Choice::Throw { ball, target } => self.play(table).throw(trainer, ball, target),
            Choice::Run => self.play(table).run(trainer),
            Choice::Move { .. } | Choice::Special(_) | Choice::Hold | Choice::Pass => {
                self.act(order, table)
            }
        }
        self.arena[pokemon].stay.plan = None;
        self.play(table).end_turn(pokemon);
        self.after_turn(pokemon, table);
    }

    /// The Pokémon's own turn, where its trainer did not take it.
    fn act(&mut self, order: Order, table: &mut GuildTable) {
        let pokemon = order.pokemon;
        let attempt = match self.move_of(order) {
            Some(data) if data.flags.contains(Flag::Defrost) => Attempt::ThawingMove,
            Some(data) if data.flags.contains(Flag::WhileAsleep) => Attempt::SleepingMove,
            Some(_) => Attempt::Move,
            None => Attempt::Hold,
        };
        if !self.gets_to_act(pokemon, attempt, table) {
            return;
        }
        match order.choice {
            Choice::Move { slot, target } => self.play(table).use_move(pokemon, slot, target),
            Choice::Special(Boosted { slot, target, .. }) => {
                self.use_z_move(pokemon, slot, target, table)
            }
            Choice::Pass => self.play(table).carry_on(pokemon),
            _ => table.announce(|| battle::Event::Held(pokemon)),
        }
    }

    #[cold]
    fn use_z_move(
        &mut self,
        user: PokemonId,
        slot: u8,
        target: Option<PokemonId>,
        table: &mut GuildTable,
    ) {
        let sheet = self.arena[user].sheet.clone();
        let Some(data) = sheet.own.z_move(slot) else {
            return;
        };
        self.owners_seat_mut(user).used_z_move = true;
        table.tell(|| Event::ZPower(user));
        for effect in &data.z_effects {
            if is_live(self, effect, user, user) {
                self.play(table).attempt(effect.action, user, user);
            }
        }
        self.play(table).use_as(user, slot, data, target);
    }

    #[inline(never)]
    fn end_round(&mut self, table: &mut GuildTable) {
        self.play(table).weather_the_round();
        self.each_fighter(|game, pokemon| {
            game.fire(Trigger::RoundEnd, pokemon, table);
            game.suffer_poison(pokemon, table);
        });
        self.play(table).linger();
        if self.kinds.has(Trigger::RoundClose.kind()) {
            self.each_fighter(|game, pokemon| game.fire(Trigger::RoundClose, pokemon, table));
        }
        self.play(table).close_round();
        self.phase = Phase::Choosing;
    }
}
