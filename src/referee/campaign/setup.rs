//! `/setup`: a campaign's settings. Each change is posted and kept in the history.

use itertools::Itertools;
use tallgrass_rules::items::Item;
use tallgrass_rules::names;
use tallgrass_rules::region::{self, Currency};
use tallgrass_rules::ruleset::{Card, Grade, HouseRule, Rules};

use super::{homebrew, rulings};
use crate::model::{Block, ChannelId, DefaultAction, Encounter, Message, RoleId, Settings};
use crate::referee::battle::check_pack;
use crate::referee::battle::opponents;
use crate::referee::collection::bag;
use crate::referee::context::{Context, Mode, Reading, Writing};
use crate::referee::error::refuse;
use crate::referee::region::{areas, atlas};
use crate::referee::text::counted;
use crate::referee::{Opposition, Result};

const MAX_DEADLINE_HOURS: u16 = 30 * 24;
const MAX_AWAY_DAYS: u16 = 365;
/// They are offered as buttons.
const MAX_STARTERS: usize = 25;
const MAX_ENCOUNTERS: usize = 300;
const MAX_KIT_COUNT: u32 = 99;
const MAX_CHARACTERS: u8 = 25;

/// Stores the settings, and posts what was done to them.
pub async fn save(cx: &mut Context<Writing>, did: String) -> Result {
    cx.tx.save_settings(&cx.campaign).await?;
    rulings::proclaim(cx, None, did, None).await
}

pub fn set_rules(cx: &mut Context<Writing>, typed: &str) -> Result<String> {
    let rules: Rules = typed.parse()?;
    let old = std::mem::replace(&mut cx.campaign.settings.rules, rules);
    let kept = format!(
        ". Sheets and bags of {} are kept for its return",
        old.info().name
    );
    Ok(format!(
        "set this campaign's game to {}{}",
        rules.info().name,
        if old == rules { "" } else { &kept }
    ))
}

pub fn set_house_rule(cx: &mut Context<Writing>, name: &str, value: &str) -> Result<String> {
    let info = cx.rules().info();
    let house_rules = &mut cx.campaign.settings.game_mut().house_rules;
    let rule = house_rules.set(info, name, value)?;
    Ok(format!(
        "set the house rule {} to {}, for battles that start from now on",
        rule.name,
        house_rules.get(rule)
    ))
}

pub fn set_play(
    cx: &mut Context<Writing>,
    moderated: Option<bool>,
    approve_catches: Option<bool>,
) -> Result<String> {
    let settings = &mut cx.campaign.settings;
    settings.moderated = moderated.unwrap_or(settings.moderated);
    settings.approve_catches = approve_catches.unwrap_or(settings.approve_catches);
    Ok(format!("set play to {}", play_in_words(cx)))
}

pub async fn set_staff_role(cx: &mut Context<Writing>, role: Option<RoleId>) -> Result<String> {
    cx.tx.set_staff_role(cx.occasion.server, role).await?;
    let did = if role.is_some() { "set" } else { "removed" };
    Ok(format!("{did} the staff role of this server"))
}

pub async fn set_inbox(cx: &mut Context<Writing>, channel: Option<ChannelId>) -> Result<String> {
    let server = cx.occasion.server;
    cx.tx.set_inbox_channel(server, channel).await?;
    let has_role = cx.tx.staff_role(server).await?.is_some();
    Ok(match (channel, has_role) { (None, _) => "stopped the posts about this server's inbox",
 (Some(_), true) => "set the channel in which this server's staff are pinged for their inbox",
 (Some(_), false) => "set the channel for this server's inbox. Nobody is pinged there until /setup staff sets a role", }.to_owned())
}

pub fn set_wait(cx: &mut Context<Writing>, waits: bool) -> Result<String> {
    cx.campaign.settings.waits_for_rulings = waits;
    Ok(format!("set open rulings so that {}", wait_in_words(cx)))
}

pub async fn set_away_limit(cx: &mut Context<Writing>, days: u16) -> Result<String> {
    if days > MAX_AWAY_DAYS {
        refuse!("The limit is at most {MAX_AWAY_DAYS} days. With 0 nobody can be away.");
    }
    cx.tx.set_away_days(cx.occasion.server, days).await?;
    Ok(format!(
        "let this server's players be away for up to {}",
        counted(days.into(), "day")
    ))
}

pub fn set_characters(cx: &mut Context<Writing>, limit: u8) -> Result<String> {
    if !(1..=MAX_CHARACTERS).contains(&limit) {
        refuse!("The limit is from 1 to {MAX_CHARACTERS} characters.");
    }
    cx.campaign.settings.characters = limit;
    Ok(format!(
        "let each player have {}. Whoever has more keeps them",
        counted(limit.into(), "character")
    ))
}

