//! What effects come to in this game, where a Pokémon has a handful of HP and chances are dice.
//!
//! Of the lingering conditions only Trap is the rulebook's. The other figures are our own.

use std::sync::LazyLock;

use super::attack::PendingSwitch;
use super::state::Declaration;
use super::sum::{Sum, any_success};
use super::{Event, Expeditions, Purpose, Roll, Table};
use crate::battle::{PokemonId, RollKind, Roster};
use crate::dex::Dex;
use crate::effects::{
    Action, BattleState, Category, Census, Chance, Change, Commons, Deed, Effect, Extras, Flag,
    Fraction, Gauge, Group, Handover, Hiding, History, Hit, Holder, Lingering, Lingerings,
    MoveFacts, Note, Obstacle, Occasion, Portion, Scene, Stat, StatChanges, Stats, Test, Units,
};
use crate::expeditions::sheet::{Move, Rating, STATUSES, chance_dice};
use crate::status::Status;
use crate::types::Typing;

/// What stands for half a Pokémon's HP. Any smaller share is 1.
const HALF_HP: u32 = 3;

impl BattleState for Expeditions {
    type Event = Event;
    type Move = Move;

    #[inline(always)]
    fn facts(used: &Move) -> MoveFacts<'_> {
        MoveFacts {
            category: used.sort,
            is_damaging: used.is_damaging(),
            priority: used.priority,
            target: used.target,
            // Here a Support move ignores the type chart.
            flags: used.flags - Flag::TypeChecked,
            ..MoveFacts::new(&used.name, used.kind, &used.effects)
        }
    }

    fn repertoire() -> impl Iterator<Item = &'static Move> {
        static MOVES: LazyLock<Vec<Move>> = LazyLock::new(|| {
            Dex::builtin_moves()
                .iter()
                .map(Move::convert)
                .filter(Move::is_automated)
                .collect()
        });
        MOVES.iter()
    }

    fn noted(note: Note) -> Event {
        Event::Note(note)
    }

    fn commons(&self) -> &Commons<Move> {
        &self.commons
    }

    fn commons_mut(&mut self) -> &mut Commons<Move> {
        &mut self.commons
    }

    fn roster(&self) -> &Roster {
        &self.roster
    }

    fn roster_mut(&mut self) -> &mut Roster {
        &mut self.roster
    }

    #[inline]
    fn lingerings(&self, holder: Holder) -> &Lingerings {
        match holder {
            Holder::Pokemon(pokemon) => &self[pokemon].active.lingering,
            Holder::Side(side) => &self.field.sides[side.index()].lingering,
            Holder::Field => &self.field.lingering,
        }
    }

    #[inline]
    fn lingerings_mut(&mut self, holder: Holder) -> &mut Lingerings {
        self.set_census(Census::default());
        match holder {
            Holder::Pokemon(pokemon) => &mut self[pokemon].active.lingering,
            Holder::Side(side) => &mut self.field.sides[side.index()].lingering,
            Holder::Field => &mut self.field.lingering,
        }
    }

    #[inline(always)]
    fn census(&self) -> Census {
        self.census
    }

    fn set_census(&mut self, census: Census) {
        self.census = census;
    }

    fn history(&self, pokemon: PokemonId) -> &History {
        &self[pokemon].active.history
    }

    fn typing(&self, pokemon: PokemonId) -> Typing {
        let (sheet, active) = (&self[pokemon].sheet, &self[pokemon].active);
        (active.lingering).leave_of(active.typing.unwrap_or(sheet.typing))
    }

    fn hiding(&self, pokemon: PokemonId) -> Option<Hiding> {
        self[pokemon].active.hiding()
    }

    fn history_mut(&mut self, pokemon: PokemonId) -> &mut History {
        &mut self[pokemon].active.history
    }

    fn number(&self, pokemon: PokemonId) -> u16 {
        self[pokemon].sheet.number
    }

    fn moves(&self, pokemon: PokemonId) -> impl Iterator<Item = (u8, &Move)> {
        (0..u8::MAX).zip(self[pokemon].moves())
    }

    fn move_in(&self, pokemon: PokemonId, slot: u8) -> Option<&Move> {
        self[pokemon].moves().get(usize::from(slot))
    }

    fn set_moves(&mut self, pokemon: PokemonId, moves: Vec<Move>) {
        self[pokemon].copy_moves(Some(moves));
        let active = &mut self[pokemon].active;
        (active.now.plan, active.commitment) = (Some(Declaration::Hold), None);
    }

    fn coming_move(&self, pokemon: PokemonId) -> Option<&Move> {
        self.declared_move(pokemon)
    }

    fn last_used(&self) -> Option<&Move> {
        self.move_of(self.field.last_move?)
    }

    fn last_hit(&self, pokemon: PokemonId) -> Option<Category> {
        self[pokemon]
            .active
            .now
            .hit_by
            .map(|(category, _)| category)
    }

    fn own_test(&self, test: Test, at: &Occasion) -> bool {
        let species = Dex::builtin_species(&self[at.bearer].sheet.species);
        test == Test::CanEvolve && species.is_some_and(|it| !it.evolves_to.is_empty())
    }

    /// Five dots of Happiness are the video games' most.
    fn own_reading(&self, _: Gauge, pokemon: PokemonId) -> u16 {
        51 * u16::from(self[pokemon].sheet.score(Rating::Happiness))
    }

    fn scene(&self, user: PokemonId, target: PokemonId) -> Scene {
        let active = &self[user].active;
        Scene {
            user: self.fighter(user),
            target: self.fighter(target),
            streak: active.history.streak,
            stockpile: active.lingering.layers(Lingering::Stockpile),
            previous_move: self.field.last_flags,
            weather: self.commons.climate.weather(),
            terrain: self.commons.climate.terrain(),
        }
    }

    fn everyone(&self) -> Group {
        self.fighters().collect()
    }

    #[inline(always)]
    fn change(&mut self, change: Change, table: &mut Table) {
        let event = match change {
            Change::Unaffected(on, action, why) => Event::Resisted(on, action, why),
            Change::Picked(among, picked) => Event::Roll(Roll::PickedStatus { among, picked }),
            Change::Afflicted(on, status, _) => return self.inflict(on, status, table),
            Change::StatsMoved(on, stats, by) => {
                Event::StatsChanged(on, self[on].active.stats.take(stats, by), by)
            }
            Change::Retyped(on, typing) => {
                self[on].active.typing = Some(typing);
                Event::Retyped(on, typing)
            }
            Change::Started(holder, kind) => Event::Started(holder, kind),
            Change::Ended(holder, kind) => Event::Ended(holder, kind),
            Change::BroughtDown(on) => {
                let active = &mut self[on].active;
                (active.commitment, active.now.has_acted) = (None, true);
                Event::BroughtDown(on)
            }
            Change::Leaves(_, handover) => {
                let (baton, substitute) = (
                    handover == Handover::Baton,
                    handover == Handover::Substitute,
                );
                return self.leaving = Some(PendingSwitch { baton, substitute });
            }
            Change::WasHit(on, category, lost) => {
                return self[on].active.now.hit_by = Some((category, lost));
            }
            // Only abilities have feats.
            Change::Performed(..) => return,
            Change::ForcedOut(on) => return self.force_out(on, table),
            Change::Own(Deed {
                on,
                action: Action::Shield(strength),
                ..
            }) => {
                let shield = &mut self[on].active.now.shield;
                *shield = strength.max(*shield);
                Event::Shielded(on, strength)
            }
            Change::Own(Deed { on, .. }) => {
                self[on].active.now.shield = 0;
                Event::ShieldBroken(on)
            }
        };
        table.tell(|| event);
    }
}

