//! Expeditions' battles, one file to a rule.

mod capture;
pub mod cast;
mod confusion_and_flinch;
mod damage;
mod evade_and_clash;
mod groups;
mod initiative;
mod lasting;
mod lingering;
mod multiple_hits;
mod multiple_turns;
mod odds;
mod own_effects;
mod play;
pub mod random;
mod round;
mod shield_and_trap;
mod special_effects;
mod staff;
mod stat_changes;
mod statuses;
mod to_hit;
mod trainer_actions;
mod wild_list;
mod written_figures;

use cast::*;
use play::*;
use tallgrass_rules::battle::{Command, Correction, Gone, Outcome, Setup, Side, Step, Verb};
use tallgrass_rules::effects::{Action, Amount, Category, Chance, Effect, Lingering, Stat, Target};
use tallgrass_rules::expeditions::sheet::Rating::*;
use tallgrass_rules::expeditions::sheet::{Move, Pool, Rank};
use tallgrass_rules::status::Status::{self, *};
use tallgrass_rules::types::Type;

use crate::kit::{self, Scenario};
