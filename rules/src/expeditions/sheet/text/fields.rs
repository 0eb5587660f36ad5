//! Cuts one Pokémon's lines into labelled values.

use std::fmt;

use itertools::Itertools;

use super::markup::Line;
use super::values::{is_dot, is_in_row, is_score};
use crate::expeditions::sheet::Rating;
use crate::names;
use crate::ruleset::SheetError;
use crate::types::Type;

const MAX_MOVES: usize = 20;
/// No row of a sheet comes near this. Special Effects is not cut into words.
const MAX_ROW_WORDS: usize = 200;
const GAPS: [char; 4] = [' ', ':', '|', '*'];
pub const BLANK_SKILL: &str = "???";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Label {
    PrimaryType,
    SecondaryType,
    Hp,
    Defense,
    SpecialDefense,
    Rank,
    Nature,
    Image,
    Rating(Rating),
    Move,
    Type,
    Sort,
    ToHit,
    Damage,
    Accuracy,
    Priority,
    Target,
    Effects,
}

impl Label {
    /// Reads a label in any case and spelling that sheets use. `Nature` is the nature, not the skill.
    pub fn named(name: &str) -> Option<Self> {
        Some(match names::key(name).as_str() {
            "primarytype" | "type1" => Self::PrimaryType,
            "secondarytype" | "type2" => Self::SecondaryType,
            "hp" | "maxhp" => Self::Hp,
            "def" | "defense" | "defence" => Self::Defense,
            "sdef" | "spdef" | "specialdefense" | "specialdefence" => Self::SpecialDefense,
            "rank" => Self::Rank,
            "nature" => Self::Nature,
            "image" => Self::Image,
            "move" => Self::Move,
            "type" => Self::Type,
            "sort" | "category" => Self::Sort,
            "tohit" => Self::ToHit,
            "damage" => Self::Damage,
            "accuracy" => Self::Accuracy,
            "priority" => Self::Priority,
            "target" => Self::Target,
            "specialeffects" | "specialeffect" | "effects" | "effect" => Self::Effects,
            key => Self::Rating(Rating::keyed(key)?),
        })
    }

    pub fn is_of_move(self) -> bool {
        use Label::*;
        matches!(
            self,
            Move | Type | Sort | ToHit | Damage | Accuracy | Priority | Target | Effects
        )
    }

    /// Whether it can be the first thing under a Pokémon's name.
    pub(super) fn opens_sheet(self) -> bool {
        !self.is_of_move() || self == Self::Type
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::PrimaryType => "Primary Type",
            Self::SecondaryType => "Secondary Type",
            Self::Hp => "HP",
            Self::Defense => "DEF",
            Self::SpecialDefense => "SDEF",
            Self::Rank => "Rank",
            Self::Nature => "Nature",
            Self::Image => "Image",
            Self::Rating(rating) => rating.into(),
            Self::Move => "Move",
            Self::Type => "Type",
            Self::Sort => "Sort",
            Self::ToHit => "To-Hit",
            Self::Damage => "Damage",
            Self::Accuracy => "Accuracy",
            Self::Priority => "Priority",
            Self::Target => "Target",
            Self::Effects => "Special Effects",
        })
    }
}

#[derive(Debug, Clone)]
pub struct Field<L = Label> {
    pub line: usize,
    pub label: L,
    pub value: String,
}

impl<L: fmt::Display> Field<L> {
    pub fn error(&self, problem: impl Into<String>) -> SheetError {
        SheetError::At {
            line: self.line,
            field: self.label.to_string(),
            problem: problem.into(),
        }
    }

    pub fn has_room_after(&self, moves: usize) -> Result<(), SheetError> {
        match moves {
            ..MAX_MOVES => Ok(()),
            _ => Err(self.error(format!("a sheet can have at most {MAX_MOVES} moves."))),
        }
    }
}

#[derive(Debug, Default)]
pub struct Fields {
    pub stats: Vec<Field>,
    pub custom_skills: Vec<Field<String>>,
    /// Each starts with its `Move` field.
    pub moves: Vec<Vec<Field>>,
    /// The moves that a list names, whether or not they have a block too.
    pub listed: Vec<Field>,
    /// The numbers of the lines with something that is no field.
    pub unread: Vec<usize>,
}

/// A word, and where it ends in its line.
type Word<'a> = (&'a str, usize);

fn after_bullet(text: &str) -> Option<&str> {
    ["- ", "> ", "• "]
        .iter()
        .find_map(|it| text.strip_prefix(it))
}

