//! Guild's part of a sheet: its HP line, and what its ability and item do.

use serde::{Deserialize, Serialize};

use super::damage::level_bonus;
use super::gear::{Ability, HeldItem};
use super::info::INFO;
use super::mega::MegaForm;
use crate::dex::{Dex, MoveData, Species, ZMove};
use crate::effects::{Action, Effect, Extra, Extras, Flags, Hook, Response, Target};
use crate::items::{Item, ItemKind, Medicine};
use crate::levelled::{self, MAJOR, Variant, describe, read_number};
use crate::ruleset::Info;
use crate::status::{Status, Statuses};
use crate::stored::is_default;

const HP_PER_LEVEL: u32 = 10;
const MAX_HP: u32 = 99_999;
const BAG_BERRIES: [&str; 7] = [
    "Cheri Berry",
    "Pecha Berry",
    "Rawst Berry",
    "Chesto Berry",
    "Aspear Berry",
    "Persim Berry",
    "Lum Berry",
];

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
            ruling: None,
            ..base.clone()
        }),
    }
}

/// It is a Z-Crystal or a Mega Stone.
fn is_bonded(item: &str) -> bool {
    let dex = Dex::builtin();
    dex.z_crystals().iter().any(|crystal| crystal.name == item)
        || dex.mega_stones().iter().any(|stone| stone.name == item)
}

/// The statuses that eating a berry lifts.
fn cures(berry: HeldItem) -> Option<Statuses> {
    berry
        .passive()
        .clauses
        .iter()
        .find_map(|clause| match clause.hook {
            Hook::On(
                _,
                Response::Do(Effect {
                    action: Action::Cure(any),
                    ..
                }),
            ) => Some(any),
            _ => None,
        })
}

/// The abilities and the item on a sheet that are left to a ruling.
pub(super) fn not_automated(sheet: &Sheet) -> impl Iterator<Item = &str> {
    let gear = &sheet.own;
    let mega = gear
        .mega
        .as_ref()
        .filter(|mega| mega.ability.is_none() && mega.ability_name != sheet.ability);
    let ability = sheet.ability.as_deref().filter(|_| gear.ability.is_none());
    let item = sheet.item.as_deref().filter(|name| {
        gear.item.is_none()
            && (HeldItem::named(name).is_some() || !Gear::runs_gear(Extra::Items, name))
    });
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
    const EXACT_DAMAGE: bool = true;
    const EXTRAS: Extras = enumset::enum_set!(Extra::Abilities | Extra::Items);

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

        let unlocked =
            |(slot, base)| Some((slot, z_move(&crystal?.unlocks, &sheet.species, base)?));
        sheet.own = Self {
            hp: sheet.own.hp,
            ability: sheet.ability.as_deref().and_then(Ability::named),
            item: HeldItem::named(item),
            is_bonded: is_bonded(item),
            z_moves: (0..).zip(&sheet.moves).filter_map(unlocked).collect(),
            mega: MegaForm::of(sheet, dex),
        };
        Ok(())
    }

    /// Its usual ability, if that is automated.
    fn outfit(sheet: &mut Sheet) {
        sheet.ability = sheet
            .species
            .abilities
            .first()
            .filter(|name| Ability::named(name).is_some())
            .cloned();
    }

    fn max_hp(sheet: &Sheet) -> u32 {
        sheet
            .own
            .hp
            .unwrap_or(HP_PER_LEVEL * u32::from(sheet.level))
    }

    fn runs_gear(kind: Extra, name: &str) -> bool {
        match kind {
            Extra::Abilities => Ability::named(name).is_some(),
            _ => {
                HeldItem::named(name).is_some()
                    || is_bonded(name)
                    || Dex::held_figures(name).is_some_and(|item| item.inert)
            }
        }
    }

    fn describe_gear(kind: Extra, name: &str) -> String {
        super::gear::describe(kind, name)
    }

    /// A Mega's figures may be a campaign's own, so only its ability is looked up anew.
    fn catch_up(sheet: &mut Sheet) {
        let stored = sheet.own.mega.take();
        _ = Self::settle(sheet, &Dex::builtin());
        if let Some(mega) = stored {
            sheet.own.mega = Some(MegaForm {
                ability: mega.ability_name.as_deref().and_then(Ability::named),
                ..mega
            });
        }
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
                if sheet.own.mega.as_ref().is_some_and(MegaForm::is_primal) {
                    "Primal Reversion"
                } else {
                    "Mega Evolution"
                },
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
            .map(|name| match Ability::named(name) {
                Some(_) => name.clone(),
                None => format!("{name} (not automated)"),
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
        let berries = BAG_BERRIES
            .into_iter()
            .filter_map(|name| Some((name, cures(HeldItem::named(name)?)?)));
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
