//! A battle of any game, as the bot, the terminal and the simulator hold it.

use itertools::Itertools;

use super::{AnyBattle, Command, Queue, Rules, Setup, Sheet, Upcoming};
use crate::battle::{
    Intent, Line, Offer, Outcome, PokemonId, Refusal, Request, Roster, Scenery, Side, Skill,
    Staging, Step, TrainerId, Verb, View,
};
use crate::dice::Dice;
use crate::items::{Ball, Health};
use crate::names;
use crate::ruleset::Trial;

/// Methods that take a [`PokemonId`] expect one from this battle's [`Roster`].
#[derive(Debug)]
pub struct Battle {
    rules: Rules,
    state: Box<dyn AnyBattle>,
}

impl Battle {
    /// Starts a battle and plays it up to its first question.
    pub fn start(
        rules: Rules,
        setup: &Setup<Sheet>,
        dice: &mut dyn Dice,
    ) -> Result<(Self, Vec<Line>), Refusal> {
        Self::stage(rules, setup, &Staging::default(), dice)
    }

    /// As [`start`](Self::start), for doubles, rivals who think, a drawn field and the like.
    pub fn stage(
        rules: Rules,
        setup: &Setup<Sheet>,
        staging: &Staging,
        dice: &mut dyn Dice,
    ) -> Result<(Self, Vec<Line>), Refusal> {
        let mut battle = Self::prepare(rules, setup, staging)?;
        let lines = battle.state.open(dice);
        Ok((battle, lines))
    }

    /// The battle before its first roll.
    pub(crate) fn prepare(
        rules: Rules,
        setup: &Setup<Sheet>,
        staging: &Staging,
    ) -> Result<Self, Refusal> {
        Ok(Self {
            rules,
            state: (rules.entry().prepare)(setup, staging)?,
        })
    }

    /// Plays a copy, with no events, as far as it goes without players. Gives outcome and rounds.
    pub(crate) fn play_out(&self, dice: &mut dyn Dice) -> (Option<Outcome>, u16) {
        self.state.play_out(dice)
    }

    /// Uses a move once on a copy.
    pub(crate) fn rehearse(
        &self,
        user: PokemonId,
        slot: u8,
        target: PokemonId,
        dice: &mut dyn Dice,
    ) -> Trial {
        self.state.rehearse(user, slot, target, dice)
    }

    /// Loads what [`to_json`](Self::to_json) gave, in this release or an earlier one.
    pub fn from_json(rules: Rules, json: &str) -> serde_json::Result<Self> {
        Ok(Self {
            rules,
            state: (rules.entry().load_battle)(json)?,
        })
    }

    /// The whole state, which can be stored between any two commands.
    pub fn to_json(&self) -> serde_json::Result<String> {
        self.state.to_json()
    }

    /// The game that it is a battle of.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Applies a command and plays on to the next question. A refusal changes and rolls nothing.
    pub fn apply(&mut self, command: &Command, dice: &mut dyn Dice) -> Result<Vec<Line>, Refusal> {
        self.state.apply(command, dice)
    }

    /// Those for whom the battle waits: players, and any [rival who thinks](Self::awaited_rival).
    pub fn awaited(&self) -> impl Iterator<Item = TrainerId> {
        self.roster()
            .trainers()
            .filter(|&trainer| self.state.is_asked(trainer))
    }

    /// The first rival who has a choice to make. Whoever holds the battle asks for their
    /// [`advice`](Self::advice) and applies it, so that a replay needs no search.
    pub fn awaited_rival(&self) -> Option<TrainerId> {
        self.awaited()
            .find(|&trainer| self.roster().skill(trainer) != Skill::List)
    }

    /// What a rival of that skill would answer in this trainer's seat, where a `list` counts as
    /// `sensible`. It rolls none of the battle's dice, reads no secret, and takes up to some
    /// hundredths of a second.
    pub fn advice(&self, trainer: TrainerId, skill: Skill) -> Option<Command> {
        let key = self.state.advice(trainer, skill)?;
        Some(Command::Choose { trainer, key })
    }

