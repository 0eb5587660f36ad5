//! What outlasts the move that caused it, other than statuses, stat changes, weather and terrain.
//!
//! Each has one row in [`Lingering::rule`], which is all of its rule, and its words in
//! [`meaning`](super::meaning). The figures are the video games', which each game scales to its own.

use enumset::{EnumSet, EnumSetType, enum_set};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoStaticStr};

use super::{
    Action, Category, Condition, Flag, Flags, Fraction, Hook, MoveFacts, Moves, Passive, Portion,
    Response, Source, Stat, Target, Trigger, Who, own,
};
use crate::status::{MAJOR, Status, Statuses};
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

/// All that a lingering condition does. What an ability or a held item could do too is in `hooks`.
#[derive(Debug)]
pub(crate) struct Rule {
    pub scope: Scope,
    pub rounds: Option<u8>,
    pub layers: u8,
    pub needs: Option<Need>,
    /// Starting it again ends it.
    pub toggles: bool,
    pub bars: Option<Bar>,
    /// It stops a foe's move that is of all these classes.
    pub blocks: &'static [Moves],
    /// Moves of this category do less.
    pub screens: Option<Category>,
    /// These moves cannot miss its bearer, and are this much stronger.
    pub exposes: Option<(Moves, Fraction)>,
    /// It ends when its bearer uses one of these.
    pub spent_by: Option<Moves>,
    /// Its bearer is without this type.
    pub removes: Option<Type>,
    pub hooks: &'static [Hook],
}

/// What a condition cannot start without.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    /// A starter that can fight, and a bearer that is no Ghost.
    Trapper,
    /// A bearer that could be given this status.
    OpenTo(Status),
    /// A move that its bearer has used. The condition is linked to that, and not to its starter.
    LastMove,
    /// A team-mate on the bench.
    Reserve,
    OffTheGround,
}

/// The moves that a condition keeps its bearer from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bar {
    Moves(Moves),
    Repeats,
    LastMove,
    AllButLastMove,
    /// None, but its foes cannot use the moves that it knows.
    FoesFromItsMoves,
}

const POKEMON: Rule = Rule {
    scope: Scope::Pokemon,
    rounds: None,
    layers: 1,
    needs: None,
    toggles: false,
    bars: None,
    blocks: &[],
    screens: None,
    exposes: None,
    spent_by: None,
    removes: None,
    hooks: &[],
};

use Lingering::*;

impl Lingering {
    /// A move that starts one of these fails, or is harder, straight after another that did.
    pub const PROTECTIVE: LingeringSet =
        enum_set!(Protect | Barricade | Endure | QuickGuard | WideGuard | CraftyShield | MatBlock);
    /// What Brick Break ends.
    pub const SCREENS: LingeringSet = enum_set!(Reflect | LightScreen);
    /// What waits for whoever comes in.
    pub const HAZARDS: LingeringSet = enum_set!(StealthRock | Spikes | ToxicSpikes | StickyWeb);
    /// What keeps a Pokémon from switching or running.
    pub const TRAPS: LingeringSet = enum_set!(Trapped | Bound | Ingrain);
    /// What Baton Pass hands over.
    pub const PASSED_ON: LingeringSet = enum_set!(
        FocusEnergy | AquaRing | Ingrain | MagnetRise | LeechSeed | Cursed | AbilitySuppressed
    );

    /// These end when their starter leaves.
    pub(crate) const HOLDS: LingeringSet = enum_set!(Trapped | Bound);
    pub(crate) const WISHES: LingeringSet = enum_set!(Wish | HealingWish);

