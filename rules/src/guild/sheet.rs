//! Guild's part of a sheet: its HP line, and what its ability and item do.

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::abilities::Ability;
use super::damage::level_bonus;
use super::held::HeldItem;
use super::info::INFO;
use crate::dex::{Dex, MoveData, Species, ZMove};
use crate::effects::{Action, Chance, Effect, Flags, Stats, Target, Weather, is_default};
use crate::items::{Item, ItemKind, Medicine};
use crate::levelled::{self, MAJOR, Variant, describe, read_number, runs_by_default};
use crate::ruleset::Info;
use crate::status::Status;
use crate::types::Typing;

const HP_PER_LEVEL: u32 = 10;
const MAX_HP: u32 = 99_999;
const MAX_MEGA_STAGES: i16 = 5;

pub(super) type Sheet = levelled::Sheet<Gear>;

/// All but `hp` is worked out from the rest of the sheet whenever that changes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Gear {
    #[serde(skip_serializing_if = "is_default")]
    hp: Option<u32>,
    /// `None` also for an ability that is not automated.
    #[serde(skip_serializing_if = "is_default")]
    pub ability: Option<Ability>,
    #[serde(skip_serializing_if = "is_default")]
    pub item: Option<HeldItem>,
    /// Its item is a Z-Crystal or a Mega Stone, which nothing takes away.
    #[serde(skip_serializing_if = "is_default")]
    pub is_bonded: bool,
    /// What its crystal makes of the move in each slot.
    #[serde(skip_serializing_if = "is_default")]
    pub z_moves: Vec<(u8, MoveData)>,
    #[serde(skip_serializing_if = "is_default")]
    pub mega: Option<MegaForm>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct MegaForm {
    pub name: String,
    pub typing: Typing,
    pub ability_name: Option<String>,
    pub ability: Option<Ability>,
    /// Those that it gains, from Attack to Speed.
    pub stages: [i8; 5],
}

impl MegaForm {
    fn new(holder: &Species, mega: &Species) -> Self {
        let ([_, before @ ..], [_, after @ ..]) =
            (<[u8; 6]>::from(holder.stats), <[u8; 6]>::from(mega.stats));
        let gained = |stat: usize| {
            let (before, after) = (i16::from(before[stat]), i16::from(after[stat]));
            (10 * (after - before) / before.max(1)).clamp(0, MAX_MEGA_STAGES) as i8
        };
        let ability_name = mega.abilities.first().cloned();
        Self {
            name: mega.name.clone(),
            typing: mega.typing,
            ability: ability_name.as_ref().and_then(|name| name.parse().ok()),
            ability_name,
            stages: std::array::from_fn(gained),
        }
    }

    fn summary(&self) -> String {
        let gains = Stats::all()
            .iter()
            .zip(self.stages)
            .filter(|(_, stages)| *stages > 0);
        let gains = gains.map(|(stat, stages)| format!("{stat} +{stages}"));
        let facts = [self.name.clone(), self.typing.to_string()]
            .into_iter()
            .chain(self.ability_name.clone());
        itertools::join(facts.chain(gains), " · ")
    }
}

impl Gear {
    pub fn z_move(&self, slot: u8) -> Option<&MoveData> {
        self.z_moves
            .iter()
            .find(|(of, _)| *of == slot)
            .map(|(_, data)| data)
    }
}

fn z_move(crystal: &ZMove, species: &Species, base: &MoveData) -> Option<MoveData> {
    match crystal {
        ZMove::Signature {
            users,
            base_move,
            z_move,
        } => (users.contains(&species.name) && *base_move == base.name).then(|| z_move.clone()),
        ZMove::Type { kind, .. } if *kind != base.kind => None,
        ZMove::Type { .. } if !base.is_damaging() => Some(MoveData {
            name: format!("Z-{}", base.name),
            ..base.clone()
        }),
        ZMove::Type { z_move, .. } => (base.z_power > 0).then(|| MoveData {
            name: z_move.clone(),
            power: base.z_power,
            accuracy: None,
            priority: 0,
            target: Target::Foe,
            flags: Flags::empty(),
            effects: Vec::new(),
            unbuilt: false,
            ..base.clone()
        }),
    }
}

/// The abilities and the item on a sheet that do nothing in battle.
pub(super) fn not_automated(sheet: &Sheet) -> impl Iterator<Item = &str> {
    let gear = &sheet.own;
    let mega = gear
        .mega
        .as_ref()
        .filter(|mega| mega.ability.is_none() && mega.ability_name != sheet.ability);
    let ability = sheet.ability.as_deref().filter(|_| gear.ability.is_none());
    let item = sheet
        .item
        .as_deref()
        .filter(|_| gear.item.is_none() && !gear.is_bonded);
    [
        ability,
        mega.and_then(|mega| mega.ability_name.as_deref()),
        item,
    ]
    .into_iter()
    .flatten()
}

