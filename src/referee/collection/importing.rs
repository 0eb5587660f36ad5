//! `/sheet import`. The text is read as heavy work, and its sheets are then stored all at once.

use std::collections::HashMap;

use itertools::Itertools;
use tallgrass_rules::battle::MAX_TEAM;
use tallgrass_rules::names;
use tallgrass_rules::ruleset::{Card, Imported, Rules, Sheet};

use super::{keeping, sheets, submitting};
use crate::model::{Block, File, Message};
use crate::referee::campaign::rulings;
use crate::referee::context::{Context, Reading, Writing};
use crate::referee::error::refuse;
use crate::referee::job::{Task, task};
use crate::referee::text::counted;
use crate::referee::{ImportOptions, Person, Result, people, secrets};
use crate::store::{Cause, Owner, Standing};

/// A report on more Pokémon than this is a summary and a file.
const MOST_LISTED: usize = 12;

/// What became of one sheet.
struct Line {
    name: String,
    outcome: String,
    notes: Vec<String>,
}

pub async fn read(
    cx: &mut Context<Reading>,
    text: &str,
    options: ImportOptions,
    player: Option<Person>,
) -> Result<Task<Writing>> {
    let (rules, dex) = (cx.rules(), cx.dex().await?);
    cx.tx.let_go().await?;
    let sheets = rules.read(text, &dex)?;
    Ok(task!(|cx| store_sheets(
        cx, rules, sheets, &options, player
    )
    .await))
}

async fn store_sheets(
    cx: &mut Context<Writing>,
    rules: Rules,
    sheets: Vec<Imported<Sheet>>,
    options: &ImportOptions,
    player: Option<Person>,
) -> Result {
    if rules != cx.rules() {
        refuse!("The campaign has just changed games, so nothing was imported.");
    }
    let rival = (!options.rival.is_empty()).then(|| names::check(&options.rival));
    let rival = rival.transpose()?;
    let trainer = match &player {
        Some(player) => people::enrol(cx, player).await?,
        None => cx.me.clone(),
    };
    if player.is_some() {
        secrets::require_charge_of(cx, Some(trainer.id)).await?;
    }
    let owner = match options.is_for_staff() {
        true => Owner::staff(cx.campaign.id, rules),
        false => cx.owner(&trainer),
    };
    let mut collection = keeping::collection(cx, owner).await?;
    let peers = || (collection.listed.iter()).filter(|one| one.rival.as_deref() == rival);
    let mut team_size = peers().count();
    let by_name: HashMap<_, _> = peers().map(|one| (&one.name, one.id)).collect();
    let to_replace = |new: &Imported<Sheet>| by_name.get(&new.sheet.profile().name).copied();
    let replaced = sheets
        .iter()
        .map(|new| to_replace(new).filter(|_| options.replace))
        .collect_vec();
    collection.require_room(replaced.iter().filter(|id| id.is_none()).count())?;
    let ids = replaced.iter().flatten().copied().collect_vec();
    let old = cx.tx.several_pokemon(&ids).await?;
    let is_in_battle = owner.trainer.is_some() && cx.tx.battle_of(trainer.id).await?.is_some();

    let (mut stored, mut history, mut report) = (Vec::new(), Vec::new(), Vec::new());
    for (Imported { sheet, notes }, id) in sheets.into_iter().zip(replaced) {
        let (pokemon, outcome) = match old.iter().find(|old| Some(old.id) == id) {
            Some(old) => {
                let mut pokemon = old.clone();
                let revision = sheets::revise(cx, &mut pokemon, sheet, "was imported anew")?;
                let outcome = revision.outcome(&pokemon, is_in_battle);
                history.push(revision.entry);
                (pokemon, outcome.to_owned())
            }
            None if options.is_for_staff() => {
                team_size += 1;
                if rival.is_some() && team_size > MAX_TEAM {
                    refuse!(
                        "A trainer's team holds at most {MAX_TEAM} Pokémon, so nothing was imported."
                    );
                }
                let pokemon = collection.place(sheet, Standing::Official, rival);
                let opponent = rival.unwrap_or(&pokemon.name);
                let outcome = format!(
                    "It is the opponent \"{opponent}\" in /battle start and /setup encounter."
                );
                (pokemon, outcome)
            }
            None => {
                let (pokemon, entry, outcome) =
                    sheets::adopt(cx, &mut collection, sheet, "imported");
                history.push(entry);
                (pokemon, outcome.to_owned())
            }
        };
        report.push(Line {
            name: pokemon.name.clone(),
            outcome,
            notes,
        });
        stored.push(pokemon);
    }
    let origin = cx.origin(Cause::Sheet).with(cx.me.id);
    cx.tx
        .save_several_pokemon(owner.campaign, &mut stored, &origin)
        .await?;
    let (about, now) = (owner.trainer, cx.occasion.now);
    cx.tx
        .add_notes(owner.campaign, about, now, &history)
        .await?;
    submitting::sheets_changed(cx, &trainer, &ids).await?;
    if trainer.id != cx.me.id {
        let did = format!(
            "imported {} for {trainer}",
            counted(report.len() as u32, "sheet")
        );
        rulings::proclaim(cx, Some(trainer.id), did, None).await?;
    }
    cx.whisper(summary(&report))
}

impl ImportOptions {
    pub(crate) fn is_for_staff(&self) -> bool {
        self.as_opponents || !self.rival.is_empty()
    }
}

fn summary(report: &[Line]) -> Message {
    let details = |line: &Line| std::iter::once(&line.outcome).chain(&line.notes).join("\n");
    let mut card = Card::new(format!("Imported {} Pokémon", report.len()));
    if report.len() <= MOST_LISTED {
        for line in report {
            card = card.section(&line.name, details(line));
        }
        return card.into();
    }
    let noted = report.iter().filter(|line| !line.notes.is_empty()).count();
    let text = format!(
        "The file says what became of each, with notes on {}.",
        counted(noted as u32, "sheet")
    );
    let mut message = Message::from(card.section("", text));
    let mut entries = (report.iter()).map(|line| format!("{}\n{}\n", line.name, details(line)));
    message.blocks.push(Block::File(File {
        name: "import.txt".to_owned(),
        text: entries.join("\n"),
    }));
    message
}
