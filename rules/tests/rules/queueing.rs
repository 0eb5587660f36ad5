//! A battle is the same whether its choices were queued or given when asked.

use std::collections::HashMap;

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use tallgrass_rules::battle::{
    Answer, Battle, Command, Intent, Line, Offer, Queue, Request, Setup, Step, TrainerId, Verb,
};
use tallgrass_rules::dex::Dex;
use tallgrass_rules::dice::SeededDice;
use tallgrass_rules::ruleset::{Rules, Sheet};

use crate::kit::contract::{Random, any_choice};
use crate::kit::{player, wild};

const BATTLES: u64 = 60;
const MAX_STEPS: usize = 60;

/// A question as it was put, and what was answered.
struct Turn {
    request: Request,
    offer: Offer,
}

fn play_unqueued(rules: Rules, setup: &Setup<Sheet>, seed: u64) -> (Vec<Turn>, Vec<Line>, Battle) {
    let (mut rng, mut dice) = (SmallRng::seed_from_u64(seed), SeededDice::new(seed));
    let (mut battle, mut lines) = Battle::start(rules, setup, &mut dice).unwrap();
    let mut turns = Vec::new();
    while battle.outcome().is_none() && turns.len() < MAX_STEPS {
        let command = any_choice(&battle, &mut rng, seed);
        let Command::Choose { trainer, key } = &command else {
            unreachable!()
        };
        let request = battle.request(*trainer).unwrap();
        let offer = request.offers.iter().find(|offer| offer.key == *key);
        let offer = offer.unwrap().clone();
        turns.push(Turn { request, offer });
        lines.extend(battle.apply(&command, &mut dice).unwrap());
    }
    (turns, lines, battle)
}

/// Queues the turn's choice as a player would type it, if it can be foreseen. Says whether it did.
fn try_to_queue(queue: &mut Queue, battle: &Battle, turn: &Turn, words: String) -> bool {
    let Turn { request, offer } = turn;
    let intent = Intent {
        verb: offer.verb,
        name: Some(offer.name.clone()),
        target: offer.target.clone(),
    };
    let Some((upcoming, Ok(ahead))) = battle.resolve_ahead(request.trainer, &intent) else {
        return false;
    };
    let (foreseen, same) = (&upcoming.request, ahead.key == offer.key);
    let is_it = (foreseen.step, foreseen.pokemon) == (request.step, request.pokemon);
    same && is_it && queue.add(&upcoming, &ahead, Some(words)).is_ok()
}

/// Gives how many choices came out of a queue, and how many had lapsed there.
fn check(rules: Rules, random: &Random, seed: u64) -> (usize, usize) {
    let mut rng = SmallRng::seed_from_u64(seed);
    let setup = random.any_setup(&mut rng);
    let (turns, expected_lines, expected) = play_unqueued(rules, &setup, seed);
    let mut dice = SeededDice::new(seed);
    let (mut battle, mut lines) = Battle::start(rules, &setup, &mut dice).unwrap();
    let mut queues: HashMap<TrainerId, Queue> = HashMap::new();
    let (mut played, mut lapsed) = (0, 0);
    for (now, turn) in turns.iter().enumerate() {
        // Each player may queue their next answer to each kind of question, at any moment.
        let mut seen = vec![(turn.request.trainer, turn.request.step)];
        for (at, later) in turns.iter().enumerate().skip(now + 1) {
            let kind = (later.request.trainer, later.request.step);
            let queue = queues.entry(kind.0).or_default();
            if !seen.contains(&kind) && !queue.has(kind.1) && rng.random_bool(0.7) {
                try_to_queue(queue, &battle, later, at.to_string());
            }
            seen.push(kind);
        }
        let trainer = turn.request.trainer;
        let stored = serde_json::to_string(queues.entry(trainer).or_default()).unwrap();
        let mut queue: Queue = serde_json::from_str(&stored).unwrap();
        let key = match queue.answer(&battle, &battle.request(trainer).unwrap()) {
            Answer::Play(offer, words) => {
                assert_eq!(words, Some(now.to_string()), "seed {seed}");
                played += 1;
                offer.key
            }
            answer => {
                lapsed += usize::from(answer == Answer::Lapsed);
                turn.offer.key.clone()
            }
        };
        queues.insert(trainer, queue);
        let command = Command::Choose { trainer, key };
        lines.extend(battle.apply(&command, &mut dice).unwrap());
    }
    assert_eq!(lines, expected_lines, "seed {seed}");
    assert_eq!(battle.to_json().unwrap(), expected.to_json().unwrap());
    (played, lapsed)
}

#[test]
fn queued_and_unqueued_play_give_the_same_battle_in_every_game() {
    for rules in Rules::all() {
        let random = Random::new(rules);
        let counts = (0..BATTLES).map(|seed| check(rules, &random, seed));
        let (played, lapsed) = counts.fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        assert!(played >= 30, "{rules}: only {played} were queued");
        // Each was legal at its turn. Only a foe who joined or was renamed can make one ambiguous.
        assert!(
            lapsed * 20 <= played,
            "{rules}: {lapsed} of {played} lapsed"
        );
    }
}

#[test]
fn a_queued_move_is_not_played_for_another_pokemon_or_at_another_foe() {
    let rules: Rules = "guild".parse().unwrap();
    let sheet = |text: &str| rules.read(text, &Dex::builtin()).unwrap().remove(0).sheet;
    let eevee = |name| sheet(&format!("{name} (Eevee)\nLevel: 50\n- Tackle\n- Tail Whip"));
    let karp = |name| wild(sheet(&format!("{name} (Magikarp)\nLevel: 1\n- Splash")));
    let (ash, may) = (TrainerId(0), TrainerId(1));
    let typed = |verb, name: &str, target: Option<&str>| Intent {
        verb,
        name: Some(name.to_owned()),
        target: target.map(str::to_owned),
    };
    let (tackle, whip) = (
        typed(Verb::Move, "Tackle", Some("Fin")),
        typed(Verb::Move, "Tail Whip", None),
    );
    let swap = typed(Verb::Swap, "Fido", None);
    for (first, is_played) in [(&whip, true), (&tackle, false), (&swap, false)] {
        let team = vec![eevee("Rex"), eevee("Fido")];
        let friends = vec![player("Ash", team), player("May", vec![eevee("Vee")])];
        let setup = Setup::new(friends, vec![karp("Fin"), karp("Gill")]);
        let mut dice = SeededDice::new(0);
        let (mut battle, _) = Battle::start(rules, &setup, &mut dice).unwrap();
        let mut choose = |battle: &mut Battle, trainer, intent| {
            let key = battle.resolve(trainer, intent).unwrap().key;
            battle
                .apply(&Command::Choose { trainer, key }, &mut dice)
                .unwrap();
        };
        choose(&mut battle, ash, first);
        let (upcoming, offer) = battle.resolve_ahead(ash, &tackle).unwrap();
        assert_eq!((upcoming.round, upcoming.request.step), (2, Step::Act));
        let mut queue = Queue::default();
        queue.add(&upcoming, &offer.unwrap(), None).unwrap();
        choose(&mut battle, may, &whip);

        let answer = queue.answer(&battle, &battle.request(ash).unwrap());

        assert_eq!(answer != Answer::Lapsed, is_played, "{first:?}: {answer:?}");
        assert!(queue.is_empty());
    }
}
