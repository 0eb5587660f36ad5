//! From `/battle start` to a battle's first message.

use itertools::Itertools;
use tallgrass_rules::battle::{Battle, Entrant, Member, Refusal, Role, Setup, TrainerId};
use tallgrass_rules::ruleset::{Grade, Sheet};

use super::{Bout, Proposal, check_pack};
use crate::model::{Button, Deed, Entry, Message, Press, ProposalId, SheetId, Tone};
use crate::proof::ProvableDice;
use crate::referee::desk::Desk;
use crate::referee::error::{refusal, refuse};
use crate::referee::secrets::alias;
use crate::referee::{Error, Opposition, Result};
use crate::store::{BattleRow, Grant, Seat, Standing, Trainer};

/// A player as they enter a battle.
pub struct Contender {
    pub trainer: Trainer,
    pub team: Vec<SheetId>,
    pub entrant: Entrant<Sheet>,
}

impl Contender {
    /// The rank or level of the first Pokémon that can fight, which a wild one matches.
    pub fn lead_grade(&self) -> Option<Grade> {
        let mut profiles = self
            .entrant
            .team
            .iter()
            .map(|member| (member.sheet.profile(), member.condition));
        profiles
            .find(|(profile, condition)| condition.hp(profile.max_hp) > 0)
            .map(|(profile, _)| profile.grade)
    }
}

