//! Forgetting a player, and purging a server.

use crate::model::{Entry, Message, UserId};
use crate::referee::Result;
use crate::referee::desk::{Desk, Rights};
use crate::referee::error::refuse;

impl Desk<'_> {
    /// Their rolls stay, without a name, so that others' battles still verify.
    pub(super) async fn forget(&mut self, user: UserId) -> Result {
        let Some(person) = self.tx.person(self.occasion.server, user).await? else {
            refuse!("Nothing is stored about that user on this server.");
        };
        if let Some(battle) = self.tx.battles_of(person, true).await?.first() {
            refuse!("They are in battle {battle}. End it first, with /gm end battle:{battle}.");
        }
        for battle in self.tx.battles_of(person, false).await? {
            let seats = self.tx.seats(battle).await?;
            let theirs = seats
                .iter()
                .find(|seat| seat.trainer.person_id == person)
                .map(|seat| seat.trainer.token());
            for mut step in self.tx.steps(battle).await? {
                let before = step.entries.len();
                step.entries.retain(|entry| !matches!(entry, Entry::Said { who, .. } if Some(who) == theirs.as_ref()));
                if step.entries.len() != before {
                    self.tx.rewrite_entries(battle, &step).await?;
                }
            }
        }
        self.tx.forget(person).await?;
        let did = "anonymised a player: their Pokémon, bags and narration are deleted, and their rolls have no name";
        self.proclaim(None, did.to_owned(), None).await
    }

    pub(super) async fn purge(&mut self) -> Result {
        self.require(Rights::Manager)?;
        self.tx.purge(self.occasion.server).await?;
        self.whisper(Message::text("Everything that was stored about this server is deleted. Messages already posted stay in Discord."))
    }
}
