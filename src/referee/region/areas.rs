//! Which area an action takes place in, and the logged roll on its table.

use tallgrass_rules::battle::Layout;
use tallgrass_rules::names;
use tallgrass_rules::region::{Area, Currency, Entry, Event};
use tallgrass_rules::ruleset::Scale;
use tallgrass_rules::simulation::first_opponents;

use super::file::NO_REGION;
use crate::model::{COMMON_SPECIES, Encounter};
use crate::referee::Result;
use crate::referee::battle::starting::Contender;
use crate::referee::campaign::rolling;
use crate::referee::context::{Context, Mode, Writing};
use crate::referee::error::{refusal, refuse};
use crate::store::Trainer;

/// The proper name of the area that a person means.
pub async fn proper_name(cx: &mut Context<impl Mode>, typed: &str) -> Result<String> {
    let known = cx.tx.area_names(cx.region()).await?;
    if known.is_empty() && cx.tx.economy(cx.region()).await?.is_none() {
        refuse!("{NO_REGION}");
    }
    let found = names::find_among("area", typed, &known, |name| name);
    // People type "marsh" for Heron Marsh.
    let by_a_part = |missing| match names::complete(typed, &known)[..] {
        [only] => Ok(only),
        _ => Err(missing),
    };
    Ok(found.or_else(by_a_part)?.clone())
}

/// The name of this thread's area, or else of its channel's.
pub async fn placed_here(cx: &mut Context<impl Mode>) -> Result<Option<String>> {
    Ok(cx
        .tx
        .area_of(cx.region(), cx.occasion.channel, cx.home)
        .await?)
}

/// Where a trainer is: in the area of their expedition here, or else in the channel's.
pub async fn around(cx: &mut Context<impl Mode>, trainer: &Trainer) -> Result<Option<String>> {
    match cx.tx.journey(trainer.id, cx.occasion.channel).await? {
        Some(journey) => Ok(journey.area),
        None => placed_here(cx).await,
    }
}

/// The field of the area that was named, or else of that where the trainer is, in a game with a grid.
pub async fn field_here(
    cx: &mut Context<impl Mode>,
    trainer: &Trainer,
    named: Option<String>,
) -> Result<Option<Layout>> {
    let name = match named {
        _ if !cx.rules().has_grid() => None,
        None => around(cx, trainer).await?,
        named => named,
    };
    let Some(name) = name else { return Ok(None) };
    Ok(cx
        .tx
        .area(cx.region(), &name)
        .await?
        .and_then(|area| area.field))
}

/// `None` gives the campaign's own encounter table.
pub async fn load(cx: &mut Context<impl Mode>, name: Option<&str>) -> Result<Area> {
    let Some(name) = name else {
        return Ok(of_encounters(cx.settings().encounter_table()));
    };
    let gone = || {
        refusal(format!(
            "{name} is no longer in the region. /expedition leave takes you home."
        ))
    };
    cx.tx.area(cx.region(), name).await?.ok_or_else(gone)
}

/// As [`load`], but the default table holds only what suits the lead of a trainer who has yet to finish a battle.
pub async fn load_for(
    cx: &mut Context<impl Mode>,
    name: Option<&str>,
    contender: &Contender,
) -> Result<Area> {
    let game = cx.settings().game(cx.rules());
    let is_first = name.is_none()
        && game.encounters.is_empty()
        && cx.tx.results(contender.trainer.id).await?.is_empty();
    let Some(lead) = contender.lead().filter(|_| is_first) else {
        return load(cx, name).await;
    };
    let (rules, dex, lead) = (cx.rules(), cx.dex().await?, lead.clone());
    let inputs = (lead.clone(), game.house_rules.clone());
    let search = move || first_opponents(rules, &dex, &lead, &game.house_rules, &COMMON_SPECIES);
    let fit = cx.referee.workings.answer(&inputs, search)?;
    let event = |(name, grade): (&str, _)| {
        (
            1,
            Event::Pokemon {
                name: name.to_owned(),
                grade: Some(grade),
                count: 1,
            },
        )
    };
    match fit.is_empty() {
        true => load(cx, name).await,
        false => Ok(Area::unnamed(fit.into_iter().map(event))),
    }
}

pub fn of_encounters(table: impl IntoIterator<Item = Encounter>) -> Area {
    let event = |Encounter {
                     opponent,
                     weight,
                     grade,
                     count,
                 }| {
        (
            weight,
            opponent.map_or(Event::Nothing, |name| Event::Pokemon { name, grade, count }),
        )
    };
    Area::unnamed(table.into_iter().map(event))
}

/// `/region place`.
pub async fn place(cx: &mut Context<Writing>, typed: Option<&str>) -> Result<String> {
    let here = if cx.occasion.channel == cx.home {
        "channel"
    } else {
        "thread"
    };
    let area = match typed {
        Some(typed) => Some(proper_name(cx, typed).await?),
        None => None,
    };
    cx.tx
        .set_place(cx.region(), cx.occasion.channel, area.as_deref())
        .await?;
    Ok(match area {
        Some(area) => format!("placed this {here} in {area}"),
        None => format!("took away this {here}'s own area"),
    })
}

/// A logged roll on an area's table. A battle needs an opponent, and exploring does not.
pub async fn roll(
    cx: &mut Context<Writing>,
    trainer: &Trainer,
    area: &Area,
    is_exploring: bool,
) -> Result<Entry> {
    let who = trainer.token();
    let rolled = rolling::in_log(cx, trainer.person_id, |journal| match is_exploring {
        true => area.explore(&who, journal),
        false => area.seek_battle(&who, journal),
    });
    let entry = match (rolled.await?, &*area.name) {
        (Some(entry), _) => entry.clone(),
        (None, "") => refuse!(
            "The encounter table has no Pokémon on it. Staff add them with /setup encounter."
        ),
        (None, name) if is_exploring => refuse!("{name} has nothing to explore yet."),
        (None, name) => refuse!("{name} has nobody to fight. /expedition start explores it."),
    };
    if area.seal.is_some() {
        cx.tx.keep_seal(cx.region(), &area.name).await?;
    }
    if entry.hidden {
        let found = discovery(area, &entry, cx.rules().info().scale);
        cx.tx.discover(cx.region(), &[found]).await?;
    }
    if !entry.text.is_empty() {
        cx.announce(entry.text.clone());
    }
    Ok(entry)
}

/// What a hidden entry is remembered by, so that it stays known when staff edit the rest of its table.
pub fn discovery(area: &Area, entry: &Entry, scale: Scale) -> (String, String) {
    let words = entry.in_words(scale, &Currency::default());
    (area.name.clone(), format!("{words}: {}", entry.text))
}
