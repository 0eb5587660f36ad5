//! What every action works with: its transaction, its campaign, its author and what it will say.

use std::sync::{Arc, LazyLock};

use tallgrass_rules::dex::{Dex, Layer};
use tallgrass_rules::region::Economy;
use tallgrass_rules::ruleset::{Grade, Rules, Sheet};

use super::error::{refusal, refuse};
use super::job::Task;
use super::{Call, Error, GradeChoice, Occasion, Person, Referee, Reply, Result, people};
use crate::model::cast::Names;
use crate::model::{
    Block, CampaignId, ChannelId, Entry, Message, NamesTrainers, Settings, Story, TrainerKey,
    UserId, cast,
};
use crate::store::{
    Campaign, Cause, Note, Origin, OwedPost, Owner, RegionKey, Surroundings, Trainer, Tx,
};
pub use crate::store::{Reading, Writing};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rights {
    Player,
    Staff,
    Manager,
}

/// [`Reading`] for a look, and [`Writing`] for a change. What serves both takes `impl Mode`.
pub trait Mode: 'static {
    /// A change begins by storing its campaign and its author's trainer. A look may find neither.
    type Stored<T: Send + Sync>: Send + Sync;
    /// What the channel will be owed.
    type Post: Default + Send + Sync;

    fn get<T: Send + Sync>(stored: &Self::Stored<T>) -> Option<&T>;
}

impl Mode for Reading {
    type Stored<T: Send + Sync> = Option<T>;
    type Post = ();

    fn get<T: Send + Sync>(stored: &Option<T>) -> Option<&T> {
        stored.as_ref()
    }
}

impl Mode for Writing {
    type Stored<T: Send + Sync> = T;
    type Post = Message;

    fn get<T: Send + Sync>(stored: &T) -> Option<&T> {
        Some(stored)
    }
}

pub struct Context<M: Mode> {
    pub referee: Referee,
    pub tx: Tx<M>,
    pub occasion: Occasion,
    /// As [`Call::home`].
    pub home: ChannelId,
    pub campaign: M::Stored<Campaign>,
    pub author: Person,
    pub me: M::Stored<Trainer>,
    /// Which character of the player whom the command is about: a name as typed, or a token.
    pub character: Option<String>,
    rights: Rights,
    /// The author is looking at the channel, and so needs no ping.
    pub is_present: bool,
    /// The answer may name trainers of the server's other campaigns, as a list of rolls does.
    pub spans_campaigns: bool,
    pub public: M::Post,
    private: Option<Message>,
}

impl<M: Mode> Context<M> {
    pub fn new(
        referee: &Referee,
        tx: Tx<M>,
        call: Call,
        rights: Rights,
        (campaign, me): (M::Stored<Campaign>, M::Stored<Trainer>),
    ) -> Self {
        Self {
            referee: referee.clone(),
            tx,
            occasion: call.occasion,
            home: call.home,
            campaign,
            author: call.person,
            me,
            character: None,
            rights,
            is_present: true,
            spans_campaigns: false,
            public: M::Post::default(),
            private: None,
        }
    }

    /// Does the task, and gives its private answer. A refusal takes back all that it did.
    async fn attempt<T>(mut self, task: Task<M, T>) -> Result<(Self, Option<Message>, T)> {
        match task(&mut self).await {
            Ok(result) => {
                let private = self.private.take();
                let private = self.reveal(private).await?;
                Ok((self, private, result))
            }
            Err(Error::Refused(message)) => {
                let message = self.reveal(*message).await?;
                self.tx.roll_back().await?;
                Err(message.into())
            }
            Err(Error::Unready) => {
                self.tx.roll_back().await?;
                Err(Error::Unready)
            }
            Err(error) => Err(error),
        }
    }

    /// Answers the author alone.
    pub fn whisper(&mut self, message: impl Into<Message>) -> Result {
        self.private = Some(message.into());
        Ok(())
    }

    /// Adds each to the private reply.
    pub fn whisper_notes(&mut self, notes: Vec<String>) {
        for note in notes {
            let reply = self.private.get_or_insert_default();
            reply.blocks.push(Block::Text(note));
        }
    }

    /// Gives trainers their names, wherever in `value` their tokens are.
    pub async fn reveal<T: NamesTrainers + Send>(&mut self, mut value: T) -> Result<T> {
        let names = self.names_for(&mut value).await?;
        cast::reveal(&mut value, &names);
        Ok(value)
    }

    async fn names_for(&mut self, value: &mut (impl NamesTrainers + Send)) -> Result<Names> {
        let named = cast::everyone_in(value);
        Ok(match (&named[..], M::get(&self.me), self.campaign_id()) {
            ([], ..) => Names::new(),
            ([only], Some(me), _) if *only == me.id => [(me.id, me.name.clone())].into(),
            _ if self.spans_campaigns => self.tx.names(self.occasion.server, &named).await?,
            (.., Some(campaign)) => self.tx.names_in(campaign, &named).await?,
            (.., None) => Names::new(),
        })
    }

