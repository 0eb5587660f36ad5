//! The rule of each lingering condition.

use enumset::enum_set;

use super::{
    Action, Bonus, Category, Clause, Condition, Effect, Flag, Fraction, Hook, Lingering, Moves,
    Portion, Response, Scale, Scope, Stat, Test, Trait, Trigger, Who, clauses, own,
};
use crate::status::{MAJOR, Status, Statuses};
use crate::types::Type;

/// All that a lingering condition does. What an ability or a held item could do too is in `clauses`.
#[derive(Debug)]
pub(crate) struct Rule {
    pub scope: Scope,
    pub rounds: Option<u8>,
    /// The round in which it starts does not count if its bearer has had its turn.
    pub counts_turns: bool,
    pub layers: u8,
    pub needs: Option<Need>,
    /// Starting it again ends it.
    pub toggles: bool,
    /// Starting it again starts its rounds afresh.
    pub renews: bool,
    /// Its starter has it too, and each is linked to the other.
    pub is_mutual: bool,
    pub bars: Option<Bar>,
    /// It stops a foe's move that is of all these classes.
    pub blocks: &'static [Moves],
    /// These moves do less.
    pub screens: Option<Moves>,
    /// These moves cannot miss its bearer, and are this much stronger.
    pub exposes: Option<(Moves, Fraction)>,
    /// It ends when its bearer has used one of these.
    pub spent_by: Option<Moves>,
    /// It ends as its bearer begins another move.
    pub lapses: bool,
    /// Its bearer is without this type.
    pub removes: Option<Type>,
    /// Its bearer has this type besides its own.
    pub adds: Option<Type>,
    pub clauses: &'static [Clause],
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
    /// A bearer that has yet to act in this round.
    TurnToCome,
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
    counts_turns: false,
    layers: 1,
    needs: None,
    toggles: false,
    renews: false,
    is_mutual: false,
    bars: None,
    blocks: &[],
    screens: None,
    exposes: None,
    spent_by: None,
    lapses: false,
    removes: None,
    adds: None,
    clauses: &[],
};

impl Lingering {
    #[rustfmt::skip]
    #[inline]
    pub(crate) fn rule(self) -> &'static Rule {
        use {Action::*, Hook::*, Lingering::*, Moves::*, Portion::*, Response::*, Trait::*, Trigger::*};
        use Test::{ByFoe, Inflicts, Is, Move};

        const BRIEF: Rule = Rule { rounds: Some(1), ..POKEMON };
        const SIDE: Rule = Rule { scope: Scope::Side, ..POKEMON };
        const FIELD: Rule = Rule { scope: Scope::Field, ..POKEMON };
        const PROTECTABLE: Moves = Flagged(Flag::Protectable);
        const SLEEP: Statuses = enum_set!(Status::Sleep);
        const ASLEEP: Test = Is(Condition::HasStatus(Who::User, SLEEP));
        const AILMENTS: Statuses = enum_set!(MAJOR | Status::DeadlyBurn | Status::Confusion);
        const SLOW: Test = Test::Ability("Slow Start");
        const BRITTLE: Test = Test::AnyType(enum_set!(Type::Water | Type::Steel));
        const WAKEFUL: &[Clause] = clauses![Has(Prevents).when(Inflicts(SLEEP)), On(Begin, Do(own(Cure(SLEEP))))];
        const MENDS: Hook = On(RoundEnd, Regain(Trickle(Fraction(1, 16))));
        const CHAFES: Hook = On(RoundEnd, Lose(Trickle(Fraction(1, 16))));
        const WEIGHS: &[Clause] = clauses![Has(Grounds), On(Begin, BringDown)];
        const NO_HEALING: Rule = Rule { bars: Some(Bar::Moves(Healing)), clauses: clauses![Has(Prevents).when(Test::Heals)], ..POKEMON };
        const HALF_AGAIN: Hook = Scales(Scale::Power, Fraction(3, 2));
        const A_THIRD: Hook = Scales(Scale::Power, Fraction(1, 3));
        const fn each_round(stats: super::Stats) -> Hook {
            On(RoundEnd, Do(own(ChangeStats(stats, -1))))
        }

