//! The workspace of one action: its transaction, its campaign, its author and what it will say.

use std::sync::Arc;

use itertools::Itertools;
use tallgrass_rules::dex::Dex;
use tallgrass_rules::names::MAX_NAME_CHARS;
use tallgrass_rules::ruleset::{Grade, Journal, Rules, Sheet};

use super::error::{refusal, refuse};
use super::job::Task;
use super::{Call, Error, GradeChoice, Occasion, Person, Referee, Reply, Result};
use crate::model::cast::Names;
use crate::model::{
    Block, ChannelId, Entry, Message, NamesTrainers, PersonId, PostId, Story, TrainerKey, UserId,
    cast,
};
use crate::proof::ProvableDice;
use crate::store::{Campaign, Note, OwedPost, RollBatch, Surroundings, Trainer, Tx};

/// The longest narration or reason, in characters.
const MAX_WORDS_CHARS: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rights {
    Player,
    Staff,
    Manager,
}

pub struct Desk<'r> {
    pub referee: &'r Referee,
    pub tx: Tx,
    pub occasion: Occasion,
    pub campaign: Campaign,
    pub me: Trainer,
    pub rights: Rights,
    /// As [`Call::home`].
    pub home: ChannelId,
    /// The user whose own action this is, and who therefore needs no ping.
    pub present: Option<UserId>,
    /// The answer may name trainers of the server's other campaigns, as a list of rolls does.
    pub spans_campaigns: bool,
    /// What the channel will be owed.
    pub public: Message,
    private: Option<Message>,
}

impl<'r> Desk<'r> {
    pub fn new(
        referee: &'r Referee,
        tx: Tx,
        occasion: Occasion,
        campaign: Campaign,
        me: Trainer,
    ) -> Self {
        Self {
            referee,
            tx,
            occasion,
            home: campaign.channel_id,
            campaign,
            me,
            rights: Rights::Player,
            present: None,
            spans_campaigns: false,
            public: Message::default(),
            private: None,
        }
    }

    /// A campaign or trainer that does not exist yet is seen as it would begin.
    pub async fn for_looking(referee: &'r Referee, mut tx: Tx, call: &Call) -> Result<Self> {
        let (server, user) = (call.occasion.server, call.person.user);
        let surroundings = tx.surroundings(server, call.home, user).await?;
        Self::for_call(referee, tx, call, surroundings)
    }

    /// `None` if this interaction was handled before.
    pub async fn for_acting(referee: &'r Referee, call: &Call) -> Result<Option<Self>> {
        let mut tx = referee.store.write().await?;
        let Occasion {
            server, nonce, now, ..
        } = call.occasion;
        let claim = tx.claim_in_surroundings((nonce, now), server, call.home, call.person.user);
        let Some(surroundings) = claim.await? else {
            return Ok(None);
        };
        let mut desk = Self::for_call(referee, tx, call, surroundings)?;
        if desk.campaign.id.0 == 0 {
            desk.campaign = desk
                .tx
                .create_campaign(call.occasion.server, call.home)
                .await?;
        }
        let name = display_name(&call.person);
        if desk.me.id.0 == 0 {
            desk.me = desk.enrol(&call.person).await?;
        } else if !desk.me.profile.has_own_name && desk.me.name != name {
            desk.me.name = name;
            desk.tx.save_trainer(&desk.me).await?;
        }
        Ok(Some(desk))
    }

    fn for_call(referee: &'r Referee, tx: Tx, call: &Call, found: Surroundings) -> Result<Self> {
        let user = call.person.user;
        let Surroundings {
            staff_role,
            is_being_purged,
            campaign,
            trainer,
        } = found;
        if is_being_purged {
            refuse!(
                "All that is stored about this server is being deleted. Try again in a minute."
            );
        }
        let campaign = campaign.unwrap_or_else(|| Campaign {
            channel_id: call.home,
            ..Campaign::default()
        });
        let me = trainer.unwrap_or_else(|| Trainer {
            user_id: Some(user),
            name: display_name(&call.person),
            ..Trainer::default()
        });
        let rights = if call.manages_server {
            Rights::Manager
        } else if staff_role.is_some_and(|role| call.roles.contains(&role)) {
            Rights::Staff
        } else {
            Rights::Player
        };
        Ok(Self {
            rights,
            home: call.home,
            present: Some(user),
            ..Self::new(referee, tx, call.occasion.clone(), campaign, me)
        })
    }

