//! Guild's answers to what the shared rules ask of a game.

use super::damage::THROUGH_PROTECTION;
use super::sheet::Gear;
use super::{Event, Guild, GuildTable};
use crate::battle::PokemonId;
use crate::dex::MoveData;
use crate::effects::{
    Action, Bonus, Condition, Effect, Fact, Feat, Flag, Gauge, Kinds, Occasion, Origin, Passive,
    Stat, Test, Trait, Trigger, Use, Who, bears, bonus, has,
};
use crate::levelled::{Arena, Gender, Mechanics, Obstacle, Strike};
use crate::status::Status;
use crate::types::Type;

impl Mechanics for Guild {
    type Variant = Gear;

    const SIMULTANEOUS: bool = true;
    const SUMS_CLIMATE: bool = true;

    fn arena(&self) -> &Arena<Gear> {
        &self.arena
    }

    fn arena_mut(&mut self) -> &mut Arena<Gear> {
        &mut self.arena
    }

    fn speed(&self, pokemon: PokemonId) -> i32 {
        self.speed_with(pokemon, bonus(self, Bonus::Speed, &Occasion::of(pokemon)))
    }

    fn accuracy(&mut self, strike: &mut Strike, table: &mut GuildTable) -> bool {
        self.hits(strike, table)
    }

    fn damage(&mut self, strike: &Strike, table: &mut GuildTable) -> u32 {
        self.roll_damage(strike, table)
    }

    fn was_critical(&self) -> bool {
        self.was_critical
    }

    fn fixed_damage(&mut self, strike: &Strike, damage: u32, table: &mut GuildTable) -> u32 {
        self.was_critical = false;
        if !self.is_z_move_through_protection(strike) {
            return damage;
        }
        let reduced = THROUGH_PROTECTION.of(damage);
        table.tell(|| Event::ThroughProtection(reduced));
        reduced
    }

    /// The rulebook's Agility is worth ten levels, so every change of Speed is one stage.
    fn stage_change(stat: Stat, by: i8) -> i8 {
        if stat == Stat::Speed { by.signum() } else { by }
    }

