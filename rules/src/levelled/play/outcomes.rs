//! What happens once a move has got through: statuses, stages, healing and lingering conditions.

use super::Play;
use super::strike::Landed;
use crate::battle::{Gone, PokemonId, Role, RollKind};
use crate::dex::MoveData;
use crate::effects::{
    Action, Chance, Effect, Hiding, Lingering, LingeringSet, Lingerings, Scope, Stat, Stats,
    Timing, Who,
};
use crate::levelled::arena::without;
use crate::levelled::obstacles::{is_live, obstacle, recipients, scene, stage_obstacle};
use crate::levelled::{
    Event, Few, Holder, Leaving, MAJOR, MAX_STAGE, Mechanics, Obstacle, Strike, Variant,
};
use crate::status::Status;
use crate::types::Typing;

impl<G: Mechanics> Play<'_, '_, G> {
    pub(super) fn outcomes(&mut self, data: &MoveData, landed: &[Landed]) {
        let dealt = landed
            .iter()
            .fold(0_u32, |sum, (_, dealt)| sum.saturating_add(*dealt));
        for effect in data
            .effects
            .iter()
            .filter(|effect| effect.action.timing() == Timing::Outcome)
        {
            let on_damage = matches!(effect.action, Action::Drain(_) | Action::Recoil(_));
            let times = if effect.who == Who::Target && !on_damage {
                landed.len()
            } else {
                1
            };
            for (strike, _) in landed.iter().take(times) {
                if is_live(self.game, effect, strike.user, strike.target) {
                    self.outcome(effect, strike, dealt);
                }
            }
        }
    }

    fn outcome(&mut self, effect: &Effect, strike: &Strike, dealt: u32) {
        let (action, user) = (effect.action, strike.user);
        let is_wild = self.arena().roster.trainer_of(strike.target).role == Role::Wild;
        match action {
            Action::Drain(share) => return self.heal(user, share.of(dealt), Some("draining")),
            Action::Recoil(share) => {
                self.hurt(user, share.of(dealt), Some("recoil"));
                return;
            }
            // Only a Support move scares a wild Pokémon off.
            Action::ForceSwitch if is_wild && strike.data.is_damaging() => return,
            // A user that traps itself is held by its target.
            Action::Start(Lingering::Trapped) if effect.who == Who::User => {
                return self.attempt(action, strike.target, user);
            }
            _ => {}
        }
        for on in recipients(self.game, effect.who, user, strike.target) {
            let Chance::Percent(percent) = effect.chance else {
                self.attempt(action, user, on);
                continue;
            };
            // Each hit of a multi-hit move has its own chance.
            for _ in 0..strike.hits {
                if obstacle(self.game, action, user, on).is_none()
                    && self.game.chance(strike, action, percent, self.table)
                {
                    self.attempt(action, user, on);
                }
            }
        }
    }

    /// Rolls a d100 against the video games' chance of `action`.
    pub fn roll_percent(&mut self, by: PokemonId, action: Action, percent: u8) -> bool {
        let happens = self.table.die(by, RollKind::Effect, 100) <= percent.into();
        self.tell(|| Event::ChanceRoll {
            action,
            percent,
            happens,
        });
        happens
    }

    /// Makes an outcome of `user`'s doing happen to `on`, or tells what prevents it.
    pub fn attempt(&mut self, action: Action, user: PokemonId, on: PokemonId) {
        match obstacle(self.game, action, user, on) {
            None => self.apply(action, user, on),
            Some(Obstacle::NoChange) => {}
            Some(why) => self.tell(|| Event::Unaffected { pokemon: on, why }),
        }
    }

