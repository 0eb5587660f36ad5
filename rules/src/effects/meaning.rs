//! What each lingering condition does, in words.

use super::Lingering::{self, *};

/// With the video games' figures. Finishes a sentence about the Pokémon or side that has it, or about everyone.
pub fn in_shares(kind: Lingering) -> &'static str {
    match kind {
        Protect => "is protected from moves",
        Barricade | MatBlock => "is protected from damaging moves",
        Endure => "will survive any hit with 1 HP",
        FocusEnergy => "lands critical hits more easily",
        HelpingHand => "gets half as much power again for its move",
        Charged => "doubles the power of its next Electric move",
        Curled => "curls up, which doubles the power of rolling moves",
        Stockpile => "stockpiles",
        LockOn => "cannot miss with its next move",
        FollowMe => "draws the foes' moves to itself",
        AquaRing => "regains 1/16 of its HP each round",
        Ingrain => "takes root: it regains 1/16 of its HP each round, and cannot leave",
        MagnetRise => "floats out of the reach of Ground moves for 5 rounds",
        Roosting => "lands, and is without any Flying type for the moment",
        Minimized => "shrinks, so flattening moves hit it for double power",
        Imprison => "bars its foes from the moves that it knows",
        Taunt => "is taunted, and cannot use Support moves for 3 rounds",
        Torment => "is tormented, and cannot use a move twice in a row",
        Disable => "cannot use its last move for 4 rounds",
        Encore => "can use only its last move for 3 rounds",
        Silenced => "cannot use sound moves for 2 rounds",
        LeechSeed => "is seeded, and is drained of 1/8 of its HP each round",
        Cursed => "is cursed, and loses 1/4 of its HP each round",
        Drowsy => "grows drowsy, and falls asleep when the next round ends",
        Grounded => "is brought to the ground",
        Trapped => "is trapped, and cannot switch or run",
        Bound => "is bound for 4 rounds: it cannot switch or run, and loses 1/8 of its HP in each",
        AbilitySuppressed => "has its ability suppressed",
        Insomnia => "has its ability replaced by Insomnia, and cannot sleep",
        Reflect => "takes half damage from Physical moves for 5 rounds",
        LightScreen => "takes half damage from Special moves for 5 rounds",
        Safeguard => "is safe from the foes' statuses for 5 rounds",
        Mist => "cannot have its stats lowered by foes for 5 rounds",
        Tailwind => "is twice as fast for 4 rounds",
        QuickGuard => "is protected from moves with raised priority",
        WideGuard => "is protected from moves with several targets",
        CraftyShield => "is protected from Support moves",
        Wish => "has a wish that restores half the HP when the next round ends",
        HealingWish => "will have its next Pokémon fully healed",
        StealthRock => "has rocks that hurt whoever comes in",
        Spikes => "has spikes that hurt whoever comes in on the ground",
        ToxicSpikes => "has spikes that poison whoever comes in on the ground",
        StickyWeb => "has a web that slows whoever comes in on the ground",
        Gravity => "is held to the ground for 5 rounds",
        Uproar => "is kept awake for 3 rounds",
        TrickRoom => "moves in reverse order of speed for 5 rounds",
    }
}

/// With pools of dice and a handful of HP. Finishes "Taunt on Pidgey: …".
pub fn in_dice(kind: Lingering) -> &'static str {
    match kind {
        Protect => "Shield 3",
        Barricade | MatBlock => "Shield 3 against damaging moves",
        QuickGuard => "Shield 3 against moves with raised priority",
        WideGuard => "Shield 3 against moves with several targets",
        CraftyShield => "foes' Support moves fail",
        Endure => "a hit leaves it at least 1 HP",
        FocusEnergy => "its critical hits need 1 success fewer",
        HelpingHand => "+2 damage dice",
        Charged => "+2 damage dice on its next Electric move",
        Curled => "+2 damage dice on its rolling moves",
        Stockpile => "one more layer, of up to 3",
        LockOn => "its moves have High Accuracy",
        FollowMe => "foes' moves with one target go to it",
        AquaRing => "each round, 1 chance die to regain 1 HP",
        Ingrain => "each round, 1 chance die to regain 1 HP, but it cannot leave",
        MagnetRise => "it is immune to Ground moves",
        Roosting => "it is not Flying type",
        Minimized => "flattening moves get High Accuracy and +2 damage dice against it",
        Imprison => "foes cannot use the moves that it knows",
        Taunt => "it cannot use Support moves",
        Torment => "it cannot use a move twice in a row",
        Disable => "it cannot use the move that it used last",
        Encore => "it can use only the move that it used last",
        Silenced => "it cannot use sound moves",
        LeechSeed => "each round, it loses 1 HP to the seeder",
        Cursed => "each round, it loses 1 HP",
        Drowsy => "it falls asleep at the end of next round",
        Grounded => "Ground moves can hit it",
        Trapped => "no swapping or running while the trapper stays",
        Bound => "it is trapped, and each round 1 chance die costs it 1 HP",
        AbilitySuppressed => "no effect",
        Insomnia => "it cannot sleep",
        Reflect => "Physical hits do 1 less",
        LightScreen => "Special hits do 1 less",
        Safeguard => "foes can inflict no status but Flinch",
        Mist => "foes cannot lower its stats",
        Tailwind => "Dex +2",
        Wish => "whoever is in the wisher's place at the end of next round regains 3 HP",
        HealingWish => "the next to come in is healed and cured",
        StealthRock => "whoever comes in loses 1 HP",
        Spikes => "whoever comes in on the ground loses 1 HP, or 2 to three layers",
        ToxicSpikes => "whoever comes in on the ground is poisoned",
        StickyWeb => "whoever comes in on the ground gets Dex −1",
        Gravity => "+1 Accuracy, and everyone is on the ground",
        Uproar => "nobody can sleep",
        TrickRoom => "moves of equal priority go in reverse order",
    }
}

/// Why a move cannot be used.
pub fn bar(by: Lingering) -> String {
    match by {
        Disable => "that move is disabled".to_owned(),
        Silenced => "it has been silenced".to_owned(),
        by => format!("{by} prevents it"),
    }
}

/// What follows "from" in a change of HP, or a number in a sum.
pub fn label(kind: Lingering) -> &'static str {
    match kind {
        Cursed => "the curse",
        Bound => "being bound",
        Charged => "charged",
        Minimized => "minimized target",
        _ => kind.into(),
    }
}
