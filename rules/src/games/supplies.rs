//! Items that no rulebook lists and every campaign knows: berries, evolution stones and treasures.

use std::sync::LazyLock;

use super::Rules;
use crate::dex::Dex;
use crate::items::{Item, ItemKind, Medicine, Restore};
use crate::status::Status;

/// Each does what that medicine does in the game.
const REMEDIES: [(&str, &str); 6] = [
    ("Cheri Berry", "Paralyze Heal"),
    ("Chesto Berry", "Awakening"),
    ("Pecha Berry", "Antidote"),
    ("Rawst Berry", "Burn Heal"),
    ("Aspear Berry", "Ice Heal"),
    ("Lum Berry", "Full Heal"),
];
/// With what each restores in halves of a Potion, as in the third generation of the video games.
const FOOD: [(&str, u32); 2] = [("Oran Berry", 1), ("Sitrus Berry", 3)];

static KEEPSAKES: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let is_kept = |name: &&str| name.ends_with(" Stone") || name.ends_with(" Berry");
    let held = Dex::builtin().item_names().filter(is_kept);
    let treasures = ["Rare Candy", "Everstone", "Nugget", "Pearl", "Stardust"];
    treasures.into_iter().chain(held).collect()
});

impl Rules {
    /// The game's [`items`](Self::items), and then berries, evolution stones and treasures.
    pub fn supplies(self) -> Vec<Item> {
        let mut items = self.items();
        let medicine = |name: &str| match items.iter().find(|item| item.name == name)?.kind {
            ItemKind::Medicine(medicine) => Some(medicine),
            ItemKind::Ball(_) | ItemKind::Keepsake => None,
        };
        let remedies = REMEDIES.map(|(berry, remedy)| (berry, medicine(remedy)));
        let food = FOOD.map(|(berry, halves)| {
            let scaled = |potion: Medicine| match potion.restores {
                Restore::Hp(hp) => Medicine {
                    restores: Restore::Hp(hp * halves / 2),
                    ..potion
                },
                _ => potion,
            };
            (berry, medicine("Potion").map(scaled))
        });
        let persim = Medicine {
            cures: Status::Confusion.into(),
            ..Medicine::default()
        };
        let has_confusion = self.info().statuses.contains(Status::Confusion);
        let persim = ("Persim Berry", has_confusion.then_some(persim));
        let berries = food.into_iter().chain(remedies).chain([persim]);
        let keepsakes = KEEPSAKES.iter().map(|&name| (name, None));
        for (name, dose) in berries.chain(keepsakes) {
            if items.iter().all(|item| item.name != name) {
                items.push(Item::new(
                    name,
                    dose.map_or(ItemKind::Keepsake, ItemKind::Medicine),
                ));
            }
        }
        items
    }
}