    /// What the battle asks this trainer, if anything.
    pub fn request(&self, trainer: TrainerId) -> Option<Request> {
        self.state.request(trainer)
    }

    /// The step of that request, without putting its choices into words.
    pub fn step_of(&self, trainer: TrainerId) -> Option<Step> {
        self.state.step_of(trainer)
    }

    /// The trainer's request, or why there is none.
    pub fn expect_request(&self, trainer: TrainerId) -> Result<Request, Refusal> {
        self.request(trainer).ok_or_else(|| match self.outcome() {
            Some(_) => Refusal::Over,
            None => Refusal::NotYourTurn(
                self.awaited()
                    .map(|id| &self.roster()[id].name)
                    .join(" and "),
            ),
        })
    }

    /// The legal choice that a player means, or why there is none and what to do instead.
    pub fn resolve(&self, trainer: TrainerId, intent: &Intent) -> Result<Offer, Refusal> {
        let request = self.expect_request(trainer)?;
        self.resolve_in(&request, intent, |name| {
            let reason = self.state.why_not(trainer, intent.verb, name);
            reason.unwrap_or_else(|| format!("You cannot do that at this step. {}", request.text))
        })
    }

    /// The questions that the player has coming in this round or the next, which a
    /// [`Queue`] can answer ahead. What they are asked now is not among them.
    pub fn upcoming(&self, trainer: TrainerId) -> Vec<Upcoming> {
        self.state.upcoming(trainer)
    }

    /// As [`resolve`](Self::resolve), for the first upcoming question that takes the command.
    pub fn resolve_ahead(
        &self,
        trainer: TrainerId,
        intent: &Intent,
    ) -> Option<(Upcoming, Result<Offer, Refusal>)> {
        self.resolve_after(&Queue::default(), trainer, intent)
    }

    /// As [`resolve_ahead`](Self::resolve_ahead). Of two Pokémon that could, it is for one that has
    /// nothing in `queue`.
    pub fn resolve_after(
        &self,
        queue: &Queue,
        trainer: TrainerId,
        intent: &Intent,
    ) -> Option<(Upcoming, Result<Offer, Refusal>)> {
        let takes = |request: &Request| match intent.verb {
            Verb::Choose => request.resolve(intent).is_ok(),
            verb => request.with_verb(verb).next().is_some(),
        };
        let resolve = |upcoming: Upcoming| {
            let offer = self.resolve_in(&upcoming.request, intent, |name| {
                format!(
                    "As things stand, {} cannot be chosen.",
                    name.unwrap_or("that")
                )
            });
            (upcoming, offer)
        };
        let takers = self
            .upcoming(trainer)
            .into_iter()
            .filter(|one| takes(&one.request));
        // In doubles it is for whichever Pokémon can do it.
        let is_meant =
            |(_, offer): &(_, Result<_, _>)| matches!(offer, Ok(_) | Err(Refusal::WhichOne(_)));
        takers
            .sorted_by_key(|one| queue.covers(&one.request))
            .map(resolve)
            .find_or_first(is_meant)
    }

    /// How many moves the trainer's question takes in a row, as for a set of moves. Else 1.
    pub fn picks(&self, trainer: TrainerId) -> usize {
        self.state.picks(trainer)
    }

