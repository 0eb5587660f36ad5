//! A move from its first To-Hit roll to its end. It can pause for each target's reaction.

use std::mem;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::aim::Aim;
use super::state::{Hindrance, Phase};
use super::{Blow, Event, Expeditions, Table};
use crate::battle::{Event as Common, PokemonId};
use crate::effects::{
    Action, Effect, Group, Hit, KnownMove, Lock, Timing, Units, locks, type_in_use,
};
use crate::expeditions::sheet::Move;
use crate::ruleset::Trial;
use crate::status::Status;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Attack {
    pub user: PokemonId,
    pub used: KnownMove,
    pub targets: Group,
    /// It bears the penalty for its user's Evade or Clash.
    pub off_balance: bool,
    /// How many uses have begun.
    pub uses: u8,
    pub current: OneUse,
    /// Some use of it reached a target.
    landed: bool,
    /// Its user leaves once it is over, and perhaps passes the baton.
    pub leaving: Option<PendingSwitch>,
    /// In a rehearsal, the target to watch. Nobody reacts to one.
    #[serde(skip)]
    pub watched: Option<(PokemonId, Trial)>,
}

/// One To-Hit roll and what comes of it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct OneUse {
    hit: bool,
    pub critical: bool,
    /// The targets that it has yet to strike, the next one last.
    pending: Group,
    pub reached: Group,
    /// An Evade or a Clash worked against it.
    stopped: bool,
    pub damage_successes: i32,
    pub hp_taken: u32,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct PendingSwitch {
    pub baton: bool,
}

impl Attack {
    pub fn new(user: PokemonId, used: KnownMove, targets: Group) -> Self {
        Self {
            user,
            used,
            targets,
            off_balance: false,
            uses: 0,
            current: OneUse::default(),
            landed: false,
            leaving: None,
            watched: None,
        }
    }

    pub fn next_target(&self) -> Option<PokemonId> {
        self.current.pending.last().copied()
    }

    pub fn blow<'a>(&self, target: PokemonId, used: &'a Move) -> Blow<'a> {
        Blow::new(self.user, target, used)
    }

    /// For what is decided once for all its targets.
    pub fn first_blow<'a>(&self, used: &'a Move) -> Blow<'a> {
        self.blow(self.targets.first().copied().unwrap_or(self.user), used)
    }
}

impl Expeditions {
    /// Returns what a rehearsal saw.
    pub(super) fn launch(&mut self, mut attack: Attack, used: &Move, table: &mut Table) -> Trial {
        let user = attack.user;
        attack.off_balance = mem::take(&mut self[user].active.off_balance);
        self.learn_from(&attack, used);
        let had_a_target = !attack.targets.is_empty();
        attack
            .targets
            .retain(|&mut target| !self.fails(Blow { user, target, used }));
        if attack.targets.is_empty() {
            table.tell(|| {
                if had_a_target {
                    Event::Failed(attack.used)
                } else {
                    Event::NoTarget
                }
            });
        } else {
            self.begin_use(&mut attack, used, table);
        }
        self.run(attack, used, table)
    }

    /// Goes on with the attack that had paused for its next target, who may have `stopped` it.
    pub(super) fn resume(&mut self, stopped: bool, table: &mut Table) {
        let Phase::React(mut attack) = mem::replace(&mut self.phase, Phase::Resolve) else {
            return;
        };
        let sheet = Arc::clone(&self[attack.used.owner].sheet);
        let used = &sheet.moves[usize::from(attack.used.slot)];
        attack.current.stopped |= stopped;
        if let Some(target) = attack.current.pending.pop()
            && !stopped
            && self.gets_through(attack.blow(target, used), table)
        {
            self.strike(&mut attack, target, used, table);
        }
        self.run(*attack, used, table);
    }

    fn run(&mut self, mut attack: Attack, used: &Move, table: &mut Table) -> Trial {
        while attack.uses > 0 {
            while let Some(target) = attack.next_target() {
                let is_struck = self.gets_through(attack.blow(target, used), table);
                if is_struck
                    && attack.watched.is_none()
                    && self.may_answer(attack.blow(target, used))
                {
                    self.phase = Phase::React(Box::new(attack));
                    return Trial::default();
                }
                attack.current.pending.pop();
                if is_struck {
                    self.strike(&mut attack, target, used, table);
                }
            }
            if !attack.current.reached.is_empty() {
                attack.landed = true;
                self.apply_outcomes(&mut attack, used, table);
            }
            attack
                .targets
                .retain(|target| self.roster.is_fighting(*target));
            if !self.goes_again(&attack, used) {
                break;
            }
            self.begin_use(&mut attack, used, table);
        }
        self.conclude(&attack, used, table);
        attack.watched.map(|(_, trial)| trial).unwrap_or_default()
    }

    fn fails(&self, blow: Blow) -> bool {
        self.actions(blow).any(|action| match action {
            // A move that has found something to copy is no longer itself.
            Action::Fail | Action::CopyLastMove => true,
            Action::Counter(sort, _) => self.hit_to_return(blow.user, sort).is_none(),
            _ => false,
        })
    }

