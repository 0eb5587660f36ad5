//! What a player is asked, what they may answer, and why not something else.

use itertools::Itertools;

use super::reaction::{Reaction, Unready};
use super::state::Phase;
use super::{Choice, Event, Expeditions, Table};
use crate::battle::{Foreseen, PokemonId, Question, Step, TrainerId, Verb};
use crate::effects::{Blow, Target, barred};
use crate::expeditions::sheet::Move;
use crate::ruleset::Game;

impl Expeditions {
    /// Moves are declared in public and in order, so only trainers are asked together.
    pub(super) fn asked(&self, player: TrainerId) -> Option<Question> {
        let about = |step, pokemon: PokemonId| (self.roster[pokemon].trainer, step, Some(pokemon));
        let (trainer, step, pokemon) = match self.phase {
            Phase::Declare => about(Step::Act, self.next_to_declare()?),
            Phase::React(_) => about(Step::React, self.reactor()?.target),
            Phase::Switch { user, .. } => about(Step::SendOut, user),
            Phase::Trainers if self.chosen_action(player).is_some() => return None,
            Phase::Trainers => {
                let trainer = self.trainers_to_act().find(|&trainer| trainer == player)?;
                (trainer, Step::Trainer, self.roster.fighter(trainer))
            }
            Phase::Replace => (self.next_to_replace()?, Step::SendOut, None),
            Phase::Claim { .. } => {
                let (trainer, target) = self.claimant()?;
                (trainer, Step::Claim, Some(target))
            }
            Phase::Opening | Phase::Start | Phase::Resolve | Phase::Status => return None,
        };
        (trainer == player).then_some(Question { step, pokemon })
    }

    pub(super) fn foresee(&self, trainer: TrainerId) -> Vec<Foreseen<Reaction>> {
        let asked = self.asked(trainer).map(|question| question.step);
        let is_free = matches!(asked, None | Some(Step::Act | Step::Trainer));
        if !is_free || matches!(self.phase, Phase::Claim { .. }) {
            return Vec::new();
        }
        let turn = self.roster.fighter(trainer).map(|it| self.next_turn(it));
        let is_first_place = self.roster.owner(trainer) == trainer;
        let steps = turn
            .into_iter()
            .chain(is_first_place.then(|| self.next_trainer_step(trainer)));
        let to_come = steps.filter(|one| Some(one.question.step) != asked);
        to_come.sorted_by_key(|one| one.round).collect()
    }

    fn next_turn(&self, pokemon: PokemonId) -> Foreseen<Reaction> {
        let active = &self[pokemon].active;
        let is_to_declare = matches!(self.phase, Phase::Declare) && active.now.plan.is_none();
        let round = self.roster.round + u16::from(!is_to_declare);
        let is_taken =
            active.commitment.is_some() || active.pause.is_some_and(|(at, _)| at == round);
        let choices = self.turn_choices(pokemon);
        Foreseen::new(
            round + u16::from(is_taken),
            Step::Act,
            Some(pokemon),
            choices,
        )
    }

    /// Medicine that would do nothing now may be needed by then.
    fn next_trainer_step(&self, trainer: TrainerId) -> Foreseen<Reaction> {
        let has_answered = matches!(self.phase, Phase::Trainers | Phase::Replace);
        let fighter = self.roster.fighter(trainer);
        let mut choices = self.trainer_actions(trainer).collect_vec();
        for ((item, _), on) in self
            .roster
            .carrier(trainer)
            .medicines()
            .cartesian_product(fighter)
        {
            let dose = Choice::Item { item, on };
            choices.extend((!choices.contains(&dose)).then_some(dose));
        }
        choices.push(Choice::Pass);
        let round = self.roster.round + u16::from(has_answered);
        Foreseen::new(round, Step::Trainer, fighter, choices)
    }

