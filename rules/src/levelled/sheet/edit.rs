//! Changes to a stored sheet.

use itertools::Itertools;

use super::fields::{known_field, known_fields};
use super::{Sheet, Variant, copy_of, read, write};
use crate::dex::Dex;
use crate::names;
use crate::ruleset::{Edit, SheetError};

fn invalid(field: &str) -> impl FnOnce(String) -> SheetError {
    move |problem| SheetError::Invalid(format!("{field}: {problem}"))
}

impl<V: Variant> Sheet<V> {
    pub(super) fn apply(&mut self, edit: &Edit, dex: &Dex) -> Result<(), SheetError> {
        let is_free_text = matches!(edit, Edit::Rename(_) | Edit::Image(_) | Edit::Set { .. });
        let must_read_back = is_free_text && self.reads_back(dex);
        match edit {
            Edit::Rename(name) => self.rename(name).map_err(SheetError::Invalid)?,
            Edit::Image(address) => {
                self.set_by_name("Image", address.as_deref().unwrap_or_default(), dex)?
            }
            Edit::Set { field, value } => self.set_by_name(field, value.trim(), dex)?,
            Edit::Advance(grade) => self.set_by_name("Level", &grade.0.to_string(), dex)?,
            Edit::Learn(name) => self.learn(name, dex).map_err(SheetError::Invalid)?,
            Edit::Forget(name) => {
                let known = self.moves.iter().enumerate();
                let (slot, _) =
                    names::find_among("known move", name, known, |(_, data)| &data.name)?;
                self.moves.remove(slot);
                self.own.keep_moves(&self.moves);
            }
            Edit::Evolve(into) => self.evolve(into.as_deref(), dex)?,
            Edit::Spend { .. } => {
                let game = V::INFO.name;
                return Err(SheetError::Invalid(format!(
                    "{game} has no points to spend. Change the level instead."
                )));
            }
        }
        if self.moves.is_empty() {
            return Err(SheetError::Invalid(
                "A Pokémon needs a move. Teach it another first.".to_owned(),
            ));
        }
        self.type_hidden_power(dex);
        V::settle(self, dex).map_err(|(field, problem)| invalid(field)(problem))?;
        if must_read_back && !self.reads_back(dex) {
            let reason = "The sheet would not read back the same with that. Leave out tags, brackets and extra spaces.";
            return Err(SheetError::Invalid(reason.to_owned()));
        }
        Ok(())
    }

    fn reads_back(&self, dex: &Dex) -> bool {
        let text = write::plain(self);
        matches!(read::team::<V>(&text, dex).as_deref(), Ok([again]) if write::plain(&again.sheet) == text)
    }

    fn set_by_name(&mut self, typed: &str, value: &str, dex: &Dex) -> Result<(), SheetError> {
        let kept = self.ignored.iter().map(|(field, _)| field.as_str());
        let fields = known_fields::<V>().map(|field| field as &str).chain(kept);
        let field = match known_field::<V>(typed) {
            Some(field) => field,
            None => names::find_among("field", typed, fields.unique(), |field| field)?,
        }
        .to_owned();
        let replaces_moves = field == "Moves";
        if replaces_moves {
            self.moves.clear();
        }
        self.set(&field, value, dex).map_err(invalid(&field))?;
        if replaces_moves {
            self.own.keep_moves(&self.moves);
        }
        Ok(())
    }

    fn evolve(&mut self, into: Option<&str>, dex: &Dex) -> Result<(), SheetError> {
        // The dex may have gained an evolution since the sheet took its copy.
        let from = dex
            .species_entry(&self.species.name)
            .unwrap_or(&self.species);
        let name = match (into, &from.evolves_to[..]) {
            (_, []) => {
                return Err(SheetError::Invalid(format!(
                    "{} does not evolve.",
                    from.name
                )));
            }
            (Some(typed), all) => {
                let typed = dex
                    .species_named(typed)
                    .map_or(typed, |species| &species.name);
                names::find_among("evolution", typed, all, |name| name)?
            }
            (None, [only]) => only,
            (None, all) => {
                return Err(SheetError::Invalid(format!(
                    "Name what {} becomes: {}.",
                    from.name,
                    all.join(" or ")
                )));
            }
        };
        let evolved = dex.species(name)?;
        // An ability keeps its place in the species' list, as in the video games.
        if let Some(place) = from
            .abilities
            .iter()
            .position(|ability| Some(ability) == self.ability.as_ref())
        {
            self.ability = evolved
                .abilities
                .get(place)
                .or(evolved.abilities.last())
                .cloned();
        }
        self.species = copy_of(evolved);
        self.nickname.take_if(|nickname| *nickname == evolved.name);
        Ok(())
    }
}