        match self {
            // Guards.
            Protect => &Rule { blocks: &[PROTECTABLE], ..BRIEF },
            Barricade => &Rule { blocks: &[PROTECTABLE, Damaging], ..BRIEF },
            Endure => const { &Rule { clauses: clauses![Has(Endures)], ..BRIEF } },
            QuickGuard => &Rule { rounds: Some(1), blocks: &[PROTECTABLE, RaisedPriority], ..SIDE },
            WideGuard => &Rule { rounds: Some(1), blocks: &[PROTECTABLE, Moves::Spread], ..SIDE },
            CraftyShield => &Rule { rounds: Some(1), blocks: &[Support], ..SIDE },
            MatBlock => &Rule { rounds: Some(1), blocks: &[PROTECTABLE, Damaging], ..SIDE },
            Reflect => &Rule { rounds: Some(5), screens: Some(Sorted(Category::Physical)), ..SIDE },
            LightScreen => &Rule { rounds: Some(5), screens: Some(Sorted(Category::Special)), ..SIDE },
            AuroraVeil => &Rule { rounds: Some(5), screens: Some(Damaging), ..SIDE },
            Safeguard => const { &Rule { rounds: Some(5), clauses: clauses![Has(Prevents).when(Inflicts(AILMENTS)).when(ByFoe).unless(Test::Infiltrated)], ..SIDE } },
            Mist => const { &Rule { rounds: Some(5), clauses: clauses![Has(Prevents).when(Test::Lowers(Stat::STAGED)).when(ByFoe).unless(Test::Infiltrated)], ..SIDE } },
            LuckyChant => const { &Rule { rounds: Some(5), clauses: clauses![Has(NoCriticals)], ..SIDE } },
            Insomnia => &Rule { clauses: WAKEFUL, ..POKEMON },
            Uproar => &Rule { rounds: Some(3), clauses: WAKEFUL, ..FIELD },

            // Power and aim.
            HelpingHand | MeFirst => const { &Rule { clauses: clauses![HALF_AGAIN], ..BRIEF } },
            FlashFire => const { &Rule { clauses: clauses![HALF_AGAIN.on(Of(Type::Fire))], ..POKEMON } },
            Charged => const { &Rule {
                clauses: clauses![Scales(Scale::Power, Fraction(2, 1)).on(Of(Type::Electric))], spent_by: Some(AttacksOf(Type::Electric)), ..POKEMON
            } },
            MudSport => const { &Rule { rounds: Some(5), clauses: clauses![A_THIRD.on(Of(Type::Electric))], ..FIELD } },
            WaterSport => const { &Rule { rounds: Some(5), clauses: clauses![A_THIRD.on(Of(Type::Fire))], ..FIELD } },
            SlowStart => const { &Rule {
                rounds: Some(5), clauses: clauses![Scales(Scale::Power, Fraction::HALF).on(Sorted(Category::Physical)).when(SLOW), Adds(Bonus::Speed, -2).when(SLOW)], ..POKEMON
            } },
            Energised | Boosted => const { &Rule { clauses: clauses![
                Scales(Scale::Power, Fraction(13, 10)).on(Sorted(Category::Physical)).when(Test::Best(Stat::Attack)),
                Scales(Scale::Power, Fraction(13, 10)).on(Sorted(Category::Special)).when(Test::Best(Stat::SpecialAttack)),
                Scales(Scale::Damage, Fraction(10, 13)).on(Sorted(Category::Physical)).when(Test::Best(Stat::Defense)),
                Scales(Scale::Damage, Fraction(10, 13)).on(Sorted(Category::Special)).when(Test::Best(Stat::SpecialDefense)),
                Adds(Bonus::Speed, 1).when(Test::Best(Stat::Speed)),
            ], ..POKEMON } },
            LockOn => const { &Rule { rounds: Some(2), clauses: clauses![Has(NeverMisses)], ..POKEMON } },
            LaserFocus => const { &Rule { rounds: Some(2), renews: true, clauses: clauses![Has(SureCriticals)], ..POKEMON } },
            Minimized => &Rule { exposes: Some((Flagged(Flag::Flattens), Fraction(2, 1))), ..POKEMON },
            Exposed => &Rule { exposes: Some((All, Fraction(2, 1))), lapses: true, ..POKEMON },
            Identified => const { &Rule { clauses: clauses![Has(Unevasive), Has(Unveiled).when(Test::Against(Type::Ghost))], ..POKEMON } },
            MiracleEye => const { &Rule { clauses: clauses![Has(Unevasive), Has(Unveiled).when(Test::Against(Type::Dark))], ..POKEMON } },
            Tarred => const { &Rule { clauses: clauses![Adds(Bonus::Weakness, 1).on(Of(Type::Fire))], ..POKEMON } },

            // Who is hit, and when.
            FollowMe => const { &Rule { clauses: clauses![Has(DrawsMoves).when(ByFoe)], ..BRIEF } },
            RagePowder => const { &Rule { clauses: clauses![Has(DrawsMoves).when(ByFoe).unless(Test::OtherIsPowderProof)], ..BRIEF } },
            AllySwitch => &Rule { renews: true, is_mutual: true, ..BRIEF },
            MagicCoat => const { &Rule { clauses: clauses![Has(Bounces)], ..BRIEF } },
            Snatch => &BRIEF,
            AfterYou => const { &Rule { needs: Some(Need::TurnToCome), clauses: clauses![Adds(Bonus::Turn, 1)], ..BRIEF } },
            Quashed => const { &Rule { needs: Some(Need::TurnToCome), clauses: clauses![Adds(Bonus::Turn, -1)], ..BRIEF } },
            Quickened => const { &Rule { clauses: clauses![Adds(Bonus::Pace, 1)], ..BRIEF } },
            Unburdened => const { &Rule { clauses: clauses![Adds(Bonus::Speed, 2).unless(Is(Condition::HoldsItem(Who::User)))], ..POKEMON } },

            // Types and the ground.
            Roosting => &Rule { removes: Some(Type::Flying), ..BRIEF },
            Forested => const { &Rule { adds: Some(Type::Grass), clauses: clauses![On(Begin, Do(own(End(enum_set!(Haunted)))))], ..POKEMON } },
            Haunted => const { &Rule { adds: Some(Type::Ghost), clauses: clauses![On(Begin, Do(own(End(enum_set!(Forested)))))], ..POKEMON } },
            Electrified => const { &Rule { clauses: clauses![Retypes(Type::Electric)], ..BRIEF } },
            IonDeluge => const { &Rule { rounds: Some(1), clauses: clauses![Retypes(Type::Electric).on(Of(Type::Normal))], ..FIELD } },
            MagnetRise => const { &Rule { rounds: Some(5), clauses: clauses![Has(Floats)], ..POKEMON } },
            Telekinesis => const { &Rule { rounds: Some(3), exposes: Some((All, Fraction::ALL)), clauses: clauses![Has(Floats)], ..POKEMON } },
            Grounded => &Rule { needs: Some(Need::OffTheGround), clauses: WEIGHS, ..POKEMON },
            Gravity => &Rule { rounds: Some(5), bars: Some(Bar::Moves(Flagged(Flag::Airborne))), clauses: WEIGHS, ..FIELD },

            // Restrictions.
            Imprison => &Rule { bars: Some(Bar::FoesFromItsMoves), ..POKEMON },
            Taunt => &Rule { rounds: Some(3), counts_turns: true, bars: Some(Bar::Moves(Support)), ..POKEMON },
            Torment => &Rule { bars: Some(Bar::Repeats), ..POKEMON },
            Disable => &Rule { rounds: Some(4), counts_turns: true, needs: Some(Need::LastMove), bars: Some(Bar::LastMove), ..POKEMON },
            Encore => &Rule { rounds: Some(3), counts_turns: true, needs: Some(Need::LastMove), bars: Some(Bar::AllButLastMove), ..POKEMON },
            Winded => &Rule { rounds: Some(2), needs: Some(Need::LastMove), bars: Some(Bar::LastMove), ..POKEMON },
            Silenced => &Rule { rounds: Some(2), bars: Some(Bar::Moves(Flagged(Flag::Sound))), ..POKEMON },
            Loafing => &Rule { rounds: Some(2), bars: Some(Bar::Moves(All)), ..POKEMON },
            HealBlock => &Rule { rounds: Some(5), ..NO_HEALING },
            Deafened => &Rule { rounds: Some(2), ..NO_HEALING },
            KnockOutBan => &Rule { bars: Some(Bar::Moves(OneHit)), ..FIELD },
            Powdered => const { &Rule { clauses: clauses![Has(Fizzles).when(Move(Of(Type::Fire))), On(Foiled, Lose(Share(Fraction(1, 4))))], ..BRIEF } },
            Trapped => &Rule { needs: Some(Need::Trapper), ..POKEMON },
            NoRetreat => &POKEMON,
            FairyLock => &Rule { rounds: Some(2), ..FIELD },

            // Each round, or in the end.
            AquaRing => const { &Rule { clauses: clauses![MENDS], ..POKEMON } },
            Ingrain => const { &Rule { clauses: clauses![MENDS, Has(Grounds), Has(Prevents).when(Test::Does(ForceSwitch))], ..POKEMON } },
            LeechSeed => const { &Rule { clauses: clauses![On(RoundEnd, Feed(Share(Fraction(1, 8))))], ..POKEMON } },
            Mending => const { &Rule { clauses: clauses![On(RoundEnd, Regain(Share(Fraction(1, 16))))], ..POKEMON } },
            Sapped => const { &Rule { clauses: clauses![On(RoundEnd, Feed(Trickle(Fraction(1, 8))))], ..POKEMON } },
            Squeezed => const { &Rule { needs: Some(Need::Trapper), clauses: clauses![CHAFES, CHAFES], ..POKEMON } },
            Cursed => const { &Rule { clauses: clauses![On(RoundEnd, Lose(Share(Fraction(1, 4))))], ..POKEMON } },
            Bound => const { &Rule {
                rounds: Some(4), needs: Some(Need::Trapper), clauses: clauses![On(RoundEnd, Lose(Trickle(Fraction(1, 8))))], ..POKEMON
            } },
            Nightmare => const { &Rule { clauses: clauses![
                On(RoundEnd, Lose(Share(Fraction(1, 4)))).when(ASLEEP),
                On(RoundEnd, Do(own(End(enum_set!(Nightmare))))).unless(ASLEEP),
            ], ..POKEMON } },
            SaltCure => const { &Rule { clauses: clauses![
                On(RoundEnd, Lose(Share(Fraction(1, 4)))).when(BRITTLE),
                On(RoundEnd, Lose(Trickle(Fraction(1, 8)))).unless(BRITTLE),
            ], ..POKEMON } },
            Octolock => const { &Rule { needs: Some(Need::Trapper), clauses: clauses![each_round(enum_set!(Stat::Defense | Stat::SpecialDefense))], ..POKEMON } },
            Syrup => const { &Rule { rounds: Some(3), clauses: clauses![each_round(enum_set!(Stat::Speed))], ..POKEMON } },
            Drowsy => const { &Rule {
                rounds: Some(2), needs: Some(Need::OpenTo(Status::Sleep)), clauses: clauses![On(Expiry, Do(own(Inflict(Status::Sleep))))], ..POKEMON
            } },
            PerishSong => const { &Rule { rounds: Some(4), clauses: clauses![On(Expiry, Do(own(Faint)))], ..POKEMON } },
            Wish => const { &Rule { rounds: Some(2), clauses: clauses![On(Expiry, Regain(OfOthers(Fraction::HALF)))], ..SIDE } },

            // Answers to a hit.
            DestinyBond => const { &Rule { lapses: true, clauses: clauses![On(KnockedOut, Do(Effect::new(Faint)))], ..POKEMON } },
            Grudge => const { &Rule { lapses: true, clauses: clauses![On(KnockedOut, Do(Effect::new(DrainPp(u8::MAX))))], ..POKEMON } },
            Rage => const { &Rule { lapses: true, clauses: clauses![On(Hit, Do(own(ChangeStats(enum_set!(Stat::Attack), 1))))], ..POKEMON } },

            // For whoever comes in.
            HealingWish => const { &Rule { needs: Some(Need::Reserve), clauses: clauses![On(Entry, Refresh)], ..SIDE } },
            StealthRock => const { &Rule { clauses: clauses![On(Entry, Lose(Typed(Type::Rock)))], ..SIDE } },
            Spikes => const { &Rule { layers: 3, clauses: clauses![On(Landing, Lose(Layered))], ..SIDE } },
            ToxicSpikes => const { &Rule { layers: 2, clauses: clauses![
                On(Landing, Do(own(End(enum_set!(ToxicSpikes))))).when(Is(Condition::IsType(Who::User, Type::Poison))),
                On(Landing, ByLayers(&[Inflict(Status::Poison), Inflict(Status::BadPoison)])),
            ], ..SIDE } },
            StickyWeb => const { &Rule { clauses: clauses![On(Landing, Do(own(ChangeStats(enum_set!(Stat::Speed), -1))))], ..SIDE } },

            // Marks, which a move's or an ability's conditions ask for.
            Curled => &POKEMON,
            Hangry => &Rule { toggles: true, ..POKEMON },
            Stockpile => &Rule { layers: 3, ..POKEMON },

            // The interpreter's `stats` and `hits` ask for these by name.
            Substitute | Transformed => &POKEMON,
            Lightened => &Rule { layers: 10, ..POKEMON },
            PowerTrick => &Rule { toggles: true, ..POKEMON },
            PowerSplit | GuardSplit => &Rule { renews: true, is_mutual: true, ..POKEMON },
            SpeedSwap => &Rule { toggles: true, is_mutual: true, ..POKEMON },
            WonderRoom => &Rule { rounds: Some(5), toggles: true, ..FIELD },

            // Critical hits, speed, turn order, abilities and items are each game's own, so it asks for these.
            FocusEnergy => &Rule { layers: 4, ..POKEMON },
            Tailwind => &Rule { rounds: Some(4), ..SIDE },
            TrickRoom | MagicRoom => &Rule { rounds: Some(5), toggles: true, ..FIELD },
            AbilitySuppressed => &POKEMON,
            Embargo => &Rule { rounds: Some(5), ..POKEMON },
        }
    }
}
