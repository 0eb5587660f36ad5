//! A move from its first To-Hit roll to its end. It can pause for each target's reaction.

use std::mem;

use arrayvec::ArrayVec;
use enumset::enum_set;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::aim::Aim;
use super::state::{Hindrance, Phase};
use super::{Blow, Event, Expeditions, Table, Used};
use crate::battle::{Event as Common, PokemonId};
use crate::effects::{
    self, Action, ActionKind, ActionKinds, Effect, Group, Handover, Hit, KnownMove, Lock,
    MAX_FIGHTERS, Obstacle, Timing, Units, Use, does,
};
use crate::ruleset::Trial;
use crate::status::Status;
use crate::stored::is_default;

const FALLIBLE: ActionKinds = enum_set!(ActionKind::CALLS | ActionKind::Fail | ActionKind::Counter);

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
    /// What each target lost, and whether that was its substitute's.
    #[serde(default)]
    pub losses: SmallVec<[(PokemonId, u32, bool); 2]>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct PendingSwitch {
    pub baton: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub substitute: bool,
}

impl PendingSwitch {
    pub fn handover(self) -> Handover {
        match self {
            Self { baton: true, .. } => Handover::Baton,
            Self {
                substitute: true, ..
            } => Handover::Substitute,
            _ => Handover::Nothing,
        }
    }
}

impl Attack {
    #[inline(always)]
    pub fn new(user: PokemonId, used: KnownMove) -> Self {
        Self {
            user,
            used,
            targets: Group::new(),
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

    pub fn blow<'a>(&self, target: PokemonId, used: &'a Used) -> Blow<'a> {
        Blow::new(self.user, target, used)
    }

    /// For what is decided once for all its targets.
    pub fn first_blow<'a>(&self, used: &'a Used) -> Blow<'a> {
        self.blow(self.targets.first().copied().unwrap_or(self.user), used)
    }
}

impl Expeditions {
    /// Returns what a rehearsal saw.
    pub(super) fn launch(&mut self, attack: &mut Attack, used: &Used, table: &mut Table) -> Trial {
        let user = attack.user;
        attack.off_balance = mem::take(&mut self[user].active.off_balance);
        self.learn_from(attack, used);
        let had_a_target = !attack.targets.is_empty();
        if used.facts.has(FALLIBLE) {
            attack
                .targets
                .retain(|&mut target| !self.fails(Blow { user, target, used }));
        }
        if attack.targets.is_empty() {
            table.tell(|| {
                if had_a_target {
                    Event::Failed(attack.used)
                } else {
                    Event::NoTarget
                }
            });
        } else {
            self.begin_use(attack, used, table);
        }
        self.run(attack, used, table)
    }

    /// Goes on with the attack that had paused for its next target, who may have `stopped` it.
    pub(super) fn resume(&mut self, stopped: bool, table: &mut Table) {
        let Phase::React(mut attack) = mem::replace(&mut self.phase, Phase::Resolve) else {
            return;
        };
        let Some(used) = self.lend(attack.used) else {
            return;
        };
        let used = &Used::new(&used);
        attack.current.stopped |= stopped;
        if let Some(target) = attack.current.pending.pop()
            && !stopped
            && self.gets_through(attack.blow(target, used), table)
        {
            self.strike(&mut attack, target, used, table);
        }
        self.run(&mut attack, used, table);
    }

    fn run(&mut self, attack: &mut Attack, used: &Used, table: &mut Table) -> Trial {
        while attack.uses > 0 {
            while let Some(target) = attack.next_target() {
                let is_struck = self.gets_through(attack.blow(target, used), table);
                if is_struck
                    && attack.watched.is_none()
                    && self.may_answer(effects::Blow::new(attack.user, target, used))
                {
                    self.phase = Phase::React(Box::new(attack.clone()));
                    return Trial::default();
                }
                attack.current.pending.pop();
                if is_struck {
                    self.strike(attack, target, used, table);
                }
            }
            if self.does(attack.first_blow(used), ActionKind::SelfDestruct)
                && self.roster.is_fighting(attack.user)
            {
                self.roster.faint(attack.user, table);
            }
            attack.landed |=
                !attack.current.reached.is_empty() && self.apply_outcomes(attack, used, table);
            attack
                .targets
                .retain(|target| self.roster.is_fighting(*target));
            if !self.goes_again(attack, used) {
                break;
            }
            self.begin_use(attack, used, table);
        }
        self.conclude(attack, used, table);
        attack.watched.map(|(_, trial)| trial).unwrap_or_default()
    }

    fn fails(&self, blow: Blow) -> bool {
        let failure = self.find_action(blow, FALLIBLE, |action| match action {
            Action::Counter(sort, _) if self.hit_to_return(blow.user, sort).is_some() => None,
            // A move that has found something to call is no longer itself.
            _ => Some(()),
        });
        failure.is_some()
    }

    fn begin_use(&mut self, attack: &mut Attack, used: &Used, table: &mut Table) {
        let aim = self.roll_to_hit(attack, used, table);
        let hit = aim != Aim::Miss;
        if attack.uses > 0 {
            attack.current = OneUse::default();
        }
        (attack.current.hit, attack.current.critical) = (hit, aim == Aim::Critical);
        if hit {
            for &target in attack.targets.iter().rev() {
                attack.current.pending.push(target);
            }
        }
        attack.uses = attack.uses.saturating_add(1);
        if let Some((_, trial)) = &mut attack.watched {
            trial.hit |= hit;
        }
        if !hit && self.has_status(attack.user, Status::Confusion) {
            self.roster
                .hurt(attack.user, 1, Some("missing while confused"), table);
        }
    }

