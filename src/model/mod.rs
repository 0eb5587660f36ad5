//! The values that pass between the referee, the store and whoever shows a reply.

pub mod cast;
mod ids;
mod message;
mod naming;
mod press;
mod settings;
mod story;

pub use ids::{
    CampaignId, ChannelId, DAY, LogId, MessageId, PersonId, PostId, ProposalId, RoleId, RulingId,
    ServerId, SheetId, TradeId, TrainerKey, UnixTime, UserId,
};
pub use message::{Block, Button, File, Menu, Message, Portrait, Prompt, RollRow, Story, Tone};
pub(crate) use naming::{NamesTrainers, Visit};
pub use press::{Maybe, Press, RollFilter};
pub(crate) use settings::COMMON_SPECIES;
pub use settings::{
    DefaultAction, Encounter, GameSettings, Reaction, Settings, StandingOrders, TrainerProfile,
};
#[doc(hidden)]
pub use story::StepInput as Deed;
pub use story::{Entry, StepInput};
