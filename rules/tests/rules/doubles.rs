//! Two Pokémon out for each trainer, and opponents that a person steers.

use itertools::Itertools;
use tallgrass_rules::battle::{
    Battle, Command, Correction, Entrant, Intent, Outcome, PokemonId, Refusal, Setup, Side,
    Staging, Step, TrainerId, Verb,
};
use tallgrass_rules::dice::SeededDice;
use tallgrass_rules::ruleset::{Rules, Sheet};

use crate::kit::contract::Random;
use crate::kit::{Scenario, generated, player, read, wild};

const ASH: TrainerId = TrainerId(0);
const GARY: TrainerId = TrainerId(1);

struct Bout {
    battle: Battle,
    dice: SeededDice,
}

impl Bout {
    fn new(rules: Rules, setup: &Setup<Sheet>, stage: impl Fn(&mut Staging)) -> Self {
        let (mut staging, mut dice) = (Staging::default(), SeededDice::new(1));
        stage(&mut staging);
        let battle = Battle::stage(rules, setup, &staging, &mut dice).unwrap().0;
        let mut bout = Self { battle, dice };
        bout.idle_until(|battle| {
            battle.roster().fighters().count() >= 3
                && battle
                    .awaited()
                    .all(|it| battle.step_of(it) == Some(Step::Act))
        });
        bout
    }

    fn doubles(rules: Rules, ash: Entrant<Sheet>) -> Self {
        let gary = trainer(rules, "Gary", &["Rattata", "Zubat"]);
        Self::new(rules, &Setup::new(vec![ash], vec![gary]), |it| {
            it.doubles = true
        })
    }

    fn apply(&mut self, command: &Command) {
        self.battle =
            Battle::from_json(self.battle.rules(), &self.battle.to_json().unwrap()).unwrap();
        self.battle.apply(command, &mut self.dice).unwrap();
    }

    fn idle_until(&mut self, is_there: impl Fn(&Battle) -> bool) {
        while !is_there(&self.battle) {
            let trainer = self.battle.awaited().last().unwrap();
            let key = self
                .battle
                .request(trainer)
                .unwrap()
                .mildest()
                .unwrap()
                .key
                .clone();
            self.apply(&Command::Choose { trainer, key });
        }
    }

    fn choose(&mut self, label: &str) {
        let offers = self.battle.request(ASH).unwrap().offers;
        let key = offers
            .iter()
            .find(|it| it.label.starts_with(label))
            .unwrap()
            .key
            .clone();
        self.apply(&Command::Choose { trainer: ASH, key });
    }

    fn offers(&self, words: &str) -> bool {
        self.battle
            .request(ASH)
            .unwrap()
            .offers
            .iter()
            .any(|it| it.label.contains(words))
    }

    fn set_hp(&mut self, pokemon: u8, hp: u32) {
        self.apply(&Command::Correct(Correction::Hp {
            pokemon: PokemonId(pokemon),
            hp,
        }));
    }

    fn out(&self, side: Side) -> Vec<&str> {
        let roster = self.battle.roster();
        roster
            .fighters_on(side)
            .map(|it| &*roster[it].name)
            .collect()
    }
}

fn trainer(rules: Rules, name: &str, species: &[&str]) -> Entrant<Sheet> {
    let grade = rules.info().scale.first().0;
    player(name, species.iter().map(|it| generated(rules, it, grade)))
}

fn ash(rules: Rules) -> Entrant<Sheet> {
    Entrant {
        bag: Scenario::bag(rules, &[("Potion", 1), ("Poké Ball", 1)]),
        ..trainer(rules, "Ash", &["Pikachu", "Eevee", "Oddish"])
    }
}

#[test]
fn a_trainer_is_asked_for_each_of_two_under_one_number() {
    for rules in Rules::all() {
        let mut bout = Bout::doubles(rules, ash(rules));
        assert_eq!(bout.out(Side::First), ["Pikachu", "Eevee"]);
        let reserves = bout
            .battle
            .view()
            .teams
            .into_iter()
            .map(|it| (it.trainer, it.in_reserve))
            .collect_vec();
        assert_eq!(
            reserves,
            [("Ash", 1), ("Ash", 0), ("Gary", 0), ("Gary", 0)]
                .map(|(name, count)| (name.to_owned(), count))
        );
        for pokemon in [0, 1].map(PokemonId) {
            bout.idle_until(|battle| {
                assert!(battle.awaited().all(|it| it == ASH || it == GARY));
                battle.request(ASH).is_some_and(|it| {
                    (it.trainer, it.step, it.pokemon) == (ASH, Step::Act, Some(pokemon))
                })
            });
        }
    }
}

