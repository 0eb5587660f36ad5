use tallgrass_rules::expeditions::sheet::{Rating, SpecialDefense};
use tallgrass_rules::ruleset::{Edit, Grade};
use tallgrass_rules::types::Type;

use super::*;

fn edited(mut sheet: Sheet, edits: impl IntoIterator<Item = Edit>) -> Result<Sheet, String> {
    for edit in edits {
        sheet
            .edit(&edit, &Dex::builtin())
            .map_err(|error| error.to_string())?;
    }
    assert_survives_export(&sheet);
    Ok(sheet)
}

fn sparky(edits: impl IntoIterator<Item = Edit>) -> Result<Sheet, String> {
    edited(read(SPARKY), edits)
}

fn spend(score: &str, points: i8) -> Edit {
    Edit::Spend {
        score: score.to_owned(),
        points,
    }
}

fn set(field: &str, value: &str) -> Edit {
    Edit::Set {
        field: field.to_owned(),
        value: value.to_owned(),
    }
}

const AMATEUR: Edit = Edit::Advance(Grade(3));

#[test]
fn a_new_rank_brings_points_and_they_move_what_is_derived() {
    assert!(
        sparky([spend("vit", 1)])
            .unwrap_err()
            .contains("0 of the 2 attribute points")
    );
    let sheet = sparky([AMATEUR, spend("vit", 1), spend("special", 1)]).unwrap();
    assert_eq!(
        (
            sheet.max_hp(),
            sheet.defense(),
            sheet.special_defense(SpecialDefense::Special)
        ),
        (6, 2, 4)
    );
    assert!(
        edited(sheet, [spend("dex", 1)])
            .unwrap_err()
            .contains("0 of the 4")
    );
}

#[test]
fn points_stay_within_the_cap_and_the_start() {
    assert_eq!(
        sparky([AMATEUR, spend("special", 2)]).unwrap_err(),
        "Special is 3, and its cap is 4."
    );
    assert_eq!(
        sparky([spend("alert", 1)]).unwrap_err(),
        "Alert is 2, and its cap is 2."
    );
    assert_eq!(
        sparky([spend("str", -1)]).unwrap_err(),
        "Strength is 2, and cannot go below 2."
    );
    assert!(sparky([spend("cute", i8::MIN)]).is_err() && sparky([spend("will", 1)]).is_err());
    assert_eq!(
        sparky([spend("alert", -2), spend("clash", 2)])
            .unwrap()
            .score(Rating::Clash),
        2
    );
}

#[test]
fn a_move_is_learned_from_the_list_by_rank_into_a_free_slot() {
    let learn = |name: &str| Edit::Learn(name.to_owned());
    assert_eq!(
        sparky([learn("quickattack")]).unwrap().moves[3],
        block("Quick Attack")
    );
    assert!(
        sparky([learn("Thunderbolt")])
            .unwrap_err()
            .contains("needs Amateur rank")
    );
    assert!(
        sparky([learn("Ember")])
            .unwrap_err()
            .contains("not on Pikachu's list")
    );
    assert!(
        sparky([learn("Growl")])
            .unwrap_err()
            .contains("already knows")
    );
    assert!(
        sparky([learn("Nuzzle"), learn("Charm")])
            .unwrap_err()
            .contains("allows 4 moves")
    );
    let forget = |name: &str| Edit::Forget(name.to_owned());
    assert!(
        sparky(["growl", "thunder wave", "thunder"].map(forget))
            .unwrap_err()
            .contains("only move")
    );
}

#[test]
fn evolving_keeps_the_points_that_were_spent() {
    assert_eq!(
        sparky([Edit::Evolve(None)]).unwrap_err(),
        "Pikachu evolves into Raichu or Raichu-Alola. Name one."
    );
    assert!(sparky([Edit::Evolve(Some("Eevee".into()))]).is_err());
    let sheet = sparky([Edit::Evolve(Some("alolan raichu".into()))]).unwrap();
    // Its caps are 5, 6, 4, 6, 5, so it starts at 2, 3, 2, 3, 2. Sparky had spent on Dexterity and Special.
    let attributes: Vec<u8> = Rating::ATTRIBUTES
        .iter()
        .map(|attribute| sheet.score(attribute))
        .collect();
    assert_eq!(
        (&attributes[..], sheet.max_hp()),
        (&[2, 4, 2, 4, 2][..], 5 + 2)
    );
    assert_eq!(
        (sheet.name.as_str(), sheet.number, sheet.typing.1),
        ("Sparky", 26, Some(Type::Psychic))
    );
    assert!(
        edited(sheet, [Edit::Evolve(None)])
            .unwrap_err()
            .contains("does not evolve")
    );
    assert_eq!(
        edited(generated("Rattata", Rank::Starter), [Edit::Evolve(None)])
            .unwrap()
            .name,
        "Raticate"
    );
}

#[test]
fn any_field_can_be_set() {
    let sheet = sparky([
        set("hp", "12"),
        set("Nature", "jolly"),
        set("nature", "2"),
        set("vitality", "5"),
    ])
    .unwrap();
    assert_eq!(
        [Rating::Confidence, Rating::Nature].map(|rating| sheet.score(rating)),
        [10, 2]
    );
    assert_eq!((sheet.max_hp(), sheet.cap(Rating::Vitality)), (12 + 4, 5));
    assert!(
        sparky([set("loyalty", "6")])
            .unwrap_err()
            .starts_with("Loyalty: expected")
    );
    assert!(sparky([set("mood", "6")]).unwrap_err().contains("no field"));
    assert!(
        sparky([Edit::Image(Some("javascript:x".into()))]).is_err()
            && sparky([Edit::Advance(Grade(8))]).is_err()
    );
}

#[test]
fn cards_show_the_dice_that_a_move_comes_to() {
    let dex = Dex::builtin();
    let shock = read(SPARKY).known_move_card(0).unwrap();
    assert_eq!(
        shock.sections[0].1,
        "Electric · Special · One Foe\nTo-Hit Dex+Channel (5d6) · Damage Special+2 (5d6)"
    );
    let species = Sheet::species_card(&dex, "pikachu").unwrap();
    assert!(
        species.sections[1]
            .1
            .starts_with("●●○○ Strength 2\n●●○○○ Dexterity 2"),
        "{species:?}"
    );
    assert!(
        Sheet::move_card(&dex, "fire pledge").unwrap().sections[1]
            .1
            .starts_with("Needs a ruling")
    );
}
