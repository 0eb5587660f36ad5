//! What effects come to in the levelled games: shares of HP, percentages and stages.

use super::questions::{automates, glance};
use super::{Event, Leaving, MAJOR, MAX_STAGE, Mechanics, Strike, Variant};
use crate::battle::{PokemonId, Roster};
use crate::dex::{Dex, MoveData};
use crate::effects::{
    Action, BattleState, Category, Census, Chance, Change, Commons, Effect, Extra, Extras, Fact,
    Fraction, Gauge, Group, Handover, Hiding, History, Hit, Holder, Kinds, Lingering, Lingerings,
    MoveFacts, Note, Obstacle, Occasion, Origin, Passive, Portion, Scene, Stat, StatChanges, Stats,
    Test, Units,
};
use crate::ruleset::GameTable;
use crate::status::Status;
use crate::types::{Type, Typing};

impl<G: Mechanics> BattleState for G {
    type Event = G::Event;
    type Move = MoveData;

    #[inline(always)]
    fn facts(used: &MoveData) -> MoveFacts<'_> {
        used.facts()
    }

    fn repertoire() -> impl Iterator<Item = &'static MoveData> {
        Dex::builtin_moves()
            .iter()
            .filter(|data| automates::<G::Variant>(data))
    }

    fn noted(note: Note) -> G::Event {
        Event::Note(note).into()
    }

    fn roster(&self) -> &Roster {
        &self.arena().roster
    }

    fn roster_mut(&mut self) -> &mut Roster {
        &mut self.arena_mut().roster
    }

    fn commons(&self) -> &Commons<MoveData> {
        &self.arena().commons
    }

    fn commons_mut(&mut self) -> &mut Commons<MoveData> {
        &mut self.arena_mut().commons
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
        self.set_census(Census::default());
        match holder {
            Holder::Pokemon(pokemon) => &mut self.arena_mut()[pokemon].stay.lingering,
            Holder::Side(side) => &mut self.arena_mut().sides[side.index()],
            Holder::Field => &mut self.arena_mut().field,
        }
    }

    #[inline(always)]
    fn census(&self) -> Census {
        self.arena().census
    }

    fn set_census(&mut self, census: Census) {
        self.arena_mut().census = census;
    }

    fn history(&self, pokemon: PokemonId) -> &History {
        &self.arena()[pokemon].stay.history.moves
    }

    fn history_mut(&mut self, pokemon: PokemonId) -> &mut History {
        &mut self.arena_mut()[pokemon].stay.history.moves
    }

    fn typing(&self, pokemon: PokemonId) -> Typing {
        self.arena()[pokemon].typing()
    }

    fn hiding(&self, pokemon: PokemonId) -> Option<Hiding> {
        self.arena()[pokemon].stay.hiding
    }

    fn number(&self, pokemon: PokemonId) -> u16 {
        self.arena()[pokemon].sheet.species.number
    }

    fn moves(&self, pokemon: PokemonId) -> impl Iterator<Item = (u8, &MoveData)> {
        self.arena()[pokemon].moves()
    }

    fn move_in(&self, pokemon: PokemonId, slot: u8) -> Option<&MoveData> {
        self.arena()[pokemon].move_data(slot)
    }

    fn set_moves(&mut self, pokemon: PokemonId, moves: Vec<MoveData>) {
        self.arena_mut()[pokemon].copy_moves(Some(moves));
    }

    fn coming_move(&self, pokemon: PokemonId) -> Option<&MoveData> {
        self.next_move(pokemon)
    }

    fn last_used(&self) -> Option<&MoveData> {
        self.arena().move_data(self.arena().last_move?)
    }

    fn last_hit(&self, pokemon: PokemonId) -> Option<Category> {
        self.arena()[pokemon]
            .stay
            .history
            .last_hit
            .map(|(category, _)| category)
    }

    fn scene(&self, user: PokemonId, target: PokemonId) -> Scene {
        glance(self, user, target)
    }

    fn everyone(&self) -> Group {
        self.arena().roster.fighters().collect()
    }

    #[inline(always)]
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
            Change::WasHit(on, category, lost) => {
                play.combatant(on).stay.history.last_hit = Some((category, lost))
            }
            Change::Leaves(on, handover) => {
                play.combatant(on).stay.leaving = Some(match handover {
                    Handover::Nothing => Leaving::Plainly,
                    Handover::Baton => Leaving::PassingTheBaton,
                    Handover::Substitute => Leaving::LeavingItsSubstitute,
                })
            }
            Change::ForcedOut(on) => play.force_out(on),
            Change::Own(deed) => self.own_outcome(deed.action, deed.user, deed.on, table),
            Change::Performed(feat, origin, other) => self.perform(feat, origin, other, table),
        }
    }

    #[inline]
    fn gear_kinds(&self) -> Kinds {
        self.passive_kinds()
    }

    #[inline]
    fn gear_kinds_for(&self, pokemon: PokemonId) -> Kinds {
        self.passive_kinds_for(pokemon)
    }

    fn reaching_kinds(&self) -> Kinds {
        self.reaching_passive_kinds()
    }

    #[inline(always)]
    fn gear(&self, pokemon: PokemonId) -> [Option<Passive>; 2] {
        self.passives(pokemon)
    }

    fn gear_acts(&mut self, origin: Origin, table: &mut GameTable<G>) -> bool {
        self.passive_acts(origin, table)
    }

    fn item_type(&self, pokemon: PokemonId) -> Option<Type> {
        self.gift(pokemon)
    }

    fn own_fact(&self, fact: Fact, pokemon: PokemonId, other: PokemonId) -> bool {
        self.is_so(fact, pokemon, other)
    }

    fn own_test(&self, test: Test, at: &Occasion) -> bool {
        self.meets(test, at)
    }

    fn own_reading(&self, gauge: Gauge, pokemon: PokemonId) -> u16 {
        match gauge {
            Gauge::Friendship | Gauge::Resentment => self.arena()[pokemon].sheet.happiness().into(),
            _ => self.reads(gauge, pokemon),
        }
    }
}

