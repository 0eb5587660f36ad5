//! What a button does, written into its id, so that it works after any restart.
//!
//! Buttons stay in Discord for ever: a form here may be added to, never changed.

use std::fmt;
use std::str::FromStr;

use parse_display::{Display, FromStr};
use serde::{Deserialize, Serialize};
use tallgrass_rules::battle::{RollKind, Verb};

use super::{ChannelId, LogId, ProposalId, RulingId, SheetId, TradeId, TrainerKey, UserId};

/// What a button does. Its text form is the button's id.
#[derive(Debug, Clone, PartialEq, Display, FromStr, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[allow(missing_docs, reason = "the fields are named as players know them")]
pub enum Press {
    /// Answers one trainer's prompt.
    #[display("c:{battle}:{seat}:{prompt}:{key}")]
    Choose {
        battle: LogId,
        seat: u8,
        prompt: u32,
        key: String,
    },
    /// Shows a trainer their choices in private: all, or those of one verb.
    #[display("menu:{battle}:{verb}:{page}")]
    Choices {
        battle: LogId,
        verb: Maybe<Verb>,
        page: u32,
    },
    /// Picks the starter at that place, and goes on with what was proposed.
    #[display("starter:{proposal}:{place}")]
    Starter { proposal: ProposalId, place: u8 },
    /// Says yes to a challenge or a request.
    #[display("yes:{0}")]
    Accept(ProposalId),
    /// Says no, or withdraws it.
    #[display("no:{0}")]
    Decline(ProposalId),
    /// Holds now, and does what was proposed at the trainer's step.
    #[display("hold:{0}")]
    HoldFirst(ProposalId),
    /// Starts the proposed battle in a new thread.
    #[display("thread:{0}")]
    Thread(ProposalId),
    /// As `/battle start` with no options.
    #[display("again")]
    BattleAgain,
    /// As `/expedition explore`.
    #[display("explore")]
    Explore,
    /// Confirms `/sheet delete`.
    #[display("release:{0}")]
    Release(SheetId),
    /// `digest` stands for the sheet that staff saw, so that a later edit is not approved unseen.
    #[display("judge:{sheet}:{digest}:{approve}")]
    Judge {
        sheet: SheetId,
        digest: u32,
        approve: bool,
    },
    /// A page of `/party`.
    #[display("box:{player}:{page}")]
    BoxPage { player: UserId, page: u32 },
    /// A page of `/audit rolls`.
    #[display("rolls:{filter}:{page}")]
    RollsPage { filter: RollFilter, page: u32 },
    /// A page of `/audit battle`.
    #[display("story:{battle}:{page}")]
    StoryPage { battle: LogId, page: u32 },
    /// A page of `/audit history`.
    #[display("history:{player}:{page}")]
    HistoryPage { player: Maybe<UserId>, page: u32 },
    /// Opens the entry at this place in the queue for approval, counted from 0.
    #[display("queue:{place}")]
    Queue { place: u32 },
    /// Queues a choice for a round. `place` is how many were queued when the button was made.
    #[display("ahead:{battle}:{seat}:{round}:{place}:{key}")]
    Ahead {
        battle: LogId,
        seat: u8,
        round: u16,
        place: u8,
        key: String,
    },
    /// As `/battle unqueue`.
    #[display("unqueue")]
    Unqueue,
    /// As `/battle status`.
    #[display("board")]
    Board,
    /// Gives up an edit that staff turned down.
    #[display("drop:{0}")]
    DropEdit(SheetId),
    /// A page of `/gm inbox`.
    #[display("inbox:{page}")]
    Inbox { page: u32 },
    /// Opens the queue for approval at this Pokémon.
    #[display("review:{0}")]
    Review(SheetId),
    /// Approves what waits in the campaign of `sheet`. `digest` stands for the entries that staff saw.
    #[display("all:{sheet}:{digest}")]
    ApproveAll { sheet: SheetId, digest: u32 },
    /// Closes an open ruling.
    #[display("settle:{0}")]
    Settle(RulingId),
    /// Pings those for whom a battle waits.
    #[display("remind:{0}")]
    Remind(LogId),
    /// As `/gm end`. Like the next four, it [takes a reason](crate::referee::Ruling::for_button).
    #[display("end:{0}")]
    End(LogId),
    /// Turns down the sheet for which `digest` stands.
    #[display("reject:{sheet}:{digest}")]
    Reject { sheet: SheetId, digest: u32 },
    /// As `/gm repost`.
    #[display("repost")]
    Repost,
    /// As `/gm undo`, if step `latest` is still the battle's last.
    #[display("undo:{battle}:{latest}:{steps}")]
    Undo {
        battle: LogId,
        latest: u32,
        steps: u32,
    },
    /// Turns a trade down, for staff.
    #[display("veto:{0}")]
    RejectTrade(TradeId),
    /// Makes a trade that waits for staff.
    #[display("permit:{0}")]
    ApproveTrade(TradeId),
    /// Says yes to a trade.
    #[display("deal:{0}")]
    AcceptTrade(TradeId),
    /// Says no to a trade, or withdraws from it.
    #[display("nodeal:{0}")]
    DeclineTrade(TradeId),
    /// As `/expedition leave`.
    #[display("home")]
    GoHome,
    /// Imports the region that comes with the bot.
    #[display("sample")]
    SampleRegion,
    /// Evolves or ranks up, on the terms for which `digest` stands.
    #[display("advance:{sheet}:{digest}")]
    Advance { sheet: SheetId, digest: u32 },
    /// A page of one character's `/party`.
    #[display("boxof:{character}:{page}")]
    CharacterBox { character: TrainerKey, page: u32 },
    /// A page of `/audit ledger`. `asset` is the digest of an item's name, or of none for money.
    #[display("ledger:{player}:{pokemon}:{asset}:{page}")]
    LedgerPage {
        player: Maybe<UserId>,
        pokemon: Maybe<SheetId>,
        asset: Maybe<u32>,
        page: u32,
    },
    /// Picks a team for a challenge. `picked` has the Pokémon's numbers so far, with commas between.
    #[display("bring:{proposal}:{picked}")]
    Bring {
        proposal: ProposalId,
        picked: String,
    },
}

