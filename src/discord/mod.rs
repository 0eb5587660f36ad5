//! Poise commands, buttons and embeds. It is thin, and names no game.

mod chores;
mod commands;
mod components;
mod exchange;
mod inspection;
mod layout;
mod outbox;
mod replies;
mod rest;
mod threads;
mod unreadable;

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context as _;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use poise::serenity_prelude::{self as serenity, GatewayIntents};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub use commands::reference as command_reference;
pub use inspection::{Inspection, inspect};
use outbox::OutboxSender;
use rest::Rest;
use unreadable::Unreadable;

use crate::model::{ChannelId, UnixTime};
use crate::referee::Referee;

/// Past this many actions at once, more would only make every one of them late.
const MOST_AT_ONCE: usize = 400;
/// How long a stopping bot waits for the actions that it has begun.
const STOP_PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Config {
    pub token: String,
    /// Takes all REST traffic, and names the gateway.
    pub proxy: Option<url::Url>,
    /// An address with `{number}` in it. Anything else gives no sprites.
    pub sprites: String,
    pub actions_per_minute: NonZeroU32,
}

struct Bot {
    referee: Arc<Referee>,
    rest: Arc<Rest>,
    sender: Arc<OutboxSender>,
    pace: DefaultKeyedRateLimiter<serenity::UserId>,
    actions_per_minute: NonZeroU32,
    /// The interactions that are being answered.
    answering: TaskTracker,
    /// How often a private thread is checked for whether the bot is in it.
    thread_checks: DefaultKeyedRateLimiter<ChannelId>,
    /// For those of them that are with the referee.
    room: Semaphore,
}

type Context<'a> = poise::ApplicationContext<'a, Arc<Bot>, serenity::Error>;

/// Runs the bot until `stop` completes. Everything that can fail for good fails before it connects.
pub async fn serve(
    config: Config,
    referee: Referee,
    stop: impl Future<Output = ()>,
) -> anyhow::Result<()> {
    let mut stop = std::pin::pin!(stop);
    let (bot, mut client, shards) = tokio::select! {
        prepared = prepare(&config, referee) => prepared?,
        () = &mut stop => return Ok(()),
    };
    let stopping = CancellationToken::new();
    let chores = TaskTracker::new();
    chores.spawn(bot.sender.clone().run(stopping.clone()));
    chores.spawn(
        stopping
            .clone()
            .run_until_cancelled_owned(bot.clone().do_chores()),
    );
    let manager = client.shard_manager.clone();
    let ended = tokio::select! {
        ended = client.start_shards(shards) => ended.context("the connection to Discord's gateway failed"),
        () = stop => Ok(()),
    };
    tracing::info!("stopping");
    stopping.cancel();
    chores.close();
    bot.answering.close();
    let wind_down =
        async { tokio::join!(manager.shutdown_all(), bot.answering.wait(), chores.wait()) };
    if tokio::time::timeout(STOP_PATIENCE, wind_down).await.is_ok() {
        bot.referee.store().close().await;
    }
    ended
}

async fn prepare(
    config: &Config,
    referee: Referee,
) -> anyhow::Result<(Arc<Bot>, serenity::Client, u32)> {
    let rest = Arc::new(Rest::log_in(config).await?);
    tracing::info!(link = inspection::invite_link(&rest), "invite the bot");
    if let Err(error) = inspection::check_endpoint(&rest) {
        tracing::error!("{error}");
    }
    let commands = commands::all();
    rest.register(&poise::builtins::create_application_commands(&commands))
        .await?;
    let gateway = rest.gateway().await?;
    let referee = Arc::new(referee);
    let bot = Arc::new(Bot {
        sender: Arc::new(OutboxSender::new(
            referee.store().clone(),
            rest.clone(),
            config.sprites.clone(),
        )),
        pace: RateLimiter::keyed(Quota::per_minute(config.actions_per_minute)),
        actions_per_minute: config.actions_per_minute,
        answering: TaskTracker::new(),
        thread_checks: RateLimiter::keyed(Quota::per_hour(NonZeroU32::MIN)),
        room: Semaphore::new(MOST_AT_ONCE),
        referee,
        rest,
    });
    let options = poise::FrameworkOptions {
        commands,
        event_handler: |framework, event| {
            Box::pin(components::on_event(framework.user_data, event))
        },
        on_error: |error| Box::pin(commands::on_error(error)),
        initialize_owners: false,
        // Else poise remembers every user and channel for ever.
        manual_cooldowns: true,
        ..Default::default()
    };
    let data = bot.clone();
    let framework = poise::Framework::new(options, move |_, ready, _| {
        tracing::info!(user = %ready.user.name, "ready");
        Box::pin(async move { Ok(data) })
    });
    let builder = serenity::ClientBuilder::new_with_http(
        bot.rest.for_serenity(config),
        GatewayIntents::empty(),
    );
    let client = builder
        .raw_event_handler(Unreadable(bot.rest.clone()))
        .framework(framework)
        .await?;
    // Left alone, serenity falls back on the real gateway when its own look-up fails.
    *client.ws_url.lock().await = gateway.url;
    Ok((bot, client, gateway.shards))
}

fn now() -> UnixTime {
    jiff::Timestamp::now().as_second()
}
