//! How a battle stands, as lines that fit a phone or a terminal.

use itertools::Itertools;
use tallgrass_rules::battle::{Gone, PokemonView, Role, TeamView, View};

use crate::markup::Markup;
use crate::model::Message;

/// Up to this many HP, the bar has one cell for each.
const BAR_CELLS: u32 = 10;

/// It does not repeat the heading of a round that the same message tells of.
pub fn title(view: &View, message: &Message) -> String {
    match (&view.ending, view.round) {
        (Some(_), _) => "Battle over".to_owned(),
        (None, round) if message.tells_of_round(round) => "How it stands".to_owned(),
        (None, 0) => "Before the first round".to_owned(),
        (None, round) => format!("Round {round}"),
    }
}

pub fn lines(view: &View, markup: Markup) -> Vec<String> {
    let teams = view.teams.iter().map(|team| team_lines(team, markup));
    teams
        .chain(view.notes.iter().map(|note| markup.prose(note)))
        .collect()
}

fn team_lines(team: &TeamView, markup: Markup) -> String {
    let Some(pokemon) = team.active.as_ref().filter(|_| !team.has_left) else {
        let how = if team.has_left {
            "has left the battle"
        } else {
            "has no Pokémon out"
        };
        return markup.prose(&format!("{} {how}", team.trainer));
    };
    let owner = (team.role != Role::Wild).then(|| team.trainer.clone());
    let reserve = (team.in_reserve > 0).then(|| format!("{} in reserve", team.in_reserve));
    let about = std::iter::once(pokemon.grade.clone())
        .chain(owner)
        .chain(reserve)
        .join(" · ");
    let fate = match pokemon.gone {
        Some(Gone::Caught(_)) => Some("caught"),
        Some(Gone::Fled) => Some("fled"),
        None => (pokemon.hp == 0).then_some("fainted"),
    };
    let statuses = pokemon.statuses.iter().map(|status| status.to_string());
    let mut health = std::iter::once(bar(pokemon))
        .chain(fate.map(str::to_owned))
        .chain(statuses)
        .chain(pokemon.notes.clone());
    format!(
        "{} · {}\n{}",
        markup.bold(&pokemon.name),
        markup.text(&about),
        markup.text(&health.join(" · "))
    )
}

fn bar(pokemon: &PokemonView) -> String {
    let (hp, max_hp) = (pokemon.hp, pokemon.max_hp.max(1));
    let cells = max_hp.min(BAR_CELLS) as usize;
    let full = (u64::from(hp) * cells as u64).div_ceil(max_hp.into()) as usize;
    format!(
        "{}{} {hp}/{max_hp}",
        "▰".repeat(full),
        "▱".repeat(cells.saturating_sub(full))
    )
}