    #[rustfmt::skip]
    #[inline]
    pub(crate) fn rule(self) -> &'static Rule {
        use {Action::*, Hook::*, Moves::*, Portion::*, Response::*, Trigger::*};
        const SIDE: Rule = Rule { scope: Scope::Side, ..POKEMON };
        const FIELD: Rule = Rule { scope: Scope::Field, ..POKEMON };
        const PROTECTABLE: Moves = Flagged(Flag::Protectable);
        const SLEEP: Statuses = enum_set!(Status::Sleep);
        const AILMENTS: Statuses = enum_set!(MAJOR | Status::DeadlyBurn | Status::Confusion);
        const WAKEFUL: &[Hook] = &[Prevents(SLEEP), On(Begin, Do(own(Cure(SLEEP))))];
        const MENDS: Hook = On(RoundEnd, Regain(Trickle(Fraction(1, 16))));
        const WEIGHS: &[Hook] = &[Grounds, On(Begin, BringDown)];
        match self {
            Protect => &Rule { rounds: Some(1), blocks: &[PROTECTABLE], ..POKEMON },
            Barricade => &Rule { rounds: Some(1), blocks: &[PROTECTABLE, Damaging], ..POKEMON },
            Endure => &Rule { rounds: Some(1), hooks: &[Endures], ..POKEMON },
            HelpingHand => &Rule { rounds: Some(1), hooks: &[Boosts(All, Fraction(3, 2), None)], ..POKEMON },
            Charged => &Rule {
                hooks: &[Boosts(Of(Type::Electric), Fraction(2, 1), None)],
                spent_by: Some(AttacksOf(Type::Electric)), ..POKEMON
            },
            LockOn => &Rule { rounds: Some(2), hooks: &[NeverMisses], ..POKEMON },
            FollowMe => &Rule { rounds: Some(1), hooks: &[DrawsMoves], ..POKEMON },
            AquaRing => &Rule { hooks: &[MENDS], ..POKEMON },
            Ingrain => &Rule { hooks: &[MENDS, Grounds, Anchors], ..POKEMON },
            MagnetRise => &Rule { rounds: Some(5), hooks: &[Floats], ..POKEMON },
            Roosting => &Rule { rounds: Some(1), removes: Some(Type::Flying), ..POKEMON },
            Minimized => &Rule { exposes: Some((Flagged(Flag::Flattens), Fraction(2, 1))), ..POKEMON },
            Imprison => &Rule { bars: Some(Bar::FoesFromItsMoves), ..POKEMON },
            Taunt => &Rule { rounds: Some(3), bars: Some(Bar::Moves(Support)), ..POKEMON },
            Torment => &Rule { bars: Some(Bar::Repeats), ..POKEMON },
            Disable => &Rule { rounds: Some(4), needs: Some(Need::LastMove), bars: Some(Bar::LastMove), ..POKEMON },
            Encore => &Rule { rounds: Some(3), needs: Some(Need::LastMove), bars: Some(Bar::AllButLastMove), ..POKEMON },
            Silenced => &Rule { rounds: Some(2), bars: Some(Bar::Moves(Flagged(Flag::Sound))), ..POKEMON },
            LeechSeed => &Rule { hooks: &[On(RoundEnd, Feed(Share(Fraction(1, 8))))], ..POKEMON },
            Cursed => &Rule { hooks: &[On(RoundEnd, Lose(Share(Fraction(1, 4))))], ..POKEMON },
            Drowsy => const { &Rule {
                rounds: Some(2), needs: Some(Need::OpenTo(Status::Sleep)),
                hooks: &[On(Expiry, Do(own(Inflict(Status::Sleep))))], ..POKEMON
            } },
            Grounded => &Rule { needs: Some(Need::OffTheGround), hooks: WEIGHS, ..POKEMON },
            Trapped => &Rule { needs: Some(Need::Trapper), ..POKEMON },
            Bound => &Rule {
                rounds: Some(4), needs: Some(Need::Trapper),
                hooks: &[On(RoundEnd, Lose(Trickle(Fraction(1, 8))))], ..POKEMON
            },
            Insomnia => &Rule { hooks: WAKEFUL, ..POKEMON },

            Reflect => &Rule { rounds: Some(5), screens: Some(Category::Physical), ..SIDE },
            LightScreen => &Rule { rounds: Some(5), screens: Some(Category::Special), ..SIDE },
            Safeguard => &Rule { rounds: Some(5), hooks: &[PreventsFromFoes(AILMENTS)], ..SIDE },
            Mist => &Rule { rounds: Some(5), hooks: &[KeepsStats], ..SIDE },
            QuickGuard => &Rule { rounds: Some(1), blocks: &[PROTECTABLE, RaisedPriority], ..SIDE },
            WideGuard => &Rule { rounds: Some(1), blocks: &[PROTECTABLE, Spread], ..SIDE },
            CraftyShield => &Rule { rounds: Some(1), blocks: &[Support], ..SIDE },
            MatBlock => &Rule { rounds: Some(1), blocks: &[PROTECTABLE, Damaging], ..SIDE },
            Wish => &Rule { rounds: Some(2), hooks: &[On(Expiry, Regain(Share(Fraction::HALF)))], ..SIDE },
            HealingWish => &Rule { needs: Some(Need::Reserve), hooks: &[On(Entry, Refresh)], ..SIDE },
            StealthRock => &Rule { hooks: &[On(Entry, Lose(Typed(Type::Rock)))], ..SIDE },
            Spikes => &Rule { layers: 3, hooks: &[On(Landing, Lose(Layered))], ..SIDE },
            ToxicSpikes => const { &Rule { layers: 2, hooks: &[
                On(Landing, Do(own(End(enum_set!(ToxicSpikes))).when(Condition::IsType(Who::User, Type::Poison)))),
                On(Landing, ByLayers(&[Inflict(Status::Poison), Inflict(Status::BadPoison)])),
            ], ..SIDE } },
            StickyWeb => const { &Rule { hooks: &[On(Landing, Do(own(ChangeStats(enum_set!(Stat::Speed), -1))))], ..SIDE } },

            Gravity => &Rule { rounds: Some(5), bars: Some(Bar::Moves(Flagged(Flag::Airborne))), hooks: WEIGHS, ..FIELD },
            Uproar => &Rule { rounds: Some(3), hooks: WAKEFUL, ..FIELD },

            // Marks, which a move's conditions ask for.
            Curled => &POKEMON,
            Stockpile => &Rule { layers: 3, ..POKEMON },
            // Critical hits, speed, turn order and abilities are each game's own, so it asks for these.
            FocusEnergy => &Rule { layers: 4, ..POKEMON },
            Tailwind => &Rule { rounds: Some(4), ..SIDE },
            TrickRoom => &Rule { rounds: Some(5), toggles: true, ..FIELD },
            AbilitySuppressed => &POKEMON,
        }
    }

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
            name: "",
            kind: Type::Typeless,
            category,
            is_damaging: category != Category::Support,
            priority,
            target,
            flags,
            effects: &[],
        };
        let classes = self.rule().blocks;
        !classes.is_empty() && classes.iter().all(|moves| moves.include(used))
    }

    #[inline]
    pub(crate) fn passive(self) -> Passive {
        Passive::new(Source::Lingering(self), self.rule().hooks)
    }

    pub(crate) fn is_brief(self) -> bool {
        self.rounds() == Some(1)
    }

    pub(crate) fn acts_on_expiry(self) -> bool {
        (self.rule().hooks.iter()).any(|hook| matches!(hook, Hook::On(Trigger::Expiry, _)))
    }
}
