//! What each status does.

use super::damage::tenths;
use super::{Event, Guild, GuildTable};
use crate::battle::{PokemonId, RollKind};
use crate::effects::{Fraction, Occasion, Scale, Stat, Trait, Trigger, bears};
use crate::levelled::{Gender, Mechanics};
use crate::status::Status;

const SIXTEENTH: Fraction = Fraction(1, 16);
const SELF_HIT: u32 = 40;
/// A sleeper wakes by itself on this turn of its sleep.
pub(super) const LAST_SLEEP_TURN: u8 = 6;

/// The roll that a status asks for before a Pokémon acts.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Check {
    /// On that turn of its sleep.
    Wake(u8),
    Thaw,
    Confusion,
    Infatuation,
    Paralysis,
}

impl Check {
    fn sides(self) -> u32 {
        match self {
            Self::Paralysis => 4,
            Self::Thaw => 5,
            Self::Wake(_) | Self::Confusion | Self::Infatuation => 6,
        }
    }

    /// The least face that passes. `None` where the even ones do.
    pub(super) fn passes_from(self) -> Option<u32> {
        match self {
            Self::Paralysis => Some(2),
            Self::Wake(_) | Self::Thaw => Some(5),
            Self::Confusion | Self::Infatuation => None,
        }
    }

    fn roll(self, pokemon: PokemonId, table: &mut GuildTable) -> bool {
        let face = table.die(pokemon, RollKind::Status, self.sides());
        let passed = self
            .passes_from()
            .map_or(face.is_multiple_of(2), |from| face >= from);
        table.tell(|| Event::CheckRoll(self, passed));
        passed
    }
}

/// What a Pokémon is about to do with its turn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Attempt {
    Hold,
    Move,
    /// A move that thaws its user.
    ThawingMove,
    /// One that a sleeper can use.
    SleepingMove,
}

impl Guild {
    /// Runs a Pokémon's statuses at its turn, and returns whether it gets to act.
    pub(super) fn gets_to_act(
        &mut self,
        pokemon: PokemonId,
        attempt: Attempt,
        table: &mut GuildTable,
    ) -> bool {
        let statuses = self.arena.roster[pokemon].statuses;
        if statuses.is_empty() {
            return true;
        }
        let has = |status| statuses.contains(status);
        let acts =
            (!has(Status::Sleep) || self.wakes(pokemon, table) || attempt == Attempt::SleepingMove)
                && (!has(Status::Frozen)
                    || attempt == Attempt::ThawingMove
                    || self.thaws(pokemon, table))
                && (attempt == Attempt::Hold || self.keeps_its_head(pokemon, table));
        if has(Status::Confusion) {
            let turns = &mut self.member_mut(pokemon).confused_turns;
            *turns = turns.saturating_sub(1);
            if *turns == 0 {
                self.play(table).cure(pokemon, Status::Confusion);
            }
        }
        acts
    }

    fn wakes(&mut self, pokemon: PokemonId, table: &mut GuildTable) -> bool {
        // The count is kept with the status, so that it pauses on the bench.
        let is_early = self
            .play(table)
            .interpret()
            .invokes(Trait::WakesEarly, &Occasion::of(pokemon));
        let turn = &mut self.arena.roster[pokemon].recovery;
        *turn = turn.saturating_add(1 + u8::from(is_early));
        let wakes = match *turn {
            1 => {
                table.tell(|| Event::FastAsleep(pokemon));
                false
            }
            LAST_SLEEP_TURN.. => true,
            turn => Check::Wake(turn).roll(pokemon, table),
        };
        if wakes {
            self.play(table).cure(pokemon, Status::Sleep);
        }
        wakes
    }

    fn thaws(&mut self, pokemon: PokemonId, table: &mut GuildTable) -> bool {
        let thaws = Check::Thaw.roll(pokemon, table);
        if thaws {
            self.play(table).cure(pokemon, Status::Frozen);
        }
        thaws
    }

