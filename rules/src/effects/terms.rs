//! The nouns that moves and their effects are described with.

use enumset::{EnumSet, EnumSetType, enum_set};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, IntoStaticStr};

/// Which stats a move's damage goes by, if it has any.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumIter, EnumString,
)]
#[strum(ascii_case_insensitive)]
pub enum Category {
    /// Attack against Defense.
    Physical,
    /// Special Attack against Special Defense.
    Special,
    /// A move with no damage of its own, which the video games call a status move.
    #[strum(to_string = "Support", serialize = "Status")]
    Support,
}

/// Whom a move is aimed at.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumIter,
)]
#[strum(serialize_all = "title_case")]
pub enum Target {
    /// One foe, of the user's choice.
    #[default]
    #[strum(to_string = "One Foe")]
    Foe,
    /// One foe, picked by a roll.
    RandomFoe,
    /// Every foe on the field.
    AllFoes,
    /// Every Pokémon in battle but the user, allies included.
    AllOthers,
    /// One other Pokémon, friend or foe.
    #[strum(to_string = "Any One")]
    Any,
    /// The user alone.
    User,
    /// One other Pokémon of the user's side.
    #[strum(to_string = "One Ally")]
    Ally,
    /// One Pokémon of the user's side.
    #[strum(to_string = "User or Ally")]
    UserOrAlly,
    /// Every Pokémon of the user's side on the field.
    #[strum(to_string = "User and Allies")]
    UserAndAllies,
    /// The user's side as a whole, as for a screen.
    #[strum(to_string = "Own Side")]
    UserSide,
    /// The other side as a whole, as for a hazard. No Pokémon is aimed at.
    FoeSide,
    /// The battle as a whole, as for weather.
    #[strum(to_string = "Battlefield")]
    Field,
}

impl Target {
    /// Whether the move is aimed at foes themselves, who may then avoid or block it.
    pub fn aims_at_foes(self) -> bool {
        self.is_spread() || matches!(self, Self::Foe | Self::RandomFoe | Self::Any)
    }

    /// Whether the move has no other Pokémon, and no other side, for its target.
    pub(crate) fn aims_at_nobody(self) -> bool {
        matches!(self, Self::User | Self::UserSide | Self::Field)
    }

    /// Whether it can strike several Pokémon.
    pub fn is_spread(self) -> bool {
        matches!(self, Self::AllFoes | Self::AllOthers)
    }
}

/// What a move can raise or lower. Expeditions reads Attack as Strength, Special Attack as Special,
/// Speed as Dexterity and the two defences as DEF and SDEF.
#[allow(missing_docs, reason = "a list of names")]
#[derive(Debug, Hash, EnumSetType, Serialize, Deserialize, Display, EnumIter, IntoStaticStr)]
#[enumset(serialize_repr = "list")]
#[strum(serialize_all = "title_case")]
pub enum Stat {
    Attack,
    Defense,
    SpecialAttack,
    SpecialDefense,
    Speed,
    Accuracy,
    Evasion,
    /// Only on Expeditions' sheets.
    Vitality,
    /// Only on Expeditions' sheets.
    Insight,
}

/// A set of them.
pub type Stats = EnumSet<Stat>;

impl Stat {
    /// Those that the video games have stages for.
    pub(crate) const STAGED: Stats = enum_set!(Self::BASIC | Stat::Accuracy | Stat::Evasion);
    /// Those of them that a species has a figure for.
    pub(crate) const BASIC: Stats = enum_set!(
        Stat::Attack | Stat::Defense | Stat::SpecialAttack | Stat::SpecialDefense | Stat::Speed
    );

    /// The length of an array indexed by `stat as usize`.
    pub const COUNT: usize = Stats::variant_count() as usize;
}

/// The weather.
#[allow(missing_docs, reason = "a list of names")]
#[derive(Debug, Hash, EnumSetType, Serialize, Deserialize, Display, EnumIter, IntoStaticStr)]
#[enumset(serialize_repr = "list")]
#[strum(serialize_all = "title_case")]
pub enum Weather {
    Sun,
    Rain,
    Sandstorm,
    Hail,
    /// Hail's successor in the newest games. It hurts nobody, and raises Ice types' Defense.
    Snow,
    HarshSun,
    HeavyRain,
    StrongWinds,
}

/// A set of them.
pub type Weathers = EnumSet<Weather>;

impl Weather {
    /// Sun of either strength.
    pub const SUNNY: Weathers = enum_set!(Weather::Sun | Weather::HarshSun);
    /// Rain of either strength.
    pub const RAINY: Weathers = enum_set!(Weather::Rain | Weather::HeavyRain);
}

/// What covers the ground.
#[allow(missing_docs, reason = "a list of names")]
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumIter,
    IntoStaticStr,
)]
pub enum Terrain {
    Electric,
    Grassy,
    Misty,
    Psychic,
}

