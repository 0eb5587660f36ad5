//! From `/battle start` to a battle's first message.

use itertools::Itertools;
use tallgrass_rules::battle::{
    Battle, Entrant, Member, Refusal, Role, Setup, Skill, Staging, TrainerId,
};
use tallgrass_rules::items::ItemKind;
use tallgrass_rules::ruleset::{Grade, Sheet};

use super::{LoadedBattle, Proposal, check_pack, invitations, opponents, status, storage};
use crate::model::{Button, Entry, Message, Press, ProposalId, SheetId, StepInput, Tone, UnixTime};
use crate::proof::ProvableDice;
use crate::referee::campaign::{expeditions, setup};
use crate::referee::collection::{bag, characters, health, keeping};
use crate::referee::context::{Context, Mode, Writing};
use crate::referee::error::refuse;
use crate::referee::region::areas;
use crate::referee::secrets::alias;
use crate::referee::{Error, Opposition, Result, people};
use crate::store::{BattleRow, Cause, Grant, Seat, StoredBattle, Trainer};

/// A player as they enter a battle.
pub struct Contender {
    pub trainer: Trainer,
    pub team: Vec<SheetId>,
    pub entrant: Entrant<Sheet>,
    away_until: Option<UnixTime>,
}

impl Contender {
    pub fn into_seat(self, number: TrainerId) -> Seat {
        let mut seat = Seat::new(number, self.trainer, self.team);
        seat.away_until = self.away_until;
        seat
    }

    /// The rank or level of the first Pokémon that can fight, which a wild one matches.
    pub fn lead_grade(&self) -> Option<Grade> {
        Some(self.lead()?.profile().grade)
    }

    pub fn lead(&self) -> Option<&Sheet> {
        let can_fight =
            |member: &&Member<Sheet>| member.condition.hp(member.sheet.profile().max_hp) > 0;
        Some(&self.entrant.team.iter().find(can_fight)?.sheet)
    }
}

/// All that a battle opens with.
#[derive(Default)]
pub struct Lineup {
    /// By side. The first has one at least.
    pub players: [Vec<Contender>; 2],
    /// They join the second side.
    pub foes: Vec<Entrant<Sheet>>,
    /// Where it is silent, the region gives the rival's skill and the field.
    pub staging: Staging,
    pub skill: Option<Skill>,
    /// The one that was named, if any.
    pub area: Option<String>,
    pub is_practice: bool,
    /// It goes before the battle's first line.
    pub opening: Option<Entry>,
}

pub async fn start(
    cx: &mut Context<Writing>,
    opposition: Opposition,
    area: Option<String>,
) -> Result {
    let me = cx.me.clone();
    // A mistyped option is refused before anything else is asked.
    cx.grade(&opposition.grade)?;
    let area = match (&opposition.opponent, area) {
        (Some(_), Some(_)) => refuse!("An area has its own table. Give either opponent or area."),
        (Some(typed), None) => opponents::proper_name(cx, typed).await.map(|_| None)?,
        (None, Some(typed)) => Some(areas::proper_name(cx, &typed).await?),
        (None, None) => None,
    };
    let proposal = match area.clone() {
        Some(area) => Proposal::BattleIn {
            area,
            opposition: opposition.clone(),
        },
        None => Proposal::Battle(opposition.clone()),
    };
    if offer_thread(cx, &proposal).await? || offer_starters(cx, &proposal).await? {
        return Ok(());
    }
    let is_practice = cx.campaign.settings.moderated && opposition != Opposition::default();
    // Practice spends nothing, so it brings no kit.
    let contender = if is_practice {
        status::require_room(cx, &me).await?;
        muster(cx, &me).await?
    } else {
        contender(cx, &me).await?
    };
    let Some(foes) = seek_foes(cx, &contender, &opposition, area.clone()).await? else {
        return Ok(());
    };
    let players = [vec![contender], Vec::new()];
    open_battle(
        cx,
        Lineup {
            players,
            foes,
            area,
            is_practice,
            ..Lineup::default()
        },
    )
    .await
}

/// In the area that was named for the last one here, if that is still there.
pub async fn start_another(cx: &mut Context<Writing>) -> Result {
    let known = cx.tx.area_names(cx.region()).await?;
    let area = cx.tx.latest_area(cx.occasion.channel).await?;
    start(
        cx,
        Opposition::default(),
        area.filter(|it| known.contains(it)),
    )
    .await
}

