//! Which abilities and held items have acted, and so are known to all.

use std::sync::Arc;

use super::mega::MegaForm;
use super::sheet::not_automated;
use super::{Event, Guild, GuildTable};
use crate::battle::{self, PokemonId, TrainerId};
use crate::effects::Note;
use crate::levelled::{self, Obstacle};

impl Guild {
    pub(super) fn note_what_is_named(&mut self, event: &Event) {
        match *event {
            Event::Item(.., item) | Event::ZPower(item) => {
                self.member_mut(item).item_is_known = true
            }
            // Rayquaza needs no stone, and nor does a Mega that its sheet names.
            Event::MegaEvolves(item) => {
                let is_plain = self.gear(item).is_bonded
                    || self
                        .gear(item)
                        .mega
                        .as_ref()
                        .is_some_and(MegaForm::is_primal);
                self.member_mut(item).item_is_known |= is_plain;
            }
            Event::Outpaces(origin, _)
            | Event::Shared(levelled::Event::Note(Note::ChanceRoll(origin, ..))) => {
                self.note_name(origin.owner, origin.source.name())
            }
            Event::Shared(levelled::Event::Forbidden(pokemon, _, by)) => {
                self.note_name(pokemon, by.name())
            }
            Event::CalmsTheWeather(pokemon, name)
            | Event::Shudders(pokemon, name)
            | Event::Shared(levelled::Event::Unaffected {
                pokemon,
                why: Obstacle::Shield(name),
            }) => self.note_name(pokemon, name),
            _ => {}
        }
    }

    /// `name` has acted for the Pokémon, and may be its ability or its item.
    pub(super) fn note_name(&mut self, pokemon: PokemonId, name: &str) {
        if self
            .gear(pokemon)
            .ability
            .is_some_and(|own| own.name() == name)
        {
            self.member_mut(pokemon).ability_is_known = true;
        }
        if let Some(item) = self.member(pokemon).holds
            && self.item_name(item) == name
        {
            self.member_mut(item).item_is_known = true;
        }
    }

    /// A Mega keeps its ability, which follows from the form that all can see.
    pub(super) fn drop_what_is_unknown(&mut self, pokemon: PokemonId) {
        let member = *self.member(pokemon);
        self.member_mut(pokemon).holds =
            member.holds.filter(|&item| self.member(item).item_is_known);
        if !member.ability_is_known && self.gear(pokemon).ability.is_some() {
            Arc::make_mut(&mut self.arena[pokemon].sheet).own.ability = None;
        }
    }

    /// Says what of a team the bot will not run, or in a duel only that there is some.
    pub(super) fn warn_of_idle_gear(&self, trainer: TrainerId, table: &mut GuildTable) {
        if !table.is_told() {
            return;
        }
        let roster = &self.arena.roster;
        let idle = |pokemon: PokemonId| not_automated(&self.arena[pokemon].sheet);
        let mut owners = roster[trainer]
            .team()
            .filter(|&id| idle(id).next().is_some());
        if !roster.is_duel() {
            for pokemon in owners {
                table.announce(|| battle::Event::NeedsRuling {
                    subject: roster[pokemon].name.to_string(),
                    text: format!("not automated: {}.", itertools::join(idle(pokemon), ", ")),
                });
            }
        } else if owners.next().is_some() {
            table.announce(|| battle::Event::NeedsRuling {
                subject: format!("{}'s team", roster[trainer].name),
                text: "an ability or item is not automated. Its sheet says which: call staff when \
                       it would act."
                    .to_owned(),
            });
        }
    }
}
