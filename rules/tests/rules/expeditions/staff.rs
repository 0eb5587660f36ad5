use super::*;

#[test]
fn staff_set_each_stat_by_the_games_name_for_it() {
    let names = [
        ("attack", "Str"),
        ("defense", "DEF"),
        ("special-attack", "Special"),
        ("special-defense", "SDEF"),
        ("speed", "Dex"),
        ("accuracy", "Accuracy"),
        ("evasion", "Evasion"),
        ("vitality", "Vit"),
        ("insight", "Ins"),
    ];
    for (stat, shown) in names {
        let mut s = duel(pip(), rex());
        let pokemon = s.battle.find_pokemon("Pip").unwrap();
        let set = |stage| {
            Command::Correct(Correction::Stage {
                pokemon,
                stat: stat.into(),
                stage,
            })
        };
        assert_eq!(
            s.command(&set(2), "").command(&set(-1), "").notes("Pip"),
            [format!("{shown} −1")]
        );
    }
}

#[test]
fn staff_can_choose_a_wild_pokemons_move() {
    let mut s = encounter([pip()], rex().knowing(hex(Paralysis)));
    let order = Correction::Order {
        pokemon: s.battle.find_pokemon("Rex").unwrap(),
        slot: 1,
    };
    assert!(
        s.command(&Command::Correct(order), "")
            .round("Hold", "6")
            .has("Pip", Paralysis)
    );
}

#[test]
fn a_move_that_waits_for_a_reaction_is_dropped_if_its_user_is_taken_out() {
    let mut s = teams([pip(), mon("Sub")], [rex()]);
    s.round("Hold, Hold", "")
        .press("Jab, Hold", "6")
        .set_hp("Pip", 0);
    assert_eq!((s.hp("Rex"), s.waits_for()), (10, (3, "Ash", Step::Act)));
}

#[test]
fn a_forfeit_during_a_reaction_ends_the_battle() {
    let mut s = duel(pip(), rex());
    let forfeit = Command::Forfeit {
        trainer: s.trainer("Gary"),
    };
    s.round("Hold, Hold", "")
        .press("Jab, Hold", "6")
        .command(&forfeit, "");
    assert_eq!(s.battle.outcome(), Some(Outcome::Won(Side::First)));
}

#[test]
fn reviving_the_last_wild_pokemon_resumes_the_battle() {
    let mut s = encounter([pip()], rex().hp(2));
    assert_eq!(
        s.press("Jab", "6 66").set_hp("Rex", 1).waits_for(),
        (2, "Ash", Step::Act)
    );
}
