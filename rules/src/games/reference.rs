//! What a game can say of the dex, beside the cards of species and moves.

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::{Rules, Sheet};
use crate::dex::Dex;
use crate::effects::{Extra, Terrain, Weather};
use crate::names;
use crate::ruleset::{Card, Topic};

const MAX_BEARERS: usize = 40;

impl Rules {
    /// Why a generated sheet lacks each homebrew move that its species learns.
    pub fn missing_signatures(self, dex: &Dex, sheet: &Sheet) -> Vec<String> {
        let profile = sheet.profile();
        let learnset = dex.species_named(&profile.species).map(|it| &it.learnset);
        let lacking = (learnset.into_iter().flatten())
            .filter_map(|(_, name)| dex.move_named(name))
            .filter(|data| Dex::is_added_move(&data.name) && !profile.moves.contains(&data.name));
        let explain = |name: &String| {
            let why = if !(self.entry().automates)(dex, name) {
                "it needs a ruling, and a generated Pokémon knows only what the bot can run. /sheet edit can teach it"
            } else if sheet.moves_in_reach(dex).contains(name) {
                "it has no room for more moves"
            } else {
                "it learns that later"
            };
            format!("{} does not know {name}: {why}.", profile.species)
        };
        lacking.map(|data| explain(&data.name)).collect()
    }

    /// The names that [`term_cards`](Self::term_cards) knows.
    pub fn terms(self, dex: &Dex) -> impl Iterator<Item = &'static str> + use<> {
        let words = self.glossary().map(|(word, _)| word);
        words.chain(dex.ability_names()).chain(dex.item_names())
    }

    /// The game has held items, and this one does something there.
    pub fn is_worth_holding(self, name: &str) -> bool {
        (self.entry().runs_gear)(Extra::Items, name).is_some()
            && Dex::held_figures(name).is_some_and(|item| !item.inert)
    }

    /// Statuses, kinds of weather and the parts of a topic's name, each with the topic that explains it.
    fn glossary(self) -> impl Iterator<Item = (&'static str, &'static Topic)> {
        let info = self.info();
        info.topics.iter().flat_map(move |topic| {
            let parts = topic.name.split(" and ");
            let members: Vec<&str> = match parts.clone().next() {
                Some("Statuses") => info.statuses.iter().map_into().collect(),
                Some("Weather") => (Weather::iter().map_into())
                    .chain(Terrain::iter().map(Terrain::name))
                    .collect(),
                _ => Vec::new(),
            };
            let parts = parts.filter(|&part| part != topic.name);
            parts.chain(members).map(move |word| (word, topic))
        })
    }

    /// The rule, the ability and the held item of that name, as this game plays them.
    pub fn term_cards(self, dex: &Dex, name: &str) -> Vec<Card> {
        let describe = self.entry().describe_gear;
        let rule = (self.glossary().find(|(word, _)| names::same(word, name)))
            .map(|(_, topic)| Card::new(name).section(topic.name, topic.text));
        let ability = dex.ability_names().any(|it| it == name).then(|| {
            (Card::new(name).section("Ability", describe(Extra::Abilities, name)))
                .section("Pokémon", bearers(dex, name))
        });
        let item = (dex.item_names().any(|it| it == name))
            .then(|| Card::new(name).section("Held item", describe(Extra::Items, name)));
        [rule, ability, item].into_iter().flatten().collect()
    }
}

/// A form is listed only where its species lacks the ability.
fn bearers(dex: &Dex, ability: &str) -> String {
    let mut all = (dex.all_species())
        .filter(|species| species.abilities.iter().any(|own| own == ability))
        .unique_by(|species| species.form_of.as_ref().unwrap_or(&species.name))
        .map(|species| &species.name);
    let listed = all.by_ref().take(MAX_BEARERS).join(", ");
    match all.count() {
        0 => listed,
        more => format!("{listed} and {more} more"),
    }
}
