//! Making, editing, showing and exporting sheets.

use itertools::Itertools;
use tallgrass_rules::names;
use tallgrass_rules::ruleset::{Card, Edit, Sheet};

use super::keeping::Collection;
use super::{keeping, progress, submitting};
use crate::model::{Block, Button, Entry, File, Message, Press, UserId, cast};
use crate::referee::context::{Context, Mode, Reading, Writing};
use crate::referee::error::refuse;
use crate::referee::{GradeChoice, Result, secrets, text};
use crate::store::{Cause, Standing, StoredPokemon, Trainer};

const WAITS: &str = "It waits for staff to approve it.";

/// A change to a sheet that is still to be stored.
pub struct Revision {
    /// For the history.
    pub entry: Entry,
    is_proposal: bool,
}

impl Revision {
    pub fn outcome(&self, pokemon: &StoredPokemon, is_in_battle: bool) -> &'static str {
        match pokemon.standing {
            _ if self.is_proposal => {
                "The change waits for staff to approve it. Until then the old sheet is played."
            }
            Standing::SheetToApprove => WAITS,
            _ if is_in_battle => "A battle that is running keeps its own copy of the old sheet.",
            _ => "The sheet is saved.",
        }
    }
}

pub async fn create(
    cx: &mut Context<Writing>,
    species: &str,
    grade: &GradeChoice,
    nickname: Option<String>,
) -> Result {
    let (rules, dex) = (cx.rules(), cx.dex().await?);
    let mut collection = keeping::collection(cx, cx.owner(&cx.me)).await?;
    collection.require_room(1)?;
    let mut sheet = rules.generate(
        &dex,
        species,
        cx.grade(grade)?.unwrap_or(rules.info().scale.first()),
    )?;
    if let Some(nickname) = nickname {
        sheet = sheet.edited(&checked(Edit::Rename(nickname))?, &dex)?;
    }
    let (card, notes) = (sheet.card(), rules.missing_signatures(&dex, &sheet));
    let (mut pokemon, entry, outcome) = adopt(cx, &mut collection, sheet, "made");
    let origin = cx.origin(Cause::Sheet).with(cx.me.id);
    cx.tx
        .add_pokemon_for(cx.campaign.id, &mut pokemon, &origin)
        .await?;
    cx.note(pokemon.trainer_id, entry).await?;
    submitting::sheets_changed(cx, &cx.me.clone(), &[]).await?;
    cx.whisper(
        Message::text(format!("{} is yours. {outcome}", pokemon.name)).and(Block::Card(card)),
    )?;
    cx.whisper_notes(notes);
    Ok(())
}

/// Adds a sheet that the author brings. Returns what is to be stored, in their
/// collection and in the history, and what became of it.
pub fn adopt(
    cx: &Context<Writing>,
    collection: &mut Collection,
    sheet: Sheet,
    how: &str,
) -> (StoredPokemon, Entry, &'static str) {
    let standing = if needs_approval(cx) {
        Standing::SheetToApprove
    } else {
        Standing::Official
    };
    let pokemon = collection.place(sheet, standing, None);
    let (me, summary) = (cx.me.token(), summary(&pokemon));
    let text = format!("{me} {how} {} ({summary}).", pokemon.name);
    let outcome = match (standing, pokemon.slot) {
        (Standing::SheetToApprove, _) => WAITS,
        (_, Some(_)) if collection.owner.trainer != Some(cx.me.id) => "It is in their party.",
        (_, None) if collection.owner.trainer != Some(cx.me.id) => "It is in their box.",
        (_, Some(_)) => "It is in your party.",
        (_, None) => "It is in your box, since your party is full.",
    };
    (pokemon, Entry::SheetChange(text), outcome)
}

