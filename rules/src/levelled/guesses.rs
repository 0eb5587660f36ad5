//! What a rival puts in the place of a foe's secrets.

use std::sync::Arc;

use super::arena::Slots;
use super::{Arena, Sheet, Variant};
use crate::battle::PokemonId;
use crate::dex::{Dex, MoveData};
use crate::effects::Lingering;
use crate::ruleset::{GameSheet, Grade};
use crate::types::{Type, Typing};

/// How many moves a foe is taken to have brought.
const USUAL_MOVES: usize = 4;
/// About the mean of all species' base stats.
const USUAL_STAT: u8 = 75;
const USUAL_POWER: u16 = 65;
/// A Physical and a Special move without effects.
const PLAIN_MOVES: [&str; 2] = ["Pound", "Water Gun"];

impl<V: Variant> Arena<V> {
    /// Keeps the moves that it has used. The others are the attacks of a generated sheet.
    pub(crate) fn guess_moves(&mut self, pokemon: PokemonId) {
        let it = &self[pokemon];
        // A wild list is on the board for all to read.
        if it.wild_list().is_some() {
            return;
        }
        let used = |slot| {
            it.sheet
                .moves
                .get(usize::from(slot))
                .filter(|_| it.shown.contains(slot))
        };
        let known: Vec<_> = (0..Slots::MAX).filter_map(used).collect();
        let generate = |species| Sheet::<V>::generate(&Dex::builtin(), species, Grade(it.level()));
        let usual = generate(&it.sheet.species.name).or_else(|_| generate("Eevee"));
        let mut guesses = (usual.into_iter().flat_map(|sheet| sheet.moves))
            .filter(|guess| guess.is_damaging() && known.iter().all(|it| it.name != guess.name))
            .take(USUAL_MOVES.saturating_sub(known.len()));
        // A used move keeps its slot, which the state refers to.
        let in_slot = |slot| {
            let later = || (slot..Slots::MAX).find_map(used).cloned();
            used(slot)
                .cloned()
                .or_else(|| guesses.next())
                .or_else(later)
        };
        let moves = (0..Slots::MAX).map_while(in_slot).collect();
        let mut sheet = it.sheet.clone();
        Arc::make_mut(&mut sheet).moves = moves;
        if !it.has(Lingering::Transformed) {
            self[pokemon].copy_moves(None);
        }
        self[pokemon].take_sheet(sheet);
    }

    /// It has no type and no strong side, since a plan that counts on either fails against most teams.
    pub(crate) fn take_for(&mut self, pokemon: PokemonId, model: PokemonId) {
        let plain = |data: &MoveData| MoveData {
            kind: Type::Typeless,
            power: USUAL_POWER,
            ..data.clone()
        };
        let mut sheet = self[model].sheet.clone();
        let it = Arc::make_mut(&mut sheet);
        it.species.typing = Typing(Type::Typeless, None);
        it.species.stats = [USUAL_STAT; 6].into();
        it.own = V::default();
        it.moves = PLAIN_MOVES
            .into_iter()
            .filter_map(Dex::builtin_move)
            .map(plain)
            .collect();
        self[pokemon].take_sheet(sheet);
    }
}
