//! A battle of Expeditions.
//!
//! The battle is a machine whose [`Phase`] says where it goes on from, because it is stored
//! between any two answers, and a player can be asked in the middle of a foe's move. [`round`]
//! steps through a round; a turn goes from [`turn`] to [`attack`] and [`damage`]. What
//! effects then do is the shared interpreter's, in this game's [`units`].

mod aim;
mod attack;
mod capture;
mod damage;
mod event;
mod initiative;
mod lineup;
mod notes;
mod questions;
mod reaction;
mod roll_words;
mod round;
mod scene;
mod scores;
mod state;
mod status;
mod sum;
mod targets;
mod trainer;
mod turn;
mod units;
mod used;
mod wild;
mod words;

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use attack::{Attack, PendingSwitch};
use event::{Event, Purpose, Roll};
use reaction::Reaction;
pub(crate) use scores::{PARALYSIS_DEXTERITY, changed};
use state::{Combatant, Declaration, Field, Options, Phase, Seat};
pub(crate) use status::{Removal, STATUS_DAMAGE};
pub(crate) use sum::{SIDES, SUCCESS_FROM, successes};
use used::{Blow, Used};
use wild::WildMemory;

use super::sheet::{Move, Sheet};
use crate::battle::{
    self, Foreseen, Offer, PokemonId, Question, Roster, Step, TrainerId, Verb, WildList, Words,
};
use crate::effects::{Census, Commons, Interpreter, KnownMove, Lent, Stats, Units, in_use};
use crate::items::{Ball, Health};
use crate::ruleset::{Game, HouseRules, Trial};
use crate::status::Status;
use crate::stored::is_default;

type Table<'a> = battle::Table<'a, Event>;
type Choice = battle::Choice<Reaction>;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Expeditions {
    roster: Roster,
    /// By [`PokemonId`].
    combatants: Vec<Combatant>,
    /// In turn order.
    seats: Vec<Seat>,
    #[serde(default, skip_serializing_if = "is_default")]
    field: Field,
    #[serde(default, skip_serializing_if = "is_default")]
    commons: Commons<Move>,
    #[serde(skip)]
    census: Census,
    options: Options,
    phase: Phase,
    /// From an effect that sends its user back, until the attack takes it over.
    #[serde(skip)]
    leaving: Option<PendingSwitch>,
}

impl Expeditions {
    /// For one of its [`slots`](Self::slots).
    fn known_move(&self, pokemon: PokemonId, slot: u8) -> &Move {
        &self[pokemon].moves()[usize::from(slot)]
    }

    fn move_of(&self, id: KnownMove) -> Option<&Move> {
        match id.owner {
            KnownMove::BORROWED => self.commons.borrowed(id.slot),
            owner => self[owner].sheet.moves.get(usize::from(id.slot)),
        }
    }

    fn name_of(&self, id: KnownMove) -> &str {
        self.move_of(id).map_or("", |used| &used.name)
    }

    #[inline(always)]
    fn lend(&self, id: KnownMove) -> Option<Lent<Move>> {
        let shelf = match id.owner {
            KnownMove::BORROWED => self.commons.shelf()?,
            owner => self[owner].sheet.clone(),
        };
        Lent::new(shelf, id.slot)
    }

    /// The move that is in a slot now, by a name that outlasts its copy.
    fn pin(&mut self, owner: PokemonId, slot: u8) -> KnownMove {
        let copied = self.combatants[owner.index()].copied.as_ref();
        let copy = copied.and_then(|moves| moves.get(usize::from(slot)));
        copy.map_or(KnownMove { owner, slot }, |copy| self.commons.borrow(copy))
    }

    fn interpret<'a, 'd>(&'a mut self, table: &'a mut Table<'d>) -> Interpreter<'a, 'd, Self> {
        Interpreter::new(self, table)
    }

