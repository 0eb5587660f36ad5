//! Making, editing, showing and exporting sheets.

use itertools::Itertools;
use tallgrass_rules::names;
use tallgrass_rules::ruleset::{Card, Edit, Sheet};

use super::keeping::Collection;
use crate::model::{Block, Entry, File, Message, UserId, cast};
use crate::referee::desk::Desk;
use crate::referee::error::refuse;
use crate::referee::{GradeChoice, Result};
use crate::store::{Standing, StoredPokemon, Trainer};

const MAX_IMAGE_ADDRESS: usize = 500;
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
            _ if is_in_battle => "The battle that is running keeps its own copy of the old sheet.",
            _ => "The sheet is saved.",
        }
    }
}

impl Desk<'_> {
    pub async fn new_sheet(
        &mut self,
        species: &str,
        grade: &GradeChoice,
        nickname: Option<String>,
    ) -> Result {
        let (rules, dex) = (self.rules(), self.dex().await?);
        let mut collection = self.collection(self.owner(&self.me)).await?;
        collection.require_room(1)?;
        let mut sheet = rules.generate(
            &dex,
            species,
            self.grade(grade)?.unwrap_or(rules.info().scale.first()),
        )?;
        if let Some(nickname) = nickname {
            sheet = sheet.edited(&checked(Edit::Rename(nickname))?, &dex)?;
        }
        let card = sheet.card();
        let (mut pokemon, entry, outcome) = self.adopt(&mut collection, sheet, "made");
        self.tx.add_pokemon(self.campaign.id, &mut pokemon).await?;
        self.note(pokemon.trainer_id, entry).await?;
        self.whisper(with_card(
            format!("{} is yours. {outcome}", pokemon.name),
            card,
        ))
    }

    /// Gives the author a sheet of their own making. Returns what is to be stored, in their
    /// collection and in the history, and what became of it.
    pub(super) fn adopt(
        &mut self,
        collection: &mut Collection,
        sheet: Sheet,
        how: &str,
    ) -> (StoredPokemon, Entry, &'static str) {
        let standing = if self.needs_approval() {
            self.call_for_approval();
            Standing::SheetToApprove
        } else {
            Standing::Official
        };
        let pokemon = collection.place(sheet, standing, None);
        let (me, summary) = (self.me.token(), self.summary(&pokemon));
        let text = format!("{me} {how} {} ({summary}).", pokemon.name);
        let outcome = match (standing, pokemon.slot) {
            (Standing::SheetToApprove, _) => WAITS,
            (_, Some(_)) => "It is in your party.",
            (_, None) => "It is in your box, since your party is full.",
        };
        (pokemon, Entry::SheetChange(text), outcome)
    }

    pub async fn edit_sheet(
        &mut self,
        player: Option<UserId>,
        name: &str,
        edits: Vec<Edit>,
        grade: &GradeChoice,
    ) -> Result {
        let trainer = self.trainer_in_my_care(player).await?;
        let mut pokemon = self.open_sheet(&trainer, Some(name)).await?;
        let advance = self.grade(grade)?.map(Edit::Advance);
        let edits: Vec<_> = advance
            .into_iter()
            .chain(edits)
            .map(checked)
            .try_collect()?;
        if edits.is_empty() {
            refuse!("Say what to change: each option of /sheet edit is one kind of change.");
        }
        let dex = self.dex().await?;
        let apply = |sheet: &Sheet| {
            edits
                .iter()
                .try_fold(sheet.clone(), |sheet, edit| sheet.edited(edit, &dex))
        };
        let what = edits.iter().map(|edit| self.edit_in_words(edit)).join(", ");
        let (old_name, old_sheet) = (pokemon.name.clone(), pokemon.sheet.clone());
        let proposed = pokemon.proposed.as_ref().map(apply).transpose()?;
        let revision = if self.needs_approval() && edits.iter().any(Edit::changes_power) {
            let sheet = proposed.map_or_else(|| apply(&old_sheet), Ok)?;
            self.revise(&mut pokemon, sheet, &what)?
        } else {
            pokemon.proposed = proposed;
            self.replace_sheet(&mut pokemon, apply(&old_sheet)?, &what)
        };
        self.save_revised(&mut pokemon, &old_sheet).await?;
        let outcome = revision.outcome(&pokemon, self.tx.battle_of(trainer.id).await?.is_some());
        self.note(pokemon.trainer_id, revision.entry).await?;
        let card = pokemon.proposed.as_ref().unwrap_or(&pokemon.sheet).card();
        self.whisper(with_card(format!("{old_name} {what}. {outcome}"), card))
    }

    /// Replaces a sheet, or proposes to where staff must approve. It stores nothing.
    pub(super) fn revise(
        &mut self,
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
        if !self.needs_approval() || pokemon.standing == Standing::SheetToApprove {
            pokemon.proposed = None;
            return Ok(self.replace_sheet(pokemon, sheet, what));
        }
        if pokemon.proposed.replace(sheet).is_none() {
            self.call_for_approval();
        }
        let text = format!("{} proposed that {} {what}.", self.me.token(), pokemon.name);
        Ok(Revision {
            entry: Entry::SheetChange(text),
            is_proposal: true,
        })
    }

    fn replace_sheet(&self, pokemon: &mut StoredPokemon, sheet: Sheet, what: &str) -> Revision {
        pokemon.sheet = sheet;
        let text = format!("{} {what}, by {}.", pokemon.name, self.me.token());
        Revision {
            entry: Entry::SheetChange(text),
            is_proposal: false,
        }
    }

    pub async fn show_sheet(&mut self, player: Option<UserId>, name: Option<&str>) -> Result {
        let trainer = self.trainer_to_view(player).await?;
        let pokemon = self.open_sheet(&trainer, name).await?;
        let waits = pokemon
            .proposed
            .is_some()
            .then_some("An edit waits for staff to approve it.");
        self.whisper(
            pokemon
                .sheet
                .card()
                .section("Approval", waits.unwrap_or_default()),
        )
    }

    /// One Pokémon, or all that the trainer has.
    pub async fn export_sheets(
        &mut self,
        player: Option<UserId>,
        name: Option<&str>,
        bbcode: bool,
    ) -> Result {
        let trainer = self.trainer_to_view(player).await?;
        let mut pokemon = Vec::new();
        if name.is_none() {
            for listed in self.tx.collection(self.owner(&trainer)).await? {
                pokemon.push(self.stored(listed.id).await?);
            }
            pokemon.retain(|one| self.may_open(one));
        }
        if pokemon.is_empty() {
            pokemon.push(self.open_sheet(&trainer, name).await?);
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
        self.whisper(message)
    }

    async fn open_sheet(&mut self, trainer: &Trainer, name: Option<&str>) -> Result<StoredPokemon> {
        let pokemon = self.pokemon_of(trainer, name).await?;
        if !self.may_open(&pokemon) {
            refuse!(
                "{} is not official yet. Its sheet, and its nature, are shown once it is.",
                pokemon.name
            );
        }
        Ok(pokemon)
    }

    fn may_open(&self, pokemon: &StoredPokemon) -> bool {
        self.is_staff()
            || matches!(
                pokemon.standing,
                Standing::Official | Standing::SheetToApprove
            )
    }

    /// Once an action, so that staff learn of the queue. A team may be secret, so it names none.
    fn call_for_approval(&mut self) {
        if self.public.blocks.is_empty() {
            self.announce(format!(
                "{} has a sheet waiting for staff, who see it with /gm approve.",
                self.me.token()
            ));
        }
    }

    fn needs_approval(&self) -> bool {
        self.campaign.settings.moderated && !self.is_staff()
    }

    /// "Pikachu, Beginner", without the species where that is its name.
    pub(super) fn summary(&self, pokemon: &StoredPokemon) -> String {
        let profile = pokemon.sheet.profile();
        let grade = pokemon.rules.info().scale.name(profile.grade);
        if pokemon.name == profile.species {
            grade
        } else {
            format!("{}, {grade}", profile.species)
        }
    }

    /// Follows the Pokémon's name.
    fn edit_in_words(&self, edit: &Edit) -> String {
        let words = match edit {
            Edit::Rename(name) => format!("is named {name}"),
            Edit::Image(_) => "has another picture".to_owned(),
            Edit::Spend { score, points } => format!("has {points:+} {score}"),
            Edit::Set { field, value } => format!("has {field} set to {value}"),
            Edit::Learn(name) => format!("learns {name}"),
            Edit::Forget(name) => format!("forgets {name}"),
            Edit::Advance(grade) => format!("becomes {}", self.rules().info().scale.name(*grade)),
            Edit::Evolve(_) => "evolves".to_owned(),
        };
        cast::sanitized(&words)
    }
}

/// Checks the parts of an edit that mean the same in every game.
fn checked(edit: Edit) -> Result<Edit> {
    let is_web = |address: &str| {
        url::Url::parse(address).is_ok_and(|url| ["http", "https"].contains(&url.scheme()))
    };
    Ok(match edit {
        Edit::Rename(name) => Edit::Rename(names::check(&name)?.to_owned()),
        Edit::Image(Some(address)) if address.len() > MAX_IMAGE_ADDRESS || !is_web(&address) => {
            refuse!(
                "An image is an http or https address of at most {MAX_IMAGE_ADDRESS} characters, or \"none\"."
            )
        }
        edit => edit,
    })
}

fn with_card(text: String, card: Card) -> Message {
    Message {
        blocks: vec![Block::Text(text), Block::Card(card)],
        ..Message::default()
    }
}
