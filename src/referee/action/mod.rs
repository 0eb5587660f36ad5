//! Everything that a person can ask of the referee.

use parse_display::{Display, FromStr};
use serde::{Deserialize, Serialize};
use tallgrass_rules::battle::Intent;
use tallgrass_rules::items::Item;
use tallgrass_rules::ruleset::Edit;

use crate::model::{
    ChannelId, DefaultAction, LogId, Press, ProposalId, Reaction, RoleId, RollFilter, SheetId,
    TradeId, UserId,
};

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
    /// What a button does that takes a reason. Ask for one, and send [`UserAction::Rule`].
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
