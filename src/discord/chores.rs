//! What the bot does by the clock. Each chore runs at the start, and then at its own interval.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::{Bot, now};
use crate::model::{ServerId, UnixTime};

const DEADLINES: Duration = Duration::from_secs(2);
const TIDYING: Duration = Duration::from_secs(15);
const HOURLY: Duration = Duration::from_secs(60 * 60);
/// Far longer than the gateway could hold back an interaction and deliver it again.
const INTERACTION_MEMORY: UnixTime = 60 * 60;

impl Bot {
    pub(super) async fn do_chores(self: Arc<Self>) {
        tokio::join!(
            repeat("deadlines", DEADLINES, || self.keep_deadlines()),
            repeat("tidying", TIDYING, || self.tidy_up()),
            repeat("erasures", HOURLY, || self.erase()),
            repeat("idle battles", HOURLY, || async {
                Ok(self.referee.report_idle_battles(now()).await?)
            }),
        );
    }

    async fn keep_deadlines(&self) -> anyhow::Result<()> {
        if self.referee.keep_deadlines(now()).await? > 0 {
            self.sender.wake();
        }
        Ok(())
    }

    async fn tidy_up(&self) -> anyhow::Result<()> {
        self.pace.retain_recent();
        self.thread_checks.retain_recent();
        let mut tx = self.referee.store().write().await?;
        tx.forget_interactions(now() - INTERACTION_MEMORY).await?;
        Ok(tx.commit().await?)
    }

    /// Finishes what a crash cut short, and purges the servers that the bot has long left.
    async fn erase(&self) -> anyhow::Result<()> {
        self.referee.finish_erasures().await?;
        let servers = self.rest.servers().await?;
        let present = servers.iter().map(|server| ServerId(server.id.into()));
        self.referee
            .note_servers(&present.collect_vec(), now())
            .await?;
        Ok(self.referee.finish_erasures().await?)
    }
}

async fn repeat<F>(chore: &str, pause: Duration, work: impl Fn() -> F)
where
    F: Future<Output = anyhow::Result<()>>,
{
    loop {
        if let Err(error) = work().await {
            tracing::error!(chore, error = format!("{error:#}"), "a chore failed");
        }
        tokio::time::sleep(pause).await;
    }
}
