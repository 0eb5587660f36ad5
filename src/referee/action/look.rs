//! The actions that change nothing.

use serde::{Deserialize, Serialize};

use super::{ExportFormat, GradeChoice, Opposition};
use crate::model::{LogId, RollFilter, UserId};

/// The markup of a battle's transcript.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum TranscriptFormat {
    /// For most forums.
    #[default]
    BbCode,
    /// For the others.
    Markdown,
    /// A page of its own, which also checks the dice.
    Html,
}

/// What `/odds` asks.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct OddsQuestion {
    /// With none, it asks about a catch.
    pub move_name: Option<String>,
    /// With none, it asks about every ball.
    pub ball: Option<String>,
    /// In a battle, a Pokémon in it. Outside one, the caller's own Pokémon or a species.
    pub attacker: Option<String>,
    /// As `attacker`.
    pub target: Option<String>,
    /// That of a species that is named.
    pub grade: GradeChoice,
}

/// Changes nothing. A `battle` of `None` is the channel's latest.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the fields are named as players know them")]
pub enum Look {
    /// `/battle status`.
    Status,
    /// `/battle waiting`.
    Waiting,
    /// `/battle export`.
    Transcript {
        battle: Option<LogId>,
        format: TranscriptFormat,
    },
    /// `/party`.
    Party { player: Option<UserId> },
    /// `/bag`.
    Bag { player: Option<UserId> },
    /// `/trainer`.
    Trainer { player: Option<UserId> },
    /// `/sheet show`.
    Sheet {
        player: Option<UserId>,
        pokemon: Option<String>,
    },
    /// `/sheet export`.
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
    /// `/dex`.
    Dex { name: String },
    /// `/help`.
    Help,
    /// `/odds`.
    Odds(OddsQuestion),
    /// `/audit rolls`.
    Rolls(RollFilter),
    /// `/audit battle`.
    Story { battle: Option<LogId> },
    /// `/audit history`.
    History { player: Option<UserId> },
    /// `/audit dice`.
    Fairness {
        filter: RollFilter,
        sides: Option<u32>,
    },
    /// `/audit export`.
    Export {
        battle: Option<LogId>,
        format: ExportFormat,
    },
    /// `/audit verify`.
    Verify { battle: Option<LogId> },
    /// `/setup show`.
    Settings,
    /// `/gm approve`. It is for staff only, as are those below.
    ApprovalQueue,
    /// `/audit posts`.
    Backlog,
    /// `/gm check`.
    CheckEncounter {
        player: Option<UserId>,
        opposition: Opposition,
    },
    /// The queue, opened at this entry.
    Approval { pokemon: String },
    /// `/gm inbox`.
    Inbox,
    /// `/gm undo` with `preview`.
    UndoPreview { steps: u32 },
    /// `/region export`.
    ExportRegion,
    /// `/region import` with no file.
    SampleRegion,
    /// `/campaign export`.
    ExportCampaign,
    /// `/region show`. It is for anyone, as are those below.
    Region { area: Option<String> },
    /// `/character list`.
    Characters { player: Option<UserId> },
    /// `/shop list`.
    Shop,
    /// `/progress`.
    Progress { pokemon: Option<String> },
    /// `/audit ledger`.
    Ledger {
        player: Option<UserId>,
        pokemon: Option<String>,
        item: Option<String>,
    },
    /// `/audit verify` with `ledger`.
    VerifyLedger,
}
