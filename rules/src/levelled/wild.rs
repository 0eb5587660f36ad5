//! How a Pokémon that the bot plays picks its move, and how its list keeps up with the battle.

use serde::{Deserialize, Serialize};

use super::arena::Slots;
use super::questions::{barred, matchup};
use super::{Few, Mechanics, Play, Sheet, Variant, choices};
use crate::battle::{PokemonId, Role, WildList, WildOption};
use crate::dex::MoveData;
use crate::effects::{Blow, Target, futility, is_default};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct WildMemory {
    pub list: WildList,
    /// The Support moves that it has used, which are listed only while they could work.
    #[serde(default, skip_serializing_if = "is_default")]
    spent: Slots,
    /// The damaging moves that met an immune target.
    #[serde(default, skip_serializing_if = "is_default")]
    futile: Slots,
}

impl WildMemory {
    pub fn new<V: Variant>(sheet: &Sheet<V>, brought: impl Fn(u8) -> bool) -> Self {
        let moves = (0..).zip(&sheet.moves);
        let listed = moves.filter(|(slot, data)| brought(*slot) && data.is_automated(V::runs));
        let list = WildList::of_moves(listed.map(|(slot, _)| slot));
        Self {
            list,
            spent: Slots::default(),
            futile: Slots::default(),
        }
    }
}

/// Whether using a Support move now could change anything.
fn could_work<G: Mechanics>(game: &G, user: PokemonId, data: &MoveData) -> bool {
    let arena = game.arena();
    let works_on = |target| futility(game, Blow::new(user, target, data)).is_none();
    let mut foes = arena.roster.foes_of(user);
    match data.target {
        Target::FoeSide => foes.any(works_on),
        aim if aim.aims_at_foes() => {
            foes.any(|foe| matchup(game, data, data.kind, foe).is_ok() && works_on(foe))
        }
        Target::Ally => arena.allies_of(user).any(works_on),
        Target::UserAndAllies | Target::UserOrAlly => {
            works_on(user) || arena.allies_of(user).any(works_on)
        }
        _ => works_on(user),
    }
}

impl<G: Mechanics> Play<'_, '_, G> {
    /// Rolls on a bot's list, among the moves that are not barred and that `usable` accepts.
    /// With `None` the Pokémon holds.
    pub fn pick_move(&mut self, pokemon: PokemonId, usable: impl Fn(&G, u8) -> bool) -> Option<u8> {
        self.refresh_list(pokemon);
        let game = &*self.game;
        let it = &game.arena()[pokemon];
        let mut list = it.wild_list()?.clone();
        let is_open = |option| match option {
            WildOption::Move(slot) => barred(game, pokemon, slot).is_none() && usable(game, slot),
            WildOption::Run => false,
        };
        let picked = list.pick(pokemon, is_open, |slot| it.move_name(slot), self.table);
        *self.combatant(pokemon).wild_list_mut()? = list;
        match picked? {
            WildOption::Move(slot) => Some(slot),
            WildOption::Run => None,
        }
    }

    /// Rolls for a bot's target, among those in range, where the move leaves a choice.
    pub fn pick_target(&mut self, user: PokemonId, slot: u8) -> Option<PokemonId> {
        let game = &*self.game;
        let data = game.arena()[user].move_data(slot)?;
        let among = choices::aimable(game, user, data)
            .filter(|&target| game.arena().are_foes(user, target) == data.target.aims_at_foes());
        WildList::pick_target(user, among, self.table)
    }

    pub(super) fn note_spent(&mut self, user: PokemonId, slot: u8) {
        let it = self.combatant(user);
        let is_own = |data: &MoveData| !data.is_damaging() && data.is_automated(G::Variant::runs);
        if it
            .moves()
            .any(|(known, data)| known == slot && is_own(data))
            && let Some(instinct) = &mut it.instinct
        {
            instinct.spent.insert(slot);
        }
    }

    pub(super) fn note_immunity(&mut self, user: PokemonId, slot: u8) {
        if let Some(instinct) = &mut self.combatant(user).instinct
            && instinct.list.contains(WildOption::Move(slot))
        {
            instinct.futile.insert(slot);
            instinct.list.remove(WildOption::Move(slot));
        }
    }

    /// A newcomer and its foes each have a new opponent.
    pub(super) fn forget_immunities(&mut self, newcomer: PokemonId) {
        let foes: Few<PokemonId> = self.arena().roster.foes_of(newcomer).collect();
        for pokemon in foes.into_iter().chain([newcomer]) {
            let it = self.combatant(pokemon);
            let Some(instinct) = &mut it.instinct else {
                continue;
            };
            let futile = std::mem::take(&mut instinct.futile);
            for (slot, _) in (0..)
                .zip(&it.sheet.moves)
                .filter(|(slot, _)| futile.contains(*slot))
            {
                instinct.list.restore(WildOption::Move(slot));
            }
        }
    }

    /// Where no player reads the lists, each need only be right when it is rolled on.
    pub(super) fn refresh_lists(&mut self) {
        let roster = &self.arena().roster;
        if roster
            .trainers()
            .all(|trainer| roster[trainer].role != Role::Player)
        {
            return;
        }
        for trainer in self.arena().roster.trainers() {
            if let Some(pokemon) = self.arena().roster[trainer].active {
                self.refresh_list(pokemon);
            }
        }
    }

    /// Brings one list up to date, for a game that reads it before it is rolled on.
    pub fn refresh_list(&mut self, pokemon: PokemonId) {
        let it = &self.arena()[pokemon];
        let spent = it
            .instinct
            .as_ref()
            .map(|instinct| instinct.spent)
            .unwrap_or_default();
        if spent.is_empty() || !it.stay.on_field {
            return;
        }
        let verdicts: Few<(u8, bool)> = (it.moves().filter(|(slot, _)| spent.contains(*slot)))
            .map(|(slot, data)| (slot, could_work(self.game, pokemon, data)))
            .collect();
        let Some(list) = self.combatant(pokemon).wild_list_mut() else {
            return;
        };
        for (slot, works) in verdicts {
            if works {
                list.restore(WildOption::Move(slot));
            } else {
                list.remove(WildOption::Move(slot));
            }
        }
    }
}
