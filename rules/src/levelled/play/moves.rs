//! A move's use from start to end: what is used, on whom, and what it commits its user to.

use super::Play;
use crate::battle::{self, PokemonId, WildList};
use crate::cold::rarely;
use crate::dex::MoveData;
use crate::effects::{
    Action, ActionKind, Blow, Flag, Group, Lingering, Lock, Note, Target, Use, barred, does,
    encored, in_use, is_live, live, may_linger, spares_target,
};
use crate::levelled::{Commitment, Event, KnownMove, Mechanics, Plan, Variant, describe};
use crate::ruleset::Trial;
use crate::status::Status;

/// A move as it is being used.
#[derive(Clone, Copy)]
pub(super) struct MoveInUse<'a> {
    pub data: &'a MoveData,
    /// With the first of its targets.
    pub blow: &'a Use<'a>,
    /// The slot that was picked, whose place on a wild list may change.
    pub slot: Option<u8>,
}

impl<G: Mechanics> Play<'_, '_, G> {
    /// Uses one of a Pokémon's moves, once the game has found that its statuses let it act.
    /// `target` is that of its [`Choice`](crate::battle::Choice), and may have left since.
    pub fn use_move(&mut self, user: PokemonId, slot: u8, target: Option<PokemonId>) {
        let slot = encored(self.game, user).unwrap_or(slot);
        if let Some(by) = barred(self.game, user, slot) {
            let it = &self.game.arena()[user];
            return self
                .table
                .tell(|| Event::Forbidden(user, it.move_name(slot), by).into());
        }
        self.note_use(user, slot);
        if let Some(known) = self.game.arena_mut().pin(user, slot) {
            self.use_known(user, known, target, None);
        }
    }

    /// Uses `data` in place of the move in `slot`, as a Z-Move is. Nothing bars it.
    pub fn use_as(
        &mut self,
        user: PokemonId,
        slot: u8,
        data: &MoveData,
        target: Option<PokemonId>,
    ) {
        self.note_use(user, slot);
        self.perform(user, KnownMove { owner: user, slot }, data, target, None);
    }

    /// The turn of a Pokémon that has a [`Commitment`].
    pub fn carry_on(&mut self, user: PokemonId) {
        let stay = &mut self.combatant(user).stay;
        stay.hiding = None;
        match stay.commitment.take() {
            Some(Commitment::Move {
                known,
                target,
                turns,
            }) => {
                stay.history.moved_this_turn = true;
                self.use_known(user, known, target, Some(turns));
            }
            Some(Commitment::Recharge) => self.tell(|| Event::Recharges(user)),
            None => {}
        }
    }

    /// [`Game::rehearse`](crate::ruleset::Game::rehearse). The target is taken to be about to attack.
    pub fn rehearse(&mut self, user: PokemonId, slot: u8, target: PokemonId) -> Trial {
        let pinned = self.game.arena_mut().pin(user, slot);
        let Some(mut data) = pinned.and_then(|known| self.arena().lend(known)) else {
            return Trial::default();
        };
        self.combatant(target).stay.plan = Some(Plan::Attack);
        self.note_use(user, slot);
        if data.facts().is_caller() {
            let called = self
                .interpret()
                .call(&Blow::new(user, target, data.facts()));
            data = called
                .and_then(|known| self.arena().lend(known))
                .unwrap_or(data);
        }
        let is_for_a_foe = data.target.aims_at_foes() || data.target == Target::FoeSide;
        let aimed = if is_for_a_foe { target } else { user };
        let blow = in_use(self.game, Blow::new(user, aimed, data.facts()));
        let goes_ahead = !blow.used.has(ActionKind::Withhold) && self.interpret().begin(&blow);
        let damage = goes_ahead
            .then(|| {
                let slot = self.arena()[user].stay.history.moves.last_slot;
                self.resolve_on(Blow::new(user, aimed, &data), slot)
            })
            .flatten();
        let knockout = self.arena().roster[target].hp == 0;
        Trial {
            hit: damage.is_some(),
            damage: damage.unwrap_or(0),
            knockout,
        }
    }

    fn note_use(&mut self, user: PokemonId, slot: u8) {
        self.interpret().note_use(user, slot);
        let it = self.combatant(user);
        it.stay.history.moved_this_turn = true;
        if !it.has(Lingering::Transformed) {
            it.shown.insert(slot);
        }
    }

