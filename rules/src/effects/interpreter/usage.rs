//! Which of a move's effects count just now, and what they make of its use.

use enumset::enum_set;
use serde::{Deserialize, Serialize};

use super::hooks::may_hold;
use super::{
    Blow, Deed, Interpreter, Note, Occasion, Units, Use, bonus, find, has, is_live, may_linger,
    origin_of,
};
use crate::battle::{PokemonId, RollKind};
use crate::cold::rarely;
use crate::effects::{
    Action, ActionKind, ActionKinds, Bar, Bonus, Delayed, Effect, Hiding, Holder, Hook, Kinds,
    KnownMove, Lingering, MoveFacts, Trait, Trigger, Who, timed,
};
use crate::status::Status;

const RAMPAGE_TURNS: u8 = 3;
const DELAY_ROUNDS: u16 = 2;
const OWN_TYPES: ActionKinds = enum_set!(
    ActionKind::UseType
        | ActionKind::UseOwnType
        | ActionKind::UseLastType
        | ActionKind::UseItemType
);

/// How a move takes up its user's next turn. Turns are the game's, so it stores this as it likes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lock {
    Charging(Option<Hiding>),
    Rampaging { turns_left: u8 },
    Repeating { turns_left: u8 },
    Recharging,
}

impl Lock {
    /// The actions that [`of`](Self::of) makes one of.
    pub const CAUSES: ActionKinds = enum_set!(
        ActionKind::Charge | ActionKind::Rampage | ActionKind::Repeat | ActionKind::Recharge
    );
    /// What a rampage does to its user once it has no turns left.
    pub const AFTER_RAMPAGE: Action = Action::Inflict(Status::Confusion);

    /// `turns` are those that were left of the move before this use, if it is not the first.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn of(action: Action, turns: Option<u8>) -> Option<Self> {
        use Action::*;
        let left = |length| turns.unwrap_or(length).saturating_sub(1);
        Some(match action {
            Charge(hiding) => Self::Charging(hiding),
            Rampage => Self::Rampaging {
                turns_left: left(RAMPAGE_TURNS),
            },
            Repeat(length) => Self::Repeating {
                turns_left: left(length),
            },
            Recharge => Self::Recharging,
            // These say what the move is and when it comes. A game asks for each by name.
            Fail | Intercept | CopyLastMove | SelfDestruct | UseType(_) | UseOwnType
            | UseLastType | UseItemType | Call(_) | Delay | Roll(_) | Hasten(_) | Spread(_)
            | Withhold | Lasts(_) => {
                return None;
            }
            timed!(Aim) | timed!(Damage) | timed!(Outcome) => return None,
        })
    }

    /// What is left of it after one more use. With no turns left, that use was the last.
    pub fn next(mut self) -> Option<Self> {
        let (Self::Rampaging { turns_left } | Self::Repeating { turns_left }) = &mut self else {
            return None;
        };
        *turns_left = turns_left.saturating_sub(1);
        Some(self)
    }
}

/// The move's effects that count in this use.
#[inline]
pub fn live_effects<'m>(game: &impl Units, blow: &Use<'m>) -> impl Iterator<Item = &'m Effect> {
    let (user, target) = (blow.user, blow.target);
    blow.used
        .effects
        .iter()
        .filter(move |effect| is_live(game, effect, user, target))
}

/// What `pick` makes of the first action of these kinds that it wants and that counts in this use.
#[inline(always)]
pub fn live<T>(
    game: &impl Units,
    blow: &Use,
    kinds: impl Into<ActionKinds>,
    pick: impl Fn(Action) -> Option<T>,
) -> Option<T> {
    let (user, target) = (blow.user, blow.target);
    blow.used.find(kinds, move |effect| {
        pick(effect.action).filter(|_| is_live(game, effect, user, target))
    })
}

/// Whether an action of these kinds counts in this use.
#[inline(always)]
pub fn does(game: &impl Units, blow: &Use, kinds: impl Into<ActionKinds>) -> bool {
    live(game, blow, kinds, Some).is_some()
}

/// A copy that is [adapted](Use::adapt). What every round runs adapts in place, to save the copy.
pub fn in_use<'m>(game: &impl Units, mut listed: Use<'m>) -> Use<'m> {
    listed.adapt(game);
    listed
}