    /// Stores what the channel is owed, and commits.
    pub async fn finish(mut self) -> Result<Reply> {
        let mut reply = Reply::default();
        if let Some(message) = self.private.take() {
            reply.private = Some(self.reveal(message).await?);
        }
        if !self.public.blocks.is_empty() {
            let mut message = std::mem::take(&mut self.public);
            let names = self.names_for(&mut message).await?;
            let mut post = OwedPost {
                id: PostId::default(),
                channel_id: self.occasion.channel,
                at: self.occasion.now,
                reply_token: self
                    .occasion
                    .reply_token
                    .take()
                    .filter(|_| reply.private.is_none()),
                parts_posted: 0,
                message,
            };
            reply.is_behind = (self
                .tx
                .commit_owing(self.occasion.server, &mut post, &names))
            .await?;
            cast::reveal(&mut post.message, &names);
            reply.post = Some(post);
        } else {
            self.tx.commit().await?;
        }
        Ok(reply)
    }

    /// Does the task and commits. A refusal takes back all that it did.
    pub async fn work<T>(mut self, task: Task<T>) -> Result<(Reply, T)> {
        match task(&mut self).await {
            Ok(result) => Ok((self.finish().await?, result)),
            Err(Error::Refused(message)) => {
                let message = self.reveal(*message).await?;
                self.tx.roll_back().await?;
                Err(message.into())
            }
            Err(error) => Err(error),
        }
    }

    /// Answers the author alone.
    pub fn whisper(&mut self, message: impl Into<Message>) -> Result {
        self.private = Some(message.into());
        Ok(())
    }

    /// Makes the private answer public, where its author would not see it in the right place.
    pub fn publish_whisper(&mut self) {
        if let Some(message) = self.private.take() {
            self.public = message;
        }
    }

    pub fn announce(&mut self, text: impl Into<String>) {
        self.public.blocks.push(Block::Text(text.into()));
    }

    pub fn ping(&mut self, trainer: &Trainer) {
        let is_due =
            |user: &UserId| self.present != Some(*user) && !self.public.pings.contains(user);
        let user = trainer.user_id.filter(is_due);
        self.public.pings.extend(user);
    }

    /// Keeps something in the campaign's history.
    pub async fn note(&mut self, about: Option<TrainerKey>, entry: Entry) -> Result {
        let note = Note {
            at: self.occasion.now,
            entry,
        };
        Ok(self.tx.add_note(self.campaign.id, about, &note).await?)
    }

    /// Rolls in the campaign's own dice log, and posts what was rolled.
    pub async fn journal<T>(
        &mut self,
        whose: PersonId,
        write: impl FnOnce(&mut Journal) -> T,
    ) -> Result<T> {
        let log = match self.tx.open_log(self.campaign.id).await? {
            Some(log) => log,
            None => {
                self.tx
                    .create_log(self.campaign.id, self.referee.new_secret()?, false)
                    .await?
            }
        };
        let (result, lines) = {
            let mut dice = ProvableDice::new(log.secret, self.occasion.nonce, log.rolled);
            let mut journal = Journal::new(&mut dice);
            (write(&mut journal), journal.into_lines())
        };
        let entries = lines.into_iter().map(Entry::Rules).collect_vec();
        let rolls = entries
            .iter()
            .filter_map(Entry::roll)
            .map(|roll| (Some(whose), roll))
            .collect();
        let Occasion {
            server,
            channel,
            now: at,
            nonce,
            ..
        } = self.occasion;
        self.tx
            .add_rolls(&RollBatch {
                log: log.id,
                step: None,
                server,
                channel,
                at,
                nonce,
                rolls,
            })
            .await?;
        match self.public.blocks.last_mut() {
            Some(Block::Story(story)) if story.log == Some(log.id) => story.entries.extend(entries),
            _ if entries.is_empty() => {}
            _ => self.public.blocks.push(Block::Story(Story {
                log: Some(log.id),
                entries,
                portraits: Vec::new(),
                footer: format!(
                    "Dice log {} · commitment {}",
                    log.id,
                    log.secret.commitment()
                ),
            })),
        }
        Ok(result)
    }

