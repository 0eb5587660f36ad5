//! The passing of turns and rounds.

use super::Play;
use crate::battle::{PokemonId, Side};
use crate::effects::{Action, Flags, Fraction, Lingering};
use crate::levelled::{Event, Holder, Mechanics};
use crate::status::Status;

impl<G: Mechanics> Play<'_, '_, G> {
    /// Opens a Pokémon's turn, whatever it or its trainer then does with it.
    pub fn begin_turn(&mut self, pokemon: PokemonId) {
        if !G::SIMULTANEOUS {
            self.end_those_of(pokemon, |kind| kind.rounds() == Some(1));
        }
        let history = &mut self.combatant(pokemon).stay.history;
        (history.moved_this_turn, history.began_guarded) = (false, history.guarded);
    }

    /// Closes it. A turn without a move breaks a commitment, a streak and a run of Protects.
    pub fn end_turn(&mut self, pokemon: PokemonId) {
        let stay = &mut self.combatant(pokemon).stay;
        if !stay.on_field {
            return;
        }
        let history = &mut stay.history;
        (history.had_a_turn, history.acted_this_round) = (true, true);
        history.began_guarded = false;
        if !G::SIMULTANEOUS {
            history.last_hit = None;
        }
        if !history.moved_this_turn {
            (history.streak, history.guarded, history.failed) = (0, false, false);
            (stay.commitment, stay.hiding) = (None, None);
        }
    }

    /// Runs the lingering conditions and counts a round off each. Statuses are the game's to run.
    pub fn end_round(&mut self) {
        for trainer in self.arena().roster.trainers() {
            if let Some(pokemon) = self.arena().roster.fighter(trainer) {
                self.linger_on(pokemon);
                let stay = &mut self.combatant(pokemon).stay;
                (stay.plan, stay.history.acted_this_round) = (None, false);
                if G::SIMULTANEOUS {
                    stay.history.last_hit = None;
                }
                self.tick(Holder::Pokemon(pokemon));
            }
        }
        for holder in [
            Holder::Side(Side::First),
            Holder::Side(Side::Second),
            Holder::Field,
        ] {
            self.tick(holder);
        }
        self.game.arena_mut().last_flags = Flags::empty();
        self.reconcile();
    }

    fn linger_on(&mut self, pokemon: PokemonId) {
        for kind in self.arena()[pokemon].stay.lingering.set() {
            match kind {
                Lingering::AquaRing | Lingering::Ingrain => {
                    self.heal_share(pokemon, Fraction(1, 16), kind.into());
                }
                Lingering::LeechSeed => {
                    let link = self.arena()[pokemon].stay.lingering.link(kind);
                    if let Some(seeder) = self.in_the_place_of(link) {
                        let drained = self.hurt_share(pokemon, Fraction(1, 8), kind.into());
                        self.heal(seeder, drained, Some(kind.into()));
                    }
                }
                Lingering::Cursed => {
                    self.hurt_share(pokemon, Fraction(1, 4), "the curse");
                }
                Lingering::Bound => {
                    self.hurt_share(pokemon, Fraction(1, 8), "being bound");
                }
                _ => {}
            }
        }
    }

    fn in_the_place_of(&self, link: Option<u8>) -> Option<PokemonId> {
        let roster = &self.arena().roster;
        roster.fighter(roster[PokemonId(link?)].trainer)
    }

    fn tick(&mut self, holder: Holder) {
        let tracker = self.tracker(holder);
        let wisher = tracker.link(Lingering::Wish);
        for kind in tracker.tick() {
            match (kind, holder) {
                (Lingering::Drowsy, Holder::Pokemon(pokemon)) => {
                    self.attempt(Action::Inflict(Status::Sleep), pokemon, pokemon);
                }
                (Lingering::Wish, _) => {
                    if let Some(pokemon) = self.in_the_place_of(wisher) {
                        self.heal_share(pokemon, Fraction::HALF, kind.into());
                    }
                }
                _ => self.tell_expiry(holder, kind),
            }
        }
    }

    /// What lasts a single round ends unremarked.
    pub(super) fn tell_expiry(&mut self, holder: Holder, kind: Lingering) {
        if kind.rounds() != Some(1) {
            self.tell(|| Event::Ended { holder, kind });
        }
    }
}
