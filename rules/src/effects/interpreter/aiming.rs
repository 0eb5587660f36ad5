//! Whom a move goes to, and whether it gets through.

use super::elements::stops;
use super::hooks::may_hold;
use super::{
    Change, Interpreter, Note, Obstacle, Occasion, Units, Use, around, bonus, does, exposure, find,
    has, lift, live, may_linger, origin_of, priority, types, weather,
};
use crate::battle::PokemonId;
use crate::cold::rarely;
use crate::effects::{
    Action, ActionKind, Bonus, Flag, Hiding, Holder, Kinds, Lingering, MoveFacts, Origin, Source,
    Trait, Trigger, Weather,
};
use crate::types::{Effectiveness, Type};

/// What made a matchup other than the type chart has it.
#[derive(Debug, Clone, Copy)]
enum Bend {
    /// With the steps that it had.
    Winds(i8),
    By(Origin),
}

/// The steps of the type chart for the move, or why its target is immune to it.
#[inline]
pub fn matchup(game: &impl Units, blow: &Use) -> Result<i8, Obstacle> {
    chart(game, blow, &mut None)
}

/// [`matchup`], as if no strong winds blew.
pub fn matchup_in_still_air(game: &impl Units, blow: &Use) -> Result<i8, Obstacle> {
    let mut bend = None;
    let steps = chart(game, blow, &mut bend);
    if let Some(Bend::Winds(steps)) = bend {
        Ok(steps)
    } else {
        steps
    }
}

#[inline(always)]
fn chart(game: &impl Units, blow: &Use, bend: &mut Option<Bend>) -> Result<i8, Obstacle> {
    plain_steps(game, blow).map_or_else(|| bent_chart(game, blow, bend), Ok)
}

/// `None` if the target may be immune, or anything but the two types has a say.
#[inline(never)]
fn plain_steps(game: &impl Units, blow: &Use) -> Option<i8> {
    let used = &blow.used;
    if used.flags.contains(Flag::Powder) {
        return None;
    }
    if !used.is_type_checked() {
        return Some(0);
    }
    let benders = Kinds::LINGERS | Bonus::Weakness.kind() | Trait::Resists.kind();
    let is_plain = used.kind != Type::Ground
        && !may_hold(game, benders, blow.target)
        && game.commons().climate.weather() != Some(Weather::StrongWinds)
        && !used.has(ActionKind::AlsoType | ActionKind::StrongAgainst);
    match is_plain.then(|| used.kind.against(game.typing(blow.target)))? {
        Effectiveness::Steps(steps) => Some(steps),
        Effectiveness::Immune => None,
    }
}

/// With the immunities, and all that can lift one or change the steps.
#[cold]
fn bent_chart(game: &impl Units, blow: &Use, bend: &mut Option<Bend>) -> Result<i8, Obstacle> {
    let (used, own_types) = (&blow.used, types(game, blow.target));
    if used.flags.contains(Flag::Powder)
        && own_types.contains(Type::Grass)
        && blow.user != blow.target
    {
        return Err(Obstacle::Type(Type::Grass));
    }
    if !used.is_type_checked() {
        return Ok(0);
    }
    let mut unveils = |own| {
        let against = |at| Occasion {
            against: Some(own),
            ..at
        };
        let by = origin_of(game, Trait::Unveils, &against(blow.for_user()))
            .or_else(|| origin_of(game, Trait::Unveiled, &against(blow.for_target())));
        by.inspect(|&origin| *bend = Some(Bend::By(origin)))
            .is_some()
    };
    if let Some(lift) = (used.kind == Type::Ground)
        .then(|| lift(game, blow.target))
        .flatten()
    {
        match lift {
            _ if does(game, blow, ActionKind::HitsFliers) => return Ok(0),
            Obstacle::Type(own) if unveils(own) => {}
            _ => return Err(lift),
        }
    }
    let second = live(game, blow, ActionKind::AlsoType, |action| match action {
        Action::AlsoType(kind) => Some(kind),
        _ => None,
    });
    let mut steps = 0;
    for kind in [Some(used.kind), second].into_iter().flatten() {
        for own in own_types {
            steps += match kind.against_type(own) {
                _ if used.lists(Action::StrongAgainst(own)) => 1,
                // Whatever is immune to Ground has been brought down by now.
                Effectiveness::Immune if kind == Type::Ground || unveils(own) => 0,
                Effectiveness::Immune => return Err(Obstacle::Type(own)),
                Effectiveness::Steps(steps) => steps,
            };
        }
    }
    steps += bonus(game, Bonus::Weakness, &blow.for_target());
    if own_types.contains(Type::Flying)
        && weather(game) == Some(Weather::StrongWinds)
        && used.kind.against_type(Type::Flying) == Effectiveness::Steps(1)
    {
        (steps, *bend) = (
            if game.commons().mild_winds {
                steps - 1
            } else {
                0
            },
            Some(Bend::Winds(steps)),
        );
    }
    if let Some(origin) = origin_of(game, Trait::Resists, &blow.for_target()).filter(|_| steps >= 0)
    {
        (steps, *bend) = (-1, Some(Bend::By(origin)));
    }
    Ok(steps)
}

