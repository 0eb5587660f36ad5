//! What effects come to in this game, where a Pokémon has a handful of HP and chances are dice.
//!
//! Of the lingering conditions only Trap is the rulebook's. The other figures are our own.

use enumset::enum_set;

use super::attack::PendingSwitch;
use super::scores::StatChanges;
use super::sum::{Sum, any_success};
use super::{Event, Expeditions, Purpose, Roll, Table};
use crate::battle::{PokemonId, RollKind, Roster};
use crate::effects::{
    Action, BattleState, Chance, Change, Condition, Effect, Firing, Fraction, Group, Hiding,
    History, Hit, Holder, Lingering, Lingerings, MoveFacts, Obstacle, Portion, Quirk, Quirks,
    Scene, Stats, Units, timed,
};
use crate::expeditions::sheet::{Move, STATUSES, chance_dice};
use crate::status::Status;
use crate::types::{Type, Typing};

/// What stands for half a Pokémon's HP. Any smaller share is 1.
const HALF_HP: u32 = 3;

impl BattleState for Expeditions {
    type Event = Event;
    type Move = Move;

    #[inline]
    fn facts(used: &Move) -> MoveFacts<'_> {
        MoveFacts {
            name: &used.name,
            kind: used.kind,
            category: used.sort,
            is_damaging: used.is_damaging(),
            priority: used.priority,
            target: used.target,
            flags: used.flags,
            effects: &used.effects,
        }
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
        match holder {
            Holder::Pokemon(pokemon) => &mut self[pokemon].active.lingering,
            Holder::Side(side) => &mut self.field.sides[side.index()].lingering,
            Holder::Field => &mut self.field.lingering,
        }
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

    fn knows(&self, pokemon: PokemonId, name: &str) -> bool {
        (self[pokemon].sheet.moves.iter()).any(|known| known.name == name)
    }

    fn scene(&self, user: PokemonId, target: PokemonId) -> Scene {
        let active = &self[user].active;
        Scene {
            user: self.fighter(user),
            target: self.fighter(target),
            streak: active.history.streak,
            stockpile: active.lingering.layers(Lingering::Stockpile),
            previous_move: self.field.last_flags,
            ..Scene::default()
        }
    }

    fn everyone(&self) -> Group {
        self.fighters().collect()
    }

    #[inline]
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
            Change::Leaves(_, baton) => return self.leaving = Some(PendingSwitch { baton }),
            Change::ForcedOut(on) => return self.force_out(on, table),
            Change::Own(on, Action::Shield(strength), _) => {
                let shield = &mut self[on].active.now.shield;
                *shield = strength.max(*shield);
                Event::Shielded(on, strength)
            }
            Change::Own(on, ..) => {
                self[on].active.now.shield = 0;
                Event::ShieldBroken(on)
            }
        };
        table.tell(|| event);
    }
}

impl Units for Expeditions {
    type Stages = StatChanges;
    /// The successes of its damage rolls.
    type Roll<'m> = i32;

    const QUIRKS: Quirks = {
        use Quirk::*;
        enum_set!(
            NamesSafeguardFirst
                | RestartsGuards
                | NoToggling
                | TrapsAnyone
                | WakesAtEveryStart
                | HazardsIgnoreMist
                | FeedsNobody
                | TellsEndingsFirst
        )
    };

    #[deny(clippy::wildcard_enum_match_arm)]
    #[inline]
    fn runs(effect: &Effect) -> bool {
        use Action::*;
        match effect.action {
            // This game has no weather, terrain or abilities.
            SetWeather(_) | SetTerrain(_) | Start(Lingering::AbilitySuppressed) => false,
            Inflict(status) => STATUSES.contains(status),
            InflictOneOf(any) => STATUSES.is_superset(any),
            Fail => !effect.unless.is_some_and(Condition::never_holds),
            Charge(_) | Recharge | Rampage | Repeat(_) | Intercept | CopyLastMove
            | SelfDestruct | UseType(_) | UseOwnType | Cure(_) | ChangeStats(..) | ResetStats
            | ResetDrops | CopyStats | Heal(_) | Hurt(_) | Drain(_) | Recoil(_) | Faint
            | Start(_) | End(_) | Shield(_) | BecomeType(_) | LoseType(_) | SwitchOut
            | BatonPass | ForceSwitch | Item(_) => true,
            // `damage_pool` accounts for each of these.
            timed!(Aim) | timed!(Damage) => true,
        }
    }

    fn points(&self, portion: Portion, firing: Firing, table: &mut Table) -> u32 {
        match portion {
            Portion::Share(Fraction::HALF) => HALF_HP,
            Portion::Share(_) | Portion::Typed(_) => 1,
            Portion::Layered => firing.layers(self).div_ceil(2).into(),
            // 1 HP every round would decide a battle by itself.
            Portion::Trickle(_) => {
                let triggered = any_success(firing.bearer, RollKind::Effect, 1, table);
                let name = firing.passive.source.name();
                table.tell(|| Event::Roll(Roll::Trickle { name, triggered }));
                triggered.into()
            }
        }
    }

    fn recoil(hit: &Hit<Self>, _: Fraction, _: u32, table: &mut Table) -> u32 {
        if hit.roll == 0 {
            return 0;
        }
        let mut pool = Sum::default();
        pool.add("damage successes", hit.roll);
        let successes = pool.roll(hit.user, RollKind::Damage, table);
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
        triggers(effect, hit.user, on, table)
    }

    fn stages(&self, pokemon: PokemonId) -> StatChanges {
        self[pokemon].active.stats
    }

    fn set_stages(&mut self, on: PokemonId, changes: StatChanges, table: &mut Table) {
        self[on].active.stats = changes;
        table.tell(|| Event::StatsReplaced(on, changes));
    }

    fn without_drops(changes: StatChanges) -> StatChanges {
        let drops = Default::default();
        StatChanges { drops, ..changes }
    }

    fn stat_limit(&self, on: PokemonId, stats: Stats, by: i8) -> Option<Obstacle> {
        let taken = self.stages(on).take(stats, by);
        taken.is_empty().then_some(Obstacle::NoChange)
    }

    fn max_layers(kind: Lingering) -> u8 {
        match kind {
            Lingering::FocusEnergy | Lingering::ToxicSpikes => 1,
            _ => kind.max_layers(),
        }
    }

    fn status_clash(&self, on: PokemonId, status: Status) -> Option<Obstacle> {
        let is_outdone = status == Status::Burn && self.has_status(on, Status::DeadlyBurn);
        let is_fireproof = status == Status::DeadlyBurn && self.typing(on).has(Type::Fire);
        let needless = (is_outdone || self.has_status(on, status)).then_some(Obstacle::NoChange);
        needless.or(is_fireproof.then_some(Obstacle::Type(Type::Fire)))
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