/// Those who were named, or else whoever a roll on the area's table brings, if anyone.
pub async fn seek_foes(
    cx: &mut Context<Writing>,
    contender: &Contender,
    opposition: &Opposition,
    area: Option<String>,
) -> Result<Option<Vec<Entrant<Sheet>>>> {
    let (trainer, grade, count) = (
        &contender.trainer,
        cx.grade(&opposition.grade)?,
        opposition.count,
    );
    // Whatever can refuse the battle does so before the encounter is rolled.
    count.map(check_pack).transpose()?;
    require_vacant(cx).await?;
    let lead = (contender.lead_grade()).ok_or_else(|| Refusal::NobodyAble(trainer.token()))?;
    if let Some(name) = &opposition.opponent {
        return opponents::named(cx, name, grade.unwrap_or(lead), count.unwrap_or(1))
            .await
            .map(Some);
    }
    let name = match area {
        None => areas::around(cx, trainer).await?,
        named => named,
    };
    let area = areas::load_for(cx, name.as_deref(), contender).await?;
    let rolled = areas::roll(cx, trainer, &area, false).await?;
    opponents::meet(cx, &rolled.event, lead, (grade, count)).await
}

async fn require_vacant(cx: &mut Context<Writing>) -> Result {
    if is_busy_here(cx).await? {
        refuse!(
            "A battle is already running here. Wait for it to end, or use another channel or thread."
        );
    }
    Ok(())
}

pub async fn open_battle(cx: &mut Context<Writing>, lineup: Lineup) -> Result {
    require_vacant(cx).await?;
    let Lineup {
        players,
        foes,
        mut staging,
        skill,
        area,
        is_practice: practice,
        opening,
    } = lineup;
    let rules = cx.rules();
    staging.skills[1] = match skill {
        Some(skill) => skill,
        None => opponents::skill_of(cx, &foes).await?,
    };
    if let (None, Some(first)) = (&staging.layout, players[0].first()) {
        staging.layout = areas::field_here(cx, &first.trainer, area.clone()).await?;
    }
    let mut sides = players
        .each_ref()
        .map(|side| side.iter().map(|it| it.entrant.clone()).collect_vec());
    sides[1].extend(foes);
    let setup = Setup {
        sides,
        house_rules: cx.campaign.settings.game(rules).house_rules,
        practice,
    };
    let secret = cx.referee.new_secret()?;
    let mut dice = ProvableDice::new(secret, cx.occasion.nonce, 0);
    let (battle, lines) = Battle::stage(rules, &setup, &staging, &mut dice)?;
    let log = cx.tx.create_log(cx.campaign.id, secret, true).await?;
    let mut seats = Vec::new();
    for (number, contender) in (0..).zip(players.into_iter().flatten()) {
        cx.tx.attach_notes(contender.trainer.id, log.id).await?;
        seats.push(contender.into_seat(TrainerId(number)));
    }
    if staging.is_steered {
        seats.push(Seat::new(
            TrainerId(seats.len() as u8),
            cx.me.clone(),
            Vec::new(),
        ));
    }
    let row = BattleRow {
        id: log.id,
        channel_id: cx.occasion.channel,
        rules,
        rules_version: tallgrass_rules::VERSION.to_owned(),
        started_at: cx.occasion.now,
        ended_at: None,
        steps: 0,
        state: String::new(),
    };
    let stored = StoredBattle {
        row,
        log,
        seats,
        open_rulings: 0,
    };
    let mut loaded = LoadedBattle::new(stored, battle, dice, cx.settings());
    loaded.input = StepInput::opening(loaded.battle.rules(), setup, staging);
    loaded.entries.extend(opening);
    if practice {
        cx.tx.mark_as_practice(loaded.id()).await?;
        loaded.remark(
            "This is practice, since the opponent was chosen: nothing is caught or spent, and it counts for no record."
                .to_owned(),
        );
    }
    loaded.entries.extend(lines.into_iter().map(Entry::Rules));
    storage::save(cx, &mut loaded).await?;
    if let Some(area) = area {
        cx.tx.set_battle_area(loaded.id(), &area).await?;
    }
    Ok(())
}

/// Readies a trainer for a battle, with their kit.
pub async fn contender(cx: &mut Context<Writing>, trainer: &Trainer) -> Result<Contender> {
    status::require_room(cx, trainer).await?;
    bag::top_up_kit(cx, trainer).await?;
    muster(cx, trainer).await
}

/// A trainer's party and bag as they are.
pub async fn muster(cx: &mut Context<impl Mode>, trainer: &Trainer) -> Result<Contender> {
    let party = health::party_here(cx, trainer).await?;
    if party.is_empty() {
        refuse!(
            "{} no Pokémon in the party. /party shows what is boxed or waits for approval.",
            people::who_has(cx, trainer)
        );
    }
    let team = party.iter().map(|pokemon| pokemon.id).collect();
    let members = party.into_iter().map(|one| Member {
        name: one.name,
        sheet: one.sheet,
        condition: one.condition,
    });
    let mut bag = bag::stacks(cx, trainer).await?;
    bag.retain(|stack| stack.item.kind != ItemKind::Keepsake);
    let entrant = Entrant {
        skills: trainer.profile.skills.clone(),
        bag,
        ..Entrant::new(trainer.token(), Role::Player, members.collect())
    };
    let absence = cx.tx.absence(trainer.person_id).await?;
    let away_until = absence
        .map(|it| it.end)
        .filter(|&end| end > cx.occasion.now);
    Ok(Contender {
        trainer: trainer.clone(),
        team,
        entrant,
        away_until,
    })
}