    fn slots(&self, pokemon: PokemonId) -> impl Iterator<Item = u8> + use<> {
        (0..u8::MAX).take(self[pokemon].moves().len())
    }

    /// Takes in the sheets of those whom the roster has gained.
    fn enlist(&mut self, sheets: Vec<Arc<Sheet>>) {
        for (pokemon, sheet) in self
            .roster
            .pokemon()
            .skip(self.combatants.len())
            .zip(sheets)
        {
            self.combatants.push(Combatant::new(sheet));
            if !self.roster.is_asked(self.roster[pokemon].trainer) {
                self[pokemon].instincts = Some(WildMemory::new(self.slots(pokemon)));
            }
        }
    }
}

impl Game for Expeditions {
    type Sheet = Sheet;
    type Special = Reaction;
    type Event = Event;

    fn new(roster: Roster, sheets: Vec<Arc<Sheet>>, house_rules: &HouseRules) -> Self {
        let mut battle = Self {
            roster,
            combatants: Vec::new(),
            seats: Vec::new(),
            field: Field::default(),
            commons: Commons::default(),
            census: Census::default(),
            options: Options::of(house_rules),
            phase: Phase::Opening,
            leaving: None,
        };
        battle.enlist(sheets);
        battle
    }

    fn admit(&mut self, trainer: TrainerId, sheets: Vec<Arc<Sheet>>, table: &mut Table) {
        self.enlist(sheets);
        self.seat_newcomer(trainer, table);
    }

    fn advance(&mut self, table: &mut Table) {
        self.play_on(table);
    }

    fn question(&self, trainer: TrainerId) -> Option<Question> {
        self.asked(trainer)
    }

    fn upcoming(&self, trainer: TrainerId) -> Vec<Foreseen<Reaction>> {
        self.foresee(trainer)
    }

    fn has_secret(&self, trainer: TrainerId) -> bool {
        self.chosen_action(trainer).is_some()
    }

    fn forget_choice(&mut self, trainer: TrainerId) {
        for seat in self.seats.iter_mut().filter(|seat| seat.trainer == trainer) {
            seat.chosen = None;
        }
    }

    fn is_new(&self, pokemon: PokemonId) -> bool {
        !self[pokemon].active.history.had_a_turn
    }

    fn is_sheltered(&self, pokemon: PokemonId) -> bool {
        let active = &self[pokemon].active;
        active.hiding().is_some() || active.now.guard.is_some()
    }

    fn choices(&self, trainer: TrainerId) -> Vec<Choice> {
        self.question(trainer)
            .map(|question| self.answers(trainer, question))
            .unwrap_or_default()
    }

    fn choose(&mut self, trainer: TrainerId, choice: Choice, table: &mut Table) {
        self.take_answer(trainer, choice, table);
    }

    fn why_not(&self, trainer: TrainerId, verb: Verb, name: Option<&str>) -> Option<String> {
        self.refusal(trainer, self.question(trainer)?.step, verb, name)
    }

    fn comes_later(&self, trainer: TrainerId, verb: Verb) -> bool {
        self.question(trainer)
            .is_some_and(|question| self.awaits_trainer_step(trainer, question.step, verb))
    }

    fn roster(&self) -> &Roster {
        &self.roster
    }

    fn roster_mut(&mut self) -> &mut Roster {
        &mut self.roster
    }

    fn sheet(&self, pokemon: PokemonId) -> &Arc<Sheet> {
        &self[pokemon].sheet
    }

    fn wild_list(&self, pokemon: PokemonId) -> Option<&WildList> {
        Some(&self[pokemon].instincts.as_ref()?.list)
    }

    fn wild_list_mut(&mut self, pokemon: PokemonId) -> Option<&mut WildList> {
        Some(&mut self[pokemon].instincts.as_mut()?.list)
    }

    fn move_name(&self, pokemon: PokemonId, slot: u8) -> String {
        self[pokemon]
            .moves()
            .get(usize::from(slot))
            .map(|known| known.name.clone())
            .unwrap_or_default()
    }