    fn trap(&self, pokemon: PokemonId) -> Option<&'static str> {
        self.trapped_by(pokemon)
    }

    fn next_move(&self, pokemon: PokemonId) -> Option<&MoveData> {
        self.move_of(
            self.seat_of(pokemon)
                .order
                .filter(|order| order.pokemon == pokemon)?,
        )
    }

    fn holds_item(&self, pokemon: PokemonId) -> bool {
        self.member(pokemon).holds.is_some()
    }

    #[inline(always)]
    fn passives(&self, pokemon: PokemonId) -> [Option<Passive>; 2] {
        let item = self
            .listed_item(pokemon)
            .filter(|_| self.can_use_items(pokemon));
        [
            self.ability(pokemon).map(|one| one.passive()),
            item.map(|one| one.passive()),
        ]
    }

    #[inline]
    fn passive_kinds(&self) -> Kinds {
        self.kinds
    }

    #[inline]
    fn passive_kinds_for(&self, pokemon: PokemonId) -> Kinds {
        self.member(pokemon).kinds
    }

    fn reaching_passive_kinds(&self) -> Kinds {
        self.reaching_kinds
    }

    fn passive_acts(&mut self, origin: Origin, table: &mut GuildTable) -> bool {
        self.reveal(origin, table)
    }

    fn perform(&mut self, feat: Feat, by: Origin, other: PokemonId, table: &mut GuildTable) {
        self.run_feat(feat, by, other, table);
    }

    fn meets(&self, test: Test, at: &Occasion) -> bool {
        self.passes_own_test(test, at)
    }

    #[inline]
    fn resolving(&mut self, blow: Option<&Use>) {
        let ignores = |blow: &&Use| {
            blow.used.flags.contains(Flag::IgnoresAbility)
                || has(self, Trait::BreaksMolds, &blow.for_user())
        };
        self.breaker = blow.filter(ignores).map(|blow| blow.user);
    }

    fn is_so(&self, fact: Fact, pokemon: PokemonId, other: PokemonId) -> bool {
        match fact {
            Fact::Uncharmed => Gender::rule_out_charm([pokemon, other].map(|one| self.gender(one))),
            Fact::AteBerry => self.member(pokemon).ate_a_berry,
            Fact::HoldsBerry => self.holds_berry(pokemon) && self.can_use_items(pokemon),
            Fact::HoldsLooseItem => self.holds_loose_item(pokemon),
            _ => false,
        }
    }

    fn reads(&self, gauge: Gauge, pokemon: PokemonId) -> u16 {
        self.held_figures(pokemon).map_or(0, |item| match gauge {
            Gauge::Thrown => item.thrown,
            _ => item.gift.map_or(0, |(_, power)| power),
        })
    }

    fn gift(&self, pokemon: PokemonId) -> Option<Type> {
        self.held_figures(pokemon)?.gift.map(|(kind, _)| kind)
    }

    fn wards(&self, pokemon: PokemonId, status: Status, source: PokemonId) -> Option<Obstacle> {
        (status == Status::Infatuation && self.is_so(Fact::Uncharmed, pokemon, source)).then_some(
            Obstacle::Because("infatuation needs one male and one female"),
        )
    }

    fn own_obstacle(&self, action: Action, user: PokemonId, on: PokemonId) -> Option<Obstacle> {
        let changes = match action {
            Action::Item(fate) => self.can_meet_fate(fate, user, on),
            Action::Ability(fate) => self.can_change_ability(fate, user, on),
            Action::Start(_) => return self.ability_keeper(on).map(Obstacle::Shield),
            _ => false,
        };
        (!changes).then_some(Obstacle::NoChange)
    }

    fn own_outcome(
        &mut self,
        action: Action,
        user: PokemonId,
        on: PokemonId,
        table: &mut GuildTable,
    ) {
        match action {
            Action::Item(fate) => self.meet_fate(fate, user, on, table),
            Action::Ability(fate) => self.change_ability(fate, user, on, table),
            _ => {}
        }
    }

    fn before_strike(&mut self, strike: &Strike, table: &mut GuildTable) {
        let charms = |effect: &Effect| {
            matches!(effect.action, Action::Inflict(Status::Infatuation))
                || effect.unless == Some(Condition::That(Who::Target, Fact::Uncharmed))
        };
        let pair = [strike.user, strike.target];
        if strike.data.effects.iter().any(charms)
            || (strike.data.is_damaging()
                && pair.iter().any(|&one| bears(self, one, Trait::Gendered)))
        {
            pair.into_iter()
                .for_each(|one| self.settle_gender(one, table));
        }
    }

    fn afflicted(
        &mut self,
        pokemon: PokemonId,
        status: Status,
        source: PokemonId,
        table: &mut GuildTable,
    ) {
        self.begin_status(pokemon, status, source, table);
    }

    fn entered(&mut self, pokemon: PokemonId, _after: Option<PokemonId>, table: &mut GuildTable) {
        let (below_half, round) = (self.is_below_half(pokemon), self.arena.roster.round);
        let member = self.member_mut(pokemon);
        (member.is_new, member.below_half, member.entered_in) = (true, below_half, round);
        self.enter_in_form(pokemon, table);
    }

    fn left(&mut self, pokemon: PokemonId, table: &mut GuildTable) {
        self.seat_of_mut(pokemon)
            .order
            .take_if(|order| order.pokemon == pokemon);
        self.part_from(pokemon, table);
        if self.arena.roster[pokemon].hp == 0 {
            self.each_fighter(|game, witness| {
                game.play(table)
                    .interpret()
                    .fire_gear(Trigger::Witnesses, &Occasion::between(witness, pokemon));
            });
        }
        let renews = self
            .listed_ability(pokemon)
            .is_some_and(|own| own.has(Trait::OncePerStay));
        let member = self.member_mut(pokemon);
        (member.borrowed_ability, member.ability_is_spent) =
            (None, member.ability_is_spent && !renews);
    }
}
