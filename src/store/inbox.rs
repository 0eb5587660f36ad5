//! What waits for staff in battles, and the posts that call them.

use super::{OwedPost, Result, Tx, Writing};
use crate::model::{
    Block, Button, ChannelId, LogId, Message, PostId, Press, RulingId, ServerId, UnixTime,
};

#[derive(Debug, Clone, sqlx::FromRow)]
pub struct OpenRuling {
    pub id: RulingId,
    pub battle_id: LogId,
    pub channel_id: ChannelId,
    pub text: String,
}

#[derive(Debug, Clone, Copy, sqlx::FromRow)]
pub struct IdleBattle {
    pub id: LogId,
    pub channel_id: ChannelId,
    /// The time of its latest step.
    pub at: UnixTime,
    /// Staff have been told since.
    pub is_known: bool,
}

impl<M> Tx<M> {
    /// From the oldest.
    pub(crate) async fn open_rulings(&mut self, server: ServerId) -> Result<Vec<OpenRuling>> {
        let query = sqlx::query_as(
            "SELECT r.id, r.battle_id, b.channel_id, r.text FROM campaigns c
             JOIN logs l ON l.campaign_id = c.id AND l.is_battle = 1 AND l.revealed = 0
             JOIN rulings r ON r.battle_id = l.id JOIN battles b ON b.id = l.id
             WHERE c.server_id = ? AND r.closed_in IS NULL ORDER BY r.id",
        );
        Ok(query.bind(server).fetch_all(&mut *self.0).await?)
    }

    /// The running battles in which nothing has happened since that time, from the longest idle.
    pub(crate) async fn idle_battles(
        &mut self,
        server: ServerId,
        since: UnixTime,
    ) -> Result<Vec<IdleBattle>> {
        let query = sqlx::query_as(
            "SELECT b.id, b.channel_id, s.at, n.step IS b.steps AS is_known FROM campaigns c
             JOIN logs l ON l.campaign_id = c.id AND l.is_battle = 1 AND l.revealed = 0
             JOIN battles b ON b.id = l.id JOIN steps s ON s.battle_id = b.id AND s.number = b.steps
             LEFT JOIN idle_notices n ON n.battle_id = b.id
             WHERE c.server_id = ? AND s.at <= ? ORDER BY s.at",
        );
        Ok(query
            .bind(server)
            .bind(since)
            .fetch_all(&mut *self.0)
            .await?)
    }

    pub(crate) async fn servers_with_inboxes(&mut self) -> Result<Vec<ServerId>> {
        let query = sqlx::query_scalar(
            "SELECT id FROM servers WHERE inbox_channel_id NOT NULL AND NOT purging",
        );
        Ok(query.fetch_all(&mut *self.0).await?)
    }
}

impl Tx<Writing> {
    pub(crate) async fn open_ruling(&mut self, battle: LogId, step: u32, text: &str) -> Result<()> {
        let query = sqlx::query("INSERT INTO rulings (battle_id, step, text) VALUES (?, ?, ?)");
        self.run(query.bind(battle).bind(step).bind(text)).await
    }

    pub(crate) async fn close_ruling(&mut self, id: RulingId, step: u32) -> Result<()> {
        let query = sqlx::query("UPDATE rulings SET closed_in = ? WHERE id = ?");
        self.run(query.bind(step).bind(id)).await
    }

    /// Makes a battle's rulings what they were before that step. Gives how many are then open.
    pub(crate) async fn rewind_rulings(&mut self, battle: LogId, step: u32) -> Result<u32> {
        let query = sqlx::query_scalar(
            "DELETE FROM rulings WHERE battle_id = ?1 AND step >= ?2;
             UPDATE rulings SET closed_in = NULL WHERE battle_id = ?1 AND closed_in >= ?2;
             SELECT count(*) FROM rulings WHERE battle_id = ?1 AND closed_in IS NULL",
        );
        Ok(query
            .bind(battle)
            .bind(step)
            .fetch_one(&mut *self.0)
            .await?)
    }

    pub(crate) async fn note_as_idle(&mut self, battle: LogId) -> Result<()> {
        let query =
            sqlx::query("REPLACE INTO idle_notices SELECT id, steps FROM battles WHERE id = ?");
        self.run(query.bind(battle)).await
    }

    /// Owes the server's inbox channel, if it has one, a post about what waits in these places.
    /// The words must name nobody, since no player is ever forgotten in them.
    pub(crate) async fn call_staff(
        &mut self,
        server: ServerId,
        at: UnixTime,
        places: Vec<(ChannelId, String)>,
    ) -> Result<()> {
        let settings = self.server_settings(server).await?;
        let Some(channel_id) = settings.inbox_channel_id else {
            return Ok(());
        };
        let title = "For staff".to_owned();
        let mut message = Message::from(Block::Places { title, places })
            .with_buttons([Button::plain("Open the inbox", Press::Inbox { page: 0 })]);
        message
            .blocks
            .extend(settings.staff_role_id.map(Block::RolePing));
        let mut post = OwedPost::new(channel_id, at, message);
        self.owe(server, &mut post).await.map(drop)
    }

    /// For a post that is about to be marked as stuck, unless staff already know of its channel.
    pub(crate) async fn call_staff_about(&mut self, post: PostId, at: UnixTime) -> Result<()> {
        let query = sqlx::query_as(
            "SELECT o.server_id, o.channel_id FROM outbox o JOIN servers s ON s.id = o.server_id
             WHERE o.id = ? AND o.channel_id != s.inbox_channel_id
             AND NOT EXISTS (SELECT 1 FROM outbox WHERE channel_id = o.channel_id AND stuck NOT NULL)",
        );
        match query.bind(post).fetch_optional(&mut *self.0).await? {
            Some((server, channel)) => {
                let place = (channel, "A post cannot be delivered.".to_owned());
                self.call_staff(server, at, vec![place]).await
            }
            None => Ok(()),
        }
    }
}
