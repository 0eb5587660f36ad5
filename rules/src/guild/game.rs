//! Guild as the bot sees it: its questions, its choices and its notes.

use std::sync::Arc;

use super::damage::LevelDefense;
use super::info::{LEVEL_DEFENSE, STANDING_WEATHER, STRONG_WINDS};
use super::sheet::Sheet;
use super::{Boost, Boosted, Event, Guild, GuildTable, Order, Phase, PokemonState, Seat};
use crate::battle::{
    self, Choice, Foreseen, Offer, PokemonId, Question, Roster, Step, TrainerId, Verb, Words,
};
use crate::dex::MoveData;
use crate::effects::{Kinds, Lingering};
use crate::levelled::{self, Arena, Mechanics, shared_game_methods};
use crate::ruleset::{Game, GameTable, HouseRules};
use crate::status::Status;

impl Guild {
    /// Makes room for whoever the roster has gained.
    fn seat_newcomers(&mut self) {
        self.seats
            .resize(self.arena.roster.trainers().count(), Seat::default());
        for pokemon in self.arena.roster.pokemon().skip(self.members.len()) {
            let holds = self.arena[pokemon].sheet.item.is_some().then_some(pokemon);
            self.members.push(PokemonState {
                holds,
                ..PokemonState::default()
            });
        }
        self.count_kinds();
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.arena
            .roster
            .trainers()
            .any(|trainer| self.question(trainer).is_some())
    }

    /// The boost that a Pokémon's trainer still has for the move in a slot, and the move it gives.
    #[inline]
    pub(super) fn boost_for(&self, pokemon: PokemonId, slot: u8) -> Option<(Boost, &MoveData)> {
        let gear = self.gear(pokemon);
        if gear.mega.is_none() && gear.z_moves.is_empty() {
            return None;
        }
        let seat = self.owners_seat(pokemon);
        let is_free = |boost| {
            let chosen = self.partners_choice(self.arena.roster[pokemon].trainer);
            !matches!(chosen, Some(Choice::Special(other)) if other.with == boost)
        };
        if self.arena[pokemon].has(Lingering::Transformed) {
            return None;
        }
        if gear.mega.is_some()
            && !seat.used_mega
            && !self.member(pokemon).is_mega
            && is_free(Boost::Mega)
        {
            return Some((Boost::Mega, self.arena[pokemon].move_data(slot)?));
        }
        Some((
            Boost::ZMove,
            gear.z_move(slot)
                .filter(|_| !seat.used_z_move && is_free(Boost::ZMove))?,
        ))
    }

    fn turn_choices(&self, pokemon: PokemonId) -> Vec<Choice<Boosted>> {
        let mut choices = levelled::move_choices(self, pokemon);
        choices.extend(self.boosted_choices(pokemon));
        choices.extend(levelled::trainer_choices(
            self,
            self.arena.roster[pokemon].trainer,
        ));
        choices.push(Choice::Hold);
        choices
    }

    fn boosted_choices(&self, user: PokemonId) -> impl Iterator<Item = Choice<Boosted>> {
        let open = self.arena[user]
            .moves()
            .filter(move |&(slot, _)| levelled::barred(self, user, slot).is_none());
        let boosted = open.filter_map(move |(slot, _)| Some((slot, self.boost_for(user, slot)?)));
        boosted.flat_map(move |(slot, (with, data))| {
            let targets = levelled::aims(self, user, data).into_iter();
            targets.map(move |target| Choice::Special(Boosted { with, slot, target }))
        })
    }
}

impl Game for Guild {
    type Sheet = Sheet;
    type Special = Boosted;
    type Event = Event;

    shared_game_methods!();

    fn new(roster: Roster, sheets: Vec<Arc<Sheet>>, house_rules: &HouseRules) -> Self {
        let mut arena = Arena::new(roster, sheets).under(house_rules);
        let standing = STANDING_WEATHER
            .values
            .iter()
            .position(|name| *name == house_rules.get(&STANDING_WEATHER));
        arena.commons.climate.rule(standing.unwrap_or(0));
        arena.commons.mild_winds = house_rules.get(&STRONG_WINDS) == "games";
        let mut game = Self {
            arena,
            members: Vec::new(),
            seats: Vec::new(),
            phase: Phase::Opening,
            stored_climate: None,
            kinds: Kinds::NONE,
            reaching_kinds: Kinds::NONE,
            breaker: None,
            was_critical: false,
            ties: Default::default(),
            level_defense: match house_rules.get(&LEVEL_DEFENSE) {
                "early" => LevelDefense::Early,
                _ => LevelDefense::Last,
            },
        };
        game.seat_newcomers();
        game
    }

    fn admit(&mut self, trainer: TrainerId, sheets: Vec<Arc<Sheet>>, table: &mut GuildTable) {
        self.arena.admit(sheets);
        self.seat_newcomers();
        self.take_the_field(trainer, table);
    }

    fn advance(&mut self, table: &mut GuildTable) {
        self.play_on(table);
    }

    #[inline]
    fn question(&self, trainer: TrainerId) -> Option<Question> {
        if !self.arena.roster.is_asked(trainer) {
            return None;
        }
        if self.has_vacancy() {
            let is_asked = self.must_replace(trainer) && self.replacement(trainer).is_none();
            return is_asked.then_some(Question {
                step: Step::SendOut,
                pokemon: None,
            });
        }
        let pokemon = self.arena.roster.fighter(trainer)?;
        let is_asked = self.phase == Phase::Choosing
            && self.seats[trainer.index()].order.is_none()
            && self.arena[pokemon].stay.commitment.is_none();
        is_asked.then_some(Question {
            step: Step::Act,
            pokemon: Some(pokemon),
        })
    }

