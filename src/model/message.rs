//! A reply before it has a medium. All its text is plain: Discord and the terminal lay it out,
//! escape it and split it to fit.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tallgrass_rules::battle::{Line, RollLine, Scenery, View};
use tallgrass_rules::dex::sprite_number;
use tallgrass_rules::ruleset::{Card, Profile};

use super::{ChannelId, Entry, LogId, MessageId, Press, RoleId, ServerId, UnixTime, UserId};
use crate::picture::chart::BarChart;
use crate::picture::map::Map;

/// One reply or post, of any length.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Message {
    /// Nothing else pings, but for a [`Block::RolePing`].
    pub pings: Vec<UserId>,
    /// What it says, in order.
    pub blocks: Vec<Block>,
    /// They go under the last block.
    pub buttons: Vec<Button>,
    /// It goes with the buttons.
    pub menu: Option<Menu>,
}

/// A part of a message.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Block {
    /// Plain words.
    Text(String),
    /// What happened, with its rolls.
    Story(Story),
    /// How a battle stands, and what it waits for.
    State {
        /// The teams and the field.
        view: View,
        /// One for each player who is awaited.
        prompts: Vec<Prompt>,
        /// The battle's number, and its proof.
        footer: String,
    },
    /// A sheet, a dex entry or any other titled list.
    Card(Card),
    /// Lines that each point to a channel.
    Places {
        /// What the lines are about.
        title: String,
        /// Each channel with its line.
        places: Vec<(ChannelId, String)>,
    },
    /// Stored rolls, for an audit.
    Rolls {
        /// Whose rolls, and which page.
        title: String,
        /// For the links to their posts.
        server: ServerId,
        /// In the order in which they are listed.
        rows: Vec<RollRow>,
    },
    /// A chart with the words that say the same.
    Chart {
        /// For whoever cannot see the picture.
        text: String,
        /// Its figures, not yet drawn.
        chart: BarChart,
    },
    /// An attachment.
    File(File),
    /// What to call the users whom the other blocks give by id. It shows nothing itself.
    Names(Vec<(UserId, String)>),
    /// A compressed file that is too large to keep in memory. It is never stored in a post.
    #[serde(skip)]
    Archive {
        /// With its extension.
        name: String,
        /// It has no path, and goes when the last copy is dropped.
        file: Arc<std::fs::File>,
    },
    /// Pings a role, as staff have asked for. It shows nothing else.
    RolePing(RoleId),
    /// The message's menu takes this many options at once. It shows nothing itself.
    Picks(u8),
    /// What the map of the message's state shows besides its board. It shows nothing itself.
    Scenery(Scenery),
}

/// A run of entries.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Story {
    /// Whose rolls these are, where this is their first showing.
    pub log: Option<LogId>,
    /// In the order in which they happened.
    pub entries: Vec<Entry>,
    /// By the Pokémon's place in the battle.
    pub portraits: Vec<Portrait>,
    /// Empty for none.
    pub footer: String,
}

/// How to picture a Pokémon.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Portrait {
    /// That of its sprite.
    pub number: Option<u16>,
    /// Its owner's own picture, which comes first.
    pub image: Option<String>,
}

/// A question that waits for a player.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Prompt {
    /// Who is asked.
    pub trainer: String,
    /// What they are asked.
    pub text: String,
    /// When the bot will answer for them.
    pub due_at: Option<UnixTime>,
}

/// A stored roll, as an audit lists it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RollRow {
    /// Its battle or dice log.
    pub log: LogId,
    /// Its log is a battle.
    pub in_battle: bool,
    /// When it was rolled.
    pub at: UnixTime,
    /// `None` for the bot's own, and for a forgotten player's.
    pub player: Option<UserId>,
    /// Its dice and working.
    pub roll: RollLine,
    /// Who undid it, and why.
    pub voided: Option<String>,
    /// Where it was posted.
    pub shown_in: Option<(ChannelId, MessageId)>,
}

/// A text file.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct File {
    /// With its extension.
    pub name: String,
    /// All that it holds.
    pub text: String,
}

/// A button, or an option of a [`Menu`].
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Button {
    /// What it says.
    pub label: String,
    /// What it does.
    pub press: Press,
    /// How it looks.
    pub tone: Tone,
}

/// The colour of a button.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    /// What most players want next.
    Main,
    /// Any other choice.
    Plain,
    /// It accepts or catches.
    Good,
    /// It gives something up.
    Danger,
}

/// A drop-down list of 1 to [`Menu::MAX_OPTIONS`] presses.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Menu {
    /// What it says while it is closed.
    pub hint: String,
    /// Their tones are not shown.
    pub options: Vec<Button>,
}

impl Menu {
    /// Discord's limit.
    pub const MAX_OPTIONS: usize = 25;
}

impl Message {
    /// A message of plain text alone.
    pub fn text(text: impl Into<String>) -> Self {
        Block::Text(text.into()).into()
    }

    /// Adds them after those that it has.
    pub fn with_buttons(mut self, buttons: impl IntoIterator<Item = Button>) -> Self {
        self.buttons.extend(buttons);
        self
    }

    pub(crate) fn and(mut self, block: Block) -> Self {
        self.blocks.push(block);
        self
    }

    pub(crate) fn and_all(mut self, blocks: Vec<Block>) -> Self {
        self.blocks.extend(blocks);
        self
    }

    fn stories(&self) -> impl Iterator<Item = &Story> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Story(story) => Some(story),
            _ => None,
        })
    }

    /// One of its stories has a passage under that round's heading.
    pub(crate) fn tells_of_round(&self, round: u16) -> bool {
        let heading = Entry::Rules(Line::Round(round));
        (self.stories()).any(|story| story.entries.iter().rev().skip(1).any(|it| *it == heading))
    }

    /// The story is a dice log's, and stands beside a battle that has roll numbers of its own.
    pub(crate) fn is_aside(&self, story: &Story) -> bool {
        let is_other = |other: &Story| other.log.is_some() && other.log != story.log;
        story.portraits.is_empty() && self.stories().any(is_other)
    }

    /// That of a state among its blocks.
    pub(crate) fn map_of(&self, view: &View) -> Option<Map> {
        let scenery = self.blocks.iter().find_map(|block| match block {
            Block::Scenery(scenery) => Some(scenery.clone()),
            _ => None,
        });
        Some(Map::new(view.board.clone()?, scenery.unwrap_or_default()))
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

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self::text(text)
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        Self::text(text)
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
    /// A button in that tone.
    pub fn new(tone: Tone, label: impl Into<String>, press: Press) -> Self {
        Self {
            label: label.into(),
            press,
            tone,
        }
    }

    /// A button that does not stand out.
    pub fn plain(label: impl Into<String>, press: Press) -> Self {
        Self::new(Tone::Plain, label, press)
    }
}
