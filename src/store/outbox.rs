//! Messages that are owed to a channel, from the commit until Discord has them.

use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;
use sqlx::{FromRow, Row};

use super::{Batch, Result, Tx, Writing};
use crate::model::cast::{self, Names};
use crate::model::{ChannelId, LogId, Message, MessageId, PostId, ServerId, UnixTime};

/// A message that is stored until its channel has it.
#[derive(Debug, Clone, sqlx::FromRow)]
pub struct OwedPost {
    /// Its place in the outbox.
    pub id: PostId,
    /// Where it goes.
    pub channel_id: ChannelId,
    /// When it became owed.
    pub at: UnixTime,
    /// The interaction whose reply may have carried the first part.
    pub reply_token: Option<String>,
    /// A long message is posted in parts.
    pub parts_posted: u32,
    /// What it says.
    #[sqlx(json)]
    pub message: Message,
}

/// A post as it is stored.
#[derive(sqlx::FromRow)]
pub struct NamedPost {
    id: PostId,
    #[sqlx(json)]
    pub message: Message,
    /// `None` if the message has names where others have tokens.
    #[sqlx(json(nullable))]
    pub names: Option<Names>,
}

/// A run of one log's rolls in one message.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[doc(hidden)]
pub struct Showing {
    pub log: LogId,
    pub first_roll: u32,
    pub last_roll: u32,
}

/// One part of a post is in its channel.
#[derive(Debug, Clone)]
#[doc(hidden)]
pub struct Receipt {
    pub post: PostId,
    pub is_last_part: bool,
    pub channel: ChannelId,
    pub message: MessageId,
    pub showings: Vec<Showing>,
}

impl Batch {
    /// Its one row is the post's id, and that of the earliest that its channel is owed.
    fn owe(&mut self, server: ServerId, post: &OwedPost, names: Option<&Names>) {
        self.statement(
            "INSERT INTO outbox (server_id, channel_id, at, reply_token, message, names) VALUES (?, ?, ?, ?, ?, ?);
             SELECT max(id), min(id) FROM outbox WHERE channel_id = ? AND NOT set_aside",
        );
        self.bind(server).bind(post.channel_id).bind(post.at);
        self.bind(&post.reply_token).bind(Json(&post.message));
        self.bind(names.map(Json)).bind(post.channel_id);
    }

    fn pass_part(&mut self, post: PostId, is_last_part: bool) {
        let progress = if is_last_part {
            "DELETE FROM outbox WHERE id = ?"
        } else {
            "UPDATE outbox SET parts_posted = parts_posted + 1, stuck = NULL WHERE id = ?"
        };
        self.statement(progress).bind(post);
    }

    fn record_receipt(&mut self, receipt: &Receipt) {
        self.pass_part(receipt.post, receipt.is_last_part);
        for showing in &receipt.showings {
            // The log is gone if its server was purged in the meantime.
            self.statement(
                "INSERT OR IGNORE INTO showings SELECT id, ?, ?, ?, ? FROM logs WHERE id = ?",
            );
            self.bind(showing.last_roll).bind(showing.first_roll);
            self.bind(receipt.channel).bind(receipt.message);
            self.bind(showing.log);
        }
    }
}

impl OwedPost {
    /// One that is not yet stored, and that no interaction's reply carries.
    pub(crate) fn new(channel_id: ChannelId, at: UnixTime, message: Message) -> Self {
        Self {
            id: PostId::default(),
            channel_id,
            at,
            reply_token: None,
            parts_posted: 0,
            message,
        }
    }

    /// Takes its id from what [`Batch::owe`] gave, and says whether it is behind another.
    fn take_place(&mut self, rows: &[SqliteRow]) -> Result<bool> {
        let row = rows.first().ok_or(sqlx::Error::RowNotFound)?;
        self.id = row.try_get(0)?;
        Ok(self.id > row.try_get(1)?)
    }
}

impl<M> Tx<M> {
    /// The channels that are owed something and are not stuck.
    pub async fn owed_channels(&mut self) -> Result<Vec<ChannelId>> {
        let query = sqlx::query_scalar(
            "SELECT channel_id FROM outbox WHERE NOT set_aside
             GROUP BY channel_id HAVING count(stuck) = 0 ORDER BY min(id)",
        );
        Ok(query.fetch_all(&mut *self.0).await?)
    }

    pub async fn next_post(&mut self, channel: ChannelId) -> Result<Option<OwedPost>> {
        let query = sqlx::query(
            "SELECT * FROM outbox WHERE channel_id = ? AND NOT set_aside ORDER BY id LIMIT 1",
        );
        let Some(row) = query.bind(channel).fetch_optional(&mut *self.0).await? else {
            return Ok(None);
        };
        let mut post = OwedPost::from_row(&row)?;
        if let Some(Json(names)) = row.try_get("names")? {
            cast::reveal(&mut post.message, &names);
        }
        Ok(Some(post))
    }

