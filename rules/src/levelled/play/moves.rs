//! A move's use from start to end: what is used, on whom, and what it commits its user to.

use super::Play;
use crate::battle::{self, PokemonId, WildList};
use crate::dex::MoveData;
use crate::effects::{
    Action, Blow, Effect, Flag, Hook, Lingering, Lock, Target, bears, is_live, locks,
    spares_target, type_in_use,
};
use crate::levelled::questions::barred;
use crate::levelled::{
    Commitment, Event, Few, KnownMove, Mechanics, Plan, Variant, describe, has_action,
};
use crate::ruleset::Trial;
use crate::status::Status;
use crate::types::Type;

/// A move as it is being used.
#[derive(Clone, Copy)]
pub(super) struct MoveInUse<'a> {
    pub user: PokemonId,
    pub data: &'a MoveData,
    pub kind: Type,
    /// The slot that was picked, whose place on a wild list may change.
    pub slot: u8,
}

impl<G: Mechanics> Play<'_, '_, G> {
    /// Uses one of a Pokémon's moves, once the game has found that its statuses let it act.
    /// `target` is that of its [`Choice`](crate::battle::Choice), and may have left since.
    pub fn use_move(&mut self, user: PokemonId, slot: u8, target: Option<PokemonId>) {
        let encore = self.arena()[user].stay.lingering.link(Lingering::Encore);
        let slot = encore.unwrap_or(slot);
        if let Some(by) = barred(self.game, user, slot) {
            return self.tell(|| Event::Barred {
                pokemon: user,
                slot,
                by,
            });
        }
        self.note_use(user, slot);
        self.use_known(user, KnownMove { owner: user, slot }, target, None);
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
        let sheet = self.arena()[user].sheet.clone();
        let Some(data) = sheet.moves.get(usize::from(slot)) else {
            return Trial::default();
        };
        self.combatant(target).stay.plan = Some(Plan::Attack);
        self.note_use(user, slot);
        let aimed = if data.target.aims_at_foes() || data.target == Target::FoeSide {
            target
        } else {
            user
        };
        let kind = type_in_use(self.game, Blow::new(user, aimed, data));
        let used = MoveInUse {
            user,
            data,
            kind,
            slot,
        };
        let damage = self.resolve(used, &[aimed]);
        let knockout = self.arena().roster[target].hp == 0;
        Trial {
            hit: damage.is_some(),
            damage: damage.unwrap_or(0),
            knockout,
        }
    }

    fn note_use(&mut self, user: PokemonId, slot: u8) {
        let history = &mut self.combatant(user).stay.history;
        history.moves.note_use(slot);
        history.moved_this_turn = true;
    }

    fn use_known(
        &mut self,
        user: PokemonId,
        known: KnownMove,
        target: Option<PokemonId>,
        turns: Option<u8>,
    ) {
        let sheet = self.arena()[known.owner].sheet.clone();
        if let Some(data) = sheet.moves.get(usize::from(known.slot)) {
            self.perform(user, known, data, target, turns);
        }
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
        let kind = type_in_use(self.game, Blow::new(user, first, data));
        let named = (targets.len() == 1 && data.target != Target::FoeSide).then_some(first);
        let name = || data.name.clone();
        self.table.announce(|| battle::Event::UsedMove {
            user,
            name: name(),
            kind,
            target: named,
        });
        if data.flags.contains(Flag::Defrost) {
            self.cure(user, Status::Frozen);
        }
        if has_action(data, Action::CopyLastMove) {
            return self.copy_last_move(user, chosen);
        }
        let charge = locks(self.game, Blow::new(user, first, data), None)
            .find(|lock| matches!(lock, Lock::Charging(_)));
        let again = |turns| Commitment::Move {
            known,
            target: chosen,
            turns,
        };
        if let (None, Some(Lock::Charging(hiding))) = (turns, charge) {
            let stay = &mut self.combatant(user).stay;
            (stay.commitment, stay.hiding) = (Some(again(1)), hiding);
            stay.history.guarded = false;
            return self.tell(|| Event::Charges(user, hiding));
        }
        let history = self.arena()[user].stay.history.moves;
        let slot = history.last_slot.unwrap_or(known.slot);
        let used = MoveInUse {
            user,
            data,
            kind,
            slot,
        };
        let landed = self.resolve(used, &targets).is_some();
        self.record(user, known, data, landed);
        if landed && self.arena().roster.is_fighting(user) {
            self.commit(user, data, turns, again);
        }
        self.reconcile();
    }

    fn copy_last_move(&mut self, user: PokemonId, chosen: Option<PokemonId>) {
        let copyable = |data: &MoveData| {
            !data.flags.contains(Flag::Uncopyable) && !has_action(data, Action::CopyLastMove)
        };
        match self.arena().last_move {
            Some(last) if self.arena().move_data(last).is_some_and(copyable) => {
                self.use_known(user, last, chosen, None);
            }
            _ => self.tell(|| Event::Failed),
        }
    }

    fn record(&mut self, user: PokemonId, known: KnownMove, data: &MoveData, landed: bool) {
        let guards = |effect: &Effect| matches!(effect.action, Action::Start(kind) if Lingering::PROTECTIVE.contains(kind));
        let arena = self.game.arena_mut();
        (arena.last_move, arena.last_flags) = (Some(known), data.flags);
        if !arena[user].stay.on_field {
            return;
        }
        let history = &mut arena[user].stay.history;
        history.moves.note_result(landed);
        history.guarded = landed && data.effects.iter().any(guards);
    }

    /// `again` is the commitment to use the move for that many more turns.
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
    fn targets(
        &mut self,
        user: PokemonId,
        data: &MoveData,
        chosen: Option<PokemonId>,
    ) -> Few<PokemonId> {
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
                let decoy = foes().find(|&foe| bears(game, foe, Hook::DrawsMoves));
                match decoy.or(chosen.filter(|_| data.target != Target::RandomFoe)) {
                    None => WildList::pick_target(user, foes(), self.table),
                    settled => settled,
                }
            }
        };
        Few::from_slice(one.as_slice())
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