impl Use<'_> {
    /// Gives a listed move the type that it has in this use, and no damage if it does none in it.
    #[inline(always)]
    pub fn adapt(&mut self, game: &impl Units) {
        if self.used.has(OWN_TYPES | ActionKind::Harmless)
            || may_hold(game, Kinds::RETYPES, self.user)
        {
            change_for_use(game, self);
        }
    }
}

#[cold]
fn change_for_use(game: &impl Units, blow: &mut Use) {
    let typing = || game.typing(blow.user);
    let own = live(game, blow, OWN_TYPES, |action| match action {
        Action::UseType(kind) => Some(kind),
        Action::UseOwnType => Some(typing().0),
        Action::UseLastType => typing().iter().last(),
        Action::UseItemType => game.item_type(blow.user),
        _ => None,
    });
    blow.used.kind = own.unwrap_or(blow.used.kind);
    if let Some((_, clause)) = find(game, Kinds::RETYPES, &blow.for_user())
        && let Hook::Retypes(kind) = clause.hook
    {
        blow.used.kind = kind;
    }
    blow.used.is_damaging &= !does(game, blow, ActionKind::Harmless);
}

/// The move's priority, with all that hastens it. Most of its facts are seldom needed for that.
#[inline(always)]
pub fn priority<'m>(game: &impl Units, user: PokemonId, used: impl Fn() -> MoveFacts<'m>) -> i8 {
    match used().has(ActionKind::Hasten) || may_hold(game, Bonus::Priority.kind(), user) {
        true => rarely(move || hastened(game, &Use::new(user, user, used()))),
        false => used().priority,
    }
}

fn hastened(game: &impl Units, blow: &Use) -> i8 {
    let own = live(game, blow, ActionKind::Hasten, |action| match action {
        Action::Hasten(by) => Some(by),
        _ => None,
    });
    let hastened = blow.used.priority.saturating_add(own.unwrap_or(0));
    hastened.saturating_add(bonus(game, Bonus::Priority, &blow.for_user()))
}

/// Above 0 for a Pokémon that acts before all others, and below 0 for one that acts last.
#[inline]
pub fn urgency(game: &impl Units, pokemon: PokemonId) -> i8 {
    bonus(game, Bonus::Turn, &Occasion::of(pokemon))
}

impl<G: Units> Interpreter<'_, '_, G> {
    /// A Pokémon has begun to use the move in one of its slots.
    #[inline]
    pub fn note_use(&mut self, user: PokemonId, slot: u8) {
        let is_fixed = has(self.game, Trait::Fixates, &Occasion::of(user));
        let history = self.game.history_mut(user);
        history.note_use(slot);
        history.fixed_on = is_fixed.then_some(slot);
        self.spend(user, |kind| kind.rule().lapses);
    }

    /// Ends those of a Pokémon's own conditions that pass `test`, without a word.
    #[inline(always)]
    fn spend(&mut self, pokemon: PokemonId, test: impl Fn(Lingering) -> bool) {
        if may_linger(self.game) {
            rarely(move || {
                let holder = Holder::Pokemon(pokemon);
                let held = self.game.lingerings(holder).set();
                for kind in held.iter().filter(|&kind| test(kind)) {
                    self.game.lingerings_mut(holder).end(kind);
                }
            });
        }
    }

    /// All that comes between naming a move and aiming it. Returns whether it goes ahead.
    #[inline(always)]
    pub fn begin(&mut self, blow: &Use) -> bool {
        if let Some(extra) = blow.used.lacks(G::EXTRAS) {
            self.note(|| Note::Absent(extra));
            return false;
        }
        // A called move has passed no bar yet.
        let bars = |kind: &Lingering| matches!(kind.rule().bars, Some(Bar::Moves(moves)) if moves.include(&blow.used));
        let field = self.game.lingerings(Holder::Field);
        if field.kinds().has(Kinds::BARS)
            && let Some(bar) = rarely(|| field.set().iter().find(bars))
        {
            self.note(|| Note::Fizzled(bar.into()));
            return false;
        }
        if let Some(origin) = origin_of(self.game, Trait::Fizzles, &blow.for_user()) {
            self.note(|| Note::Fizzled(origin.source.name()));
            self.foil(origin, &blow.for_user());
            return false;
        }
        let alters = Kinds::RETYPES | Bonus::Priority.kind();
        if may_hold(self.game, alters, blow.user) {
            self.show_what_alters(blow);
        }
        if blow.used.has(ActionKind::Roll) {
            self.roll_own_dice(blow);
        }
        if !blow.used.is_caller() {
            self.fire_gear(Trigger::Readies, &blow.for_user());
        }
        self.run_for(Who::Readying, blow);
        true
    }