impl Terrain {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Electric => "Electric Terrain",
            Self::Grassy => "Grassy Terrain",
            Self::Misty => "Misty Terrain",
            Self::Psychic => "Psychic Terrain",
        }
    }
}

/// Where a Pokémon is out of reach while it charges a move.
#[allow(missing_docs, reason = "a list of names")]
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumIter,
    IntoStaticStr,
)]
pub enum Hiding {
    #[strum(to_string = "in the air")]
    Air,
    #[strum(to_string = "underground")]
    Underground,
    #[strum(to_string = "underwater")]
    Underwater,
    #[strum(to_string = "in the shadows")]
    Shadows,
}

/// A trait of a move that other rules look for.
#[derive(Debug, Hash, EnumSetType, Serialize, Deserialize, Display, EnumIter)]
#[enumset(serialize_repr = "list")]
#[strum(serialize_all = "title_case")]
pub enum Flag {
    /// The user touches its target.
    Contact,
    /// It works by sound.
    Sound,
    /// Grass types are immune to it in the video games.
    Powder,
    /// It is a punch.
    Punch,
    /// It is a bite.
    Bite,
    /// It is a ball or a bomb.
    Bullet,
    /// A frozen Pokémon can use it, and thaws.
    Defrost,
    /// It thaws a frozen target.
    ThawsTarget,
    /// Protection stops it.
    Protectable,
    /// It cannot be used under [`Gravity`](super::Lingering::Gravity).
    Airborne,
    /// It is sure to hit a [`Minimized`](super::Lingering::Minimized) target, for double power.
    Flattens,
    /// A Support move that the type chart can stop, as a Ground type stops Thunder Wave.
    TypeChecked,
    /// The target's ability does not stop it.
    IgnoresAbility,
    /// A move that copies moves cannot copy it.
    Uncopyable,
    /// These three mark the moves that [`Condition::Follows`](super::Condition::Follows) looks for.
    Chorus,
    /// See `Chorus`.
    FusionFlare,
    /// See `Chorus`.
    FusionBolt,
    /// It cuts.
    Slicing,
    /// It is a pulse or an aura.
    Pulse,
    /// It is a wind.
    Wind,
    /// The statuses, stat changes and conditions that it brings are side effects of its hit.
    SideEffects,
    /// A substitute does not stop it.
    Pierces,
    /// [`MagicCoat`](super::Lingering::MagicCoat) sends it back.
    Reflectable,
    /// [`Snatch`](super::Lingering::Snatch) steals it.
    Snatchable,
    /// Nothing draws it away from its target.
    Unerring,
    /// A sleeping Pokémon can use it.
    WhileAsleep,
    /// The sun strengthens it, whatever its type.
    ThrivesInSun,
    /// Its user's own blast, which Damp forbids.
    Explosive,
    /// [`Pick::Any`](super::Pick::Any) can pick it.
    Drawable,
    /// [`Pick::TargetsLast`](super::Pick::TargetsLast) can pick it.
    Mirrorable,
    /// [`Pick::Own`](super::Pick::Own) cannot pick it.
    NotInSleep,
    /// [`Pick::Mates`](super::Pick::Mates) cannot pick it.
    NotLent,
    /// [`Action::Mimic`](super::Action::Mimic) cannot copy it.
    Inimitable,
    /// [`Encore`](super::Lingering::Encore) cannot hold its user to it.
    NoEncore,
}

/// A set of them.
pub type Flags = EnumSet<Flag>;

impl Flag {
    /// Those of a move that the video games do not have.
    pub(crate) fn usual(category: Category, target: Target) -> Flags {
        let contact = (category == Category::Physical).then_some(Self::Contact);
        contact
            .into_iter()
            .chain(target.aims_at_foes().then_some(Self::Protectable))
            .collect()
    }
}

/// A numerator and a denominator.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fraction(pub u8, pub u8);

impl Fraction {
    /// Whether `part` is at most this share of `whole`.
    pub(crate) fn covers(self, part: u32, whole: u32) -> bool {
        u64::from(part) * u64::from(self.1) <= u64::from(whole) * u64::from(self.0)
    }

    /// The whole.
    pub const ALL: Self = Self(1, 1);
    /// One half.
    pub const HALF: Self = Self(1, 2);

    /// This share of `whole`, rounded down, but at least 1 of anything above 0.
    pub fn of(self, whole: u32) -> u32 {
        let share = u64::from(whole) * u64::from(self.0) / u64::from(self.1.max(1));
        u32::try_from(share).unwrap_or(u32::MAX).max(whole.min(1))
    }
}

impl std::fmt::Display for Fraction {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.0, self.1)
    }
}
