//! `/dex`: species, moves, abilities, items, statuses, types and rules, as this campaign plays them.

use std::collections::HashSet;

use itertools::Itertools;
use strum::IntoEnumIterator;
use tallgrass_rules::dex::{Dex, Species};
use tallgrass_rules::names;
use tallgrass_rules::ruleset::Card;
use tallgrass_rules::types::{Effectiveness, Type, Typing};

use crate::model::{Block, Message};
use crate::referee::Result;
use crate::referee::collection::bag;
use crate::referee::context::{Context, Reading, Writing};
use crate::referee::error::refuse;

/// Everything that `/dex` knows by name. A name can stand for several, as Psychic does.
pub fn all_names(cx: &Context<Reading>, dex: &Dex) -> Vec<String> {
    let topics = cx
        .rules()
        .info()
        .topics
        .iter()
        .map(|topic| topic.name.to_owned());
    let species = dex.all_species().map(|species| species.name.clone());
    let moves = dex.all_moves().map(|data| data.name.clone());
    let items = bag::catalogue(cx).into_iter().map(|item| item.name);
    let types = Type::iter().map(|kind| kind.to_string());
    let known = topics
        .chain(species)
        .chain(moves)
        .chain(items)
        .chain(types)
        .unique()
        .collect_vec();
    let keys: HashSet<_> = known.iter().map(|name| names::key(name)).collect();
    let terms = cx
        .rules()
        .terms(dex)
        .filter(|term| !keys.contains(&names::key(term)));
    known
        .into_iter()
        .chain(terms.unique().map(str::to_owned))
        .collect()
}

pub async fn look_up(cx: &mut Context<Reading>, typed: &str) -> Result {
    let (rules, dex) = (cx.rules(), cx.dex().await?);
    let name = entry_name(cx, &dex, typed)?;
    let item = bag::catalogue(cx)
        .into_iter()
        .find(|item| item.name == name);
    // Of what a bag can have, it is no news that a Pokémon cannot use it.
    let terms = match item {
        Some(_) if !rules.is_worth_holding(&name) => Vec::new(),
        _ => rules.term_cards(&dex, &name),
    };
    let topic = rules.info().topics.iter().find(|topic| topic.name == name);
    let cards = [
        dex.species_named(&name)
            .map(|_| rules.species_card(&dex, &name))
            .transpose()?,
        dex.move_named(&name)
            .map(|_| rules.move_card(&dex, &name))
            .transpose()?,
        item.map(|item| Card::new(&item.name).section("Item", rules.describe_item(&item))),
        name.parse().ok().map(type_card),
        topic.map(|topic| Card::new(topic.name).section("", topic.text)),
    ];
    let cards = cards.into_iter().flatten().chain(terms);
    cx.whisper(Message {
        blocks: cards.map(Block::Card).collect(),
        ..Message::default()
    })
}

fn entry_name(cx: &Context<Reading>, dex: &Dex, typed: &str) -> Result<String> {
    if let Some(species) = dex.species_named(typed) {
        return Ok(species.name.clone());
    }
    if let Ok(number) = typed.trim().trim_start_matches('#').parse() {
        return Ok(numbered(dex, number)?.name.clone());
    }
    let known = all_names(cx, dex);
    let by_alias = |missing| dex.move_named(typed).map(|data| &data.name).ok_or(missing);
    let found = names::find("entry in the dex", typed, &known, |name| name);
    Ok(found.or_else(by_alias)?.clone())
}

/// The species with that national number, and not a form of it or homebrew with its picture.
fn numbered(dex: &Dex, number: u32) -> Result<&Species> {
    let builtin = Dex::builtin();
    let mut all = builtin
        .all_species()
        .filter(|species| species.form_of.is_none());
    let found = all.find(|species| u32::from(species.number) == number);
    match found.and_then(|species| dex.species_named(&species.name)) {
        Some(species) => Ok(species),
        None => refuse!("No species has the national number {number}."),
    }
}

/// `/move` outside a battle: the move as the author's party knows it, else as the dex has it.
pub async fn show_move(cx: &mut Context<Writing>, typed: &str) -> Result {
    let party = cx.tx.party(cx.owner(&cx.me)).await?;
    let known = party.iter().find_map(|pokemon| {
        let slot = pokemon
            .sheet
            .profile()
            .moves
            .iter()
            .position(|name| names::key(name) == names::key(typed))?;
        pokemon.sheet.known_move_card(slot)
    });
    let card = match known {
        Some(card) => card,
        None => cx.rules().move_card(&cx.dex().await?, typed)?,
    };
    let hint = Block::Text("You are not in a battle here, so this only shows the move.".to_owned());
    cx.whisper(Message::from(card).and(hint))
}

fn type_card(kind: Type) -> Card {
    let matchups = |effectiveness: &dyn Fn(Type) -> Effectiveness, labels: [&str; 3]| {
        let grades = [
            Effectiveness::Steps(1),
            Effectiveness::Steps(-1),
            Effectiveness::Immune,
        ];
        let line = |(grade, label)| {
            let types = Type::iter()
                .filter(|&other| effectiveness(other) == grade)
                .join(", ");
            (!types.is_empty()).then(|| format!("{label} {types}"))
        };
        grades.into_iter().zip(labels).filter_map(line).join("\n")
    };
    let attacking = matchups(
        &|other| kind.against(Typing(other, None)),
        ["Strong against", "Weak against", "Useless against"],
    );
    let defending = matchups(
        &|other| other.against(Typing(kind, None)),
        ["Hurt more by", "Resists", "Immune to"],
    );
    Card {
        kind: Some(kind),
        ..Card::new(format!("{kind} type"))
    }
    .section("Its moves", attacking)
    .section("Its Pokémon", defending)
}
