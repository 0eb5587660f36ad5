//! `/campaign export`. No battle is in the file, and so no secret of any dice.

use std::io::Write;
use std::sync::Arc;

use flate2::Compression;
use flate2::write::GzEncoder;
use itertools::Itertools;
use tallgrass_rules::ruleset::Rules;

use super::campaign_file::{
    CampaignFile, CharacterPart, FORMAT, Holding, MAX_CAMPAIGN_UPLOAD, MAX_LEDGER_ROWS,
    MAX_UNPACKED_BYTES, PlayerPart, PokemonPart, RegionPart,
};
use super::checks;
use crate::model::{Block, CampaignId, File, Message};
use crate::referee::context::{Context, Reading};
use crate::referee::error::refuse;
use crate::referee::{Result, secrets};
use crate::store::{Character, Kind, MovingPokemon};

pub async fn give_file(cx: &mut Context<Reading>) -> Result {
    let Some(campaign) = cx.campaign_id() else {
        refuse!("Nothing has been played or set up here, so there is nothing to export.");
    };
    if !secrets::foes(cx).await?.is_empty() {
        refuse!(
            "You are in a duel with secret teams, and the file has every team. Export once it ends, or ask other staff."
        );
    }
    let file = gather(cx, campaign).await?;
    let is_cut = cx.tx.ledger_length(campaign).await? > MAX_LEDGER_ROWS;
    let is_in_play = cx.tx.is_in_play(campaign).await?;
    cx.tx.let_go().await?;
    let fault = checks::check(&file).err();
    let words = [
        Some(format!("The campaign: {}. /campaign import restores it in an empty one. It has every sheet and hidden entry, so keep it among staff.", file.summary())),
        is_in_play.then(|| "Running battles and expeditions are not in it, and their catches so far will wait for approval.".to_owned()),
        is_cut.then(|| format!("Money and items from before the newest {MAX_LEDGER_ROWS} rows are summed up as opening balances.")),
        fault.map(|why| format!("As it is, it cannot be imported, since {why}.")),
    ];
    let attachment = attachment(serde_json::to_string(&file)?)?;
    cx.whisper(Message::text(words.into_iter().flatten().join("\n")).and(attachment))
}

/// Compressed, if Discord would not take it otherwise.
fn attachment(text: String) -> Result<Block> {
    if text.len() <= MAX_CAMPAIGN_UPLOAD {
        return Ok(Block::File(File {
            name: "campaign.json".to_owned(),
            text,
        }));
    }
    let mut packed = GzEncoder::new(tempfile::tempfile()?, Compression::default());
    packed.write_all(text.as_bytes())?;
    let file = packed.finish()?;
    if text.len() > MAX_UNPACKED_BYTES || file.metadata()?.len() > MAX_CAMPAIGN_UPLOAD as u64 {
        refuse!(
            "This campaign is too large for a file that could be imported. Whoever runs the bot can move the whole database, with tallgrass backup."
        );
    }
    Ok(Block::Archive {
        name: "campaign.json.gz".to_owned(),
        file: Arc::new(file),
    })
}

/// All from one moment of the database.
async fn gather(cx: &mut Context<Reading>, campaign: CampaignId) -> Result<CampaignFile> {
    let mut regions = Vec::new();
    for rules in Rules::all() {
        if let Some(text) = cx.tx.region_source((campaign, rules)).await? {
            let discoveries = cx.tx.discoveries((campaign, rules)).await?;
            regions.push(RegionPart {
                rules,
                text,
                discoveries,
            });
        }
    }
    let mut players = Vec::<PlayerPart>::new();
    for character in cx.tx.all_characters(campaign).await? {
        let (user, name) = (
            character.trainer.user_id.iter().join(""),
            character.player_name.clone(),
        );
        let part = character_part(cx, character).await?;
        match players.last_mut().filter(|last| last.user == user) {
            Some(player) => player.characters.push(part),
            None => players.push(PlayerPart {
                user,
                name,
                characters: vec![part],
            }),
        }
    }
    Ok(CampaignFile {
        tallgrass_campaign: FORMAT,
        settings: cx.settings().clone(),
        homebrew: cx.homebrew().await?,
        regions,
        players,
        pokemon: (cx
            .tx
            .all_pokemon(campaign)
            .await?
            .into_iter()
            .map(pokemon_part))
        .collect(),
        ledger: cx.tx.whole_ledger(campaign, MAX_LEDGER_ROWS).await?,
    })
}

async fn character_part(cx: &mut Context<Reading>, character: Character) -> Result<CharacterPart> {
    let (trainer, mut holdings) = (character.trainer, Vec::new());
    for rules in Rules::all() {
        for (asset, count) in cx.tx.holdings(trainer.id, rules).await?.iter() {
            let (kind, name) = Kind::of(asset);
            holdings.push(Holding {
                rules,
                kind,
                name: name.to_owned(),
                count,
            });
        }
    }
    let grants = cx.tx.grants(trainer.id).await?.into_iter();
    Ok(CharacterPart {
        has_had: grants
            .filter_map(|(rules, what)| Some((rules.parse().ok()?, what)))
            .collect(),
        record: cx.tx.results(trainer.id).await?.into_iter().collect(),
        id: trainer.id,
        name: trainer.name,
        image: character.image,
        retired: character.retired,
        profile: trainer.profile,
        holdings,
    })
}

fn pokemon_part(
    MovingPokemon {
        stored,
        progress,
        rejection,
    }: MovingPokemon,
) -> PokemonPart {
    PokemonPart {
        id: stored.id,
        character: stored.trainer_id,
        rules: stored.rules,
        name: stored.name,
        rival: stored.rival,
        slot: stored.slot,
        standing: stored.standing,
        condition: stored.condition,
        progress,
        sheet: stored.sheet,
        proposed: stored.proposed,
        rejection,
    }
}
