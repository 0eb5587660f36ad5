//! A reply before it has a medium. All its text is plain: Discord and the terminal lay it out,
//! escape it and split it to fit.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tallgrass_rules::battle::{RollLine, View};
use tallgrass_rules::dex::sprite_number;
use tallgrass_rules::ruleset::{Card, Profile};

use super::{ChannelId, Entry, LogId, MessageId, Press, ServerId, UnixTime, UserId};
use crate::picture::chart::BarChart;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Message {
    /// Nothing else ever pings.
    pub pings: Vec<UserId>,
    pub blocks: Vec<Block>,
    pub buttons: Vec<Button>,
    pub menu: Option<Menu>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Block {
    Text(String),
    Story(Story),
    /// How a battle stands, and what it waits for.
    State {
        view: View,
        prompts: Vec<Prompt>,
        footer: String,
    },
    Card(Card),
    /// Lines that each point to a channel.
    Places {
        title: String,
        places: Vec<(ChannelId, String)>,
    },
    /// Stored rolls, for an audit.
    Rolls {
        title: String,
        server: ServerId,
        rows: Vec<RollRow>,
    },
    /// A chart with the words that say the same.
    Chart {
        text: String,
        chart: BarChart,
    },
    File(File),
    /// What to call the users whom the other blocks give by id. It shows nothing itself.
    Names(Vec<(UserId, String)>),
    /// A compressed file that is too large to keep in memory. It is never stored in a post.
    #[serde(skip)]
    Archive {
        name: String,
        file: Arc<std::fs::File>,
    },
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Story {
    /// Whose rolls these are, where this is their first showing.
    pub log: Option<LogId>,
    pub entries: Vec<Entry>,
    /// By the Pokémon's place in the battle.
    pub portraits: Vec<Portrait>,
    pub footer: String,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Portrait {
    pub number: Option<u16>,
    pub image: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Prompt {
    pub trainer: String,
    pub text: String,
    pub due_at: Option<UnixTime>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RollRow {
    pub log: LogId,
    pub in_battle: bool,
    pub at: UnixTime,
    pub player: Option<UserId>,
    pub roll: RollLine,
    /// Who undid it, and why.
    pub voided: Option<String>,
    pub shown_in: Option<(ChannelId, MessageId)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct File {
    pub name: String,
    pub text: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Button {
    pub label: String,
    pub press: Press,
    pub tone: Tone,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Main,
    Plain,
    Good,
    Danger,
}

/// A drop-down list of 1 to [`Menu::MAX_OPTIONS`] presses.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Menu {
    pub hint: String,
    pub options: Vec<Button>,
}

impl Menu {
    pub const MAX_OPTIONS: usize = 25;
}

impl Message {
    pub fn text(text: impl Into<String>) -> Self {
        Block::Text(text.into()).into()
    }

    pub fn with_buttons(mut self, buttons: impl IntoIterator<Item = Button>) -> Self {
        self.buttons.extend(buttons);
        self
    }

    pub(crate) fn name_of(&self, user: UserId) -> Option<&str> {
        let mut names = self.blocks.iter().flat_map(|block| match block {
            Block::Names(names) => &names[..],
            _ => &[],
        });
        names.find_map(|(named, name)| (*named == user).then_some(name.as_str()))
    }

    /// Adds buttons to the pages on either side of `page`, which counts from 0.
    pub fn paged(self, page: u32, has_more: bool, press: impl Fn(u32) -> Press) -> Self {
        let back = page
            .checked_sub(1)
            .map(|page| Button::plain("◀ Back", press(page)));
        let next = has_more.then(|| Button::plain("Next ▶", press(page.saturating_add(1))));
        self.with_buttons(back.into_iter().chain(next))
    }
}

impl From<Block> for Message {
    fn from(block: Block) -> Self {
        Self {
            blocks: vec![block],
            ..Self::default()
        }
    }
}

impl From<Card> for Message {
    fn from(card: Card) -> Self {
        Block::Card(card).into()
    }
}

impl From<Profile> for Portrait {
    fn from(profile: Profile) -> Self {
        Self {
            number: profile
                .number
                .map(|number| sprite_number(&profile.species, number)),
            image: profile.image,
        }
    }
}

impl Button {
    pub fn new(tone: Tone, label: impl Into<String>, press: Press) -> Self {
        Self {
            label: label.into(),
            press,
            tone,
        }
    }

    pub fn plain(label: impl Into<String>, press: Press) -> Self {
        Self::new(Tone::Plain, label, press)
    }
}
