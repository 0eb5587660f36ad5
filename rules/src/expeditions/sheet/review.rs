//! What a sheet's player, and whoever approves it, should know about it.

use itertools::Itertools;

use super::text::Label;
use super::{Move, Profile, Rating, Sheet, SpecialDefense, Written};
use crate::dex::Dex;

/// The parts of a sheet or a move, each with its value in words.
type Figures<const N: usize> = [(Label, String); N];

impl Sheet {
    /// Where it has outgrown its rank, and what of it is left to a ruling.
    pub(super) fn warnings(&self, dex: &Dex) -> Vec<String> {
        let rulings = self.moves.iter().filter_map(|known| {
            if let Some(extra) = known.lacks() {
                return Some(format!("{}: {}", known.name, extra.absence()));
            }
            Some(format!(
                "{} needs a ruling: {}",
                known.name,
                known.for_ruling()?
            ))
        });
        self.excesses(dex).into_iter().chain(rulings).collect()
    }

    /// Where it says something other than the dex and the formulas do.
    pub(super) fn departures(&self, dex: &Dex) -> Vec<String> {
        let mut usual = Self {
            written: Written::default(),
            ..self.clone()
        };
        let mut notes = Vec::new();
        match dex.species_named(&self.species) {
            Some(species) => {
                let untrained = Self::untrained(species, &Profile::of(dex, species), self.rank);
                (usual.typing, usual.base_hp) = (untrained.typing, untrained.base_hp);
            }
            None => notes.push(format!(
                "{} is not in the dex, so its types, its {} HP and its caps are as written.",
                self.species,
                self.max_hp()
            )),
        }
        let written = differences(self.figures(), usual.figures());
        notes.extend(written.map(|parts| format!("Written on the sheet: {parts}.")));
        notes.extend(self.moves.iter().filter_map(|known| {
            let Some(data) = dex.move_named(&known.name) else {
                return Some(format!("{} is not in the dex.", known.name));
            };
            let parts = differences(known.figures(), Move::of(dex, data).figures())?;
            Some(format!("{} is altered: {parts}.", known.name))
        }));
        notes
    }

    fn figures(&self) -> Figures<6> {
        let score = |rating| (Label::Rating(rating), self.score(rating).to_string());
        let special_defense = self.special_defense(SpecialDefense::default());
        [
            (Label::Type, self.typing.to_string()),
            (Label::Hp, self.max_hp().to_string()),
            score(Rating::Will),
            score(Rating::Confidence),
            (Label::Defense, self.defense().to_string()),
            (Label::SpecialDefense, special_defense.to_string()),
        ]
    }
}

impl Move {
    fn figures(&self) -> Figures<8> {
        [
            (Label::Type, self.kind.to_string()),
            (Label::Sort, self.sort.to_string()),
            (Label::ToHit, self.to_hit.to_string()),
            (Label::Damage, self.damage.to_string()),
            (Label::Accuracy, self.accuracy.to_string()),
            (Label::Priority, self.priority.to_string()),
            (Label::Target, self.target.to_string()),
            (Label::Effects, format!("\"{}\"", self.special_effects())),
        ]
    }
}

fn differences<const N: usize>(own: Figures<N>, usual: Figures<N>) -> Option<String> {
    let mut parts = (own
        .into_iter()
        .zip(usual)
        .filter(|(own, usual)| own != usual))
    .map(|((label, own), (_, usual))| format!("{label} {own} in place of {usual}"));
    Some(parts.join("; ")).filter(|parts| !parts.is_empty())
}