    fn goes_again(&self, attack: &Attack, used: &Used) -> bool {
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

    fn strike(&mut self, attack: &mut Attack, target: PokemonId, used: &Used, table: &mut Table) {
        let mut blow = attack.blow(target, used).listed();
        blow.adapt(self);
        if let Some(diverted) = self.divert(&blow, table) {
            let hit = Hit {
                blow: diverted,
                times: 1,
                dealt: 0,
                is_absorbed: false,
                roll: 0,
            };
            if self.interpret(table).get_through(&diverted).is_some() {
                self.interpret(table).outcomes(&[hit]);
            }
            return self.leaving = None;
        }
        attack.current.reached.push(target);
        if !blow.used.is_damaging || target == attack.user {
            return;
        }
        let damage = self.deal_damage(attack.blow(target, used), &blow, &mut attack.current, table);
        if let Some((_, trial)) = attack
            .watched
            .as_mut()
            .filter(|(watched, _)| *watched == target)
        {
            trial.damage = trial.damage.saturating_add(damage);
            trial.knockout = self.roster[target].hp == 0;
        }
    }

    /// The move as whoever has sent it back or stolen it uses it.
    fn divert<'m>(&mut self, blow: &Use<'m>, table: &mut Table) -> Option<Use<'m>> {
        if self.interpret(table).bounces(blow) {
            return Some(blow.reversed());
        }
        self.interpret(table)
            .snatcher(blow)
            .map(|thief| Use::new(thief, thief, blow.used))
    }

    /// A delayed move strikes, wherever its user is by now. Nobody can react to it.
    #[cold]
    pub(super) fn strike_late(&mut self, due: effects::Blow<KnownMove>, table: &mut Table) {
        let Some(used) = self.lend(due.used) else {
            return;
        };
        let used = &Used::new(&used);
        self.interpret(table)
            .note(|| effects::Note::Arrives(used.name.clone(), due.target));
        let mut attack = Attack::new(due.user, due.used);
        attack.targets.push(due.target);
        let aim = self.roll_to_hit(&attack, used, table);
        attack.current.critical = aim == Aim::Critical;
        if aim != Aim::Miss && self.is_undeflected(attack.blow(due.target, used), table) {
            self.strike(&mut attack, due.target, used, table);
            self.apply_outcomes(&mut attack, used, table);
        }
    }

    /// The move's Special Effects, which come once it has dealt its damage. Returns `false` for a Support
    /// move that fails.
    fn apply_outcomes(&mut self, attack: &mut Attack, used: &Used, table: &mut Table) -> bool {
        let (user, this_use) = (attack.user, &attack.current);
        let mut hits = ArrayVec::<_, MAX_FIGHTERS>::new();
        for &target in &this_use.reached {
            let loss = this_use.losses.iter().find(|(of, ..)| *of == target);
            let (_, dealt, is_absorbed) = loss.copied().unwrap_or((target, 0, false));
            hits.push(Hit {
                blow: attack.blow(target, used).listed(),
                times: 1,
                dealt,
                is_absorbed,
                roll: this_use.damage_successes,
            });
        }
        hits.iter_mut().for_each(|hit| hit.blow.adapt(self));
        let is_left_out =
            |effect: &Effect| effect.action.timing() == Timing::Outcome && !Self::runs(effect);
        let is_plain_support =
            !used.is_damaging() && used.ruling.is_none() && !used.effects.iter().any(is_left_out);
        let is_futile = |hit: &Hit<Self>| effects::futility(self, &hit.blow).is_some();
        if let Some(first) = hits
            .first()
            .filter(|_| is_plain_support && hits.iter().all(is_futile))
        {
            if self.interpret(table).is_futile(&first.blow) == Some(Obstacle::NoChange) {
                table.tell(|| Event::NothingChanged);
            }
            return false;
        }
        let aftermath = self.interpret(table).outcomes(&hits);
        attack.leaving = self.leaving.take().or(attack.leaving);
        if aftermath.guarded && self.roster.is_fighting(user) {
            self[user].active.now.guard = Some(attack.used);
        }
        true
    }

    pub(super) fn conclude(&mut self, attack: &Attack, used: &Used, table: &mut Table) {
        let user = attack.user;
        // Words that were not understood may be about a miss, so they are shown after one too.
        if table.is_told() && (used.ruling.is_some() || (attack.landed && !used.is_automated())) {
            table.announce(|| Common::NeedsRuling {
                subject: used.name.clone(),
                text: used.for_ruling().unwrap_or_default(),
            });
        }
        if !used.facts.is_caller() {
            self.field.last_move = Some(attack.used);
        }
        self.field.last_flags = used.flags;
        if attack.uses > 0 && self.roster.is_fighting(user) {
            let mut blow = attack.first_blow(used).listed();
            blow.adapt(self);
            if does(self, &blow, ActionKind::Recharge) {
                self.lose_next_round(user, Hindrance::Recharging);
            }
            self.interpret(table).finish(&blow, attack.landed, 0);
        }
        let history = &mut self[user].active.history;
        history.note_result(attack.landed);
        history.had_a_turn = true;
        self.release_commitment(user, attack.landed, table);
        if let Some(how) = attack.leaving {
            self.begin_switch(user, how, table);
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
        if self[user].active.commitment.is_none() {
            self.interpret(table).fall_silent(user);
        }
    }
}
