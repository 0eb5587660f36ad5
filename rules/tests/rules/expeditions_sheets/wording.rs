use super::*;

/// The first move of the sample, with these words under Special Effects.
fn with_effects(text: &str) -> Move {
    let sheet = read(&SPARKY.replace(
        "Roll 1 chance dice to inflict Paralysis on the target.",
        text,
    ));
    assert_survives_export(&sheet);
    sheet.moves[0].clone()
}

#[test]
fn the_usual_wordings_mean_what_the_dexs_move_does() {
    for (name, wordings) in [
        (
            "Ember",
            "Roll 1 Chance Dice to Burn the foe. | Roll one chance die to inflict burn | 10% chance to burn. \
            | Has a 10% chance of burning the target | Burns the opponent (10% chance) | 1 chance dice: Burn",
        ),
        (
            "Bite",
            "Roll 3 Chance Dice to Flinch the Foe. | 30% chance to make the target flinch \
            | Roll 3 chance dice to cause the foe to flinch!",
        ),
        (
            "Hypnosis",
            "Put the Target to Sleep. | The target falls asleep. | Inflicts Sleep",
        ),
        (
            "Growl",
            "Reduce the foe's Strength. Sound Based. | Decreases the target’s Attack by one stage \
            | Reduce the Strength of those affected. | The target gets -1 Str | Lowers Str by 1",
        ),
        (
            "Fake Tears",
            "Reduce the foe's Sp. Defense by 2. | Lowers the enemy's SDEF by two",
        ),
        (
            "Bulk Up",
            "Increase the User's Strength and Defense. | Raises Str and DEF by 1 | +1 Str and DEF",
        ),
        (
            "Shift Gear",
            "Increase the User's Dexterity by 2 and Strength by 1.",
        ),
        (
            "Close Combat",
            "After dealing damage, Reduce the User's Defense and Sp. Defense.",
        ),
        (
            "Swagger",
            "Increase the foe's Strength by 2. Confuse the foe. | Raises the target's Str by 2, and confuses the target",
        ),
        (
            "Absorb",
            "The user restores HP equal to half the damage dealt, rounded down. | Drain",
        ),
        (
            "Facade",
            "If the user has any Status Effect, add 3 dice to the damage pool. \
            | +3 to the damage pool when the user has a status condition",
        ),
        (
            "Brine",
            "If the foe is at half HP or less, add 2 Extra Dice to the Damage Pool.",
        ),
        ("Venoshock", "If the Foe is already poisoned, add 2 dice"),
        (
            "Flail",
            "Add 1 Dice to the Damage Roll for every missing HP the user has.",
        ),
        ("Dragon Rage", "This move always inflicts 2 damage."),
        (
            "Mean Look",
            "Trap | Blocks. | The foe is Blocked. | The target cannot escape.",
        ),
        ("Protect", "Shield 3 | Shield Move."),
        (
            "Razor Wind",
            "Charge, High Critical | Charge Move. High Critical. Ranged.",
        ),
        ("Double Kick", "Double Hit | Double Action. | Hits twice."),
        (
            "Fury Attack",
            "Successive Hits | Successive Actions. | Hits 2-5 times.",
        ),
        (
            "Swift",
            "High Accuracy | Never Fail. | This move never misses.",
        ),
        ("Thrash", "Rampage"),
        ("Hyper Beam", "Recharge | Must Recharge. Lethal."),
        ("Take Down", "Recoil | The user takes recoil damage."),
        (
            "U-turn",
            "Switch | Switcher Move. | The user switches out after dealing damage.",
        ),
        ("Recover", "Heal the user | The user recovers 3 HP."),
        ("Heal Pulse", "Heal | Basic Heal."),
        ("Tackle", "None | - | N/A | No effect."),
    ] {
        for wording in wordings.split('|') {
            let known = with_effects(wording.trim());
            assert_eq!(
                (known.effects, known.ruling),
                (block(name).effects, None),
                "{wording}"
            );
        }
    }
}