    /// Gives trainers their names, wherever in `value` their tokens are.
    pub async fn reveal<T: NamesTrainers + Send>(&mut self, mut value: T) -> Result<T> {
        let names = self.names_for(&mut value).await?;
        cast::reveal(&mut value, &names);
        Ok(value)
    }

    async fn names_for(&mut self, value: &mut (impl NamesTrainers + Send)) -> Result<Names> {
        let named = cast::everyone_in(value);
        Ok(match named[..] {
            [] => Names::new(),
            [only] if only == self.me.id => [(only, self.me.name.clone())].into(),
            _ if self.spans_campaigns => self.tx.names(self.occasion.server, &named).await?,
            _ => self.tx.names_in(self.campaign.id, &named).await?,
        })
    }

    /// The person's trainer in this campaign, made if there is none.
    pub async fn enrol(&mut self, person: &Person) -> Result<Trainer> {
        let (server, campaign) = (self.occasion.server, self.campaign.id);
        Ok(
            match self.tx.trainer_of(server, campaign, person.user).await? {
                Some(trainer) => trainer,
                None => {
                    self.tx
                        .create_trainer(server, campaign, person.user, &display_name(person))
                        .await?
                }
            },
        )
    }

    /// The author as the server knows them, whichever campaigns they play. 0 if it does not.
    pub async fn my_person(&mut self) -> Result<PersonId> {
        let person = self
            .tx
            .person(self.occasion.server, self.me.user_id.unwrap_or_default())
            .await?;
        Ok(person.unwrap_or_default())
    }

    /// The named player's trainer, or the author's.
    pub async fn trainer_or_me(&mut self, player: Option<UserId>) -> Result<Trainer> {
        let Some(user) = player.filter(|&user| Some(user) != self.me.user_id) else {
            return Ok(self.me.clone());
        };
        let trainer = self
            .tx
            .trainer_of(self.occasion.server, self.campaign.id, user)
            .await?;
        trainer.ok_or_else(|| refusal("They have not played in this campaign."))
    }

    /// The start of a refusal about a trainer: "You have", or "Misty has".
    pub fn who_has(&self, trainer: &Trainer) -> String {
        if trainer.id == self.me.id {
            "You have".to_owned()
        } else {
            format!("{} has", trainer.token())
        }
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

    pub fn rules(&self) -> Rules {
        self.campaign.settings.rules
    }

    pub fn grade(&self, choice: &GradeChoice) -> Result<Option<Grade>> {
        self.rules()
            .info()
            .scale
            .read(choice.rank.as_deref(), choice.level)
            .map_err(refusal)
    }

    /// A new sheet in the campaign's game, by default of its first rank or level.
    pub async fn generate(&mut self, species: &str, grade: Option<Grade>) -> Result<Sheet> {
        let rules = self.rules();
        let grade = grade.unwrap_or(rules.info().scale.first());
        Ok(rules.generate(&self.dex().await?, species, grade)?)
    }

    /// The dex with the campaign's homebrew.
    pub async fn dex(&mut self) -> Result<Dex> {
        let shared = self.referee.shared_dex(&mut self.tx).await?;
        Ok(match self.tx.homebrew(self.campaign.id).await? {
            Some(layer) => shared.with(Arc::new(layer)),
            None => shared,
        })
    }
}

/// "1 roll", "2 rolls".
pub fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Checks a person's narration or reason. Blank text is none.
pub fn words(text: Option<&str>) -> Result<Option<String>> {
    let text = text.map(cast::sanitized).filter(|text| !text.is_empty());
    if text
        .as_ref()
        .is_some_and(|text| text.chars().count() > MAX_WORDS_CHARS)
    {
        refuse!("That text is over the limit of {MAX_WORDS_CHARS} characters.");
    }
    Ok(text)
}

fn display_name(person: &Person) -> String {
    let name: String = cast::sanitized(&person.name)
        .chars()
        .take(MAX_NAME_CHARS)
        .collect();
    if name.is_empty() {
        "Trainer".to_owned()
    } else {
        name
    }
}
