//! Numbers that must not be mixed up.

use parse_display::{Display, FromStr};
use serde::{Deserialize, Serialize};

/// Seconds since 1970.
pub type UnixTime = i64;
/// In seconds.
pub const DAY: UnixTime = 24 * 60 * 60;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Display, FromStr, Serialize, Deserialize, sqlx::Type)]
        #[sqlx(transparent)]
        pub struct $name(pub i64);
    )*};
}

ids! {
    /// Discord's id of a server.
    ServerId;
    /// Discord's id of a channel or thread.
    ChannelId;
    /// Discord's id of a user.
    UserId;
    /// Discord's id of a role.
    RoleId;
    /// Discord's id of a message.
    MessageId;
    /// A game with its settings and its trainers, played in one or more channels.
    CampaignId;
    /// A user of one server. It outlives the link to the user when they are forgotten.
    PersonId;
    /// One of a person's characters in one campaign.
    TrainerKey;
    /// A stored Pokémon.
    SheetId;
    /// A run of provable dice. A battle's number is that of its log.
    LogId;
    /// Something that waits for a button, as a challenge does.
    ProposalId;
    /// A message in the outbox.
    PostId;
    /// Something in a battle that the bot could not run, for staff to settle.
    RulingId;
    /// An offer to trade.
    TradeId;
}
