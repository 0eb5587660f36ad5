//! Quick answers for everyone in a rival's copies: mostly, the move that has been seen to hurt most.

use std::collections::HashMap;

use crate::battle::{Choice, PokemonId, Question, Step, Table, TrainerId};
use crate::dice::SeededDice;
use crate::ruleset::Game;

pub struct Reflexes {
    /// How often a move is used to learn what it does.
    rehearsals: u64,
    /// What each move does to each target, as far as that has been asked.
    harms: HashMap<(PokemonId, bool, u8, PokemonId), f32>,
}

impl Reflexes {
    pub fn new(rehearsals: u64) -> Self {
        let harms = HashMap::new();
        Self { rehearsals, harms }
    }

    pub fn answer<G: Game>(
        &mut self,
        game: &G,
        place: TrainerId,
        question: Question,
    ) -> Option<Choice<G::Special>> {
        if matches!(question.step, Step::Trainer | Step::Claim) {
            return Some(Choice::Pass);
        }
        let choices = game.shortlist(place);
        let (Step::Act, Some(user)) = (question.step, question.pokemon) else {
            return choices.first().copied();
        };
        let roster = game.roster();
        let mut best = None;
        for &choice in &choices {
            let Choice::Move { slot, target } = choice else {
                continue;
            };
            let foe = target.or_else(|| roster.foes_of(user).next());
            let foe = foe.filter(|&foe| roster.are_foes(user, foe));
            let harm = foe.map_or(0.0, |foe| self.harm(game, user, slot, foe));
            if harm > best.map_or(0.0, |(most, _)| most) {
                best = Some((harm, choice));
            }
        }
        let approach = G::APPROACH
            .map(Choice::Special)
            .filter(|it| choices.contains(it));
        let idle = || {
            choices
                .iter()
                .copied()
                .find(|it| matches!(it, Choice::Hold | Choice::Pass))
        };
        (best.map(|(_, choice)| choice).or(approach).or_else(idle)).or(choices.first().copied())
    }

    /// The share of their HP that the foes lose, less that of its own side, with everyone unhurt.
    fn harm<G: Game>(&mut self, game: &G, user: PokemonId, slot: u8, target: PokemonId) -> f32 {
        let rehearse = |seed| {
            let (mut game, fighters) = (game.clone(), game.roster());
            for fighter in fighters.fighters() {
                game.roster_mut()[fighter].hp = fighters[fighter].max_hp;
            }
            game.rehearse(
                user,
                slot,
                target,
                &mut Table::silent(&mut SeededDice::new(seed)),
            );
            let lost = |it: PokemonId| {
                let share = 1.0 - game.roster()[it].hp as f32 / fighters[it].max_hp as f32;
                if fighters.are_foes(user, it) {
                    share
                } else {
                    -share
                }
            };
            fighters.fighters().map(lost).sum::<f32>()
        };
        *(self.harms.entry((user, game.is_new(user), slot, target)))
            .or_insert_with(|| (0..self.rehearsals).map(rehearse).sum())
    }
}
