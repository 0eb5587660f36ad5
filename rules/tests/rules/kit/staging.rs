//! Putting a scenario where a rule needs it, by staff's corrections, and reading where it stands.

use tallgrass_rules::battle::{Command, Correction};
use tallgrass_rules::status::Status;

use super::Scenario;

impl Scenario {
    #[track_caller]
    pub fn set_hp(&mut self, name: &str, hp: u32) -> &mut Self {
        let pokemon = self.battle.find_pokemon(name).unwrap();
        self.apply(&Command::Correct(Correction::Hp { pokemon, hp }), &[])
    }

    #[track_caller]
    pub fn set_stage(&mut self, name: &str, stat: &str, stage: i8) -> &mut Self {
        let (pokemon, stat) = (self.battle.find_pokemon(name).unwrap(), stat.to_owned());
        self.apply(
            &Command::Correct(Correction::Stage {
                pokemon,
                stat,
                stage,
            }),
            &[],
        )
    }

    #[track_caller]
    pub fn afflict(&mut self, name: &str, status: Status) -> &mut Self {
        self.afflict_rolling(name, status, &[])
    }

    /// For a status that begins with a roll.
    #[track_caller]
    pub fn afflict_rolling(&mut self, name: &str, status: Status, rolls: &[&[u32]]) -> &mut Self {
        let pokemon = self.battle.find_pokemon(name).unwrap();
        self.apply(
            &Command::Correct(Correction::Status {
                pokemon,
                status,
                present: true,
            }),
            rolls,
        )
    }

    #[track_caller]
    pub fn hp(&self, name: &str) -> u32 {
        self.pokemon(name).hp
    }

    /// The HP that a Pokémon is short of.
    #[track_caller]
    pub fn lost(&self, name: &str) -> u32 {
        self.pokemon(name).condition().damage
    }

    #[track_caller]
    pub fn has(&self, name: &str, status: Status) -> bool {
        self.pokemon(name).statuses.contains(status)
    }

    /// Whether one of the trainer's buttons starts with `label`.
    pub fn offers(&self, trainer: &str, label: &str) -> bool {
        self.labels(trainer)
            .iter()
            .any(|offered| offered.starts_with(label))
    }
}