    #[inline(always)]
    fn use_known(
        &mut self,
        user: PokemonId,
        known: KnownMove,
        target: Option<PokemonId>,
        turns: Option<u8>,
    ) {
        if let Some(data) = self.arena().lend(known) {
            self.perform(user, known, &data, target, turns);
        }
    }

    /// Against that one target, with the move as it is by now.
    #[cold]
    fn resolve_on(&mut self, aimed: Blow<&MoveData>, slot: Option<u8>) -> Option<u32> {
        let (user, target, data) = (aimed.user, aimed.target, aimed.used);
        let blow = &in_use(self.game, Blow::new(user, target, data.facts()));
        self.resolve(MoveInUse { data, blow, slot }, &[target])
    }

    /// `turns` is set when the use was committed to, and counts this one.
    fn perform(
        &mut self,
        user: PokemonId,
        known: KnownMove,
        data: &MoveData,
        chosen: Option<PokemonId>,
        turns: Option<u8>,
    ) {
        let targets = self.targets(user, data, chosen);
        let first = targets.first().copied().unwrap_or(user);
        let mut blow = Blow::new(user, first, data.facts());
        blow.adapt(self.game);
        let target = (targets.len() == 1 && data.target != Target::FoeSide).then_some(first);
        self.table.announce(|| battle::Event::UsedMove {
            user,
            name: data.name.clone(),
            kind: blow.used.kind,
            target,
        });
        if data.flags.contains(Flag::Defrost) {
            self.cure(user, Status::Frozen);
        }
        let was_charged = turns.is_some() && blow.used.has(ActionKind::Charge);
        if blow.used.has(ActionKind::Withhold) || !(was_charged || self.interpret().begin(&blow)) {
            self.refer_to_staff(data);
            return self.record(user, known, data, Some(false));
        }
        if blow.used.is_caller() {
            return self.call(&blow, chosen);
        }
        let again = |turns| Commitment::Move {
            known,
            target: chosen,
            turns,
        };
        if turns.is_none()
            && let Some(Lock::Charging(hiding)) = self.interpret().charge(&blow)
        {
            let stay = &mut self.combatant(user).stay;
            (stay.commitment, stay.hiding, stay.history.guarded) = (Some(again(1)), hiding, false);
            self.game.arena_mut().last_move = Some(known);
            return self.tell(|| Event::Charges(user, hiding));
        }
        if does(self.game, &blow, ActionKind::Delay) {
            let is_set = self.interpret().delay(&blow, known);
            (!is_set).then(|| self.tell(|| Event::Failed));
            return self.record(user, known, data, Some(is_set));
        }
        // Its own die, or its user's ability, may have changed what it is.
        (blow.used.kind, blow.used.is_damaging) = (data.kind, data.is_damaging());
        blow.adapt(self.game);
        let landed = match self.interpret().snatcher(&blow) {
            Some(thief) => {
                self.resolve_on(Blow::new(thief, thief, data), None);
                false
            }
            None => {
                let (blow, slot) = (&blow, self.arena()[user].stay.history.moves.last_slot);
                self.resolve(MoveInUse { data, blow, slot }, &targets)
                    .is_some()
            }
        };
        let was_guarded_against = !landed
            && may_linger(self.game)
            && targets
                .iter()
                .any(|&target| self.guard(&Use { target, ..blow }).is_some());
        self.record(
            user,
            known,
            data,
            Some(landed).filter(|_| !was_guarded_against),
        );
        if landed && blow.used.has(Lock::CAUSES) && self.arena().roster.is_fighting(user) {
            self.commit(user, data, turns, again);
        }
        self.reconcile();
    }

    #[cold]
    fn call(&mut self, blow: &Use, chosen: Option<PokemonId>) {
        match self.interpret().call(blow) {
            Some(called) => self.use_known(blow.user, called, chosen, None),
            None => {
                self.tell(|| Event::Failed);
                let slot = self.arena()[blow.user].stay.history.moves.last_slot;
                slot.inspect(|&slot| self.learn_from(slot, blow, &[]));
                self.combatant(blow.user)
                    .stay
                    .history
                    .moves
                    .note_result(false);
            }
        }
    }

    /// A delayed move strikes, wherever its user is by now.
    pub(super) fn strike_late(&mut self, due: Blow<KnownMove>) {
        if let Some(data) = self.arena().lend(due.used) {
            self.interpret()
                .note(|| Note::Arrives(data.name.clone(), due.target));
            self.resolve_on(Blow::new(due.user, due.target, &data), None);
        }
    }