/// Dates are days since 1970 in UTC, and both ends count.
#[derive(Debug, Clone, Copy, Default, PartialEq, Display, FromStr, Serialize, Deserialize)]
#[display("{player},{battle},{channel},{kind},{since},{until}")]
pub struct RollFilter {
    /// Who rolled.
    pub player: Maybe<UserId>,
    /// A battle or a dice log.
    pub battle: Maybe<LogId>,
    /// Where it was rolled.
    pub channel: Maybe<ChannelId>,
    /// What it was for.
    pub kind: Maybe<RollKind>,
    /// The first day.
    pub since: Maybe<i32>,
    /// The last day.
    pub until: Maybe<i32>,
}

/// An option that is written as its value, or as nothing.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Maybe<T>(pub Option<T>);

impl Press {
    /// Its answer takes the place of the private message that it is on.
    pub fn turns_page(&self) -> bool {
        matches!(
            self,
            Self::Choices { .. }
                | Self::BoxPage { .. }
                | Self::RollsPage { .. }
                | Self::StoryPage { .. }
                | Self::HistoryPage { .. }
                | Self::Queue { .. }
                | Self::Review(_)
                | Self::Inbox { .. }
                | Self::CharacterBox { .. }
                | Self::LedgerPage { .. }
        )
    }
}

impl From<Press> for String {
    fn from(press: Press) -> Self {
        press.to_string()
    }
}

impl TryFrom<String> for Press {
    type Error = parse_display::ParseError;

    fn try_from(id: String) -> Result<Self, Self::Error> {
        id.parse()
    }
}

impl<T> Default for Maybe<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: fmt::Display> fmt::Display for Maybe<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.as_ref().map_or(Ok(()), |value| value.fmt(f))
    }
}

impl<T: FromStr> FromStr for Maybe<T> {
    type Err = T::Err;

    fn from_str(text: &str) -> Result<Self, T::Err> {
        (!text.is_empty())
            .then(|| text.parse())
            .transpose()
            .map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_keeps_the_colons_of_its_key() {
        let key = r#"{"move":{"slot":0,"target":1}}"#.to_owned();
        let id = format!("c:12:0:7:{key}");
        assert_eq!(
            id.parse(),
            Ok(Press::Choose {
                battle: LogId(12),
                seat: 0,
                prompt: 7,
                key
            })
        );
    }

    #[test]
    fn the_fullest_filter_fits_an_id_and_reads_back() {
        let filter = RollFilter {
            player: Maybe(Some(UserId(i64::MAX))),
            battle: Maybe(Some(LogId(999_999_999))),
            channel: Maybe(Some(ChannelId(i64::MAX))),
            kind: Maybe(Some(RollKind::WildChoice)),
            since: Maybe(Some(-4_000_000)),
            until: Maybe(None),
        };
        let press = Press::RollsPage {
            filter,
            page: 99_999,
        };
        assert!(press.to_string().len() <= 90);
        assert_eq!(press.to_string().parse(), Ok(press));
    }
}
