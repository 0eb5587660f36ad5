//! What a hit's damage meets, and what answers it.

use super::{
    Change, Deed, Interpreter, Note, Occasion, Units, Use, does, has, is_live, may_linger,
    origin_of,
};
use crate::effects::{
    Action, ActionKind, Effect, Flag, Gauge, Holder, Lingering, Measure, Stat, StatChanges, Trait,
    Trigger, Who,
};
use crate::status::Status;

/// A move that has reached one of its targets.
pub struct Hit<'m, G: Units> {
    pub blow: Use<'m>,
    /// Each has its own chance of the move's effects.
    pub times: u8,
    /// The HP that the target or its substitute lost.
    pub dealt: u32,
    /// A substitute took all of it.
    pub is_absorbed: bool,
    pub roll: G::Roll<'m>,
}

/// Whether a substitute stands between the move and its target.
#[inline]
pub fn is_behind_substitute(game: &impl Units, blow: &Use) -> bool {
    has_substitute_against(game, blow) && !has(game, Trait::Infiltrates, &blow.for_user())
}

#[inline(always)]
fn has_substitute_against(game: &impl Units, blow: &Use) -> bool {
    may_linger(game)
        && game
            .lingerings(Holder::Pokemon(blow.target))
            .has(Lingering::Substitute)
        && blow.user != blow.target
        && !blow.used.flags.contains(Flag::Pierces)
}

impl<G: Units> Interpreter<'_, '_, G> {
    /// [`is_behind_substitute`], with a line for what gets past it.
    #[inline(always)]
    pub(super) fn meets_substitute(&mut self, blow: &Use) -> bool {
        has_substitute_against(self.game, blow)
            && !self.invokes(Trait::Infiltrates, &blow.for_user())
    }

    /// What a move does to its target before its damage is worked out.
    #[inline(always)]
    pub fn before_damage(&mut self, blow: &Use) {
        if does(self.game, blow, ActionKind::StealRaises) {
            self.steal_raises(blow);
        }
    }

    #[cold]
    fn steal_raises(&mut self, blow: &Use) {
        let stages = self.game.stages(blow.target);
        self.game.set_stages(
            blow.target,
            StatChanges {
                raises: Default::default(),
                ..stages
            },
            self.table,
        );
        for stat in Stat::STAGED {
            if let Ok(by @ 1..) = stages.raises[stat as usize].try_into() {
                self.attempt(Action::ChangeStats(stat.into(), by), blow.user, blow.user);
            }
        }
    }

    /// Deals the damage of all of a move's `hits`. Returns the HP that was lost, and whether a
    /// substitute lost it all.
    pub fn land(&mut self, blow: &Use, damage: u32, hits: u8) -> (u32, bool) {
        let (target, at) = (blow.target, || blow.for_target());
        let (mut left, mut hits, mut dealt) = (damage, u32::from(hits.max(1)), 0);
        // The hits are summed, so they are parted again only while something stops a single one.
        while hits > 0 && left > 0 {
            let one = left.div_ceil(hits);
            if self.meets_substitute(blow) {
                dealt += self.hit_substitute(blow, one);
                if hits == 1 {
                    return (dealt, true);
                }
            } else if let Some(origin) = origin_of(self.game, Trait::Cushions, &at()) {
                self.note(|| Note::Acts(origin));
                self.foil(origin, &at());
            } else {
                break;
            }
            (left, hits) = (left - one, hits - 1);
        }
        if left == 0 {
            return (dealt, damage == 0 && is_behind_substitute(self.game, blow));
        }
        let hp = self.game.roster()[target].hp;
        // What needs full HP is no help against a second hit.
        let endures = |this: &mut Self| {
            let is_lasting =
                origin_of(this.game, Trait::Endures, &at()).is_some_and(|by| !by.source.is_gear());
            (hits == 1 || is_lasting) && this.invokes(Trait::Endures, &at())
        };
        let survives = left >= hp && (does(self.game, blow, ActionKind::Spare) || endures(self));
        let lost = self.hurt(
            target,
            if survives { hp.saturating_sub(1) } else { left },
            None,
        );
        if survives {
            self.note(|| Note::HangsOn(target));
        }
        self.change(Change::WasHit(target, blow.used.category, lost));
        self.count_hits(blow, hits);
        if blow.used.flags.contains(Flag::ThawsTarget) {
            self.game
                .roster_mut()
                .cure(target, Status::Frozen, self.table);
        }
        (dealt + lost, false)
    }

    #[cold]
    fn hit_substitute(&mut self, blow: &Use, damage: u32) -> u32 {
        let decoy = &mut self.game.history_mut(blow.target).decoy;
        let (before, after) = (*decoy, decoy.saturating_sub(damage));
        *decoy = after;
        self.note(|| Note::Decoy(blow.target, before, after));
        if after == 0 {
            self.end(Lingering::Substitute.into(), blow.target);
        }
        before - after
    }

    fn count_hits(&mut self, blow: &Use, hits: u32) {
        let asks = |effect: &Effect| {
            matches!(
                effect.action,
                Action::PowerFrom(Measure::Of(Gauge::HitsTaken))
            )
        };
        if !self
            .game
            .moves(blow.target)
            .any(|(_, known)| G::facts(known).effects.iter().any(asks))
        {
            return;
        }
        let (counts, hits) = (&mut self.game.commons_mut().hits_taken, hits as u8);
        match counts.iter_mut().find(|(of, _)| *of == blow.target) {
            Some((_, count)) => *count = count.saturating_add(hits),
            None => counts.push((blow.target, hits)),
        }
    }

    /// Whether the user touches its target, with a line for what keeps it from that if it `minds`.
    #[inline(always)]
    pub fn touches(&mut self, blow: &Use, minds: bool) -> bool {
        blow.used.flags.contains(Flag::Contact)
            && match minds {
                true => !self.invokes(Trait::NoContact, &blow.for_user()),
                false => !has(self.game, Trait::NoContact, &blow.for_user()),
            }
    }

    /// What the two Pokémon's passives make of a hit.
    #[inline(never)]
    pub(super) fn answer(&mut self, hit: &Hit<G>) {
        let Hit {
            ref blow, dealt, ..
        } = *hit;
        if dealt == 0 || hit.is_absorbed {
            return;
        }
        let on_target = || Occasion {
            dealt,
            ..blow.for_target()
        };
        let on_user = || Occasion {
            dealt,
            ..blow.for_user()
        };
        let minds = self.awaits(Trigger::Contact, blow.target);
        let touches = self.touches(blow, minds);
        for _ in 0..hit.times {
            self.fire(Trigger::Hit, &on_target());
            if touches {
                self.fire_gear(Trigger::Contact, &on_target());
            }
            self.fire_gear(Trigger::Strikes, &on_user());
        }
        if touches {
            self.scorch(blow);
        }
        if self.game.roster()[blow.target].hp == 0 {
            self.fire(Trigger::KnockedOut, &on_target());
            self.fire_gear(Trigger::KnocksOut, &on_user());
        }
    }

    /// What an attack such as Beak Blast does to whoever touches its user first.
    fn scorch(&mut self, blow: &Use) {
        let Some(coming) = self.game.coming_move(blow.target).map(G::facts) else {
            return;
        };
        let sting = coming.effects.iter().find(|effect| {
            effect.who == Who::Attacker
                && coming.is_damaging
                && is_live(self.game, effect, blow.target, blow.user)
        });
        if let Some(action) = sting.map(|effect| effect.action) {
            self.try_deed(Deed::new(action, blow.target, blow.user));
        }
    }
}
