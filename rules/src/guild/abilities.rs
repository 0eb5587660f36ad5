//! The abilities that the rulebook names or describes, as data.

use enumset::enum_set;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use crate::effects::{
    Action, Category, Chance, Condition, Effect, Fraction, Hook, Moves, Prey, Response, Terrain,
    Trigger, Weather, Who, own,
};
use crate::status::{MAJOR, Status};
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

impl Ability {
    pub(super) fn name(self) -> &'static str {
        self.into()
    }

    #[rustfmt::skip]
    #[inline]
    pub(super) fn hooks(self) -> &'static [Hook] {
        use {Action::*, Hook::*, Response::*, Terrain::*, Trigger::*, Weather::*};
        const A_THIRD_MORE: Fraction = Fraction(4, 3);
        const fn when(trigger: Trigger, action: Action) -> Hook {
            On(trigger, Do(own(action)))
        }
        const fn on_contact(status: Status) -> Hook {
            On(Contact, Do(Effect::new(Inflict(status)).with_chance(Chance::Percent(30))))
        }
        match self {
            Self::Drought => const { &[when(Entry, SetWeather(Sun))] },
            Self::Drizzle => const { &[when(Entry, SetWeather(Rain))] },
            Self::SandStream => const { &[when(Entry, SetWeather(Sandstorm))] },
            Self::SnowWarning => const { &[when(Entry, SetWeather(Hail))] },
            Self::DesolateLand => const { &[when(Entry, SetWeather(HarshSun))] },
            Self::PrimordialSea => const { &[when(Entry, SetWeather(HeavyRain))] },
            Self::DeltaStream => const { &[when(Entry, SetWeather(StrongWinds))] },
            Self::SandSpit => const { &[when(Hit, SetWeather(Sandstorm))] },
            Self::OrichalcumPulse => const { &[
                when(Entry, SetWeather(Sun)),
                Boosts(Moves::Sorted(Category::Physical), A_THIRD_MORE, Some(Condition::Weather(Weather::SUNNY))),
            ] },
            Self::AirLock | Self::CloudNine => &[SuppressesWeather],

            Self::ElectricSurge => const { &[when(Entry, SetTerrain(Some(Electric)))] },
            Self::GrassySurge => const { &[when(Entry, SetTerrain(Some(Grassy)))] },
            Self::MistySurge => const { &[when(Entry, SetTerrain(Some(Misty)))] },
            Self::PsychicSurge => const { &[when(Entry, SetTerrain(Some(Psychic)))] },
            Self::SeedSower => const { &[when(Hit, SetTerrain(Some(Grassy)))] },
            Self::HadronEngine => const { &[
                when(Entry, SetTerrain(Some(Electric))),
                Boosts(Moves::Sorted(Category::Special), A_THIRD_MORE, Some(Condition::Terrain(Electric))),
            ] },
            Self::Levitate => &[Floats],

            Self::Static => const { &[on_contact(Status::Paralysis)] },
            Self::FlameBody => const { &[on_contact(Status::Burn)] },
            Self::PoisonPoint => const { &[on_contact(Status::Poison)] },
            Self::ShedSkin => const { &[On(RoundEnd, Do(own(Cure(MAJOR)).with_chance(Chance::Percent(33))))] },
            Self::InnerFocus => const { &[Prevents(enum_set!(Status::Flinch))] },

            Self::ShadowTag => &[Traps(Prey::Unlike)],
            Self::ArenaTrap => &[Traps(Prey::OnTheGround)],
            Self::MagnetPull => &[Traps(Prey::Of(Type::Steel))],
            Self::WimpOut | Self::EmergencyExit => const { &[when(BelowHalf, SwitchOut)] },

            Self::Prankster => &[Hastens(Moves::Support, 1, None)],
            Self::GaleWings => &[Hastens(Moves::Of(Type::Flying), 1, Some(Condition::FullHp(Who::User)))],
            Self::Triage => &[Hastens(Moves::Healing, 3, None)],
            Self::Anticipation => &[SensesDanger],
        }
    }
}
