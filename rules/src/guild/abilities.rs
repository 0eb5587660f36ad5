//! The abilities that the rulebook names or describes, as data.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use crate::dex::MoveData;
use crate::effects::{Action, Category, Condition, Lingering, Terrain, Weather};
use crate::status::Status;
use crate::types::Type;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[strum(serialize_all = "title_case")]
pub(crate) enum Ability {
    AirLock,
    Anticipation,
    ArenaTrap,
    CloudNine,
    DeltaStream,
    DesolateLand,
    Drizzle,
    Drought,
    ElectricSurge,
    EmergencyExit,
    FlameBody,
    GaleWings,
    GrassySurge,
    HadronEngine,
    InnerFocus,
    Levitate,
    MagnetPull,
    MistySurge,
    OrichalcumPulse,
    PoisonPoint,
    Prankster,
    PrimordialSea,
    PsychicSurge,
    SandSpit,
    SandStream,
    SeedSower,
    ShadowTag,
    ShedSkin,
    SnowWarning,
    Static,
    Triage,
    WimpOut,
}

/// One thing that an ability does. Each is looked for at a single point of the rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Hook {
    /// As it comes in, or Mega Evolves.
    OnEntry(Action),
    /// As it comes in, it tells whether a foe has a move that it should fear.
    SensesDanger,
    WhenHit(Action),
    /// With this percentage, to an attacker that makes contact.
    OnContact(Status, u8),
    /// With this percentage at each round's end, it loses its major status.
    Sheds(u8),
    /// It switches out when its HP falls below half.
    Retreats,
    Prevents(Status),
    Floats,
    SuppressesWeather,
    Traps(Prey),
    /// These moves have this much more priority.
    Hastens(Moves, i8),
    /// Its moves of this category do a third more.
    Empowers(Category, Condition),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Prey {
    /// Any foe without the same ability.
    Unlike,
    OnTheGround,
    Of(Type),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Moves {
    /// A hastened one fails against a Dark foe.
    Support,
    AtFullHp(Type),
    Healing,
}

impl Ability {
    pub(super) fn name(self) -> &'static str {
        self.into()
    }

    pub(super) fn hooks(self) -> &'static [Hook] {
        use Action::{SetTerrain, SetWeather};
        use Hook::*;
        match self {
            Self::Drought => &[OnEntry(SetWeather(Weather::Sun))],
            Self::Drizzle => &[OnEntry(SetWeather(Weather::Rain))],
            Self::SandStream => &[OnEntry(SetWeather(Weather::Sandstorm))],
            Self::SnowWarning => &[OnEntry(SetWeather(Weather::Hail))],
            Self::DesolateLand => &[OnEntry(SetWeather(Weather::HarshSun))],
            Self::PrimordialSea => &[OnEntry(SetWeather(Weather::HeavyRain))],
            Self::DeltaStream => &[OnEntry(SetWeather(Weather::StrongWinds))],
            Self::SandSpit => &[WhenHit(SetWeather(Weather::Sandstorm))],
            Self::OrichalcumPulse => &[
                OnEntry(SetWeather(Weather::Sun)),
                Empowers(Category::Physical, Condition::Weather(Weather::SUNNY)),
            ],
            Self::AirLock | Self::CloudNine => &[SuppressesWeather],

            Self::ElectricSurge => &[OnEntry(SetTerrain(Some(Terrain::Electric)))],
            Self::GrassySurge => &[OnEntry(SetTerrain(Some(Terrain::Grassy)))],
            Self::MistySurge => &[OnEntry(SetTerrain(Some(Terrain::Misty)))],
            Self::PsychicSurge => &[OnEntry(SetTerrain(Some(Terrain::Psychic)))],
            Self::SeedSower => &[WhenHit(SetTerrain(Some(Terrain::Grassy)))],
            Self::HadronEngine => &[
                OnEntry(SetTerrain(Some(Terrain::Electric))),
                Empowers(Category::Special, Condition::Terrain(Terrain::Electric)),
            ],
            Self::Levitate => &[Floats],

            Self::Static => &[OnContact(Status::Paralysis, 30)],
            Self::FlameBody => &[OnContact(Status::Burn, 30)],
            Self::PoisonPoint => &[OnContact(Status::Poison, 30)],
            Self::ShedSkin => &[Sheds(33)],
            Self::InnerFocus => &[Prevents(Status::Flinch)],

            Self::ShadowTag => &[Traps(Prey::Unlike)],
            Self::ArenaTrap => &[Traps(Prey::OnTheGround)],
            Self::MagnetPull => &[Traps(Prey::Of(Type::Steel))],
            Self::WimpOut | Self::EmergencyExit => &[Retreats],

            Self::Prankster => &[Hastens(Moves::Support, 1)],
            Self::GaleWings => &[Hastens(Moves::AtFullHp(Type::Flying), 1)],
            Self::Triage => &[Hastens(Moves::Healing, 3)],
            Self::Anticipation => &[SensesDanger],
        }
    }
}

impl Moves {
    pub fn include(self, data: &MoveData, at_full_hp: bool) -> bool {
        let heals = |action| {
            matches!(
                action,
                Action::Heal(_)
                    | Action::Drain(_)
                    | Action::Start(Lingering::Wish | Lingering::HealingWish)
            )
        };
        match self {
            Self::Support => !data.is_damaging(),
            Self::AtFullHp(kind) => at_full_hp && data.kind == kind,
            Self::Healing => data.effects.iter().any(|effect| heals(effect.action)),
        }
    }
}
