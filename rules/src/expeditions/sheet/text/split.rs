//! Finds where each Pokémon begins, among titles and whatever else was pasted with them.

use super::fields::{Label, opening_label};
use super::markup::Line;
use crate::dex::Dex;
use crate::ruleset::{MAX_SHEETS, SheetError};

/// How many lines may stand between a Pokémon's name and its type.
const MAX_SUBTITLES: usize = 5;
/// Longer text is no species, and is not worth looking up.
const MAX_SPECIES_BYTES: usize = 80;

#[derive(Debug)]
pub struct Part<'a> {
    /// The number of the line with the name.
    pub line: usize,
    pub nickname: Option<&'a str>,
    pub species: &'a str,
    pub body: &'a [Line],
}

/// The lines above the first Pokémon, and each Pokémon's own.
pub fn split<'a>(lines: &'a [Line], dex: &Dex) -> Result<(&'a [Line], Vec<Part<'a>>), SheetError> {
    let content: Vec<usize> = (0..lines.len())
        .filter(|&at| !lines[at].is_rule())
        .collect();
    let text = |place: usize| lines[content[place]].text.as_str();
    let label = |place: usize| {
        content
            .get(place)
            .and_then(|&at| opening_label(&lines[at].text))
    };
    let is_known = |place: usize| is_species(heading(text(place), dex).1, dex);

    // Places in `content` of the lines that name a Pokémon.
    let mut heads: Vec<usize> = Vec::new();
    let mut awaits_type = false;
    for place in 0..content.len() {
        if label(place + 1).is_some_and(Label::opens_sheet) && is_known(place) {
            if awaits_type && heads.last().is_some_and(|&last| last + 1 == place) {
                heads.pop();
            }
            heads.push(place);
            awaits_type = true;
        } else if label(place) == Some(Label::Move) {
            awaits_type = false;
        } else if label(place) == Some(Label::PrimaryType) && !std::mem::take(&mut awaits_type) {
            let earliest = heads
                .last()
                .map_or(0, |last| last + 1)
                .max(place.saturating_sub(MAX_SUBTITLES + 1));
            let above = || {
                (earliest..place)
                    .rev()
                    .take_while(|&above| label(above).is_none() || above + 1 == place)
            };
            let head = (above().find(|&above| is_known(above)))
                .or_else(|| above().find(|&above| text(above).contains(" the ")))
                .or_else(|| above().find(|&above| label(above).is_none()));
            heads.push(head.ok_or_else(|| nameless(lines[content[place]].number))?);
        }
        if heads.len() > MAX_SHEETS {
            return Err(SheetError::TooMany);
        }
    }
    if heads.is_empty() {
        return Err(SheetError::Invalid(
            "There is no Expeditions sheet in that. One starts with a line such as \"Sparky the Pikachu\", \
             and then \"Primary Type Electric\". Showdown's text is for the other games."
                .to_owned(),
        ));
    }

    // A form with "Name:" and "Species:" has the nickname on the line above.
    let name_above = |head: usize| labelled(text(head.checked_sub(1)?), &["name", "nickname"]);
    let starts = heads
        .iter()
        .map(|&head| content[head - usize::from(name_above(head).is_some())]);
    let preamble = &lines[..starts.clone().next().unwrap_or_default()];
    let ends = starts.skip(1).chain([lines.len()]);
    let parts = heads.iter().zip(ends).map(|(&head, end)| {
        let (nickname, species) = heading(text(head), dex);
        Part {
            line: lines[content[head]].number,
            nickname: nickname.or_else(|| name_above(head)),
            species,
            body: lines.get(content[head] + 1..end).unwrap_or_default(),
        }
    });
    Ok((preamble, parts.collect()))
}

fn nameless(line: usize) -> SheetError {
    SheetError::At {
        line,
        field: "Name".to_owned(),
        problem: "expected a line such as \"Sparky the Pikachu\" above this one.".to_owned(),
    }
}

fn is_species(text: &str, dex: &Dex) -> bool {
    text.len() <= MAX_SPECIES_BYTES && dex.species_named(text).is_some()
}

/// The nickname and species in "Sparky the Pikachu", "Pikachu" or "Species: Pikachu".
fn heading<'a>(text: &'a str, dex: &Dex) -> (Option<&'a str>, &'a str) {
    let bold = text
        .strip_prefix("**")
        .and_then(|text| text.strip_suffix("**"));
    let text = bold.unwrap_or(text);
    let named = text
        .to_ascii_lowercase()
        .rfind(" the ")
        .map(|at| (&text[..at], &text[at + " the ".len()..]));
    match named {
        Some((nickname, species)) if is_species(species, dex) || !is_species(text, dex) => {
            (Some(nickname), species)
        }
        _ => (None, labelled(text, &["species"]).unwrap_or(text)),
    }
}

fn labelled<'a>(text: &'a str, labels: &[&str]) -> Option<&'a str> {
    let (label, value) = text.split_once([':', ' '])?;
    let is_wanted = labels
        .iter()
        .any(|wanted| wanted.eq_ignore_ascii_case(label));
    is_wanted.then(|| value.trim_start_matches([':', ' ']))
}
