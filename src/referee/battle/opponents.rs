//! Who stands on the other side: a species, an opponent that staff stored, or a roll on the table.

use itertools::Itertools;
use tallgrass_rules::battle::{Entrant, MAX_TRAINERS_PER_SIDE, Member, Role, RollKind, RollWords};
use tallgrass_rules::names;
use tallgrass_rules::ruleset::{Grade, Sheet};

use crate::model::Encounter;
use crate::referee::campaign::rolling;
use crate::referee::collection::keeping;
use crate::referee::context::{Context, Mode, Writing};
use crate::referee::error::refuse;
use crate::referee::{Error, Result};
use crate::store::{Listed, Owner, Trainer};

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
        (Some(rival), _) => return Ok(vec![Entrant::new(rival, Role::Rival, team)]),
        (None, Some(member)) => member.sheet.clone(),
        (None, None) => cx.generate(name, Some(grade)).await?,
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

/// The proper name of the stored opponent or species that a person means.
pub async fn proper_name(cx: &mut Context<Writing>, typed: &str) -> Result<String> {
    let stored = stored(cx).await?;
    Ok(match stored.into_iter().find(|one| is_called(one, typed)) {
        Some(one) => one.opponent_name().to_owned(),
        None => cx.dex().await?.species(typed)?.name.clone(),
    })
}

/// A logged roll on the campaign's table. A battle needs an opponent, and exploring does not.
pub async fn roll_encounter(
    cx: &mut Context<Writing>,
    trainer: &Trainer,
    may_be_nothing: bool,
) -> Result<Encounter> {
    let mut table = cx.campaign.settings.encounter_table();
    table.retain(|entry| may_be_nothing || entry.opponent.is_some());
    let total = table.iter().map(|entry| u32::from(entry.weight)).sum();
    if total == 0 {
        refuse!("The encounter table has no Pokémon on it. Staff add them with /setup encounter.");
    }
    let read = |faces: &[u32]| {
        let face = faces.iter().sum::<u32>();
        let found = with_faces(&table).find(|(_, faces)| faces.contains(&face));
        let outcome = found
            .as_ref()
            .map(|(entry, _)| entry.opponent.as_deref().unwrap_or("nothing appears"));
        let words = RollWords::new("Encounter", outcome.unwrap_or_default());
        (found.map(|(entry, _)| entry.clone()), words)
    };
    let who = trainer.token();
    let roll = rolling::in_log(cx, trainer.person_id, |journal| {
        journal.roll(&who, RollKind::Exploration, 1, total, read)
    });
    (roll.await?).ok_or_else(|| Error::internal("a face is missing from the encounter table"))
}

/// Whoever an encounter that was rolled brings. The roll stands even if they no longer exist,
/// since a refusal would take it back unseen.
pub async fn meet(
    cx: &mut Context<Writing>,
    rolled: &Encounter,
    lead: Grade,
) -> Result<Option<Vec<Entrant<Sheet>>>> {
    let Some(name) = &rolled.opponent else {
        return Ok(None);
    };
    match named(cx, name, rolled.grade.unwrap_or(lead), rolled.count).await {
        Err(Error::Refused(_)) => {
            cx.announce(format!(
                "{name} is no longer in this campaign, so nothing appears. Staff take it off the table with /setup encounter and a weight of 0."
            ));
            Ok(None)
        }
        foes => foes.map(Some),
    }
}

/// The table as a player can check a roll against it.
pub fn table_in_words(cx: &Context<impl Mode>) -> String {
    let row = |(entry, faces): (&Encounter, std::ops::RangeInclusive<u32>)| {
        let faces = [faces.start(), faces.end()].into_iter().dedup().join("–");
        format!("{faces}: {}", entry_in_words(cx, entry))
    };
    with_faces(&cx.settings().encounter_table())
        .map(row)
        .join(", ")
}

/// "2 × Pidgey (Beginner)".
pub fn entry_in_words(cx: &Context<impl Mode>, entry: &Encounter) -> String {
    let pack = (entry.count > 1).then(|| format!("{} ×", entry.count));
    let name = entry.opponent.clone().unwrap_or("nothing".to_owned());
    let grade = (entry.grade).map(|grade| format!("({})", cx.rules().info().scale.name(grade)));
    [pack, Some(name), grade].into_iter().flatten().join(" ")
}

pub fn check_pack(count: u8) -> Result {
    if !(1..=MAX_PACK).contains(&count) {
        refuse!("A pack has 1 to {MAX_PACK} Pokémon.");
    }
    Ok(())
}

fn is_called(stored: &Listed, name: &str) -> bool {
    let own = stored.opponent_name();
    own == name || (!names::key(name).is_empty() && names::key(own) == names::key(name))
}

/// Each entry with the faces that pick it. Entries on which nothing appears are kept last, so a
/// roll that leaves them out still reads from the same table.
fn with_faces(
    table: &[Encounter],
) -> impl Iterator<Item = (&Encounter, std::ops::RangeInclusive<u32>)> {
    let ordered = table.iter().sorted_by_key(|entry| entry.opponent.is_none());
    ordered.scan(0, |last, entry| {
        let first = *last + 1;
        *last += u32::from(entry.weight);
        Some((entry, first..=*last))
    })
}
