use tallgrass_rules::battle::{Intent, Verb};

use super::{HP, duel, hunt};

const TRAPPER: &str = "Zubat; Mean Look; Tackle";

#[test]
fn trapping_and_binding_moves_hold_until_their_user_leaves() {
    let moves = [
        "Mean Look",
        "Block",
        "Spider Web",
        "Anchor Shot",
        "Spirit Shackle",
        "Thousand Waves",
        "Jaw Lock",
        "Bind",
        "Wrap",
        "Clamp",
        "Fire Spin",
        "Whirlpool",
        "Sand Tomb",
        "Magma Storm",
        "Infestation",
        "Snap Trap",
        "Thunder Cage",
    ];
    for used in moves {
        let mut s = duel(
            &format!("Zubat; {used}; U-turn | Oddish; Tackle"),
            "Squirtle; Tackle | Pidgey; Tackle",
        );
        assert!(!s.round(used, "Hold", &[]).offers("Gary", "Swap"), "{used}");
        assert!(
            s.round("U-turn", "Hold", &[]).offers("Gary", "Swap"),
            "{used}"
        );
    }
}

#[test]
fn a_binding_move_hurts_and_lets_go_after_four_rounds() {
    let mut s = duel("Ekans; Wrap", "Eevee; Tackle | Pidgey; Tackle");
    assert!(!s.round("Wrap", "Hold", &[]).idle(2).offers("Gary", "Swap"));
    assert!(s.idle(1).offers("Gary", "Swap"));
    assert_eq!(s.idle(1).lost("Eevee"), 15 + 4 * HP / 8);
}

#[test]
fn each_trapping_ability_has_its_own_prey() {
    let cases = [
        ("Shadow Tag", "Pidgey", true),
        ("Shadow Tag", "Wynaut; Ability: Shadow Tag", false),
        ("Arena Trap", "Eevee", true),
        ("Arena Trap", "Pidgey", false),
        ("Arena Trap", "Eevee; Ability: Levitate", false),
        ("Magnet Pull", "Aron", true),
        ("Magnet Pull", "Eevee", false),
        ("Shadow Tag", "Gastly", false),
        ("Shadow Tag", "Eevee @ Shed Shell", false),
    ];
    for (ability, prey, is_held) in cases {
        let s = duel(
            &format!("Mew; Ability: {ability}; Tackle"),
            &format!("{prey}; Tackle | Oddish; Tackle"),
        );
        assert_eq!(!s.offers("Gary", "Swap"), is_held, "{ability} {prey}");
    }
}

#[test]
fn a_trapped_player_is_told_what_holds_them() {
    let s = hunt(
        "Eevee; Tackle | Oddish; Tackle",
        "Diglett; Ability: Arena Trap; Tackle",
    );
    for verb in [Verb::Run, Verb::Swap] {
        let refusal = s
            .battle
            .resolve(s.trainer("Ash"), &Intent::bare(verb))
            .unwrap_err()
            .to_string();
        assert!(refusal.contains("Eevee is held by Arena Trap"), "{refusal}");
    }
}

#[test]
fn ghosts_and_a_shed_shell_slip_a_trapping_move() {
    for prey in ["Gastly", "Eevee @ Shed Shell"] {
        let mut s = duel(TRAPPER, &format!("{prey}; Tackle | Oddish; Tackle"));
        assert!(
            s.round("Mean Look", "Hold", &[]).offers("Gary", "Swap"),
            "{prey}"
        );
    }
}

#[test]
fn switching_moves_leave_a_trap() {
    for used in [
        "U-turn",
        "Volt Switch",
        "Flip Turn",
        "Parting Shot",
        "Baton Pass",
        "Teleport",
    ] {
        let mut s = duel(TRAPPER, &format!("Eevee; {used} | Oddish; Tackle"));
        s.round("Mean Look", used, &[])
            .assert_says("Gary swaps Eevee for Oddish");
    }
}

#[test]
fn a_switching_move_asks_at_once_and_the_newcomer_takes_the_foes_move() {
    let mut s = duel(
        "Zubat; U-turn | Oddish; Tackle | Pidgey; Tackle",
        "Eevee; Tackle",
    );
    s.round("U-turn", "Tackle", &[])
        .pick("Ash", "Send out Pidgey", &[]);
    assert_eq!(
        ["Eevee", "Zubat", "Pidgey"].map(|name| s.lost(name)),
        [70, 0, 40]
    );
}

#[test]
fn baton_pass_hands_over_every_stage() {
    let mut s = duel(
        "Zubat; Baton Pass | Oddish; Level: 10; Tackle",
        "Eevee; Tackle",
    );
    s.stage("Zubat", "attack", 2)
        .stage("Zubat", "speed", 1)
        .stage("Zubat", "evasion", 1);
    s.round("Baton Pass", "Hold", &[])
        .round("Tackle", "Tackle", &[1]);
    assert_eq!(
        (s.first_mover().as_str(), s.lost("Eevee"), s.lost("Oddish")),
        ("Oddish", 48, 0)
    );
}

#[test]
fn wimp_out_and_emergency_exit_leave_below_half_hp() {
    for ability in ["Wimp Out", "Emergency Exit"] {
        let mut s = duel(
            TRAPPER,
            &format!("Eevee; HP: 80; Ability: {ability}; Tackle | Oddish; Tackle"),
        );
        s.round("Mean Look", "Hold", &[])
            .set_hp("Eevee", 80)
            .round("Tackle", "Hold", &[]);
        assert!(!s.log().contains("swaps"), "exactly half is not below it");
        s.set_hp("Eevee", 79)
            .round("Tackle", "Tackle", &[])
            .assert_says("Gary swaps Eevee for Oddish");
        assert_eq!(s.lost("Zubat"), 0);
    }
}

#[test]
fn a_red_card_forces_out_a_trapped_attacker_once() {
    let mut s = duel(
        "Zubat @ Red Card; Mean Look",
        "Eevee; Tackle | Oddish; Tackle",
    );
    s.round("Mean Look", "Tackle", &[])
        .assert_says("Gary swaps Eevee for Oddish");
    assert!(!s.round("Hold", "Tackle", &[]).log().contains("swaps"));
}

#[test]
fn an_eject_button_frees_its_holder_when_hit() {
    let mut s = duel(
        TRAPPER,
        "Eevee @ Eject Button; Tackle | Oddish; Tackle | Pidgey; Tackle",
    );
    s.round("Mean Look", "Hold", &[])
        .round("Tackle", "Tackle", &[])
        .pick("Gary", "Send out Pidgey", &[]);
    assert_eq!([s.lost("Eevee"), s.lost("Zubat")], [40, 0]);
}

#[test]
fn four_moves_force_a_trapped_pokemon_out_for_a_rolled_team_mate() {
    for used in ["Whirlwind", "Roar", "Dragon Tail", "Circle Throw"] {
        let mut s = duel(
            &format!("Zubat; Mean Look; {used}"),
            "Eevee; Tackle | Oddish; Tackle | Pidgey; Tackle",
        );
        s.round("Mean Look", "Hold", &[])
            .round(used, "Hold", &[2])
            .assert_says("Gary swaps Eevee for Pidgey");
    }
}

#[test]
fn jaw_lock_holds_its_user_only_while_the_target_stays() {
    let mut s = duel(
        "Chewtle; Jaw Lock | Oddish; Tackle",
        "Zubat; U-turn | Pidgey; Tackle",
    );
    assert!(!s.round("Jaw Lock", "Hold", &[]).offers("Ash", "Swap"));
    assert!(s.round("Hold", "U-turn", &[]).offers("Ash", "Swap"));
}
