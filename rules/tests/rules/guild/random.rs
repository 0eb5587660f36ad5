use std::sync::LazyLock;

use itertools::Itertools;
use tallgrass_rules::battle::{Battle, Setup};
use tallgrass_rules::dex::{Dex, ZMove};
use tallgrass_rules::ruleset::{Edit, Sheet};
use tallgrass_rules::simulation::Simulation;
use tallgrass_rules::status::Status;

use super::guild;
use crate::kit::contract::Random;
use crate::kit::{generated, wild};

fn outfitted(species: &str, level: u8, ability: Option<&str>, item: &str) -> Sheet {
    let fields = ability
        .map(|name| ("Ability", name))
        .into_iter()
        .chain([("Item", item)]);
    fields.fold(
        generated(guild(), species, level),
        |sheet, (field, value)| {
            sheet
                .edited(
                    &Edit::Set {
                        field: field.into(),
                        value: value.into(),
                    },
                    &Dex::builtin(),
                )
                .unwrap()
        },
    )
}

/// Besides the kit's sheets: each automated ability with each automated item, and every stone and crystal.
static RANDOM: LazyLock<Random> = LazyLock::new(|| {
    let dex = Dex::builtin();
    let is_automated = |line: String| {
        guild()
            .read(&format!("Mew\n{line}\n- Tackle"), &dex)
            .unwrap()[0]
            .notes
            .is_empty()
    };
    let abilities = dex
        .ability_names()
        .filter(|name| is_automated(format!("Ability: {name}")))
        .collect_vec();
    let items = dex
        .item_names()
        .filter(|name| is_automated(format!("Item: {name}")))
        .collect_vec();
    assert!(
        abilities.len() >= 32 && items.len() >= 12,
        "{abilities:?} {items:?}"
    );
    let pairs = abilities
        .iter()
        .cartesian_product(&items)
        .zip(dex.all_species())
        .zip((20..=60).cycle());
    let equipped = pairs.map(|(((ability, item), species), level)| {
        outfitted(&species.name, level, Some(ability), item)
    });
    let megas = dex
        .mega_stones()
        .iter()
        .map(|stone| outfitted(&stone.holder, 50, None, &stone.name));
    let crystals = dex
        .z_crystals()
        .iter()
        .map(|crystal| match &crystal.unlocks {
            ZMove::Signature { users, .. } => outfitted(&users[0], 50, None, &crystal.name),
            ZMove::Type { kind, .. } => {
                let holder = dex
                    .all_species()
                    .find(|species| species.typing.0 == *kind)
                    .unwrap();
                outfitted(&holder.name, 50, None, &crystal.name)
            }
        });
    Random::new(guild()).with(equipped.chain(megas).chain(crystals))
});

fn nobody_has_two_major_statuses(battle: &Battle) {
    let minor = Status::Confusion | Status::Flinch | Status::Infatuation;
    let roster = battle.roster();
    assert!(
        roster
            .pokemon()
            .all(|id| (roster[id].statuses - minor).len() <= 1)
    );
}

#[test]
fn the_first_five_thousand_full_duels_end() {
    RANDOM.play(0..5_000, Random::full_duel, nobody_has_two_major_statuses);
}

#[test]
fn the_second_five_thousand_full_duels_end() {
    RANDOM.play(
        5_000..10_000,
        Random::full_duel,
        nobody_has_two_major_statuses,
    );
}

#[test]
fn wild_battles_packs_and_rivals_end() {
    RANDOM.play(0..2_000, Random::any_setup, nobody_has_two_major_statuses);
}

#[test]
fn a_mirror_match_is_even() {
    let side = || vec![wild(generated(guild(), "Pikachu", 30))];
    let tally = Simulation::new(guild(), &Setup::new(side(), side()), 7)
        .unwrap()
        .run(0..10_000);
    assert!(
        tally.wins[0].abs_diff(tally.wins[1]) < 400 && tally.draws < 100,
        "{tally:?}"
    );
}

#[test]
fn nine_tenths_of_the_early_moves_are_automated() {
    let share = guild().coverage(&Dex::builtin()).early_share;
    assert!(share >= 0.9, "{share}");
}
