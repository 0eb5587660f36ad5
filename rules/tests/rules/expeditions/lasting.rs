use super::*;

use tallgrass_rules::items::Condition;

fn afterwards(s: &mut Scenario) -> Condition {
    s.command(&Command::Stop, "");
    s.battle
        .lasting_condition(s.battle.find_pokemon("Pip").unwrap())
}

#[test]
fn hp_and_the_lasting_statuses_leave_a_wild_battle() {
    let mut s = encounter([pip()], rex().only([]));
    s.afflict("Pip", Burn)
        .afflict("Pip", Poison)
        .afflict("Pip", Paralysis)
        .afflict("Pip", Confusion);
    s.press("Hold", "6").afflict("Pip", Sleep);
    assert_eq!(
        afterwards(&mut s),
        Condition {
            damage: 2,
            statuses: Burn | Poison | Paralysis,
            recovery: 1
        }
    );
}

#[test]
fn a_trainer_battle_cures_statuses_but_not_hp() {
    let mut s = duel(pip(), rex());
    s.afflict("Pip", Poison).round("Hold, Hold", "");
    assert_eq!(
        afterwards(&mut s),
        Condition {
            damage: 1,
            ..Condition::default()
        }
    );
}

#[test]
fn a_pokemon_that_is_still_frozen_leaves_fainted_however_the_battle_ends() {
    let mut s = encounter([pip()], rex().only([]));
    assert_eq!(
        afterwards(s.press("Hold", "").afflict("Pip", Frozen)).hp(10),
        0
    );
}

#[test]
fn a_burn_comes_in_with_its_count() {
    let mut ash = trainer("Ash", [pip()]);
    ash.team[0].condition = Condition {
        damage: 4,
        statuses: Burn.into(),
        recovery: 3,
    };
    let mut s = begin(ash, wild(rex().only([])), "6 1");
    assert_eq!(
        afterwards(s.press("Hold", "6")),
        Condition {
            damage: 5,
            ..Condition::default()
        }
    );
}