#[test]
fn what_is_not_understood_in_full_is_kept_for_a_ruling() {
    for text in [
        "Summons a [b][/b]meteor.",
        "Burn the target if it is Tuesday.",
        "Does not burn the target.",
        "Burn or Paralyze the target.",
        "Raise the user's Str or Special by 1.",
        "Lower the target's Str to 1.",
        "Lower the target's Str by 1 for 2 rounds.",
        "Raise the user's Str by 9999.",
        "The target must recharge.",
        "Roll 2 chance dice to burn the target and lower the target's Str.",
        "If the foe was using a Physical Move. Reduce the foe's Strength.",
    ] {
        let known = with_effects(text);
        assert_eq!(
            (&known.effects[..], known.ruling),
            (&[][..], Some(text.replace("[b][/b]", "")))
        );
    }
}

#[test]
fn the_understood_part_of_a_move_still_counts() {
    let known = with_effects("Recoil.\nTarget sneezes.\n\nPriority 2. -1 Accuracy.");
    assert_eq!(
        known.special_effects(),
        "Recoil. Needs a ruling: Target sneezes."
    );
    assert_eq!(
        (known.priority, known.accuracy, known.is_automated()),
        (2, -1, false)
    );
}

#[test]
fn endless_effects_are_refused_with_the_limit() {
    for text in ["Recoil. ".repeat(13), "la ".repeat(100_000)] {
        let refusal = import(&SPARKY.replace("Inflict Paralysis on the target.", &text))
            .unwrap_err()
            .to_string();
        assert!(
            refusal.starts_with("Line 34, Special Effects: a move can have at most 12"),
            "{refusal}"
        );
    }
}

/// The one move of a sheet with this block.
fn pasted(sort: &str, damage: &str, target: &str, effects: &str) -> Move {
    let sheet = read(&format!(
        "Eevee\nRank Starter\nStrength 1\nDexterity 1\nVitality 1\nSpecial 1\nInsight 1\nMove Test\nType Normal\n\
         Sort {sort}\nTo-Hit Dex+Brawl\nDamage {damage}\nAccuracy 0\nTarget {target}\nSpecial Effects {effects}"
    ));
    assert_survives_export(&sheet);
    sheet.moves[0].clone()
}

#[test]
fn what_would_come_out_wrong_waits_for_a_ruling() {
    for (sort, target, effects) in [
        ("Support", "Battlefield", "Blocks."),
        ("Support", "User", "Reduce the foe's Strength."),
        ("Special", "One Foe", "Ignores defenses. The user faints."),
        ("Support", "User", "Raise the user's Dex. Lasts 2 rounds."),
        (
            "Support",
            "One Foe",
            "Taunt the foe. Lasts 2 rounds. Lasts 3 rounds.",
        ),
        ("Support", "User", "Raises the user's highest stat by 2."),
        (
            "Support",
            "One Foe",
            "The target is knocked back and Flinches.",
        ),
        (
            "Support",
            "One Foe",
            "Burn the foe, even outside of battle.",
        ),
    ] {
        assert!(
            !pasted(sort, "0", target, effects).is_automated(),
            "{effects}"
        );
    }
}

#[test]
fn a_sentence_can_change_the_one_before_it() {
    for (target, theirs, ours) in [
        (
            "One Foe",
            "Raise the user's Defense. Charge.",
            "Raises the preparing user's DEF by 1. Charge.",
        ),
        (
            "One Foe",
            "Lower the foe's Dex. Special. Defense by 2.",
            "Lowers the target's DEF, Special and Dex by 2.",
        ),
        (
            "One Foe",
            "If the foe is asleep. Add 2 dice.",
            "Add 2 dice to the damage pool if the target has Sleep.",
        ),
    ] {
        assert_eq!(
            pasted("Physical", "Str+1", target, theirs).special_effects(),
            ours
        );
    }
}

#[test]
fn a_persons_switch_or_shield_is_kept_beside_its_kin() {
    for text in [
        "Switch. Forces the target to swap out.",
        "Shield 2. Apply Endure to the user.",
    ] {
        assert_eq!(with_effects(text).special_effects(), text);
    }
}
