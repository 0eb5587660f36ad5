//! Who stands on the other side: a species, an opponent that staff stored, or a rival of the region.

use itertools::Itertools;
use tallgrass_rules::battle::{Entrant, MAX_TRAINERS_PER_SIDE, Member, Role, Skill};
use tallgrass_rules::names;
use tallgrass_rules::region::{Event, Rival};
use tallgrass_rules::ruleset::{Grade, Sheet};

use crate::referee::collection::keeping;
use crate::referee::context::{Context, Mode, Writing};
use crate::referee::error::refuse;
use crate::referee::{Error, Result};
use crate::store::{Listed, Owner};

const MAX_PACK: u8 = MAX_TRAINERS_PER_SIDE as u8;

/// A stored opponent has its own rank or level, so `grade` is for a species.
pub async fn named(
    cx: &mut Context<impl Mode>,
    name: &str,
    grade: Grade,
    count: u8,
) -> Result<Vec<Entrant<Sheet>>> {
    check_pack(count)?;
    let stored = stored(cx).await?;
    let stored = stored
        .iter()
        .filter(|one| is_called(one, name))
        .collect_vec();
    let mut team = Vec::new();
    for one in &stored {
        team.push(Member::fresh(keeping::by_id(cx, one.id).await?.sheet));
    }
    let wild = match (
        stored.first().and_then(|one| one.rival.as_ref()),
        team.first(),
    ) {
        (Some(name), _) => {
            let bag = rival(cx, name).await?.map(|it| it.bag).unwrap_or_default();
            return Ok(vec![Entrant {
                bag,
                ..Entrant::new(name, Role::Rival, team)
            }]);
        }
        (None, Some(member)) => member.sheet.clone(),
        (None, None) => match rival(cx, name).await? {
            Some(rival) => return Ok(vec![generated_team(cx, &rival, grade).await?]),
            None => cx.generate(name, Some(grade)).await?,
        },
    };
    let member = |number| {
        let mut entrant = Entrant::wild(wild.clone());
        for member in entrant.team.iter_mut().filter(|_| count > 1) {
            member.name = format!("{} {number}", member.name);
        }
        entrant
    };
    Ok((1..=count).map(member).collect())
}

/// The Pokémon that staff stored as opponents.
pub async fn stored(cx: &mut Context<impl Mode>) -> Result<Vec<Listed>> {
    match (cx.campaign_id(), cx.rules()) {
        (Some(id), rules) => Ok(cx.tx.collection(Owner::staff(id, rules)).await?),
        (None, _) => Ok(Vec::new()),
    }
}

/// Every opponent that staff stored, a trainer's team counting as one.
pub async fn stored_names(cx: &mut Context<impl Mode>) -> Result<Vec<String>> {
    let stored = stored(cx).await?;
    Ok(stored
        .iter()
        .map(Listed::opponent_name)
        .unique()
        .map(str::to_owned)
        .collect())
}

/// The proper name of the stored opponent, rival or species that a person means.
pub async fn proper_name(cx: &mut Context<Writing>, typed: &str) -> Result<String> {
    let stored = stored(cx).await?;
    Ok(match stored.into_iter().find(|one| is_called(one, typed)) {
        Some(one) => one.opponent_name().to_owned(),
        None => match rival(cx, typed).await? {
            Some(rival) => rival.name,
            None => cx.dex().await?.species(typed)?.name.clone(),
        },
    })
}

/// Whoever an entry that was rolled brings, with the grade and count that were `asked` for. The roll
/// stands even if they cannot appear, since a refusal would take it back unseen.
pub async fn meet(
    cx: &mut Context<Writing>,
    event: &Event,
    lead: Grade,
    asked: (Option<Grade>, Option<u8>),
) -> Result<Option<Vec<Entrant<Sheet>>>> {
    let (name, grade, count, advice) = match event {
        Event::Pokemon { name, grade, count } => (
            name,
            *grade,
            *count,
            "is no longer in this campaign, so nothing appears. Staff take it off the table with /setup encounter and a weight of 0",
        ),
        Event::Rival(name) => (
            name,
            None,
            1,
            "has no team yet, so nobody appears. Staff give them one with /sheet import and its rival option",
        ),
        _ => return Ok(None),
    };
    match named(
        cx,
        name,
        asked.0.or(grade).unwrap_or(lead),
        asked.1.unwrap_or(count),
    )
    .await
    {
        Err(Error::Refused(_)) => {
            cx.announce(format!("{name} {advice}."));
            Ok(None)
        }
        foes => foes.map(Some),
    }
}

/// What the region says of the rival among them.
pub async fn skill_of(cx: &mut Context<impl Mode>, foes: &[Entrant<Sheet>]) -> Result<Skill> {
    let Some(foe) = foes.iter().find(|foe| foe.role == Role::Rival) else {
        return Ok(Skill::List);
    };
    Ok(rival(cx, &foe.name)
        .await?
        .map(|it| it.skill)
        .unwrap_or_default())
}

/// The region's rival of that name.
async fn rival(cx: &mut Context<impl Mode>, name: &str) -> Result<Option<Rival>> {
    Ok(Rival::among(&cx.tx.rivals(cx.region()).await?, name).cloned())
}

async fn generated_team(
    cx: &mut Context<impl Mode>,
    rival: &Rival,
    grade: Grade,
) -> Result<Entrant<Sheet>> {
    if rival.team.is_empty() {
        refuse!(
            "{} has no team yet. Staff give them one with /sheet import and its rival option.",
            rival.name
        );
    }
    let mut team = Vec::new();
    for species in &rival.team {
        team.push(Member::fresh(
            cx.generate(species, rival.grade.or(Some(grade))).await?,
        ));
    }
    Ok(Entrant {
        bag: rival.bag.clone(),
        ..Entrant::new(&rival.name, Role::Rival, team)
    })
}

pub fn check_pack(count: u8) -> Result {
    if !(1..=MAX_PACK).contains(&count) {
        refuse!("A pack has 1 to {MAX_PACK} Pokémon.");
    }
    Ok(())
}

fn is_called(stored: &Listed, name: &str) -> bool {
    names::same(stored.opponent_name(), name)
}
