//! One Pokémon's turn, up to the moment at which its move is rolled.

use std::sync::Arc;

use super::attack::Attack;
use super::state::{Commitment, Declaration, Hindrance};
use super::{Blow, Event, Expeditions, Table};
use crate::battle::{Event as Common, PokemonId, TrainerId, WildList};
use crate::effects::{
    Action, BattleState, Flag, Group, Hook, KnownMove, Lingering, Lock, Target, barred, bears,
    locks, spares_target, type_in_use,
};
use crate::expeditions::sheet::Move;
use crate::status::Status;

impl Expeditions {
    pub(super) fn take_turn(&mut self, user: PokemonId, table: &mut Table) {
        self[user].active.now.has_acted = true;
        let hindrance = self.hindrance(user);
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

    fn end_idle_turn(&mut self, user: PokemonId, table: &mut Table) {
        let active = &mut self[user].active;
        (
            active.commitment,
            active.history.streak,
            active.history.rested,
        ) = (None, 0, true);
        self.take_stock();
        self.adjust_lists(table);
    }

    pub(super) fn hindrance(&self, pokemon: PokemonId) -> Option<Hindrance> {
        let from = |status, hindrance| self.has_status(pokemon, status).then_some(hindrance);
        let paused = self[pokemon]
            .active
            .pause
            .filter(|&(round, _)| round == self.roster.round);
        (from(Status::Frozen, Hindrance::Frozen))
            .or(from(Status::Sleep, Hindrance::Asleep))
            .or(paused.map(|(_, hindrance)| hindrance))
            .or(from(Status::Flinch, Hindrance::Flinching))
    }

    pub(super) fn lose_next_round(&mut self, pokemon: PokemonId, why: Hindrance) {
        self[pokemon].active.pause = Some((self.roster.round + 1, why));
    }

    /// The lingering condition that keeps a Pokémon from one of its moves.
    pub(super) fn bar(&self, user: PokemonId, slot: u8) -> Option<Lingering> {
        barred(self, user, slot, self.known_move(user, slot))
    }

    fn use_move(&mut self, user: PokemonId, slot: u8, aim: Option<TrainerId>, table: &mut Table) {
        let commitment = self[user].active.commitment.take();
        if let Some(by) = self.bar(user, slot).filter(|_| commitment.is_none()) {
            table.tell(|| Event::Barred(user, slot, by));
            return self.end_idle_turn(user, table);
        }
        self[user].active.history.note_use(slot);
        let id = commitment.map_or_else(
            || self.move_or_copy(user, slot, table),
            |earlier| earlier.used,
        );
        let sheet = Arc::clone(&self[id.owner].sheet);
        let used = &sheet.moves[usize::from(id.slot)];
        let targets = self.targets(user, used, aim, table);
        let blow = Blow::new(user, targets.first().copied().unwrap_or(user), used);
        let plan = Declaration::Move { slot, aim };
        let next = match commitment {
            Some(earlier) => earlier.kind.next(),
            // Recharging begins only once the move is over.
            None => locks(self, blow, None).find(|&lock| lock != Lock::Recharging),
        };
        self[user].active.commitment = next.map(|kind| Commitment {
            used: id,
            plan,
            kind,
        });
        if let Some(Lock::Charging(hiding)) = next {
            self[user].active.history.had_a_turn = true;
            return table.tell(|| Event::Charging(user, id, hiding));
        }
        table.announce(|| Common::UsedMove {
            user,
            name: used.name.clone(),
            kind: type_in_use(self, blow),
            target: (targets.len() == 1 && used.target != Target::FoeSide).then_some(blow.target),
        });
        self.launch(Attack::new(user, id, targets), used, table);
    }

    /// The move itself, or the one that it copies.
    pub(super) fn move_or_copy(&self, user: PokemonId, slot: u8, table: &mut Table) -> KnownMove {
        let own = KnownMove { owner: user, slot };
        let can_copy = |last: &KnownMove| {
            self.known_move(user, slot).has(Action::CopyLastMove)
                && !self
                    .known_move(last.owner, last.slot)
                    .flags
                    .contains(Flag::Uncopyable)
        };
        match self.field.last_move.filter(can_copy) {
            Some(copied) => {
                table.tell(|| Event::Copied { own, copied });
                copied
            }
            None => own,
        }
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
            Target::Foe | Target::Any | Target::Ally | Target::UserOrAlly => {
                self.candidates(user, target)
            }
            Target::RandomFoe | Target::AllFoes => self.roster.foes_of(user).collect(),
            // Any one of them stands for the side.
            Target::FoeSide => self.roster.foes_of(user).take(1).collect(),
            Target::AllOthers => self
                .roster
                .fighters()
                .filter(|&other| other != user)
                .collect(),
            Target::User => Group::from_slice(&[user]),
            Target::UserAndAllies | Target::UserSide => {
                self.roster.fighters_on(self.roster[user].side).collect()
            }
            Target::Field => self.roster.fighters().collect(),
        }
    }

    pub(super) fn targets(
        &self,
        user: PokemonId,
        used: &Move,
        aim: Option<TrainerId>,
        table: &mut Table,
    ) -> Group {
        if !used.is_damaging() && spares_target(&used.effects, self.typing(user)) {
            return Group::from_slice(&[user]);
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
        let decoy = reach
            .iter()
            .copied()
            .find(|&foe| bears(self, foe, Hook::DrawsMoves));
        decoy
            .or(aimed)
            .or_else(|| WildList::pick_target(user, reach, table))
            .into_iter()
            .collect()
    }
}
