//! One function per thing that a person can do: load, ask the rules, store, say what to post.
//!
//! Discord and the terminal turn their input into a [`UserAction`] and show the [`Reply`]. Each
//! action is one transaction, which also stores the message that it owes to the channel.

mod action;
mod attempts;
mod audit;
mod battle;
mod campaign;
mod collection;
mod context;
mod dispatch;
mod economy;
mod error;
mod heavy;
mod job;
mod moving;
mod people;
mod queues;
mod reference;
mod region;
mod secrets;
mod text;

use std::sync::{Arc, Mutex, PoisonError};

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use tallgrass_rules::dex::Dex;

#[doc(hidden)]
pub use action::UserAction as Action;
pub use action::{
    Adjustment, Configure, DuelTerms, ExportFormat, Gift, GradeChoice, ImportOptions, Look,
    OddsQuestion, Opposition, PartyChange, Person, Play, Ruling, Stagecraft, TranscriptFormat,
    UserAction,
};
use attempts::Workings;
use error::{Error, Result};
use heavy::HeavyWork;
use job::task;
pub(crate) use moving::MAX_CAMPAIGN_UPLOAD;
use queues::Queues;
use reference::suggestions;
pub use reference::{Suggest, odds_in_words};
pub(crate) use region::SAMPLE_REGION;

use crate::model::{ChannelId, Message, RoleId, ServerId, UnixTime, cast};
use crate::proof::Secret;
use crate::store::{OwedPost, Store, StoreError, Tx};

/// Who does something, where and when.
#[derive(Debug, Clone)]
pub struct Call {
    /// Where and when.
    pub occasion: Occasion,
    /// The channel itself, or a thread's parent: that which names the campaign.
    pub home: ChannelId,
    /// Who.
    pub person: Person,
    /// Theirs on the server, one of which may make them staff.
    pub roles: Vec<RoleId>,
    /// Whoever may manage the server is staff, whatever their roles.
    pub manages_server: bool,
}

/// Where and when something is done.
#[derive(Debug, Clone)]
pub struct Occasion {
    /// Nothing is shared between two.
    pub server: ServerId,
    /// A channel or thread, which holds one battle at a time.
    pub channel: ChannelId,
    /// The referee reads no clock of its own.
    pub now: UnixTime,
    /// The interaction's id, from which its dice are derived.
    pub nonce: u64,
    /// Lets a restarted bot find out whether the interaction's reply was posted.
    pub reply_token: Option<String>,
}

/// What to show after an action.
#[derive(Debug, Default)]
pub struct Reply {
    /// For the caller's eyes only.
    pub private: Option<Message>,
    /// Committed, and owed to the channel until it is marked as posted.
    pub post: Option<OwedPost>,
    /// Earlier posts are owed to that channel too.
    pub is_behind: bool,
    /// Nothing was done, and `private` says why.
    pub is_refusal: bool,
}

/// Enough for anyone's quick fingers. Heavy work has a queue of its own.
const ACTIONS_PER_USER: usize = 16;

/// A handle: its clones are the same referee.
#[derive(Clone)]
pub struct Referee {
    store: Store,
    /// The built-in dex under the imported one, with the import's revision.
    dex: Arc<Mutex<(i64, Dex)>>,
    /// `None` draws each secret from the system.
    seeded: Option<Arc<Mutex<StdRng>>>,
    queues: Arc<Queues>,
    heavy_work: Arc<HeavyWork>,
    /// Each action has a handle with its own.
    workings: Workings,
}

impl Referee {
    /// Draws the dice's secrets from the system.
    pub fn new(store: Store) -> Self {
        Self {
            store,
            dex: Arc::new(Mutex::new((0, Dex::builtin()))),
            seeded: None,
            queues: Arc::new(Queues::new(ACTIONS_PER_USER)),
            heavy_work: Arc::new(HeavyWork::new()),
            workings: Workings::default(),
        }
    }

    /// Secrets follow from the seed. Such dice repeat, and so prove nothing.
    pub fn seeded(store: Store, seed: u64) -> Self {
        Self {
            seeded: Some(Arc::new(Mutex::new(StdRng::seed_from_u64(seed)))),
            ..Self::new(store)
        }
    }

    /// Its database.
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// A failure of any kind changes nothing, and comes back as a private message.
    pub async fn perform(&self, call: &Call, action: UserAction) -> Reply {
        self.perform_locked(call, action, || async {}).await.0
    }

    /// As [`perform`](Self::perform), where a change is made under `lock`. It is not held during
    /// heavy work, and comes back with the reply if it is still held.
    pub(crate) async fn perform_locked<L: Future>(
        &self,
        call: &Call,
        action: UserAction,
        lock: impl Fn() -> L,
    ) -> (Reply, Option<L::Output>) {
        let done = async {
            self.for_one_action()
                .run(call, cast::disarmed(action)?, lock)
                .await
        };
        done.await.unwrap_or_else(|error| {
            let refusal = Reply {
                private: Some(error.into_message()),
                is_refusal: true,
                ..Reply::default()
            };
            (refusal, None)
        })
    }

    /// What a person may mean by the text typed so far.
    pub async fn suggest(&self, call: &Call, what: Suggest, typed: &str) -> Vec<String> {
        let typed = typed.to_owned();
        let suggestions = self.quick_look(
            call,
            task!(|cx| suggestions::suggest(cx, what, &typed).await),
        );
        suggestions
            .await
            .map(|(_, names)| names)
            .unwrap_or_else(|error| {
                if !matches!(error, Error::Refused(_)) {
                    tracing::error!(%error, "suggestions failed");
                }
                Vec::new()
            })
    }

    /// The dex that every campaign starts from. An import by another process is noticed at once.
    pub async fn shared_dex(&self, tx: &mut Tx<impl Sized>) -> Result<Dex, StoreError> {
        let cached = || self.dex.lock().unwrap_or_else(PoisonError::into_inner);
        let known = cached().0;
        if let Some((revision, layer)) = tx.imported_dex(known).await? {
            *cached() = (revision, Dex::builtin().with(Arc::new(layer)));
        }
        Ok(cached().1.clone())
    }

    fn new_secret(&self) -> Result<Secret> {
        self.workings.secret(|| {
            let mut secret = [0; 32];
            match &self.seeded {
                Some(generator) => generator
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .fill(&mut secret),
                None => getrandom::fill(&mut secret).map_err(Error::internal)?,
            }
            Ok(Secret(secret))
        })
    }
}
