use itertools::Itertools;
use tallgrass_rules::dice::ScriptedDice;
use tallgrass_rules::items::Health;
use tallgrass_rules::region::{Check, Event};
use tallgrass_rules::ruleset::Journal;
use tallgrass_rules::status::Status;

use super::*;
use crate::kit;

const WOOD: &str = "[[area]]\nname = 'Wood'\nentry = [
    { weight = 2, find = { money = 5 } }, { weight = 3, pokemon = 'Oddish' }, {}, { pokemon = 'Eevee' }]";

/// Gives the result, and the lines of exactly these rolls.
fn rolling<T>(rolls: &[&[u32]], roll: impl FnOnce(&mut Journal) -> T) -> (T, String) {
    let mut dice = ScriptedDice::default();
    rolls.iter().for_each(|&faces| dice.push(faces));
    let mut journal = Journal::new(&mut dice);
    let result = roll(&mut journal);
    let lines = journal.into_lines().iter().join("\n");
    dice.finish().unwrap();
    (result, lines)
}

fn check(keys: &str) -> Check {
    let text = format!("[[area]]\nname = 'A'\nentry.check = {{ {keys} }}");
    match region(&text).areas.remove(0).entries.remove(0).event {
        Event::Check(check) => *check,
        other => panic!("{other:?}"),
    }
}

#[test]
fn each_entry_has_as_many_faces_as_its_weight_with_opponents_first() {
    let wood = &region(WOOD).areas[0];
    let met = |face| {
        let (entry, line) = rolling(&[&[face]], |dice| wood.explore("Ash", dice));
        assert!(
            line.contains("Encounter in Wood") && line.contains("1d7"),
            "{line}"
        );
        wood.entries
            .iter()
            .position(|it| Some(it) == entry)
            .unwrap()
    };
    assert_eq!([1, 2, 3, 4, 5, 6, 7].map(met), [1, 1, 1, 3, 0, 0, 2]);
}

#[test]
fn a_battle_reads_the_same_table_with_a_smaller_die() {
    let (_, line) = rolling(&[&[4]], |dice| {
        region(WOOD).areas[0].seek_battle("Ash", dice).cloned()
    });
    assert!(line.contains("1d4") && line.ends_with("Eevee"), "{line}");
    let calm = region("[[area]]\nname = 'Calm'\nentry = [{}]");
    assert_eq!(
        rolling(&[], |dice| calm.areas[0].seek_battle("Ash", dice)).0,
        None
    );
}

#[test]
fn a_check_of_dice_passes_on_a_total_of_at_least_what_it_needs() {
    let (check, sheet) = (
        check("pool = '2d6+1', needs = 8"),
        kit::generated(Rules::default(), "Eevee", 1),
    );
    let passes = |faces: [u32; 2]| {
        rolling(&[&faces], |dice| {
            check.roll("Ash", &sheet, Health::default(), dice)
        })
        .0
    };
    assert_eq!([[3, 3], [3, 4], [6, 6]].map(passes), [false, true, true]);
}

#[test]
fn a_check_of_a_pool_counts_successes_and_a_paralyzed_or_fainted_pokemon_cannot_roll_it() {
    let check = check("pool = 'Dex+Athletic', needs = 2");
    let sheet = kit::read(
        Rules::default(),
        "Eevee\nRank Starter\nHP 5\nStrength 1\nVitality 1\nSpecial 1\nInsight 1\nDexterity 2\nAthletic 1\nMove Tackle",
    );
    let passes = |faces: [u32; 3]| {
        rolling(&[&faces], |dice| {
            check.roll("Ash", &sheet, Health::default(), dice)
        })
        .0
    };
    assert_eq!([[6, 3, 3], [4, 4, 1]].map(passes), [false, true]);
    let paralyzed = Health {
        statuses: Status::Paralysis.into(),
        ..Health::default()
    };
    let fainted = Health {
        damage: 5,
        ..Health::default()
    };
    let suits = |condition| check.suits(&sheet, condition);
    assert_eq!(
        [Health::default(), paralyzed, fainted].map(suits),
        [true, false, false]
    );
}

#[test]
fn damage_stops_at_fainting_which_ends_statuses() {
    let fall = check("failure = { damage = 2 }").failure;
    let poisoned = |damage| Health {
        damage,
        statuses: Status::Poison.into(),
        recovery: 0,
    };
    assert_eq!(fall.hurt(poisoned(2), 5), poisoned(4));
    assert_eq!(
        fall.hurt(poisoned(4), 5),
        Health {
            damage: 5,
            ..Health::default()
        }
    );
}