    pub(super) fn answers(&self, trainer: TrainerId, question: Question) -> Vec<Choice> {
        match (question.step, question.pokemon) {
            (Step::Act, Some(pokemon)) => self.turn_choices(pokemon),
            (Step::React, _) => {
                let reactions = self
                    .reactor()
                    .into_iter()
                    .flat_map(|blow| self.reactions(blow));
                reactions
                    .map(Choice::Special)
                    .chain([Choice::Pass])
                    .collect()
            }
            (Step::SendOut, _) => self.roster.bench(trainer).map(Choice::Swap).collect(),
            (Step::Claim, Some(target)) => {
                self.throws(trainer, target).chain([Choice::Pass]).collect()
            }
            _ => self
                .trainer_actions(trainer)
                .chain([Choice::Pass])
                .collect(),
        }
    }

    fn turn_choices(&self, user: PokemonId) -> Vec<Choice> {
        let mut choices = Vec::with_capacity(self[user].moves().len() + 1);
        for slot in self
            .slots(user)
            .filter(|&slot| barred(self, user, slot).is_none())
        {
            let (aim, at) = (self.known_move(user, slot).target, |target| Choice::Move {
                slot,
                target,
            });
            match self.candidates(user, aim)[..] {
                [] if aim == Target::Ally => {}
                [] | [_] => choices.push(at(None)),
                ref several => choices.extend(several.iter().map(|&target| at(Some(target)))),
            }
        }
        choices.push(Choice::Hold);
        choices
    }

    pub(super) fn take_answer(&mut self, trainer: TrainerId, choice: Choice, table: &mut Table) {
        match (&self.phase, choice) {
            (Phase::Declare, _) => {
                let Some(pokemon) = self.roster.fighter(trainer) else {
                    return;
                };
                self[pokemon].active.now.plan = Some(match choice {
                    Choice::Move { slot, target } => {
                        table.tell(|| {
                            Event::Declared(pokemon, self.move_name(pokemon, slot), target)
                        });
                        self.plan_move(slot, target)
                    }
                    _ => Self::hold(pokemon, table),
                });
            }
            (Phase::React(_), Choice::Special(reaction)) => self.answer(Some(reaction), table),
            (Phase::React(_), _) => self.answer(None, table),
            (&Phase::Switch { user, how }, Choice::Swap(mate)) => {
                self.phase = Phase::Resolve;
                self.switch(user, mate, how, table);
            }
            (Phase::Trainers, _) => self.answer_as_trainer(trainer, choice, table),
            (Phase::Replace, Choice::Swap(pokemon)) => self.send_out(trainer, pokemon, table),
            (Phase::Claim { .. }, Choice::Throw { ball, target }) => {
                self.throw(trainer, ball, target, table)
            }
            (Phase::Claim { .. }, _) => self.next_claim(table),
            _ => {}
        }
    }

    pub(super) fn reaction_question(&self, Blow { user, target, used }: Blow<&Move>) -> String {
        let (attacker, defender) = (&self.roster[user].name, &self.roster[target].name);
        format!(
            "{attacker}'s {} is about to hit {defender}. Answering it gives {defender}'s next move −1 Accuracy.",
            used.name
        )
    }

    /// The player is declaring, and could use `verb` when the trainers act. Medicine that would do
    /// nothing now may be needed by then.
    pub(super) fn awaits_trainer_step(&self, trainer: TrainerId, step: Step, verb: Verb) -> bool {
        let roster = &self.roster;
        let is_free = || {
            roster
                .fighter(trainer)
                .is_none_or(|fighter| !self.is_trapped(fighter))
        };
        step == Step::Act
            && match verb {
                Verb::Catch => {
                    roster.may_catch(trainer)
                        && roster.carrier(trainer).balls().next().is_some()
                        && !self.faces_only_uncatchable(trainer)
                }
                Verb::Item => roster.carrier(trainer).medicines().next().is_some(),
                Verb::Swap => roster.bench(trainer).next().is_some() && is_free(),
                Verb::Run => roster.faces_wild(trainer) && is_free(),
                _ => false,
            }
    }

