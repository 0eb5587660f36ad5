//! Legal choices in words, and the way from what a player typed to one of them.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::{PokemonId, Refusal, Step, TrainerId};
use crate::names;

/// The command that makes a choice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Verb {
    /// Using a move.
    Move,
    /// Using none.
    Hold,
    /// Sending a Pokémon out.
    Swap,
    /// Giving medicine.
    Item,
    /// Throwing a ball.
    Catch,
    /// Running from wild Pokémon.
    Run,
    /// Declining what is on offer.
    Pass,
    /// Dodging a foe's move.
    Evade,
    /// Meeting a foe's move with one's own.
    Clash,
    /// Going to a square.
    Step,
    /// Anything else, chosen by its label.
    Choose,
}

/// One legal answer to a [`Request`].
#[derive(Debug, Clone, PartialEq)]
pub struct Offer {
    /// Names the choice in [`Command::Choose`](super::Command::Choose).
    pub key: String,
    /// The command that picks it.
    pub verb: Verb,
    /// What follows the verb: the move, item, ball, Pokémon or square.
    pub name: String,
    /// The name of whom it is aimed at, where there is a choice.
    pub target: Option<String>,
    /// Tells it from every other offer of the request.
    pub label: String,
    /// The chance that it works, where the game can say so exactly.
    pub chance: Option<f64>,
}

/// A question to one trainer with every legal answer. There are always at least two.
#[derive(Debug, Clone, PartialEq)]
pub struct Request {
    /// Who is asked.
    pub trainer: TrainerId,
    /// What kind of question it is.
    pub step: Step,
    /// The Pokémon that it is about.
    pub pokemon: Option<PokemonId>,
    /// The question in words.
    pub text: String,
    /// The likeliest first.
    pub offers: Vec<Offer>,
}

/// A choice as a player typed it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Intent {
    /// The command.
    pub verb: Verb,
    /// What follows it, or the start of that.
    pub name: Option<String>,
    /// At whom, or the start of that.
    pub target: Option<String>,
}

impl Verb {
    fn noun(self) -> &'static str {
        match self {
            Self::Move | Self::Clash => "usable move",
            Self::Swap => "Pokémon ready to come in",
            Self::Item => "item of use now",
            Self::Catch => "ball in your bag",
            Self::Step => "square in reach",
            Self::Hold | Self::Run | Self::Pass | Self::Evade | Self::Choose => "choice",
        }
    }
}

impl Offer {
    /// An offer whose label is its name. The key is filled in for the game.
    pub fn new(verb: Verb, name: impl Into<String>) -> Self {
        let name = name.into();
        Self {
            key: String::new(),
            verb,
            label: name.clone(),
            name,
            target: None,
            chance: None,
        }
    }

    /// With a label other than its name.
    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            ..self
        }
    }

    /// The label gains the target where the request has this name with another target too.
    pub fn aimed_at(self, target: Option<&str>) -> Self {
        Self {
            target: target.map(str::to_owned),
            ..self
        }
    }
}

impl std::fmt::Display for Offer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.label)?;
        let Some(chance) = self.chance else {
            return Ok(());
        };
        // Rounding must not promise or rule out what the dice do not.
        match chance * 100.0 {
            percent if percent > 0.0 && percent < 1.0 => write!(f, " · <1%"),
            percent if percent > 99.0 && percent < 100.0 - 1e-9 => write!(f, " · >99%"),
            percent => write!(f, " · {percent:.0}%"),
        }
    }
}

impl Intent {
    /// A verb with nothing after it.
    pub fn bare(verb: Verb) -> Self {
        Self {
            verb,
            name: None,
            target: None,
        }
    }
}

impl Request {
    /// The offers that this command picks among.
    pub fn with_verb(&self, verb: Verb) -> impl Iterator<Item = &Offer> {
        self.offers.iter().filter(move |offer| offer.verb == verb)
    }

    /// The answer that does least: to pass or hold where that is legal, else the first.
    pub fn mildest(&self) -> Option<&Offer> {
        (self
            .with_verb(Verb::Pass)
            .chain(self.with_verb(Verb::Hold))
            .chain(&self.offers))
        .next()
    }

    /// The one offer that fits. [`Verb::Choose`] can name any offer by its label.
    pub fn resolve(&self, intent: &Intent) -> Result<&Offer, Refusal> {
        let by_label = intent.verb == Verb::Choose;
        let mut fitting: Vec<&Offer> = self
            .offers
            .iter()
            .filter(|offer| by_label || offer.verb == intent.verb)
            .collect();
        if let Some(typed) = &intent.name {
            // Discord sends a suggestion's label in place of its value when the player edits it.
            let labelled = |offer: &&&Offer| offer.label == *typed || offer.to_string() == *typed;
            if let Some(offer) = fitting
                .iter()
                .find(labelled)
                .filter(|_| intent.target.is_none())
            {
                return Ok(offer);
            }
            narrow(&mut fitting, intent.verb.noun(), typed, |offer| {
                Some(if by_label { &offer.label } else { &offer.name })
            })?;
        } else if let (Verb::Catch, Some(first)) = (intent.verb, fitting.first().copied()) {
            // Bags list the commonest ball first, so a bare throw never wastes a rare one.
            fitting.retain(|offer| offer.name == first.name);
        }
        let has_targets = fitting.iter().any(|offer| offer.target.is_some());
        if let Some(typed) = intent.target.as_ref().filter(|_| has_targets) {
            let wild = format!("Wild {typed}");
            let by_target = |offers: &mut Vec<&Offer>, typed: &str| {
                narrow(offers, "target", typed, |offer| offer.target.as_ref())
            };
            by_target(&mut fitting, typed)
                .or_else(|refusal| by_target(&mut fitting, &wild).map_err(|_| refusal))?;
        }
        match fitting[..] {
            [offer] => Ok(offer),
            _ => Err(Refusal::WhichOne(fitting.into_iter().cloned().collect())),
        }
    }
}

/// Keeps the offers whose `field` is the one that `typed` names.
fn narrow(
    offers: &mut Vec<&Offer>,
    what: &'static str,
    typed: &str,
    field: impl Fn(&Offer) -> Option<&String>,
) -> Result<(), Refusal> {
    let known = offers.iter().filter_map(|offer| field(offer)).unique();
    let found = names::find(what, typed, known, |name| name)?.clone();
    offers.retain(|offer| field(offer) == Some(&found));
    Ok(())
}