#[test]
fn the_last_on_the_bench_fills_one_place_and_the_battle_is_lost_only_with_it() {
    for rules in Rules::all() {
        let mut bout = Bout::doubles(rules, ash(rules));
        bout.set_hp(1, 0);
        bout.set_hp(0, 0);
        bout.idle_until(|battle| battle.roster().is_fighting(PokemonId(2)));
        assert_eq!(bout.out(Side::First), ["Oddish"]);
        bout.set_hp(2, 0);
        assert_eq!(bout.battle.outcome(), Some(Outcome::Won(Side::Second)));
    }
}

#[test]
fn the_second_pokemon_draws_on_the_same_bag_and_is_swapped_in_its_own_place() {
    for rules in Rules::all() {
        let is_its_step = |battle: &Battle| {
            let request = battle
                .request(ASH)
                .filter(|it| it.pokemon == Some(PokemonId(1)));
            request.is_some_and(|it| it.with_verb(Verb::Swap).next().is_some())
        };
        let mut bout = Bout::doubles(rules, ash(rules));
        bout.set_hp(2, 1);
        bout.idle_until(is_its_step);
        bout.choose("Potion → Oddish");
        bout.idle_until(|battle| battle.roster()[PokemonId(2)].hp > 1);
        assert_eq!(bout.battle.roster()[ASH].bag[0].count, 0);
        bout.idle_until(is_its_step);
        bout.choose("Swap to Oddish");
        bout.idle_until(|battle| battle.roster().is_fighting(PokemonId(2)));
        assert_eq!(bout.out(Side::First), ["Pikachu", "Oddish"]);
    }
}

#[test]
fn a_forfeit_takes_both_off_the_field() {
    for rules in Rules::all() {
        let mut bout = Bout::doubles(rules, ash(rules));
        bout.apply(&Command::Forfeit { trainer: GARY });
        assert_eq!(bout.battle.outcome(), Some(Outcome::Won(Side::First)));
    }
}

#[test]
fn in_guild_a_boost_or_a_team_mate_that_is_chosen_for_one_is_not_offered_for_the_other() {
    let rules = "guild".parse().unwrap();
    let team = [
        "Absol @ Absolite\nMoves: Bite",
        "Gengar @ Gengarite\nMoves: Lick",
        "Oddish\nMoves: Absorb",
    ];
    for (first, taken) in [
        ("Bite (Mega Evolve)", "Mega Evolve"),
        ("Swap to Oddish", "Oddish"),
    ] {
        let ash = || player("Ash", team.map(|text| read(rules, text)));
        let [mut plain, mut bout] = [(); 2].map(|()| Bout::doubles(rules, ash()));
        plain.choose("Hold");
        bout.choose(first);
        assert!(plain.offers(taken) && !bout.offers(taken));
    }
}

#[test]
fn a_side_has_room_for_three_trainers() {
    let (rules, mut staging) = (Rules::default(), Staging::default());
    staging.doubles = true;
    let start = |count| {
        let setup = Setup::new(vec![ash(rules); count], vec![ash(rules)]);
        Battle::stage(rules, &setup, &staging, &mut SeededDice::new(0)).err()
    };
    assert_eq!([start(3), start(4)], [None, Some(Refusal::SideSize)]);
}

#[test]
fn one_person_steers_a_whole_pack_which_can_be_made_uncatchable() {
    for rules in Rules::all() {
        let pack =
            ["Rattata", "Zubat"].map(|it| wild(generated(rules, it, rules.info().scale.first().0)));
        let mut bout = Bout::new(rules, &Setup::new(vec![ash(rules)], pack.into()), |it| {
            (it.is_steered, it.uncatchable) = (true, true);
        });
        for pokemon in [3, 4].map(PokemonId) {
            bout.idle_until(|battle| {
                battle
                    .request(GARY)
                    .is_some_and(|it| it.pokemon == Some(pokemon))
            });
        }
        bout.idle_until(|battle| battle.request(ASH).is_some());
        let refusal = bout
            .battle
            .resolve(ASH, &Intent::bare(Verb::Catch))
            .unwrap_err();
        assert!(
            refusal.to_string().contains("nothing can be caught"),
            "{refusal}"
        );
        bout.apply(&Command::Forfeit { trainer: GARY });
        bout.idle_until(|battle| battle.outcome().is_some());
        assert_eq!(bout.battle.outcome(), Some(Outcome::Won(Side::First)));
    }
}

#[test]
fn random_doubles_and_drawn_fields_end_with_nobody_in_two_places() {
    for rules in Rules::all() {
        Random::new(rules)
            .staged()
            .play(0..600, Random::any_setup, |battle| {
                let roster = battle.roster();
                assert!(roster.fighters().all_unique());
                assert!(battle.awaited().all(|it| roster.speaker(it) == it));
            });
    }
}
