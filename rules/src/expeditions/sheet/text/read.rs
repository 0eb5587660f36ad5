//! Makes sheets of the fields that were found.

use itertools::Itertools;

use super::fields::{Field, Fields, Label};
use super::split::{Part, split};
use super::values::{DERIVED, assign, one_of, score, target, whole_number};
use crate::dex::Dex;
use crate::effects::{Action, Category, Flag, Flags, Target};
use crate::expeditions::sheet::convert::MAX_PRIORITY;
use crate::expeditions::sheet::moves::MAX_ACCURACY;
use crate::expeditions::sheet::wording::Dialect;
use crate::expeditions::sheet::{
    Move, Pool, Profile, Rank, Rating, Ratings, Sheet, SpecialDefense,
};
use crate::names;
use crate::ruleset::{Imported, SheetError, pasted};
use crate::types::{Type, Typing};

const MAX_CUSTOM_SKILLS: usize = 8;

pub fn read(text: &str, dex: &Dex) -> Result<Vec<Imported<Sheet>>, SheetError> {
    let lines = super::lines(text);
    let (preamble, parts) = split(&lines, dex)?;
    let mut team: Vec<_> = parts
        .iter()
        .map(|part| read_sheet(part, dex))
        .try_collect()?;
    let preamble = preamble.iter().filter(|line| !line.is_rule());
    let preamble = preamble
        .map(|line| (line.number, &*line.text))
        .collect_vec();
    if let Some(first) = team.first_mut() {
        first.notes.extend(pasted::note_on_preamble(&preamble));
    }
    Ok(team)
}

fn read_sheet(part: &Part, dex: &Dex) -> Result<Imported<Sheet>, SheetError> {
    let error = |field: &dyn std::fmt::Display, problem: String| SheetError::At {
        line: part.line,
        field: field.to_string(),
        problem,
    };
    let fields = Fields::of(part.body)?;
    let given = |label: Label| fields.stats.iter().find(|field| field.label == label);
    let mut notes = Vec::new();

    let known = dex.species_named(part.species);
    let mut sheet = match known {
        Some(species) => Sheet::untrained(species, &Profile::of(dex, species), Rank::Starter),
        None => {
            let name =
                names::check(part.species).map_err(|bad| error(&"Species", bad.to_string()))?;
            let advice = dex.species(name).map_or_else(
                |missing| missing.to_string(),
                |near| format!("Did you mean {}?", near.name),
            );
            notes.push(format!(
                "{name} is not in the dex, so it has no sprite and cannot learn or evolve. {advice}"
            ));
            Sheet::blank(name, Typing(Type::Typeless, None))
        }
    };
    if let Some(nickname) = part.nickname {
        sheet.name = names::check(nickname)
            .map_err(|bad| error(&"Name", bad.to_string()))?
            .to_owned();
    }
    if given(Label::PrimaryType).is_some() {
        sheet.typing.1 = None;
    }
    for field in &fields.stats {
        assign(&mut sheet, field.label, &field.value).map_err(|problem| field.error(problem))?;
    }

    let without_dex = [Label::PrimaryType, Label::Hp]
        .into_iter()
        .filter(|_| known.is_none());
    let mut required = Rating::ATTRIBUTES
        .iter()
        .map(Label::Rating)
        .chain([Label::Rank])
        .chain(without_dex);
    if let Some(label) = required.find(|&label| given(label).is_none()) {
        let example = match label {
            Label::Rank => "Beginner",
            Label::PrimaryType => "Grass",
            Label::Hp => "5",
            _ => "●●○○",
        };
        let name = &sheet.name;
        return Err(error(
            &label,
            format!("{name}'s sheet lacks it. Add a line such as \"{label} {example}\"."),
        ));
    }
    if known.is_none() {
        sheet.base_hp = sheet
            .max_hp()
            .saturating_sub(sheet.scores[Rating::Vitality]);
    }
    sheet.derive_what_agrees();
    let is_marked =
        given(Label::SpecialDefense).is_some_and(|field| field.value.ends_with(DERIVED));
    if is_marked && sheet.special_defense(SpecialDefense::Special) == sheet.scores[Rating::Special]
    {
        sheet.written.special_defense = None;
    }

    sheet.custom_skills = custom_skills(&fields.custom_skills)?;
    for block in &fields.moves {
        let known = read_move(block, dex)?;
        if sheet.slot_of(&known.name).is_some() {
            return Err(block[0].error(format!("{} is on the sheet twice.", known.name)));
        }
        sheet.moves.push(known);
    }
    for name in &fields.listed {
        if sheet.slot_of(&name.value).is_none() {
            let known = read_move(std::slice::from_ref(name), dex)?;
            if sheet.slot_of(&known.name).is_none() {
                name.has_room_after(sheet.moves.len())?;
                sheet.moves.push(known);
            }
        }
    }
    if sheet.moves.is_empty() {
        let problem = format!(
            "{}'s sheet has no moves. Add a block that starts like \"Move Tackle\".",
            sheet.name
        );
        return Err(error(&Label::Move, problem));
    }

    let left_out: Ratings = (Rating::SOCIAL | Rating::SKILLS)
        .iter()
        .filter(|&r| given(Label::Rating(r)).is_none())
        .collect();
    if !left_out.is_empty() {
        notes.push(format!(
            "Not on the sheet, so left at the least: {}.",
            left_out.iter().join(", ")
        ));
    }
    if !fields.unread.is_empty() {
        let shown = fields.unread.iter().dedup().take(10).join(", ");
        notes.push(format!(
            "Lines with text that is no part of a sheet, and was skipped: {shown}."
        ));
    }
    notes.extend(sheet.warnings(dex));
    Ok(Imported { sheet, notes })
}