    fn keeps_its_head(&mut self, pokemon: PokemonId, table: &mut GuildTable) -> bool {
        let statuses = self.arena.roster[pokemon].statuses;
        if statuses.contains(Status::Flinch) {
            table.tell(|| Event::Flinches(pokemon));
            self.fire(Trigger::Flinches, pokemon, table);
            return false;
        }
        if statuses.contains(Status::Confusion) && !Check::Confusion.roll(pokemon, table) {
            let stage = self.arena[pokemon].stage(Stat::Attack);
            let damage = SELF_HIT * tenths(stage) / 10;
            if stage != 0 {
                table.tell(|| Event::SelfHit {
                    power: SELF_HIT,
                    stage,
                    damage,
                });
            }
            self.play(table)
                .hurt(pokemon, damage, Some("its confusion"));
            return false;
        }
        [
            (Status::Infatuation, Check::Infatuation),
            (Status::Paralysis, Check::Paralysis),
        ]
        .into_iter()
        .all(|(status, check)| !statuses.contains(status) || check.roll(pokemon, table))
    }

    /// The end of a Pokémon's own turn, whatever became of it.
    pub(super) fn after_turn(&mut self, pokemon: PokemonId, table: &mut GuildTable) {
        let roster = &mut self.arena.roster;
        roster[pokemon].statuses.remove(Status::Flinch);
        if roster[pokemon].statuses.contains(Status::Burn)
            && roster.is_fighting(pokemon)
            && roster.verdict().is_none()
        {
            let full = SIXTEENTH.of(roster[pokemon].max_hp);
            let amount =
                self.play(table)
                    .interpret()
                    .scale(Scale::Burn, &Occasion::of(pokemon), full);
            self.play(table)
                .interpret()
                .harm(pokemon, amount, Some("its burn"));
        }
    }

    pub(super) fn suffer_poison(&mut self, pokemon: PokemonId, table: &mut GuildTable) {
        if self.arena.roster[pokemon].statuses.is_empty()
            || bears(self, pokemon, Trait::ThrivesOnPoison)
        {
            return;
        }
        if self.arena.has_status(pokemon, Status::Poison) {
            self.play(table).hurt_share(pokemon, SIXTEENTH, "poison");
        } else if self.arena.has_status(pokemon, Status::BadPoison) {
            let rounds = &mut self.member_mut(pokemon).poisoned_rounds;
            *rounds = rounds.saturating_add(1);
            let share = Fraction(*rounds, 16);
            self.play(table).hurt_share(pokemon, share, "bad poison");
        }
    }

    pub(super) fn begin_status(
        &mut self,
        pokemon: PokemonId,
        status: Status,
        source: PokemonId,
        table: &mut GuildTable,
    ) {
        if self.arena.roster.is_fighting(pokemon) {
            self.fire(Trigger::Update, pokemon, table);
        }
        match status {
            _ if !self.arena.has_status(pokemon, status) => {}
            Status::BadPoison => self.member_mut(pokemon).poisoned_rounds = 0,
            Status::Infatuation => self.member_mut(pokemon).admires = Some(source),
            Status::Confusion => {
                let turns = table.die(pokemon, RollKind::Status, 4) as u8;
                self.member_mut(pokemon).confused_turns = turns;
                table.tell(|| Event::ConfusionRoll(turns));
            }
            _ => {}
        }
    }

    pub(super) fn gender(&self, pokemon: PokemonId) -> Option<Gender> {
        self.arena[pokemon]
            .sheet
            .known_gender()
            .or(self.member(pokemon).rolled_gender)
    }

    /// Rolls for a gender that the sheet leaves open, by its species' odds.
    pub(super) fn settle_gender(&mut self, pokemon: PokemonId, table: &mut GuildTable) {
        if let (None, Some(eighths)) = (
            self.gender(pokemon),
            self.arena[pokemon].sheet.species.female_eighths,
        ) {
            let is_female = table.die(pokemon, RollKind::Effect, 8) <= eighths.into();
            let gender = if is_female {
                Gender::Female
            } else {
                Gender::Male
            };
            self.member_mut(pokemon).rolled_gender = Some(gender);
            table.tell(|| Event::GenderRoll { eighths, gender });
        }
    }

    /// What a Pokémon's leaving does to statuses: its own count restarts, and admirers recover.
    pub(super) fn part_from(&mut self, leaver: PokemonId, table: &mut GuildTable) {
        self.member_mut(leaver).poisoned_rounds = 0;
        self.each_fighter(|game, other| {
            if game
                .member_mut(other)
                .admires
                .take_if(|admired| *admired == leaver)
                .is_some()
            {
                game.play(table).cure(other, Status::Infatuation);
            }
        });
    }
}
