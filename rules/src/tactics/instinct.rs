//! How a Pokémon that the bot plays spends its turn.

use super::act::Price;
use super::routes::Routes;
use super::technique::Growth;
use super::{Event, Tactics, TacticsTable, Turn};
use crate::battle::{self, Gone, PokemonId, Role, WildList, WildOption};
use crate::levelled::{Few, Mechanics, barred};

/// A wild Pokémon flees after this many turns under attack with no foe in reach.
pub(super) const PATIENCE: u8 = 3;

/// A technique that can be brought in range this turn.
struct Prospect {
    slot: u8,
    /// `None` if it cannot be paid for.
    price: Option<Price>,
    reaches_a_foe: bool,
    /// Those among whom it rolls, where the technique leaves a choice.
    targets: Few<PokemonId>,
}

impl Tactics {
    /// Always spends AP, so that a turn comes to its end.
    pub(super) fn act_by_instinct(&mut self, turn: Turn, table: &mut TacticsTable) {
        let user = turn.pokemon;
        let mut routes = self.routes(user);
        let order = self.arena[user].wild_list().and_then(WildList::ordered);
        let ordered = order.and_then(|slot| self.prospect(turn, slot, &mut routes));
        if let Some(ordered) = ordered.filter(|prospect| prospect.price.is_some()) {
            return self.use_one_of(turn, &[ordered], &mut routes, table);
        }
        self.play(table).refresh_list(user);
        let listed = self.listed_prospects(turn, &mut routes);
        if !turn.has_acted && !listed.iter().any(|prospect| prospect.reaches_a_foe) {
            self.note_harrying(user, table);
        }
        let usable = least_costly(self.within_budget(user, listed));
        let reaches_a_foe = usable.iter().any(|prospect| prospect.reaches_a_foe);
        let spare_ap = turn.ap - u8::from(!usable.is_empty());
        if !reaches_a_foe && let Some(way) = self.way_in(user, spare_ap, &mut routes) {
            return self.travel(user, way, &routes, table);
        }
        self.use_one_of(turn, &usable, &mut routes, table);
        // An order that could not be carried out stands for a later turn.
        if let (Some(slot), Some(list)) = (order, self.arena[user].wild_list_mut()) {
            list.order(slot);
        }
    }

    fn listed_prospects(&self, turn: Turn, routes: &mut Routes) -> Few<Prospect> {
        let entries = self.arena[turn.pokemon]
            .wild_list()
            .map_or(&[][..], WildList::entries);
        let prospect = |entry: &WildOption| match *entry {
            WildOption::Move(slot) => self.prospect(turn, slot, routes),
            WildOption::Run => None,
        };
        entries.iter().filter_map(prospect).collect()
    }

    /// Techniques that have grown take turns to save up for, so it keeps the PP for its cheapest attack.
    /// Else it would spend all on Support as it came in, and never attack.
    fn within_budget(&self, user: PokemonId, mut prospects: Few<Prospect>) -> Few<Prospect> {
        let (growth, it) = (self.growth(user), &self.arena[user]);
        let cost = |prospect: &Prospect, is_attack| {
            let data = it
                .move_data(prospect.slot)
                .filter(|data| data.is_damaging() == is_attack)?;
            Some(growth.pp_cost(data))
        };
        let cheapest = prospects
            .iter()
            .filter_map(|prospect| cost(prospect, true))
            .min();
        if let Some(kept) = cheapest.filter(|_| growth != Growth::NONE) {
            prospects.retain(|prospect| {
                cost(prospect, false).is_none_or(|cost| cost + kept <= self.unit(user).pp)
            });
        }
        prospects
    }

    fn prospect(&self, turn: Turn, slot: u8, routes: &mut Routes) -> Option<Prospect> {
        let user = turn.pokemon;
        let data = self.arena[user]
            .move_data(slot)
            .filter(|_| barred(self, user, slot).is_none())?;
        let reaches_a_foe = data.target.aims_at_foes();
        let mut aims = self.aims(turn, data, routes);
        aims.retain(|aim| {
            aim.target
                .is_none_or(|target| self.arena.are_foes(user, target) == reaches_a_foe)
        });
        (!aims.is_empty()).then(|| Prospect {
            slot,
            price: self.price(user, data).ok(),
            reaches_a_foe,
            targets: aims.iter().filter_map(|aim| aim.target).collect(),
        })
    }

    fn use_one_of(
        &mut self,
        turn: Turn,
        usable: &[Prospect],
        routes: &mut Routes,
        table: &mut TacticsTable,
    ) {
        let user = turn.pokemon;
        let in_slot = |slot| usable.iter().find(|prospect| prospect.slot == slot);
        let picked = self
            .play(table)
            .pick_move(user, |_, slot| in_slot(slot).is_some());
        let Some(Prospect { slot, targets, .. }) = picked.and_then(in_slot) else {
            if !turn.has_acted {
                table.announce(|| battle::Event::Held(user));
            }
            return self.spend_all_ap();
        };
        let target = WildList::pick_target(user, targets.iter().copied(), table);
        self.use_technique(turn, *slot, target, routes, table);
    }

    fn note_harrying(&mut self, pokemon: PokemonId, table: &mut TacticsTable) {
        if self.unit(pokemon).was_attacked
            && self.arena.roster.trainer_of(pokemon).role == Role::Wild
        {
            let turns = PATIENCE.min(self.unit(pokemon).harried_turns + 1);
            self.unit_mut(pokemon).harried_turns = turns;
            table.tell(|| Event::Harried(pokemon, turns));
        }
    }

    pub(super) fn flee_if_harried(&mut self, pokemon: PokemonId, table: &mut TacticsTable) {
        if self.unit(pokemon).harried_turns >= PATIENCE
            && self.arena.roster.is_fighting(pokemon)
            && self.trap(pokemon).is_none()
        {
            self.arena.roster.remove(pokemon, Gone::Fled, table);
        }
    }
}

/// Those that PP alone pays for, or with none of them, those that can be Overdrawn.
fn least_costly(mut prospects: Few<Prospect>) -> Few<Prospect> {
    let overdraws = |prospect: &Prospect| prospect.price.map(|price| price.hp > 0);
    let must_overdraw = !prospects
        .iter()
        .any(|prospect| overdraws(prospect) == Some(false));
    prospects.retain(|prospect| overdraws(prospect) == Some(must_overdraw));
    prospects
}