    #[cold]
    fn roll_own_dice(&mut self, blow: &Use) {
        for effect in blow.used.effects {
            if let Action::Roll(sides) = effect.action {
                let face = self.table.die(blow.user, RollKind::Effect, sides.into()) as u8;
                self.game.history_mut(blow.user).face = face;
                self.note(|| Note::FaceRoll(face));
            }
        }
    }

    /// Names what has changed the move's type or priority.
    #[cold]
    fn show_what_alters(&mut self, blow: &Use) {
        let listed = Use {
            used: blow.used.typed(blow.used.listed_kind),
            ..*blow
        };
        for kinds in [Kinds::RETYPES, Bonus::Priority.kind()] {
            if let Some((origin, _)) = find(self.game, kinds, &listed.for_user()) {
                self.show(origin);
            }
        }
    }

    /// The turn that this use of a move must spend first, unless an item saves it.
    #[inline]
    pub fn charge(&mut self, blow: &Use) -> Option<Lock> {
        let charge = live(self.game, blow, ActionKind::Charge, |it| Lock::of(it, None))?;
        (!self.invokes(Trait::SkipsCharge, &blow.for_user())).then_some(charge)
    }

    /// Sets a move aside for a later round. Returns `false` if one is on its way to that place.
    pub fn delay(&mut self, blow: &Use, known: KnownMove) -> bool {
        let roster = self.game.roster();
        let (place, round) = (roster[blow.target].trainer, roster.round + DELAY_ROUNDS);
        let delayed = &mut self.game.commons_mut().delayed;
        let is_free = blow.user != blow.target && delayed.iter().all(|one| one.place != place);
        if is_free {
            delayed.push(Delayed {
                user: blow.user,
                known,
                place,
                round,
            });
            self.note(|| Note::Foreseen(blow.target));
        }
        is_free
    }

    /// The next delayed move whose round is ending, as its user, its target and the move.
    #[inline]
    pub fn next_due(&mut self) -> Option<Blow<KnownMove>> {
        loop {
            let round = self.game.roster().round;
            let delayed = &mut self.game.commons_mut().delayed;
            let due = delayed.remove(delayed.iter().position(|one| one.round <= round)?);
            if let Some(target) = self
                .game
                .roster()
                .fighter(due.place)
                .filter(|&target| target != due.user)
            {
                return Some(Blow::new(due.user, target, due.known));
            }
        }
    }

    /// All that follows a move, which has `landed` on someone or not, and has `dealt` this much.
    #[inline]
    pub fn finish(&mut self, blow: &Use, landed: bool, dealt: u32) {
        self.spend(blow.user, |kind| {
            (kind.rule().spent_by).is_some_and(|moves| moves.include(&blow.used))
        });
        match landed {
            true => self.fire_gear(
                Trigger::Used,
                &Occasion {
                    dealt,
                    ..blow.for_user()
                },
            ),
            false => self.run_for(Who::Thwarted, blow),
        }
    }

    /// Runs a move's effects that fall on its user at that moment.
    #[inline(always)]
    fn run_for(&mut self, who: Who, blow: &Use) {
        for effect in blow.used.effects.iter().filter(|effect| effect.who == who) {
            rarely(|| {
                if is_live(self.game, effect, blow.user, blow.target) {
                    self.try_deed(Deed {
                        is_harmful: true,
                        ..Deed::new(effect.action, blow.user, blow.user)
                    });
                }
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dex::Dex;

    #[test]
    fn the_causes_of_a_lock_are_the_actions_that_make_one() {
        let effects = Dex::builtin_moves().iter().flat_map(|data| &data.effects);
        let locking = effects.filter(|effect| Lock::of(effect.action, None).is_some());
        let kinds: ActionKinds = locking.map(|effect| effect.action.kind()).collect();
        assert_eq!(kinds, Lock::CAUSES);
    }
}
