use super::*;

#[test]
fn an_effect_comes_with_one_top_face_for_each_five_percent() {
    for (name, status, from) in [
        ("Ember", Status::Burn, 19),
        ("Poison Sting", Status::Poison, 15),
    ] {
        for face in [from - 1, from] {
            let mut battle = duel(fast(name), slow("Tackle"));
            battle
                .choose("Ash", name, &[&[face], &[1]])
                .assert_says(&format!("{status} on {from}+"));
            assert_eq!(battle.has("Slow", status), face == from);
        }
    }
}

#[test]
fn a_move_that_could_not_miss_rolls_a_d20_for_its_effect() {
    let mut battle = duel(fast("Lock-On, Ember"), slow("Tackle"));
    battle
        .choose("Ash", "Lock-On", &[])
        .choose("Gary", "Hold", &[]);
    battle.choose("Ash", "Ember", &[&[1], &[19]]);
    assert!(battle.has("Slow", Status::Burn));
}

#[test]
fn a_type_that_is_immune_to_the_status_is_spared_it() {
    let mut battle = duel(fast("Ember"), pokemon("Slow", "Vulpix", 2, "Tackle"));
    assert!(
        !battle
            .choose("Ash", "Ember", &[&[19], &[1]])
            .has("Slow", Status::Burn)
    );
}
