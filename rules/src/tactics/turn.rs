//! Rounds, initiative steps, and the Start and End of a turn.

use super::event::Refill;
use super::{Event, Tactics, TacticsTable, Turn};
use crate::battle::{Outcome, PokemonId, RollKind, Roller, TrainerId};
use crate::effects::{Fraction, Lingering, sleep_move, urgency};
use crate::levelled::{Few, Mechanics};
use crate::status::Status;

pub(super) const RECOVER_FROM: u32 = 11;
pub(super) const CONFUSED_TURNS: u8 = 3;

impl Tactics {
    pub(super) fn play_on(&mut self, table: &mut TacticsTable) {
        self.send_out_leads(table);
        while !self.play(table).conclude() {
            // Staff, or its own technique, may have stopped a Pokémon in the middle of its turn.
            if let Some(turn) = self
                .turn
                .filter(|turn| turn.ap == 0 || !self.can_act(turn.pokemon))
            {
                self.turn = None;
                self.end_turn(turn.pokemon, table);
                continue;
            }
            self.play(table).replace_bots();
            if self.arena.roster.verdict().is_some() {
                continue;
            }
            match self.turn {
                _ if self.awaits_replacement() => return,
                Some(turn)
                    if self
                        .arena
                        .roster
                        .is_asked(self.arena.roster[turn.pokemon].trainer) =>
                {
                    return;
                }
                Some(turn) => self.act_by_instinct(turn, table),
                None => self.count_down(table),
            }
        }
    }

    /// The turn that waits for this trainer's choice.
    pub(super) fn turn_of(&self, trainer: TrainerId) -> Option<Turn> {
        self.turn
            .filter(|turn| self.arena.roster[turn.pokemon].trainer == trainer)
    }

    pub(super) fn awaits_replacement(&self) -> bool {
        self.arena
            .roster
            .trainers()
            .any(|trainer| self.arena.needs_replacement(trainer))
    }

    pub(super) fn spend_ap(&mut self, ap: u8) {
        if let Some(turn) = &mut self.turn {
            (turn.ap, turn.has_acted) = (turn.ap.saturating_sub(ap), true);
        }
    }

    pub(super) fn spend_all_ap(&mut self) {
        self.spend_ap(u8::MAX);
    }

    /// Whoever has had nobody on the field yet leads with the first Pokémon that can fight.
    fn send_out_leads(&mut self, table: &mut TacticsTable) {
        for trainer in self.arena.roster.trainers() {
            if self.arena.roster[trainer].active.is_none()
                && let Some(lead) = { self.arena.roster.bench(trainer).next() }
            {
                self.play(table).fill(trainer, lead);
            }
        }
    }

    fn can_act(&self, pokemon: PokemonId) -> bool {
        self.arena.roster.is_fighting(pokemon)
            && self.arena[pokemon].stay.leaving.is_none()
            && self.helplessness(pokemon).is_none()
    }

    fn helplessness(&self, pokemon: PokemonId) -> Option<Status> {
        (self.arena.roster[pokemon].statuses & (Status::Sleep | Status::Frozen))
            .iter()
            .next()
    }

    /// Those who still have a turn to come in this round. A newcomer whose step has passed has none.
    pub(super) fn yet_to_act(&self) -> impl Iterator<Item = PokemonId> {
        let roster = &self.arena.roster;
        roster.fighters().filter(|&pokemon| {
            !self.served.contains(&roster[pokemon].trainer)
                && Some(self.step_of(pokemon)) <= self.step
        })
    }

    /// The step of this round's count at which a Pokémon acts.
    fn step_of(&self, pokemon: PokemonId) -> u8 {
        let initiative = self.figures(pokemon).initiative();
        match urgency(self, pokemon) {
            1.. => self.step.unwrap_or(u8::MAX),
            ..0 => 0,
            0 if self.is_reversed => u8::MAX - initiative,
            0 => initiative,
        }
    }

