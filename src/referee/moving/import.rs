//! `/campaign import`. The file is read and checked as heavy work, and then stored all at once.

use std::collections::HashMap;
use std::io::Read;
use std::sync::Arc;

use flate2::read::GzDecoder;
use itertools::Itertools;
use tallgrass_rules::dex::Dex;
use tallgrass_rules::region::Region;

use super::campaign_file::{
    CampaignFile, FORMAT, MAX_UNPACKED_BYTES, PlayerPart, PokemonPart, RegionPart, Version,
};
use super::checks;
use crate::model::{SheetId, TrainerKey, UserId, cast};
use crate::referee::campaign::rulings;
use crate::referee::context::{Context, Mode, Reading, Writing};
use crate::referee::error::{refusal, refuse};
use crate::referee::job::{Task, task};
use crate::referee::region::file::sealed;
use crate::referee::{Error, Result, people};
use crate::store::{MovingPokemon, RegionRow, Standing, StoredPokemon};
use crate::upload;

const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];
const ROWS_PER_STATEMENT: usize = 2000;

pub async fn read(cx: &mut Context<Reading>, bytes: Vec<u8>) -> Result<Task<Writing>> {
    require_empty(cx).await?;
    let mut dex = cx.dex_of(None).await?;
    cx.tx.let_go().await?;
    let file = cast::disarmed(parse(bytes).map_err(unfit)?)?;
    checks::check(&file).map_err(unfit)?;
    if let Some(layer) = file.homebrew.clone() {
        dex = dex.with(Arc::new(layer));
    }
    let regions: Vec<_> = (file.regions.iter())
        .map(|part| region(cx, &file, part, &dex))
        .try_collect()?;
    Ok(task!(|cx| restore(cx, file, regions).await))
}

fn unfit(why: String) -> Error {
    refusal(format!(
        "Nothing was imported, since {}.",
        why.trim_end_matches('.')
    ))
}

async fn require_empty(cx: &mut Context<impl Mode>) -> Result {
    if !cx.tx.is_empty_campaign(cx.region().0).await? {
        refuse!(
            "This campaign is not empty, and an import would mix two. Use a channel in which nobody has played."
        );
    }
    Ok(())
}

fn parse(mut bytes: Vec<u8>) -> Result<CampaignFile, String> {
    if bytes.starts_with(&GZIP_MARK) {
        let packed = std::mem::take(&mut bytes);
        let mut unpacked = GzDecoder::new(&packed[..]).take(MAX_UNPACKED_BYTES as u64 + 1);
        (unpacked.read_to_end(&mut bytes))
            .map_err(|error| format!("the file cannot be unpacked: {error}"))?;
    }
    if bytes.len() > MAX_UNPACKED_BYTES {
        return Err(format!(
            "the file is over the limit of {} MB unpacked",
            MAX_UNPACKED_BYTES / 1_000_000
        ));
    }
    let foreign = |why: String| {
        format!("that is not a file from /campaign export, or is damaged: {why:.300}")
    };
    let text = upload::text(&bytes).map_err(|_| foreign("it is not text in UTF-8".to_owned()))?;
    drop(bytes);
    let version: Version = serde_json::from_str(&text).map_err(|it| foreign(it.to_string()))?;
    if version.tallgrass_campaign > FORMAT {
        return Err(
            "a newer Tallgrass wrote that file. Whoever runs this bot must upgrade it".to_owned(),
        );
    }
    serde_json::from_str(&text).map_err(|it| foreign(it.to_string()))
}

fn region(
    cx: &Context<Reading>,
    file: &CampaignFile,
    part: &RegionPart,
    dex: &Dex,
) -> Result<RegionRow> {
    let stored =
        (file.pokemon.iter()).filter(|it| it.character.is_none() && it.rules == part.rules);
    let stored = stored
        .map(|it| it.rival.as_ref().unwrap_or(&it.name).clone())
        .collect_vec();
    let (region, _) = Region::read(
        &part.text,
        part.rules,
        dex,
        &file.settings.catalogue(part.rules),
        &stored,
    )
    .map_err(|error| {
        unfit(format!(
            "its region for {} cannot be read here. {error}",
            part.rules.info().name
        ))
    })?;
    Ok(sealed(
        region,
        &part.text,
        part.rules,
        cx.referee.new_secret()?,
    ))
}