fn custom_skills(fields: &[Field<String>]) -> Result<Vec<(String, u8)>, SheetError> {
    let skill = |(place, field): (usize, &Field<String>)| {
        let name = names::check(&field.label).map_err(|bad| SheetError::At {
            line: field.line,
            field: "Skill".to_owned(),
            problem: bad.to_string(),
        })?;
        if place == MAX_CUSTOM_SKILLS {
            return Err(field.error(format!(
                "a sheet can have at most {MAX_CUSTOM_SKILLS} skills of its own."
            )));
        }
        let (dots, _) =
            score(&field.value, 0..=Rating::DOTS).map_err(|problem| field.error(problem))?;
        Ok((name.to_owned(), dots))
    };
    fields.iter().enumerate().map(skill).collect()
}

/// `block` starts with the move's name. A name alone stands for the dex's move.
fn read_move(block: &[Field], dex: &Dex) -> Result<Move, SheetError> {
    let head = &block[0];
    let name = names::check(&head.value).map_err(|bad| head.error(bad.to_string()))?;
    if block.len() == 1 {
        let data = dex
            .listed_move(name)
            .map_err(|missing| head.error(missing.to_string()))?;
        return Ok(Move::of(dex, data));
    }
    let given = |label: Label| block.iter().find(|field| field.label == label);
    let required = |label: Label| {
        let lacking = Field {
            label,
            ..head.clone()
        };
        given(label).ok_or_else(|| lacking.error(format!("{name}'s block lacks it.")))
    };
    fn parsed<T>(
        field: &Field,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<T, SheetError> {
        parse(&field.value).map_err(|problem| field.error(problem))
    }
    let pool = |value: &str| match names::key(value).as_str() {
        "" | "none" | "na" => Ok(Pool::NONE),
        _ => value.parse().map_err(|bad| format!("{bad}.")),
    };
    let figure = |label, most: i32| {
        given(label).map_or(Ok(0), |field| {
            parsed(field, |value| whole_number(value, -most..=most))
        })
    };

    let kind = parsed(required(Label::Type)?, one_of)?;
    let sort = parsed(required(Label::Sort)?, one_of)?;
    let data = dex.move_named(name);
    let mut known = Move {
        name: data.map_or(name, |data| &data.name).to_owned(),
        kind,
        sort,
        to_hit: parsed(required(Label::ToHit)?, pool)?,
        damage: match given(Label::Damage) {
            None if sort == Category::Support => Pool::NONE,
            _ => parsed(required(Label::Damage)?, pool)?,
        },
        accuracy: figure(Label::Accuracy, MAX_ACCURACY.into())?,
        priority: figure(Label::Priority, MAX_PRIORITY.into())?,
        target: given(Label::Target).map_or(Ok(Target::Foe), |field| parsed(field, target))?,
        flags: Flags::empty(),
        effects: Vec::new(),
        ruling: None,
    };
    if let Some(field) = given(Label::Effects) {
        known
            .read_effects(&field.value, Dialect::Anyones)
            .map_err(|problem| field.error(problem))?;
    }
    known.flags = data.map_or_else(|| Flag::usual(known.sort, known.target), |data| data.flags);

    if sort == Category::Support && known.damage != Pool::NONE {
        return Err(required(Label::Damage)?
            .error("a Support move does none. Write 0, or change its Sort."));
    }
    if known.to_hit == Pool::NONE && !known.has(Action::NeverMiss) {
        return Err(required(Label::ToHit)?
            .error("expected a pool such as Dex+Brawl, or High Accuracy among its effects."));
    }
    Ok(known)
}