/// What makes every move of this user hit this target, wherever it hides.
#[inline(always)]
fn sure_aim(game: &impl Units, blow: &Use) -> Option<Origin> {
    origin_of(game, Trait::NeverMisses, &blow.for_user())
        .or_else(|| origin_of(game, Trait::Unguarded, &blow.for_target()))
}

/// Whether the move needs no roll to hit.
#[inline(always)]
pub fn cannot_miss(game: &impl Units, blow: &Use) -> bool {
    does(game, blow, ActionKind::NeverMiss)
        || (blow.used.target.aims_at_foes() && sure_aim(game, blow).is_some())
        || exposure(game, blow).is_some()
}

/// Where the target hides, if the move cannot reach it there.
#[inline(always)]
pub fn out_of_reach(game: &impl Units, blow: &Use) -> Option<Hiding> {
    let place = game.hiding(blow.target)?;
    let reaches = |action| (action == Action::Reaches(place)).then_some(());
    let is_safe = || {
        live(game, blow, ActionKind::Reaches, reaches).is_none() && sure_aim(game, blow).is_none()
    };
    rarely(is_safe).then_some(place)
}

/// The move's accuracy in the video games' percent, if it is `listed` by itself.
#[inline]
pub fn accuracy(game: &impl Units, blow: &Use, listed: u8) -> u8 {
    let own = live(game, blow, ActionKind::UseAccuracy, |action| match action {
        Action::UseAccuracy(percent) => Some(percent),
        _ => None,
    });
    let percent = u16::from(own.unwrap_or(listed));
    let has_gravity = game.lingerings(Holder::Field).has(Lingering::Gravity);
    (if has_gravity {
        percent * 5 / 3
    } else {
        percent
    })
    .min(100) as u8
}

/// Whether the target's evasion counts for nothing.
#[inline]
pub fn ignores_evasion(game: &impl Units, blow: &Use) -> bool {
    has(game, Trait::Unevasive, &blow.for_target()) || has(game, Trait::KeenEyed, &blow.for_user())
}

impl<G: Units> Interpreter<'_, '_, G> {
    /// Whom a move with one target goes to, when it was aimed at the blow's.
    #[inline]
    pub fn redirect(&mut self, blow: &Use) -> PokemonId {
        let (game, roster) = (&*self.game, self.game.roster());
        if !roster.is_crowded() || blow.used.flags.contains(Flag::Unerring) {
            return blow.target;
        }
        let draws = |other| {
            origin_of(
                game,
                Trait::DrawsMoves,
                &Use {
                    target: other,
                    ..*blow
                }
                .for_target(),
            )
        };
        let others = roster.fighters().filter(|&other| other != blow.user);
        let lure = others
            .filter_map(draws)
            .min_by_key(|lure| (lure.source.is_gear(), lure.owner != blow.target));
        let partner = game
            .lingerings(Holder::Pokemon(blow.target))
            .link(Lingering::AllySwitch)
            .map(PokemonId);
        let partner = partner
            .filter(|&partner| roster.is_fighting(partner) && roster.are_foes(blow.user, partner));
        let Some(drawn) = lure
            .map(|lure| lure.owner)
            .or(partner)
            .filter(|&drawn| drawn != blow.target)
        else {
            return blow.target;
        };
        if self.invokes(Trait::Unerring, &blow.for_user()) {
            return blow.target;
        }
        lure.inspect(|&lure| self.show(lure));
        drawn
    }

