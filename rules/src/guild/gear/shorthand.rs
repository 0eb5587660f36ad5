//! The words that the two tables are written in.

pub(super) use enumset::enum_set;

use crate::effects::Category;
pub(super) use crate::effects::Test::{
    Against, AnyType, Bears, Best, ByFoe, ByOther, From, Inflicts, Is, Lowers, Move, Raises,
    Species, Starts,
};
pub(super) use crate::effects::{
    AbilityFate, Action,
    Action::{
        BecomeType, ChangeOneOf, ChangeStats, Cure, End, Inflict, Item, SetTerrain, SetWeather,
        Start,
    },
    Amount, Bonus, Clause, Condition, Effect, Fact, Feat, Flag, Fraction, Gauge, Hook,
    Hook::*,
    ItemFate, Lingering, Moves,
    Moves::{AttacksOf, Damaging, Flagged, Named, Of, Sorted, SuperEffective, Support},
    Portion,
    Reach::*,
    Response,
    Response::*,
    Scale, Stat, Stats, Terrain, Test,
    Trait::*,
    Trigger,
    Trigger::*,
    Weather, Weathers, Who, clauses, own,
};
pub(super) use crate::status::{MAJOR, Status, Statuses};
pub(super) use crate::types::{Type, Type::*};

pub(super) const ATTACK: Stats = enum_set!(Stat::Attack);
pub(super) const DEFENSE: Stats = enum_set!(Stat::Defense);
pub(super) const SP_ATTACK: Stats = enum_set!(Stat::SpecialAttack);
pub(super) const SP_DEFENSE: Stats = enum_set!(Stat::SpecialDefense);
pub(super) const SPEED: Stats = enum_set!(Stat::Speed);

pub(super) const BURN: Statuses = enum_set!(Status::Burn);
pub(super) const POISON: Statuses = enum_set!(Status::Poison | Status::BadPoison);
pub(super) const PARALYSIS: Statuses = enum_set!(Status::Paralysis);
pub(super) const SLEEP: Statuses = enum_set!(Status::Sleep);
pub(super) const FREEZE: Statuses = enum_set!(Status::Frozen);
pub(super) const CONFUSION: Statuses = enum_set!(Status::Confusion);
pub(super) const INFATUATION: Statuses = enum_set!(Status::Infatuation);

pub(super) const PHYSICAL: Moves = Sorted(Category::Physical);
pub(super) const SPECIAL: Moves = Sorted(Category::Special);
pub(super) const TOUCHING: Moves = Flagged(Flag::Contact);

pub(super) const UNHURT: Test = Is(Condition::FullHp(Who::User));
pub(super) const INTIMIDATED: Test = From("Intimidate");
pub(super) const ANY_DROP: Test = Lowers(Stat::STAGED);
/// What restricts a Pokémon's choice of moves.
pub(super) const MIND_GAMES: enumset::EnumSet<Lingering> = {
    use Lingering::*;
    enum_set!(Taunt | Torment | Encore | Disable | HealBlock | Deafened)
};

/// A factor on its own move's power.
pub(super) const fn power(above: u8, below: u8) -> Hook {
    Scales(Scale::Power, Fraction(above, below))
}

/// A factor on the damage that it takes.
pub(super) const fn taken(above: u8, below: u8) -> Hook {
    Scales(Scale::Damage, Fraction(above, below))
}

/// The action falls on the bearer.
pub(super) const fn gets(trigger: Trigger, action: Action) -> Hook {
    On(trigger, Do(own(action)))
}

/// The action falls on the other.
pub(super) const fn gives(trigger: Trigger, action: Action) -> Hook {
    On(trigger, Do(Effect::new(action)))
}

pub(super) const fn gains(trigger: Trigger, stats: Stats, by: i8) -> Hook {
    gets(trigger, ChangeStats(stats, by))
}

pub(super) const fn share(below: u8) -> Portion {
    Portion::Share(Fraction(1, below))
}

pub(super) const fn hp_at_most(below: u8) -> Test {
    Is(Condition::HpAtMost(Who::User, Fraction(1, below)))
}

pub(super) const fn ailing(any: Statuses) -> Test {
    Is(Condition::HasStatus(Who::User, any))
}

pub(super) const fn marked(kind: Lingering) -> Test {
    Is(Condition::Has(Who::User, kind))
}

pub(super) const fn during(any: Weathers) -> Test {
    Is(Condition::Weather(any))
}

pub(super) const fn amid(terrain: Terrain) -> Test {
    Is(Condition::Terrain(terrain))
}
