//! Outcomes that trade, copy or hand over what Pokémon and sides have.

use enumset::enum_set;
use smallvec::SmallVec;

use super::calls::last_move;
use super::{Change, Interpreter, Note, Units, types};
use crate::battle::{PokemonId, Side};
use crate::effects::Lingering::*;
use crate::effects::{
    AbilityFate, Action, Exchange, Fraction, Group, Holder, Lingering, LingeringSet, TypeSource,
};
use crate::status::{MAJOR, Status};
use crate::types::{Effectiveness, Type, Types, Typing};

/// What two sides can trade.
pub(super) const TRADED: LingeringSet =
    enum_set!(Lingering::SCREENS | Lingering::HAZARDS | Safeguard | Mist | Tailwind | LuckyChant);
/// What is copied along with stat changes.
const FOCUS: LingeringSet = enum_set!(FocusEnergy | LaserFocus);

pub(super) fn major_status(game: &impl Units, pokemon: PokemonId) -> Option<Status> {
    (game.roster()[pokemon].statuses & (MAJOR | Status::DeadlyBurn))
        .iter()
        .next()
}

pub(super) fn fallen_mates(game: &impl Units, pokemon: PokemonId) -> Group {
    let roster = game.roster();
    roster
        .trainer_of(pokemon)
        .team()
        .filter(|&mate| roster[mate].hp == 0 && mate != pokemon)
        .collect()
}

/// The types among which the user's new ones are picked.
pub(super) fn new_typings<G: Units>(
    game: &G,
    from: TypeSource,
    user: PokemonId,
    target: PokemonId,
) -> SmallVec<[Typing; 12]> {
    let kind_of = |known| G::facts(known).kind;
    let kinds = match from {
        TypeSource::Target => return SmallVec::from_slice(&[game.typing(target)]),
        TypeSource::FirstMove => game
            .moves(user)
            .map(|(_, known)| kind_of(known))
            .take(1)
            .collect(),
        TypeSource::Resistance => {
            last_move(game, target)
                .map(kind_of)
                .map_or(Types::empty(), |last| {
                    let resists = |&own: &Type| {
                        !matches!(last.against(Typing(own, None)), Effectiveness::Steps(0..))
                    };
                    Types::all().iter().filter(resists).collect()
                })
        }
    };
    (kinds - types(game, user))
        .iter()
        .map(|kind| Typing(kind, None))
        .collect()
}

impl<G: Units> Interpreter<'_, '_, G> {
    pub(super) fn exchange(&mut self, what: Exchange, user: PokemonId, target: PokemonId) {
        match what {
            Exchange::Stages(stats) => {
                let (own, theirs) = (self.game.stages(user), self.game.stages(target));
                self.game
                    .set_stages(user, own.taking(stats, theirs), self.table);
                self.game
                    .set_stages(target, theirs.taking(stats, own), self.table);
            }
            Exchange::Hp => {
                let roster = self.game.roster_mut();
                let (mean, cause) = (
                    roster[user].hp.midpoint(roster[target].hp),
                    Some("the split"),
                );
                for one in [target, user] {
                    roster.hurt(one, roster[one].hp.saturating_sub(mean), cause, self.table);
                    roster.heal(one, mean.saturating_sub(roster[one].hp), cause, self.table);
                }
            }
            Exchange::Sides => {
                let sides = Side::BOTH.map(|side| *self.game.lingerings(Holder::Side(side)));
                for side in Side::BOTH {
                    // A hazard is its starter's doing, who must be a foe of the side that has it.
                    let roster = self.game.roster();
                    let starter = roster
                        .pokemon()
                        .find(|&one| roster[one].side != side)
                        .unwrap_or(user);
                    self.game.lingerings_mut(Holder::Side(side)).take_over(
                        TRADED,
                        &sides[side.other().index()],
                        starter.0,
                    );
                }
                self.note(|| Note::SidesTraded);
            }
            Exchange::Status => {
                if let Some(status) = major_status(self.game, user) {
                    self.game.roster_mut().cure(user, status, self.table);
                    self.attempt(Action::Inflict(status), user, target);
                }
            }
        }
    }

    pub(super) fn copy_stats(&mut self, user: PokemonId, target: PokemonId) {
        self.game
            .set_stages(user, self.game.stages(target), self.table);
        let (holder, theirs) = (
            Holder::Pokemon(user),
            *self.game.lingerings(Holder::Pokemon(target)),
        );
        self.end(FOCUS - theirs.set(), user);
        self.game
            .lingerings_mut(holder)
            .take_over(FOCUS, &theirs, user.0);
        for kind in FOCUS & theirs.set() {
            self.change(Change::Started(holder, kind));
        }
    }

    /// It has these types, and no added one.
    pub(super) fn retype(&mut self, pokemon: PokemonId, typing: Typing) {
        self.game
            .lingerings_mut(Holder::Pokemon(pokemon))
            .end(Forested | Haunted);
        self.change(Change::Retyped(pokemon, typing));
    }

    pub(super) fn retype_from(&mut self, from: TypeSource, user: PokemonId, target: PokemonId) {
        let among = new_typings(self.game, from, user, target);
        if let Some(typing) = self.pick(user, "Type", &among, |_, typing| typing.to_string()) {
            self.retype(user, typing);
        }
    }

    pub(super) fn mimic(&mut self, user: PokemonId, target: PokemonId) {
        let (Some(learned), own_slot) = (
            last_move(self.game, target),
            self.game.history(user).last_slot,
        ) else {
            return;
        };
        self.table
            .tell(|| G::noted(Note::Learns(user, G::facts(learned).name.to_owned())));
        let moves = self
            .game
            .moves(user)
            .map(|(slot, own)| if Some(slot) == own_slot { learned } else { own });
        self.relearn(user, moves.cloned().collect());
    }

    pub(super) fn transform(&mut self, user: PokemonId, target: PokemonId) {
        self.game
            .lingerings_mut(Holder::Pokemon(user))
            .start_with(Transformed, None, target.0);
        self.change(Change::Started(Holder::Pokemon(user), Transformed));
        self.retype(user, self.game.typing(target));
        self.copy_stats(user, target);
        self.relearn(
            user,
            self.game
                .moves(target)
                .map(|(_, known)| known.clone())
                .collect(),
        );
        self.attempt(Action::Ability(AbilityFate::Copy), user, target);
    }

    /// Its slots hold other moves now, so nothing may remember one.
    fn relearn(&mut self, pokemon: PokemonId, moves: Vec<G::Move>) {
        self.game.set_moves(pokemon, moves);
        self.game
            .lingerings_mut(Holder::Pokemon(pokemon))
            .end(Disable | Encore | Winded);
        let history = self.game.history_mut(pokemon);
        (history.last_slot, history.fixed_on, history.used) = (None, None, 0);
    }

    pub(super) fn revive(&mut self, user: PokemonId) {
        let among = fallen_mates(self.game, user);
        let name = |game: &G, mate: PokemonId| game.roster()[mate].name.to_string();
        if let Some(mate) = self.pick(user, "Revived", &among, name) {
            let roster = self.game.roster_mut();
            roster.heal(
                mate,
                Fraction::HALF.of(roster[mate].max_hp),
                Some("the blessing"),
                self.table,
            );
        }
    }
}