    fn begin_use(&mut self, attack: &mut Attack, used: &Move, table: &mut Table) {
        let aim = self.roll_to_hit(attack, used, table);
        let hit = aim != Aim::Miss;
        let pending = attack
            .targets
            .iter()
            .rev()
            .copied()
            .filter(|_| hit)
            .collect();
        attack.current = OneUse {
            hit,
            critical: aim == Aim::Critical,
            pending,
            ..OneUse::default()
        };
        attack.uses = attack.uses.saturating_add(1);
        if let Some((_, trial)) = &mut attack.watched {
            trial.hit |= hit;
        }
        if !hit && self.has_status(attack.user, Status::Confusion) {
            self.roster
                .hurt(attack.user, 1, Some("missing while confused"), table);
        }
    }

    fn goes_again(&self, attack: &Attack, used: &Move) -> bool {
        let Some((least, most)) = self.hits(attack.first_blow(used)) else {
            return false;
        };
        let OneUse {
            hit,
            stopped,
            ref reached,
            ..
        } = attack.current;
        // A Double Hit goes on after a miss or a reaction, but not against a target beyond its reach.
        let continues = !reached.is_empty() || (least == most && (stopped || !hit));
        continues
            && attack.uses < most
            && self.roster.is_fighting(attack.user)
            && !attack.targets.is_empty()
    }

    fn strike(&mut self, attack: &mut Attack, target: PokemonId, used: &Move, table: &mut Table) {
        attack.current.reached.push(target);
        if !used.is_damaging() || target == attack.user {
            return;
        }
        let damage = self.deal_damage(attack.blow(target, used), &mut attack.current, table);
        if let Some((_, trial)) = attack
            .watched
            .as_mut()
            .filter(|(watched, _)| *watched == target)
        {
            trial.damage = trial.damage.saturating_add(damage);
            trial.knockout = self.roster[target].hp == 0;
        }
    }

    /// The move's Special Effects, which come once it has dealt its damage.
    fn apply_outcomes(&mut self, attack: &mut Attack, used: &Move, table: &mut Table) {
        let (user, this_use) = (attack.user, &attack.current);
        let hit = |&target| Hit {
            user,
            target,
            times: 1,
            roll: this_use.damage_successes,
        };
        let hits: SmallVec<[_; 4]> = this_use.reached.iter().map(hit).collect();
        let aftermath = self
            .interpret(table)
            .outcomes(used, &hits, this_use.hp_taken);
        attack.leaving = self.leaving.take().or(attack.leaving);
        if aftermath.guarded && self.roster.is_fighting(user) {
            self[user].active.now.guard = Some(attack.used);
        }
        let is_left_out =
            |effect: &Effect| effect.action.timing() == Timing::Outcome && !Self::runs(effect);
        let has_more = || used.ruling.is_some() || used.effects.iter().any(is_left_out);
        if !aftermath.is_told && !used.is_damaging() && !has_more() {
            table.tell(|| Event::NothingChanged);
        }
    }

    fn conclude(&mut self, attack: &Attack, used: &Move, table: &mut Table) {
        let (user, blow) = (attack.user, attack.first_blow(used));
        // Words that were not understood may be about a miss, so they are shown after one too.
        if table.is_told() && (used.ruling.is_some() || (attack.landed && !used.is_automated())) {
            table.announce(|| Common::NeedsRuling {
                subject: used.name.clone(),
                text: used.for_ruling().unwrap_or_default(),
            });
        }
        if !used.has(Action::CopyLastMove) {
            self.field.last_move = Some(attack.used);
        }
        self.field.last_flags = used.flags;
        if attack.uses > 0 && self.roster.is_fighting(user) {
            if locks(self, blow, None).any(|lock| lock == Lock::Recharging) {
                self.lose_next_round(user, Hindrance::Recharging);
            }
            if !self[user].active.lingering.is_empty() {
                let kind = type_in_use(self, blow);
                self.interpret(table).spend_on(user, used, kind);
            }
            if self.does(blow, Action::SelfDestruct) {
                self.roster.faint(user, table);
            }
        }
        let history = &mut self[user].active.history;
        history.note_result(attack.landed);
        history.had_a_turn = true;
        self.release_commitment(user, attack.landed, table);
        if let Some(PendingSwitch { baton }) = attack.leaving {
            self.begin_switch(user, baton, table);
        }
        self.take_stock();
        self.adjust_lists(table);
    }

    fn release_commitment(&mut self, user: PokemonId, landed: bool, table: &mut Table) {
        let commitment = &mut self[user].active.commitment;
        match commitment.map(|commitment| commitment.kind) {
            Some(Lock::Rampaging { turns_left: 0 }) => {
                *commitment = None;
                self.interpret(table)
                    .attempt(Lock::AFTER_RAMPAGE, user, user);
            }
            Some(Lock::Repeating { turns_left }) if turns_left == 0 || !landed => {
                *commitment = None
            }
            _ => {}
        }
    }
}
