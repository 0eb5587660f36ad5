//! Forgetting a player, and purging a server.
//!
//! The action itself cuts the person off, or closes the server, and marks the rest. That may be
//! years of play, so it is erased afterwards in small transactions, and goes on after a restart.

use itertools::Itertools;
use regex::{NoExpand, Regex};

use super::rulings;
use crate::model::cast::Names;
use crate::model::{
    Block, DAY, Entry, LogId, Message, NamesTrainers, PersonId, ServerId, UnixTime, UserId, cast,
};
use crate::referee::context::{Context, Writing};
use crate::referee::error::refuse;
use crate::referee::{Referee, Result};
use crate::store::{FORGOTTEN, NamedPost, StoreError};

/// A server that takes the bot back within this time finds everything as it was.
const KEPT_AFTER_LEAVING: UnixTime = 30 * DAY;

pub async fn forget(cx: &mut Context<Writing>, user: UserId) -> Result {
    let advice = |battle| {
        format!("They are in battle {battle}. End it first, with /gm end battle:{battle}.")
    };
    cut_off(cx, user, advice).await?;
    let did = "anonymised a player: their Pokémon, bags, money and narration are deleted, and their rolls have no name";
    cx.whisper(format!("You {did}."))?;
    rulings::proclaim(cx, None, did.to_owned(), None).await
}

pub async fn forget_me(cx: &mut Context<Writing>) -> Result {
    let advice = |battle| {
        format!(
            "You are in battle {battle}, which must end first. /battle waiting shows where it is, and /battle forfeit gives it up."
        )
    };
    cut_off(cx, cx.author.user, advice).await?;
    // Staff should know, since whoever comes back is new, with a new starter and a clean record.
    let entry = Entry::Referee("A player had the bot forget them.".to_owned());
    cx.note(None, entry).await?;
    cx.whisper("You are forgotten on this server. Your Pokémon, bags, money and narration are deleted, and your rolls have no name. Messages already posted stay in Discord.")
}

/// Their rolls stay, without a name, so that others' battles still verify.
async fn cut_off(
    cx: &mut Context<Writing>,
    user: UserId,
    advice: impl Fn(LogId) -> String,
) -> Result {
    let server = cx.occasion.server;
    let Some(person) = cx.tx.person(server, user).await? else {
        refuse!("Nothing is stored about that user on this server.");
    };
    if let Some(&battle) = cx.tx.battles_of(person, true).await?.first() {
        refuse!("{}", advice(battle));
    }
    let trainers = cx.tx.trainers_of(person).await?;
    for mut post in cx.tx.named_posts(server).await? {
        if forget_in(&mut post, user, &trainers) {
            cx.tx.rewrite_post(&post).await?;
        }
    }
    cx.tx.forget(person).await?;
    cx.me = cx.tx.trainer(cx.me.id).await?;
    Ok(())
}

pub async fn purge(cx: &mut Context<Writing>) -> Result {
    cx.tx.mark_for_purge(cx.occasion.server).await?;
    cx.whisper("Everything that was stored about this server is deleted. Messages already posted stay in Discord.")
}

impl Referee {
    /// Takes the whole list of the servers that the bot is in. Any other is purged once it has been
    /// missing from every list for 30 days.
    pub(crate) async fn note_servers(
        &self,
        present: &[ServerId],
        now: UnixTime,
    ) -> Result<(), StoreError> {
        let mut tx = self.store.write().await?;
        tx.note_presence(present, now, now - KEPT_AFTER_LEAVING)
            .await?;
        tx.commit().await
    }

    /// Erases whatever is marked for it, as heavy work of nobody's.
    pub(crate) async fn finish_erasures(&self) -> Result {
        let ticket = self.heavy_work.ticket(None)?;
        ticket.run(self.clone().erase()).await
    }

    pub(in crate::referee) async fn erase(self) -> Result {
        let servers = self.store.heavy_reader().await?.servers_to_purge().await?;
        for server in servers {
            self.store.finish_purge(server).await?;
        }
        let people = self.store.heavy_reader().await?.people_to_erase().await?;
        for person in people {
            self.erase_from_ledger(person).await?;
            self.erase_from_battles(person).await?;
        }
        Ok(())
    }

    async fn erase_from_ledger(&self, person: PersonId) -> Result {
        loop {
            let mut tx = self.store.write().await?;
            if !tx.erase_from_ledger(person).await? {
                return Ok(());
            }
            tx.commit().await?;
        }
    }

    async fn erase_from_battles(&self, person: PersonId) -> Result {
        let mut tx = self.store.heavy_reader().await?;
        let trainers = tx.trainers_of(person).await?;
        let tokens = trainers.into_keys().map(cast::token).collect_vec();
        let battles = tx.battles_with_traces_of(person).await?;
        drop(tx);
        for battle in battles {
            let steps = self.store.heavy_reader().await?.steps(battle).await?;
            let (mut narrated, mut pictures) = (Vec::new(), Vec::new());
            for mut step in steps {
                let is_theirs = |entry: &Entry| matches!(entry, Entry::Said { who, .. } if tokens.contains(who));
                narrated.extend(step.entries.iter().any(is_theirs).then_some(step.number));
                let teams = step
                    .deed
                    .entrants()
                    .filter(|one| tokens.contains(&one.name));
                let members = teams.flat_map(|entrant| &entrant.team);
                pictures.extend(members.filter_map(|member| member.sheet.profile().image));
            }
            if !narrated.is_empty() || !pictures.is_empty() {
                let mut tx = self.store.write().await?;
                tx.erase_narration(battle, &narrated, &tokens).await?;
                for address in pictures.iter().unique() {
                    tx.erase_picture(battle, address).await?;
                }
                tx.commit().await?;
            }
        }
        let mut tx = self.store.write().await?;
        tx.mark_erased(person).await?;
        Ok(tx.commit().await?)
    }
}

/// Takes a person out of a post that is still owed. Returns whether it was about them.
fn forget_in(post: &mut NamedPost, user: UserId, trainers: &Names) -> bool {
    let mut is_about_them = post.message.pings.contains(&user);
    post.message.pings.retain(|&pinged| pinged != user);
    let mut speakers = Vec::new();
    for (trainer, name) in trainers {
        match &mut post.names {
            Some(names) if names.contains_key(trainer) => {
                names.insert(*trainer, FORGOTTEN.to_owned());
                speakers.push(cast::token(*trainer));
            }
            None if replace_name(&mut post.message, name) => speakers.push(FORGOTTEN.to_owned()),
            _ => continue,
        }
        is_about_them = true;
    }
    for block in &mut post.message.blocks {
        if let Block::Story(story) = block {
            let is_theirs =
                |entry: &Entry| matches!(entry, Entry::Said { who, .. } if speakers.contains(who));
            story.entries.retain(|entry| !is_theirs(entry));
            // A portrait does not say whose it is, and the others do with their sprites.
            (story.portraits.iter_mut()).for_each(|portrait| portrait.image = None);
        }
    }
    is_about_them
}

/// For a post that was stored with the names already in its text. Returns whether it had this one.
fn replace_name(message: &mut Message, name: &str) -> bool {
    let whole_word = format!(r"\b{{start-half}}{}\b{{end-half}}", regex::escape(name));
    let Ok(name) = Regex::new(&whole_word) else {
        return false;
    };
    let mut is_named = false;
    message.each_text(&mut |text| {
        is_named |= name.is_match(text);
        *text = name.replace_all(text, NoExpand(FORGOTTEN)).into_owned();
    });
    is_named
}
