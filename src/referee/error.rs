//! Why an action did not happen, and what its author is told.

use tallgrass_rules::battle::{LayoutError, Refusal};
use tallgrass_rules::expression::ExpressionError;
use tallgrass_rules::names::{BadName, NotFound};
use tallgrass_rules::region::{ListError, RegionError};
use tallgrass_rules::ruleset::SheetError;
use thiserror::Error;

use crate::model::Message;
use crate::store::{StoreError, Trouble};

pub type Result<T = (), E = Error> = std::result::Result<T, E>;

#[derive(Debug, Error)]
pub enum Error {
    /// The person can mend it. The message says why, and what to do instead.
    #[error("refused: {0:?}")]
    Refused(Box<Message>),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("{0}")]
    Internal(String),
    /// The change is to be [attempted](super::attempts) again.
    #[error("heavy work is still to be done")]
    Unready,
}

pub fn refusal(why: impl Into<String>) -> Error {
    Message::text(why).into()
}

/// Returns early with a refusal, whose text is written as for `format!`.
macro_rules! refuse {
    ($($why:tt)*) => {
        return Err($crate::referee::error::refusal(format!($($why)*)))
    };
}
pub(super) use refuse;

impl Error {
    pub fn internal(error: impl std::fmt::Display) -> Self {
        Self::Internal(error.to_string())
    }

    pub fn into_message(self) -> Message {
        let trouble = match self {
            Self::Refused(message) => return *message,
            Self::Store(error @ StoreError::NewerBattle(_)) => {
                return Message::text(format!(
                    "Nothing was changed. Tell whoever runs the bot that {error}."
                ));
            }
            Self::Store(ref error) => error.trouble(),
            Self::Internal(_) | Self::Unready => Trouble::Other,
        };
        tracing::error!(error = %self, "an action failed");
        Message::text(match trouble {
            Trouble::DiskFull => {
                "The bot's disk is full or failing, so nothing was changed. Tell whoever runs the \
                 bot. Once there is room, try again: play goes on from where it was."
            }
            Trouble::ReadOnly => {
                "The bot cannot write to its database, so nothing was changed. Tell whoever runs the bot."
            }
            Trouble::Busy => "The database is busy, so nothing was changed. Try again in a minute.",
            Trouble::Other => {
                "Something went wrong in the bot, and nothing was changed. Try again, and if it \
                 happens again, tell whoever runs the bot: the cause is in its log."
            }
        })
    }
}

impl From<Message> for Error {
    fn from(message: Message) -> Self {
        Self::Refused(Box::new(message))
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Store(error.into())
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Store(error.into())
    }
}

/// The rules' own errors are written for players.
macro_rules! refusals {
    ($($error:ty),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                refusal(error.to_string())
            }
        }
    )*};
}

refusals!(
    Refusal,
    LayoutError,
    SheetError,
    NotFound,
    BadName,
    ExpressionError,
    ListError,
    RegionError
);
