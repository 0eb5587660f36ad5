//! The trainers' step: swapping, items and running. Balls are in [`capture`](super::capture).

use itertools::Itertools;

use super::state::{Hindrance, Phase};
use super::sum::{Contest, Sum, Term, contest};
use super::{Choice, Event, Expeditions, Purpose, Table};
use crate::battle::{Event as Common, Exit, ItemId, PokemonId, RollKind, Roller, TrainerId};
use crate::expeditions::sheet::{Rating, Sheet};
use crate::ruleset::GameSheet;

impl Expeditions {
    /// Those whose action is still to come, in their Pokémon's turn order. One with no Pokémon left,
    /// or with nothing that they could do, has no say.
    pub(super) fn trainers_to_act(&self) -> impl Iterator<Item = TrainerId> {
        let waiting = (self.seats.iter()).filter(|seat| seat.answered_in < self.roster.round);
        waiting.map(|seat| seat.trainer).filter(|&trainer| {
            self.roster.is_asked(trainer)
                && self.roster[trainer]
                    .team()
                    .any(|member| self.roster.is_able(member))
                && self.has_a_say(trainer)
                && self.trainer_actions(trainer).next().is_some()
        })
    }

    /// In doubles a trainer has an action for each Pokémon on the field, and one if there is none.
    fn has_a_say(&self, place: TrainerId) -> bool {
        let is_filled = |place| self.roster.fighter(place).is_some();
        is_filled(place)
            || self
                .roster
                .partner(place)
                .is_none_or(|other| place < other && !is_filled(other))
    }

    /// What the trainer has chosen ahead of their place, if it is still legal.
    pub(super) fn chosen_action(&self, trainer: TrainerId) -> Option<Choice> {
        let (round, action) = self
            .seats
            .iter()
            .find(|seat| seat.trainer == trainer)?
            .chosen?;
        let is_legal = || action == Choice::Pass || self.trainer_actions(trainer).contains(&action);
        let is_due = matches!(self.phase, Phase::Trainers) && round == self.roster.round;
        (is_due && is_legal()).then_some(action)
    }

    /// Trainers are asked together, and an answer waits for those who act earlier.
    pub(super) fn answer_as_trainer(
        &mut self,
        trainer: TrainerId,
        action: Choice,
        table: &mut Table,
    ) {
        if self.trainers_to_act().next() == Some(trainer) {
            return self.take_trainer_action(trainer, action, table);
        }
        let round = self.roster.round;
        for seat in self.seats.iter_mut().filter(|seat| seat.trainer == trainer) {
            seat.chosen = Some((round, action));
        }
        if self.roster.is_person(trainer) {
            table.announce(|| Common::Chose(trainer));
        }
    }

    pub(super) fn trainer_actions(&self, trainer: TrainerId) -> impl Iterator<Item = Choice> {
        let fighter = self.roster.fighter(trainer);
        let is_free = !fighter.is_some_and(|fighter| self.is_trapped(fighter));
        let foes = self.roster.fighters_on(self.roster[trainer].side.other());
        let throws = foes.flat_map(move |target| self.throws(trainer, target));
        let doses = self
            .roster
            .useful_doses(trainer)
            .map(|(item, on)| Choice::Item { item, on });
        // A fainted Pokémon is replaced for free, just after this step.
        let swaps = self
            .roster
            .bench(trainer)
            .filter(move |_| is_free && fighter.is_some());
        let run = (is_free && self.roster.faces_wild(trainer)).then_some(Choice::Run);
        throws
            .chain(doses)
            .chain(swaps.map(Choice::Swap))
            .chain(run)
    }

    pub(super) fn take_trainer_action(
        &mut self,
        trainer: TrainerId,
        action: Choice,
        table: &mut Table,
    ) {
        let round = self.roster.round;
        if let Some(seat) = self.seats.iter_mut().find(|seat| seat.trainer == trainer) {
            (seat.answered_in, seat.chosen) = (round, None);
            if action != Choice::Pass {
                seat.acted_in = Some(round);
            }
        }
        match action {
            Choice::Swap(pokemon) => {
                self.send_out(trainer, pokemon, table);
                self.sit_out(pokemon, Hindrance::Disoriented, table);
            }
            Choice::Item { item, on } => self.use_item(trainer, item, on, table),
            Choice::Throw { ball, target } => self.throw(trainer, ball, target, table),
            Choice::Run => self.attempt_to_run(trainer, table),
            _ if self.roster.is_person(trainer) && !self.answers_again(trainer) => {
                table.announce(|| Common::Passed(trainer));
            }
            _ => {}
        }
    }

    /// In doubles, for their other Pokémon.
    fn answers_again(&self, place: TrainerId) -> bool {
        (self.roster.partner(place)).is_some_and(|other| self.trainers_to_act().contains(&other))
    }

    fn sit_out(&mut self, pokemon: PokemonId, why: Hindrance, table: &mut Table) {
        if self.roster.is_fighting(pokemon) {
            self.lose_next_round(pokemon, why);
            table.tell(|| Event::WillSitOut(pokemon, why));
        }
    }

    fn use_item(&mut self, trainer: TrainerId, item: ItemId, on: PokemonId, table: &mut Table) {
        let (trainer, place) = (self.roster.owner(trainer), self.roster[on].trainer);
        if self.roster.is_fighting(on) {
            let pool = self.trainer_pool(trainer, Rating::Clever, "Medicine");
            let successes = pool.roll(trainer, RollKind::Item, table);
            table.tell(|| Event::Pool(pool, successes, Purpose::Medicine(trainer, item)));
            if successes == 0 {
                return;
            }
        } else if self.roster[place].active == Some(on) {
            // It is revived on the bench, and the trainer still chooses who comes in.
            self.roster[place].active = None;
        }
        self.roster.give_dose(item, on, table);
        self.sit_out(on, Hindrance::Treated, table);
    }

    fn attempt_to_run(&mut self, trainer: TrainerId, table: &mut Table) {
        table.tell(|| Event::TriesToRun(trainer));
        let runner = (
            trainer.into(),
            self.trainer_pool(trainer, Rating::Dexterity, "Athletic"),
        );
        if self.outruns(trainer, runner, table) {
            self.roster.leave(trainer, Exit::Ran, table);
        } else if let Some(pokemon) = self.roster.fighter(trainer) {
            self.sit_out(pokemon, Hindrance::Stunned, table);
        }
    }

    /// Rolls against the best Dex + Athletic on the other side.
    pub(super) fn outruns(
        &self,
        trainer: TrainerId,
        runner: (Roller, Sum),
        table: &mut Table,
    ) -> bool {
        let foes = self.roster.fighters_on(self.roster[trainer].side.other());
        let pools = foes.map(|foe| {
            (
                foe.into(),
                self.pool(foe, Rating::Dexterity, Rating::Athletic, table),
            )
        });
        let best = pools.min_by_key(|(_, pool)| -pool.total());
        best.is_none_or(|chaser| contest(Contest::Run, runner, chaser, table))
    }

    fn trainer_pool(&self, trainer: TrainerId, attribute: Rating, skill: &'static str) -> Sum {
        let score = |name| Sheet::INFO.skill(&self.roster[trainer].skills, name);
        let mut pool = Sum::default();
        pool.push(Term::score(attribute.short_name(), score(attribute.into())));
        pool.push(Term::score(skill, score(skill)));
        pool
    }
}