    pub fn is_staff(&self) -> bool {
        self.rights >= Rights::Staff
    }

    pub fn require(&self, rights: Rights) -> Result {
        match rights {
            _ if self.rights >= rights => Ok(()),
            Rights::Manager => {
                refuse!("Only someone with the Manage Server permission can do that.")
            }
            _ => refuse!(
                "Only staff can do that: those with Manage Server, or the role set with /setup staff."
            ),
        }
    }

    pub fn own_trainer(&self) -> Option<&Trainer> {
        M::get(&self.me)
    }

    pub fn own_key(&self) -> Option<TrainerKey> {
        self.own_trainer().map(|me| me.id)
    }

    /// The trainer is the author's, in whichever campaign.
    pub fn is_own(&self, trainer: &Trainer) -> bool {
        trainer.user_id == Some(self.author.user)
    }

    /// The player whom a command names, unless that is its author.
    pub fn other(&self, player: Option<UserId>) -> Option<UserId> {
        player.filter(|&player| player != self.author.user)
    }

    pub fn campaign_id(&self) -> Option<CampaignId> {
        M::get(&self.campaign).map(|campaign| campaign.id)
    }

    /// A campaign that does not exist yet is seen as it would begin.
    pub fn settings(&self) -> &Settings {
        static AT_FIRST: LazyLock<Settings> = LazyLock::new(Settings::default);
        M::get(&self.campaign).map_or(&AT_FIRST, |campaign| &campaign.settings)
    }

    pub fn rules(&self) -> Rules {
        self.settings().rules
    }

    /// A campaign that does not exist yet has a key that finds nothing.
    pub fn region(&self) -> RegionKey {
        (self.campaign_id().unwrap_or_default(), self.rules())
    }

    pub async fn economy(&mut self) -> Result<Economy> {
        Ok(self.tx.economy(self.region()).await?.unwrap_or_default())
    }

    /// The trainer's Pokémon in the campaign's game.
    pub fn owner(&self, trainer: &Trainer) -> Owner {
        trainer.owner(self.rules())
    }

    pub fn grade(&self, choice: &GradeChoice) -> Result<Option<Grade>> {
        let scale = self.rules().info().scale;
        (scale.read(choice.rank.as_deref(), choice.level)).map_err(refusal)
    }

    /// A new sheet in the campaign's game, by default of its first rank or level.
    pub async fn generate(&mut self, species: &str, grade: Option<Grade>) -> Result<Sheet> {
        let rules = self.rules();
        let grade = grade.unwrap_or(rules.info().scale.first());
        Ok(rules.generate(&self.dex().await?, species, grade)?)
    }

    pub async fn homebrew(&mut self) -> Result<Option<Layer>> {
        self.homebrew_of(self.campaign_id()).await
    }

    async fn homebrew_of(&mut self, campaign: Option<CampaignId>) -> Result<Option<Layer>> {
        match campaign {
            Some(campaign) => Ok(self.tx.homebrew(campaign).await?),
            None => Ok(None),
        }
    }

    /// The dex with the campaign's homebrew.
    pub async fn dex(&mut self) -> Result<Dex> {
        self.dex_of(self.campaign_id()).await
    }

    pub async fn dex_of(&mut self, campaign: Option<CampaignId>) -> Result<Dex> {
        let shared = self.referee.shared_dex(&mut self.tx).await?;
        Ok(match self.homebrew_of(campaign).await? {
            Some(layer) => shared.with(Arc::new(layer)),
            None => shared,
        })
    }
}

impl Context<Reading> {
    pub async fn for_look(referee: &Referee, mut tx: Tx<Reading>, call: Call) -> Result<Self> {
        let whereabouts = (call.occasion.server, call.home, call.occasion.channel);
        let found = tx.surroundings(whereabouts, call.person.user).await?;
        let (rights, stored) = (rights_of(&call, &found)?, (found.campaign, found.trainer));
        Ok(Self::new(referee, tx, call, rights, stored))
    }

    pub async fn look<T>(self, task: Task<Reading, T>) -> Result<(Reply, T)> {
        let (_, private, result) = self.attempt(task).await?;
        let reply = Reply::default();
        Ok((Reply { private, ..reply }, result))
    }
}

impl Context<Writing> {
    /// `None` if this interaction was handled before.
    pub async fn for_change(referee: &Referee, call: &Call) -> Result<Option<Self>> {
        let mut tx = referee.store.write().await?;
        let (at, person) = (&call.occasion, &call.person);
        let claim = tx.claim_in_surroundings(
            (at.nonce, at.now),
            (at.server, call.home, at.channel),
            person.user,
        );
        let Some(found) = claim.await? else {
            return Ok(None);
        };
        let rights = rights_of(call, &found)?;
        let campaign = match found.campaign {
            Some(campaign) => campaign,
            None => tx.create_campaign(at.server, call.home).await?,
        };
        let name = people::display_name(person);
        let mut me = match found.trainer {
            Some(trainer) => trainer,
            None => people::create(&mut tx, at, campaign.id, person).await?,
        };
        if found.player_name.as_ref() != Some(&name) {
            tx.name_person(me.person_id, &name).await?;
        }
        if !me.profile.has_own_name && me.name != name {
            me.name = name;
            tx.save_trainer(&me).await?;
        }
        let context = Self::new(referee, tx, call.clone(), rights, (campaign, me));
        Ok(Some(context))
    }

