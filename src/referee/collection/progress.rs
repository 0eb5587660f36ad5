//! A Pokémon's deeds, and the steps that the region lets it take without approval.

use itertools::Itertools;
use tallgrass_rules::dex::Dex;
use tallgrass_rules::region::{Advance, Progress, Prospect};
use tallgrass_rules::ruleset::{Card, Edit};

use super::{characters, keeping, sheets};
use crate::model::{Block, Button, Entry, Menu, Message, Press, SheetId, Tone};
use crate::referee::context::{Context, Mode, Reading, Writing};
use crate::referee::economy::Purse;
use crate::referee::error::refuse;
use crate::referee::secrets::alias;
use crate::referee::{Result, people, text};
use crate::store::{Cause, Standing, StoredPokemon, Trainer};

pub async fn count(cx: &mut Context<Writing>, id: SheetId, deed: fn(&mut Progress)) -> Result {
    let mut progress = cx.tx.progress(id).await?;
    deed(&mut progress);
    Ok(cx.tx.save_progress(id, &progress).await?)
}

/// Posts the [news](news), which follows whatever may have met some terms.
pub async fn tell(cx: &mut Context<Writing>, purse: &Purse) -> Result {
    if let Some(news) = news(cx, purse, alias(purse.rules)).await? {
        cx.announce(news);
        cx.ping(&purse.trainer);
    }
    Ok(())
}

/// Which of the party have become ready for a step of which their trainer has not been told.
pub async fn news(
    cx: &mut Context<Writing>,
    purse: &Purse,
    alias: Option<&str>,
) -> Result<Option<String>> {
    if purse.economy.evolve.is_empty() && purse.economy.rank_up.is_empty() {
        return Ok(None);
    }
    let (dex, scale, mut ready) = (cx.dex().await?, purse.rules.info().scale, Vec::new());
    for pokemon in cx.tx.party(purse.trainer.owner(purse.rules)).await? {
        let (mut progress, prospects) = prospects(cx, &dex, purse, &pokemon).await?;
        let is_news = |it: &&Prospect| it.is_met() && progress.tell_of(&it.step);
        let goals = prospects
            .iter()
            .filter(is_news)
            .map(|it| it.step.goal(scale))
            .join(" or ");
        if !goals.is_empty() {
            cx.tx.save_progress(pokemon.id, &progress).await?;
            ready.push(match alias {
                Some(alias) => format!("{alias} is ready to advance"),
                None => format!("{} is ready to become {goals}", pokemon.name),
            });
        }
    }
    let ready = ready.into_iter().dedup().join(", and ");
    Ok((!ready.is_empty())
        .then(|| format!("{}'s {ready}. /progress takes the step.", purse.trainer)))
}

async fn prospects(
    cx: &mut Context<impl Mode>,
    dex: &Dex,
    purse: &Purse,
    pokemon: &StoredPokemon,
) -> Result<(Progress, Vec<Prospect>)> {
    let (progress, game) = (
        cx.tx.progress(pokemon.id).await?,
        (pokemon.rules.info().scale, dex),
    );
    let mut prospects =
        (purse.economy).prospects(game, &pokemon.sheet.profile(), &progress, &purse.held);
    prospects.retain(|_| pokemon.standing == Standing::Official);
    Ok((progress, prospects))
}

/// `/progress`, for one Pokémon or the party.
pub async fn show(cx: &mut Context<Reading>, name: Option<&str>) -> Result {
    let me = people::trainer_or_me(cx, None).await?;
    let mut shown = vec![keeping::by_name(cx, &me, name).await?];
    if name.is_none() && shown[0].slot.is_some() {
        shown = cx.tx.party(cx.owner(&me)).await?;
    }
    let (purse, dex, scale) = (
        Purse::of(cx, &me).await?,
        cx.dex().await?,
        cx.rules().info().scale,
    );
    let (mut card, mut buttons) = (Card::new(format!("Progress of {me}'s Pokémon")), Vec::new());
    for pokemon in &shown {
        let (progress, prospects) = prospects(cx, &dex, &purse, pokemon).await?;
        let mut lines = vec![record(&progress)];
        for prospect in &prospects {
            let [terms, lacking] = [&prospect.terms, &prospect.lacking]
                .map(|it| it.in_words(scale, &purse.economy.currency));
            let way = format!("{} for {terms}", prospect.step.goal(scale));
            if prospect.is_met() {
                let (sheet, digest) = (pokemon.id, digest(pokemon, prospect)?);
                buttons.push(Button::new(
                    Tone::Good,
                    format!("{}: {way}", pokemon.name),
                    Press::Advance { sheet, digest },
                ));
                lines.push(format!("{way} · ready"));
            } else {
                lines.push(format!("{way} · still needs {lacking}"));
            }
        }
        card = card.section(
            format!("{} ({})", pokemon.name, sheets::summary(pokemon)),
            lines.join("\n"),
        );
    }
    if purse.economy.evolve.is_empty() && purse.economy.rank_up.is_empty() {
        card = card.section(
            "",
            "This campaign sets no terms, so a Pokémon evolves and ranks up with /sheet edit.",
        );
    }
    if buttons.len() > Menu::MAX_OPTIONS {
        card = card.section(
            "",
            "Not every button fits. Name one Pokémon to see all of its own.",
        );
    }
    let buttons = buttons.into_iter().unique_by(|it| it.press.to_string());
    cx.whisper(Message::from(card).with_buttons(buttons))
}

