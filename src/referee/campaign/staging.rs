//! `/gm battle`: staff set a fight up.

use itertools::Itertools;
use tallgrass_rules::battle::{Entrant, Role, Skill};
use tallgrass_rules::ruleset::Sheet;

use super::rulings::staff_entry;
use crate::model::UserId;
use crate::referee::battle::starting::{self, Lineup};
use crate::referee::battle::status;
use crate::referee::context::{Context, Writing};
use crate::referee::error::{refusal, refuse};
use crate::referee::{Opposition, Person, Result, Stagecraft, people};

pub async fn stage(
    cx: &mut Context<Writing>,
    player: &Person,
    opposition: &Opposition,
    how: &Stagecraft,
    reason: String,
) -> Result {
    let (with, against) = (
        mentioned("with", &how.with)?,
        mentioned("against", &how.against)?,
    );
    check(cx, opposition, how, !against.is_empty())?;
    let steerer = how.control.then_some(cx.author.user);
    if !with
        .iter()
        .chain(&against)
        .chain(&steerer)
        .chain([&player.user])
        .all_unique()
    {
        refuse!("Each person has one seat in a battle, and with control you have the opponent's.");
    }
    let mut lineup = Lineup::default();
    let first = people::enrol(cx, player).await?;
    lineup.players[0].push(starting::contender(cx, &first).await?);
    for (side, users) in [with, against].into_iter().enumerate() {
        for user in users {
            let trainer = people::trainer_or_me(cx, Some(user)).await?;
            lineup.players[side].push(starting::contender(cx, &trainer).await?);
        }
    }
    if how.control {
        status::require_room(cx, &cx.me.clone()).await?;
    }
    let staging = &mut lineup.staging;
    (staging.doubles, staging.uncatchable, staging.is_steered) =
        (how.doubles, how.uncatchable, how.control);
    staging.layout = how.field.as_deref().map(str::parse).transpose()?;
    lineup.skill = how.skill;
    lineup.opening = Some(staff_entry(cx, in_words(how), Some(reason)));
    if lineup.players[1].is_empty() {
        let Some(foes) = starting::seek_foes(cx, &lineup.players[0][0], opposition, None).await?
        else {
            return Ok(());
        };
        lineup.foes = match how.skill {
            Some(Skill::List) | None => foes,
            Some(_) => foes.into_iter().map(trained).collect(),
        };
    }
    starting::open_battle(cx, lineup).await
}

fn check(
    cx: &Context<Writing>,
    opposition: &Opposition,
    how: &Stagecraft,
    is_duel: bool,
) -> Result {
    if is_duel && (*opposition != Opposition::default() || how.skill.is_some() || how.control) {
        refuse!(
            "With against, players fight players. Leave out opponent, rank, level, count, skill and control."
        );
    }
    if how.control && how.skill.is_some() {
        refuse!("With control you play the opponent, so it needs no skill.");
    }
    if how.field.is_some() && !cx.rules().has_grid() {
        refuse!("{} has no grid to draw a field on.", cx.rules().info().name);
    }
    Ok(())
}

/// Discord has no option for several users, so they come as mentions in a text.
fn mentioned(option: &str, text: &Option<String>) -> Result<Vec<UserId>> {
    let words = text
        .iter()
        .flat_map(|text| text.split([' ', ',', '<', '>']));
    let user = |word: &str| {
        let unknown = || {
            refusal(format!(
                "In {option}, mention each player: type @ and pick them from the list."
            ))
        };
        word.trim_start_matches(['@', '!'])
            .parse()
            .map_err(|_| unknown())
    };
    words
        .filter(|word| !["", "and", "&"].contains(word))
        .map(user)
        .collect()
}

/// A wild Pokémon always rolls on its list, so one that is to think fights as a trainer's would.
fn trained(foe: Entrant<Sheet>) -> Entrant<Sheet> {
    match (foe.role, foe.team.first()) {
        (Role::Wild, Some(it)) => Entrant {
            name: format!("{}'s handler", it.name),
            role: Role::Rival,
            ..foe
        },
        _ => foe,
    }
}

fn in_words(how: &Stagecraft) -> String {
    let terms = [
        how.doubles.then(|| "as doubles".to_owned()),
        how.uncatchable
            .then(|| "with nothing to be caught".to_owned()),
        how.skill
            .map(|skill| format!("with the opponent's skill at {skill}")),
        how.control.then(|| "and plays the opponent".to_owned()),
    ];
    std::iter::once("set up this battle".to_owned())
        .chain(terms.into_iter().flatten())
        .join(", ")
}