    /// Does the task, stores what the channel is owed, and commits.
    pub async fn change<T>(self, task: Task<Writing, T>) -> Result<(Reply, T)> {
        let (mut cx, private, result) = self.attempt(task).await?;
        let reply = Reply::default();
        let mut reply = Reply { private, ..reply };
        if cx.public.blocks.is_empty() {
            cx.tx.commit().await?;
            return Ok((reply, result));
        }
        let mut message = std::mem::take(&mut cx.public);
        let names = cx.names_for(&mut message).await?;
        let mut post = OwedPost::new(cx.occasion.channel, cx.occasion.now, message);
        post.reply_token = cx.occasion.reply_token.filter(|_| reply.private.is_none());
        reply.is_behind = (cx.tx.commit_owing(cx.occasion.server, &mut post, &names)).await?;
        cast::reveal(&mut post.message, &names);
        reply.post = Some(post);
        Ok((reply, result))
    }

    /// For the ledger.
    pub fn origin(&self, cause: Cause) -> Origin {
        Origin::new(self.occasion.now, cause)
    }

    /// The author does it as staff, for that reason.
    pub fn by_staff(&self, cause: Cause, reason: &str) -> Origin {
        self.origin(cause).with(self.me.id).about(reason)
    }

    /// Takes the private answer back.
    pub fn take_whisper(&mut self) -> Option<Message> {
        self.private.take()
    }

    pub fn announce(&mut self, text: impl Into<String>) {
        self.public.blocks.push(Block::Text(text.into()));
    }

    pub fn post_entry(&mut self, entry: Entry) {
        if let Some(Block::Story(story)) = self.public.blocks.last_mut()
            && story.log.is_none()
        {
            return story.entries.push(entry);
        }
        let (entries, story) = (vec![entry], Story::default());
        (self.public.blocks).push(Block::Story(Story { entries, ..story }));
    }

    /// Sends the action's post to a channel, which need not be where it was asked for.
    pub fn move_to(&mut self, channel: ChannelId) {
        if channel != self.occasion.channel {
            (self.occasion.channel, self.occasion.reply_token) = (channel, None);
            self.is_present = false;
        }
    }

    /// Owes a channel a post besides the action's own. It may name anyone of the server.
    pub async fn post_in(&mut self, channel: ChannelId, mut message: Message) -> Result {
        let (server, named) = (self.occasion.server, cast::everyone_in(&mut message));
        let names = self.tx.names(server, &named).await?;
        let post = OwedPost::new(channel, self.occasion.now, message);
        Ok(self.tx.owe_named(server, &post, &names).await?)
    }

    /// Pings staff about something here, where they have asked for that.
    pub async fn call_staff(&mut self, text: String) -> Result {
        let Occasion {
            server,
            channel,
            now,
            ..
        } = self.occasion;
        Ok(self
            .tx
            .call_staff(server, now, vec![(channel, text)])
            .await?)
    }

    /// Staff act in another of the server's campaigns.
    pub async fn enter(&mut self, campaign: CampaignId) -> Result {
        if campaign != self.campaign.id {
            self.campaign = self.tx.campaign(campaign).await?;
            self.me = people::playing(self, &self.author.clone()).await?;
        }
        Ok(())
    }

    /// Says whether they are pinged, which an author who is looking is not.
    pub fn ping(&mut self, trainer: &Trainer) -> bool {
        let is_looking = self.is_present && self.is_own(trainer);
        let is_due = |user: &UserId| !is_looking && !self.public.pings.contains(user);
        let user = trainer.user_id.filter(is_due);
        self.public.pings.extend(user);
        !is_looking
    }

    /// Keeps something in the campaign's history.
    pub async fn note(&mut self, about: Option<TrainerKey>, entry: Entry) -> Result {
        let (at, campaign) = (self.occasion.now, self.campaign.id);
        Ok((self.tx.add_note(campaign, about, &Note { at, entry })).await?)
    }
}

/// Nobody has any while the server is being purged.
fn rights_of(call: &Call, found: &Surroundings) -> Result<Rights> {
    if found.is_being_purged {
        refuse!("All that is stored about this server is being deleted. Try again in a minute.");
    }
    Ok(match found.staff_role {
        _ if call.manages_server => Rights::Manager,
        Some(role) if call.roles.contains(&role) => Rights::Staff,
        _ => Rights::Player,
    })
}
