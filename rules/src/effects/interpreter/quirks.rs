//! Where the games run the same effect differently, for no reason of their units.
//!
//! Each is a departure from the plain rule, and docs/common-rules.md lists them all.

use enumset::{EnumSet, EnumSetType};

pub type Quirks = EnumSet<Quirk>;

#[derive(Debug, EnumSetType)]
pub enum Quirk {
    /// Stat changes, types and lingering conditions can be given to a Pokémon on the bench.
    ReachesTheBench,
    /// The conditions of an effect on a team or on everyone are about the move's first target.
    GroupsFollowTheTarget,
    /// What stops an effect that has only a chance goes unsaid.
    HidesFailedChances,
    /// Draining, recoil and trapping oneself ignore their chance, and draining is never futile.
    SureSelfEffects,
    /// HP that a user pays is lost "from the effort".
    NamesCosts,
    /// A status that a Support move gives its user is a price, as for Rest, and not its purpose.
    OwnStatusIsAPrice,
    /// A damaging move forces nobody out if its target is wild, whoever was to leave.
    WildTargetsStopPushes,
    /// The user faints for a Healing Wish even if none is made.
    PaysForAnyWish,
    /// A Healing Wish ends unremarked, and cures only the major statuses.
    ModestHealingWish,
    /// Where Safeguard and something else both keep a status off, Safeguard is named.
    NamesSafeguardFirst,
    /// What lasts one round can be started again within it.
    RestartsGuards,
    /// A second Trick Room fails, and does not end the first.
    NoToggling,
    /// Ghosts can be trapped, and so can the target of a trapper that has fainted.
    TrapsAnyone,
    /// A sleeping Pokémon can be made drowsy.
    DrowsyWhileAsleep,
    /// Whenever any condition starts, those who cannot fall asleep wake.
    WakesAtEveryStart,
    /// Mist does not stop Sticky Web.
    HazardsIgnoreMist,
    /// A Poison type that fainted as it came in still clears Toxic Spikes.
    FaintedMeetHazards,
    /// Leech Seed hurts even while nobody is in the seeder's place.
    FeedsNobody,
    /// Of what runs out together, the endings are told before anything acts.
    TellsEndingsFirst,
}