/// What follows the label in `Moves: Scratch, Ember`, which may be nothing.
fn after_moves_label(text: &str) -> Option<&str> {
    let (label, end) = words(text).next()?;
    let names = text[end..].trim_start_matches('*');
    let is_list = names.is_empty() || names.starts_with(':') || names.contains(',');
    // "Moves: 3/4" and "Moves: (Insight + 2)" say how many.
    let is_list = is_list
        && !names
            .trim_start_matches(GAPS)
            .starts_with(|c: char| c == '(' || c.is_numeric());
    (label.eq_ignore_ascii_case("moves") && is_list).then_some(names)
}

/// Splits at spaces, colons and bars, and where a row of dots starts or ends.
fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    let is_gap = |c: char| GAPS.contains(&c);
    let is_mark = |c: char| !c.is_ascii() && is_dot(c);
    let mut end = text.len() - after_bullet(text).unwrap_or(text).len();
    std::iter::from_fn(move || {
        let rest = text[end..].trim_start_matches(is_gap);
        let dots = is_mark(rest.chars().next()?);
        let ends_word = |c: char| is_gap(c) || if dots { !is_in_row(c) } else { is_mark(c) };
        let length = rest.find(ends_word).unwrap_or(rest.len());
        end = text.len() - rest.len() + length;
        Some((&rest[..length], end))
    })
}

/// The label that `words` start with, and how many of them it takes.
fn label_at(words: &[Word]) -> Option<(Label, usize)> {
    let is_wordy =
        |word: &str| word.len() < 20 && word.starts_with(|c: char| c.is_ascii_alphanumeric());
    let pair = match words {
        [(first, _), (second, _), ..] if is_wordy(first) && is_wordy(second) => {
            Label::named(&format!("{first}{second}"))
        }
        _ => None,
    };
    let single = || {
        Label::named(
            words
                .first()
                .map(|word| word.0)
                .filter(|word| is_wordy(word))?,
        )
    };
    let (label, length) = pair
        .map(|label| (label, 2))
        .or_else(|| Some((single()?, 1)))?;
    let is_skill = label == Label::Nature && words.get(1).is_some_and(|word| is_score(word.0));
    Some((
        if is_skill {
            Label::Rating(Rating::Nature)
        } else {
            label
        },
        length,
    ))
}

pub fn opening_label(text: &str) -> Option<Label> {
    Some(label_at(&words(text).take(2).collect::<Vec<_>>())?.0)
}

/// The text from a label's end to the `next` label, without the bold marks of either.
fn value(text: &str, from: usize, next: Option<&Word>) -> String {
    let value = match next {
        Some(&next) => text[from..start(next)].trim_end_matches(GAPS),
        None => text[from..].trim_end_matches([' ', '|']),
    };
    value.trim_start_matches(GAPS).to_owned()
}

fn start(word: Word) -> usize {
    word.1 - word.0.len()
}

impl Fields {
    pub fn of(lines: &[Line]) -> Result<Self, SheetError> {
        let mut fields = Self::default();
        let mut rest = lines;
        let mut in_list = false;
        while let [line, after @ ..] = rest {
            rest = after;
            if line.is_rule() {
                continue;
            }
            let words: Vec<Word> = words(&line.text).take(MAX_ROW_WORDS).collect();
            let opening = label_at(&words).map(|(label, _)| label);
            let item = after_bullet(&line.text).filter(|_| in_list && opening.is_none());
            let listed = after_moves_label(&line.text).or(item);
            in_list = listed.is_some();
            let last = fields
                .moves
                .last_mut()
                .unwrap_or(&mut fields.stats)
                .last_mut();
            if let Some(names) = listed {
                fields.list_row(line, names)?;
            } else if let Some(waiting) =
                last.filter(|last| last.value.is_empty() && opening.is_none())
            {
                // A table's cells can land on lines of their own.
                waiting.value.clone_from(&line.text);
            } else if opening == Some(Label::Move) || !fields.moves.is_empty() {
                fields.move_row(line, &words)?;
            } else {
                fields.stat_row(line, &words)?;
            }
            rest = &rest[fields.continue_effects(line, rest)..];
        }
        Ok(fields)
    }

    fn stat_row(&mut self, line: &Line, mut words: &[Word]) -> Result<(), SheetError> {
        let scores = |words: &[Word]| words.iter().take_while(|word| is_score(word.0)).count();
        while let Some(&first) = words.first() {
            let known = self.stat_label(words);
            let named_by = known.map_or_else(
                || words.iter().take_while(|word| !is_score(word.0)).count(),
                |known| known.1,
            );
            let (name, after) = words.split_at(named_by);
            let length = match (known, scores(after)) {
                (Some((Label::Image, _)), _) => after.len(),
                (Some((Label::Rating(_), _)) | None, dots @ 1..) => dots,
                _ => (1..after.len())
                    .find(|&at| self.stat_label(&after[at..]).is_some())
                    .unwrap_or(after.len()),
            };
            let from = name.last().map_or(start(first), |word| word.1);
            words = &after[length..];
            let value = value(&line.text, from, words.first());
            let name = &line.text[start(first)..from];
            let among_skills = self
                .stats
                .iter()
                .any(|field| matches!(field.label, Label::Rating(r) if Rating::SKILLS.contains(r)));
            match known {
                Some((label, _)) => push(
                    &mut self.stats,
                    Field {
                        line: line.number,
                        label,
                        value,
                    },
                )?,
                None if name == BLANK_SKILL => {}
                None if among_skills && length > 0 && !name.is_empty() => {
                    self.custom_skills.push(Field {
                        line: line.number,
                        label: name.to_owned(),
                        value,
                    });
                }
                None => self.unread.push(line.number),
            }
        }
        Ok(())
    }

