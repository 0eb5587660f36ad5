//! The game's balls and medicine.

use enumset::enum_set;

use super::convert::STATUSES;
use crate::items::{Ball, Item, ItemKind, Medicine, Restore};
use crate::status::{Status, Statuses};

/// Each with its Catch Score and Break Score.
const BALLS: [(&str, u8, u8); 4] = [
    ("Poké Ball", 4, 2),
    ("Research Ball", 5, 2),
    ("Great Ball", 6, 3),
    ("Ultra Ball", 8, 4),
];
const NO_CURE: Statuses = Statuses::empty();
const MEDICINE: [(&str, Restore, Statuses); 11] = [
    ("Potion", Restore::Hp(2), NO_CURE),
    ("Super Potion", Restore::Hp(4), NO_CURE),
    ("Hyper Potion", Restore::Hp(14), NO_CURE),
    ("Max Potion", Restore::All, NO_CURE),
    ("Full Restore", Restore::All, STATUSES),
    ("Antidote", Restore::Nothing, enum_set!(Status::Poison)),
    (
        "Paralyze Heal",
        Restore::Nothing,
        enum_set!(Status::Paralysis),
    ),
    (
        "Burn Heal",
        Restore::Nothing,
        enum_set!(Status::Burn | Status::DeadlyBurn),
    ),
    ("Awakening", Restore::Nothing, enum_set!(Status::Sleep)),
    ("Ice Heal", Restore::Nothing, enum_set!(Status::Frozen)),
    ("Full Heal", Restore::Nothing, STATUSES),
];

pub fn all() -> Vec<Item> {
    let balls = BALLS.map(|(name, catch_score, break_score)| {
        (
            name,
            Ball {
                catch_score,
                break_score,
                always_catches: false,
            },
        )
    });
    let master = (
        "Master Ball",
        Ball {
            always_catches: true,
            ..Ball::default()
        },
    );
    let medicine = MEDICINE.map(|(name, restores, cures)| {
        (
            name,
            Medicine {
                restores,
                cures,
                revives: false,
            },
        )
    });
    let revive = (
        "Revive",
        Medicine {
            restores: Restore::Hp(1),
            cures: NO_CURE,
            revives: true,
        },
    );
    let balls = balls
        .into_iter()
        .chain([master])
        .map(|(name, ball)| Item::new(name, ItemKind::Ball(ball)));
    let medicine = medicine
        .into_iter()
        .chain([revive])
        .map(|(name, dose)| Item::new(name, ItemKind::Medicine(dose)));
    balls.chain(medicine).collect()
}

pub fn describe(item: &Item) -> String {
    match item.kind {
        ItemKind::Ball(ball) if ball.always_catches => "always catches".to_owned(),
        ItemKind::Ball(ball) => format!(
            "Catch Score {}, Break Score {}",
            ball.catch_score, ball.break_score
        ),
        ItemKind::Medicine(medicine) => medicine.to_string(),
        ItemKind::Keepsake => "has no use in battle".to_owned(),
    }
}
