//! What outlasts a move, other than statuses and stat changes. Only Trap is the rulebook's; the
//! other meanings are our own, scaled to Pokémon with a handful of HP.

use super::event::Holder;
use super::outcome::Obstacle;
use super::scene::Blow;
use super::state::SideState;
use super::sum::any_success;
use super::{Event, Expeditions, Roll, Table};
use crate::battle::{PokemonId, RollKind, Side};
use crate::effects::{Hiding, Lingering, LingeringSet, Lingerings, Scope, Stat};
use crate::expeditions::sheet::STATUSES;
use crate::status::Status;
use crate::types::Type;

const WISH_HP: u32 = 3;

impl Expeditions {
    pub(super) fn has(&self, pokemon: PokemonId, kind: Lingering) -> bool {
        self[pokemon].stance.lingering.has(kind)
    }

    pub(super) fn side(&self, pokemon: PokemonId) -> &SideState {
        &self.field.sides[self.roster[pokemon].side.index()]
    }

    pub(super) fn side_mut(&mut self, pokemon: PokemonId) -> &mut SideState {
        &mut self.field.sides[self.roster[pokemon].side.index()]
    }

    fn holder(&self, scope: Scope, on: PokemonId) -> Holder {
        match scope {
            Scope::Pokemon => Holder::Pokemon(on),
            Scope::Side => Holder::Side(self.roster[on].side),
            Scope::Field => Holder::Field,
        }
    }

    fn holders(&self, on: PokemonId) -> [Holder; 3] {
        [Scope::Pokemon, Scope::Side, Scope::Field].map(|scope| self.holder(scope, on))
    }

    pub(super) fn held_by(&self, holder: Holder) -> &Lingerings {
        match holder {
            Holder::Pokemon(pokemon) => &self[pokemon].stance.lingering,
            Holder::Side(side) => &self.field.sides[side.index()].lingering,
            Holder::Field => &self.field.lingering,
        }
    }

    fn held_by_mut(&mut self, holder: Holder) -> &mut Lingerings {
        match holder {
            Holder::Pokemon(pokemon) => &mut self[pokemon].stance.lingering,
            Holder::Side(side) => &mut self.field.sides[side.index()].lingering,
            Holder::Field => &mut self.field.lingering,
        }
    }

    /// Whether the side's `ward` keeps a foe's effect off the Pokémon.
    pub(super) fn is_warded(&self, ward: Lingering, user: PokemonId, on: PokemonId) -> bool {
        self.side(on).lingering.has(ward) && self.are_foes(user, on)
    }

    pub(super) fn is_grounded(&self, pokemon: PokemonId) -> bool {
        let floats =
            self.typing(pokemon).has(Type::Flying) || self.has(pokemon, Lingering::MagnetRise);
        !floats
            || self.has(pokemon, Lingering::Grounded)
            || self.has(pokemon, Lingering::Ingrain)
            || self.field.lingering.has(Lingering::Gravity)
    }

    pub(super) fn obstacle_to_start(
        &self,
        kind: Lingering,
        blow: Blow,
        on: PokemonId,
    ) -> Option<Obstacle> {
        let is_free = self.held_by(self.holder(kind.scope(), on)).can_start(kind);
        let can_start = match kind {
            _ if kind.scope() == Scope::Pokemon && !self.roster.is_fighting(on) => false,
            Lingering::Grounded => {
                is_free && (!self.is_grounded(on) || self[on].stance.hiding() == Some(Hiding::Air))
            }
            Lingering::Drowsy if is_free => {
                return self.obstacle_to_status(Status::Sleep, blow.user, on);
            }
            Lingering::Disable | Lingering::Encore => {
                is_free && self[on].stance.history.last_slot.is_some()
            }
            // These count once here, however many layers other games allow.
            Lingering::FocusEnergy => !self.has(on, kind),
            Lingering::ToxicSpikes => !self.side(on).lingering.has(kind),
            Lingering::HealingWish => is_free && self.can_be_relieved(on),
            // One that ends with the round is free again by the next use.
            _ => is_free || kind.rounds() == Some(1),
        };
        (!can_start).then_some(Obstacle::Needless)
    }

    pub(super) fn start(
        &mut self,
        kind: Lingering,
        user: PokemonId,
        on: PokemonId,
        table: &mut Table,
    ) {
        let link = match kind {
            Lingering::Disable | Lingering::Encore => {
                self[on].stance.history.last_slot.unwrap_or(0)
            }
            _ => user.0,
        };
        let holder = self.holder(kind.scope(), on);
        self.held_by_mut(holder)
            .start_with(kind, kind.rounds(), link);
        table.tell(|| Event::Started { holder, kind });
        for pokemon in self.in_turn_order() {
            if self.kept_awake_by(pokemon).is_some() {
                self.roster.cure(pokemon, Status::Sleep, table);
            }
            let is_pulled_down =
                kind == Lingering::Gravity || (kind == Lingering::Grounded && pokemon == on);
            if is_pulled_down && self[pokemon].stance.hiding() == Some(Hiding::Air) {
                self.bring_down(pokemon, table);
            }
        }
    }

    pub(super) fn kept_awake_by(&self, pokemon: PokemonId) -> Option<Lingering> {
        let around = self[pokemon].stance.lingering.set() | self.field.lingering.set();
        (around & (Lingering::Insomnia | Lingering::Uproar))
            .iter()
            .next()
    }

    fn bring_down(&mut self, pokemon: PokemonId, table: &mut Table) {
        let stance = &mut self[pokemon].stance;
        (stance.commitment, stance.now.has_acted) = (None, true);
        table.tell(|| Event::BroughtDown(pokemon));
    }

