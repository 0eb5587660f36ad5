//! How the bot plays a Pokémon: it rolls on a numbered list, which it keeps free of futile moves.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::attack::Attack;
use super::state::Declaration;
use super::{Event, Expeditions, Table, Used};
use crate::battle::{Gone, PokemonId, WildList, WildOption};
use crate::effects::{BattleState, Group, Target, Use, barred, futility, matchup};
use crate::expeditions::sheet::{Move, Rating};
use crate::ruleset::Game;
use crate::stored::is_default;

/// An opponent this many ranks higher frightens a wild Pokémon.
const FRIGHTENING_LEAD: u8 = 2;

type Slots = SmallVec<[u8; 16]>;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct WildMemory {
    pub list: WildList,
    /// The Support moves that it has used. Each is on the list only while it could work.
    #[serde(default, skip_serializing_if = "is_default")]
    tried: Slots,
    /// The damaging moves that it has used on an immune target.
    #[serde(default, skip_serializing_if = "is_default")]
    wasted: Slots,
    /// Its opponents when it last did so.
    #[serde(default, skip_serializing_if = "is_default")]
    wasted_on: Group,
}

impl WildMemory {
    pub fn new(slots: impl Iterator<Item = u8>) -> Self {
        Self {
            list: WildList::of_moves(slots),
            tried: Slots::new(),
            wasted: Slots::new(),
            wasted_on: Group::new(),
        }
    }
}

impl Expeditions {
    pub(super) fn pick_plan(&mut self, pokemon: PokemonId, table: &mut Table) -> Declaration {
        if !table.is_told() {
            self.adjust_list(pokemon, table);
        }
        let order = self.wild_list_mut(pokemon).and_then(WildList::take_order);
        let Some(list) = self.wild_list(pokemon) else {
            return Declaration::Hold;
        };
        let slots = self[pokemon].moves().len();
        let usable = |option| match option {
            // Staff may order a move that a transformed Pokémon is without.
            WildOption::Move(slot) => {
                usize::from(slot) < slots && barred(self, pokemon, slot).is_none()
            }
            WildOption::Run => true,
        };
        let name = |slot| self.known_move(pokemon, slot).name.clone();
        // A roll on the list shows the move, so only a pick without one needs declaring.
        let (picked, is_rolled) = list.pick_after(order, pokemon, usable, name, table);
        match picked {
            Some(WildOption::Move(slot)) => {
                if !is_rolled {
                    table.tell(|| Event::Declared(pokemon, self.move_name(pokemon, slot), None));
                }
                let target = match self.known_move(pokemon, slot).target {
                    Target::Foe => {
                        WildList::pick_target(pokemon, self.roster.foes_of(pokemon), table)
                    }
                    aim if aim.leaves_a_choice() => {
                        WildList::pick_target(pokemon, self.within_reach(pokemon, aim), table)
                    }
                    _ => None,
                };
                self.plan_move(slot, target)
            }
            Some(WildOption::Run) => {
                if !is_rolled {
                    table.tell(|| Event::DeclaredFlight(pokemon));
                }
                Declaration::Flee
            }
            None => Self::hold(pokemon, table),
        }
    }

    pub(super) fn attempt_to_flee(&mut self, pokemon: PokemonId, table: &mut Table) {
        let trainer = self.roster[pokemon].trainer;
        table.tell(|| Event::TriesToRun(trainer));
        let runner = (
            pokemon.into(),
            self.pool(pokemon, Rating::Dexterity, Rating::Athletic, table),
        );
        if self.is_trapped(pokemon) {
            table.tell(|| Event::CannotFlee(pokemon));
        } else if self.outruns(trainer, runner, table) {
            self.roster.remove(pokemon, Gone::Fled, table);
        }
    }

    /// Remembers a use of one of its own moves, whether or not it then hits.
    pub(super) fn learn_from(&mut self, attack: &Attack, used: &Used) {
        let user = attack.user;
        if self[user].instincts.is_none() {
            return;
        }
        let is_own = |&slot: &u8| {
            self[user]
                .moves()
                .get(usize::from(slot))
                .is_some_and(|own| own.name == used.name)
        };
        let is_immune = |&target: &PokemonId| {
            let mut blow = attack.blow(target, used).listed();
            blow.adapt(self);
            matchup(self, &blow).is_err()
        };
        let is_wasted = used.is_damaging()
            && !attack.targets.is_empty()
            && attack.targets.iter().all(is_immune);
        let teaches = |slot: &u8| (is_wasted || !used.is_damaging()) && is_own(slot);
        let Some(slot) = self[user].active.history.last_slot.filter(teaches) else {
            return;
        };
        let foes = is_wasted.then(|| self.roster.foes_of(user).collect());
        let Some(instincts) = &mut self[user].instincts else {
            return;
        };
        if let Some(foes) = foes {
            instincts.wasted.retain(|earlier| *earlier != slot);
            instincts.wasted.push(slot);
            instincts.wasted_on = foes;
        } else if !used.is_damaging() && !instincts.tried.contains(&slot) {
            instincts.tried.push(slot);
        }
    }