pub async fn is_busy_here(cx: &mut Context<Writing>) -> Result<bool> {
    let latest = cx.tx.latest_battle(cx.occasion.channel).await?;
    Ok(latest.is_some_and(|(_, is_running)| is_running))
}

/// Returns whether the channel is busy, in which case the author has been offered a thread.
pub async fn offer_thread(cx: &mut Context<Writing>, proposal: &Proposal) -> Result<bool> {
    let (busy, join) = if is_busy_here(cx).await? {
        let busy = "A battle is already running here, and a channel or thread holds one at a time.";
        (busy, "/battle join")
    } else if expeditions::would_be_blocked(cx).await? {
        let busy = "An expedition is under way here, which another battle would hold up.";
        (busy, "/expedition start")
    } else {
        return Ok(false);
    };
    let battles = cx.tx.running_battles(cx.me.id).await?;
    let instead = match battles.iter().any(|battle| battle.1 == cx.occasion.channel) {
        true => "go on with yours, which /battle status shows".to_owned(),
        false => format!("ask to join with {join}"),
    };
    if cx.home != cx.occasion.channel {
        refuse!("{busy} Use another thread, or {instead}.");
    }
    // The thread is for the character whom they chose, even if another is busy here.
    if let Some(chosen) = cx
        .tx
        .trainer_of(cx.occasion.server, cx.campaign.id, cx.author.user)
        .await?
    {
        cx.me = chosen;
    }
    let press = Press::Thread(invitations::propose(cx, proposal).await?);
    let text = format!("{busy} Start a new one in a thread, or {instead}.");
    let thread = Button::new(Tone::Main, "Open a thread", press);
    cx.whisper(Message::text(text).with_buttons([thread]))?;
    Ok(true)
}

/// Returns whether the author has no Pokémon, in which case they have been offered a first
/// one, and `then` follows their pick.
pub async fn offer_starters(cx: &mut Context<Writing>, then: &Proposal) -> Result<bool> {
    if !cx.tx.collection(cx.owner(&cx.me)).await?.is_empty() {
        return Ok(false);
    }
    require_starter_due(cx).await?;
    let proposal = invitations::propose(cx, then).await?;
    let starter = |(place, species): (u8, &String)| {
        Button::new(Tone::Main, species, Press::Starter { proposal, place })
    };
    let buttons = (0..)
        .zip(&cx.campaign.settings.starters)
        .map(starter)
        .collect_vec();
    let text = "Choose your first Pokémon. If you already have a sheet, use /sheet import instead.";
    cx.whisper(Message::text(text).with_buttons(buttons))?;
    Ok(true)
}

async fn require_starter_due(cx: &mut Context<Writing>) -> Result {
    characters::require_active(cx, &cx.me.clone()).await?;
    let (me, rules) = (cx.me.id, cx.rules());
    if cx.campaign.settings.moderated
        && (cx.me.expedition.is_some() || cx.tx.has_had(me, rules, Grant::Starter).await?)
    {
        refuse!(
            "You have no Pokémon, and this campaign gives one starter, before you set out. Send in a sheet with /sheet import, or ask staff."
        );
    }
    Ok(())
}

pub async fn pick_starter(cx: &mut Context<Writing>, proposal: ProposalId, place: u8) -> Result {
    // It may be another character's, and what is wrong with a used button is that it was used.
    let then = invitations::take_own_proposal(cx, proposal, cx.occasion.channel).await;
    let me = cx.me.clone();
    if !cx.tx.collection(cx.owner(&me)).await?.is_empty() {
        refuse!("You already have a Pokémon. /party shows it, and /battle start begins a battle.");
    }
    require_starter_due(cx).await?;
    let then = then?;
    let Some(species) = cx.settings().starters.get(usize::from(place)).cloned() else {
        refuse!("The starters have changed. Use /battle start to see them.");
    };
    let sheet = cx.generate(&species, None).await?;
    cx.tx.grant(me.id, cx.rules(), Grant::Starter).await?;
    let chosen = alias(cx.rules()).map_or(species.clone(), |alias| format!("a first {alias}"));
    let kit = if bag::top_up_kit(cx, &me).await? {
        format!(", and gets a kit of {}", setup::kit_in_words(cx))
    } else {
        String::new()
    };
    cx.announce(format!("{me} chooses {chosen}{kit}."));
    keeping::receive(cx, &me, sheet, &cx.origin(Cause::Starter)).await?;
    let text = format!("{me} chose {species} as a starter.");
    cx.note(Some(me.id), Entry::SheetChange(text)).await?;
    match Box::pin(invitations::carry_out(cx, me, then)).await {
        // A refusal would take the starter back, and its roll with it.
        Err(Error::Refused(why)) => cx.whisper(*why),
        outcome => outcome,
    }
}