    /// A label that is already taken starts a custom skill's name, as in "Nature Lore".
    fn stat_label(&self, words: &[Word]) -> Option<(Label, usize)> {
        let (label, length) = label_at(words).filter(|(label, _)| label.opens_sheet())?;
        let label = if label == Label::Type {
            Label::PrimaryType
        } else {
            label
        };
        let is_taken = self.stats.iter().any(|field| field.label == label);
        let has_score = words.get(length).is_some_and(|word| is_score(word.0));
        (!is_taken || has_score).then_some((label, length))
    }

    fn list_row(&mut self, line: &Line, names: &str) -> Result<(), SheetError> {
        let names = names
            .split([',', ';', '/', '|'])
            .map(|name| name.trim_matches(GAPS));
        for name in names.filter(|name| !name.is_empty()) {
            let field = Field {
                line: line.number,
                label: Label::Move,
                value: name.to_owned(),
            };
            field.has_room_after(self.listed.len())?;
            self.listed.push(field);
        }
        Ok(())
    }

    fn move_row(&mut self, line: &Line, mut words: &[Word]) -> Result<(), SheetError> {
        let move_label = |words: &[Word]| label_at(words).filter(|(label, _)| label.is_of_move());
        if move_label(words).is_none() {
            self.unread.push(line.number);
        }
        while let Some((label, length)) = move_label(words) {
            let (name, after) = words.split_at(length);
            let next = match label {
                Label::Effects => None,
                Label::Move => end_of_name(after),
                _ => (1..after.len()).find(|&at| move_label(&after[at..]).is_some()),
            };
            words = &after[next.unwrap_or(after.len())..];
            let field = Field {
                line: line.number,
                label,
                value: value(&line.text, name[length - 1].1, words.first()),
            };
            if label == Label::Move {
                field.has_room_after(self.moves.len())?;
                self.moves.push(Vec::new());
            }
            if let Some(block) = self.moves.last_mut() {
                push(block, field)?;
            }
        }
        Ok(())
    }

    /// Adds the lines that carry on a Special Effects begun on `line`, and says how many they were.
    /// Past a blank line, they must be closed by a rule: otherwise they are the next title.
    fn continue_effects(&mut self, line: &Line, rest: &[Line]) -> usize {
        let Some([earlier @ .., effects]) = self.moves.last_mut().map(Vec::as_mut_slice) else {
            return 0;
        };
        if effects.label != Label::Effects || effects.line != line.number {
            return 0;
        }
        let is_prose = |line: &&Line| match opening_label(&line.text)
            .filter(|label| label.is_of_move())
        {
            Some(label) => label != Label::Move && earlier.iter().any(|field| field.label == label),
            None => !line.is_rule(),
        };
        let mut count = rest.iter().take_while(is_prose).count();
        if !rest.get(count).is_some_and(Line::is_rule) {
            let numbers = std::iter::once(line)
                .chain(&rest[..count])
                .map(|line| line.number);
            count = numbers
                .tuple_windows()
                .take_while(|(above, below)| *below <= above + 1)
                .count();
        }
        for line in &rest[..count] {
            effects.value.push('\n');
            effects.value += &line.text;
        }
        count
    }
}

/// Where the Type label follows a move's name, which may itself hold that word: "Reflect Type".
fn end_of_name(words: &[Word]) -> Option<usize> {
    let mut labels =
        (1..words.len().saturating_sub(1)).filter(|&at| words[at].0.eq_ignore_ascii_case("type"));
    let before_a_type = labels
        .clone()
        .find(|at| words[at + 1].0.parse::<Type>().is_ok());
    before_a_type.or_else(|| labels.next_back())
}

fn push(fields: &mut Vec<Field>, field: Field) -> Result<(), SheetError> {
    if let Some(first) = fields.iter().find(|other| other.label == field.label) {
        let line = first.line;
        return Err(field.error(format!(
            "it was already given on line {line}. Is a name or a Move line missing?"
        )));
    }
    fields.push(field);
    Ok(())
}
