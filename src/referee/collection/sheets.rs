//! Importing, making, editing, showing and exporting sheets.

use itertools::Itertools;
use tallgrass_rules::battle::MAX_TEAM;
use tallgrass_rules::names;
use tallgrass_rules::ruleset::{Card, Edit, Imported, Sheet};

use crate::model::{Block, Entry, File, Message, UserId, cast};
use crate::referee::desk::{Desk, Rights};
use crate::referee::error::refuse;
use crate::referee::{GradeChoice, ImportOptions, Result};
use crate::store::{Standing, StoredPokemon, Trainer};

const MAX_IMAGE_ADDRESS: usize = 500;
const WAITS: &str = "It waits for staff to approve it.";

impl Desk<'_> {
    pub async fn import_sheets(&mut self, text: &str, options: &ImportOptions) -> Result {
        let as_opponents = options.as_opponents || !options.rival.is_empty();
        if as_opponents {
            self.require(Rights::Staff)?;
        }
        let sheets = self.rules().read(text, &self.dex().await?)?;
        let mut report = Card::new(format!("Imported {} Pokémon", sheets.len()));
        let owner = if as_opponents {
            self.staff_opponents()
        } else {
            self.owner(&self.me)
        };
        self.require_room(owner, sheets.len()).await?;
        let rival = (!options.rival.is_empty())
            .then(|| names::check(&options.rival))
            .transpose()?;
        let before = self.tx.collection(owner).await?;
        let mut team_size = before
            .iter()
            .filter(|one| rival.is_some() && one.rival.as_deref() == rival)
            .count();
        for Imported { sheet, notes } in sheets {
            let name = sheet.profile().name;
            let old = before
                .iter()
                .find(|one| options.replace && one.name == name && one.rival.as_deref() == rival);
            let (name, outcome) = match old {
                Some(old) => {
                    let mut pokemon = self.stored(old.id).await?;
                    let outcome = self
                        .revise(&mut pokemon, sheet, "was imported anew")
                        .await?;
                    (pokemon.name, outcome)
                }
                None if as_opponents => {
                    team_size += usize::from(rival.is_some());
                    if team_size > MAX_TEAM {
                        refuse!(
                            "A trainer's team holds at most {MAX_TEAM} Pokémon, so nothing was imported."
                        );
                    }
                    let pokemon = self.add_to(owner, sheet, Standing::Official, rival).await?;
                    let opponent = rival.unwrap_or(&pokemon.name);
                    (
                        pokemon.name.clone(),
                        format!(
                            "It is the opponent \"{opponent}\" in /battle start and /setup encounter."
                        ),
                    )
                }
                None => self.adopt(sheet, "imported").await?,
            };
            report = report.section(name, std::iter::once(outcome).chain(notes).join("\n"));
        }
        self.whisper(report)
    }

    pub async fn new_sheet(
        &mut self,
        species: &str,
        grade: &GradeChoice,
        nickname: Option<String>,
    ) -> Result {
        let (rules, dex) = (self.rules(), self.dex().await?);
        self.require_room(self.owner(&self.me), 1).await?;
        let mut sheet = rules.generate(
            &dex,
            species,
            self.grade(grade)?.unwrap_or(rules.info().scale.first()),
        )?;
        if let Some(nickname) = nickname {
            sheet = sheet.edited(&checked(Edit::Rename(nickname))?, &dex)?;
        }
        let card = sheet.card();
        let (name, outcome) = self.adopt(sheet, "made").await?;
        self.whisper(with_card(format!("{name} is yours. {outcome}"), card))
    }

    /// Gives the author a sheet of their own making. Returns its name and what became of it.
    async fn adopt(&mut self, sheet: Sheet, how: &str) -> Result<(String, String)> {
        let me = self.me.clone();
        let standing = if self.needs_approval() {
            Standing::SheetToApprove
        } else {
            Standing::Official
        };
        let pokemon = self.receive(&me, sheet, standing).await?;
        let text = format!(
            "{} {how} {} ({}).",
            me.token(),
            pokemon.name,
            self.summary(&pokemon)
        );
        self.note(Some(me.id), Entry::SheetChange(text)).await?;
        if standing == Standing::SheetToApprove {
            self.call_for_approval();
        }
        let outcome = match (standing, pokemon.slot) {
            (Standing::SheetToApprove, _) => WAITS,
            (_, Some(_)) => "It is in your party.",
            (_, None) => "It is in your box, since your party is full.",
        };
        Ok((pokemon.name, outcome.to_owned()))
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
        let old_name = pokemon.name.clone();
        let proposed = pokemon.proposed.as_ref().map(apply).transpose()?;
        let outcome = if self.needs_approval() && edits.iter().any(Edit::changes_power) {
            let sheet = proposed.map_or_else(|| apply(&pokemon.sheet), Ok)?;
            self.revise(&mut pokemon, sheet, &what).await?
        } else {
            let sheet = apply(&pokemon.sheet)?;
            pokemon.proposed = proposed;
            self.record_change(&mut pokemon, sheet, &what).await?
        };
        let card = pokemon.proposed.as_ref().unwrap_or(&pokemon.sheet).card();
        self.whisper(with_card(format!("{old_name} {what}. {outcome}"), card))
    }

    /// Replaces a sheet, or proposes to where staff must approve.
    async fn revise(
        &mut self,
        pokemon: &mut StoredPokemon,
        sheet: Sheet,
        what: &str,
    ) -> Result<String> {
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
            return self.record_change(pokemon, sheet, what).await;
        }
        if pokemon.proposed.replace(sheet).is_none() {
            self.call_for_approval();
        }
        self.tx.save_pokemon(pokemon).await?;
        let text = format!("{} proposed that {} {what}.", self.me.token(), pokemon.name);
        self.note(pokemon.trainer_id, Entry::SheetChange(text))
            .await?;
        Ok(
            "The change waits for staff to approve it. Until then the old sheet is played."
                .to_owned(),
        )
    }

    async fn record_change(
        &mut self,
        pokemon: &mut StoredPokemon,
        sheet: Sheet,
        what: &str,
    ) -> Result<String> {
        let text = format!("{} {what}, by {}.", pokemon.name, self.me.token());
        self.update(pokemon, sheet).await?;
        self.note(pokemon.trainer_id, Entry::SheetChange(text))
            .await?;
        let in_battle = self
            .tx
            .battle_of(pokemon.trainer_id.unwrap_or_default())
            .await?
            .is_some();
        Ok(match pokemon.standing {
            Standing::SheetToApprove => WAITS,
            _ if in_battle => "The battle that is running keeps its own copy of the old sheet.",
            _ => "The sheet is saved.",
        }
        .to_owned())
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