    /// Every post of the server, those that are set aside too.
    pub(crate) async fn named_posts(&mut self, server: ServerId) -> Result<Vec<NamedPost>> {
        let query = sqlx::query_as("SELECT id, message, names FROM outbox WHERE server_id = ?");
        Ok(query.bind(server).fetch_all(&mut *self.0).await?)
    }

    /// Each channel of the server that is owed something: how many posts, and why if it is stuck.
    pub async fn backlog(
        &mut self,
        server: ServerId,
    ) -> Result<Vec<(ChannelId, u32, Option<String>)>> {
        let query = sqlx::query_as(
            "SELECT channel_id, count(*), max(stuck) FROM outbox
             WHERE server_id = ? AND NOT set_aside GROUP BY channel_id",
        );
        Ok(query.bind(server).fetch_all(&mut *self.0).await?)
    }

    /// How many posts were set aside in each channel of the server, for each reason.
    pub(crate) async fn posts_set_aside(
        &mut self,
        server: ServerId,
    ) -> Result<Vec<(ChannelId, u32, String)>> {
        let query = sqlx::query_as(
            "SELECT channel_id, count(*), stuck FROM outbox
             WHERE server_id = ? AND set_aside GROUP BY channel_id, stuck",
        );
        Ok(query.bind(server).fetch_all(&mut *self.0).await?)
    }
}

impl Tx<Writing> {
    /// Stores a post, gives it its id, and says whether an earlier one is owed to its channel.
    pub async fn owe(&mut self, server: ServerId, post: &mut OwedPost) -> Result<bool> {
        let owe = Batch::of(|batch| batch.owe(server, post, None));
        post.take_place(&owe.run(&mut self.0).await?)
    }

    /// The same for a post with tokens. Its names are kept apart, where one can be forgotten.
    pub(crate) async fn owe_named(
        &mut self,
        server: ServerId,
        post: &OwedPost,
        names: &Names,
    ) -> Result<()> {
        self.batch(|batch| batch.owe(server, post, Some(names)))
            .await
    }

    /// The same, and then commits.
    pub(crate) async fn commit_owing(
        self,
        server: ServerId,
        post: &mut OwedPost,
        names: &Names,
    ) -> Result<bool> {
        let owe = Batch::of(|batch| batch.owe(server, post, Some(names)));
        post.take_place(&self.commit_after(owe).await?)
    }

    /// It may now split in other places, so it starts again: a repeated roll beats a missing one.
    pub(crate) async fn rewrite_post(&mut self, post: &NamedPost) -> Result<()> {
        let query =
            sqlx::query("UPDATE outbox SET message = ?, names = ?, parts_posted = 0 WHERE id = ?");
        let query = query
            .bind(Json(&post.message))
            .bind(post.names.as_ref().map(Json));
        query.bind(post.id).execute(&mut *self.0).await?;
        Ok(())
    }

    pub async fn record_receipt(&mut self, receipt: &Receipt) -> Result<()> {
        self.batch(|batch| batch.record_receipt(receipt)).await
    }

    /// The same, and then commits.
    pub(crate) async fn commit_receipt(self, receipt: &Receipt) -> Result<()> {
        let record = Batch::of(|batch| batch.record_receipt(receipt));
        self.commit_after(record).await.map(drop)
    }

    /// Keeps a copy of the post from its next part on, for staff, and goes on past that part.
    pub(crate) async fn set_aside(
        &mut self,
        post: PostId,
        is_last_part: bool,
        why: &str,
    ) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO outbox (server_id, channel_id, at, parts_posted, message, names, stuck, set_aside)
             SELECT server_id, channel_id, at, parts_posted, message, names, ?, 1 FROM outbox WHERE id = ?",
        );
        query.bind(why).bind(post).execute(&mut *self.0).await?;
        self.batch(|batch| batch.pass_part(post, is_last_part))
            .await
    }

    pub async fn mark_stuck(&mut self, post: PostId, why: Option<&str>) -> Result<()> {
        let query = sqlx::query("UPDATE outbox SET stuck = ? WHERE id = ?");
        query.bind(why).bind(post).execute(&mut *self.0).await?;
        Ok(())
    }

    /// Sends what is set aside, or owed to a stuck channel of the server, to this one instead.
    /// Gives how many posts.
    pub async fn redirect_stuck(&mut self, server: ServerId, to: ChannelId) -> Result<u64> {
        let query = sqlx::query(
            "UPDATE outbox SET channel_id = ?2, stuck = NULL, reply_token = NULL, set_aside = 0
             WHERE server_id = ?1 AND (set_aside OR channel_id IN
                (SELECT channel_id FROM outbox WHERE server_id = ?1 AND stuck NOT NULL AND NOT set_aside))",
        );
        Ok(query
            .bind(server)
            .bind(to)
            .execute(&mut *self.0)
            .await?
            .rows_affected())
    }
}
