//! How a Pokémon that the bot plays picks its move, and how its list keeps up with the battle.

use serde::{Deserialize, Serialize};

use super::arena::Slots;
use super::questions::automates;
use super::{Few, Mechanics, Play, Variant, choices};
use crate::battle::{PokemonId, WildList, WildOption};
use crate::cold::rarely;
use crate::dex::MoveData;
use crate::effects::{Blow, Target, Use, barred, futility, matchup};
use crate::stored::is_default;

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
    pub fn new<'a, V: Variant>(moves: impl Iterator<Item = (u8, &'a MoveData)>) -> Self {
        let listed = moves.filter(|(_, data)| automates::<V>(data));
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
    let works_on = move |target| works_on(game, Blow::new(user, target, data));
    let mut foes = arena.roster.foes_of(user);
    match data.target {
        aim if aim.aims_at_foes() || aim == Target::FoeSide => foes.any(works_on),
        Target::Ally => arena.allies_of(user).any(works_on),
        Target::UserAndAllies | Target::UserOrAlly => {
            works_on(user) || arena.allies_of(user).any(works_on)
        }
        _ => works_on(user),
    }
}

#[inline(never)]
fn works_on<G: Mechanics>(game: &G, Blow { user, target, used }: Blow<&MoveData>) -> bool {
    let mut blow = Blow::new(user, target, used.facts());
    if futility(game, &blow).is_some() {
        return false;
    }
    blow.adapt(game);
    !used.target.aims_at_foes() || matchup(game, &blow).is_ok()
}

impl<G: Mechanics> Play<'_, '_, G> {
    /// Rolls on a bot's list, among the moves that are not barred and that `usable` accepts.
    /// With `None` the Pokémon holds.
    pub fn pick_move(&mut self, pokemon: PokemonId, usable: impl Fn(&G, u8) -> bool) -> Option<u8> {
        self.refresh_list(pokemon);
        let order = self.combatant(pokemon).wild_list_mut()?.take_order();
        let game = &*self.game;
        let it = &game.arena()[pokemon];
        let is_open = |option| match option {
            WildOption::Move(slot) => barred(game, pokemon, slot).is_none() && usable(game, slot),
            WildOption::Run => false,
        };
        let name = |slot| it.move_name(slot);
        let (picked, _) = it
            .wild_list()?
            .pick_after(order, pokemon, is_open, name, self.table);
        match picked? {
            WildOption::Move(slot) => Some(slot),
            WildOption::Run => None,
        }
    }

    /// Rolls for a bot's target, among those in range, where the move leaves a choice.
    pub fn pick_target(&mut self, user: PokemonId, slot: u8) -> Option<PokemonId> {
        let game = &*self.game;
        let data = game.arena()[user].move_data(slot)?;
        if let Target::Foe | Target::Any = data.target {
            let foes = game.arena().roster.foes_of(user);
            let reached = foes.filter(|&foe| game.in_range(user, data, foe));
            return WildList::pick_target(user, reached, self.table);
        }
        let is_for_a_friend = matches!(data.target, Target::Ally | Target::UserOrAlly);
        is_for_a_friend.then(|| {
            rarely(|| WildList::pick_target(user, choices::aimable(game, user, data), self.table))
        })?
    }

    /// Remembers a use of the move in a slot, whether or not it then hits.
    pub(super) fn learn_from(&mut self, slot: u8, blow: &Use, targets: &[PokemonId]) {
        let it = &self.arena()[blow.user];
        let Some((own, instinct)) = it.move_data(slot).zip(it.instinct.as_ref()) else {
            return;
        };
        let is_support =
            !own.is_damaging() && !instinct.spent.contains(slot) && automates::<G::Variant>(own);
        let is_immune = |&target: &PokemonId| matchup(self.game, &Use { target, ..*blow }).is_err();
        let is_wasted = own.is_damaging() && !targets.is_empty() && targets.iter().all(is_immune);
        let Some(instinct) = &mut self.combatant(blow.user).instinct else {
            return;
        };
        if is_support {
            instinct.spent.insert(slot);
        } else if is_wasted && instinct.list.contains(WildOption::Move(slot)) {
            instinct.futile.insert(slot);
            instinct.list.remove(WildOption::Move(slot));
        }
    }

    /// A newcomer and its foes each have a new opponent.
    pub(super) fn forget_immunities(&mut self, newcomer: PokemonId) {
        let foes: Few<PokemonId> = self.arena().roster.foes_of(newcomer).collect();
        for pokemon in foes.into_iter().chain([newcomer]) {
            let Some(instinct) = &mut self.combatant(pokemon).instinct else {
                continue;
            };
            for slot in std::mem::take(&mut instinct.futile).iter() {
                instinct.list.restore(WildOption::Move(slot));
            }
        }
    }

    /// Where no player reads the lists, each need only be right when it is rolled on.
    #[cold]
    pub(super) fn refresh_lists(&mut self) {
        let roster = &self.arena().roster;
        if !roster.trainers().any(|trainer| roster.is_person(trainer)) {
            return;
        }
        for trainer in self.arena().roster.trainers() {
            if let Some(pokemon) = self.arena().roster[trainer].active {
                self.refresh_list(pokemon);
            }
        }
    }

    /// Brings one list up to date, for a game that reads it before it is rolled on.
    #[inline]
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
        for slot in spent.iter() {
            self.relist(pokemon, slot);
        }
    }

    #[inline(never)]
    fn relist(&mut self, pokemon: PokemonId, slot: u8) {
        let Some(data) = self.arena()[pokemon].brought(slot) else {
            return;
        };
        let works = could_work(self.game, pokemon, data);
        match self.combatant(pokemon).wild_list_mut() {
            Some(list) if works => list.restore(WildOption::Move(slot)),
            Some(list) => list.remove(WildOption::Move(slot)),
            None => {}
        }
    }
}
