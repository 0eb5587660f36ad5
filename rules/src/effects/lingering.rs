//! What outlasts the move that caused it, other than statuses, stat changes, weather and terrain.
//!
//! The comments give the video games' meaning. A game whose numbers differ scales it to its own.

use enumset::{EnumSet, EnumSetType, enum_set};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoStaticStr};

use super::{Category, Flag, Flags, Target};

#[derive(Debug, Hash, EnumSetType, Serialize, Deserialize, Display, EnumIter, IntoStaticStr)]
#[enumset(serialize_repr = "list")]
#[strum(serialize_all = "title_case")]
pub enum Lingering {
    /// Stops moves aimed at it.
    Protect,
    /// Stops damaging moves aimed at it.
    Barricade,
    /// A hit leaves it with at least 1 HP.
    Endure,
    /// Its critical hits come more easily.
    FocusEnergy,
    /// Its move has half as much power again.
    HelpingHand,
    /// Its next Electric move has double power, which ends this.
    Charged,
    /// Nothing by itself: rolling moves ask for it.
    Curled,
    /// Nothing by itself: other moves ask for its layers.
    Stockpile,
    /// Its moves cannot miss.
    LockOn,
    /// Foes' moves with one target go to it.
    FollowMe,
    /// It regains 1/16 of its HP each round.
    AquaRing,
    /// It regains 1/16 of its HP each round, is on the ground and cannot leave or be forced out.
    Ingrain,
    /// It is off the ground, so Ground moves cannot hit it.
    MagnetRise,
    /// It is without its Flying type.
    Roosting,
    /// See [`Flag::Flattens`].
    Minimized,
    /// Its foes cannot use the moves that it knows.
    Imprison,
    /// It cannot use Support moves.
    Taunt,
    /// It cannot use the same move twice in a row.
    Torment,
    /// It cannot use the move that it had last used. Does not start if there is none.
    Disable,
    /// It can use only the move that it had last used. Does not start if there is none.
    Encore,
    /// It cannot use sound moves.
    Silenced,
    /// Each round it loses 1/8 of its HP to whoever stands in the seeder's place.
    LeechSeed,
    /// It loses 1/4 of its HP each round.
    Cursed,
    /// It falls asleep when this runs out.
    Drowsy,
    /// It is on the ground, so Ground moves can hit it.
    Grounded,
    /// It cannot switch or run while the trapper stays in battle.
    Trapped,
    /// As `Trapped`, and it loses 1/8 of its HP each round.
    Bound,
    /// Its ability does nothing.
    AbilitySuppressed,
    /// Its ability is replaced: it wakes, and cannot fall asleep.
    Insomnia,

    /// The side takes half damage from Physical moves.
    Reflect,
    /// The side takes half damage from Special moves.
    LightScreen,
    /// Foes cannot give the side a status.
    Safeguard,
    /// Foes cannot lower the side's stats.
    Mist,
    /// The side's Speed is doubled.
    Tailwind,
    /// Stops moves with raised priority.
    QuickGuard,
    /// Stops moves with several targets.
    WideGuard,
    /// Stops Support moves.
    CraftyShield,
    /// Stops damaging moves.
    MatBlock,
    /// When this runs out, whoever stands in the wisher's place regains half its HP.
    Wish,
    /// The next Pokémon to come in is fully healed, which ends this.
    HealingWish,
    /// A Pokémon that comes in loses 1/8 of its HP, times Rock's effectiveness.
    StealthRock,
    /// One that comes in on the ground loses 1/8, 1/6 or 1/4 of its HP, by layers.
    Spikes,
    /// One that comes in on the ground is poisoned, badly by two layers. A Poison type clears it.
    ToxicSpikes,
    /// One that comes in on the ground has its Speed lowered by 1.
    StickyWeb,

    /// Everyone is on the ground, and [`Flag::Airborne`] moves cannot be used.
    Gravity,
    /// Everyone wakes, and nobody can fall asleep.
    Uproar,
    /// Slower Pokémon move first.
    TrickRoom,
}

pub type LingeringSet = EnumSet<Lingering>;

/// What a lingering condition is attached to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// It ends when that Pokémon leaves the battle.
    Pokemon,
    Side,
    Field,
}

use Lingering::*;

impl Lingering {
    /// A move that starts one of these fails, or is harder, straight after another that did.
    pub const PROTECTIVE: LingeringSet =
        enum_set!(Protect | Barricade | Endure | QuickGuard | WideGuard | CraftyShield | MatBlock);
    pub const SCREENS: LingeringSet = enum_set!(Reflect | LightScreen);
    pub const HAZARDS: LingeringSet = enum_set!(StealthRock | Spikes | ToxicSpikes | StickyWeb);
    pub const TRAPS: LingeringSet = enum_set!(Trapped | Bound | Ingrain);
    /// What Baton Pass hands over.
    pub const PASSED_ON: LingeringSet = enum_set!(
        FocusEnergy | AquaRing | Ingrain | MagnetRise | LeechSeed | Cursed | AbilitySuppressed
    );

    pub fn scope(self) -> Scope {
        match self {
            Gravity | Uproar | TrickRoom => Scope::Field,
            Reflect | LightScreen | Safeguard | Mist | Tailwind | QuickGuard | WideGuard
            | CraftyShield | MatBlock | Wish | HealingWish | StealthRock | Spikes | ToxicSpikes
            | StickyWeb => Scope::Side,
            _ => Scope::Pokemon,
        }
    }

    /// How many rounds it lasts, counting the one in which it starts. `None` is until ended.
    pub fn rounds(self) -> Option<u8> {
        match self {
            _ if Self::PROTECTIVE.contains(self) => Some(1),
            HelpingHand | FollowMe | Roosting => Some(1),
            Drowsy | Wish | LockOn | Silenced => Some(2),
            Taunt | Encore | Uproar => Some(3),
            Disable | Tailwind | Bound => Some(4),
            Reflect | LightScreen | Safeguard | Mist | MagnetRise | Gravity | TrickRoom => Some(5),
            _ => None,
        }
    }

    pub fn max_layers(self) -> u8 {
        match self {
            FocusEnergy => 4,
            Spikes | Stockpile => 3,
            ToxicSpikes => 2,
            _ => 1,
        }
    }

    /// Whether this stops a foe's move that is aimed at its holder.
    pub fn blocks(self, category: Category, priority: i8, target: Target, flags: Flags) -> bool {
        let protectable = flags.contains(Flag::Protectable);
        match self {
            Protect => protectable,
            Barricade | MatBlock => protectable && category != Category::Support,
            QuickGuard => protectable && priority > 0,
            WideGuard => protectable && target.is_spread(),
            CraftyShield => category == Category::Support,
            _ => false,
        }
    }
}