    /// Starts the next turn, or ends the round, or begins one.
    fn count_down(&mut self, table: &mut TacticsTable) {
        if self.step.is_none() {
            if !self.arena.roster.begin_round(table) {
                return self.arena.roster.finish(Outcome::Draw, table);
            }
            self.step = Some(u8::MAX);
            self.served.clear();
            self.is_reversed = self.arena.field.has(Lingering::TrickRoom);
        }
        let rank = |pokemon| (urgency(self, pokemon), self.step_of(pokemon));
        let Some(top @ (_, step)) = self.yet_to_act().map(rank).max() else {
            self.step = None;
            self.play(table).weather_the_round();
            return self.play(table).end_round();
        };
        let among: Few<_> = self
            .yet_to_act()
            .filter(|&pokemon| rank(pokemon) == top)
            .collect();
        let mut next = among[0];
        if among.len() > 1 {
            next = among
                [table.die(Roller::Referee, RollKind::Initiative, among.len() as u32) as usize - 1];
            table.tell(|| Event::OrderRoll {
                step: self.figures(next).initiative(),
                among: among.to_vec(),
                next,
            });
        }
        self.step = Some(step);
        self.served.push(self.arena.roster[next].trainer);
        self.start_turn(next, table);
    }

    fn start_turn(&mut self, pokemon: PokemonId, table: &mut TacticsTable) {
        let refill = self.refill(pokemon);
        table.tell(|| Event::TurnStarts(pokemon, refill));
        self.play(table).begin_turn(pokemon);
        let turn = Turn {
            pokemon,
            ap: refill.ap(),
            has_acted: false,
            was_quick: false,
        };
        self.turn = Some(turn);
        if let Some(status) = self.helplessness(pokemon) {
            let recovers = table.die(pokemon, RollKind::Status, 20) >= RECOVER_FROM;
            table.tell(|| Event::RecoveryRoll(status, recovers));
            if !recovers {
                if let Some(slot) = sleep_move(self, pokemon).filter(|_| status == Status::Sleep) {
                    self.use_in_sleep(pokemon, slot, table);
                }
                return self.spend_all_ap();
            }
            self.play(table).cure(pokemon, status);
        }
        if let Some(commitment) = self.arena[pokemon].stay.commitment {
            self.carry_on(turn, commitment, table);
        }
    }

    /// Returns PP, and counts off the statuses that cost AP.
    fn refill(&mut self, pokemon: PokemonId) -> Refill {
        let statuses = &mut self.arena.roster[pokemon].statuses;
        let hindrances = *statuses & (Status::Flinch | Status::Confusion);
        statuses.remove(Status::Flinch);
        let figures = self.figures(pokemon);
        let refill = Refill {
            full_ap: figures.ap(),
            hindrances,
            pp_before: self.unit(pokemon).pp,
            regeneration: figures.regeneration(),
            max_pp: figures.max_pp(),
        };
        let unit = self.unit_mut(pokemon);
        unit.pp = refill.pp();
        if hindrances.contains(Status::Confusion) {
            unit.confused_turns = unit.confused_turns.saturating_add(1);
        }
        refill
    }

    fn end_turn(&mut self, pokemon: PokemonId, table: &mut TacticsTable) {
        self.unit_mut(pokemon).was_attacked = false;
        self.play(table).end_turn(pokemon);
        if !self.arena.roster.is_fighting(pokemon) {
            return;
        }
        if self.unit(pokemon).confused_turns >= CONFUSED_TURNS {
            self.play(table).cure(pokemon, Status::Confusion);
        }
        for (status, cause) in [(Status::Burn, "its burn"), (Status::Poison, "poison")] {
            if self.arena.has_status(pokemon, status) {
                self.play(table).hurt_share(pokemon, Fraction(1, 16), cause);
            }
        }
        self.flee_if_harried(pokemon, table);
    }
}