pub async fn edit(
    cx: &mut Context<Writing>,
    player: Option<UserId>,
    name: &str,
    edits: Vec<Edit>,
    grade: &GradeChoice,
) -> Result {
    let trainer = secrets::trainer_in_care(cx, player).await?;
    let mut pokemon = open_sheet(cx, &trainer, Some(name)).await?;
    let advance = cx.grade(grade)?.map(Edit::Advance);
    let edits: Vec<_> = advance
        .into_iter()
        .chain(edits)
        .map(checked)
        .try_collect()?;
    if edits.is_empty() {
        refuse!("Say what to change: each option of /sheet edit is one kind of change.");
    }
    let edits = progress::take_steps(cx, &trainer, &mut pokemon, edits).await?;
    if edits.is_empty() {
        let card = card(cx, &pokemon, &pokemon.sheet).await?;
        return cx.whisper(card);
    }
    let dex = cx.dex().await?;
    let apply = |sheet: &Sheet| {
        edits
            .iter()
            .try_fold(sheet.clone(), |sheet, edit| sheet.edited(edit, &dex))
    };
    let what = edits.iter().map(|edit| edit_in_words(cx, edit)).join(", ");
    let (old_name, old_sheet) = (pokemon.name.clone(), pokemon.sheet.clone());
    let proposed = pokemon.proposed.as_ref().map(apply).transpose()?;
    let revision = if needs_approval(cx) && edits.iter().any(Edit::changes_power) {
        let sheet = proposed.map_or_else(|| apply(&old_sheet), Ok)?;
        revise(cx, &mut pokemon, sheet, &what)?
    } else {
        pokemon.proposed = proposed;
        replace_sheet(cx, &mut pokemon, apply(&old_sheet)?, &what)
    };
    keeping::save_revised(cx, &mut pokemon, &old_sheet).await?;
    let is_mended = revision.is_proposal || pokemon.standing == Standing::SheetToApprove;
    submitting::sheets_changed(cx, &trainer, is_mended.then_some(pokemon.id).as_slice()).await?;
    let outcome = revision.outcome(&pokemon, cx.tx.battle_of(trainer.id).await?.is_some());
    cx.note(pokemon.trainer_id, revision.entry).await?;
    let card = card(
        cx,
        &pokemon,
        pokemon.proposed.as_ref().unwrap_or(&pokemon.sheet),
    )
    .await?;
    cx.whisper(Message::text(format!("{old_name} {what}. {outcome}")).and(Block::Card(card)))
}

/// Replaces a sheet, or proposes to where staff must approve. It stores nothing.
pub fn revise(
    cx: &Context<Writing>,
    pokemon: &mut StoredPokemon,
    sheet: Sheet,
    what: &str,
) -> Result<Revision> {
    if matches!(
        pokemon.standing,
        Standing::Unofficial | Standing::CatchToApprove
    ) {
        refuse!(
            "{} is not official yet, so its sheet cannot be changed.",
            pokemon.name
        );
    }
    if !needs_approval(cx) || pokemon.standing == Standing::SheetToApprove {
        pokemon.proposed = None;
        return Ok(replace_sheet(cx, pokemon, sheet, what));
    }
    pokemon.proposed = Some(sheet);
    let text = format!("{} proposed that {} {what}.", cx.me, pokemon.name);
    Ok(Revision {
        entry: Entry::SheetChange(text),
        is_proposal: true,
    })
}

fn replace_sheet(
    cx: &Context<Writing>,
    pokemon: &mut StoredPokemon,
    sheet: Sheet,
    what: &str,
) -> Revision {
    pokemon.sheet = sheet;
    let text = format!("{} {what}, by {}.", pokemon.name, cx.me);
    Revision {
        entry: Entry::SheetChange(text),
        is_proposal: false,
    }
}

pub async fn show(cx: &mut Context<Reading>, player: Option<UserId>, name: Option<&str>) -> Result {
    let trainer = secrets::trainer_to_view(cx, player).await?;
    let pokemon = open_sheet(cx, &trainer, name).await?;
    let mut rejections = cx.tx.rejections(trainer.campaign_id, trainer.id).await?;
    let mend = "Mend it with /sheet edit or /sheet import, and it goes back to them.";
    let (sheet, approval) = match (&pokemon.proposed, rejections.remove(&pokemon.id)) {
        (None, None) => (&pokemon.sheet, String::new()),
        (Some(_), None) => (
            &pokemon.sheet,
            "An edit waits for staff to approve it.".to_owned(),
        ),
        (None, Some(why)) => (
            &pokemon.sheet,
            format!("Staff turned it down: {why}\n{mend}"),
        ),
        (Some(edited), Some(why)) => (
            edited,
            format!(
                "This is an edit that staff turned down: {why}\n{mend} Until then the old sheet is played."
            ),
        ),
    };
    let can_drop = pokemon.proposed.is_some() && cx.is_own(&trainer);
    let drop = can_drop.then(|| Button::plain("Drop the edit", Press::DropEdit(pokemon.id)));
    let card = card(cx, &pokemon, sheet)
        .await?
        .section("Approval", approval);
    cx.whisper(Message::from(card).with_buttons(drop))
}

