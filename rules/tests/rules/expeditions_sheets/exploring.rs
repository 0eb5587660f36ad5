use tallgrass_rules::dice::ScriptedDice;
use tallgrass_rules::expeditions::sheet::{Nature, Rating};
use tallgrass_rules::items::Condition;
use tallgrass_rules::ruleset::Journal;
use tallgrass_rules::status::{Status, Statuses};

use super::*;

fn ailing(statuses: impl Into<Statuses>, damage: u32, recovery: u8) -> Condition {
    Condition {
        damage,
        statuses: statuses.into(),
        recovery,
    }
}

fn with_dice(rolls: &[&[u32]], act: impl FnOnce(&mut Journal)) {
    let mut dice = ScriptedDice::default();
    rolls.iter().for_each(|&faces| dice.push(faces));
    act(&mut Journal::new(&mut dice));
    dice.finish().unwrap();
}

fn explored(mut condition: Condition, rolls: &[&[u32]]) -> Condition {
    with_dice(rolls, |journal| {
        read(SPARKY).explore("Sparky", &mut condition, journal)
    });
    condition
}

#[test]
fn a_burn_hurts_and_then_its_successes_add_up() {
    let once = explored(ailing(Status::Burn, 0, 0), &[&[4, 5, 6, 1]]);
    assert_eq!(once, ailing(Status::Burn, 1, 3));
    assert_eq!(
        explored(once, &[&[1, 1, 1, 4]]),
        ailing(Statuses::empty(), 2, 0)
    );
    let deadly = Status::DeadlyBurn | Status::Paralysis;
    assert_eq!(
        explored(ailing(deadly, 0, 3), &[&[6, 6]]),
        ailing(deadly, 2, 5)
    );
}

#[test]
fn poison_hurts_with_no_roll_and_fainting_ends_it() {
    assert_eq!(
        explored(ailing(Status::Poison, 0, 0), &[]),
        ailing(Status::Poison, 1, 0)
    );
    assert_eq!(
        explored(ailing(Status::Poison | Status::Burn, 3, 2), &[]),
        ailing(Statuses::empty(), 5, 0)
    );
}

#[test]
fn a_nature_is_rolled_once_the_catch_is_official_unless_one_was_written() {
    let mut sheet = generated("Pidgey", Rank::Starter);
    with_dice(&[&[25]], |journal| sheet.make_official(journal));
    with_dice(&[], |journal| sheet.make_official(journal));
    assert_eq!(
        (sheet.nature, sheet.score(Rating::Confidence)),
        (Some(Nature::Timid), 4)
    );
}

#[test]
fn an_event_roll_uses_the_sheets_pool_unless_it_is_paralyzed() {
    let sheet = read(&SPARKY.replacen("??? ⭘", "Cooking ⬤", 1));
    let pool = |text| {
        sheet
            .pool(text, Condition::default())
            .map(|pool| (pool.count, pool.terms))
    };
    assert_eq!(
        pool("dex + athletic"),
        Ok((4, "Dex 3 + Athletic 1".to_owned()))
    );
    assert_eq!(
        pool("Cute/Clever+cooking+2"),
        Ok((6, "Clever 3 + Cooking 1 + 2".to_owned()))
    );
    assert!(pool("Dex+Flying").is_err() && pool("").is_err());
    assert!(
        sheet
            .pool("Dex", ailing(Status::Paralysis, 0, 0))
            .unwrap_err()
            .to_string()
            .contains("paralyzed")
    );
}