    fn apply(&mut self, action: Action, user: PokemonId, on: PokemonId) {
        match action {
            Action::Inflict(status) => self.afflict(on, status, user),
            Action::InflictOneOf(statuses) => {
                let face = self
                    .table
                    .die(user, RollKind::Effect, statuses.len() as u32);
                if let Some(picked) = statuses.iter().nth(face as usize - 1) {
                    self.tell(|| Event::StatusRoll {
                        among: statuses,
                        picked,
                    });
                    self.attempt(Action::Inflict(picked), user, on);
                }
            }
            Action::Cure(statuses) => statuses.iter().for_each(|status| self.cure(on, status)),
            Action::ChangeStats(stats, by) => self.change_stats(on, stats, by, user),
            Action::ResetStats => self.restage(on, |_, _| 0),
            Action::ResetDrops => self.restage(on, |_, stage| stage.max(0)),
            Action::CopyStats => {
                let stages = self.arena()[on].stay.stages;
                self.restage(user, |stat, _| stages[stat as usize]);
            }
            Action::Heal(amount) | Action::Hurt(amount) => {
                let scene = scene(self.game, user, on);
                let points = amount.points(&scene.user, &scene.target);
                if matches!(action, Action::Heal(_)) {
                    self.heal(on, points, None);
                } else {
                    self.hurt(on, points, (on == user).then_some("the effort"));
                }
            }
            Action::Faint => self.game.arena_mut().roster.faint(on, self.table),
            Action::Start(kind) => self.start(kind, user, on),
            Action::End(kinds) => {
                let side = Holder::Side(self.arena().roster[on].side);
                for holder in [Holder::Pokemon(on), side, Holder::Field] {
                    self.end(holder, kinds);
                }
            }
            Action::BecomeType(kind) => self.retype(on, Typing(kind, None)),
            Action::LoseType(kind) => self.retype(on, without(self.arena()[on].typing(), kind)),
            Action::SwitchOut => self.combatant(on).stay.leaving = Some(Leaving::Plainly),
            Action::BatonPass => self.combatant(on).stay.leaving = Some(Leaving::PassingTheBaton),
            Action::ForceSwitch => self.force_out(on),
            _ => self.game.own_outcome(action, user, on, self.table),
        }
    }

    fn afflict(&mut self, pokemon: PokemonId, status: Status, source: PokemonId) {
        let known = G::Variant::INFO.statuses.contains(status);
        let status = if status == Status::BadPoison && !known {
            Status::Poison
        } else {
            status
        };
        let roster = &mut self.game.arena_mut().roster;
        if roster.afflict(pokemon, status, self.table) {
            if MAJOR.contains(status) {
                roster[pokemon].recovery = 0;
            }
            self.game.afflicted(pokemon, status, source, self.table);
        }
    }

    pub fn cure(&mut self, pokemon: PokemonId, status: Status) {
        self.game
            .arena_mut()
            .roster
            .cure(pokemon, status, self.table);
    }

    /// [`Game::set_status`](crate::battle::Game::set_status). A major status replaces any other.
    pub fn rule_status(&mut self, pokemon: PokemonId, status: Status, present: bool) {
        if !present {
            return self.cure(pokemon, status);
        }
        for other in (MAJOR - status).iter().filter(|_| MAJOR.contains(status)) {
            self.cure(pokemon, other);
        }
        self.afflict(pokemon, status, pokemon);
    }

    /// [`Game::set_stage`](crate::battle::Game::set_stage).
    pub fn rule_stage(&mut self, pokemon: PokemonId, place: usize, stage: i8) {
        if let Some(stat) = Stats::all().iter().nth(place) {
            self.set_stage(pokemon, stat, stage);
        }
    }

    fn change_stats(&mut self, pokemon: PokemonId, stats: Stats, by: i8, source: PokemonId) {
        for stat in stats {
            match stage_obstacle(self.game, pokemon, stat, by, source) {
                Some(why) => self.tell(|| Event::Unaffected { pokemon, why }),
                None => {
                    let stage = self.arena()[pokemon].stage(stat);
                    self.set_stage(
                        pokemon,
                        stat,
                        stage.saturating_add(G::stage_change(stat, by)),
                    );
                }
            }
        }
    }