    /// Where nothing is told, each list need only be right when it is rolled on.
    #[inline]
    pub(super) fn adjust_lists(&mut self, table: &mut Table) {
        if !table.is_told() {
            return;
        }
        for trainer in self.roster.trainers() {
            if let Some(pokemon) = self.roster.fighter(trainer) {
                self.adjust_list(pokemon, table);
            }
        }
    }

    /// A list that is only adjusted when it is rolled on would miss a foe that comes and goes.
    pub(super) fn notice_newcomer(&mut self, table: &mut Table) {
        let mut instincts = self.combatants.iter().flat_map(|it| &it.instincts);
        if !table.is_told() && instincts.any(|it| !it.wasted.is_empty()) {
            for pokemon in self.everyone() {
                self.adjust_list(pokemon, table);
            }
        }
    }

    fn adjust_list(&mut self, pokemon: PokemonId, table: &mut Table) {
        let might = |of: PokemonId| self[of].sheet.rank.might();
        // With nobody to face there is nothing to judge by, until the next one comes in.
        let (Some(instincts), Some(mightiest)) = (
            &self[pokemon].instincts,
            self.roster.foes_of(pokemon).map(might).max(),
        ) else {
            return;
        };
        let is_frightened =
            mightiest >= might(pokemon) + FRIGHTENING_LEAD && self.roster.is_wild(pokemon);
        let (tried, has_wasted) = (instincts.tried.len(), !instincts.wasted.is_empty());
        for place in 0..tried {
            self.judge_tried(pokemon, place, table);
        }
        if has_wasted {
            self.judge_wasted(pokemon, table);
        }
        self.relist(pokemon, WildOption::Run, is_frightened, table);
    }

    #[inline(never)]
    fn judge_tried(&mut self, pokemon: PokemonId, place: usize, table: &mut Table) {
        if let Some(slot) = self[pokemon].instincts.as_ref().map(|it| it.tried[place]) {
            let could_work = self.could_work(pokemon, slot);
            self.relist(pokemon, WildOption::Move(slot), could_work, table);
        }
    }

    /// They come back once it faces other foes.
    #[cold]
    fn judge_wasted(&mut self, pokemon: PokemonId, table: &mut Table) {
        let foes: Group = self.roster.foes_of(pokemon).collect();
        let Some(instincts) = &mut self[pokemon].instincts else {
            return;
        };
        let (forgets, wasted) = (instincts.wasted_on != foes, instincts.wasted.clone());
        if forgets {
            instincts.wasted.clear();
            instincts.wasted_on.clear();
        }
        for slot in wasted {
            self.relist(pokemon, WildOption::Move(slot), forgets, table);
        }
    }

    #[inline(always)]
    fn relist(&mut self, pokemon: PokemonId, option: WildOption, belongs: bool, table: &mut Table) {
        let list = self.wild_list_mut(pokemon);
        match list.filter(|list| list.contains(option) != belongs) {
            Some(list) if belongs => list.restore(option),
            Some(list) => list.remove(option),
            None => return,
        }
        let name = || option.name(|slot| self.move_name(pokemon, slot));
        table.tell(|| Event::ListChanged(pokemon, name(), belongs));
    }

    /// Whether a Support move could change anything, on any target, beyond costing its user.
    fn could_work(&self, user: PokemonId, slot: u8) -> bool {
        let used = self.known_move(user, slot);
        let mut reach = Group::new();
        self.add_reach(user, used.target, &mut reach);
        used.ruling.is_some()
            || used.is_caller()
            || reach
                .iter()
                .any(|&target| self.works_on(user, target, used))
    }

    #[inline(never)]
    fn works_on(&self, user: PokemonId, target: PokemonId, used: &Move) -> bool {
        let mut blow = Use::new(user, target, Self::facts(used));
        blow.adapt(self);
        futility(self, &blow).is_none()
            && (!used.target.aims_at_foes() || matchup(self, &blow).is_ok())
    }
}