    /// `landed` is `None` for a move that met a guard, which is neither a hit nor a failure.
    fn record(&mut self, user: PokemonId, known: KnownMove, data: &MoveData, landed: Option<bool>) {
        let arena = self.game.arena_mut();
        (arena.last_move, arena.last_flags) = (Some(known), data.flags);
        if !arena[user].stay.on_field {
            return;
        }
        let history = &mut arena[user].stay.history;
        history.moves.note_result(landed == Some(true));
        history.moves.failed &= landed.is_some();
        history.moves.had_a_turn = true;
        history.guarded =
            landed == Some(true) && data.effects.iter().any(|it| it.action.is_guard());
    }

    /// `again` is the commitment to use the move for that many more turns.
    #[cold]
    fn commit(
        &mut self,
        user: PokemonId,
        data: &MoveData,
        turns: Option<u8>,
        again: impl Fn(u8) -> Commitment,
    ) {
        for effect in &data.effects {
            let lock = Lock::of(effect.action, turns);
            let Some(lock) = lock.filter(|_| is_live(self.game, effect, user, user)) else {
                continue;
            };
            let stay = &mut self.combatant(user).stay;
            match lock {
                Lock::Charging(_) => {}
                Lock::Recharging => stay.commitment = Some(Commitment::Recharge),
                Lock::Rampaging { turns_left: 0 } => self.attempt(Lock::AFTER_RAMPAGE, user, user),
                Lock::Repeating { turns_left: 0 } => stay.history.moves.streak = 0,
                Lock::Rampaging { turns_left } | Lock::Repeating { turns_left } => {
                    stay.commitment = Some(again(turns_left));
                }
            }
        }
    }

    /// Whom the move is tried on. One for a side or the field has a Pokémon there to stand for it.
    fn targets(&mut self, user: PokemonId, data: &MoveData, chosen: Option<PokemonId>) -> Group {
        let (game, arena) = (&*self.game, self.game.arena());
        let roster = &arena.roster;
        let reached = |&other: &PokemonId| game.in_range(user, data, other);
        let foes = || roster.foes_of(user).filter(reached);
        let allies = || arena.allies_of(user).filter(reached);
        // Whoever took the chosen one's place takes the move too.
        let chosen = chosen
            .and_then(|chosen| roster.in_the_place_of(chosen))
            .filter(reached);
        let one = match data.target {
            Target::AllFoes => return foes().collect(),
            Target::AllOthers => return foes().chain(allies()).collect(),
            Target::UserAndAllies => return std::iter::once(user).chain(allies()).collect(),
            Target::User | Target::UserSide | Target::Field => Some(user),
            Target::UserOrAlly => chosen.or(Some(user)),
            Target::Ally => chosen.or_else(|| allies().next()),
            Target::FoeSide => roster.pokemon().find(|&other| arena.are_foes(user, other)),
            Target::Foe | Target::Any
                if !data.is_damaging() && spares_target(&data.effects, arena[user].typing()) =>
            {
                Some(user)
            }
            Target::Foe | Target::Any | Target::RandomFoe => {
                // A move that calls an attack was aimed at no foe.
                let chosen =
                    chosen.filter(|&chosen| data.target != Target::RandomFoe && chosen != user);
                match chosen.or_else(|| rarely(|| WildList::pick_target(user, foes(), self.table)))
                {
                    Some(aimed) if roster.is_crowded() => return self.spread(user, aimed, data),
                    aimed => aimed,
                }
            }
        };
        let mut targets = Group::new();
        one.inspect(|&one| targets.push(one));
        targets
    }

    /// Whom a move that was aimed at one Pokémon really goes to, where there are several.
    #[cold]
    fn spread(&mut self, user: PokemonId, aimed: PokemonId, data: &MoveData) -> Group {
        let blow = in_use(self.game, Blow::new(user, aimed, data.facts()));
        let Some(most) = live(self.game, &blow, ActionKind::Spread, Action::spread) else {
            return Group::from_iter([self.interpret().redirect(&blow)]);
        };
        let others = self
            .arena()
            .roster
            .foes_of(user)
            .filter(|&foe| foe != aimed && self.game.in_range(user, data, foe));
        std::iter::once(aimed)
            .chain(others)
            .take(most.into())
            .collect()
    }

    /// Shows whatever part of a move the game does not run.
    pub(super) fn refer_to_staff(&mut self, data: &MoveData) {
        if self.table.is_told() && !data.is_automated(G::Variant::runs) {
            self.table.announce(|| battle::Event::NeedsRuling {
                subject: data.name.clone(),
                text: describe::unrun::<G::Variant>(data),
            });
        }
    }
}
