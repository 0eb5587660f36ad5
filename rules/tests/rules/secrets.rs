//! In a duel, nothing that the other side can see names what has not yet acted.

use itertools::Itertools;
use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use tallgrass_rules::battle::{Battle, Command, Entrant, Line, Member, Setup, Side};
use tallgrass_rules::dex::Dex;
use tallgrass_rules::dice::SeededDice;
use tallgrass_rules::ruleset::{Rules, Sheet};
use tallgrass_rules::status::Status;

use crate::kit::{Scenario, player, read};

/// No name in these lists is a part of another, or of anything else that a battle says.
const MOVES: &str = "Roar, Whirlwind, Dragon Tail, Heal Bell, Aromatherapy, Knock Off, Thief, \
    Trick, Pluck, U-turn, Baton Pass, Earthquake, Mud Shot, Fake Out, Headbutt, Spore, Nuzzle, \
    Will-O-Wisp, Poison Fang, Pursuit, Explosion, Ember, Water Gun, Vine Whip, Gust, Scratch, \
    Pound, Slash, Surf, Crunch, Swift, Growl, Leer, Mimic, Recover, Sucker Punch";
const ABILITIES: &str = "Levitate, Static, Drizzle, Inner Focus, Intimidate, Prankster, Wimp Out";
const ITEMS: &str = "Lum Berry, Flame Orb, Red Card, Eject Button, Shed Shell, Leftovers";

struct Secret {
    side: Side,
    name: String,
    /// Any of these in a line of play is its acting.
    acts: Vec<String>,
}

fn shuffled(list: &'static str, rng: &mut SmallRng) -> impl Iterator<Item = &'static str> + use<> {
    let mut names = list.split(", ").collect_vec();
    names.shuffle(rng);
    names.into_iter()
}

/// Three against three, each hurt and some ill, so that medicine and bells reach the benches.
fn duel(rules: Rules, rng: &mut SmallRng) -> (Setup<Sheet>, Vec<Secret>) {
    let [mut moves, mut abilities, mut items] = [MOVES, ABILITIES, ITEMS].map(|l| shuffled(l, rng));
    let five_moves = "Mew\nMoves: Ember, Gust, Surf, Leer, Swift";
    let has_spare_moves = rules.read(five_moves, &Dex::builtin()).is_ok();
    let mut secrets = Vec::new();
    let [first, second] = Side::BOTH.map(|side| {
        let mut keep = |name: &str, verbs: &[&str]| {
            let acts = verbs.iter().map(|verb| format!("{verb}{name}")).collect();
            let name = name.to_owned();
            secrets.push(Secret { side, name, acts });
        };
        let member = |place| {
            let name = format!("{side:?}{place}");
            let (ability, item) = (abilities.next().unwrap(), items.next().unwrap());
            let known = moves
                .by_ref()
                .take(if has_spare_moves { 6 } else { 4 })
                .collect_vec();
            keep(&name, &["sends out ", " for "]);
            keep(ability, &["'s ", "shielded by ", "· "]);
            keep(item, &["'s ", " its ", "now holds ", " from "]);
            known.iter().for_each(|used| keep(used, &["uses "]));
            let known = known.join(", ");
            let text = format!("{name} (Mew) @ {item}\nAbility: {ability}\nMoves: {known}");
            let mut member = Member::fresh(read(rules, &text));
            member.condition.damage = 1;
            if rng.random_bool(0.3) {
                member.condition.statuses.insert(Status::Poison);
            }
            member
        };
        vec![Entrant {
            team: (1..=3).map(member).collect(),
            bag: Scenario::bag(rules, &[("Potion", 2)]),
            ..player(["Ash", "Gary"][side.index()], [])
        }]
    });
    (Setup::new(first, second), secrets)
}

fn assert_kept(battle: &Battle, lines: &[Line], secrets: &[Secret], seed: u64) {
    let roster = battle.roster();
    for trainer in roster.trainers() {
        let side = roster[trainer].side;
        let known = battle.as_known_to(Some(side));
        let (view, request) = (battle.view(), battle.request(trainer));
        let seen = format!("{lines:?} {view:?} {request:?} {:?}", known.roster());
        for Secret { name, .. } in secrets.iter().filter(|secret| secret.side != side) {
            assert!(!seen.contains(name), "seed {seed} shows {name}: {seen}");
        }
    }
}

#[test]
fn a_random_duel_names_nothing_before_it_has_acted() {
    let games = Rules::all()
        .filter(|rules| rules.has_secret_teams())
        .collect_vec();
    assert_eq!(games.iter().join(" "), "guild journeys");
    for (rules, seed) in games.into_iter().cartesian_product(0..150) {
        let (mut rng, mut dice) = (SmallRng::seed_from_u64(seed), SeededDice::new(seed));
        let (setup, mut secrets) = duel(rules, &mut rng);
        let (mut battle, mut lines) = Battle::start(rules, &setup, &mut dice).unwrap();
        while let Some(trainer) = battle.awaited().choose(&mut rng) {
            let played = lines
                .iter()
                .filter(|line| !matches!(line, Line::NeedsRuling(_)));
            let played = played.format("\n").to_string();
            secrets.retain(|secret| !secret.acts.iter().any(|act| played.contains(act)));
            assert_kept(&battle, &lines, &secrets, seed);
            let offers = battle.request(trainer).unwrap().offers;
            let key = offers.choose(&mut rng).unwrap().key.clone();
            lines = battle
                .apply(&Command::Choose { trainer, key }, &mut dice)
                .unwrap();
        }
    }
}
