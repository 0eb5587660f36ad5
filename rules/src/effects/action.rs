//! The verbs of the vocabulary.

use enumset::{EnumSet, EnumSetType, enum_set};
use serde::{Deserialize, Serialize};
use strum::EnumDiscriminants;

use super::{
    AbilityFate, Category, Exchange, Fighter, Fraction, Hiding, Lingering, LingeringSet, Measure,
    Pick, Stat, Stats, Tally, Terrain, TypeSource, Weather,
};
use crate::status::{Status, Statuses};
use crate::types::Type;

/// One thing that a move does. The variants are grouped by their [`Timing`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, EnumDiscriminants)]
#[strum_discriminants(name(ActionKind), vis(pub(crate)), derive(EnumSetType))]
#[strum_discriminants(enumset(no_super_impls, repr = "u128"))]
// A tag of its own is read in one step, which one that hides in a field is not.
#[repr(u8)]
pub enum Action {
    /// The move fails. It comes with a condition.
    Fail,
    /// One turn is spent first, perhaps out of reach. Its condition says when that turn is needed.
    Charge(Option<Hiding>),
    /// The user loses its next turn.
    Recharge,
    /// The move is used for three turns, and then the user is confused.
    Rampage,
    /// The move is used for this many turns, or until it misses or fails.
    Repeat(u8),
    /// It strikes before its target can switch out.
    Intercept,
    /// The last move that anybody used is used in its place.
    CopyLastMove,
    /// The user faints, whether the move hits or not.
    SelfDestruct,
    /// The move has this type in place of its own.
    UseType(Type),
    /// The move has its user's first type.
    UseOwnType,
    /// The move has its user's last type.
    UseLastType,
    /// The move has the type that its user's berry gives it.
    UseItemType,
    /// Another move is used in its place.
    Call(Pick),
    /// It strikes at the end of the round after next, whoever then stands in its target's place.
    Delay,
    /// A die with this many sides is rolled, for [`Fact::Rolled`](super::Fact::Rolled).
    Roll(u8),
    /// Its priority is this much higher.
    Hasten(i8),
    /// It goes to this many foes at most, starting with the one that was chosen.
    Spread(u8),
    /// Nothing of the move is played, since any part of it alone would be wrong.
    Withhold,

    /// No accuracy is rolled: Expeditions' High Accuracy.
    NeverMiss,
    /// It can hit a target that hides there.
    Reaches(Hiding),
    /// It hits from `min` to `max` times. Expeditions' Double Hit is 2 to 2, Successive Hits 2 to 5.
    Hits {
        /// The fewest.
        min: u8,
        /// The most.
        max: u8,
    },
    /// Its critical hits come more easily.
    HighCritical,
    /// Every hit is critical.
    AlwaysCritical,
    /// It has this accuracy in place of its own.
    UseAccuracy(u8),
    /// It hits once for each of its user's team that can fight and has no major status.
    HitsPerMate,

    /// Power is multiplied by this percentage.
    ScalePower(u16),
    /// Expeditions' damage pool gains this many dice.
    AddDice(i8),
    /// Power is [`Measure::power`], in place of the move's own.
    PowerFrom(Measure),
    /// Power is [`magnitude_power`](super::magnitude_power) of a d20.
    RandomPower,
    /// Exactly this much damage, whatever the stats. Only immunity matters of the type chart.
    FixedDamage(Amount),
    /// Fixed damage: this percentage of the last hit that the user took this round, from a move of
    /// that category if one is given. It fails if there was none.
    Counter(Option<Category>, u16),
    /// The target loses all its HP.
    OneHitKnockOut,
    /// The attacking stat is this one, of the effect's `who`.
    AttackWith(Stat),
    /// The target defends with this stat.
    DefendWith(Stat),
    /// The target's changes to its defences and evasion do not count.
    IgnoreStatChanges,
    /// Expeditions: the target's DEF or SDEF is not subtracted.
    IgnoreDefense,
    /// It is super effective against this type, whatever the chart says.
    StrongAgainst(Type),
    /// The target is left with at least 1 HP.
    Spare,
    /// The type chart counts it as this type too.
    AlsoType(Type),
    /// It is neutral against a target that is off the ground.
    HitsFliers,
    /// Power is multiplied by this percentage where the move is super effective.
    Exploit(u16),
    /// It does no damage, and is used as a Support move is.
    Harmless,
    /// The user takes the target's raised stats before it strikes.
    StealRaises,

