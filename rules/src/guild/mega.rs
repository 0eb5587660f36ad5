//! Mega Evolution, Primal Reversion, and the forms that abilities and items bring out.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::gear::Ability;
use super::sheet::Sheet;
use super::{Event, Guild, GuildTable};
use crate::battle::PokemonId;
use crate::dex::{Dex, Species};
use crate::effects::{Lingering, Origin, Stats};
use crate::levelled::Mechanics;
use crate::stored::is_default;
use crate::types::Typing;

const MAX_STAGES: i16 = 5;
/// Each species, the item that reverts it, and its form.
const PRIMALS: [(&str, &str, &str); 2] = [
    ("Groudon", "Red Orb", "Groudon-Primal"),
    ("Kyogre", "Blue Orb", "Kyogre-Primal"),
];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct MegaForm {
    pub name: String,
    pub typing: Typing,
    pub ability_name: Option<String>,
    pub ability: Option<Ability>,
    /// Those that it gains, from Attack to Speed.
    pub stages: [i8; 5],
    /// Set where the sheet names the Mega as its species: the types that it has if it cannot be one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unevolved: Option<Typing>,
}

/// One of the built-in forms. It is stored as its name.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Form(&'static Species);

impl MegaForm {
    /// The form that a sheet's stone, orb, move or own species gives it.
    pub fn of(sheet: &Sheet, dex: &Dex) -> Option<Self> {
        let (species, item) = (&sheet.species, sheet.item.as_deref().unwrap_or_default());
        if species.battle_only
            && ["-Mega", "-Primal"]
                .iter()
                .any(|mark| species.name.contains(mark))
        {
            let base = dex.species_named(species.form_of.as_ref()?)?;
            return Some(Self {
                unevolved: Some(base.typing),
                ..Self::new(base, species)
            });
        }
        let stone = dex
            .mega_stones()
            .iter()
            .find(|stone| stone.name == item && stone.holder == species.name);
        let primal = PRIMALS
            .iter()
            .find(|&&(holder, orb, _)| holder == species.name && orb == item);
        let ascends = species.name == "Rayquaza"
            && sheet.moves.iter().any(|data| data.name == "Dragon Ascent")
            && dex.z_crystals().iter().all(|crystal| crystal.name != item);
        let form = (stone.map(|stone| &*stone.mega))
            .or(primal.map(|primal| primal.2))
            .or(ascends.then_some("Rayquaza-Mega"))?;
        Some(Self::new(species, dex.species_named(form)?))
    }

    fn new(holder: &Species, mega: &Species) -> Self {
        let ([_, before @ ..], [_, after @ ..]) =
            (<[u8; 6]>::from(holder.stats), <[u8; 6]>::from(mega.stats));
        let gained = |stat: usize| {
            let (before, after) = (i16::from(before[stat]), i16::from(after[stat]));
            (10 * (after - before) / before.max(1)).clamp(0, MAX_STAGES) as i8
        };
        let ability_name = mega.abilities.first().cloned();
        Self {
            name: mega.name.clone(),
            typing: mega.typing,
            ability: ability_name.as_deref().and_then(Ability::named),
            ability_name,
            stages: std::array::from_fn(gained),
            unevolved: None,
        }
    }

    pub fn is_primal(&self) -> bool {
        self.name.ends_with("-Primal")
    }

    pub fn summary(&self) -> String {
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

impl Guild {
    /// A Primal reverts as it comes in. So does a Mega that its sheet names, if its trainer has had none.
    pub(super) fn enter_in_form(&mut self, pokemon: PokemonId, table: &mut GuildTable) {
        let Some(mega) = &self.gear(pokemon).mega else {
            return;
        };
        if self.member(pokemon).is_mega {
            self.gain_mega_stages(pokemon, table);
        } else if mega.is_primal()
            || (mega.unevolved.is_some() && !self.owners_seat(pokemon).used_mega)
        {
            self.mega_evolve(pokemon, table);
        } else if mega.unevolved.is_some() {
            self.arena[pokemon].form_typing = mega.unevolved;
            table.tell(|| Event::StaysUnevolved(pokemon));
        }
    }

    pub(super) fn mega_evolve(&mut self, pokemon: PokemonId, table: &mut GuildTable) {
        let Some(mega) = &self.gear(pokemon).mega else {
            return;
        };
        let (typing, is_primal) = (mega.typing, mega.is_primal());
        self.owners_seat_mut(pokemon).used_mega |= !is_primal;
        self.arena[pokemon].form_typing = Some(typing);
        let member = self.member_mut(pokemon);
        (member.is_mega, member.is_new, member.borrowed_ability) = (true, true, None);
        table.tell(|| Event::MegaEvolves(pokemon));
        self.gain_mega_stages(pokemon, table);
    }

    /// A Mega has them anew each time that it comes in.
    fn gain_mega_stages(&mut self, pokemon: PokemonId, table: &mut GuildTable) {
        let gains = self.gear(pokemon).mega.as_ref().map(|mega| mega.stages);
        for (stat, gain) in Stats::all().iter().zip(gains.into_iter().flatten()) {
            let stage = self.arena[pokemon].stage(stat) + gain;
            self.play(table).set_stage(pokemon, stat, stage);
        }
    }

    /// The species or form that a Pokémon is now, but for a Mega.
    pub(super) fn species(&self, pokemon: PokemonId) -> &Species {
        self.member(pokemon)
            .form
            .map_or(&self.arena[pokemon].sheet.species, |form| form.0)
    }

    /// Only a Pokémon of the form's own species takes it.
    pub(super) fn take_form(&mut self, name: &str, by: Origin, table: &mut GuildTable) {
        let (pokemon, now) = (by.owner, self.species(by.owner));
        if now.name == name || self.arena[pokemon].has(Lingering::Transformed) {
            return;
        }
        let Some(form) = Dex::builtin_species(name).filter(|form| form.number == now.number) else {
            return;
        };
        self.play(table).interpret().show(by);
        self.arena[pokemon].form_typing = Some(form.typing);
        let keeps = |own: Ability| form.abilities.iter().any(|name| name == own.name());
        if !self.listed_ability(pokemon).is_some_and(keeps) {
            self.member_mut(pokemon).form_ability =
                form.abilities.first().and_then(|name| Ability::named(name));
            self.count_kinds();
        }
        self.member_mut(pokemon).form = Some(Form(form));
        table.tell(|| Event::TakesForm(pokemon, &form.name));
    }
}

impl Serialize for Form {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.name)
    }
}

impl<'de> Deserialize<'de> for Form {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Dex::builtin_species(&name)
            .map(Self)
            .ok_or_else(|| de::Error::custom(format!("{name} is no form")))
    }
}
