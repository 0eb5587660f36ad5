//! The balls and medicine of the levelled games.

use super::Variant;
use crate::items::{Ball, Item, ItemKind, Medicine, Restore};
use crate::status::{Status, Statuses};

pub(super) fn all<V: Variant>() -> Vec<Item> {
    let ball = |name, catch_score, always_catches| {
        Item::new(
            name,
            ItemKind::Ball(Ball {
                catch_score,
                always_catches,
                ..Ball::default()
            }),
        )
    };
    let dose = |name, restores, cures: Statuses, revives| {
        let cures = cures & V::INFO.statuses;
        Item::new(
            name,
            ItemKind::Medicine(Medicine {
                restores,
                cures,
                revives,
            }),
        )
    };
    let potion = |name, restores| dose(name, restores, Statuses::empty(), false);
    let remedy = |name, cures| dose(name, Restore::Nothing, cures, false);
    let [small, medium, large] = V::POTIONS.map(Restore::Hp);
    let poison = Status::Poison | Status::BadPoison;
    let any = super::MAJOR | Status::Confusion;
    vec![
        ball("Poké Ball", 0, false),
        ball("Great Ball", 10, false),
        ball("Ultra Ball", 20, false),
        ball("Master Ball", 0, true),
        potion("Potion", small),
        potion("Super Potion", medium),
        potion("Hyper Potion", large),
        potion("Max Potion", Restore::All),
        dose("Full Restore", Restore::All, any, false),
        dose("Revive", Restore::Half, Statuses::empty(), true),
        dose("Max Revive", Restore::All, Statuses::empty(), true),
        remedy("Antidote", poison),
        remedy("Paralyze Heal", Status::Paralysis.into()),
        remedy("Burn Heal", Status::Burn.into()),
        remedy("Awakening", Status::Sleep.into()),
        remedy("Ice Heal", Status::Frozen.into()),
        remedy("Full Heal", any),
    ]
}

pub(super) fn describe(item: &Item) -> String {
    match item.kind {
        ItemKind::Ball(Ball {
            always_catches: true,
            ..
        }) => "always catches".to_owned(),
        ItemKind::Ball(ball) => format!("+{} to the catch chance", ball.catch_score),
        ItemKind::Medicine(medicine) => medicine.to_string(),
        ItemKind::Keepsake => "has no use in battle".to_owned(),
    }
}
