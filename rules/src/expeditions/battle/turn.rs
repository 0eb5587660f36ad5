//! One Pokémon's turn, up to the moment at which its move is rolled.

use super::attack::Attack;
use super::state::{Commitment, Declaration, Hindrance};
use super::{Event, Expeditions, Table, Used};
use crate::battle::{Event as Common, PokemonId, TrainerId, WildList};
use crate::cold::rarely;
use crate::effects::{
    Action, ActionKind, BattleState, Effect, Group, KnownMove, Lock, Target, Use, barred, does,
    encored, in_use, live, sleep_move, spares_target,
};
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
        let attack = &mut Attack::new(user, id, self.targets(user, used, aim, table));
        let blow = in_use(self, attack.first_blow(used).listed());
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
        let calls = |effect: &Effect| effect.action.call().is_some();
        match self
            .move_of(own)
            .is_some_and(|used| used.effects.iter().any(calls))
        {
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

    /// Those among whom one is chosen for the move. Empty if it leaves no choice.
    pub(super) fn candidates(&self, user: PokemonId, target: Target) -> Group {
        let own_side = self.roster.fighters_on(self.roster[user].side);
        let (foes, is_ally) = (self.roster.foes_of(user), |&other: &PokemonId| {
            other != user
        });
        match target {
            Target::Foe => foes.collect(),
            Target::Any if self[user].instincts.is_some() => foes.collect(),
            Target::Any => foes.chain(own_side.filter(is_ally)).collect(),
            Target::Ally => own_side.filter(is_ally).collect(),
            Target::UserOrAlly => own_side.collect(),
            _ => Group::new(),
        }
    }

    /// Everyone whom the move could reach, were it used now.
    pub(super) fn within_reach(&self, user: PokemonId, target: Target) -> Group {
        match target {
            Target::Any | Target::Ally | Target::UserOrAlly => self.candidates(user, target),
            Target::Foe | Target::RandomFoe | Target::AllFoes => {
                self.roster.foes_of(user).collect()
            }
            // Any one of them stands for the side.
            Target::FoeSide => self.roster.foes_of(user).take(1).collect(),
            Target::AllOthers => self
                .roster
                .fighters()
                .filter(|&other| other != user)
                .collect(),
            Target::User => Group::from_iter([user]),
            Target::UserAndAllies | Target::UserSide => {
                self.roster.fighters_on(self.roster[user].side).collect()
            }
            Target::Field => self.roster.fighters().collect(),
        }
    }

    pub(super) fn targets(
        &mut self,
        user: PokemonId,
        used: &Used,
        aim: Option<TrainerId>,
        table: &mut Table,
    ) -> Group {
        if !used.is_damaging() && spares_target(&used.effects, self.typing(user)) {
            return Group::from_iter([user]);
        }
        let mut reach = self.within_reach(user, used.target);
        let has_one = matches!(
            used.target,
            Target::Foe | Target::RandomFoe | Target::Any | Target::Ally | Target::UserOrAlly
        );
        if reach.len() < 2 || !has_one {
            return reach;
        }
        let aimed = reach
            .iter()
            .copied()
            .find(|&one| Some(self.roster[one].trainer) == aim);
        if !used.target.aims_at_foes() {
            return aimed
                .or_else(|| WildList::pick_target(user, reach, table))
                .into_iter()
                .collect();
        }
        reach.retain(|one| self.roster.are_foes(user, *one));
        let Some(aimed) =
            aimed.or_else(|| WildList::pick_target(user, reach.iter().copied(), table))
        else {
            return Group::new();
        };
        let blow = in_use(self, Use::new(user, aimed, used.facts));
        let Some(most) = live(self, &blow, ActionKind::Spread, Action::spread) else {
            return Group::from_iter([self.interpret(table).redirect(&blow)]);
        };
        std::iter::once(aimed)
            .chain(reach.into_iter().filter(|&foe| foe != aimed))
            .take(most.into())
            .collect()
    }
}