    fn restage(&mut self, pokemon: PokemonId, new: impl Fn(Stat, i8) -> i8) {
        for stat in Stats::all() {
            self.set_stage(pokemon, stat, new(stat, self.arena()[pokemon].stage(stat)));
        }
    }

    /// Sets a stage, within its limits, with no regard for what would prevent that.
    pub fn set_stage(&mut self, pokemon: PokemonId, stat: Stat, stage: i8) {
        let after = stage.clamp(-MAX_STAGE, MAX_STAGE);
        let before = std::mem::replace(
            &mut self.combatant(pokemon).stay.stages[stat as usize],
            after,
        );
        if before != after {
            self.tell(|| Event::Stage {
                pokemon,
                stat,
                before,
                after,
            });
        }
    }

    fn retype(&mut self, pokemon: PokemonId, typing: Typing) {
        self.combatant(pokemon).stay.retyped = Some(typing);
        self.tell(|| Event::Retyped(pokemon, typing));
    }

    fn start(&mut self, kind: Lingering, user: PokemonId, on: PokemonId) {
        let arena = self.arena();
        if kind == Lingering::TrickRoom && arena.field.has(kind) {
            return self.end(Holder::Field, kind.into());
        }
        let holder = match kind.scope() {
            Scope::Pokemon => Holder::Pokemon(on),
            Scope::Side => Holder::Side(arena.roster[on].side),
            Scope::Field => Holder::Field,
        };
        let link = match kind {
            Lingering::Disable | Lingering::Encore => arena[on].stay.history.last_slot.unwrap_or(0),
            _ => user.0,
        };
        // Where turns alternate, what lasts one round is ended by its user's next turn instead.
        let rounds = kind
            .rounds()
            .filter(|&rounds| G::SIMULTANEOUS || rounds > 1);
        let tracker = self.tracker(holder);
        tracker.start_with(kind, rounds, link);
        let layers = tracker.layers(kind);
        self.tell(|| Event::Started {
            holder,
            kind,
            layers,
        });
        let affected: Few<PokemonId> = match holder {
            Holder::Pokemon(pokemon) => [pokemon].into_iter().collect(),
            _ => self.arena().roster.fighters().collect(),
        };
        for pokemon in affected {
            let stay = &mut self.combatant(pokemon).stay;
            match kind {
                Lingering::Insomnia | Lingering::Uproar => self.cure(pokemon, Status::Sleep),
                Lingering::Gravity | Lingering::Grounded if stay.hiding == Some(Hiding::Air) => {
                    (stay.hiding, stay.commitment) = (None, None);
                }
                _ => {}
            }
        }
    }

    pub(super) fn tracker(&mut self, holder: Holder) -> &mut Lingerings {
        let arena = self.game.arena_mut();
        match holder {
            Holder::Pokemon(pokemon) => &mut arena[pokemon].stay.lingering,
            Holder::Side(side) => &mut arena.sides[side.index()],
            Holder::Field => &mut arena.field,
        }
    }

    pub(super) fn end(&mut self, holder: Holder, kinds: LingeringSet) {
        for kind in self.tracker(holder).end(kinds) {
            self.tell(|| Event::Ended { holder, kind });
        }
    }

    fn force_out(&mut self, pokemon: PokemonId) {
        let roster = &mut self.game.arena_mut().roster;
        let bench: Few<PokemonId> = roster.bench(roster[pokemon].trainer).collect();
        let picked = match bench[..] {
            [] => return roster.remove(pokemon, Gone::Fled, self.table),
            [only] => only,
            _ => {
                let face = self
                    .table
                    .die(pokemon, RollKind::Effect, bench.len() as u32);
                let picked = bench[face as usize - 1];
                self.tell(|| Event::DraggedRoll {
                    among: bench.to_vec(),
                    picked,
                });
                picked
            }
        };
        self.combatant(pokemon).stay.leaving = None;
        self.switch_in(picked);
    }
}
