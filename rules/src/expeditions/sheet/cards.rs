//! Sheets, species and moves as reference cards, in lines short enough for a phone.

use itertools::Itertools;

use super::text::dots;
use super::{Move, Own, Pool, Profile, Rating, Ratings, Sheet, SpecialDefense};
use crate::dex::{Dex, MoveData, Species, sprite_number};
use crate::effects::{Action, Units, meaning};
use crate::expeditions::battle::Expeditions;
use crate::ruleset::Card;

const SEPARATOR: &str = " · ";

pub fn of_sheet(sheet: &Sheet) -> Card {
    let nature = sheet
        .nature
        .map_or("Nature unknown".to_owned(), |nature| nature.to_string());
    let scores = |ratings: Ratings| {
        let scored = ratings
            .iter()
            .map(|rating| (rating.into(), sheet.score(rating)));
        scored.collect::<Vec<(&str, u8)>>()
    };
    let listed = |scores: Vec<(&str, u8)>| {
        let known = scores.into_iter().filter(|(_, score)| *score > 0);
        known
            .map(|(name, score)| format!("{name} {score}"))
            .join(SEPARATOR)
    };
    let mut skills = scores(Rating::SKILLS);
    skills.extend(
        sheet
            .custom_skills
            .iter()
            .map(|(name, score)| (name.as_str(), *score)),
    );
    let about = format!(
        "{} · {} · {nature}\nHP {} · DEF {} · SDEF {}\n{}",
        sheet.typing,
        sheet.rank,
        sheet.max_hp(),
        sheet.defense(),
        sheet.special_defense(SpecialDefense::default()),
        listed(scores(
            Rating::Will | Rating::Confidence | Rating::Happiness | Rating::Loyalty
        )),
    );
    let card = Card {
        kind: Some(sheet.typing.0),
        number: Some(sprite_number(&sheet.species, sheet.number)).filter(|&number| number > 0),
        image: sheet.image.clone(),
        ..Card::new(sheet.title())
    };
    let card = card
        .section("Pokémon", about)
        .section(
            "Attributes",
            attributes(|rating| (sheet.score(rating), sheet.cap(rating))),
        )
        .section("Social", listed(scores(Rating::SOCIAL)))
        .section("Skills", listed(skills));
    sheet.moves.iter().fold(card, |card, known| {
        let is_plain = known.effects.is_empty() && known.ruling.is_none();
        let effects = (!is_plain).then(|| effects(known));
        card.section(
            &known.name,
            [figures(known, Some(sheet))]
                .into_iter()
                .chain(effects)
                .join("\n"),
        )
    })
}

pub fn of_species(dex: &Dex, species: &Species) -> Card {
    let profile = Profile::of(dex, species);
    let start = |rating: Rating| {
        (
            profile.start[rating as usize],
            profile.caps[rating as usize],
        )
    };
    let evolutions = dex.evolutions(species);
    let card = Card {
        kind: Some(species.typing.0),
        number: Some(sprite_number(&species.name, species.number)).filter(|&number| number > 0),
        ..Card::new(&species.name)
    };
    let card = card
        .section(
            "Species",
            format!("{} · Base HP {}", species.typing, profile.base_hp),
        )
        .section("Attributes", attributes(start))
        .section(
            "Evolves from",
            species.evolves_from.clone().unwrap_or_default(),
        )
        .section(
            "Evolves into",
            evolutions.iter().map(|next| &next.name).join(", "),
        );
    profile
        .moves
        .chunk_by(|a, b| a.0 == b.0)
        .fold(card, |card, moves| {
            card.section(
                format!("{} moves", moves[0].0),
                moves.iter().map(|(_, name)| name).join(", "),
            )
        })
}

/// With its `owner`, each pool also shows how many dice it comes to.
pub fn of_move(known: &Move, owner: Option<&Sheet>) -> Card {
    let card = Card {
        kind: Some(known.kind),
        ..Card::new(&known.name)
    };
    card.section("Move", figures(known, owner))
        .section("Special Effects", effects(known))
}

/// A move as the dex has it, and the imported text that it does not follow, if there is one.
pub fn of_entry(dex: &Dex, data: &MoveData) -> Card {
    let own = Own::of_move(dex, data).unwrap_or_else(|| Own::new(Move::convert(data), None));
    let remark = (own.unrun).map(|text| format!("The imported text is not what is run: {text}"));
    of_move(&own.figures, None).section("Plays by our own meaning", remark.unwrap_or_default())
}

fn attributes(score_and_cap: impl Fn(Rating) -> (u8, u8)) -> String {
    let row = |rating| {
        let (score, cap) = score_and_cap(rating);
        // Phones have these two dots, and many lack the sheet's own.
        let dots = dots(score, cap, cap).replace('⬤', "●").replace('⭘', "○");
        format!("{dots} {rating} {score}")
    };
    Rating::ATTRIBUTES.iter().map(row).join("\n")
}

fn figures(known: &Move, owner: Option<&Sheet>) -> String {
    let pool = |label: &str, pool: Pool| {
        let dice = owner.map(|sheet| format!(" ({}d6)", pool.dice(|rating| sheet.score(rating))));
        (pool != Pool::NONE).then(|| format!("{label} {pool}{}", dice.unwrap_or_default()))
    };
    let signed = |label: &str, by: i8| (by != 0).then(|| format!("{label} {by:+}"));
    let figures = [
        pool("To-Hit", known.to_hit),
        pool("Damage", known.damage),
        signed("Accuracy", known.accuracy),
        signed("Priority", known.priority),
    ];
    format!(
        "{} · {} · {}\n{}",
        known.kind,
        known.sort,
        known.target,
        figures.iter().flatten().join(SEPARATOR)
    )
}

fn effects(known: &Move) -> String {
    let run = known
        .effects
        .iter()
        .copied()
        .filter(Expeditions::runs)
        .collect_vec();
    let meanings = run.iter().filter_map(|effect| match effect.action {
        Action::Start(kind) => Some(format!("{kind}: {}.", meaning::in_dice(kind))),
        _ => None,
    });
    let written = super::wording::write(&run, known.for_ruling().as_deref());
    std::iter::once(written)
        .chain(meanings.unique())
        .chain(known.lacks().map(|extra| extra.absence()))
        .join("\n")
}
