//! What the tests of every game share.

pub mod contract;
pub mod recorder;
mod scenario;
pub mod sparring;
mod staging;

use tallgrass_rules::dex::Dex;
use tallgrass_rules::ruleset::{Card, Grade, Rules, Sheet};

pub use scenario::{Scenario, player, rival, wild};

pub fn generated(rules: Rules, species: &str, grade: u8) -> Sheet {
    rules
        .generate(&Dex::builtin(), species, Grade(grade))
        .unwrap()
}

/// The one sheet in `text`.
pub fn read(rules: Rules, text: &str) -> Sheet {
    let mut sheets = rules.read(text, &Dex::builtin()).unwrap();
    assert_eq!(sheets.len(), 1);
    sheets.remove(0).sheet
}

/// What a card says under a heading.
pub fn section(card: &Card, heading: &str) -> String {
    let found = card.sections.iter().find(|(name, _)| name == heading);
    found.unwrap().1.clone()
}