    fn set_status(&mut self, pokemon: PokemonId, status: Status, present: bool, table: &mut Table) {
        if present {
            self.inflict(pokemon, status, table);
        } else if self.roster.cure(pokemon, status, table) && status == Status::Flinch {
            self[pokemon].active.now.flinched = false;
        }
    }

    /// Unlike a move, staff replace both the raise and the drop.
    fn set_stage(&mut self, pokemon: PokemonId, stat: usize, stage: i8, table: &mut Table) {
        let Some(stat) = Stats::all().iter().nth(stat) else {
            return;
        };
        let mut changes = self[pokemon].active.stats;
        changes.set(stat, 0);
        changes.set(stat, stage);
        self.set_stages(pokemon, changes, table);
    }

    fn set_field(&mut self, field: usize, table: &mut Table) {
        self.interpret(table).rule_field(field);
    }

    fn rehearse(
        &mut self,
        user: PokemonId,
        slot: u8,
        target: PokemonId,
        table: &mut Table,
    ) -> Trial {
        // A move that needs its target to attack is asked about for the case that it does.
        let attack = self
            .slots(target)
            .find(|&slot| self.known_move(target, slot).is_damaging());
        let now = &mut self[target].active.now;
        now.plan = now
            .plan
            .or(attack.map(|slot| Declaration::Move { slot, aim: None }));

        let aim = Some(self.roster[target].trainer);
        let id = self.move_or_call(user, slot, aim, table);
        let Some(used) = self.lend(id) else {
            return Trial::default();
        };
        let used = &Used::new(&used);
        let mut attack = Attack::new(user, id);
        self.find_targets(&mut attack, used, aim, table);
        if !self.goes_ahead(&in_use(self, attack.first_blow(used).listed()), table) {
            return Trial::default();
        }
        attack.watched = Some((target, Trial::default()));
        self.launch(&mut attack, used, table)
    }

    fn catch_chance(&self, ball: Ball, target: PokemonId) -> f64 {
        self.chance_to_catch(ball, target)
    }

    fn lasting_condition(&self, pokemon: PokemonId) -> Health {
        self.condition_afterwards(pokemon)
    }

    fn narrate(&self, event: &Event) -> Words {
        self.words(event)
    }

    fn ask(&self, _trainer: TrainerId) -> Option<String> {
        self.reactor().map(|blow| self.reaction_question(blow))
    }

    fn offer_special(&self, trainer: TrainerId, reaction: Reaction) -> Offer {
        match (reaction, self.roster.fighter(trainer)) {
            (Reaction::Clash(slot), Some(pokemon)) => {
                let name = &self.known_move(pokemon, slot).name;
                Offer::new(Verb::Clash, name).labelled(format!("Clash with {name}"))
            }
            _ => Offer::new(Verb::Evade, "Evade"),
        }
    }

    fn label(&self, trainer: TrainerId, choice: Choice) -> Option<String> {
        match (self.asked(trainer)?.step, choice) {
            (Step::React, Choice::Pass) => Some("Take the hit".to_owned()),
            (Step::Claim, Choice::Pass) => Some("Leave it".to_owned()),
            _ => None,
        }
    }

    fn notes_on(&self, pokemon: PokemonId) -> Vec<String> {
        self.pokemon_notes(pokemon)
    }

    fn notes(&self) -> Vec<String> {
        self.battle_notes()
    }
}

impl Index<PokemonId> for Expeditions {
    type Output = Combatant;

    fn index(&self, pokemon: PokemonId) -> &Combatant {
        &self.combatants[pokemon.index()]
    }
}

impl IndexMut<PokemonId> for Expeditions {
    fn index_mut(&mut self, pokemon: PokemonId) -> &mut Combatant {
        &mut self.combatants[pokemon.index()]
    }
}
