//! Everything that the stand-in knows, behind one lock that is never held across an `await`.

use std::{
    collections::HashMap,
    net::SocketAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Instant,
};

use axum::body::Bytes;
use serde_json::Value;
use tokio::sync::watch;

use super::{
    Id, Message, faults::Faults, gateway::Gateway, interactions::Interaction,
    rate_limits::RateLimits, rest::Traffic, screening::Screening, world::World,
};

const DISCORD_EPOCH_MS: u64 = 1_420_070_400_000;
/// A snowflake keeps its time in milliseconds above this many bits.
pub const TIME_SHIFT: u32 = 22;

pub struct State {
    pub address: SocketAddr,
    pub ids: Snowflakes,
    pub world: World,
    pub gateway: Gateway,
    pub commands: Vec<Value>,
    pub interactions: HashMap<Id, Interaction>,
    pub messages: HashMap<Id, Arc<Message>>,
    pub nonces: HashMap<String, (Instant, Id)>,
    pub files: HashMap<Id, Bytes>,
    pub faults: Faults,
    pub rate_limits: RateLimits,
    pub screening: Screening,
    pub traffic: Traffic,
    pub violations: Vec<String>,
    /// Signalled when a shard connects or commands are registered.
    pub readiness: watch::Sender<()>,
}

impl State {
    /// Whether people can use the bot, on sessions newer than the first `old_sessions`.
    pub fn is_ready(&self, old_sessions: usize) -> bool {
        !self.commands.is_empty() && self.gateway.is_connected(old_sessions)
    }
}

#[derive(Clone)]
pub struct Shared(Arc<Mutex<State>>);

impl Shared {
    pub fn new(address: SocketAddr, shards: u64) -> Self {
        Self(Arc::new(Mutex::new(State {
            address,
            ids: Snowflakes::default(),
            world: World::default(),
            gateway: Gateway::new(shards),
            commands: Vec::new(),
            interactions: HashMap::new(),
            messages: HashMap::new(),
            nonces: HashMap::new(),
            files: HashMap::new(),
            faults: Faults::default(),
            rate_limits: RateLimits::default(),
            screening: Screening::default(),
            traffic: Traffic::default(),
            violations: Vec::new(),
            readiness: watch::Sender::default(),
        })))
    }

    pub fn lock(&self) -> MutexGuard<'_, State> {
        // A failing test may panic with the lock held, and its report still needs the state.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for a condition that can change only when `readiness` is signalled.
    pub async fn until(&self, condition: impl Fn(&State) -> bool) {
        let mut changes = self.lock().readiness.subscribe();
        while !condition(&self.lock()) {
            changes.changed().await.expect("the state holds the sender");
        }
    }
}

/// Rising ids that carry the time of their making, as Discord's do.
#[derive(Default)]
pub struct Snowflakes {
    last: Id,
    /// Given out next, in place of a new one.
    pub chosen: Option<Id>,
}

impl Snowflakes {
    pub fn next(&mut self) -> Id {
        if let Some(chosen) = self.chosen.take() {
            return chosen;
        }
        let now = jiff::Timestamp::now().as_millisecond().unsigned_abs();
        self.last = (self.last + 1).max((now - DISCORD_EPOCH_MS) << TIME_SHIFT);
        self.last
    }

    /// An id for a server that belongs to the given shard.
    pub fn next_on_shard(&mut self, shard: u64, shards: u64) -> Id {
        let id = self.next();
        let lands_on = (id >> TIME_SHIFT) % shards;
        let id = id + (((shard + shards - lands_on) % shards) << TIME_SHIFT);
        self.last = self.last.max(id);
        id
    }
}

/// The items of a JSON list, or none if it is absent.
pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// A JSON string, or nothing if it is absent.
pub fn text(string: &Value) -> &str {
    string.as_str().unwrap_or_default()
}

/// An id, which Discord takes as a string or as a number.
pub fn id_of(id: &Value) -> Option<Id> {
    id.as_u64().or_else(|| text(id).parse().ok())
}
