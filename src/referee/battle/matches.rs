//! A challenge with terms: a limit on each team, doubles, or two trainers against two.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tallgrass_rules::battle::{MAX_TEAM, Member, Side};
use tallgrass_rules::ruleset::{Grade, Scale, Sheet};

use super::starting::{self, Contender, Lineup};
use super::{Proposal, invitations, status};
use crate::model::{Button, Message, Press, ProposalId, SheetId, Tone, TrainerKey};
use crate::referee::collection::characters;
use crate::referee::context::{Context, Writing};
use crate::referee::error::{refusal, refuse};
use crate::referee::{DuelTerms, Person, Result, people};
use crate::store::Trainer;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Match {
    /// The challenger is the first.
    players: Vec<Player>,
    size: Option<u8>,
    cap: Option<Grade>,
    doubles: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Player {
    trainer: TrainerKey,
    side: Side,
    /// Whom they bring, once they have said yes. It is told to nobody.
    team: Option<Vec<SheetId>>,
}

pub async fn challenge(cx: &mut Context<Writing>, foe: Person, terms: DuelTerms) -> Result {
    let least = 1 + u8::from(terms.doubles);
    if terms
        .size
        .is_some_and(|size| !(least..=MAX_TEAM as u8).contains(&size))
    {
        refuse!("A team's size is 1 to {MAX_TEAM}, and at least 2 in doubles.");
    }
    let mut others = vec![(foe, Side::Second)];
    match (terms.ally, terms.foes_ally) {
        (Some(ally), Some(foes_ally)) => {
            others.extend([(ally, Side::First), (foes_ally, Side::Second)])
        }
        (None, None) => {}
        _ => refuse!("A tag battle is two against two. Give both ally and their_ally."),
    }
    if !others
        .iter()
        .map(|(it, _)| it.user)
        .chain([cx.author.user])
        .all_unique()
    {
        refuse!("Each player can be in a battle only once, and you are in it already.");
    }
    let seat = |trainer, side| Player {
        trainer,
        side,
        team: None,
    };
    let mut players = vec![seat(cx.me.id, Side::First)];
    for (person, side) in others {
        let trainer = people::enrol(cx, &person).await?;
        characters::require_active(cx, &trainer).await?;
        players.push(seat(trainer.id, side));
    }
    let cap = terms
        .cap
        .map(|typed| read_cap(cx.rules().info().scale, &typed))
        .transpose()?;
    open(
        cx,
        Match {
            players,
            size: terms.size,
            cap,
            doubles: terms.doubles,
        },
    )
    .await
}

fn read_cap(scale: Scale, typed: &str) -> Result<Grade> {
    let level = typed
        .trim_start_matches(|it: char| !it.is_ascii_digit())
        .trim()
        .parse()
        .ok();
    let cap = scale.read(level.is_none().then_some(typed), level);
    cap.map_err(refusal)?
        .ok_or_else(|| refusal("A cap is a rank or a level."))
}

/// The challenger picks first, so that the challenge costs no more waits than a plain one.
pub async fn open(cx: &mut Context<Writing>, terms: Match) -> Result {
    if starting::offer_thread(cx, &Proposal::Match(terms.clone())).await? {
        return Ok(());
    }
    let id = invitations::propose(cx, &Proposal::Matching(terms)).await?;
    agree(cx, id, "").await
}

/// The author says yes, with the Pokémon whose numbers `picked` lists, or is asked for more of them.
pub async fn agree(cx: &mut Context<Writing>, id: ProposalId, picked: &str) -> Result {
    let (maker, Proposal::Matching(mut terms)) =
        invitations::take_proposal(cx, id, cx.occasion.channel).await?
    else {
        refuse!("That button no longer does anything.");
    };
    let (place, trainers) = terms.act_as_player(cx).await?;
    if terms.players[place].team.is_some() {
        refuse!("You have said yes already. Decline takes that back, and calls the battle off.");
    }
    if !starting::offer_starters(cx, &Proposal::Agree(id)).await? {
        status::require_room(cx, &trainers[place]).await?;
        let party = starting::muster(cx, &trainers[place]).await?;
        terms.players[place].team = terms.pick(cx, &party, id, picked)?;
    }
    let waiting = trainers
        .iter()
        .zip(&terms.players)
        .filter(|(_, it)| it.team.is_none());
    let waiting = waiting.map(|(trainer, _)| trainer).collect_vec();
    if waiting.is_empty() {
        return terms.begin(cx, &trainers).await;
    }
    if terms.players[place].team.is_some() {
        cx.announce(match place {
            0 => terms.in_words(&trainers, cx.rules().info().scale),
            _ => format!(
                "{} accepts. Waiting for {}.",
                cx.me,
                waiting.iter().join(" and ")
            ),
        });
        waiting
            .iter()
            .filter(|_| place == 0)
            .for_each(|it| _ = cx.ping(it));
        cx.public.buttons = invitations::answers(id, ["Accept", "Decline"]);
    }
    // Under the same number, so that everyone's buttons go on working.
    let (channel, terms) = (cx.occasion.channel, Proposal::Matching(terms));
    Ok(cx
        .tx
        .put_proposal_back(id, maker.id, channel, &terms)
        .await?)
}

impl Match {
    /// The author goes on as their character in it. Gives that one's place, and everyone.
    pub async fn act_as_player(&self, cx: &mut Context<Writing>) -> Result<(usize, Vec<Trainer>)> {
        let mut trainers = Vec::new();
        for player in &self.players {
            trainers.push(cx.tx.trainer(player.trainer).await?);
        }
        let Some(place) = trainers.iter().position(|it| cx.is_own(it)) else {
            refuse!(
                "That is for {} to answer.",
                trainers.iter().skip(1).join(" and ")
            );
        };
        cx.me = trainers[place].clone();
        Ok((place, trainers))
    }

    fn admits(&self, member: &Member<Sheet>) -> bool {
        let profile = member.sheet.profile();
        member.condition.hp(profile.max_hp) > 0 && self.cap.is_none_or(|cap| profile.grade <= cap)
    }

    /// The team, or `None` if the author has been asked who comes next.
    fn pick(
        &self,
        cx: &mut Context<Writing>,
        party: &Contender,
        id: ProposalId,
        picked: &str,
    ) -> Result<Option<Vec<SheetId>>> {
        let members = party.team.iter().copied().zip(&party.entrant.team);
        let fit = members
            .filter(|(_, member)| self.admits(member))
            .collect_vec();
        if fit.is_empty() {
            let cap = self
                .cap
                .map(|cap| format!(" at {} or below", cx.rules().info().scale.name(cap)));
            refuse!(
                "You have no Pokémon in your party that can fight{}.",
                cap.unwrap_or_default()
            );
        }
        let Some(size) = self.size.map(usize::from).filter(|&size| size < fit.len()) else {
            return Ok(Some(fit.into_iter().map(|(id, _)| id).collect()));
        };
        let named = |number: &str| fit.iter().find(|(id, _)| id.to_string() == number);
        let team = picked
            .split(',')
            .unique()
            .filter_map(named)
            .take(size)
            .collect_vec();
        let (names, numbers) = (
            team.iter().map(|(_, it)| &it.name).join(", "),
            team.iter().map(|(id, _)| *id).collect_vec(),
        );
        if team.len() == size {
            cx.whisper(format!(
                "You bring {names}. That is secret until each comes out."
            ))?;
            return Ok(Some(numbers));
        }
        let button = |(next, member): &(SheetId, &Member<Sheet>)| {
            let picked = numbers.iter().chain([next]).join(",");
            Button::new(
                Tone::Main,
                &member.name,
                Press::Bring {
                    proposal: id,
                    picked,
                },
            )
        };
        let text = match team.len() {
            0 => format!("Pick {size} of your Pokémon, in secret. Who leads?"),
            count => format!("So far: {names}. Pick {} more.", size - count),
        };
        let buttons = fit
            .iter()
            .filter(|(id, _)| !numbers.contains(id))
            .map(button);
        cx.whisper(Message::text(text).with_buttons(buttons))?;
        Ok(None)
    }

    async fn begin(&self, cx: &mut Context<Writing>, trainers: &[Trainer]) -> Result {
        let mut lineup = Lineup::default();
        lineup.staging.doubles = self.doubles;
        for (player, trainer) in self.players.iter().zip(trainers) {
            let mut contender = starting::contender(cx, trainer).await?;
            let party = contender
                .team
                .iter()
                .copied()
                .zip(contender.entrant.team.clone())
                .collect_vec();
            let find = |id: &SheetId| {
                party
                    .iter()
                    .find(|(own, it)| own == id && self.admits(it))
                    .cloned()
            };
            let Some(team) = player.team.iter().flatten().map(find).collect() else {
                refuse!(
                    "{trainer}'s party has changed since they said yes. Decline, and make the challenge again."
                );
            };
            (contender.team, contender.entrant.team) = team;
            lineup.players[player.side.index()].push(contender);
        }
        starting::open_battle(cx, lineup).await
    }

    fn in_words(&self, trainers: &[Trainer], scale: Scale) -> String {
        let on = |side| {
            trainers
                .iter()
                .zip(&self.players)
                .filter(move |(_, it)| it.side == side)
        };
        let [first, second] = Side::BOTH.map(|side| on(side).map(|(it, _)| it).join(" and "));
        let (verb, kind) = match (trainers.len(), self.doubles) {
            (2, false) => ("challenges", "battle"),
            (2, true) => ("challenges", "doubles battle"),
            (_, false) => ("challenge", "tag battle"),
            (_, true) => ("challenge", "tag battle of doubles"),
        };
        let terms = [
            self.doubles
                .then(|| "Each trainer has two Pokémon out.".to_owned()),
            self.size
                .map(|size| format!("Each brings at most {size} Pokémon, picked in secret.")),
            self.cap
                .map(|cap| format!("Pokémon above {} sit it out.", scale.name(cap))),
        ];
        let challenge = format!("{first} {verb} {second} to a {kind}.");
        std::iter::once(challenge)
            .chain(terms.into_iter().flatten())
            .join(" ")
    }
}