async fn restore(
    cx: &mut Context<Writing>,
    mut file: CampaignFile,
    regions: Vec<RegionRow>,
) -> Result {
    require_empty(cx).await?;
    let (campaign, summary) = (cx.campaign.id, file.summary());
    cx.campaign.settings = file.settings;
    cx.tx.save_settings(&cx.campaign).await?;
    if let Some(layer) = &file.homebrew {
        cx.tx.save_homebrew(campaign, layer).await?;
    }
    for (part, region) in file.regions.iter().zip(&regions) {
        cx.tx.save_region((campaign, part.rules), region).await?;
        cx.tx
            .discover((campaign, part.rules), &part.discoveries)
            .await?;
    }
    let mut trainers = HashMap::new();
    for player in &file.players {
        restore_player(cx, player, &mut trainers).await?;
    }
    // One that was released has rows too, and its id must never be another's.
    let ids = (file.pokemon.iter().map(|it| it.id))
        .chain(file.ledger.iter().filter_map(|it| it.pokemon_id));
    let ids = ids.sorted().dedup().collect_vec();
    let SheetId(first) = cx.tx.reserve_sheet_ids(ids.len() as u32).await?;
    let ids: HashMap<_, _> = ids.into_iter().zip((first..).map(SheetId)).collect();
    let new_id = |old| ids.get(&old).copied();
    let new_key = |old| trainers.get(&old).copied();
    for mut pokemon in file.pokemon {
        pokemon.id = new_id(pokemon.id).unwrap_or_default();
        pokemon.character = pokemon.character.and_then(new_key);
        cx.tx.restore_pokemon(campaign, &moving(pokemon)).await?;
    }
    for rows in file.ledger.chunks_mut(ROWS_PER_STATEMENT) {
        for row in &mut *rows {
            row.trainer_id = new_key(row.trainer_id).unwrap_or_default();
            row.pokemon_id = row.pokemon_id.and_then(new_id);
            row.origin.other_id = row.origin.other_id.and_then(new_key);
            row.origin.moved = row.origin.log_id.is_some();
        }
        cx.tx.book(rows).await?;
    }
    cx.tx
        .pay_starting_money(campaign, None, cx.occasion.now)
        .await?;
    cx.me = people::playing(cx, &cx.author.clone()).await?;
    rulings::proclaim(cx, None, format!("imported a campaign: {summary}"), None).await?;
    cx.whisper(format!(
        "The campaign is here: {summary}. What belongs to this server is set anew, with /setup staff, /setup inbox, /setup link and /region place."
    ))
}

/// Any trainer that they have here owns nothing, and becomes one of the file's.
async fn restore_player(
    cx: &mut Context<Writing>,
    player: &PlayerPart,
    keys: &mut HashMap<TrainerKey, TrainerKey>,
) -> Result {
    let (server, campaign) = (cx.occasion.server, cx.campaign.id);
    let user: UserId = player.user.parse().map_err(Error::internal)?;
    let mut present = match cx.tx.trainer_of(server, campaign, user).await? {
        Some(any) => cx.tx.characters_beside(&any).await?,
        None => Vec::new(),
    };
    for part in player.characters.iter().rev() {
        let mut trainer = match present.pop() {
            Some(character) => character.trainer,
            None => {
                cx.tx
                    .create_trainer(server, campaign, user, &part.name)
                    .await?
            }
        };
        (trainer.name, trainer.profile) = (part.name.clone(), part.profile.clone());
        cx.tx.save_trainer(&trainer).await?;
        cx.tx.choose(&trainer).await?;
        if part.retired {
            cx.tx.retire(trainer.id).await?;
        }
        cx.tx.set_image(trainer.id, part.image.as_deref()).await?;
        cx.tx.set_past_results(trainer.id, &part.record).await?;
        for &(rules, what) in part
            .has_had
            .iter()
            .unique_by(|it| (it.0.info().id, it.1 as u8))
            .collect_vec()
        {
            cx.tx.grant(trainer.id, rules, what).await?;
        }
        if let Some(name) = &player.name {
            cx.tx.name_person(trainer.person_id, name).await?;
        }
        keys.insert(part.id, trainer.id);
    }
    Ok(())
}

fn moving(part: PokemonPart) -> MovingPokemon {
    let stored = StoredPokemon {
        id: part.id,
        trainer_id: part.character,
        rules: part.rules,
        name: part.name,
        rival: part.rival,
        slot: part.slot,
        // Its expedition has not come along, so staff bring it home.
        standing: match part.standing {
            Standing::Unofficial => Standing::CatchToApprove,
            standing => standing,
        },
        condition: part.condition,
        proposed: part.proposed,
        sheet: part.sheet,
    };
    MovingPokemon {
        stored,
        progress: part.progress,
        rejection: part.rejection,
    }
}