    fn choices(&self, trainer: TrainerId) -> Vec<Choice<Boosted>> {
        let mut choices = match self.question(trainer).and_then(|question| question.pokemon) {
            Some(pokemon) => self.turn_choices(pokemon),
            None => levelled::send_out_choices(self, trainer),
        };
        if let (Some(taken @ Choice::Swap(_)), 2..) = (self.partners_choice(trainer), choices.len())
        {
            choices.retain(|&choice| choice != taken);
        }
        choices
    }

    fn upcoming(&self, trainer: TrainerId) -> Vec<Foreseen<Boosted>> {
        let roster = &self.arena.roster;
        let turn = |pokemon: PokemonId| {
            // A round is counted once it is played, so the one that is being chosen for is the next.
            let is_settled = self.arena[pokemon].stay.commitment.is_some()
                || (self.phase == Phase::Choosing && self.seat_of(pokemon).order.is_some());
            let round = roster.round + 1 + u16::from(is_settled);
            Foreseen::new(round, Step::Act, Some(pokemon), self.turn_choices(pokemon))
        };
        let waiting = roster
            .fighter(trainer)
            .filter(|_| self.question(trainer).is_none());
        waiting.map(turn).into_iter().collect()
    }

    fn choose(&mut self, trainer: TrainerId, choice: Choice<Boosted>, table: &mut GuildTable) {
        let acting = self.question(trainer).and_then(|question| question.pokemon);
        let seat = &mut self.seats[trainer.index()];
        match (acting, choice) {
            (Some(pokemon), _) => seat.order = Some(Order { pokemon, choice }),
            (None, Choice::Swap(next)) => seat.replacement = Some(next),
            (None, _) => {}
        }
        // The last choice needs no word, since what it does follows at once.
        let roster = &self.arena.roster;
        let is_done = || {
            roster
                .places_of(roster.speaker(trainer))
                .all(|it| self.question(it).is_none())
        };
        if table.is_told() && roster.is_person(trainer) && self.is_waiting() && is_done() {
            table.announce(|| battle::Event::Chose(trainer));
        }
    }

    fn has_secret(&self, trainer: TrainerId) -> bool {
        let seat = &self.seats[trainer.index()];
        let has_chosen = seat.order.is_some_and(|order| order.choice != Choice::Pass)
            || (seat.replacement.is_some() && self.must_replace(trainer));
        has_chosen && self.arena.roster.is_person(trainer)
    }

    fn forget_choice(&mut self, trainer: TrainerId) {
        let seat = &mut self.seats[trainer.index()];
        seat.replacement = None;
        if let Some(order) = seat.order.take_if(|order| order.choice != Choice::Pass) {
            self.arena[order.pokemon].stay.plan = None;
        }
    }

    fn disclose(&mut self, event: &Event) {
        self.note_what_is_named(event);
    }

    fn conceal(&mut self, pokemon: PokemonId) {
        self.drop_what_is_unknown(pokemon);
    }

    fn why_not(&self, trainer: TrainerId, verb: Verb, name: Option<&str>) -> Option<String> {
        levelled::why_not(self, trainer, verb, name)
    }

    fn remembered_sheet(&self, pokemon: PokemonId) -> Option<Sheet> {
        let gender = self.member(pokemon).rolled_gender?;
        let mut sheet = Sheet::clone(&self.arena[pokemon].sheet);
        sheet.gender = Some(gender);
        Some(sheet)
    }

    fn narrate(&self, event: &Event) -> Words {
        event.words(self)
    }

    fn offer_special(&self, trainer: TrainerId, special: Boosted) -> Offer {
        let roster = &self.arena.roster;
        let used = roster[trainer]
            .active
            .map(|user| self.move_name(user, special.slot))
            .unwrap_or_default();
        let boost = match special.with {
            Boost::ZMove => "Z-Move",
            Boost::Mega => "Mega Evolve",
        };
        Offer::new(Verb::Move, format!("{used} ({boost})"))
            .aimed_at(special.target.map(|target| &*roster[target].name))
    }

    fn notes_on(&self, pokemon: PokemonId) -> Vec<String> {
        let member = self.member(pokemon);
        let mega = self
            .gear(pokemon)
            .mega
            .as_ref()
            .filter(|_| member.is_mega)
            .map(|mega| mega.name.clone());
        let form = member.form.map(|_| self.species(pokemon).name.clone());
        let ability = member
            .borrowed_ability
            .map(|ability| format!("has {}", ability.name()));
        let confusion = (self.arena.has_status(pokemon, Status::Confusion))
            .then(|| format!("confusion turns left: {}", member.confused_turns));
        let item = member
            .holds
            .map(|item| format!("holds {}", self.item_name(item)));
        mega.into_iter()
            .chain(form)
            .chain(ability)
            .chain(self.arena.notes_on(pokemon))
            .chain(confusion)
            .chain(item)
            .collect()
    }

    fn notes(&self) -> Vec<String> {
        self.arena
            .commons
            .climate
            .notes(self.weather().is_none())
            .chain(self.arena.notes())
            .chain(self.tie_notes())
            .collect()
    }
}
