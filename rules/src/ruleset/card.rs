//! Reference text that fits an embed as well as a terminal.

use serde::{Deserialize, Serialize};

use crate::types::Type;

/// A sheet, species or move in plain words.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Card {
    /// The name of what it is about.
    pub title: String,
    /// Gives the card its colour.
    pub kind: Option<Type>,
    /// The number of its sprite: the national number, or a form's own.
    pub number: Option<u16>,
    /// A picture's address, in place of the sprite.
    pub image: Option<String>,
    /// Each is a heading and its text, which may hold several lines.
    pub sections: Vec<(String, String)>,
}

impl Card {
    /// With nothing but a title.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            ..Self::default()
        }
    }

    /// Adds a section, unless it is empty.
    pub fn section(mut self, heading: impl Into<String>, text: impl Into<String>) -> Self {
        let text = text.into();
        if !text.is_empty() {
            self.sections.push((heading.into(), text));
        }
        self
    }
}