impl<G: Mechanics> Units for G {
    type Roll<'m> = Strike<'m>;

    const EXTRAS: Extras = G::Variant::EXTRAS;

    fn runs(effect: &Effect) -> bool {
        G::Variant::runs(effect)
    }

    fn status(status: Status) -> Status {
        status.nearest(G::Variant::INFO.statuses)
    }

    fn points(
        portion: Portion,
        whole: u32,
        _: (PokemonId, &'static str),
        _: &mut GameTable<G>,
    ) -> u32 {
        portion.share().of(whole)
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

    fn score(&self, pokemon: PokemonId, stat: Stat) -> u32 {
        self.strength(pokemon, stat)
    }

    fn stages(&self, pokemon: PokemonId) -> StatChanges {
        let stages = self.arena()[pokemon].stay.stages;
        let beyond_zero = |sign: i8| stages.map(|stage| (sign * stage).max(0).unsigned_abs());
        StatChanges {
            raises: beyond_zero(1),
            drops: beyond_zero(-1),
        }
    }

    fn set_stages(&mut self, on: PokemonId, stages: StatChanges, table: &mut GameTable<G>) {
        for stat in Stats::all() {
            self.play(table).set_stage(on, stat, stages.net(stat) as i8);
        }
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
        let turns = &self.arena()[on].stay.history;
        match action {
            Action::Inflict(status) => self.wards(on, status, user),
            Action::Start(kind)
                if Lingering::ABILITY_LOSSES.contains(kind)
                    && Self::EXTRAS.contains(Extra::Abilities) =>
            {
                Mechanics::own_obstacle(self, action, user, on)
            }
            _ => (action.is_guard() && (turns.guarded || turns.began_guarded))
                .then_some(Obstacle::Because("it cannot protect itself twice in a row")),
        }
    }

    fn own_obstacle(&self, action: Action, user: PokemonId, on: PokemonId) -> Option<Obstacle> {
        Mechanics::own_obstacle(self, action, user, on)
    }
}
