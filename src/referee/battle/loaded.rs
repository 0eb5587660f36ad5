//! A battle with its players, taken up for one action.

use tallgrass_rules::battle::{
    Battle, Command, Gone, Line, PokemonId, Role, RollKind, Step, TrainerId,
};

use super::bags::Bags;
use crate::model::{Entry, LogId, Portrait, Settings, StepInput, TrainerKey};
use crate::proof::ProvableDice;
use crate::referee::Result;
use crate::referee::error::refusal;
use crate::store::{BattleRow, Log, Seat, StoredBattle};

#[derive(Clone)]
pub struct LoadedBattle {
    pub row: BattleRow,
    pub log: Log,
    pub battle: Battle,
    pub seats: Vec<Seat>,
    pub dice: ProvableDice,
    pub bags: Bags,
    /// What this action has done so far.
    pub input: StepInput,
    pub entries: Vec<Entry>,
    /// Those who have answered a question in this action.
    pub answered: Vec<TrainerId>,
    /// Those whose queued choice has turned out impossible in this action.
    pub let_down: Vec<TrainerId>,
    /// The stored ones.
    pub open_rulings: u32,
    /// What this action has left to staff.
    pub new_rulings: Vec<String>,
    waits_for_rulings: bool,
    /// The [round that was open](Self::open_round) before this action, unless the battle was held.
    pub waited_in: Option<u16>,
}

impl LoadedBattle {
    pub fn new(
        stored: StoredBattle,
        battle: Battle,
        dice: ProvableDice,
        settings: &Settings,
    ) -> Self {
        let mut loaded = Self {
            row: stored.row,
            log: stored.log,
            seats: stored.seats,
            dice,
            bags: Bags::of(&battle),
            battle,
            input: StepInput::Play {
                commands: Vec::new(),
            },
            entries: Vec::new(),
            answered: Vec::new(),
            let_down: Vec::new(),
            open_rulings: stored.open_rulings,
            new_rulings: Vec::new(),
            waits_for_rulings: settings.waits_for_rulings,
            waited_in: None,
        };
        loaded.waited_in = (loaded.row.steps > 0 && !loaded.is_held()).then(|| loaded.open_round());
        loaded.note_catches(&[]);
        loaded.check_bags(settings);
        loaded.queue_old_plans();
        loaded
    }

    pub fn id(&self) -> LogId {
        self.row.id
    }

    /// The number that this action's step gets.
    pub fn next_step(&self) -> u32 {
        self.row.steps + 1
    }

    pub fn is_over(&self) -> bool {
        self.battle.outcome().is_some()
    }

    /// It stands still until staff have ruled.
    pub fn is_held(&self) -> bool {
        let is_open = self.open_rulings > 0 || !self.new_rulings.is_empty();
        self.waits_for_rulings && is_open && !self.is_over()
    }

    /// More than one player is in it, so one can keep another waiting.
    pub fn is_shared(&self) -> bool {
        let is_in = |seat: &&Seat| self.battle.roster()[seat.number()].exit.is_none();
        self.seats.iter().filter(is_in).count() > 1
    }

    /// The round for which choices are wanted. The trainers' step and the next moves are one wait.
    pub fn open_round(&self) -> u16 {
        let first = self.battle.awaited().next();
        let step = first.and_then(|trainer| self.battle.step_of(trainer));
        self.battle.roster().round + u16::from(step == Some(Step::Trainer))
    }

