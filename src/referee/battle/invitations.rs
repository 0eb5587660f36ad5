//! Whatever waits for a button before it happens: challenges, requests to join, and commands that
//! first need a starter or a thread.

use serde::{Deserialize, Serialize};
use tallgrass_rules::battle::{Command, Side, TrainerId};

use crate::model::{Button, ChannelId, LogId, Press, ProposalId, Tone, TrainerKey, cast};
use crate::referee::desk::Desk;
use crate::referee::error::{refusal, refuse};
use crate::referee::{Opposition, Person, Result};
use crate::store::{Plan, Seat, Trainer};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Proposal {
    Battle(Opposition),
    /// To put a challenge to this trainer.
    Challenge(TrainerKey),
    /// To take up this trainer's challenge.
    Duel(TrainerKey),
    AskToJoin,
    Expedition,
    Later {
        battle: LogId,
        plan: Plan,
    },
    /// A challenge that is out. Unlike those above, it is for someone else to answer.
    Challenging(TrainerKey),
    /// A request that is out, for whoever started the battle to answer.
    Joining {
        battle: LogId,
        host: TrainerKey,
    },
    /// A request to come along, for this leader of an expedition to answer.
    Travelling(TrainerKey),
}

impl Proposal {
    fn addressee(&self, maker: TrainerKey) -> TrainerKey {
        match *self {
            Self::Challenging(trainer)
            | Self::Travelling(trainer)
            | Self::Joining { host: trainer, .. } => trainer,
            _ => maker,
        }
    }
}

