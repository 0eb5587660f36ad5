//! What effects come to in the levelled games: shares of HP, percentages and stages.

use enumset::enum_set;

use super::{Event, Leaving, MAJOR, MAX_STAGE, Mechanics, Strike, Variant, scene};
use crate::battle::{PokemonId, Roster};
use crate::dex::MoveData;
use crate::effects::{
    Action, BattleState, Chance, Change, Effect, Firing, Fraction, Group, Hiding, History, Hit,
    Holder, Lingering, Lingerings, MoveFacts, Obstacle, Passive, Portion, Quirk, Quirks, Scene,
    Stat, Stats, Units,
};
use crate::ruleset::GameTable;
use crate::status::Status;
use crate::types::{Effectiveness, Typing};

type Stages = [i8; Stat::COUNT];

impl<G: Mechanics> BattleState for G {
    type Event = G::Event;
    type Move = MoveData;

    fn facts(used: &MoveData) -> MoveFacts<'_> {
        MoveFacts {
            name: &used.name,
            kind: used.kind,
            category: used.category,
            is_damaging: used.is_damaging(),
            priority: used.priority,
            target: used.target,
            flags: used.flags,
            effects: &used.effects,
        }
    }

    fn roster(&self) -> &Roster {
        &self.arena().roster
    }

    fn roster_mut(&mut self) -> &mut Roster {
        &mut self.arena_mut().roster
    }

    #[inline]
    fn lingerings(&self, holder: Holder) -> &Lingerings {
        match holder {
            Holder::Pokemon(pokemon) => &self.arena()[pokemon].stay.lingering,
            Holder::Side(side) => self.arena().side(side),
            Holder::Field => &self.arena().field,
        }
    }

    #[inline]
    fn lingerings_mut(&mut self, holder: Holder) -> &mut Lingerings {
        match holder {
            Holder::Pokemon(pokemon) => &mut self.arena_mut()[pokemon].stay.lingering,
            Holder::Side(side) => &mut self.arena_mut().sides[side.index()],
            Holder::Field => &mut self.arena_mut().field,
        }
    }

    fn history(&self, pokemon: PokemonId) -> &History {
        &self.arena()[pokemon].stay.history.moves
    }

    fn typing(&self, pokemon: PokemonId) -> Typing {
        self.arena()[pokemon].typing()
    }

    fn hiding(&self, pokemon: PokemonId) -> Option<Hiding> {
        self.arena()[pokemon].stay.hiding
    }

    fn knows(&self, pokemon: PokemonId, name: &str) -> bool {
        (self.arena()[pokemon].moves()).any(|(_, known)| known.name == name)
    }

    fn scene(&self, user: PokemonId, target: PokemonId) -> Scene {
        scene(self, user, target)
    }

    fn everyone(&self) -> Group {
        self.arena().roster.fighters().collect()
    }

    #[inline]
    fn change(&mut self, change: Change, table: &mut GameTable<G>) {
        let mut play = self.play(table);
        match change {
            Change::Unaffected(pokemon, _, why) => play.tell(|| Event::Unaffected { pokemon, why }),
            Change::Picked(among, picked) => play.tell(|| Event::StatusRoll { among, picked }),
            Change::Afflicted(on, status, source) => play.afflict(on, status, source),
            Change::StatsMoved(on, stats, by) => play.change_stats(on, stats, by),
            Change::Retyped(on, typing) => {
                play.combatant(on).stay.retyped = Some(typing);
                play.tell(|| Event::Retyped(on, typing));
            }
            Change::Started(holder, kind) => {
                let layers = play.game.lingerings(holder).layers(kind);
                play.tell(|| Event::Started {
                    holder,
                    kind,
                    layers,
                });
            }
            Change::Ended(holder, kind) => play.tell(|| Event::Ended { holder, kind }),
            Change::BroughtDown(on) => {
                let stay = &mut play.combatant(on).stay;
                (stay.hiding, stay.commitment) = (None, None);
            }
            Change::Leaves(on, false) => play.combatant(on).stay.leaving = Some(Leaving::Plainly),
            Change::Leaves(on, true) => {
                play.combatant(on).stay.leaving = Some(Leaving::PassingTheBaton)
            }
            Change::ForcedOut(on) => play.force_out(on),
            Change::Own(on, action, user) => self.own_outcome(action, user, on, table),
        }
    }

    fn gear(&self, pokemon: PokemonId) -> [Option<Passive>; 2] {
        self.passives(pokemon)
    }

    fn gear_acts(&mut self, firing: Firing, chance: Chance, table: &mut GameTable<G>) -> bool {
        self.passive_acts(firing, chance, table)
    }
}

