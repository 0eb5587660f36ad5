//! Whatever waits for a button before it happens: challenges, requests to join, and commands that
//! first need a starter or a thread.

use serde::{Deserialize, Serialize};
use tallgrass_rules::battle::{Command, Side, TrainerId};

use super::matches::{self, Match};
use super::starting::Lineup;
use super::{LoadedBattle, queueing, starting, status, storage};
use crate::model::{Button, ChannelId, LogId, Press, ProposalId, Tone, TrainerKey};
use crate::referee::campaign::{expeditions, rulings};
use crate::referee::collection::characters;
use crate::referee::context::{Context, Writing};
use crate::referee::error::refuse;
use crate::referee::moving::spreadsheet::{self, Spreadsheet};
use crate::referee::{Opposition, Person, Result, people};
use crate::store::{PlannedChoice, Seat, Trainer};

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
    /// Only format 1 made one, to ask whether to hold first.
    Later {
        battle: LogId,
        plan: PlannedChoice,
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
    BattleIn {
        area: String,
        opposition: Opposition,
    },
    ExpeditionTo(String),
    /// What staff have seen in a preview.
    Spreadsheet(Spreadsheet),
    /// To put a challenge with terms.
    Match(Match),
    /// Such a challenge, while its players say yes.
    Matching(Match),
    /// To say yes to that one.
    Agree(ProposalId),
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

    /// The author answers as the character who was asked, whomever they have switched to since.
    async fn act_as_addressee(&self, cx: &mut Context<Writing>, maker: &Trainer) -> Result {
        if let Self::Matching(terms) = self {
            return terms.act_as_player(cx).await.map(drop);
        }
        let addressee = cx.tx.trainer(self.addressee(maker.id)).await?;
        match self {
            _ if cx.is_own(&addressee) => cx.me = addressee,
            // Staff answer for a host who is asleep, but do not let themselves in.
            Self::Joining { .. } if cx.is_staff() && !cx.is_own(maker) => {}
            _ => refuse!("That is for {addressee} to answer."),
        }
        Ok(())
    }
}

pub async fn propose(cx: &mut Context<Writing>, proposal: &Proposal) -> Result<ProposalId> {
    Ok(cx
        .tx
        .add_proposal(cx.me.id, cx.occasion.channel, proposal)
        .await?)
}

pub async fn accept(cx: &mut Context<Writing>, id: ProposalId) -> Result {
    let (maker, proposal) = take_proposal(cx, id, cx.occasion.channel).await?;
    if let Proposal::Matching(_) = proposal {
        cx.tx
            .put_proposal_back(id, maker.id, cx.occasion.channel, &proposal)
            .await?;
        return matches::agree(cx, id, "").await;
    }
    proposal.act_as_addressee(cx, &maker).await?;
    carry_out(cx, maker, proposal).await
}

/// Whoever made a proposal may withdraw it.
pub async fn decline(cx: &mut Context<Writing>, id: ProposalId) -> Result {
    let (maker, proposal) = take_proposal(cx, id, cx.occasion.channel).await?;
    let what = match proposal {
        Proposal::Challenging(_) | Proposal::Matching(_) => "challenge",
        Proposal::Spreadsheet(_) if cx.is_own(&maker) => {
            return cx.whisper("Nothing was imported.");
        }
        _ => "request",
    };
    if cx.is_own(&maker) {
        cx.announce(format!("{maker} withdraws the {what}."));
    } else {
        proposal.act_as_addressee(cx, &maker).await?;
        cx.announce(format!("{} declines {maker}'s {what}.", cx.me));
    }
    Ok(())
}

pub async fn start_in_thread(
    cx: &mut Context<Writing>,
    id: ProposalId,
    proposed_in: ChannelId,
) -> Result {
    let proposal = take_own_proposal(cx, id, proposed_in).await?;
    // The thread is new, so its owner is not looking at it yet.
    cx.is_present = false;
    let me = cx.me.clone();
    carry_out(cx, me.clone(), proposal).await?;
    if let Some(answer) = cx.take_whisper() {
        cx.public = answer;
    }
    cx.ping(&me);
    Ok(())
}

pub async fn carry_out(cx: &mut Context<Writing>, maker: Trainer, proposal: Proposal) -> Result {
    match proposal {
        Proposal::Battle(opposition) => starting::start(cx, opposition, None).await,
        Proposal::BattleIn { area, opposition } => {
            starting::start(cx, opposition, Some(area)).await
        }
        Proposal::Challenge(foe) => {
            let foe = cx.tx.trainer(foe).await?;
            put_challenge(cx, &foe).await
        }
        Proposal::Challenging(_) => duel(cx, &maker).await,
        Proposal::Duel(challenger) => {
            let challenger = cx.tx.trainer(challenger).await?;
            duel(cx, &challenger).await
        }
        Proposal::Match(terms) | Proposal::Matching(terms) => matches::open(cx, terms).await,
        Proposal::Agree(id) => matches::agree(cx, id, "").await,
        Proposal::AskToJoin => ask_to_join(cx).await,
        Proposal::Joining { battle, .. } => admit(cx, battle, &maker).await,
        Proposal::Expedition => expeditions::start(cx, None).await,
        Proposal::ExpeditionTo(area) => expeditions::start(cx, Some(area)).await,
        Proposal::Spreadsheet(sheet) => spreadsheet::apply(cx, &sheet).await,
        Proposal::Travelling(_) => expeditions::take_along(cx, &maker).await,
        Proposal::Later { battle, plan } => queueing::as_proposed(cx, battle, plan, false).await,
    }
}

