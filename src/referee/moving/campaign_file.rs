//! The file in which a campaign moves, as `docs/campaign-file.md` describes it.
//!
//! A released file must open in every later version, so a field may be added only with a default.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tallgrass_rules::dex::Layer;
use tallgrass_rules::items::Health;
use tallgrass_rules::region::Progress;
use tallgrass_rules::ruleset::{Rules, Sheet};

use crate::model::{Settings, SheetId, TrainerKey, TrainerProfile};
use crate::referee::text::counted;
use crate::store::{Grant, Kind, Movement, SeatResult, Standing};

pub const FORMAT: u32 = 1;
/// What Discord takes on a server with no boosts.
pub(crate) const MAX_CAMPAIGN_UPLOAD: usize = 10_000_000;
pub const MAX_UNPACKED_BYTES: usize = 64_000_000;
/// Older rows are summed up. An import is one transaction, which everyone else waits for.
pub const MAX_LEDGER_ROWS: u32 = 150_000;

/// Enough of any version's file to tell which it is.
#[derive(Deserialize)]
pub struct Version {
    pub tallgrass_campaign: u32,
}

/// Its ids of characters and Pokémon mean something only within it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CampaignFile {
    pub tallgrass_campaign: u32,
    pub settings: Settings,
    pub homebrew: Option<Layer>,
    pub regions: Vec<RegionPart>,
    pub players: Vec<PlayerPart>,
    pub pokemon: Vec<PokemonPart>,
    pub ledger: Vec<Movement>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RegionPart {
    pub rules: Rules,
    pub text: String,
    pub discoveries: Vec<(String, String)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerPart {
    /// As text, since many readers of JSON would round it.
    pub user: String,
    pub name: Option<String>,
    /// The one whom they play is first.
    pub characters: Vec<CharacterPart>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CharacterPart {
    pub id: TrainerKey,
    pub name: String,
    pub image: Option<String>,
    pub retired: bool,
    pub profile: TrainerProfile,
    pub record: BTreeMap<SeatResult, u32>,
    pub has_had: Vec<(Rules, Grant)>,
    pub holdings: Vec<Holding>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Holding {
    pub rules: Rules,
    pub kind: Kind,
    pub name: String,
    pub count: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PokemonPart {
    pub id: SheetId,
    /// `None` for an opponent that staff stored.
    pub character: Option<TrainerKey>,
    pub rules: Rules,
    pub name: String,
    pub rival: Option<String>,
    pub slot: Option<u8>,
    pub standing: Standing,
    pub condition: Health,
    pub progress: Progress,
    pub sheet: Sheet,
    pub proposed: Option<Sheet>,
    pub rejection: Option<String>,
}

impl CampaignFile {
    pub fn characters(&self) -> impl Iterator<Item = &CharacterPart> {
        self.players.iter().flat_map(|player| &player.characters)
    }

    /// "3 characters, 7 Pokémon and 40 ledger rows".
    pub fn summary(&self) -> String {
        format!(
            "{}, {} Pokémon and {}",
            counted(self.characters().count() as u32, "character"),
            self.pokemon.len(),
            counted(self.ledger.len() as u32, "ledger row")
        )
    }
}
