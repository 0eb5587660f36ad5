//! One Pokémon's turn, up to the moment at which its move is rolled.

use super::attack::Attack;
use super::state::{Commitment, Declaration, Hindrance};
use super::{Event, Expeditions, Table, Used};
use crate::battle::{Event as Common, PokemonId, TrainerId};
use crate::cold::rarely;
use crate::effects::{
    ActionKind, BattleState, KnownMove, Lock, Target, Use, barred, does, encored, in_use, live,
    sleep_move,
};
use crate::expeditions::sheet::Move;
use crate::status::Status;

impl Expeditions {
    #[inline(never)]
    pub(super) fn take_turn(&mut self, user: PokemonId, table: &mut Table) {
        self[user].active.now.has_acted = true;
        let is_dreaming = || {
            (self.dream(user)).is_some_and(|slot| self[user].active.declared_slot() == Some(slot))
        };
        let hindrance = self.hindrance(user).filter(|_| !is_dreaming());
        match self[user].active.now.plan.filter(|_| hindrance.is_none()) {
            Some(Declaration::Move { slot, aim }) => return self.use_move(user, slot, aim, table),
            Some(Declaration::Flee) => self.attempt_to_flee(user, table),
            Some(Declaration::Hold) => self[user].active.history.had_a_turn = true,
            Some(Declaration::Nothing) | None => {
                table.tell(|| Event::LostTurn(user, hindrance));
                self.roster[user].statuses.remove(Status::Flinch);
            }
        }
        self.end_idle_turn(user, table);
    }

    #[cold]
    fn end_idle_turn(&mut self, user: PokemonId, table: &mut Table) {
        let active = &mut self[user].active;
        (
            active.commitment,
            active.history.streak,
            active.history.failed,
        ) = (None, 0, false);
        self.interpret(table).fall_silent(user);
        self.take_stock();
        self.adjust_lists(table);
    }

    #[inline(always)]
    pub(super) fn hindrance(&self, pokemon: PokemonId) -> Option<Hindrance> {
        let is_well =
            self.roster[pokemon].statuses.is_empty() && self[pokemon].active.pause.is_none();
        (!is_well).then(|| rarely(|| self.hindrances(pokemon).next()))?
    }

    /// The weightiest first.
    fn hindrances(&self, pokemon: PokemonId) -> impl Iterator<Item = Hindrance> {
        let from = |status, hindrance| self.has_status(pokemon, status).then_some(hindrance);
        let paused = (self[pokemon].active.pause).filter(|&(round, _)| round == self.roster.round);
        (from(Status::Frozen, Hindrance::Frozen).into_iter())
            .chain(from(Status::Sleep, Hindrance::Asleep))
            .chain(paused.map(|(_, hindrance)| hindrance))
            .chain(from(Status::Flinch, Hindrance::Flinching))
    }

    /// The move that a sleeper uses by itself, if nothing else keeps it from acting.
    #[cold]
    pub(super) fn dream(&self, pokemon: PokemonId) -> Option<u8> {
        let only_sleeps = self.hindrances(pokemon).eq([Hindrance::Asleep]);
        only_sleeps.then(|| sleep_move(self, pokemon))?
    }

    pub(super) fn lose_next_round(&mut self, pokemon: PokemonId, why: Hindrance) {
        self[pokemon].active.pause = Some((self.roster.round + 1, why));
    }

    fn use_move(&mut self, user: PokemonId, slot: u8, aim: Option<TrainerId>, table: &mut Table) {
        let commitment = self[user].active.commitment.take();
        let slot = encored(self, user)
            .filter(|_| commitment.is_none())
            .unwrap_or(slot);
        if let Some(by) = barred(self, user, slot).filter(|_| commitment.is_none()) {
            table.tell(|| Event::Barred(user, self.known_move(user, slot).name.clone(), by));
            return self.end_idle_turn(user, table);
        }
        self.interpret(table).note_use(user, slot);
        let id = commitment.map_or_else(
            || self.move_or_call(user, slot, aim, table),
            |earlier| earlier.used,
        );
        let Some(used) = self.lend(id) else { return };
        let used = &Used::new(&used);
        let attack = &mut Attack::new(user, id);
        self.find_targets(attack, used, aim, table);
        let mut blow = attack.first_blow(used).listed();
        blow.adapt(self);
        let next = match commitment {
            Some(earlier) => earlier.kind.next(),
            // Recharging begins only once the move is over.
            None => live(self, &blow, Lock::CAUSES - ActionKind::Recharge, |it| {
                Lock::of(it, None)
            }),
        };
        match next {
            Some(Lock::Charging(hiding)) => table.tell(|| Event::Charging(user, id, hiding)),
            _ => table.announce(|| Common::UsedMove {
                user,
                name: used.name.clone(),
                kind: blow.used.kind,
                target: (attack.targets.len() == 1 && used.target != Target::FoeSide)
                    .then_some(blow.target),
            }),
        }
        self[user].active.history.had_a_turn |= matches!(next, Some(Lock::Charging(_)));

        let was_charged =
            commitment.is_some_and(|earlier| matches!(earlier.kind, Lock::Charging(_)));
        if !was_charged && !self.goes_ahead(&blow, table) {
            self.learn_from(attack, used);
            return self.conclude(attack, used, table);
        }
        if does(self, &blow, ActionKind::Delay) {
            (!self.interpret(table).delay(&blow, id)).then(|| table.tell(|| Event::Failed(id)));
            (self.field.last_move, self[user].active.history.had_a_turn) = (Some(id), true);
            return;
        }
        let plan = Declaration::Move { slot, aim };
        self[user].active.commitment = next.map(|kind| Commitment {
            used: id,
            plan,
            kind,
        });
        if !matches!(next, Some(Lock::Charging(_))) {
            self.launch(attack, used, table);
        }
    }

    pub(super) fn goes_ahead(&mut self, blow: &Use, table: &mut Table) -> bool {
        !blow.used.has(ActionKind::Withhold) && self.interpret(table).begin(blow)
    }

    /// The move itself, or the one that it calls.
    #[inline(always)]
    pub(super) fn move_or_call(
        &mut self,
        user: PokemonId,
        slot: u8,
        aim: Option<TrainerId>,
        table: &mut Table,
    ) -> KnownMove {
        let own = self.pin(user, slot);
        match self.move_of(own).is_some_and(Move::is_caller) {
            true => self.call(user, own, aim, table).unwrap_or(own),
            false => own,
        }
    }

    #[cold]
    fn call(
        &mut self,
        user: PokemonId,
        own: KnownMove,
        aim: Option<TrainerId>,
        table: &mut Table,
    ) -> Option<KnownMove> {
        let used = self.lend(own)?;
        let aimed = aim
            .and_then(|aim| self.roster.fighter(aim))
            .or_else(|| self.roster.foes_of(user).next());
        let blow = in_use(
            self,
            Use::new(user, aimed.unwrap_or(user), Self::facts(&used)),
        );
        let called = self.interpret(table).call(&blow)?;
        table.tell(|| Event::Called { user, own, called });
        self.interpret(table).begin(&blow);
        Some(called)
    }
}
