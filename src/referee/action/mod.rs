//! Everything that a person can ask of the referee.

mod look;
mod staff;

use parse_display::{Display, FromStr};
use serde::{Deserialize, Serialize};
use tallgrass_rules::battle::Intent;
use tallgrass_rules::ruleset::Edit;

pub use look::{Look, OddsQuestion, TranscriptFormat};
pub use staff::{Adjustment, Configure, Gift, Ruling, Stagecraft};

use crate::model::{ChannelId, Press, ProposalId, Reaction, UserId};

/// Something that a person asks of the referee.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum UserAction {
    /// It changes something, and any player may do it.
    Play(Play),
    /// It changes nothing.
    Look(Look),
    /// Staff only. It is posted in public with its reason, and stays in the history.
    Rule {
        /// What staff do.
        ruling: Ruling,
        /// It must not be blank.
        reason: String,
    },
    /// Staff only.
    Configure(Configure),
    /// A button of an earlier message.
    Press(Press),
    /// An action about a player, for another character than the one whom they play here.
    About {
        /// Its name, as typed.
        character: String,
        /// With no player of its own, it is about its author.
        action: Box<UserAction>,
    },
}

/// A user of a server.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Person {
    /// Discord's id.
    pub user: UserId,
    /// As the server shows it.
    pub name: String,
}

/// A rank or a level, whichever the game has, or neither for the default.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct GradeChoice {
    /// As typed.
    pub rank: Option<String>,
    /// From 1 to 100.
    pub level: Option<u8>,
}

/// Whom to fight. The default rolls on the encounter table.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Opposition {
    /// A species, or an opponent that staff stored.
    pub opponent: Option<String>,
    /// By default that of the player's first Pokémon.
    pub grade: GradeChoice,
    /// The size of a wild pack.
    pub count: Option<u8>,
}

/// What a challenge asks for besides a battle. Start from the default, which is nothing.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DuelTerms {
    /// The most Pokémon that each trainer brings.
    pub size: Option<u8>,
    /// The highest rank or level that may fight, as typed.
    pub cap: Option<String>,
    /// Each trainer has two Pokémon out.
    pub doubles: bool,
    /// Who fights beside the challenger, in a tag battle.
    pub ally: Option<Person>,
    /// Who fights beside the one who is challenged.
    pub foes_ally: Option<Person>,
}

/// Its text form is the id of the form into which sheets are pasted.
#[derive(Debug, Clone, Default, PartialEq, Display, FromStr, Serialize, Deserialize)]
#[display("import:{replace}:{as_opponents}:{rival}")]
pub struct ImportOptions {
    /// A sheet takes the place of the Pokémon with its name.
    pub replace: bool,
    /// The sheets are stored for staff to field.
    pub as_opponents: bool,
    /// The trainer whose team the opponents are. Empty for wild ones.
    pub rival: String,
}

/// What `/party` changes of one Pokémon.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct PartyChange {
    /// From 1. A boxed Pokémon joins the party there.
    pub position: Option<u8>,
    /// Puts it in the box, or takes it out.
    pub boxed: Option<bool>,
    /// Its new name.
    pub nickname: Option<String>,
}

/// What a player does. A field is the command's option of that name.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the fields are named as players know them")]
pub enum Play {
    /// `/battle start`.
    StartBattle(Opposition),
    /// Starts a battle that was proposed in a busy channel, from the thread made for it.
    StartInThread {
        proposal: ProposalId,
        proposed_in: ChannelId,
    },
    /// `/battle start` with a trainer.
    Challenge(Person),
    /// `/battle join`.
    Join,
    /// `/battle forfeit`.
    Forfeit,
    /// `/move`, `/catch` and every other answer to a battle's question.
    Choose { intent: Intent, say: Option<String> },
    /// `/orders`.
    SetOrders {
        reaction: Option<Reaction>,
        pass_trainer_step: Option<bool>,
    },
    /// `/sheet import`.
    ImportSheets {
        text: String,
        options: ImportOptions,
    },
    /// `/sheet new`.
    NewSheet {
        species: String,
        grade: GradeChoice,
        nickname: Option<String>,
    },
    /// `/sheet edit`. Only staff may name a `player` here and below.
    EditSheet {
        player: Option<UserId>,
        pokemon: String,
        edits: Vec<Edit>,
        grade: GradeChoice,
    },
    /// `/trainer` with a change.
    EditTrainer {
        player: Option<UserId>,
        name: Option<String>,
        skill: Option<(String, u8)>,
    },
    /// `/party` with a change.
    ArrangeParty {
        pokemon: String,
        change: PartyChange,
    },
    /// `/bag` with an item.
    UseItem { item: String, on: Option<String> },
    /// `/expedition start`.
    StartExpedition,
    /// `/expedition explore`.
    Explore,
    /// `/expedition end`.
    EndExpedition,
    /// `/roll`.
    Roll {
        dice: String,
        pokemon: Option<String>,
        say: Option<String>,
    },
    /// Staff only: reveals the secret of the campaign's dice log, and opens a new one.
    ExportDiceLog(ExportFormat),
    /// `/expedition leave`.
    LeaveExpedition,
    /// What [`Configure::Forget`] does, for its own author.
    ForgetMe,
    /// Several options of one menu, as for a set of moves. Each is a [`Press::Choose`].
    ChooseSeveral(Vec<Press>),
    /// `/battle unqueue`.
    Unqueue,
    /// `/away`. 0 days comes back, and none only tells.
    Away { days: Option<u16> },
    /// Staff only: `/sheet import` with a player.
    ImportSheetsFor {
        player: Person,
        text: String,
        replace: bool,
    },
    /// `/battle start` with an area.
    StartBattleIn {
        area: String,
        opposition: Opposition,
    },
    /// `/expedition start` with an area.
    StartExpeditionTo { area: String },
    /// `/character new`.
    NewCharacter { name: String, image: Option<String> },
    /// `/character switch`.
    SwitchCharacter { name: String },
    /// `/character retire`.
    RetireCharacter { name: String },
    /// `/character picture`. `None` takes it away.
    PictureCharacter { image: Option<String> },
    /// `/shop buy`.
    Buy { item: String, count: i64 },
    /// `/shop sell`.
    Sell { item: String, count: i64 },
    /// `/trade`. Either list may be blank.
    Trade {
        player: Person,
        give: String,
        take: String,
    },
    /// `/battle start` with a trainer and terms.
    ChallengeOn { trainer: Person, terms: DuelTerms },
}

/// The form of an exported record.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExportFormat {
    /// It can be verified.
    #[default]
    Json,
    /// For a spreadsheet.
    Csv,
}

impl UserAction {
    /// It stores nothing and posts nothing.
    pub fn is_read_only(&self) -> bool {
        match self {
            Self::Look(_) => true,
            Self::About { action, .. } => action.is_read_only(),
            Self::Press(press) => press.turns_page() || *press == Press::Board,
            Self::Play(_) | Self::Rule { .. } | Self::Configure(_) => false,
        }
    }
}

impl From<Play> for UserAction {
    fn from(play: Play) -> Self {
        Self::Play(play)
    }
}

impl From<Look> for UserAction {
    fn from(look: Look) -> Self {
        Self::Look(look)
    }
}

impl From<Configure> for UserAction {
    fn from(change: Configure) -> Self {
        Self::Configure(change)
    }
}
