//! What is simply true of a bearer. The rule that each one bends asks for it by name.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trait {
    // Against what others do.
    /// The action does not happen to the bearer.
    Prevents,
    /// The move does not affect the bearer.
    Blocks,
    /// A reflectable move goes back to its user.
    Bounces,
    /// The hit does no damage.
    Cushions,
    /// A hit leaves the bearer at least 1 HP.
    Endures,
    /// The move is not very effective, whatever the type chart says.
    Resists,
    /// The move goes to the bearer, if it has one target.
    DrawsMoves,
    Floats,
    NoCriticals,
    /// A hit's side effects do not fall on the bearer.
    NoSideEffects,
    /// The other's stat changes do not count in a hit between the two.
    Unaware,
    /// Its raises are drops, and its drops raises.
    Contrary,
    /// Whoever drains it is hurt instead.
    Oozes,

    // Of the bearer's own moves.
    NeverMisses,
    SureCriticals,
    /// It cannot be chosen.
    Forbids,
    /// It fails as it is used.
    Fizzles,
    /// The first that it uses is the only one until it leaves.
    Fixates,
    SkipsCharge,
    /// Screens, substitutes, Safeguard and Mist do not stop it.
    Infiltrates,
    PassesProtection,
    /// Abilities that would shield its target do not.
    BreaksMolds,
    /// Nothing draws it away.
    Unerring,
    /// The target's evasion does not count.
    KeenEyed,
    /// The type's immunity does not count.
    Unveils,
    /// Any type can be poisoned.
    Corrodes,
    NoContact,
    NoRecoil,
    /// It has no side effects.
    ShedsSideEffects,
    /// Its effects have two chances.
    StrikesTwice,

    // Of the bearer itself.
    /// The bearer is on the ground, whatever would lift it.
    Grounds,
    /// Moves cannot miss it.
    Unguarded,
    /// Its evasion does not count.
    Unevasive,
    /// Its type's immunity does not count.
    Unveiled,
    /// Only hits cost it HP.
    Unharmed,
    Weatherproof,
    AvoidsHazards,
    /// Poison heals it.
    ThrivesOnPoison,
    /// Its sleep passes twice as fast.
    WakesEarly,
    /// It cannot switch or run.
    Snared,
    SlipsTraps,
    /// It always gets away from wild Pokémon.
    Escapes,
    /// It cannot eat a berry.
    Nervous,
    /// Auras weaken its moves.
    BreaksAuras,
    /// See [`Fact::Polarised`](crate::effects::Fact::Polarised).
    Polar,

    // Of the passive as a whole. These have no tests, but for `Bonded`.
    SuppressesWeather,
    /// Others' abilities do nothing.
    Neutralizes,
    /// Its bearer's item does nothing.
    Clumsy,
    /// Nothing changes, suppresses or ignores its bearer's ability.
    GuardsAbility,
    /// No move ignores it.
    Unbreakable,
    /// It cannot be copied, replaced or suppressed.
    Innate,
    /// It cannot be copied.
    Inimitable,
    /// It acts once each time that its bearer comes in.
    OncePerStay,
    /// It asks about genders, so those must be known.
    Gendered,
    /// It cannot be taken away.
    Bonded,
    /// An item is used up when it acts, and an ability acts once in a battle.
    SingleUse,
}