pub fn set_deadline(
    cx: &mut Context<Writing>,
    hours: u16,
    default_action: Option<DefaultAction>,
) -> Result<String> {
    if hours > MAX_DEADLINE_HOURS {
        refuse!("A deadline is at most {MAX_DEADLINE_HOURS} hours. 0 is none.");
    }
    let settings = &mut cx.campaign.settings;
    settings.deadline_hours = hours;
    settings.default_action = default_action.unwrap_or(settings.default_action);
    Ok(format!(
        "set the deadline for new questions to {}",
        deadline_in_words(cx)
    ))
}

pub async fn link(cx: &mut Context<Writing>, channel: ChannelId) -> Result<String> {
    if let Some(theirs) = cx.tx.campaign_in(cx.occasion.server, channel).await? {
        if theirs.id == cx.campaign.id {
            refuse!("That channel already plays this campaign.");
        }
        if cx.tx.is_in_play(theirs.id).await? {
            refuse!(
                "That channel's campaign has a battle or an expedition going on. Link it once they are over."
            );
        }
        if theirs.channel_id == channel && !cx.tx.linked_channels(theirs.id).await?.is_empty() {
            refuse!("Other channels are linked to that one. Use /setup unlink in them first.");
        }
    }
    cx.tx.link(channel, Some(cx.campaign.id)).await?;
    Ok("linked another channel to this campaign. /setup show lists them".to_owned())
}

pub async fn unlink(cx: &mut Context<Writing>) -> Result<String> {
    if cx.home == cx.campaign.channel_id {
        refuse!("This channel is not linked to another. Use /setup unlink in the one that is.");
    }
    if cx.tx.is_in_play(cx.campaign.id).await? {
        refuse!("The campaign has a battle or an expedition going on. Unlink once they are over.");
    }
    cx.tx.link(cx.home, None).await?;
    Ok("unlinked this channel, which has its own campaign again".to_owned())
}

pub async fn set_starters(cx: &mut Context<Writing>, typed: &[String]) -> Result<String> {
    if !(1..=MAX_STARTERS).contains(&typed.len()) {
        refuse!("Name 1 to {MAX_STARTERS} species, with commas between them.");
    }
    let dex = cx.dex().await?;
    let starters: Vec<_> = typed
        .iter()
        .map(|name| dex.species(name).map(|species| species.name.clone()))
        .try_collect()?;
    cx.campaign.settings.starters = starters.into_iter().unique().collect();
    Ok(format!(
        "set the starters to {}",
        cx.campaign.settings.starters.join(", ")
    ))
}

pub fn set_kit(cx: &mut Context<Writing>, typed: &str, count: u32) -> Result<String> {
    if count > MAX_KIT_COUNT {
        refuse!("A kit holds at most {MAX_KIT_COUNT} of an item.");
    }
    let item = bag::find_item(cx, typed)?;
    cx.campaign.settings.kit.insert(item.name, count);
    cx.campaign.settings.kit.retain(|_, count| *count > 0);
    Ok(format!("set the kit to {}", kit_in_words(cx)))
}

/// An entry is known by its opponent, grade and count, so one species can have several.
pub async fn set_encounter(
    cx: &mut Context<Writing>,
    opposition: Opposition,
    weight: u16,
) -> Result<String> {
    let (grade, count) = (cx.grade(&opposition.grade)?, opposition.count.unwrap_or(1));
    check_pack(count)?;
    let listed = cx.campaign.settings.encounter_table();
    let opponent = match opposition.opponent {
        // What is on the table can be taken off, even if it no longer exists.
        typed if weight == 0 && listed.iter().any(|entry| entry.opponent == typed) => typed,
        Some(typed) => Some(opponents::proper_name(cx, &typed).await?),
        None => None,
    };
    let entry = Encounter {
        opponent,
        weight,
        grade,
        count,
    };
    let what = areas::of_encounters([entry.clone()]).entries;
    let what = what.iter().map(|it| entry_in_words(cx, it)).join("");
    let table = &mut cx.campaign.settings.game_mut().encounters;
    let is_vague = weight == 0 && grade.is_none() && opposition.count.is_none();
    let before = table.len();
    table.retain(|old| {
        old.opponent != entry.opponent || !(is_vague || (old.grade, old.count) == (grade, count))
    });
    match weight {
        0 if table.len() == before => {
            refuse!("That is not on the campaign's own table. /setup show lists it.")
        }
        0 => {}
        _ if table.len() >= MAX_ENCOUNTERS => {
            refuse!("An encounter table holds at most {MAX_ENCOUNTERS} entries.")
        }
        _ => table.push(entry),
    }
    let total: u32 = table.iter().map(|entry| u32::from(entry.weight)).sum();
    Ok(match (weight, before, table.len()) {
        (0, _, 0) => format!("took {what} off the encounter table, so the built-in one is back"),
        (0, ..) => format!("took {what} off the encounter table"),
        (_, 0, _) => {
            format!("began the campaign's own encounter table with {what}, at weight {weight}")
        }
        _ => format!("put {what} on the encounter table, at weight {weight} of {total}"),
    })
}

