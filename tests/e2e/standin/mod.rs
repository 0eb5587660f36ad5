//! A stand-in Discord on loopback: the gateway, the REST API and the people who type.
//!
//! The real service cannot be part of a test run, and it reports a bad message only to the bot,
//! where nobody is looking. The stand-in is as strict, and also fails the test.
//!
//! ```ignore
//! let discord = Discord::start().await;
//! let server = discord.server("Pallet Town");
//! let _bot = Bot::start(&discord).await;
//!
//! let ash = server.member("ash");
//! let offer = ash.slash("battle start").with("opponent", "Pidgey").await;
//! let battle = ash.click(&offer, "Bulbasaur").await;
//! assert!(battle.text().contains("Pidgey"));
//! ```
//!
//! A request costs the same however long the history is, and waiting is done on channels, so the
//! same code can drive a load benchmark.

mod action;
mod bot;
mod channels;
mod commands;
mod faults;
mod gateway;
mod interactions;
mod limits;
mod member;
mod message;
mod posting;
mod rate_limits;
mod refusal;
mod rest;
mod screening;
mod server;
mod state;
mod world;

use std::{sync::Arc, time::Duration};

use axum::serve::ListenerExt;
use serde_json::Value;
use tokio::{net::TcpListener, task::JoinHandle};

pub use self::{
    action::{Action, Pending, Reply},
    bot::Bot,
    commands::option,
    faults::Fault,
    gateway::{Identify, Outage},
    interactions::{Answer, Choice, Modal},
    member::Member,
    message::{File, Message, Ping},
    refusal::Refusal,
    rest::{Call, Request},
    server::{Channel, Role, Server},
    world::Kind as ChannelKind,
};
pub use poise::serenity_prelude::Permissions;
use screening::Filter;
use state::Shared;

/// A Discord snowflake.
pub type Id = u64;

/// The only token that the stand-in accepts. It has the shape of a real one.
pub const TOKEN: &str = "MTAwMDAwMDAwMDAwMDAwMDAx.standin.not-a-real-token";

/// The id of the bot's user and of its application.
pub const BOT_ID: Id = 100_000_000_000_000_001;

/// How long a test waits for something that should happen, before it fails.
pub const PATIENCE: Duration = Duration::from_secs(20);

/// The running stand-in. Dropping it fails the test if the bot broke one of Discord's rules.
pub struct Discord {
    shared: Shared,
    listener: JoinHandle<()>,
}

impl Discord {
    pub async fn start() -> Self {
        Self::with_shards(1).await
    }

    /// A Discord that recommends this many shards, and deals its servers out among them in turn.
    pub async fn with_shards(shards: u64) -> Self {
        let socket = TcpListener::bind("127.0.0.1:0").await.expect("a free port");
        let shared = Shared::new(socket.local_addr().expect("a bound socket"), shards);
        // Nagle's algorithm would add 40 ms to the times that benchmarks report.
        let socket = socket.tap_io(|stream| drop(stream.set_nodelay(true)));
        let routes = rest::routes(shared.clone());
        let listener = tokio::spawn(async move {
            axum::serve(socket, routes).await.expect("a listener");
        });
        Self { shared, listener }
    }

    /// The value for `DISCORD_PROXY`.
    pub fn url(&self) -> String {
        format!("http://{}", self.shared.lock().address)
    }

    /// A new server that has the bot in it, and one text channel.
    pub fn server(&self, name: &str) -> Server {
        Server::create(&self.shared, name)
    }

    /// Gives the server, channel or member that `make` creates the id that a stored sample has.
    pub fn with_id<T>(&self, id: Id, make: impl FnOnce() -> T) -> T {
        self.shared.lock().ids.chosen = Some(id);
        let made = make();
        self.shared.lock().ids.chosen = None;
        made
    }

    /// Each command that can be run, by its path, with its options.
    pub fn runnable_commands(&self) -> Vec<(String, Vec<Value>)> {
        commands::leaves("", &self.commands())
    }

    /// The commands that the bot registered, as it sent them.
    pub fn commands(&self) -> Vec<Value> {
        self.shared.lock().commands.clone()
    }

