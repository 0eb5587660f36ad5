//! A person's several trainers in one campaign, and which of them they are playing.

use super::{Result, Trainer, Tx, Writing};
use crate::model::{CampaignId, ChannelId, PersonId, ServerId, TrainerKey, UserId};

/// The id of the trainer whom person `p` plays in campaign `c`, in the channel that is bound twice:
/// the one who is in its battle or on its expedition, or else the one whom they chose.
macro_rules! played_here {
    () => {
        "(SELECT id FROM trainers own WHERE person_id = p.id AND campaign_id = c.id ORDER BY
            EXISTS (SELECT 1 FROM battles b JOIN seats s ON s.battle_id = b.id
                WHERE b.channel_id = ? AND b.ended_at IS NULL AND s.trainer_id = own.id) DESC,
            EXISTS (SELECT 1 FROM travellers WHERE trainer_id = own.id AND channel_id = ?) DESC,
            retired, chosen DESC, id)"
    };
}
pub(super) use played_here;

/// A trainer, with what only matters among several.
#[derive(Debug, Clone, sqlx::FromRow)]
pub struct Character {
    #[sqlx(flatten)]
    pub trainer: Trainer,
    pub retired: bool,
    pub image: Option<String>,
    /// Their player's name on the server, if that is known.
    pub player_name: Option<String>,
    /// They have no name of their own, and have never had anything but starting money.
    pub is_blank: bool,
}

macro_rules! select_characters {
    ($rest:literal) => {
        sqlx::query_as(concat!(
            "SELECT t.*, p.user_id, p.name AS player_name, t.profile ->> 'has_own_name' IS NOT 1
                AND NOT EXISTS (SELECT 1 FROM ledger WHERE person_id = p.id AND campaign_id = t.campaign_id
                    AND cause != 'starting_money') AS is_blank
             FROM trainers t JOIN people p ON p.id = t.person_id WHERE ",
            $rest
        ))
    };
}

impl<M> Tx<M> {
    /// The character whom a user chose last.
    pub async fn trainer_of(
        &mut self,
        server: ServerId,
        campaign: CampaignId,
        user: UserId,
    ) -> Result<Option<Trainer>> {
        self.trainer_in(server, campaign, user, None).await
    }

    /// The same, unless another of theirs is in that channel's battle or on its expedition.
    pub(crate) async fn trainer_in(
        &mut self,
        server: ServerId,
        campaign: CampaignId,
        user: UserId,
        channel: Option<ChannelId>,
    ) -> Result<Option<Trainer>> {
        let query = sqlx::query_as(concat!(
            "SELECT t.*, p.user_id FROM people p JOIN campaigns c JOIN trainers t ON t.id = ",
            played_here!(),
            " WHERE p.server_id = ? AND p.user_id = ? AND c.id = ?"
        ));
        let query = query.bind(channel).bind(channel).bind(server).bind(user);
        Ok(query.bind(campaign).fetch_optional(&mut *self.0).await?)
    }

    pub(crate) async fn character(&mut self, id: TrainerKey) -> Result<Character> {
        Ok(select_characters!("t.id = ?")
            .bind(id)
            .fetch_one(&mut *self.0)
            .await?)
    }

    /// All that this trainer's player has in the campaign. The one whom they chose is first.
    pub(crate) async fn characters_beside(&mut self, trainer: &Trainer) -> Result<Vec<Character>> {
        let query = select_characters!(
            "p.id = ? AND t.campaign_id = ? ORDER BY retired, chosen DESC, t.id"
        );
        let query = query.bind(trainer.person_id).bind(trainer.campaign_id);
        Ok(query.fetch_all(&mut *self.0).await?)
    }

    /// Everyone's but the forgotten's, each player's in the same order.
    pub(crate) async fn all_characters(&mut self, campaign: CampaignId) -> Result<Vec<Character>> {
        let query = select_characters!(
            "t.campaign_id = ? AND p.user_id NOT NULL ORDER BY p.id, retired, chosen DESC, t.id"
        );
        Ok(query.bind(campaign).fetch_all(&mut *self.0).await?)
    }

    /// Each user of the server whose name is known, with that name.
    pub(crate) async fn known_players(
        &mut self,
        server: ServerId,
    ) -> Result<Vec<(UserId, String)>> {
        let query = sqlx::query_as(
            "SELECT user_id, name FROM people WHERE server_id = ? AND name NOT NULL",
        );
        Ok(query.bind(server).fetch_all(&mut *self.0).await?)
    }
}

impl Tx<Writing> {
    pub(crate) async fn name_person(&mut self, person: PersonId, name: &str) -> Result<()> {
        let query = sqlx::query("UPDATE people SET name = ? WHERE id = ?");
        self.run(query.bind(name).bind(person)).await
    }

    /// Makes this the character that their player plays, out of retirement if need be.
    pub(crate) async fn choose(&mut self, trainer: &Trainer) -> Result<()> {
        let query = sqlx::query(
            "UPDATE trainers SET retired = 0, chosen = (SELECT max(chosen) + 1 FROM trainers WHERE person_id = ?) WHERE id = ?",
        );
        self.run(query.bind(trainer.person_id).bind(trainer.id))
            .await
    }

    pub(crate) async fn retire(&mut self, trainer: TrainerKey) -> Result<()> {
        let query = sqlx::query("UPDATE trainers SET retired = 1 WHERE id = ?");
        self.run(query.bind(trainer)).await
    }

    pub(crate) async fn set_image(
        &mut self,
        trainer: TrainerKey,
        image: Option<&str>,
    ) -> Result<()> {
        let query = sqlx::query("UPDATE trainers SET image = ? WHERE id = ?");
        self.run(query.bind(image).bind(trainer)).await
    }
}
