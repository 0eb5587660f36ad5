//! What outlasts the move that caused it, other than statuses, stat changes, weather and terrain.
//!
//! Each has one row in [`rule`](super::rule), which is all of its rule, and its words in
//! [`meaning`](super::meaning). The figures are the video games', which each game scales to its own.

use enumset::{EnumSet, EnumSetType, enum_set};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoStaticStr};

use super::{Category, Flags, MoveFacts, Target};
use crate::types::Type;

/// A condition that stays on a Pokémon, a side or the field.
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
    /// When this runs out, whoever stands in the wisher's place regains half the wisher's HP.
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
    /// A decoy with a quarter of its HP takes hits, and stops Support moves.
    Substitute,
    /// Whoever knocks it out before its next move faints too.
    DestinyBond,
    /// Whoever knocks it out before its next move loses all its PP.
    Grudge,
    /// It faints when this runs out.
    PerishSong,
    /// Each hit before its next move raises its Attack.
    Rage,
    /// Until its next move, hits on it cannot miss and have double power.
    Exposed,
    /// It loses 1/4 of its HP each round, for as long as it sleeps.
    Nightmare,
    /// Its defences fall each round while the starter stays.
    Octolock,
    /// Its Speed falls each round while the starter stays.
    Syrup,
    /// It loses 1/8 of its HP each round, or 1/4 as a Water or Steel type.
    SaltCure,
    /// Fire is one step more effective against it.
    Tarred,
    /// Its Fire move blows up, and costs it 1/4 of its HP.
    Powdered,
    /// Its evasion does not count, nor do a Ghost's immunities.
    Identified,
    /// Its evasion does not count, nor does a Dark type's immunity.
    MiracleEye,
    /// It is off the ground, and moves cannot miss it.
    Telekinesis,
    /// It has the Grass type too.
    Forested,
    /// It has the Ghost type too.
    Haunted,
    /// Its move is Electric.
    Electrified,
    /// It cannot be healed, or use healing moves.
    HealBlock,
    /// A short `HealBlock`.
    Deafened,
    /// Its held item does nothing.
    Embargo,
    /// It cannot use its last move in its next turn.
    Winded,
    /// It cannot switch or run.
    NoRetreat,
    /// Its hits are critical.
    LaserFocus,
    /// It is 100 kg lighter for each layer.
    Lightened,
    /// Its Attack and Defense have traded places.
    PowerTrick,
    /// It and the starter have the mean of their attacking stats.
    PowerSplit,
    /// It and the starter have the mean of their defences.
    GuardSplit,
    /// It and the starter have each other's Speed.
    SpeedSwap,
    /// It has another's stats and moves.
    Transformed,
    /// It sends back [`Reflectable`](super::Flag::Reflectable) moves.
    MagicCoat,
    /// It steals the next [`Snatchable`](super::Flag::Snatchable) move.
    Snatch,
    /// As `FollowMe`, but for foes that are proof against powder.
    RagePowder,
    /// Foes' moves at it go to the starter, and those at the starter to it.
    AllySwitch,
    /// It acts next.
    AfterYou,
    /// It acts last.
    Quashed,
    /// It acts first among moves of its priority.
    Quickened,
    /// Its move has half as much power again, having been taken from a foe.
    MeFirst,
    /// Its Fire moves have half as much power again.
    FlashFire,
    /// It is twice as fast while it holds no item.
    Unburdened,
    /// Its Attack and Speed are halved.
    SlowStart,
    /// It cannot use a move.
    Loafing,
    /// Its best stat is boosted, for as long as its ability keeps this up.
    Energised,
    /// Its best stat is boosted.
    Boosted,
    /// Nothing by itself: Aura Wheel asks for it.
    Hangry,
    /// The side takes half damage.
    AuroraVeil,
    /// No hit on the side is critical.
    LuckyChant,
    /// Nobody can switch or run.
    FairyLock,
    /// Normal moves are Electric.
    IonDeluge,
    /// Electric moves have a third of their power.
    MudSport,
    /// Fire moves have a third of their power.
    WaterSport,
    /// Held items do nothing.
    MagicRoom,
    /// Everyone's two defences have traded places.
    WonderRoom,
    /// The house rule under which one-hit knock-outs cannot be used.
    KnockOutBan,
    /// It loses 1/8 of its HP each round while the starter stays. In Expeditions that is two dice.
    Squeezed,
    /// It regains 1/16 of its HP each round. In Expeditions that is 1 HP, with no die.
    Mending,
    /// As `LeechSeed`, but in Expeditions it takes a die's success.
    Sapped,
}

/// A set of them.
pub type LingeringSet = EnumSet<Lingering>;

/// What a lingering condition is attached to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// It ends when that Pokémon leaves the battle.
    Pokemon,
    /// It stays, whoever comes in.
    Side,
    /// It holds for both sides.
    Field,
}

use Lingering::*;

impl Lingering {
    /// A move that starts one of these fails, or is harder, straight after another that did.
    pub const PROTECTIVE: LingeringSet =
        enum_set!(Protect | Barricade | Endure | QuickGuard | WideGuard | CraftyShield | MatBlock);
    /// What Brick Break ends.
    pub const SCREENS: LingeringSet = enum_set!(Reflect | LightScreen | AuroraVeil);
    /// What waits for whoever comes in.
    pub const HAZARDS: LingeringSet = enum_set!(StealthRock | Spikes | ToxicSpikes | StickyWeb);
    /// What keeps a Pokémon from switching or running.
    pub const TRAPS: LingeringSet = enum_set!(Trapped | Bound | Ingrain | NoRetreat | FairyLock);
    /// What Baton Pass hands over.
    pub const PASSED_ON: LingeringSet = enum_set!(
        FocusEnergy
            | AquaRing
            | Ingrain
            | MagnetRise
            | LeechSeed
            | Cursed
            | AbilitySuppressed
            | Substitute
            | PerishSong
            | Embargo
            | HealBlock
            | Deafened
            | PowerTrick
            | Telekinesis
    );
    /// These end when their starter leaves.
    pub(crate) const HOLDS: LingeringSet =
        enum_set!(Trapped | Bound | Octolock | Syrup | Uproar | Squeezed);
    pub(crate) const WISHES: LingeringSet = enum_set!(Wish | HealingWish);
    /// Under these a Pokémon's own ability does nothing.
    pub(crate) const ABILITY_LOSSES: LingeringSet = enum_set!(AbilitySuppressed | Insomnia);

    /// What it is attached to.
    pub fn scope(self) -> Scope {
        self.rule().scope
    }

    /// How many rounds it lasts, counting the one in which it starts. `None` is until ended.
    pub fn rounds(self) -> Option<u8> {
        self.rule().rounds
    }

    /// How often it can be started on top of itself.
    pub fn max_layers(self) -> u8 {
        self.rule().layers
    }

    /// Whether this stops a foe's move that is aimed at its holder.
    pub fn blocks(self, category: Category, priority: i8, target: Target, flags: Flags) -> bool {
        let used = MoveFacts {
            category,
            is_damaging: category != Category::Support,
            priority,
            target,
            flags,
            ..MoveFacts::new("", Type::Typeless, &[])
        };
        let classes = self.rule().blocks;
        !classes.is_empty() && classes.iter().all(|moves| moves.include(&used))
    }

    pub(crate) fn is_brief(self) -> bool {
        self.rounds() == Some(1)
    }
}