    /// Every message in every channel, private ones too, oldest first.
    pub fn messages(&self) -> Vec<Arc<Message>> {
        let mut messages: Vec<_> = self.shared.lock().messages.values().cloned().collect();
        messages.sort_by_key(|message| message.id);
        messages
    }

    /// Every IDENTIFY that was accepted.
    pub fn identifies(&self) -> Vec<Identify> {
        self.shared.lock().gateway.identifies.clone()
    }

    /// How many sessions were resumed.
    pub fn resumes(&self) -> usize {
        self.shared.lock().gateway.resumes
    }

    /// Waits until every shard is connected and there are commands to run.
    pub async fn connected(&self) {
        let ready = self.shared.until(|state| state.is_ready(0));
        let outcome = tokio::time::timeout(PATIENCE, ready).await;
        outcome.expect("the bot should connect and register its commands");
    }

    /// Breaks the connection of every shard.
    pub fn drop_gateway(&self, outage: Outage) {
        self.shared.lock().gateway.interrupt(outage);
    }

    /// Makes the next `times` calls of these kinds fail.
    pub fn fail_next(&self, times: usize, calls: &[Call], fault: Fault) {
        self.shared.lock().faults.script(times, calls, None, fault);
    }

    /// From now on, makes a share of these calls fail, each with one of `faults`.
    pub fn fail_at_random(&self, share: f64, seed: u64, calls: &[Call], faults: &[Fault]) {
        let mut state = self.shared.lock();
        state.faults.scatter(share, seed, calls, faults);
    }

    /// Lets each channel or token make this many calls of a kind in each `window`.
    pub fn limit_routes(&self, calls: u32, window: Duration) {
        self.shared.lock().rate_limits.per_route = (calls, window);
    }

    /// Refuses each message that shows this word.
    pub fn refuse_word(&self, word: &str, refusal: Refusal) {
        self.filter(word, false, refusal);
    }

    /// As [`Discord::refuse_word`], and looks into files too.
    pub fn refuse_word_anywhere(&self, word: &str, refusal: Refusal) {
        self.filter(word, true, refusal);
    }

    fn filter(&self, word: &str, reads_files: bool, refusal: Refusal) {
        self.shared.lock().screening.filters.push(Filter {
            word: word.to_owned(),
            reads_files,
            refusal,
        });
    }

    /// Where the bot lacks Embed Links, takes its messages without their embeds.
    pub fn drop_forbidden_embeds(&self) {
        self.shared.lock().screening.drops_embeds = true;
    }

    pub fn set_interactions_endpoint(&self, address: &str) {
        self.shared.lock().world.interactions_endpoint = Some(address.to_owned());
    }

    /// Hands over the requests since the last time. None is kept before the first.
    pub fn take_requests(&self) -> Vec<(Call, Request)> {
        let record = self.shared.lock().traffic.record.replace(Vec::new());
        record.unwrap_or_default()
    }

    /// Ends all faults and filters.
    pub fn heal(&self) {
        let mut state = self.shared.lock();
        state.faults.heal();
        state.screening.filters.clear();
    }

    /// How many calls have met a fault.
    pub fn faults_injected(&self) -> usize {
        self.shared.lock().faults.injected
    }

    /// How many calls of this kind have arrived, failed ones included.
    pub fn calls(&self, call: Call) -> usize {
        self.shared.lock().traffic.count(call)
    }

    /// The calls that Discord's own rules turned down, such as a late callback.
    pub fn refusals(&self) -> Vec<(Call, Refusal)> {
        self.shared.lock().traffic.refusals.clone()
    }

    /// Hands over the violations so far, which then no longer fail the test.
    pub fn take_violations(&self) -> Vec<String> {
        std::mem::take(&mut self.shared.lock().violations)
    }
}

impl Drop for Discord {
    fn drop(&mut self) {
        self.listener.abort();
        let violations = self.take_violations().join("\n");
        if violations.is_empty() {
            return;
        }
        let report = format!("the bot broke Discord's rules:\n{violations}");
        assert!(std::thread::panicking(), "{report}");
        eprintln!("{report}");
    }
}