impl<G: Mechanics> Units for G {
    type Stages = Stages;
    type Roll<'m> = Strike<'m>;

    const QUIRKS: Quirks = {
        use Quirk::*;
        enum_set!(
            ReachesTheBench
                | GroupsFollowTheTarget
                | HidesFailedChances
                | SureSelfEffects
                | NamesCosts
                | OwnStatusIsAPrice
                | WildTargetsStopPushes
                | PaysForAnyWish
                | ModestHealingWish
                | DrowsyWhileAsleep
                | FaintedMeetHazards
        )
    };

    fn runs(effect: &Effect) -> bool {
        G::Variant::runs(effect)
    }

    fn points(&self, portion: Portion, firing: Firing, _: &mut GameTable<G>) -> u32 {
        let share = match portion {
            Portion::Share(share) | Portion::Trickle(share) => share,
            Portion::Layered => Fraction(1, 10 - 2 * firing.layers(self).min(3)),
            Portion::Typed(kind) => match kind.against(self.typing(firing.bearer)) {
                Effectiveness::Steps(steps) => Fraction(1, 32 >> (2 + steps)),
                Effectiveness::Immune => return 0,
            },
        };
        share.of(self.arena().roster[firing.bearer].max_hp)
    }

    fn recoil(_: &Hit<G>, share: Fraction, dealt: u32, _: &mut GameTable<G>) -> u32 {
        share.of(dealt)
    }

    fn chance(
        &mut self,
        hit: &Hit<G>,
        effect: &Effect,
        _: PokemonId,
        table: &mut GameTable<G>,
    ) -> bool {
        let Chance::Percent(percent) = effect.chance else {
            return true;
        };
        Mechanics::chance(self, &hit.roll, effect.action, percent, table)
    }

    fn stages(&self, pokemon: PokemonId) -> Stages {
        self.arena()[pokemon].stay.stages
    }

    fn set_stages(&mut self, on: PokemonId, stages: Stages, table: &mut GameTable<G>) {
        for (stat, stage) in Stats::all().iter().zip(stages) {
            self.play(table).set_stage(on, stat, stage);
        }
    }

    fn without_drops(stages: Stages) -> Stages {
        stages.map(|stage| stage.max(0))
    }

    fn stat_limit(&self, on: PokemonId, stats: Stats, by: i8) -> Option<Obstacle> {
        let is_at_limit = |stat| self.arena()[on].stage(stat) == MAX_STAGE * by.signum();
        let first = stats
            .iter()
            .next()
            .filter(|_| stats.iter().all(is_at_limit));
        first.map(|stat| Obstacle::Limit(stat, by))
    }

    /// Where turns alternate, what lasts one round is ended by its user's next turn instead.
    fn rounds(kind: Lingering) -> Option<u8> {
        (kind.rounds()).filter(|&rounds| G::SIMULTANEOUS || rounds > 1)
    }

    fn status_clash(&self, on: PokemonId, status: Status) -> Option<Obstacle> {
        let rivals = if MAJOR.contains(status) {
            MAJOR
        } else {
            status.into()
        };
        let present = self.arena().roster[on].statuses & rivals;
        present.iter().next().map(Obstacle::Already)
    }

    fn immunity(&self, action: Action, user: PokemonId, on: PokemonId) -> Option<Obstacle> {
        if let Action::Inflict(status) = action {
            return self.wards(on, status, user);
        }
        let turns = &self.arena()[on].stay.history;
        (action.is_guard() && (turns.guarded || turns.began_guarded))
            .then_some(Obstacle::Because("it cannot protect itself twice in a row"))
    }

    fn own_obstacle(&self, action: Action, user: PokemonId, on: PokemonId) -> Option<Obstacle> {
        Mechanics::own_obstacle(self, action, user, on)
    }
}
