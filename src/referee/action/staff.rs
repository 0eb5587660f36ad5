//! The changes that only staff make.

use serde::{Deserialize, Serialize};
use tallgrass_rules::battle::Skill;
use tallgrass_rules::items::Item;

use super::{GradeChoice, Opposition, Person};
use crate::model::{ChannelId, DefaultAction, LogId, Press, RoleId, SheetId, TradeId, UserId};

/// What `/gm set` changes of a Pokémon.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Adjustment {
    /// What it has left.
    pub hp: Option<u32>,
    /// One to give it.
    pub status: Option<String>,
    /// One to take away.
    pub cure: Option<String>,
    /// A stat, and the change that it stands at.
    pub stage: Option<(String, i8)>,
}

/// What `/gm give` and `/gm pay` give.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Gift {
    /// Fewer than 0 takes some away.
    Item {
        /// As typed.
        name: String,
        /// How many.
        count: i32,
    },
    /// A new sheet, which is official at once.
    Pokemon {
        /// As typed.
        species: String,
        /// By default the game's first.
        grade: GradeChoice,
    },
    /// Below 0 takes some away.
    Money(i64),
    /// One of the region's, or any other.
    Badge {
        /// As typed.
        name: String,
        /// 1, or -1 to take it away.
        count: i32,
    },
}

/// What `/gm battle` sets besides who fights whom. Start from the default, which is nothing.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stagecraft {
    /// Mentions of more players for the first side.
    pub with: Option<String>,
    /// Mentions of players who take the opponent's place.
    pub against: Option<String>,
    /// No ball can be thrown.
    pub uncatchable: bool,
    /// The author plays the opponent.
    pub control: bool,
    /// In place of the region's, for a rival.
    pub skill: Option<Skill>,
    /// Each trainer has two Pokémon out.
    pub doubles: bool,
    /// Rows of characters, as a [`Layout`](tallgrass_rules::battle::Layout) is typed.
    pub field: Option<String>,
}

/// What staff do with `/gm`. A field is the command's option of that name.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the fields are named as players know them")]
pub enum Ruling {
    /// `/gm undo`.
    Undo { steps: u32 },
    /// In the channel's battle or, with a `player` who is in none, in their party.
    Set {
        player: Option<UserId>,
        pokemon: String,
        adjustment: Adjustment,
    },
    /// Sets the weather or the terrain of the channel's battle.
    SetField(String),
    /// Answers for the player who is awaited, by the label of a button.
    ActForPlayer {
        player: Option<UserId>,
        choice: String,
    },
    /// Picks the next move of a Pokémon that the bot plays.
    ActForWild { pokemon: String, move_name: String },
    /// `/gm give`.
    Give { player: Person, gift: Gift },
    /// Approves or rejects what waits under that name.
    Judge { pokemon: String, approve: bool },
    /// `/gm battle`.
    StartBattle {
        player: Person,
        opposition: Opposition,
    },
    /// `/gm end`.
    End { battle: Option<LogId> },
    /// Posts here what is owed to channels that will not take it.
    Repost,
    /// Turns down the sheet that staff saw, for which `digest` stands.
    Reject { sheet: SheetId, digest: u32 },
    /// Approves all that waits in this campaign.
    ApproveAll,
    /// As `Undo`, if step `latest` is still the battle's last.
    UndoAsSeen {
        battle: LogId,
        latest: u32,
        steps: u32,
    },
    /// Turns down a trade that waits for staff.
    RejectTrade(TradeId),
    /// `/gm battle` with more to it.
    StageBattle {
        player: Person,
        opposition: Opposition,
        how: Stagecraft,
    },
}

/// What staff change with `/setup`. A field is the command's option of that name.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the fields are named as players know them")]
pub enum Configure {
    /// The campaign's game, by its name.
    Rules(String),
    /// One of the game's options.
    HouseRule { name: String, value: String },
    /// What waits for staff's approval.
    Play {
        moderated: Option<bool>,
        approve_catches: Option<bool>,
    },
    /// How long a player has, and what is then done for them.
    Deadline {
        hours: u16,
        default_action: Option<DefaultAction>,
    },
    /// Only for those who manage the server.
    StaffRole(Option<RoleId>),
    /// Makes that channel play this campaign.
    Link(ChannelId),
    /// Gives this channel its own campaign back.
    Unlink,
    /// The species that a newcomer picks from.
    Starters(Vec<String>),
    /// A count of 0 takes the item out of the kit.
    Kit { item: String, count: u32 },
    /// A weight of 0 takes the entry off the table. With no opponent, nothing appears.
    Encounter { opposition: Opposition, weight: u16 },
    /// Adds an item, or changes the one of its name.
    Item(Item),
    /// Medicine whose cures are still as typed.
    Medicine {
        name: String,
        hp: Option<u32>,
        cures: Vec<String>,
        revives: bool,
    },
    /// Species and moves, as text.
    Homebrew(String),
    /// Removes a homebrew species, move or item, or a stored opponent.
    Remove(String),
    /// Erases a player from this server.
    Forget(UserId),
    /// Only for those who manage the server.
    Purge,
    /// Where the server's staff are pinged for a new entry of the inbox.
    InboxChannel(Option<ChannelId>),
    /// Whether a battle stands still while a ruling is open.
    WaitForRulings(bool),
    /// The most days that a player of this server may be away.
    AwayLimit(u16),
    /// How many characters a player may have.
    Characters(u8),
    /// `/region import`, with the file's text.
    Region(String),
    /// `/region place`. `None` takes the channel's area away.
    Place { area: Option<String> },
    /// `/gm import`. It shows what it would do, with a button that does it.
    Spreadsheet {
        text: String,
        replace: bool,
        reason: Option<String>,
    },
    /// `/campaign import`, with the file as it is, compressed or not.
    Campaign(#[serde(with = "hex")] Vec<u8>),
}

impl Ruling {
    /// What a button does that takes a reason. Ask for one, and send [`Rule`](super::UserAction::Rule).
    pub fn for_button(press: &Press) -> Option<Self> {
        Some(match *press {
            Press::Reject { sheet, digest } => Self::Reject { sheet, digest },
            Press::End(battle) => Self::End {
                battle: Some(battle),
            },
            Press::Repost => Self::Repost,
            Press::RejectTrade(trade) => Self::RejectTrade(trade),
            Press::Undo {
                battle,
                latest,
                steps,
            } => Self::UndoAsSeen {
                battle,
                latest,
                steps,
            },
            _ => return None,
        })
    }
}