pub async fn challenge(cx: &mut Context<Writing>, person: &Person) -> Result {
    if person.user == cx.author.user {
        refuse!("You cannot challenge yourself. Leave out trainer to fight a wild Pokémon.");
    }
    let foe = people::enrol(cx, person).await?;
    put_challenge(cx, &foe).await
}

async fn put_challenge(cx: &mut Context<Writing>, foe: &Trainer) -> Result {
    let me = cx.me.clone();
    characters::require_active(cx, foe).await?;
    let again = Proposal::Challenge(foe.id);
    if starting::offer_thread(cx, &again).await? || starting::offer_starters(cx, &again).await? {
        return Ok(());
    }
    status::require_room(cx, &me).await?;
    starting::muster(cx, &me).await?;
    let text = format!("{me} challenges {foe} to a battle.");
    ask(cx, foe, text, &Proposal::Challenging(foe.id)).await
}

async fn duel(cx: &mut Context<Writing>, challenger: &Trainer) -> Result {
    if starting::offer_starters(cx, &Proposal::Duel(challenger.id)).await? {
        return Ok(());
    }
    let me = cx.me.clone();
    let players = [
        vec![starting::contender(cx, challenger).await?],
        vec![starting::contender(cx, &me).await?],
    ];
    starting::open_battle(
        cx,
        Lineup {
            players,
            ..Lineup::default()
        },
    )
    .await
}

pub async fn ask_to_join(cx: &mut Context<Writing>) -> Result {
    let me = cx.me.clone();
    let loaded = storage::require_here(cx).await?;
    require_newcomer(cx, &loaded, &me).await?;
    let roster = loaded.battle.roster();
    if roster.is_duel() {
        refuse!("This is a duel, which nobody can join.");
    }
    if loaded.row.rules != cx.rules() {
        refuse!(
            "This battle is played under {}, and the campaign has changed games since.",
            loaded.row.rules.info().name
        );
    }
    if starting::offer_starters(cx, &Proposal::AskToJoin).await? {
        return Ok(());
    }
    starting::muster(cx, &me).await?;
    let is_present = |seat: &&Seat| roster[seat.number()].exit.is_none();
    let Some(Seat { trainer: host, .. }) = loaded.seats.iter().find(is_present) else {
        refuse!("Everyone has left this battle.");
    };
    let text = format!("{me} asks {host} to join the battle.");
    let (battle, whom, host) = (loaded.id(), host, host.id);
    ask(cx, whom, text, &Proposal::Joining { battle, host }).await
}

async fn admit(cx: &mut Context<Writing>, battle: LogId, joiner: &Trainer) -> Result {
    let mut loaded = storage::load_running(cx, battle).await?;
    require_newcomer(cx, &loaded, joiner).await?;
    let contender = starting::contender(cx, joiner).await?;
    let number = TrainerId(loaded.battle.roster().trainers().count() as u8);
    loaded.bags.enter(number, &contender.entrant.bag);
    loaded.apply(Command::Join {
        side: Side::First,
        entrant: contender.entrant.clone(),
    })?;
    if loaded.battle.roster().trainers().all(|it| it != number) {
        refuse!("The fighting is over, so it is too late to join.");
    }
    loaded.seats.push(contender.into_seat(number));
    let is_beside = |number: TrainerId| loaded.battle.roster()[number].side == Side::First;
    if !loaded.number_of(cx.me.id).is_some_and(is_beside) {
        let entry = rulings::staff_entry(cx, format!("admitted {joiner}"), None);
        loaded.entries.insert(0, entry);
    }
    cx.tx.attach_notes(joiner.id, battle).await?;
    storage::save(cx, &mut loaded).await
}

async fn require_newcomer(
    cx: &mut Context<Writing>,
    loaded: &LoadedBattle,
    joiner: &Trainer,
) -> Result {
    if loaded.number_of(joiner.id).is_some() {
        refuse!(
            "{} already taken part in this battle.",
            people::who_has(cx, joiner)
        );
    }
    status::require_room(cx, joiner).await
}

pub async fn ask(
    cx: &mut Context<Writing>,
    whom: &Trainer,
    text: String,
    proposal: &Proposal,
) -> Result {
    let id = propose(cx, proposal).await?;
    cx.announce(text);
    cx.ping(whom);
    cx.public.buttons = answers(
        id,
        match proposal {
            Proposal::Challenging(_) => ["Accept", "Decline"],
            _ => ["Admit", "Refuse"],
        },
    );
    Ok(())
}

pub fn answers(id: ProposalId, [yes, no]: [&str; 2]) -> Vec<Button> {
    vec![
        Button::new(Tone::Good, yes, Press::Accept(id)),
        Button::plain(no, Press::Decline(id)),
    ]
}

/// The author goes on as the character who made it.
pub async fn take_own_proposal(
    cx: &mut Context<Writing>,
    id: ProposalId,
    channel: ChannelId,
) -> Result<Proposal> {
    let (maker, proposal) = take_proposal(cx, id, channel).await?;
    if !cx.is_own(&maker) || proposal.addressee(maker.id) != maker.id {
        refuse!("That button is another player's.");
    }
    cx.me = maker;
    Ok(proposal)
}

/// A refusal later in the action puts it back, with everything else.
pub async fn take_proposal(
    cx: &mut Context<Writing>,
    id: ProposalId,
    channel: ChannelId,
) -> Result<(Trainer, Proposal)> {
    if let Some((maker, proposal)) = cx.tx.take_proposal(id, channel).await? {
        let maker = cx.tx.trainer(maker).await?;
        if maker.campaign_id == cx.campaign.id {
            return Ok((maker, proposal));
        }
    }
    refuse!("That was already answered, or has lapsed. Use the command again.")
}
