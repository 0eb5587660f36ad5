//! Picking the four moves that each Pokémon brings to a trainer battle.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::sheet::{SET_SIZE, Sheet};
use super::{Choice, Event, Journeys, JourneysTable, Preparation, Seat};
use crate::battle::{PokemonId, Role, TrainerId};
use crate::levelled::Few;

/// How far a trainer has got.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Selection {
    KeepOrChange,
    WhichPokemon,
    Moves { pokemon: PokemonId, picked: Few<u8> },
}

impl Selection {
    pub fn pokemon(&self) -> Option<PokemonId> {
        match *self {
            Self::Moves { pokemon, .. } => Some(pokemon),
            _ => None,
        }
    }

    pub fn pass_label(&self) -> &'static str {
        match self {
            Self::KeepOrChange => "Keep my usual moves",
            Self::WhichPokemon => "Done",
            Self::Moves { .. } => "Keep the set it has",
        }
    }
}

impl Journeys {
    /// Seats whoever the roster has gained, with their default sets.
    pub(super) fn seat_newcomers(&mut self) {
        for trainer in self.arena.roster.trainers().skip(self.seats.len()) {
            for pokemon in self.arena.roster[trainer].team() {
                let set = self.arena[pokemon].sheet.default_set();
                self.arena[pokemon].bring_only(&set);
            }
            let roster = &self.arena.roster;
            let is_asked = roster[trainer].role == Role::Player
                && roster.owner(trainer) == trainer
                && !roster.faces_wild(trainer)
                && self.with_spare_moves(trainer).next().is_some();
            self.seats.push(Seat {
                selection: is_asked.then_some(Selection::KeepOrChange),
                awaits_turn: false,
            });
        }
    }

    /// `None` once the trainer has settled their sets, or has left.
    pub(super) fn selection(&self, trainer: TrainerId) -> Option<&Selection> {
        self.seats[trainer.index()]
            .selection
            .as_ref()
            .filter(|_| self.arena.roster[trainer].exit.is_none())
    }

    fn with_spare_moves(&self, trainer: TrainerId) -> impl Iterator<Item = PokemonId> {
        self.arena.roster[trainer]
            .team()
            .filter(|&pokemon| self.arena[pokemon].sheet.has_spare_moves())
    }

    pub(super) fn brought(&self, pokemon: PokemonId) -> Few<u8> {
        self.arena[pokemon].moves().map(|(slot, _)| slot).collect()
    }

    pub(super) fn list_moves(&self, pokemon: PokemonId, slots: &[u8]) -> String {
        self.arena[pokemon].sheet.move_names(slots).join(", ")
    }

    pub(super) fn selection_choices(
        &self,
        trainer: TrainerId,
        selection: &Selection,
    ) -> Vec<Choice> {
        let changes = match selection {
            Selection::KeepOrChange => {
                return vec![Choice::Pass, Choice::Special(Preparation::ChangeSets)];
            }
            Selection::WhichPokemon => self
                .with_spare_moves(trainer)
                .map(Preparation::ChangeSet)
                .collect_vec(),
            Selection::Moves { pokemon, picked } => {
                let slots = (0..).take(self.arena[*pokemon].sheet.moves.len());
                slots
                    .filter(|slot| !picked.contains(slot))
                    .map(Preparation::Bring)
                    .collect()
            }
        };
        changes
            .into_iter()
            .map(Choice::Special)
            .chain([Choice::Pass])
            .collect()
    }

    pub(super) fn selection_words(&self, selection: &Selection) -> String {
        match *selection {
            Selection::KeepOrChange => {
                format!(
                    "Each Pokémon brings {SET_SIZE} of its moves. Keep your usual sets, or change them?"
                )
            }
            Selection::WhichPokemon => "Whose moves will you change?".to_owned(),
            Selection::Moves {
                pokemon,
                ref picked,
            } => {
                let so_far = match picked[..] {
                    [] => format!(
                        "It has {}",
                        self.list_moves(pokemon, &self.brought(pokemon))
                    ),
                    _ => format!("So far: {}", self.list_moves(pokemon, picked)),
                };
                let (more, name) = (SET_SIZE - picked.len(), &self.arena.roster[pokemon].name);
                format!("Pick {more} of {name}'s moves. {so_far}.")
            }
        }
    }

    pub(super) fn select(&mut self, trainer: TrainerId, choice: Choice, table: &mut JourneysTable) {
        let start = |pokemon| Selection::Moves {
            pokemon,
            picked: Few::new(),
        };
        // With one Pokémon to change, there is no list to go to or come back to.
        let only = self.with_spare_moves(trainer).exactly_one().ok();
        let list = only.is_none().then_some(Selection::WhichPokemon);
        let next = match (self.seats[trainer.index()].selection.take(), choice) {
            (_, Choice::Special(Preparation::ChangeSets)) => only.map(start).or(list),
            (_, Choice::Special(Preparation::ChangeSet(pokemon))) => Some(start(pokemon)),
            (
                Some(Selection::Moves {
                    pokemon,
                    mut picked,
                }),
                Choice::Special(Preparation::Bring(slot)),
            ) => {
                picked.push(slot);
                if picked.len() < SET_SIZE {
                    Some(Selection::Moves { pokemon, picked })
                } else {
                    self.arena[pokemon].bring_only(&picked);
                    table.tell(|| Event::Brings(pokemon, picked));
                    list
                }
            }
            (Some(Selection::Moves { .. }), _) => list,
            _ => None,
        };
        if next.is_none() {
            table.tell(|| Event::Ready(trainer));
        }
        self.seats[trainer.index()].selection = next;
    }

    /// The sheet with the set that was picked as its default, if that differs.
    pub(super) fn sheet_with_new_default(&self, pokemon: PokemonId) -> Option<Sheet> {
        let (sheet, brought) = (&self.arena[pokemon].sheet, self.brought(pokemon));
        (brought != sheet.default_set()).then(|| {
            let mut changed = Sheet::clone(sheet);
            changed.own.default_moves = sheet.move_names(&brought).map(str::to_owned).collect();
            changed
        })
    }
}
