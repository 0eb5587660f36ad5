//! Whom a move can be aimed at, and whom it then goes to.

use super::attack::Attack;
use super::{Expeditions, Table, Used};
use crate::battle::{PokemonId, TrainerId, WildList};
use crate::effects::{
    Action, ActionKind, BattleState, Group, Target, Use, in_use, live, spares_target,
};

impl Target {
    /// Its user declares whom it is for.
    pub(super) fn leaves_a_choice(self) -> bool {
        matches!(self, Self::Foe | Self::Any | Self::Ally | Self::UserOrAlly)
    }
}

impl Expeditions {
    /// Those among whom one is chosen for the move. Empty if it leaves no choice.
    pub(super) fn candidates(&self, user: PokemonId, target: Target) -> Group {
        match target.leaves_a_choice() {
            true => self.within_reach(user, target),
            false => Group::new(),
        }
    }

    /// Everyone whom the move could reach, were it used now.
    pub(super) fn within_reach(&self, user: PokemonId, target: Target) -> Group {
        let mut reach = Group::new();
        self.add_reach(user, target, &mut reach);
        reach
    }

    /// [`within_reach`](Self::within_reach), without the cost of moving a group that was just written.
    pub(super) fn add_reach(&self, user: PokemonId, target: Target, reach: &mut Group) {
        let roster = &self.roster;
        let add = |one| reach.push(one);
        let foes = || roster.foes_of(user);
        let own_side = || roster.fighters_on(roster[user].side);
        let is_other = |&other: &PokemonId| other != user;
        match target {
            Target::Any if self[user].instincts.is_none() => {
                foes().chain(own_side().filter(is_other)).for_each(add)
            }
            Target::Any | Target::Foe | Target::RandomFoe | Target::AllFoes => foes().for_each(add),
            // Any one of them stands for the side.
            Target::FoeSide => foes().take(1).for_each(add),
            Target::AllOthers => roster.fighters().filter(is_other).for_each(add),
            Target::User => reach.push(user),
            Target::Ally => own_side().filter(is_other).for_each(add),
            Target::UserOrAlly | Target::UserAndAllies | Target::UserSide => {
                own_side().for_each(add)
            }
            Target::Field => roster.fighters().for_each(add),
        }
    }

    /// Gives a new attack its targets.
    #[inline]
    pub(super) fn find_targets(
        &mut self,
        attack: &mut Attack,
        used: &Used,
        aim: Option<TrainerId>,
        table: &mut Table,
    ) {
        let (user, targets) = (attack.user, &mut attack.targets);
        if !used.is_damaging() && spares_target(&used.effects, self.typing(user)) {
            return targets.push(user);
        }
        self.add_reach(user, used.target, targets);
        if targets.len() > 1 && (used.target.leaves_a_choice() || used.target == Target::RandomFoe)
        {
            *targets = self.narrow(user, used, targets.take(), aim, table);
        }
    }

    /// Whom a move for one Pokémon goes to, of several within its reach.
    #[cold]
    fn narrow(
        &mut self,
        user: PokemonId,
        used: &Used,
        mut reach: Group,
        aim: Option<TrainerId>,
        table: &mut Table,
    ) -> Group {
        let aimed = reach
            .iter()
            .copied()
            .find(|&one| Some(self.roster[one].trainer) == aim);
        if !used.target.aims_at_foes() {
            return aimed
                .or_else(|| WildList::pick_target(user, reach, table))
                .into_iter()
                .collect();
        }
        reach.retain(|one| self.roster.are_foes(user, *one));
        let Some(aimed) =
            aimed.or_else(|| WildList::pick_target(user, reach.iter().copied(), table))
        else {
            return Group::new();
        };
        let blow = in_use(self, Use::new(user, aimed, used.facts));
        let Some(most) = live(self, &blow, ActionKind::Spread, Action::spread) else {
            return Group::from_iter([self.interpret(table).redirect(&blow)]);
        };
        std::iter::once(aimed)
            .chain(reach.into_iter().filter(|&foe| foe != aimed))
            .take(most.into())
            .collect()
    }
}