impl Desk<'_> {
    pub async fn propose(&mut self, proposal: &Proposal) -> Result<ProposalId> {
        Ok(self
            .tx
            .add_proposal(self.me.id, self.occasion.channel, proposal)
            .await?)
    }

    pub async fn accept(&mut self, id: ProposalId) -> Result {
        let (maker, proposal) = self.take_proposal(id, self.occasion.channel).await?;
        if proposal.addressee(maker.id) != self.me.id {
            refuse!(
                "That is for {} to answer.",
                cast::token(proposal.addressee(maker.id))
            );
        }
        self.carry_out(maker, proposal).await
    }

    /// Whoever made a proposal may withdraw it.
    pub async fn decline(&mut self, id: ProposalId) -> Result {
        let (maker, proposal) = self.take_proposal(id, self.occasion.channel).await?;
        let what = if matches!(proposal, Proposal::Challenging(_)) {
            "challenge"
        } else {
            "request"
        };
        if maker.id == self.me.id {
            self.announce(format!("{} withdraws the {what}.", maker.token()));
        } else if proposal.addressee(maker.id) == self.me.id {
            self.announce(format!(
                "{} declines {}'s {what}.",
                self.me.token(),
                maker.token()
            ));
        } else {
            refuse!(
                "That is for {} to answer.",
                cast::token(proposal.addressee(maker.id))
            );
        }
        Ok(())
    }

    pub async fn start_in_thread(&mut self, id: ProposalId, proposed_in: ChannelId) -> Result {
        let proposal = self.take_own_proposal(id, proposed_in).await?;
        // The thread is new, so its owner is not looking at it yet.
        self.present = None;
        let me = self.me.clone();
        self.carry_out(me.clone(), proposal).await?;
        self.publish_whisper();
        self.ping(&me);
        Ok(())
    }

    pub(super) async fn carry_out(&mut self, maker: Trainer, proposal: Proposal) -> Result {
        match proposal {
            Proposal::Battle(opposition) => self.start_battle(opposition).await,
            Proposal::Challenge(foe) => {
                let foe = self.tx.trainer(foe).await?;
                self.put_challenge(&foe).await
            }
            Proposal::Challenging(_) => self.duel(&maker).await,
            Proposal::Duel(challenger) => {
                let challenger = self.tx.trainer(challenger).await?;
                self.duel(&challenger).await
            }
            Proposal::AskToJoin => self.ask_to_join().await,
            Proposal::Joining { battle, .. } => self.admit(battle, &maker).await,
            Proposal::Expedition => self.start_expedition().await,
            Proposal::Travelling(_) => self.take_along(&maker).await,
            Proposal::Later { battle, plan } => self.plan_ahead(battle, plan, false).await,
        }
    }

    pub async fn challenge(&mut self, person: &Person) -> Result {
        if Some(person.user) == self.me.user_id {
            refuse!("You cannot challenge yourself. Leave out trainer to fight a wild Pokémon.");
        }
        let foe = self.enrol(person).await?;
        self.put_challenge(&foe).await
    }

    async fn put_challenge(&mut self, foe: &Trainer) -> Result {
        let me = self.me.clone();
        self.require_free(&me).await?;
        let again = Proposal::Challenge(foe.id);
        if self.offer_thread(&again).await? || self.offer_starters(&again).await? {
            return Ok(());
        }
        self.muster(&me).await?;
        let text = format!("{} challenges {} to a battle.", me.token(), foe.token());
        self.ask(
            foe,
            text,
            ["Accept", "Decline"],
            &Proposal::Challenging(foe.id),
        )
        .await
    }

    async fn duel(&mut self, challenger: &Trainer) -> Result {
        if self.offer_starters(&Proposal::Duel(challenger.id)).await? {
            return Ok(());
        }
        let me = self.me.clone();
        let contenders = vec![
            self.contender(challenger).await?,
            self.contender(&me).await?,
        ];
        self.open_battle(contenders, Vec::new(), false, None).await
    }

    pub async fn ask_to_join(&mut self) -> Result {
        let me = self.me.clone();
        self.require_free(&me).await?;
        let bout = self.expect_bout_here().await?;
        let roster = bout.battle.roster();
        if bout
            .seats
            .iter()
            .any(|seat| roster[seat.number()].side != Side::First)
        {
            refuse!("This is a duel, which nobody can join.");
        }
        if bout.row.rules != self.rules() {
            refuse!(
                "This battle is played under {}, and the campaign has changed games since.",
                bout.row.rules.info().name
            );
        }
        if self.offer_starters(&Proposal::AskToJoin).await? {
            return Ok(());
        }
        self.muster(&me).await?;
        let host = bout
            .seats
            .iter()
            .find(|seat| roster[seat.number()].exit.is_none());
        let host = &host
            .ok_or_else(|| refusal("Everyone has left this battle."))?
            .trainer;
        let text = format!("{} asks {} to join the battle.", me.token(), host.token());
        self.ask(
            host,
            text,
            ["Admit", "Refuse"],
            &Proposal::Joining {
                battle: bout.id(),
                host: host.id,
            },
        )
        .await
    }

    async fn admit(&mut self, battle: LogId, joiner: &Trainer) -> Result {
        let mut bout = self.running_bout(battle).await?;
        let contender = self.contender(joiner).await?;
        let number = TrainerId(bout.battle.roster().trainers().count() as u8);
        bout.apply(Command::Join {
            side: Side::First,
            entrant: contender.entrant,
        })?;
        bout.seats
            .push(Seat::new(number, contender.trainer, contender.team));
        self.tx.attach_notes(joiner.id, battle).await?;
        self.save_bout(bout).await
    }

    pub async fn ask(
        &mut self,
        whom: &Trainer,
        text: String,
        [yes, no]: [&str; 2],
        proposal: &Proposal,
    ) -> Result {
        let id = self.propose(proposal).await?;
        self.announce(text);
        self.ping(whom);
        self.public.buttons = vec![
            Button::new(Tone::Good, yes, Press::Accept(id)),
            Button::plain(no, Press::Decline(id)),
        ];
        Ok(())
    }

    pub(super) async fn take_own_proposal(
        &mut self,
        id: ProposalId,
        channel: ChannelId,
    ) -> Result<Proposal> {
        let (maker, proposal) = self.take_proposal(id, channel).await?;
        if maker.id != self.me.id || proposal.addressee(maker.id) != maker.id {
            refuse!("That button is another player's.");
        }
        Ok(proposal)
    }

    /// A refusal later in the action puts it back, with everything else.
    async fn take_proposal(
        &mut self,
        id: ProposalId,
        channel: ChannelId,
    ) -> Result<(Trainer, Proposal)> {
        if let Some((maker, proposal)) = self.tx.take_proposal(id, channel).await? {
            let maker = self.tx.trainer(maker).await?;
            if maker.campaign_id == self.campaign.id {
                return Ok((maker, proposal));
            }
        }
        refuse!("That was already answered, or has lapsed. Use the command again.")
    }
}
