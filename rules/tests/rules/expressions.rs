//! Dice as people type them.

use itertools::Itertools;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use tallgrass_rules::battle::Skills;
use tallgrass_rules::dice::{Dice, ScriptedDice};
use tallgrass_rules::expression::{Expression, ExpressionError, MAX_DICE};
use tallgrass_rules::items::Health;
use tallgrass_rules::ruleset::{GameSheet, Journal, Rules};

use crate::expeditions_sheets::read;

fn lines(expression: &Expression, rolls: &[&[u32]]) -> String {
    let mut dice = ScriptedDice::default();
    rolls.iter().for_each(|faces| dice.push(*faces));
    let mut journal = Journal::new(&mut dice);
    expression.roll("", &mut journal);
    let lines = journal.into_lines().iter().join("\n");
    dice.finish().unwrap();
    lines
}

fn rolled(text: &str, rolls: &[&[u32]]) -> String {
    lines(&text.parse().unwrap(), rolls)
}

#[track_caller]
fn assert_ends(text: &str, rolls: &[&[u32]], end: &str) {
    let shown = rolled(text, rolls);
    assert!(shown.ends_with(end), "{text}: {shown}");
}

#[test]
fn arithmetic_goes_in_its_usual_order() {
    assert_eq!(
        rolled("2D6 + 1", &[&[3, 4]]),
        "#1 Roll · 2d6 → 3 4 · 7 + 1 = 8"
    );
    assert_ends("d%-1d4-2", &[&[90], &[3]], "total 90 − 3 − 2 = 85");
    assert_ends("1d10*10", &[&[7]], "7 × 10 = 70");
    assert_ends("1+1d6*2", &[&[5]], "1 + 5 × 2 = 11");
    assert_ends("(1d6+2)/2", &[&[5]], "(5 + 2) ÷ 2 = 3");
    assert_ends("(3+2)d6", &[&[1, 2, 3, 4, 5]], "5d6 → 1 2 3 4 5 · 15");
    assert_eq!(rolled("0d6", &[&[]]), "#1 Roll · 0d6 → no dice to roll · 0");
}

#[test]
fn dice_are_kept_or_counted_and_the_words_say_how() {
    for (modifier, words) in [
        ("kh3", "highest 3: 13"),
        ("k3", "highest 3: 13"),
        ("dl1", "highest 3: 13"),
        ("d1", "highest 3: 13"),
        ("dh1", "lowest 3: 8"),
        ("kl1", "lowest 1: 1"),
        (" >= 4", "2 at 4 or more"),
        (">3", "2 at 4 or more"),
        (" t4", "2 at 4 or more"),
        ("=6", "1 at exactly 6"),
        ("<3", "1 at 2 or less"),
        ("<=3", "2 at 3 or less"),
        (">=4f1", "2 at 4 or more − 1 at 1 or less = 1"),
    ] {
        assert_ends(&format!("4d6{modifier}"), &[&[1, 6, 4, 3]], words);
    }
}

#[test]
fn advantage_rolls_the_die_twice() {
    assert_ends(
        "d20+5 adv",
        &[&[4, 17]],
        "highest 1: 17 · total 17 + 5 = 22",
    );
    assert_ends("1d4+1d20 adv", &[&[2], &[4, 17]], "total 2 + 17 = 19");
    assert_ends("Disadvantage 1d20", &[&[4, 17]], "lowest 1: 4");
}

#[test]
fn dice_explode_up_to_a_limit() {
    for text in ["2d6e6", "2d6!", "2d6 ie6"] {
        assert_ends(text, &[&[6, 2], &[6], &[3]], "in all 17");
    }
    // The first roll, and twenty more.
    assert_ends("1d6!", &[&[6][..]; 21], "at their limit · in all 126");
}

#[test]
fn a_comment_is_not_rolled() {
    for text in ["2d6 ! to climb", "2d6 # to climb", "2d6#to climb"] {
        assert_eq!(Expression::split_comment(text), ("2d6", "to climb"));
        assert_eq!(text.parse::<Expression>(), "2d6".parse());
    }
    assert_eq!(Expression::split_comment("d20+5! go"), ("d20+5", "go"));
    assert_eq!(Expression::split_comment("2d6!>5"), ("2d6!>5", ""));
}

#[test]
fn a_score_is_a_number_beside_dice_and_a_pool_without() {
    let sheet = read(
        "Eevee\nRank Starter\nStrength 1\nDexterity 3\nVitality 1\nSpecial 1\nInsight 1\nAlert 1\nMove Tackle",
    );
    let with = |text| Expression::with_scores(text, |it| sheet.pool(it, Health::default()));
    let sum = lines(&with("1d6+Dex+Alert").unwrap(), &[&[2]]);
    assert!(sum.ends_with("2 + Dex 3 + Alert 1 = 6"), "{sum}");
    assert!(lines(&with("Dex+Alert").unwrap(), &[&[1, 2, 4, 6]]).contains("4d6"));
    assert!(with("1d6+Dux").unwrap_err().to_string().contains("Dux"));
}

#[test]
fn a_trainer_rolls_their_own_scores() {
    let pool = |text| Rules::default().trainer_pool(text, &Skills::default());
    // A new trainer has Clever 2 and Medicine 1.
    assert_eq!(pool("Clever+Medicine").unwrap().count, 3);
    let refusal = pool("Strength").unwrap_err().to_string();
    assert!(
        refusal.starts_with("A trainer has no Strength"),
        "{refusal}"
    );
}

#[test]
fn what_cannot_be_rolled_is_refused_with_its_cause() {
    use ExpressionError::*;
    let refusal = |text: &str| text.parse::<Expression>().unwrap_err();
    let deep = format!("{}d6{}", "(".repeat(9), ")".repeat(9));
    for (text, cause) in [
        ("1d0", Sides),
        ("100000d6", TooMany),
        ("99999999999999999999d6", TooMany),
        ("2d6 3", Unreadable("3".to_owned())),
        ("2d6 damage", Unreadable("damage".to_owned())),
        ("2d6! jump", Unreadable("jump".to_owned())),
        ("7", NoDice),
        (&deep, TooDeep),
    ] {
        assert_eq!(refusal(text), cause, "{text}");
    }
    for text in ["1d1!", "1d6/0", "(1d4)d6", "2d6f1", "2d6 adv", "2d6+"] {
        assert!(matches!(refusal(text), Impossible(_)), "{text}");
    }
}

/// Every die shows its highest face, so whatever can explode does.
struct Loaded(u32);

impl Dice for Loaded {
    fn roll(&mut self, sides: u32, faces: &mut [u32]) -> u32 {
        faces.fill(sides);
        self.0 += u32::try_from(faces.len()).unwrap();
        self.0
    }
}

#[test]
fn any_text_is_refused_or_rolled_within_the_limits() {
    let scraps = "2d6 d20 99d6 d% d 0 1 7 4294967295 999999999 + - * / ( ) ! e k kl dl t f > >= < = # adv é ≥ Dex";
    let scraps = scraps.split(' ').chain([" "]).collect_vec();
    let (mut rng, mut accepted) = (SmallRng::seed_from_u64(16), 0);
    for _ in 0..40_000 {
        let length = rng.random_range(1..9);
        let text = (0..length).filter_map(|_| scraps.choose(&mut rng)).join("");
        if let Ok(expression) = text.parse::<Expression>() {
            let mut dice = Loaded(0);
            expression.roll("", &mut Journal::new(&mut dice));
            assert!(dice.0 <= 2 * MAX_DICE, "{text}");
            accepted += 1;
        }
    }
    assert!(accepted > 1000, "{accepted}");
}