    pub(super) fn refusal(
        &self,
        trainer: TrainerId,
        step: Step,
        verb: Verb,
        name: Option<&str>,
    ) -> Option<String> {
        let fighter = self.roster.fighter(trainer);
        let trapped = fighter
            .filter(|&fighter| self.is_trapped(fighter))
            .map(|fighter| &self.roster[fighter].name);
        let words = match (verb, step) {
            (Verb::Evade | Verb::Clash, _) => return Some(self.why_no_reaction(fighter?, verb)),
            (Verb::Move, Step::Act) => return self.why_no_move(fighter?, name),
            (Verb::Catch, _) if !self.roster.may_catch(trainer) => {
                self.roster.why_no_catch(trainer)?
            }
            (Verb::Catch, _) if self.faces_only_uncatchable(trainer) => {
                "No ball holds a Pokémon of Master or Champion rank."
            }
            (Verb::Catch, _) if self.roster.carrier(trainer).balls().next().is_none() => {
                "You have no balls left."
            }
            (Verb::Run, _) if !self.roster.faces_wild(trainer) => {
                "There is no running from a trainer. You can forfeit instead."
            }
            (Verb::Swap, _) if self.roster.bench(trainer).next().is_none() => {
                "You have no other Pokémon that can fight."
            }
            (Verb::Item, _)
                if !self.awaits_trainer_step(trainer, step, verb)
                    && self.roster.useful_doses(trainer).next().is_none() =>
            {
                "Nothing in your bag would help any of your Pokémon now."
            }
            (Verb::Swap | Verb::Run, Step::Act | Step::Trainer) if trapped.is_some() => {
                return Some(format!(
                    "{} is trapped, so you can neither swap it nor run.",
                    trapped?
                ));
            }
            (Verb::Swap, Step::Trainer) => {
                "Take another action or pass: a fainted Pokémon is then replaced for free."
            }
            (Verb::Catch, Step::Act) => {
                "Balls are thrown at the end of the round, after the moves. Choose a move or hold, then throw."
            }
            (Verb::Swap | Verb::Item | Verb::Run, Step::Act) => {
                "Trainers act at the end of the round, after the moves. Choose a move or hold first."
            }
            (Verb::Pass, Step::Act) => "Choose a move, or hold to use none.",
            (Verb::Move | Verb::Hold, Step::Trainer) => {
                "Moves are chosen when the next round starts. Take a trainer action or pass first."
            }
            _ => return None,
        };
        Some(words.to_owned())
    }

    fn why_no_move(&self, user: PokemonId, name: Option<&str>) -> Option<String> {
        let pokemon = &self.roster[user].name;
        let Some(name) = name else {
            return Some(format!("{pokemon} has no move that it can use now."));
        };
        let slot = self
            .slots(user)
            .find(|&slot| self.known_move(user, slot).name == name)?;
        Some(match barred(self, user, slot) {
            Some(bar) => format!(
                "{} keeps {pokemon} from using {name}. Choose another move.",
                bar.name()
            ),
            None => format!("{name} needs an ally on the field. Choose another move."),
        })
    }

    fn why_no_reaction(&self, pokemon: PokemonId, verb: Verb) -> String {
        let (name, is_clash) = (&self.roster[pokemon].name, verb == Verb::Clash);
        let reason = match (self.unready(pokemon), self.reactor()) {
            (Some(Unready::Hindered(hindrance)), _) => format!("it is {}", hindrance.words()),
            (Some(Unready::Flinched), _) => "it flinched this round".to_owned(),
            (Some(Unready::JustArrived { ready_in }), _) => {
                format!(
                    "it has not been in battle for a full round. Its first chance is in round {ready_in}"
                )
            }
            (Some(Unready::JustReacted), _) => {
                "it evaded or clashed in this round or the last".to_owned()
            }
            (Some(Unready::TrainerActed), _) => "you took a trainer action last round".to_owned(),
            _ if is_clash && self.clash_slots(pokemon).next().is_none() => {
                "it needs a damaging move that it is not using this round".to_owned()
            }
            (None, Some(blow)) if is_clash => format!("{} does no damage", blow.used.name),
            (None, Some(blow)) => format!("{} has High Accuracy", blow.used.name),
            (None, None) => "no move is about to hit it. You will be asked when one is".to_owned(),
        };
        format!(
            "{name} cannot {}: {reason}.",
            if is_clash { "Clash" } else { "Evade" }
        )
    }
}