/// One of a Pokémon's sheets, with the points that it has left and what it has done.
pub async fn card(
    cx: &mut Context<impl Mode>,
    pokemon: &StoredPokemon,
    sheet: &Sheet,
) -> Result<Card> {
    let unspent = sheet.unspent_points(&cx.dex().await?).into_iter();
    let mut unspent = unspent
        .filter(|it| it.1 > 0)
        .map(|(pool, points)| format!("{pool} {points}"));
    let record = progress::record(&cx.tx.progress(pokemon.id).await?);
    Ok((sheet.card().section("Unspent points", unspent.join(" · "))).section("Record", record))
}

/// One Pokémon, or all that the trainer has.
pub async fn export(
    cx: &mut Context<Reading>,
    player: Option<UserId>,
    name: Option<&str>,
    bbcode: bool,
) -> Result {
    let trainer = secrets::trainer_to_view(cx, player).await?;
    let mut pokemon = Vec::new();
    if name.is_none() {
        for listed in cx.tx.collection(cx.owner(&trainer)).await? {
            pokemon.push(keeping::by_id(cx, listed.id).await?);
        }
        pokemon.retain(|one| may_open(cx, one));
    }
    if pokemon.is_empty() {
        pokemon.push(open_sheet(cx, &trainer, name).await?);
    }
    let write = if bbcode {
        Sheet::write_bbcode
    } else {
        Sheet::write
    };
    let text = pokemon
        .iter()
        .map(|one| write(&one.sheet).trim_end().to_owned() + "\n")
        .join("\n");
    let mut message = Message::text(format!(
        "{} Pokémon, in a form that /sheet import reads back.",
        pokemon.len()
    ));
    message.blocks.push(Block::File(File {
        name: "sheets.txt".to_owned(),
        text,
    }));
    cx.whisper(message)
}

pub async fn open_sheet(
    cx: &mut Context<impl Mode>,
    trainer: &Trainer,
    name: Option<&str>,
) -> Result<StoredPokemon> {
    let pokemon = keeping::by_name(cx, trainer, name).await?;
    if !may_open(cx, &pokemon) {
        refuse!(
            "{} is not official yet. Its sheet, and its nature, are shown once it is.",
            pokemon.name
        );
    }
    Ok(pokemon)
}

fn may_open(cx: &Context<impl Mode>, pokemon: &StoredPokemon) -> bool {
    cx.is_staff()
        || matches!(
            pokemon.standing,
            Standing::Official | Standing::SheetToApprove
        )
}

fn needs_approval(cx: &Context<Writing>) -> bool {
    cx.campaign.settings.moderated && !cx.is_staff()
}

/// "Pikachu, Beginner", without the species where that is its name.
pub fn summary(pokemon: &StoredPokemon) -> String {
    let profile = pokemon.sheet.profile();
    let grade = pokemon.rules.info().scale.name(profile.grade);
    if pokemon.name == profile.species {
        grade
    } else {
        format!("{}, {grade}", profile.species)
    }
}

/// Follows the Pokémon's name.
fn edit_in_words(cx: &Context<Writing>, edit: &Edit) -> String {
    let words = match edit {
        Edit::Rename(name) => format!("is named {name}"),
        Edit::Image(_) => "has another picture".to_owned(),
        Edit::Spend { score, points } => format!("has {points:+} {score}"),
        Edit::Set { field, value } => format!("has {field} set to {value}"),
        Edit::Learn(name) => format!("learns {name}"),
        Edit::Forget(name) => format!("forgets {name}"),
        Edit::Advance(grade) => format!("becomes {}", cx.rules().info().scale.name(*grade)),
        Edit::Evolve(_) => "evolves".to_owned(),
    };
    cast::sanitized(&words)
}

/// Checks the parts of an edit that mean the same in every game.
fn checked(edit: Edit) -> Result<Edit> {
    Ok(match edit {
        Edit::Rename(name) => Edit::Rename(names::check(&name)?.to_owned()),
        Edit::Image(Some(ref address)) => text::image(address).map(|()| edit.clone())?,
        edit => edit,
    })
}