/// Anyone may see the settings that they play under.
pub async fn show(cx: &mut Context<Reading>) -> Result {
    let (settings, info) = (cx.settings(), cx.rules().info());
    let game = settings.game(cx.rules());
    let house_rule = |rule: &HouseRule| format!("{}: {}", rule.name, game.house_rules.get(rule));
    let homebrew = cx.homebrew().await?.unwrap_or_default();
    let items = game.items.iter().map(|item| item.name.clone());
    let mut card = Card::new("This campaign")
        .section("Game", format!("{}\n{}", info.name, info.credit))
        .section(
            "House rules",
            info.house_rules.iter().map(house_rule).join("\n"),
        )
        .section("Play", play_in_words(cx))
        .section("Deadline", deadline_in_words(cx))
        .section("Open rulings", wait_in_words(cx))
        .section(
            "Characters for each player",
            cx.settings().characters.to_string(),
        )
        .section("Starters", cx.settings().starters.join(", "))
        .section("Kit", kit_in_words(cx))
        .section("Encounter table", table_in_words(cx))
        .section(
            "Homebrew",
            homebrew
                .names()
                .into_iter()
                .map(str::to_owned)
                .chain(items)
                .join(", "),
        );
    if cx.is_staff() {
        let stored = opponents::stored_names(cx).await?;
        card = card.section("Stored opponents", stored.join(", "));
    }
    let mut message = Message::from(card);
    if let Some(campaign) = &cx.campaign
        && let linked = cx.tx.linked_channels(campaign.id).await?
        && !linked.is_empty()
    {
        let linked = linked
            .into_iter()
            .map(|channel| (channel, "linked".to_owned()));
        let places = std::iter::once((campaign.channel_id, "home".to_owned()))
            .chain(linked)
            .collect();
        message.blocks.push(Block::Places {
            title: "Channels".to_owned(),
            places,
        });
    }
    cx.whisper(message)
}

/// Settings that came in a file are within the limits that the commands keep.
pub fn are_within_limits(settings: &Settings) -> bool {
    let is_name = |name: &String| names::check(name).is_ok();
    let is_sound = |rules: Rules| {
        let game = settings.game(rules);
        let (grades, most) = (Grade(1)..=rules.info().scale.last(), rules.max_ball_score());
        let is_entry = |it: &Encounter| {
            check_pack(it.count).is_ok() && it.grade.is_none_or(|grade| grades.contains(&grade))
        };
        let is_item = |it: &Item| {
            is_name(&it.name)
                && it
                    .kind
                    .ball()
                    .is_none_or(|ball| ball.catch_score.max(ball.break_score) <= most)
        };
        game.encounters.len() <= MAX_ENCOUNTERS
            && game.encounters.iter().all(is_entry)
            && game.items.len() <= homebrew::MAX_ITEMS
            && game.items.iter().all(is_item)
    };
    settings.deadline_hours <= MAX_DEADLINE_HOURS
        && (1..=MAX_CHARACTERS).contains(&settings.characters)
        && (1..=MAX_STARTERS).contains(&settings.starters.len())
        && settings.starters.iter().all(is_name)
        && (settings.kit.iter()).all(|(item, &count)| is_name(item) && count <= MAX_KIT_COUNT)
        && Rules::all().all(is_sound)
}

fn table_in_words(cx: &Context<impl Mode>) -> String {
    let table = areas::of_encounters(cx.settings().encounter_table());
    atlas::table(&table, |entry| entry_in_words(cx, entry)).join(", ")
}

fn entry_in_words(cx: &Context<impl Mode>, entry: &region::Entry) -> String {
    entry.in_words(cx.rules().info().scale, &Currency::default())
}

fn play_in_words(cx: &Context<impl Mode>) -> String {
    let settings = cx.settings();
    let mode = if settings.moderated {
        "moderated"
    } else {
        "open"
    };
    format!(
        "{mode}, with catches {}",
        if settings.approve_catches {
            "approved by staff"
        } else {
            "official by themselves"
        }
    )
}

fn wait_in_words(cx: &Context<impl Mode>) -> &'static str {
    match cx.settings().waits_for_rulings {
        true => "a battle waits for staff",
        false => "a battle goes on meanwhile",
    }
}

fn deadline_in_words(cx: &Context<impl Mode>) -> String {
    let settings = cx.settings();
    let then = match settings.default_action {
        DefaultAction::Hold => "the choice that does least",
        DefaultAction::Attack => "the first usable move",
    };
    match settings.deadline_hours {
        0 => "none".to_owned(),
        hours => format!("{}, then {then}", counted(hours.into(), "hour")),
    }
}

pub fn kit_in_words(cx: &Context<impl Mode>) -> String {
    let kit = cx
        .settings()
        .kit
        .iter()
        .map(|(item, count)| format!("{count} × {item}"))
        .join(", ");
    if kit.is_empty() {
        "nothing".to_owned()
    } else {
        kit
    }
}
