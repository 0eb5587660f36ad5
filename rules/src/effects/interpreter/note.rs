//! What the interpreter tells in the same words in every game.

use crate::battle::{PokemonId, RollWords, Roster, Words, numbered};
use crate::effects::climate::Shift;
use crate::effects::{Extra, Origin};

/// A longer list is not printed with its roll.
const MAX_LISTED: usize = 24;

/// Those whose names end in `Roll` explain the roll just made.
#[derive(Debug, Clone, PartialEq)]
pub enum Note {
    Climate(Shift),
    /// An ability or item acts.
    Acts(Origin),
    /// Whether one does, at that percentage.
    ChanceRoll(Origin, u8, bool),
    /// What was rolled for, among what, and the place of the result.
    PickRoll(&'static str, Vec<String>, usize),
    FaceRoll(u8),
    Absent(Extra),
    Foreseen(PokemonId),
    /// A delayed move arrives.
    Arrives(String, PokemonId),
    Drawn(PokemonId),
    Bounced(PokemonId),
    Snatched(PokemonId),
    Fizzled(&'static str),
    Winds,
    /// With the HP that the substitute had, and has.
    Decoy(PokemonId, u32, u32),
    HangsOn(PokemonId),
    Learns(PokemonId, String),
    SidesTraded,
}

impl Note {
    pub fn words(&self, roster: &Roster) -> Words {
        let name = |pokemon: PokemonId| &*roster[pokemon].name;
        Words::note(match *self {
            Self::Climate(shift) => shift.to_string(),
            Self::Acts(Origin { source, owner }) => {
                format!("{}'s {} activates.", name(owner), source.name())
            }
            Self::ChanceRoll(origin, percent, happens) => {
                return Self::percent_words(origin.source.name(), percent, happens);
            }
            Self::PickRoll(label, ref among, picked) => {
                let list = match among.len() {
                    ..=MAX_LISTED => numbered(among),
                    count => format!("one of {count}, in the dex's order"),
                };
                let outcome = among.get(picked).cloned().unwrap_or_default();
                return RollWords::new(format!("{label} ({list})"), outcome).into();
            }
            Self::FaceRoll(face) => {
                return RollWords::new("The move's own die", format!("it shows {face}")).into();
            }
            Self::Absent(extra) => extra.absence(),
            Self::Foreseen(target) => format!(
                "It will strike {}'s place when two more rounds have ended.",
                name(target)
            ),
            Self::Arrives(ref used, target) => {
                return Words::heading(
                    format!("{used} strikes {}", name(target)),
                    None,
                    Some(target),
                );
            }
            Self::Drawn(by) => format!("It goes to {} instead.", name(by)),
            Self::Bounced(by) => format!("{} sends it back.", name(by)),
            Self::Snatched(by) => format!("{} snatches it.", name(by)),
            Self::Fizzled(by) => format!("{by} makes it fail."),
            Self::Winds => "Strong Winds shelter the Flying type.".to_owned(),
            Self::Decoy(of, before, after) => {
                format!(
                    "{}'s substitute takes {}: {before} → {after} HP.",
                    name(of),
                    before - after
                )
            }
            Self::HangsOn(pokemon) => format!("{} hangs on with 1 HP.", name(pokemon)),
            Self::Learns(pokemon, ref used) => {
                format!("{} knows {used} until it leaves.", name(pokemon))
            }
            Self::SidesTraded => {
                "The two sides trade their screens, hazards and the like.".to_owned()
            }
        })
    }

    /// Explains a d100 against a percentage.
    pub fn percent_words(label: &str, percent: u8, happens: bool) -> Words {
        let verdict = if happens { "it happens" } else { "no effect" };
        RollWords::new(label, format!("needs {percent} or less · {verdict}")).into()
    }
}
