//! Tallgrass: a Discord bot that referees Pokémon battles and shows every roll.
//!
//! The [`referee`] needs no Discord. Tell it who acts and what they do, and it asks the rules,
//! stores the result and gives back what to show, as a [`model::Message`].
//!
//! ```
//! use tallgrass::referee::{Call, Occasion, Person, Play, Referee, UserAction};
//! use tallgrass::{model::*, store::Store};
//!
//! # #[tokio::main] async fn main() -> anyhow::Result<()> {
//! let referee = Referee::seeded(Store::in_memory().await?, 3);
//! let call = |nonce| Call {
//!     occasion: Occasion { server: ServerId(1), channel: ChannelId(2), now: 0, nonce, reply_token: None },
//!     person: Person { user: UserId(3), name: "Ash".into() },
//!     home: ChannelId(2), roles: Vec::new(), manages_server: false,
//! };
//! // A newcomer is offered the starters. Then the first button of each post plays on.
//! let mut shown = referee.perform(&call(1), Play::StartBattle(Default::default()).into()).await.private;
//! for nonce in 2.. {
//!     let press = shown.expect("every step has a message").buttons.remove(0).press;
//!     if press == Press::BattleAgain { break }
//!     shown = referee.perform(&call(nonce), UserAction::Press(press)).await.post.map(|post| post.message);
//! }
//! # Ok(()) }
//! ```
//!
//! | To | Start at |
//! | --- | --- |
//! | Put the referee behind another front end | [`referee::Referee`], [`referee::UserAction`] |
//! | Lay out what it says | [`model::Message`] |
//! | Open or back up its database | [`store::Store`] |
//! | Check an exported battle | [`proof::verify`] |
//! | Play the rules alone | [`tallgrass_rules`] |
//!
//! What the program itself is built from is public too, but left out of these pages.

#![deny(missing_docs)]

#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod discord;
mod markup;
pub mod model;
mod narration;
pub mod picture;
pub mod proof;
pub mod referee;
mod standings;
pub mod store;
mod upload;
