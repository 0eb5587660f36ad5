//! Who may read which part of the record.

use crate::model::{DAY, LogId, RollFilter, UnixTime};
use crate::referee::Result;
use crate::referee::desk::Desk;
use crate::referee::error::{refusal, refuse};
use crate::store::{Log, RollQuery};

impl Desk<'_> {
    /// The battle or dice log of that number, or this channel's latest battle.
    pub(super) async fn readable_log(&mut self, id: Option<LogId>) -> Result<Log> {
        let log = self.find_log(id).await?;
        if !self.may_read_whole(&log).await? {
            refuse!(
                "Only staff and those who played in it can read that, and staff not while they duel one of its players. /audit rolls shows you your own rolls."
            );
        }
        // Its trainers are named as its own campaign knows them.
        self.campaign = self.tx.campaign(log.campaign_id).await?;
        Ok(log)
    }

    async fn find_log(&mut self, id: Option<LogId>) -> Result<Log> {
        let id = match id {
            Some(id) => id,
            None => match self.tx.latest_battle(self.occasion.channel).await? {
                Some((id, _)) => id,
                None => refuse!(
                    "No battle has been played here. Name one by its number, with the battle option."
                ),
            },
        };
        let log = self.tx.log(self.occasion.server, id).await?;
        log.ok_or_else(|| refusal(format!("Battle {id} was not found on this server.")))
    }

    /// A closed dice log was posted in public, so anyone may check it.
    async fn may_read_whole(&mut self, log: &Log) -> Result<bool> {
        if (log.revealed && !log.is_battle)
            || (self.is_staff() && !self.tells_of_a_foe(log.id).await?)
        {
            return Ok(true);
        }
        let seats = self.tx.seats(log.id).await?;
        Ok(seats
            .iter()
            .any(|seat| seat.trainer.user_id == self.me.user_id))
    }

    /// The rolls that a filter names, narrowed to those that the author may see.
    pub(super) async fn roll_query(&mut self, filter: &RollFilter) -> Result<RollQuery> {
        self.spans_campaigns = true;
        let server = self.occasion.server;
        let mut sees_all = self.is_staff();
        if let Some(id) = filter.battle.0 {
            let log = self.find_log(Some(id)).await?;
            sees_all = self.may_read_whole(&log).await?;
        }
        let player = match filter.player.0 {
            player if sees_all => player,
            Some(other) if Some(other) != self.me.user_id => {
                refuse!(
                    "Only staff can list another player's rolls. You can list those of a battle that you played in."
                )
            }
            _ => self.me.user_id,
        };
        let person = match player {
            // Nobody has the id 0, so an unknown player has no rolls.
            Some(user) => Some(self.tx.person(server, user).await?.unwrap_or_default()),
            None => None,
        };
        Ok(RollQuery {
            server,
            log: filter.battle.0,
            person,
            channel: filter.channel.0,
            kind: filter.kind.0,
            since: filter.since.0.map(|day| UnixTime::from(day) * DAY),
            before: filter.until.0.map(|day| (UnixTime::from(day) + 1) * DAY),
        })
    }
}