    pub fn seat(&self, number: TrainerId) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.number() == number)
    }

    pub fn seat_mut(&mut self, number: TrainerId) -> Option<&mut Seat> {
        self.seats.iter_mut().find(|seat| seat.number() == number)
    }

    /// It is that of a member of staff who plays the opponent, and who has no bag or team at stake.
    pub fn is_steering(&self, seat: &Seat) -> bool {
        let roster = self.battle.roster();
        roster
            .trainers()
            .any(|it| it == seat.number() && roster[it].role != Role::Player)
    }

    /// The number under which a Pokémon's choices are made.
    pub fn answerer(&self, pokemon: PokemonId) -> TrainerId {
        let roster = self.battle.roster();
        roster.speaker(roster[pokemon].trainer)
    }

    /// A trainer's number in this battle, if they are in it.
    pub fn number_of(&self, trainer: impl Into<Option<TrainerKey>>) -> Option<TrainerId> {
        let trainer = trainer.into()?;
        let seat = self.seats.iter().find(|seat| seat.trainer.id == trainer);
        seat.map(Seat::number)
    }

    pub fn expect_number(&self, trainer: impl Into<Option<TrainerKey>>) -> Result<TrainerId> {
        let number = self.number_of(trainer);
        let number = number
            .ok_or_else(|| refusal("You are not in this battle. /battle join asks to join it."))?;
        match self.battle.roster()[number].exit {
            None => Ok(number),
            Some(_) => Err(refusal("You have left this battle.")),
        }
    }

    /// The trainer's name, as stored text has it.
    pub fn name(&self, number: TrainerId) -> String {
        self.battle.roster()[number].name.to_string()
    }

    pub fn portraits(&self) -> Vec<Portrait> {
        let portrait = |id| self.battle.sheet(id).profile().into();
        self.battle.roster().pokemon().map(portrait).collect()
    }

    pub fn remark(&mut self, text: String) {
        self.entries.push(Entry::Referee(text));
    }

    /// The command may come to nothing, if an item that was spent elsewhere has moved the battle on.
    pub fn apply(&mut self, command: Command) -> Result {
        let has_moved_on = self.catch_up_with_bags();
        match self.apply_now(command) {
            Err(_) if has_moved_on => Ok(()),
            outcome => outcome,
        }
    }

    pub(super) fn apply_now(&mut self, command: Command) -> Result {
        let lines = self.battle.apply(&command, &mut self.dice)?;
        self.note_catches(&lines);
        for seat in &mut self.seats {
            let is_out = !self.battle.has_secret(seat.number());
            if let Some(text) = seat.details.held_words.take_if(|_| is_out) {
                let who = seat.trainer.token();
                self.entries.push(Entry::Said { who, text });
            }
        }
        // What is said of a team as it enters is a warning, and nothing has happened to rule on.
        for line in (lines.iter()).filter(|_| !matches!(command, Command::Join { .. })) {
            if let Line::NeedsRuling(text) = line {
                self.new_rulings.push(text.clone());
            }
        }
        self.entries.extend(lines.into_iter().map(Entry::Rules));
        if let StepInput::Start { commands, .. }
        | StepInput::Stage { commands, .. }
        | StepInput::Play { commands } = &mut self.input
        {
            commands.push(command);
        }
        Ok(())
    }

    /// Brings the seats' catches up to date. A new one was made by its trainer's last throw in `lines`.
    pub fn note_catches(&mut self, lines: &[Line]) {
        let roster = self.battle.roster();
        for seat in &mut self.seats {
            let (trainer, known) = (seat.number(), std::mem::take(&mut seat.catches));
            let throw = lines.iter().rev().find_map(|line| match line {
                Line::Roll(roll)
                    if roll.kind == RollKind::Capture && roll.trainer == Some(trainer) =>
                {
                    Some(roll.number)
                }
                _ => None,
            });
            let caught =
                (roster.pokemon()).filter(|&id| roster[id].gone == Some(Gone::Caught(trainer)));
            let with_roll =
                |id| (known.iter().copied().find(|it| it.0 == id)).unwrap_or((id, throw));
            seat.catches = caught.map(with_roll).collect();
        }
    }

    /// Narration waits for as long as the choice that it goes with is secret.
    pub fn choose(&mut self, trainer: TrainerId, key: String, say: Option<String>) -> Result {
        if let Some(seat) = self.seat_mut(trainer).filter(|_| say.is_some()) {
            seat.details.held_words = say;
        }
        self.answered.push(trainer);
        self.apply(Command::Choose { trainer, key })
    }
}
