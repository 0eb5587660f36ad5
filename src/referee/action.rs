//! Everything that a person can ask of the referee.

use parse_display::{Display, FromStr};
use serde::{Deserialize, Serialize};
use tallgrass_rules::battle::Intent;
use tallgrass_rules::items::Item;
use tallgrass_rules::ruleset::Edit;

use crate::model::{
    ChannelId, DefaultAction, LogId, Press, ProposalId, Reaction, RoleId, RollFilter, UserId,
};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Action {
    Play(Play),
    Look(Look),
    /// Staff only. It is posted in public with its reason, and stays in the history.
    Rule {
        ruling: Ruling,
        reason: String,
    },
    /// Staff only.
    Configure(Configure),
    Press(Press),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Person {
    pub user: UserId,
    /// As the server shows it.
    pub name: String,
}

/// A rank or a level, whichever the game has, or neither for the default.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct GradeChoice {
    pub rank: Option<String>,
    pub level: Option<u8>,
}

/// Whom to fight. The default rolls on the encounter table.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Opposition {
    /// A species, or an opponent that staff stored.
    pub opponent: Option<String>,
    pub grade: GradeChoice,
    pub count: Option<u8>,
}

/// Its text form is the id of the form into which sheets are pasted.
#[derive(Debug, Clone, Default, PartialEq, Display, FromStr, Serialize, Deserialize)]
#[display("import:{replace}:{as_opponents}:{rival}")]
pub struct ImportOptions {
    /// A sheet takes the place of the Pokémon with its name.
    pub replace: bool,
    pub as_opponents: bool,
    /// The trainer whose team the opponents are. Empty for wild ones.
    pub rival: String,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct PartyChange {
    /// From 1. A boxed Pokémon joins the party there.
    pub position: Option<u8>,
    pub boxed: Option<bool>,
    pub nickname: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Play {
    StartBattle(Opposition),
    /// Starts a battle that was proposed in a busy channel, from the thread made for it.
    StartInThread {
        proposal: ProposalId,
        proposed_in: ChannelId,
    },
    Challenge(Person),
    Join,
    Forfeit,
    Choose {
        intent: Intent,
        say: Option<String>,
    },
    SetOrders {
        reaction: Option<Reaction>,
        pass_trainer_step: Option<bool>,
    },
    ImportSheets {
        text: String,
        options: ImportOptions,
    },
    NewSheet {
        species: String,
        grade: GradeChoice,
        nickname: Option<String>,
    },
    /// Only staff may name a `player` here and below.
    EditSheet {
        player: Option<UserId>,
        pokemon: String,
        edits: Vec<Edit>,
        grade: GradeChoice,
    },
    EditTrainer {
        player: Option<UserId>,
        name: Option<String>,
        skill: Option<(String, u8)>,
    },
    ArrangeParty {
        pokemon: String,
        change: PartyChange,
    },
    UseItem {
        item: String,
        on: Option<String>,
    },
    StartExpedition,
    Explore,
    EndExpedition,
    Roll {
        dice: String,
        pokemon: Option<String>,
        say: Option<String>,
    },
    /// Staff only: reveals the secret of the campaign's dice log, and opens a new one.
    ExportDiceLog(ExportFormat),
    LeaveExpedition,
    /// What [`Configure::Forget`] does, for its own author.
    ForgetMe,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExportFormat {
    #[default]
    Json,
    Csv,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum TranscriptFormat {
    #[default]
    BbCode,
    Markdown,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct OddsQuestion {
    pub move_name: Option<String>,
    pub ball: Option<String>,
    /// In a battle, a Pokémon in it. Outside one, the caller's own Pokémon or a species.
    pub attacker: Option<String>,
    pub target: Option<String>,
    pub grade: GradeChoice,
}

/// Changes nothing. A `battle` of `None` is the channel's latest.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Look {
    Status,
    Waiting,
    Transcript {
        battle: Option<LogId>,
        format: TranscriptFormat,
    },
    Party {
        player: Option<UserId>,
    },
    Bag {
        player: Option<UserId>,
    },
    Trainer {
        player: Option<UserId>,
    },
    Sheet {
        player: Option<UserId>,
        pokemon: Option<String>,
    },
    ExportSheets {
        player: Option<UserId>,
        pokemon: Option<String>,
        bbcode: bool,
    },
    /// Asks before a Pokémon is released.
    Release {
        player: Option<UserId>,
        pokemon: String,
    },
    Dex {
        name: String,
    },
    Help,
    Odds(OddsQuestion),
    Rolls(RollFilter),
    Story {
        battle: Option<LogId>,
    },
    History {
        player: Option<UserId>,
    },
    Fairness {
        filter: RollFilter,
        sides: Option<u32>,
    },
    Export {
        battle: Option<LogId>,
        format: ExportFormat,
    },
    Verify {
        battle: Option<LogId>,
    },
    Settings,
    /// Staff only, as are those below.
    ApprovalQueue,
    Backlog,
    CheckEncounter {
        player: Option<UserId>,
        opposition: Opposition,
    },
    /// The queue, opened at this entry.
    Approval {
        pokemon: String,
    },
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Adjustment {
    pub hp: Option<u32>,
    pub status: Option<String>,
    pub cure: Option<String>,
    pub stage: Option<(String, i8)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Gift {
    /// Fewer than 0 takes some away.
    Item {
        name: String,
        count: i32,
    },
    Pokemon {
        species: String,
        grade: GradeChoice,
    },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Ruling {
    Undo {
        steps: u32,
    },
    /// In the channel's battle or, with a `player` who is in none, in their party.
    Set {
        player: Option<UserId>,
        pokemon: String,
        adjustment: Adjustment,
    },
    SetField(String),
    /// Answers for the player who is awaited, by the label of a button.
    ActForPlayer {
        player: Option<UserId>,
        choice: String,
    },
    /// Picks the next move of a Pokémon that the bot plays.
    ActForWild {
        pokemon: String,
        move_name: String,
    },
    Give {
        player: Person,
        gift: Gift,
    },
    Judge {
        pokemon: String,
        approve: bool,
    },
    StartBattle {
        player: Person,
        opposition: Opposition,
    },
    End {
        battle: Option<LogId>,
    },
    /// Posts here what is owed to channels that will not take it.
    Repost,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Configure {
    Rules(String),
    HouseRule {
        name: String,
        value: String,
    },
    Play {
        moderated: Option<bool>,
        approve_catches: Option<bool>,
    },
    Deadline {
        hours: u16,
        default_action: Option<DefaultAction>,
    },
    /// Only for those who manage the server.
    StaffRole(Option<RoleId>),
    Link(ChannelId),
    Unlink,
    Starters(Vec<String>),
    /// A count of 0 takes the item out of the kit.
    Kit {
        item: String,
        count: u32,
    },
    /// A weight of 0 takes the entry off the table. With no opponent, nothing appears.
    Encounter {
        opposition: Opposition,
        weight: u16,
    },
    Item(Item),
    /// Medicine whose cures are still as typed.
    Medicine {
        name: String,
        hp: Option<u32>,
        cures: Vec<String>,
        revives: bool,
    },
    Homebrew(String),
    /// Removes a homebrew species, move or item, or a stored opponent.
    Remove(String),
    Forget(UserId),
    /// Only for those who manage the server.
    Purge,
}

impl Action {
    /// It stores nothing and posts nothing.
    pub fn is_read_only(&self) -> bool {
        match self {
            Self::Look(_) => true,
            Self::Press(press) => press.turns_page(),
            Self::Play(_) | Self::Rule { .. } | Self::Configure(_) => false,
        }
    }
}

impl From<Play> for Action {
    fn from(play: Play) -> Self {
        Self::Play(play)
    }
}

impl From<Look> for Action {
    fn from(look: Look) -> Self {
        Self::Look(look)
    }
}

impl From<Configure> for Action {
    fn from(change: Configure) -> Self {
        Self::Configure(change)
    }
}