    pub(super) fn can_end(&self, kinds: LingeringSet, on: PokemonId) -> bool {
        let holds_one = |holder| !self.held_by(holder).set().is_disjoint(kinds);
        self.holders(on).into_iter().any(holds_one)
            || (kinds.contains(Lingering::Protect) && self[on].stance.now.shield > 0)
    }

    pub(super) fn end(&mut self, kinds: LingeringSet, on: PokemonId, table: &mut Table) {
        if kinds.contains(Lingering::Protect) && self[on].stance.now.shield > 0 {
            self[on].stance.now.shield = 0;
            table.tell(|| Event::ShieldBroken(on));
        }
        for holder in self.holders(on) {
            for kind in self.held_by_mut(holder).end(kinds) {
                table.tell(|| Event::Ended { holder, kind });
            }
        }
    }

    /// What the side's conditions do to a Pokémon that has just come in.
    pub(super) fn meet_side_conditions(&mut self, pokemon: PokemonId, table: &mut Table) {
        for kind in self.side(pokemon).lingering.set() {
            let is_grounded = self.is_grounded(pokemon);
            let layers = self.side(pokemon).lingering.layers(kind);
            let layer = self
                .side(pokemon)
                .lingering
                .link(kind)
                .map_or(pokemon, PokemonId);
            match kind {
                _ if !self.roster.is_fighting(pokemon) => {}
                Lingering::HealingWish => {
                    self.end(kind.into(), pokemon, table);
                    self.roster
                        .heal(pokemon, u32::MAX, Some(kind.into()), table);
                    for status in STATUSES {
                        self.roster.cure(pokemon, status, table);
                    }
                }
                Lingering::StealthRock => self.sap(pokemon, 1, kind, table),
                Lingering::Spikes if is_grounded => {
                    self.sap(pokemon, layers.div_ceil(2), kind, table)
                }
                Lingering::ToxicSpikes if is_grounded && self.typing(pokemon).has(Type::Poison) => {
                    self.end(kind.into(), pokemon, table);
                }
                Lingering::ToxicSpikes if is_grounded => {
                    self.inflict_if_able(layer, pokemon, Status::Poison, table)
                }
                Lingering::StickyWeb if is_grounded => {
                    self.change_stats(pokemon, Stat::Speed.into(), -1, table)
                }
                _ => {}
            }
        }
    }

    fn sap(&mut self, pokemon: PokemonId, hp: u8, cause: Lingering, table: &mut Table) {
        self.roster
            .hurt(pokemon, hp.into(), Some(cause.into()), table);
    }

    /// What a Pokémon's own conditions do to it at the end of each round.
    pub(super) fn linger(&mut self, pokemon: PokemonId, table: &mut Table) {
        for kind in self[pokemon].stance.lingering.set() {
            match kind {
                _ if !self.roster.is_fighting(pokemon) => {}
                Lingering::Cursed => _ = self.roster.hurt(pokemon, 1, Some("the curse"), table),
                Lingering::Bound => {
                    let hp = trickle(pokemon, kind, table);
                    self.roster.hurt(pokemon, hp, Some("being bound"), table);
                }
                Lingering::LeechSeed => {
                    self.sap(pokemon, 1, kind, table);
                    if let Some(fed) = self.successor(self[pokemon].stance.lingering.link(kind)) {
                        self.roster.heal(fed, 1, Some(kind.into()), table);
                    }
                }
                Lingering::AquaRing | Lingering::Ingrain
                    if self.roster[pokemon].hp < self.roster[pokemon].max_hp =>
                {
                    let hp = trickle(pokemon, kind, table);
                    self.roster.heal(pokemon, hp, Some(kind.into()), table);
                }
                _ => {}
            }
        }
    }

    /// Whoever now stands in the place of the Pokémon that started a condition.
    fn successor(&self, link: Option<u8>) -> Option<PokemonId> {
        self.roster.fighter(self.roster[PokemonId(link?)].trainer)
    }

    pub(super) fn count_down(&mut self, table: &mut Table) {
        for pokemon in self.in_turn_order() {
            self[pokemon].stance.now.shield = 0;
            if self
                .tick(Holder::Pokemon(pokemon), table)
                .contains(Lingering::Drowsy)
            {
                self.inflict_if_able(pokemon, pokemon, Status::Sleep, table);
            }
        }
        for holder in Side::BOTH.map(Holder::Side) {
            let wisher = self.held_by(holder).link(Lingering::Wish);
            if self.tick(holder, table).contains(Lingering::Wish)
                && let Some(blessed) = self.successor(wisher)
            {
                self.roster
                    .heal(blessed, WISH_HP, Some(Lingering::Wish.into()), table);
            }
        }
        self.tick(Holder::Field, table);
    }

    fn tick(&mut self, holder: Holder, table: &mut Table) -> LingeringSet {
        let expired = self.held_by_mut(holder).tick();
        let speak_for_themselves = Lingering::Drowsy | Lingering::Wish;
        for kind in (expired - speak_for_themselves)
            .iter()
            .filter(|kind| kind.rounds() != Some(1))
        {
            table.tell(|| Event::Ended { holder, kind });
        }
        expired
    }
}

/// A slow effect moves 1 HP on a chance die, since 1 every round would decide a battle by itself.
fn trickle(pokemon: PokemonId, kind: Lingering, table: &mut Table) -> u32 {
    let triggered = any_success(pokemon, RollKind::Effect, 1, table);
    table.tell(|| Event::Roll(Roll::Trickle { kind, triggered }));
    triggered.into()
}