impl Units for Expeditions {
    /// The successes of its damage rolls.
    type Roll<'m> = i32;

    const EXTRAS: Extras = Extras::empty();

    #[inline]
    fn runs(effect: &Effect) -> bool {
        match effect.action {
            Action::Inflict(status) => STATUSES.contains(status),
            Action::InflictOneOf(any) => STATUSES.is_superset(any),
            _ => true,
        }
    }

    fn status(status: Status) -> Status {
        status.nearest(STATUSES)
    }

    fn points(
        portion: Portion,
        _: u32,
        (by, name): (PokemonId, &'static str),
        table: &mut Table,
    ) -> u32 {
        match portion {
            Portion::Sure(_, points) => points.into(),
            // 1 HP every round would decide a battle by itself.
            Portion::Trickle(_) => {
                let triggered = any_success(by, RollKind::Effect, 1, table);
                table.tell(|| Event::Roll(Roll::Trickle { name, triggered }));
                triggered.into()
            }
            _ if portion.share() == Fraction::HALF => HALF_HP,
            _ => 1,
        }
    }

    fn recoil(hit: &Hit<Self>, _: Fraction, _: u32, table: &mut Table) -> u32 {
        if hit.roll == 0 {
            return 0;
        }
        let mut pool = Sum::on(table);
        pool.add("damage successes", hit.roll);
        let successes = pool.roll(hit.blow.user, RollKind::Damage, table);
        table.tell(|| Event::Pool(pool, successes, Purpose::Recoil));
        successes.unsigned_abs()
    }

    fn chance(
        &mut self,
        hit: &Hit<Self>,
        effect: &Effect,
        on: PokemonId,
        table: &mut Table,
    ) -> bool {
        triggers(effect, hit.blow.user, on, table)
    }

    fn stages(&self, pokemon: PokemonId) -> StatChanges {
        self[pokemon].active.stats
    }

    fn set_stages(&mut self, on: PokemonId, changes: StatChanges, table: &mut Table) {
        self[on].active.stats = changes;
        table.tell(|| Event::StatsReplaced(on, changes));
    }

    fn score(&self, pokemon: PokemonId, stat: Stat) -> u32 {
        self.stat_term(pokemon, stat, true).value().unsigned_abs()
    }

    fn stat_limit(&self, on: PokemonId, stats: Stats, by: i8) -> Option<Obstacle> {
        let held = &self[on].active.stats;
        (!stats.iter().any(|stat| held.yields_to(stat, by))).then_some(Obstacle::NoChange)
    }

    fn max_layers(kind: Lingering) -> u8 {
        match kind {
            Lingering::FocusEnergy | Lingering::ToxicSpikes => 1,
            _ => kind.max_layers(),
        }
    }

    fn status_clash(&self, on: PokemonId, status: Status) -> Option<Obstacle> {
        let is_outdone = status == Status::Burn && self.has_status(on, Status::DeadlyBurn);
        (is_outdone || self.has_status(on, status)).then_some(Obstacle::NoChange)
    }

    /// Only shields: one goes up, or is broken along with Protect.
    fn own_obstacle(&self, action: Action, _: PokemonId, on: PokemonId) -> Option<Obstacle> {
        let changes = match action {
            Action::Shield(_) => self.roster.is_fighting(on),
            Action::End(kinds) => {
                kinds.contains(Lingering::Protect) && self[on].active.now.shield > 0
            }
            _ => false,
        };
        (!changes).then_some(Obstacle::NoChange)
    }
}

/// Rolls the effect's chance dice, if it has any.
pub fn triggers(effect: &Effect, user: PokemonId, on: PokemonId, table: &mut Table) -> bool {
    let chance = match effect.chance {
        Chance::Percent(percent) => chance_dice(percent),
        other => other,
    };
    let Chance::Dice(dice) = chance else {
        return true;
    };
    let triggered = any_success(user, RollKind::Effect, dice, table);
    table.tell(|| Event::Roll(Roll::Chance(effect.action, on, triggered)));
    triggered
}