impl Desk<'_> {
    pub async fn start_battle(&mut self, opposition: Opposition) -> Result {
        let me = self.me.clone();
        self.require_free(&me).await?;
        // A mistyped option is refused before anything else is asked.
        self.grade(&opposition.grade)?;
        if let Some(typed) = &opposition.opponent {
            self.opponent_name(typed).await?;
        }
        let proposal = Proposal::Battle(opposition.clone());
        if self.offer_thread(&proposal).await? || self.offer_starters(&proposal).await? {
            return Ok(());
        }
        let is_practice = self.campaign.settings.moderated && opposition != Opposition::default();
        self.start_against(&me, &opposition, is_practice, None)
            .await
    }

    /// `opening` goes before the battle's first line. Practice spends nothing, so it brings no kit.
    pub async fn start_against(
        &mut self,
        trainer: &Trainer,
        opposition: &Opposition,
        is_practice: bool,
        opening: Option<Entry>,
    ) -> Result {
        let contender = if is_practice {
            self.muster(trainer).await?
        } else {
            self.contender(trainer).await?
        };
        let (grade, count) = (self.grade(&opposition.grade)?, opposition.count);
        // Whatever can refuse the battle does so before the encounter is rolled.
        count.map(check_pack).transpose()?;
        self.require_vacant().await?;
        let lead = (contender.lead_grade()).ok_or_else(|| Refusal::NobodyAble(trainer.token()))?;
        let foes = match &opposition.opponent {
            Some(name) => {
                self.opponents(name, grade.unwrap_or(lead), count.unwrap_or(1))
                    .await?
            }
            None => {
                let mut rolled = self.roll_encounter(trainer, false).await?;
                (rolled.grade, rolled.count) =
                    (grade.or(rolled.grade), count.unwrap_or(rolled.count));
                match self.meet(&rolled, lead).await? {
                    Some(foes) => foes,
                    None => return Ok(()),
                }
            }
        };
        self.open_battle(vec![contender], foes, is_practice, opening)
            .await
    }

    async fn require_vacant(&mut self) -> Result {
        if self.is_busy_here().await? {
            refuse!(
                "A battle is already running here. Wait for it to end, or use another channel or thread."
            );
        }
        Ok(())
    }

    /// The first contender is alone on the first side. `foes` join any others on the second.
    pub async fn open_battle(
        &mut self,
        contenders: Vec<Contender>,
        foes: Vec<Entrant<Sheet>>,
        practice: bool,
        opening: Option<Entry>,
    ) -> Result {
        self.require_vacant().await?;
        let rules = self.rules();
        let mut entrants = contenders
            .iter()
            .map(|contender| contender.entrant.clone())
            .chain(foes);
        let sides = [entrants.next().into_iter().collect(), entrants.collect()];
        let setup = Setup {
            sides,
            house_rules: self.campaign.settings.game(rules).house_rules,
            practice,
        };
        let secret = self.referee.new_secret()?;
        let mut dice = ProvableDice::new(secret, self.occasion.nonce, 0);
        let (battle, lines) = Battle::start(rules, &setup, &mut dice)?;
        let log = self.tx.create_log(self.campaign.id, secret, true).await?;
        let mut seats = Vec::new();
        for (number, Contender { trainer, team, .. }) in (0..).zip(contenders) {
            self.tx.attach_notes(trainer.id, log.id).await?;
            seats.push(Seat::new(TrainerId(number), trainer, team));
        }
        let row = BattleRow {
            id: log.id,
            channel_id: self.occasion.channel,
            rules,
            rules_version: tallgrass_rules::VERSION.to_owned(),
            started_at: self.occasion.now,
            ended_at: None,
            steps: 0,
            state: String::new(),
        };
        let mut bout = Bout::new(row, log, battle, seats, dice);
        bout.deed = Deed::Start {
            setup,
            commands: Vec::new(),
        };
        bout.entries.extend(opening);
        if practice {
            self.tx.mark_as_practice(bout.id()).await?;
            bout.remark(
                "This is practice, since the opponent was chosen: nothing is caught or spent, and it counts for no record."
                    .to_owned(),
            );
        }
        bout.entries.extend(lines.into_iter().map(Entry::Rules));
        self.save_bout(bout).await
    }

    /// Readies a trainer for a battle, with their kit.
    pub async fn contender(&mut self, trainer: &Trainer) -> Result<Contender> {
        self.require_free(trainer).await?;
        self.top_up_kit(trainer).await?;
        self.muster(trainer).await
    }

    /// A trainer's party and bag as they are.
    pub async fn muster(&mut self, trainer: &Trainer) -> Result<Contender> {
        let party = self.tx.party(self.owner(trainer)).await?;
        if party.is_empty() {
            refuse!(
                "{} no Pokémon in the party. /party shows what is boxed or waits for approval.",
                self.who_has(trainer)
            );
        }
        let team = party.iter().map(|pokemon| pokemon.id).collect();
        let members = party.into_iter().map(|one| Member {
            name: one.name,
            sheet: one.sheet,
            condition: one.condition,
        });
        let entrant = Entrant {
            skills: trainer.profile.skills.clone(),
            bag: self.stacks(trainer).await?,
            ..Entrant::new(trainer.token(), Role::Player, members.collect())
        };
        Ok(Contender {
            trainer: trainer.clone(),
            team,
            entrant,
        })
    }

    pub async fn is_busy_here(&mut self) -> Result<bool> {
        Ok(self
            .tx
            .latest_battle(self.occasion.channel)
            .await?
            .is_some_and(|(_, is_running)| is_running))
    }

    /// Returns whether the channel is busy, in which case the author has been offered a thread.
    pub(super) async fn offer_thread(&mut self, proposal: &Proposal) -> Result<bool> {
        let (busy, join) = if self.is_busy_here().await? {
            let busy =
                "A battle is already running here, and a channel or thread holds one at a time.";
            (busy, "/battle join")
        } else if self.would_block_expedition().await? {
            let busy = "An expedition is under way here, which another battle would hold up.";
            (busy, "/expedition start")
        } else {
            return Ok(false);
        };
        if self.home != self.occasion.channel {
            refuse!("{busy} Ask to join it with {join}, or use another thread.");
        }
        let thread = Button::new(
            Tone::Main,
            "Open a thread",
            Press::Thread(self.propose(proposal).await?),
        );
        self.whisper(
            Message::text(format!(
                "{busy} Start yours in a thread, or ask to join with {join}."
            ))
            .with_buttons([thread]),
        )?;
        Ok(true)
    }

    /// Returns whether the author has no Pokémon, in which case they have been offered a first
    /// one, and `then` follows their pick.
    pub async fn offer_starters(&mut self, then: &Proposal) -> Result<bool> {
        if !self.tx.collection(self.owner(&self.me)).await?.is_empty() {
            return Ok(false);
        }
        self.require_starter_due().await?;
        let proposal = self.propose(then).await?;
        let starter = |(place, species): (u8, &String)| {
            Button::new(Tone::Main, species, Press::Starter { proposal, place })
        };
        let buttons = (0..)
            .zip(&self.campaign.settings.starters)
            .map(starter)
            .collect_vec();
        let text =
            "Choose your first Pokémon. If you already have a sheet, use /sheet import instead.";
        self.whisper(Message::text(text).with_buttons(buttons))?;
        Ok(true)
    }

    async fn require_starter_due(&mut self) -> Result {
        let (me, rules) = (self.me.id, self.rules());
        if self.campaign.settings.moderated
            && (self.me.expedition.is_some() || self.tx.has_had(me, rules, Grant::Starter).await?)
        {
            refuse!(
                "You have no Pokémon, and this campaign gives one starter, before you set out. Send in a sheet with /sheet import, or ask staff."
            );
        }
        Ok(())
    }

    pub async fn pick_starter(&mut self, proposal: ProposalId, place: u8) -> Result {
        let me = self.me.clone();
        if !self.tx.collection(self.owner(&me)).await?.is_empty() {
            refuse!(
                "You already have a Pokémon. /party shows it, and /battle start begins a battle."
            );
        }
        self.require_starter_due().await?;
        let then = self
            .take_own_proposal(proposal, self.occasion.channel)
            .await?;
        let species = self
            .campaign
            .settings
            .starters
            .get(usize::from(place))
            .cloned();
        let species = species
            .ok_or_else(|| refusal("The starters have changed. Use /battle start to see them."))?;
        let sheet = self.generate(&species, None).await?;
        self.tx.grant(me.id, self.rules(), Grant::Starter).await?;
        let chosen =
            alias(self.rules()).map_or(species.clone(), |alias| format!("a first {alias}"));
        let kit = if self.top_up_kit(&me).await? {
            format!(", and gets a kit of {}", self.kit_in_words())
        } else {
            String::new()
        };
        self.announce(format!("{} chooses {chosen}{kit}.", me.token()));
        let sheet = self
            .journal(me.person_id, |journal| sheet.made_official(journal))
            .await?;
        self.receive(&me, sheet, Standing::Official).await?;
        self.note(
            Some(me.id),
            Entry::SheetChange(format!("{} chose {species} as a starter.", me.token())),
        )
        .await?;
        match Box::pin(self.carry_out(me, then)).await {
            // A refusal would take the starter back, and its roll with it.
            Err(Error::Refused(why)) => self.whisper(*why),
            outcome => outcome,
        }
    }
}
