//! Moves that use another in their place.

use itertools::Itertools;

use super::{Interpreter, Note, Units, Use, does, live};
use crate::battle::{PokemonId, RollKind};
use crate::effects::{Action, ActionKind, Flag, KnownMove, Pick, Terrain};

/// The move that a Pokémon last chose, since it came in.
pub(super) fn last_move<G: Units>(game: &G, pokemon: PokemonId) -> Option<&G::Move> {
    let last = game.history(pokemon).last_slot?;
    game.moves(pokemon)
        .find(|&(slot, _)| slot == last)
        .map(|(_, known)| known)
}

/// The moves among which a call picks. None of them calls another, so no call can loop.
pub(super) fn callable<'a, G: Units>(game: &'a G, pick: Pick, blow: &Use) -> Vec<&'a G::Move> {
    let (roster, flags) = (game.roster(), |known: &&G::Move| G::facts(known).flags);
    let lacks = |flag| move |known: &&G::Move| !flags(known).contains(flag);
    let of = |pokemon| game.moves(pokemon).map(|(_, known)| known);
    let dex = || G::repertoire().map(|known| known as &G::Move);
    let mut among = match pick {
        Pick::LastUsed => game
            .last_used()
            .into_iter()
            .filter(lacks(Flag::Uncopyable))
            .collect_vec(),
        Pick::Any => dex()
            .filter(|known| flags(known).contains(Flag::Drawable))
            .collect(),
        Pick::Own => of(blow.user).filter(lacks(Flag::NotInSleep)).collect(),
        Pick::Mates => {
            let mates = roster
                .trainer_of(blow.user)
                .team()
                .filter(|&mate| mate != blow.user);
            mates.flat_map(of).filter(lacks(Flag::NotLent)).collect()
        }
        Pick::TargetsLast | Pick::TargetsNext if game.hiding(blow.target).is_some() => Vec::new(),
        Pick::TargetsLast => (last_move(game, blow.target).into_iter())
            .filter(|known| flags(known).contains(Flag::Mirrorable))
            .collect(),
        Pick::TargetsNext => game
            .coming_move(blow.target)
            .into_iter()
            .filter(|known| G::facts(known).is_damaging)
            .collect(),
        Pick::Terrain => {
            let name = match game.commons().climate.terrain() {
                Some(Terrain::Electric) => "Thunderbolt",
                Some(Terrain::Grassy) => "Energy Ball",
                Some(Terrain::Misty) => "Moonblast",
                Some(Terrain::Psychic) => "Psychic",
                None => "Tri Attack",
            };
            dex()
                .find(|known| G::facts(known).name == name)
                .into_iter()
                .collect()
        }
    };
    among.retain(|known| !G::facts(known).is_caller());
    among
}

impl<G: Units> Interpreter<'_, '_, G> {
    /// The move that a calling move picks. With `None` it fails.
    pub fn call(&mut self, blow: &Use) -> Option<KnownMove> {
        let pick = live(self.game, blow, ActionKind::CALLS, Action::call)
            .filter(|_| !does(self.game, blow, ActionKind::Fail))?;
        let among = callable(self.game, pick, blow);
        let face = match among.len() {
            0 | 1 => 0,
            count => {
                let face = self.table.die(blow.user, RollKind::Effect, count as u32) as usize - 1;
                // The list of a team's moves would give a duel's secrets away.
                let names = |at: usize| {
                    among.iter().enumerate().map(move |(place, known)| {
                        match place == at || pick == Pick::Any {
                            true => G::facts(known).name.to_owned(),
                            false => "?".to_owned(),
                        }
                    })
                };
                self.table
                    .tell(|| G::noted(Note::PickRoll("Move", names(face).collect(), face)));
                face
            }
        };
        let picked = G::Move::clone(among.get(face)?);
        Some(self.game.commons_mut().borrow(&picked))
    }
}