    /// Gives a status.
    Inflict(Status),
    /// One of these, picked by a roll.
    InflictOneOf(Statuses),
    /// Lifts these statuses.
    Cure(Statuses),
    /// Each of these stats rises or falls by this many stages or points.
    ChangeStats(Stats, i8),
    /// Every stat change is undone.
    ResetStats,
    /// Every lowered stat is restored.
    ResetDrops,
    /// The user's stat changes become the target's.
    CopyStats,
    /// Expeditions' Heal is 3 HP and its Full Heal 5.
    Heal(Amount),
    /// HP is lost outright: a cost, not a hit.
    Hurt(Amount),
    /// The user regains this share of the damage dealt.
    Drain(Fraction),
    /// The user loses this share of the damage dealt. Expeditions rolls for it instead.
    Recoil(Fraction),
    /// All HP is lost.
    Faint,
    /// Starts it on `who`, on the side of `who` or on the field, as its scope says.
    /// Expeditions' Trap is [`Lingering::Trapped`].
    Start(Lingering),
    /// Ends these on `who`, on the side of `who` and on the field.
    End(LingeringSet),
    /// Expeditions: until the round ends, hits do this much less and foes' Support moves fail.
    Shield(u8),
    /// Replaces the weather.
    SetWeather(Weather),
    /// `None` clears the terrain.
    SetTerrain(Option<Terrain>),
    /// This is its only type until it leaves the battle.
    BecomeType(Type),
    /// It is without this type until it leaves the battle.
    LoseType(Type),
    /// The user leaves for a team-mate of its trainer's choice, trapped or not: Expeditions' Switch.
    SwitchOut,
    /// As `SwitchOut`, handing over stat changes and [`Lingering::PASSED_ON`].
    BatonPass,
    /// The target leaves for a team-mate picked by a roll, trapped or not.
    ForceSwitch,
    /// Something happens to a held item. In a game without held items, nothing does.
    Item(ItemFate),
    /// Something happens to an ability. In a game without abilities, nothing does.
    Ability(AbilityFate),
    /// One of these stats, picked by a roll, rises or falls by this much.
    ChangeOneOf(Stats, i8),
    /// Each raised stat is lowered as far, and each lowered one raised.
    InvertStats,
    /// Something passes between the user and the target.
    Exchange(Exchange),
    /// The user's types change until it leaves the battle.
    Retype(TypeSource),
    /// The target's last move takes this one's place until the user leaves the battle.
    Mimic,
    /// The user takes the target's types, stats, stat changes, ability and moves.
    Transform,
    /// A fainted team-mate, picked by a roll, comes to with half its HP.
    Revive,
    /// It loses this much PP, in a game that has any.
    DrainPp(u8),
    /// As `SwitchOut`, handing over a [`Lingering::Substitute`] alone.
    PassSubstitute,

    /// Of [`Timing::Use`]: what the move starts lasts this many rounds, in place of its usual ones.
    /// With `None` it does not run out.
    Lasts(Option<u8>),
    /// Of [`Timing::Damage`]: Expeditions' damage pool gains a die for each of these, up to this
    /// many. Below 0, it loses them.
    DicePer(Tally, i8),
}

/// When in a move's use an engine looks at an action.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    /// It decides whether, when and as what the move is used.
    Use,
    /// It changes how the move hits.
    Aim,
    /// It changes the damage.
    Damage,
    /// It happens once the move has succeeded, after any damage. Only these have a chance.
    Outcome,
}

/// The pattern of all the actions of one [`Timing`], which need to be in scope.
///
/// A match that runs one timing names each of its actions and passes over the rest with this, never
/// with `_`. A new action therefore compiles only once every place that must run it does.
#[rustfmt::skip]
macro_rules! timed {
    (Use) => {
        Fail | Charge(_) | Recharge | Rampage | Repeat(_) | Intercept | CopyLastMove | SelfDestruct
            | UseType(_) | UseOwnType | UseLastType | UseItemType | Call(_) | Delay | Roll(_)
            | Hasten(_) | Spread(_) | Withhold | Lasts(_)
    };
    (Aim) => { NeverMiss | Reaches(_) | Hits { .. } | HighCritical | AlwaysCritical | UseAccuracy(_) | HitsPerMate };
    (Damage) => {
        ScalePower(_) | AddDice(_) | PowerFrom(_) | RandomPower | FixedDamage(_) | Counter(..)
            | OneHitKnockOut | AttackWith(_) | DefendWith(_) | IgnoreStatChanges | IgnoreDefense
            | StrongAgainst(_) | Spare | AlsoType(_) | HitsFliers | Exploit(_) | Harmless | StealRaises
            | DicePer(..)
    };
    (Outcome) => {
        Inflict(_) | InflictOneOf(_) | Cure(_) | ChangeStats(..) | ResetStats | ResetDrops
            | CopyStats | Heal(_) | Hurt(_) | Drain(_) | Recoil(_) | Faint | Start(_) | End(_)
            | Shield(_) | SetWeather(_) | SetTerrain(_) | BecomeType(_) | LoseType(_) | SwitchOut
            | BatonPass | ForceSwitch | Item(_) | Ability(_) | ChangeOneOf(..) | InvertStats
            | Exchange(_) | Retype(_) | Mimic | Transform | Revive | DrainPp(_) | PassSubstitute
    };
}