pub fn record(progress: &Progress) -> String {
    match progress.deeds.to_string() {
        deeds if deeds.is_empty() => "No wins or expeditions yet".to_owned(),
        deeds => deeds,
    }
}

/// A second click finds another step next, or none, so nothing is paid twice.
fn digest(pokemon: &StoredPokemon, prospect: &Prospect) -> Result<u32> {
    let seen = (
        pokemon.sheet.profile().species,
        &prospect.step,
        &prospect.terms,
    );
    Ok(text::digest(&serde_json::to_string(&seen)?))
}

pub async fn advance_as_seen(cx: &mut Context<Writing>, id: SheetId, seen: u32) -> Result {
    let mut pokemon = keeping::by_id(cx, id).await?;
    let mut purse = match keeping::own_trainer_of(cx, &pokemon).await? {
        Some(trainer) => Purse::in_game(cx, &trainer, pokemon.rules).await?,
        None => refuse!("That Pokémon is not yours."),
    };
    let dex = cx.dex().await?;
    let (_, prospects) = prospects(cx, &dex, &purse, &pokemon).await?;
    let Some(prospect) = prospects
        .iter()
        .find(|it| digest(&pokemon, it).ok() == Some(seen))
    else {
        refuse!("That step is taken, or its terms have changed. /progress shows how things stand.");
    };
    advance(cx, &dex, &mut purse, &mut pokemon, prospect).await?;
    let text = "/sheet edit spends its points and teaches it moves.";
    let card = sheets::card(cx, &pokemon, &pokemon.sheet).await?;
    cx.whisper(Message::text(text).and(Block::Card(card)))
}

/// Takes those of `/sheet edit`'s steps for which the region has terms that are met, and gives the
/// other edits. Where they are not met, staff decide: by approval, or by making the edit themselves.
pub async fn take_steps(
    cx: &mut Context<Writing>,
    trainer: &Trainer,
    pokemon: &mut StoredPokemon,
    edits: Vec<Edit>,
) -> Result<Vec<Edit>> {
    if !cx.is_own(trainer) {
        return Ok(edits);
    }
    let (mut purse, dex, mut others) = (Purse::of(cx, trainer).await?, cx.dex().await?, Vec::new());
    for edit in edits {
        let step = match edit {
            Edit::Advance(grade) if grade > pokemon.sheet.profile().grade => {
                Some(Advance::RankUp(grade))
            }
            Edit::Evolve(_) => (pokemon.sheet.edited(&edit, &dex).ok())
                .map(|it| Advance::Evolve(it.profile().species)),
            _ => None,
        };
        let (_, mut ways) = prospects(cx, &dex, &purse, pokemon).await?;
        ways.retain(|way| match (&way.step, &step) {
            (Advance::RankUp(_), Some(Advance::RankUp(_))) => true,
            (next, step) => Some(next) == step.as_ref(),
        });
        let is_there = |way: &&Prospect| Some(&way.step) == step.as_ref();
        let best = (ways.iter().filter(is_there))
            .min_by_key(|way| (!way.is_met(), !way.terms.cost.is_empty()));
        let is_free = ways.is_empty() || cx.is_staff() || cx.settings().moderated;
        match best {
            Some(way) if way.is_met() || !is_free => {
                advance(cx, &dex, &mut purse, pokemon, way).await?
            }
            _ if is_free => others.push(edit),
            _ => refuse!(
                "In this region a Pokémon goes up one step at a time. /progress shows its next."
            ),
        }
    }
    Ok(others)
}

async fn advance(
    cx: &mut Context<Writing>,
    dex: &Dex,
    purse: &mut Purse,
    pokemon: &mut StoredPokemon,
    prospect: &Prospect,
) -> Result {
    let (trainer, scale) = (purse.trainer.clone(), pokemon.rules.info().scale);
    let (name, goal) = (pokemon.name.clone(), prospect.step.goal(scale));
    characters::require_active(cx, &trainer).await?;
    let [terms, lacking] =
        [&prospect.terms, &prospect.lacking].map(|it| it.in_words(scale, &purse.economy.currency));
    if !prospect.is_met() {
        refuse!("To become {goal}, {name} still needs {lacking}. /progress shows every way.");
    }
    let origin = cx
        .origin(Cause::Advancement)
        .about(format!("{name} became {goal}"));
    purse.pay(cx, &prospect.terms.cost, &origin).await?;
    let (edit, old_sheet) = (prospect.step.edit(), pokemon.sheet.clone());
    pokemon.sheet = old_sheet.edited(&edit, dex)?;
    // An edit that waits would take the step back when it is approved. It may have taken it itself.
    if let Some(Ok(proposed)) = pokemon.proposed.as_ref().map(|it| it.edited(&edit, dex)) {
        pokemon.proposed = Some(proposed);
    }
    keeping::save_revised(cx, pokemon, &old_sheet).await?;
    let mut progress = cx.tx.progress(pokemon.id).await?;
    progress.take(prospect);
    cx.tx.save_progress(pokemon.id, &progress).await?;
    let (does, into) = match prospect.step {
        Advance::Evolve(_) => ("evolves", "into"),
        _ => ("goes up", "to"),
    };
    let news = format!("{trainer}'s {name} {does} {into} {goal}, for {terms}.");
    cx.note(Some(trainer.id), Entry::SheetChange(news.clone()))
        .await?;
    cx.announce(alias(pokemon.rules).map_or(news, |alias| format!("{trainer}'s {alias} {does}.")));
    Ok(())
}
