use tallgrass_rules::items::{ItemKind, Restore};
use tallgrass_rules::region::{Currency, ListError, Part, read_list};
use tallgrass_rules::status::Status;

use super::*;

fn list(text: &str) -> Result<Vec<Part>, ListError> {
    read_list(text, &Currency::default())
}

#[test]
fn a_list_takes_counts_before_or_after_and_money_by_word_or_sign() {
    let potions = || Part::Counted(2, "Potion".to_owned());
    let named = |name: &str| Part::Named(name.to_owned());
    assert_eq!(
        list("Scyther, 2 Potion, 300 money"),
        Ok(vec![named("Scyther"), potions(), Part::Money(300)])
    );
    for typed in ["2x Potion", "2 × Potion", "Potion x2", " Potion × 2 ;"] {
        assert_eq!(list(typed), Ok(vec![potions()]), "{typed}");
    }
    for typed in ["₽300", "300₽", "300 ₽", "300 Money"] {
        assert_eq!(list(typed), Ok(vec![Part::Money(300)]), "{typed}");
    }
    assert_eq!(
        list("Pidgey 2, Onix 2, Porygon2"),
        Ok(["Pidgey 2", "Onix 2", "Porygon2"].map(named).into())
    );
    assert_eq!(
        list("2 X Attack"),
        Ok(vec![Part::Counted(2, "X Attack".to_owned())])
    );
}

#[test]
fn a_count_that_is_negative_fractional_zero_or_too_large_is_refused() {
    for count in [
        "-1",
        "−1",
        "1.5",
        ".5",
        "1/2",
        "0",
        "1000000000",
        "99999999999999999999",
    ] {
        for typed in [
            format!("{count} Potion"),
            format!("Potion x{count}"),
            format!("₽{count}"),
        ] {
            assert_eq!(
                list(&typed),
                Err(ListError::Count(count.to_owned())),
                "{typed}"
            );
        }
    }
    assert_eq!(list("1,000 money"), Err(ListError::Bare(1)));
    assert_eq!(list(&"a,".repeat(21)), Err(ListError::TooLong));
}

#[test]
fn sums_know_what_is_lacking_what_is_there_and_what_fits() {
    let (held, price) = (
        purse(100, &[("Potion", 9998)]),
        purse(250, &[("Potion", 3), ("Pearl", 1)]),
    );
    assert_eq!(price.without(&held), purse(150, &[("Pearl", 1)]));
    assert_eq!(price.within(&held), purse(100, &[("Potion", 3)]));
    assert_eq!(
        price.fitting(&held),
        purse(250, &[("Potion", 1), ("Pearl", 1)])
    );
    assert_eq!(purse(u32::MAX, &[]).fitting(&held), purse(999_999_899, &[]));
}

#[test]
fn losses_add_a_share_rounded_down_and_stop_at_what_is_held() {
    let losses = region("[losses]\nmoney = 10\nmoney_percent = 50\nitems = { Potion = 2 }")
        .economy
        .losses;
    assert_eq!(
        losses.of(&purse(101, &[("Potion", 1)])),
        purse(60, &[("Potion", 1)])
    );
    assert_eq!(losses.of(&purse(12, &[])), purse(12, &[]));
}

#[test]
fn every_game_knows_stones_and_berries_in_its_own_units() {
    for rules in Rules::all() {
        let supplies = rules.supplies();
        let kind = |name| supplies.iter().find(|it| it.name == name).unwrap().kind;
        let dose = |name| match kind(name) {
            ItemKind::Medicine(dose) => dose,
            other => panic!("{name} is {other:?}"),
        };
        assert_eq!(
            ["Thunder Stone", "Rare Candy", "Razz Berry"].map(kind),
            [ItemKind::Keepsake; 3]
        );
        assert!(dose("Pecha Berry").cures.contains(Status::Poison));
        let Restore::Hp(potion) = dose("Potion").restores else {
            panic!("{rules}")
        };
        assert_eq!(dose("Oran Berry").restores, Restore::Hp(potion / 2));
        assert!(
            potion >= 2
                && itertools::Itertools::all_unique(&mut supplies.iter().map(|it| &it.name))
        );
    }
}