pub(crate) use timed;

/// Some actions, whatever their figures.
pub(crate) type ActionKinds = EnumSet<ActionKind>;

impl ActionKind {
    /// These use another move in their own move's place.
    pub const CALLS: ActionKinds = enum_set!(Self::Call | Self::CopyLastMove);
    /// These take their user off the field.
    pub const EXITS: ActionKinds =
        enum_set!(Self::SwitchOut | Self::BatonPass | Self::PassSubstitute);
    /// These give damage that is not worked out from a power.
    pub const FIXED_DAMAGE: ActionKinds =
        enum_set!(Self::FixedDamage | Self::Counter | Self::OneHitKnockOut);
}

impl Action {
    /// `==`, which for a constant is one comparison unless the variants agree.
    #[inline(always)]
    pub(crate) fn is(&self, other: Self) -> bool {
        self.kind() == other.kind() && *self == other
    }

    #[inline(always)]
    pub(crate) fn kind(&self) -> ActionKind {
        self.into()
    }

    /// Whether it says how much damage is done, so that the move has no use for a power.
    pub fn fixes_damage(self) -> bool {
        ActionKind::FIXED_DAMAGE.contains(self.kind())
    }

    /// When an engine looks at it.
    #[inline(always)]
    pub fn timing(self) -> Timing {
        use Action::*;
        match self {
            timed!(Use) => Timing::Use,
            timed!(Aim) => Timing::Aim,
            timed!(Damage) => Timing::Damage,
            timed!(Outcome) => Timing::Outcome,
        }
    }

    /// The move that it picks in place of its own.
    pub(crate) fn call(self) -> Option<Pick> {
        match self {
            Self::CopyLastMove => Some(Pick::LastUsed),
            Self::Call(pick) => Some(pick),
            _ => None,
        }
    }

    /// The most foes that it sends its move to.
    pub(crate) fn spread(self) -> Option<u8> {
        match self {
            Self::Spread(most) => Some(most),
            _ => None,
        }
    }

    /// Whether it starts something that [`Lasts`](Self::Lasts) can time.
    pub(crate) fn can_last(self) -> bool {
        matches!(
            self,
            Self::Start(_) | Self::SetWeather(_) | Self::SetTerrain(Some(_))
        )
    }

    /// Whether it puts up a shield or one of [`Lingering::PROTECTIVE`].
    pub(crate) fn is_guard(self) -> bool {
        matches!(self, Self::Shield(_))
            || matches!(self, Self::Start(kind) if Lingering::PROTECTIVE.contains(kind))
    }
}

/// A number of hit points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Amount {
    /// In the dex, the video games' points; on an Expeditions sheet, that game's.
    Hp(u16),
    /// A share of the maximum HP of the Pokémon that it falls on.
    OfMaxHp(Fraction),
    /// A share of the HP that it has left.
    OfCurrentHp(Fraction),
    /// The user's level.
    Level,
    /// Whatever it has more than the user.
    DownToUser,
    /// This multiple of the user's level.
    LevelTimes(Fraction),
    /// The HP that the user has left.
    UserHp,
}

impl Amount {
    /// What it comes to, between these two.
    pub fn points(self, user: &Fighter, recipient: &Fighter) -> u32 {
        match self {
            Self::Hp(points) => points.into(),
            Self::OfMaxHp(share) => share.of(recipient.max_hp),
            Self::OfCurrentHp(share) => share.of(recipient.hp),
            Self::Level => user.level.into(),
            Self::DownToUser => recipient.hp.saturating_sub(user.hp),
            Self::LevelTimes(multiple) => multiple.of(user.level.into()),
            Self::UserHp => user.hp,
        }
    }
}

/// What a move does to a held item.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ItemFate {
    /// The target loses its item for the battle.
    KnockOff,
    /// The user takes the target's item, if it holds none itself.
    Steal,
    /// The user eats the target's berry, and gets its effect.
    EatBerry,
    /// The target's berry is destroyed.
    BurnBerry,
    /// The two trade items.
    Swap,
    /// The user gets back the item that it last used up.
    Restore,
    /// The user hands its item to the target, if that holds none.
    Give,
    /// The user's item is gone, and acts on the target if it can.
    Throw,
    /// It eats its own berry at once.
    EatOwn,
    /// Its own item is used up, to no effect.
    Spend,
    /// The user gets the item that the target used up in this round.
    PickUp,
}