    /// Whoever steals the move, and then uses it.
    #[inline]
    pub fn snatcher(&mut self, blow: &Use) -> Option<PokemonId> {
        if !(may_linger(self.game) && blow.used.flags.contains(Flag::Snatchable)) {
            return None;
        }
        let waits = |&other: &PokemonId| {
            other != blow.user && around(self.game, other).contains(Lingering::Snatch)
        };
        let thief = self.game.everyone().into_iter().find(waits)?;
        self.game
            .lingerings_mut(Holder::Pokemon(thief))
            .end(Lingering::Snatch);
        self.note(|| Note::Snatched(thief));
        Some(thief)
    }

    /// Whether the target sends the move back.
    #[inline]
    pub fn bounces(&mut self, blow: &Use) -> bool {
        let bounces = blow.used.flags.contains(Flag::Reflectable)
            && blow.user != blow.target
            && self.game.roster().is_fighting(blow.target)
            && self.invokes(Trait::Bounces, &blow.for_target());
        if bounces {
            self.note(|| Note::Bounced(blow.target));
        }
        bounces
    }

    /// The steps of the type chart, if nothing about the target or the field keeps the move off.
    /// Tells what does.
    #[inline(always)]
    pub fn get_through(&mut self, blow: &Use) -> Option<i8> {
        let game = &*self.game;
        let foils_support = Kinds::LINGERS | Bonus::Priority.kind();
        let may_be_kept_off = may_hold(game, Trait::Blocks.kind(), blow.target)
            || stops(game, blow).is_some()
            || (!blow.used.is_damaging && game.census().admits(foils_support));
        match plain_steps(game, blow) {
            Some(steps) if !may_be_kept_off => Some(steps),
            _ => self.meet_defences(blow),
        }
    }

    #[cold]
    fn meet_defences(&mut self, blow: &Use) -> Option<i8> {
        let mut bend = None;
        let matchup = chart(self.game, blow, &mut bend);
        let shelter = stops(self.game, blow);
        let (steps, priority) = (
            matchup.unwrap_or(0),
            priority(self.game, blow.user, || blow.used),
        );
        let blow = Use {
            used: MoveFacts {
                steps,
                priority,
                ..blow.used
            },
            ..*blow
        };
        let blocker =
            origin_of(self.game, Trait::Blocks, &blow.for_target()).filter(|_| shelter.is_none());
        let why = shelter
            .or(blocker.map(|origin| Obstacle::Shield(origin.source.name())))
            .or(matchup.err())
            .or_else(|| self.support_obstacle(&blow));
        if let Some(why) = why {
            self.change(Change::Unaffected(blow.target, Action::Fail, why));
            blocker.inspect(|&origin| self.foil(origin, &blow.for_target()));
            return None;
        }
        match bend {
            Some(Bend::Winds(_)) => self.note(|| Note::Winds),
            Some(Bend::By(origin)) => self.show(origin),
            None => {}
        }
        Some(steps)
    }

    fn support_obstacle(&mut self, blow: &Use) -> Option<Obstacle> {
        if blow.used.is_damaging {
            return None;
        }
        let is_prank = |origin: Origin| origin.source == Source::Ability("Prankster");
        let hastener = find(self.game, Bonus::Priority.kind(), &blow.for_user());
        if hastener.is_some_and(|(origin, _)| is_prank(origin))
            && self.game.roster().are_foes(blow.user, blow.target)
            && types(self.game, blow.target).contains(Type::Dark)
        {
            return Some(Obstacle::Type(Type::Dark));
        }
        self.meets_substitute(blow)
            .then_some(Obstacle::Shield("its substitute"))
    }

    /// Shows the ability that saves the move a roll.
    pub fn show_sure_aim(&mut self, blow: &Use) {
        sure_aim(self.game, blow).inspect(|&origin| self.show(origin));
    }

    /// The move has missed.
    #[inline]
    pub fn miss(&mut self, blow: &Use) {
        self.fire_gear(Trigger::Misses, &blow.for_user());
    }
}
