//! How the battle stands, in the short notes of its view.

use itertools::Itertools;

use super::Expeditions;

use super::state::{Declaration, Phase};
use crate::battle::{PokemonId, Side};
use crate::effects::{BattleState, Holder, Lock, StatChanges, Stats};
use crate::expeditions::sheet::stat_name;
use crate::status::Status;

impl Expeditions {
    fn lingering_notes(&self, holder: Holder) -> impl Iterator<Item = String> {
        (self.lingerings(holder)).notes(|rounds| format!("{rounds} left"))
    }

    pub(super) fn pokemon_notes(&self, pokemon: PokemonId) -> Vec<String> {
        let active = &self[pokemon].active;
        let mut notes = stat_notes(active.stats).collect_vec();
        notes.extend(active.typing.map(|typing| format!("{typing} type")));
        notes.extend(self.lingering_notes(Holder::Pokemon(pokemon)));
        notes.extend(active.history.decoy_note(&active.lingering));
        notes.extend((active.now.shield > 0).then(|| format!("Shield {}", active.now.shield)));
        notes.extend(
            active
                .off_balance
                .then(|| "next move −1 Accuracy".to_owned()),
        );
        let is_between_rounds = matches!(self.phase, Phase::Trainers | Phase::Replace);
        let round = self.roster.round + u16::from(is_between_rounds);
        notes.extend(
            active
                .pause
                .filter(|&(paused, _)| paused >= round)
                .map(|(_, why)| why.words().to_owned()),
        );
        notes.extend(active.commitment.map(|commitment| {
            let used = self.name_of(commitment.used);
            match commitment.kind {
                Lock::Charging(_) => format!("charging {used}"),
                _ => format!("locked into {used}"),
            }
        }));
        match active
            .now
            .plan
            .filter(|_| self.is_yet_to_act(pokemon) && active.commitment.is_none())
        {
            Some(Declaration::Move { slot, .. }) => {
                notes.push(format!("declared {}", self.known_move(pokemon, slot).name))
            }
            Some(Declaration::Flee) => notes.push("declared Attempt to Run".to_owned()),
            _ => {}
        }
        if self.has_status(pokemon, Status::Confusion) {
            notes.push(format!(
                "confused through round {}",
                self.last_confused_round(pokemon)
            ));
        }
        notes
    }

    pub(super) fn battle_notes(&self) -> Vec<String> {
        let order = self.everyone();
        let names = order
            .iter()
            .map(|&pokemon| &self.roster[pokemon].name)
            .join(", ");
        let mut notes = Vec::from_iter((order.len() > 1).then(|| format!("Turn order: {names}")));
        for holder in Side::BOTH.map(Holder::Side) {
            let name = self.holder_name(holder);
            notes.extend(
                self.lingering_notes(holder)
                    .map(|note| format!("{note} on {name}")),
            );
        }
        notes.extend(self.lingering_notes(Holder::Field));
        notes.extend(self.commons.climate.notes(false));
        notes.extend(
            self.commons
                .notes(&self.roster, |id| Some(self.name_of(id))),
        );
        notes
    }
}

pub fn stat_notes(changes: StatChanges) -> impl Iterator<Item = String> {
    Stats::all().iter().filter_map(move |stat| {
        let name = stat_name(stat);
        match (changes.raises[stat as usize], changes.drops[stat as usize]) {
            (0, 0) => None,
            (raise, 0) => Some(format!("{name} +{raise}")),
            (0, drop) => Some(format!("{name} −{drop}")),
            (raise, drop) => Some(format!("{name} +{raise} −{drop}")),
        }
    })
}