impl Variant for Gear {
    const INFO: &'static Info = &INFO;
    const FIELDS: &'static [&'static str] = &["HP"];
    const SECRET_TEAMS: bool = true;

    fn set(&mut self, _field: &'static str, value: Option<&str>) -> Result<(), String> {
        self.hp = value
            .map(|value| read_number(value, 1..=MAX_HP))
            .transpose()?;
        Ok(())
    }

    fn get(&self, _field: &'static str) -> Option<String> {
        self.hp.map(|hp| hp.to_string())
    }

    fn settle(sheet: &mut Sheet, dex: &Dex) -> Result<(), (&'static str, String)> {
        let item = sheet.item.as_deref().unwrap_or_default();
        let crystal = dex.z_crystals().iter().find(|crystal| crystal.name == item);
        let stones = || dex.mega_stones().iter().filter(|stone| stone.name == item);
        let own_stone = stones().find(|stone| stone.holder == sheet.species.name);
        let unlocked =
            |(slot, base)| Some((slot, z_move(&crystal?.unlocks, &sheet.species, base)?));
        sheet.own = Self {
            hp: sheet.own.hp,
            ability: sheet.ability.as_ref().and_then(|name| name.parse().ok()),
            item: item.parse().ok(),
            is_bonded: crystal.is_some() || stones().next().is_some(),
            z_moves: (0..).zip(&sheet.moves).filter_map(unlocked).collect(),
            mega: (own_stone.and_then(|stone| dex.species_named(&stone.mega)))
                .map(|mega| MegaForm::new(&sheet.species, mega)),
        };
        Ok(())
    }

    /// Its usual ability, if that is automated.
    fn outfit(sheet: &mut Sheet) {
        sheet.ability = sheet
            .species
            .abilities
            .first()
            .filter(|name| name.parse::<Ability>().is_ok())
            .cloned();
    }

    fn max_hp(sheet: &Sheet) -> u32 {
        sheet
            .own
            .hp
            .unwrap_or(HP_PER_LEVEL * u32::from(sheet.level))
    }

    fn runs(effect: &Effect) -> bool {
        let runs = match effect.action {
            Action::SetWeather(weather) => weather != Weather::Snow,
            Action::SetTerrain(_) | Action::InflictOneOf(_) => true,
            Action::FixedDamage(_) | Action::Counter(..) => true,
            // Choices are made ahead here, so any condition will do.
            action => runs_by_default(&action.into(), INFO.statuses),
        };
        runs && !matches!(effect.chance, Chance::Dice(_))
    }

    fn notes(sheet: &Sheet) -> Vec<String> {
        let gear = &sheet.own;
        let is_useless = gear.is_bonded && gear.z_moves.is_empty() && gear.mega.is_none();
        let useless = sheet.item.iter().filter(|_| is_useless).map(|item| {
            format!(
                "{item} does nothing for {}: it needs another species or move.",
                sheet.species.name
            )
        });
        let idle = not_automated(sheet)
            .map(|name| format!("{name} is not automated, so it needs a ruling."));
        idle.chain(useless).collect()
    }

    fn sheet_sections(sheet: &Sheet) -> Vec<(&'static str, String)> {
        let marked = |name: &Option<String>| match name {
            Some(name) if not_automated(sheet).any(|idle| idle == name) => {
                format!("{name} (not automated)")
            }
            name => name.clone().unwrap_or_default(),
        };
        let z_moves = sheet.own.z_moves.iter().map(|(_, data)| match data.power {
            0 => data.name.clone(),
            power => format!("{} · power {power}", data.name),
        });
        vec![
            ("Level bonus", level_bonus(sheet.level).to_string()),
            ("Ability", marked(&sheet.ability)),
            ("Item", marked(&sheet.item)),
            ("Z-Moves", itertools::join(z_moves, "\n")),
            (
                "Mega Evolution",
                sheet
                    .own
                    .mega
                    .as_ref()
                    .map(MegaForm::summary)
                    .unwrap_or_default(),
            ),
        ]
    }

    fn species_sections(species: &Species) -> Vec<(&'static str, String)> {
        let marked = species
            .abilities
            .iter()
            .map(|name| match name.parse::<Ability>() {
                Ok(_) => name.clone(),
                Err(_) => format!("{name} (not automated)"),
            });
        vec![("Abilities", itertools::join(marked, ", "))]
    }

    fn move_figures(data: &MoveData) -> String {
        let power = (data.power > 0).then(|| format!("power {}", data.power));
        let priority =
            (data.priority != 0).then(|| format!("priority {}", describe::signed(data.priority)));
        let sure =
            (data.is_damaging() && data.accuracy.is_none()).then(|| "cannot miss".to_owned());
        itertools::join([power, priority, sure].into_iter().flatten(), " · ")
    }

    /// The rulebook counts Sacred Ash and the berries among its cures.
    fn more_items() -> Vec<Item> {
        let berries = HeldItem::iter().filter_map(|item| Some((item.into(), item.cures()?)));
        let remedy = |(name, cures)| {
            Item::new(
                name,
                ItemKind::Medicine(Medicine {
                    cures,
                    ..Medicine::default()
                }),
            )
        };
        berries
            .chain([("Sacred Ash", MAJOR | Status::Confusion)])
            .map(remedy)
            .collect()
    }
}
