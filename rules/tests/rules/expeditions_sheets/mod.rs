mod conversion;
mod edits;
mod exploring;
mod forums;
mod pasting;
mod review;
mod wording;

use tallgrass_rules::dex::Dex;
use tallgrass_rules::expeditions::sheet::{Move, Rank, Sheet};
use tallgrass_rules::ruleset::{GameSheet, Imported, SheetError};

/// It has the figures of the rulebook's sample.
pub const SPARKY: &str = include_str!("../../../../sheets/expeditions/pikachu.txt");

pub fn import(text: &str) -> Result<Vec<Imported<Sheet>>, SheetError> {
    Sheet::read(text, &Dex::builtin())
}

#[track_caller]
pub fn read(text: &str) -> Sheet {
    let mut sheets = import(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(sheets.len(), 1, "{text}");
    sheets.remove(0).sheet
}

pub fn generated(species: &str, rank: Rank) -> Sheet {
    let dex = Dex::builtin();
    Sheet::generate(&dex, dex.species(species).unwrap(), rank)
}

pub fn block(name: &str) -> Move {
    let dex = Dex::builtin();
    Move::of(&dex, dex.find_move(name).unwrap())
}

#[track_caller]
pub fn assert_survives_export(sheet: &Sheet) {
    assert_eq!(read(&sheet.write()), *sheet);
    assert_eq!(read(&sheet.write_bbcode()), *sheet);
}
