//! These tests pin behaviour: they say that nothing changed, and not that it is right.
//!
//! A change of a rule, a line's words or the dex changes a digest. If that was meant, write the new
//! one here. To see what changed, print the transcripts before and after, and compare them.

use tallgrass_rules::ruleset::Rules;

use crate::kit::recorder::Recorder;

/// Enough for the teams' pools of moves to walk through the dex once.
const BATTLES: u64 = 300;

#[track_caller]
fn assert_digest(game: &str, expected: u64) {
    let recorder = Recorder::new(game.parse().unwrap());
    let bytes = (0..BATTLES).flat_map(|seed| recorder.transcript(seed, true).into_bytes());
    // FNV-1a, since the standard library's hash may change with the compiler.
    let digest = bytes.fold(0xcbf2_9ce4_8422_2325, |digest: u64, byte| {
        (digest ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    });
    assert_eq!(digest, expected, "{game} now gives {digest:#x}");
}

#[test]
fn expeditions_plays_as_recorded() {
    assert_digest("expeditions", 0x4f4d_390e_a19a_8896);
}

#[test]
fn guild_plays_as_recorded() {
    assert_digest("guild", 0x2f31_01db_b105_3261);
}

#[test]
fn journeys_plays_as_recorded() {
    assert_digest("journeys", 0xea8a_1cc0_a492_adac);
}

#[test]
fn tactics_plays_as_recorded() {
    assert_digest("tactics", 0x655c_2ec6_3b9e_15e6);
}

/// What a battle keeps only to be quick, such as its census of hooks, is not stored.
#[test]
fn a_battle_goes_the_same_whether_or_not_it_is_stored_between_steps() {
    for rules in Rules::all() {
        let recorder = Recorder::new(rules);
        for seed in 0..BATTLES / 3 {
            let [stored, kept] =
                [true, false].map(|is_stored| recorder.transcript(seed, is_stored));
            assert_eq!(stored, kept);
        }
    }
}