    fn resolve_in(
        &self,
        request: &Request,
        intent: &Intent,
        why_not: impl Fn(Option<&str>) -> String,
    ) -> Result<Offer, Refusal> {
        let (verb, refuse) = (intent.verb, |name: Option<&str>| {
            Refusal::NotNow(why_not(name))
        });
        if verb != Verb::Choose && request.with_verb(verb).next().is_none() {
            return Err(refuse(None));
        }
        if let (Verb::Move, Some(typed), Some(pokemon)) = (verb, &intent.name, request.pokemon) {
            // A move that is known but barred must not pass for the start of another's name.
            let is_it = |name: &String| names::key(name) == names::key(typed);
            let known = self.sheet(pokemon).profile().moves.into_iter().find(is_it);
            if known.is_some() && !request.with_verb(verb).any(|offer| is_it(&offer.name)) {
                return Err(refuse(known.as_deref()));
            }
        }
        if let (Verb::Step, Some(typed)) = (verb, &intent.name) {
            // Nor must a square that is out of reach, as A1 would for A10.
            let is_it = |offer: &Offer| {
                offer.label == *typed || names::key(&offer.name) == names::key(typed)
            };
            if !request.with_verb(verb).any(is_it) {
                return Err(refuse(Some(typed)));
            }
        }
        request.resolve(intent).cloned()
    }

    /// `verb` is not legal now, but belongs to a step that this player reaches later in the round.
    pub fn comes_later(&self, trainer: TrainerId, verb: Verb) -> bool {
        self.state.is_asked(trainer) && self.state.comes_later(trainer, verb)
    }

    /// The trainer has made a choice that the others may not know yet.
    pub fn has_secret(&self, trainer: TrainerId) -> bool {
        self.state.has_secret(trainer)
    }

    /// This is a running duel in a game with [secret teams](Rules::has_secret_teams). Its lines and
    /// its view give nothing away, but its requests, roster and sheets are not for all to see.
    pub fn keeps_secrets(&self) -> bool {
        self.state.keeps_secrets()
    }

    /// A copy to ask questions of, as one side knows it, or with `None` an onlooker. Where the
    /// battle [keeps secrets](Self::keeps_secrets), the others' Pokémon have no name until they have
    /// been out, and no ability or item until it has acted. Their sheets still list their moves.
    pub fn as_known_to(&self, side: Option<Side>) -> Self {
        Self {
            rules: self.rules,
            state: self.state.as_known_to(side),
        }
    }

    /// Who is in it, and how they stand.
    pub fn roster(&self) -> &Roster {
        self.state.roster()
    }

    /// `None` while it runs.
    pub fn outcome(&self) -> Option<Outcome> {
        self.roster().outcome
    }

    /// How it stands, as anyone may see it.
    pub fn view(&self) -> View {
        self.state.view()
    }

    /// What a map shows besides the view's board. Empty in a game without one.
    pub fn scenery(&self) -> Scenery {
        self.state.scenery()
    }

    /// The battle's own copy of a sheet.
    pub fn sheet(&self, pokemon: PokemonId) -> Sheet {
        self.state.sheet(pokemon)
    }

    /// A sheet to keep in place of the one that came in, if the battle changed what it remembers.
    pub fn remembered_sheet(&self, pokemon: PokemonId) -> Option<Sheet> {
        self.state.remembered_sheet(pokemon)
    }

    /// What the Pokémon takes into the next battle of an expedition.
    pub fn lasting_condition(&self, pokemon: PokemonId) -> Health {
        self.state.lasting_condition(pokemon)
    }

    /// The exact chance, from 0 to 1, that a throw now would catch the target.
    pub fn catch_chance(&self, ball: Ball, target: PokemonId) -> f64 {
        self.state.catch_chance(ball, target)
    }

    /// The Pokémon that a person means, where "Pidgey" will do for "Wild Pidgey".
    pub fn find_pokemon(&self, typed: &str) -> Result<PokemonId, names::NotFound> {
        let roster = self.roster();
        let find = |typed: &str| {
            names::find("Pokémon in this battle", typed, roster.pokemon(), |id| {
                &*roster[id].name
            })
        };
        find(typed).or_else(|missing| find(&format!("Wild {typed}")).map_err(|_| missing))
    }
}

impl Clone for Battle {
    fn clone(&self) -> Self {
        Self {
            rules: self.rules,
            state: self.state.boxed(),
        }
    }
}
