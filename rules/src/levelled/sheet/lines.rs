//! What each line of Showdown's text is. Blank lines mean nothing, since pasting adds and drops them.

use super::Gender;
use super::fields::is_blank;
use crate::dex::{Dex, Species};
use crate::names;

const BULLETS: [&str; 7] = ["-", "~", "–", "—", "•", "·", "* "];
const MAX_FIELD_NAME_CHARS: usize = 24;

#[derive(Debug)]
pub(super) enum Kind<'a> {
    /// `=== Team ===`, a rule, or anything else with nothing to say.
    Decoration,
    /// `Sparky (Pikachu) (M) @ Light Ball`, with a species that the dex has by that whole name.
    Header(Header<'a>, &'a Species),
    Move(&'a str),
    Field(&'a str, &'a str),
    /// The newer export's `[Hydration] @ Lum Berry`.
    Gear {
        ability: &'a str,
        item: &'a str,
    },
    /// A title, a remark, or a header with a species that is not known.
    Other,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Header<'a> {
    pub nickname: Option<&'a str>,
    pub species: &'a str,
    pub gender: Option<Gender>,
    pub item: Option<&'a str>,
}

impl<'a> Header<'a> {
    pub fn split(line: &'a str) -> Self {
        // An item has no brackets, so an @ before one is part of the nickname.
        let (names, item) = match line
            .rsplit_once('@')
            .filter(|(_, item)| !item.contains(')') || is_blank(item.trim()))
        {
            Some((names, item)) => (names.trim(), Some(item.trim())),
            None => (line, None),
        };
        let marked = bracketed(names).and_then(|(rest, mark)| Some((rest, read_gender(mark)?)));
        let (names, gender) = marked.map_or((names, None), |(rest, gender)| (rest, Some(gender)));
        let (nickname, species) = bracketed(names).unwrap_or(("", names));
        Self {
            nickname: Some(nickname).filter(|name| !name.is_empty()),
            species,
            gender,
            item,
        }
    }

    /// Brackets may hold a form in place of a species: `Vulpix (Alolan)`, `Nidoran (F)`.
    pub fn with_species(self, dex: &'a Dex) -> Option<(Self, &'a Species)> {
        let as_form = || dex.species_named(&format!("{} {}", self.nickname?, self.species));
        let by_gender = || dex.species_named(&format!("{} {}", self.species, self.gender?));
        let found = dex.species_named(self.species).or_else(by_gender);
        (found.map(|species| (self, species))).or_else(|| {
            Some((
                Self {
                    nickname: None,
                    ..self
                },
                as_form()?,
            ))
        })
    }
}

/// What stands before the brackets that end `text`, and what stands in them.
pub(super) fn bracketed(text: &str) -> Option<(&str, &str)> {
    let (before, inside) = text.strip_suffix(')')?.rsplit_once('(')?;
    Some((before.trim(), inside.trim()))
}

pub(super) fn read_gender(text: &str) -> Option<Gender> {
    match text.to_lowercase().as_str() {
        "m" | "male" | "♂" => Some(Gender::Male),
        "f" | "female" | "♀" => Some(Gender::Female),
        "n" | "genderless" => Some(Gender::Genderless),
        _ => None,
    }
}

/// `Ability: As One (Glastrier)` has the shape of a header.
fn names_an_ability(line: &str) -> bool {
    line.ends_with(')') && (line.split_once(':')).is_some_and(|(_, value)| Dex::is_ability(value))
}

/// What follows `1.` or `2)`.
fn numbered(line: &str) -> Option<&str> {
    let rest = line.strip_prefix(|c: char| c.is_ascii_digit())?;
    Some(rest.strip_prefix(['.', ')'])?.trim())
}

/// `Move`, `Move 1` and so on.
fn is_move_slot(field: &str) -> bool {
    names::key(field).trim_end_matches(|c: char| c.is_ascii_digit()) == "move"
}

fn gear(line: &str) -> Option<Kind<'_>> {
    let (ability, item) = line.split_once('@').unwrap_or((line, ""));
    let ability = match ability.trim() {
        "" if Dex::is_held_item(item) => "",
        bracketed => bracketed.strip_prefix('[')?.strip_suffix(']')?.trim(),
    };
    // With no item, the brackets may be a title's: `[OU]`.
    let is_ability = || is_blank(ability) || Dex::is_ability(ability);
    let item = item.trim();
    (!item.is_empty() || is_ability()).then_some(Kind::Gear { ability, item })
}

pub(super) fn classify<'a>(line: &'a str, dex: &'a Dex) -> Kind<'a> {
    if !line.contains(char::is_alphanumeric) || (line.starts_with("===") && line.ends_with("===")) {
        return Kind::Decoration;
    }
    let bulleted = (BULLETS.iter().find_map(|bullet| line.strip_prefix(bullet)))
        .map(str::trim)
        .or_else(|| numbered(line).filter(|name| dex.move_named(name).is_some()));
    let header = Header::split(line);
    let is_link = line
        .rsplit(' ')
        .next()
        .is_some_and(|last| last.contains("://"));
    if (bulleted.is_none() || header.nickname.is_some())
        && !is_link
        && let Some((header, species)) = header.with_species(dex)
        && !names_an_ability(line)
    {
        return Kind::Header(header, species);
    }
    if let Some(gear) = gear(line) {
        return gear;
    }
    let is_field_name = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && name.chars().count() <= MAX_FIELD_NAME_CHARS
            && !name.contains(['(', '@'])
    };
    let field = line
        .split_once(':')
        .filter(|(name, value)| is_field_name(name) && !value.starts_with("//"));
    // An older export says what the nature does: `Modest Nature (+SAtk, -Atk)`.
    let nature = (bracketed(line).map_or(line, |(before, _)| before))
        .rsplit_once(' ')
        .filter(|(_, last)| names::key(last) == "nature");
    match (field, nature, bulleted) {
        (Some((name, value)), ..)
            if is_move_slot(name) && !value.trim().starts_with(char::is_numeric) =>
        {
            Kind::Move(value.trim())
        }
        (Some((name, value)), ..) => Kind::Field(name.trim(), value.trim()),
        _ if is_link => Kind::Decoration,
        (_, Some((nature, _)), _) if nature.split(' ').count() < 5 => {
            Kind::Field("Nature", nature.trim())
        }
        // A nature as the lines of a grid: `+Offense -Special`.
        _ if line.starts_with(['+', '-']) && line.contains('+') => Kind::Field("Nature", line),
        (.., Some(name)) => Kind::Move(name),
        _ if names::key(line) == "moves" => Kind::Decoration,
        _ if ["shiny", "gigantamax"].contains(&&*names::key(line)) => Kind::Field(line, "Yes"),
        // Copying from a web page drops its bullets.
        _ if dex.move_named(line).is_some() => Kind::Move(line),
        _ => Kind::Other,
    }
}
