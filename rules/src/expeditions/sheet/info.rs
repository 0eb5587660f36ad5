//! The fixed facts of the game, and its rules in our own words.

use super::STATUSES;
use crate::effects::climate::FIELDS;
use crate::ruleset::{HouseRule, Info, Scale, Topic};

pub const SPECIAL_DEFENSE: HouseRule = HouseRule {
    name: "special-defense",
    about: "The attribute that SDEF follows, where a sheet does not state its own",
    values: &["special", "insight", "vitality"],
};
pub const RESISTED_MINIMUM: HouseRule = HouseRule {
    name: "resisted-minimum",
    about: "The least damage that a resisted hit does",
    values: &["0", "1"],
};
pub const WILD_RECOVERY: HouseRule = HouseRule {
    name: "wild-recovery",
    about: "A wild Pokémon's dice against a status: 1 to 5 by rank, or the rulebook's TEMP figures, one more",
    values: &["rank", "temp"],
};

pub static INFO: Info = Info {
    id: "expeditions",
    name: "Expeditions",
    credit: "Pokémon Expeditions, by astralprogenitor, after Pokérole 2.0",
    scale: Scale::Ranks(&[
        "Starter",
        "Beginner",
        "Amateur",
        "Ace",
        "Professional",
        "Master",
        "Champion",
    ]),
    house_rules: &[SPECIAL_DEFENSE, RESISTED_MINIMUM, WILD_RECOVERY],
    trainer_skills: &[
        ("Dexterity", 2),
        ("Clever", 2),
        ("Athletic", 1),
        ("Medicine", 1),
    ],
    statuses: STATUSES,
    // In the order of `effects::Stat`.
    stats: &[
        &["Strength", "str", "attack"],
        &["DEF", "defense"],
        &["Special", "special-attack"],
        &["SDEF", "special-defense"],
        &["Dexterity", "dex", "speed"],
        &["Accuracy"],
        &["Evasion"],
        &["Vitality", "vit"],
        &["Insight", "ins"],
    ],
    max_stage: 9,
    fields: FIELDS,
    secret_choices: false,
    topics: TOPICS,
};

const TOPICS: &[Topic] = &[
    Topic {
        name: "A round",
        text: "Every roll is a pool of d6, and a die showing 4 or more is a success.\n\
            1. Sleepers roll to wake.\n\
            2. Everyone declares a move, or holds, in initiative order.\n\
            3. Moves resolve by priority, then initiative.\n\
            4. Burn and Poison hurt, and removal rolls are made.\n\
            5. Each trainer may throw a ball, use an item, swap or run.\n\
            Initiative is Dex + Alert, rolled once for the battle.",
    },
    Topic {
        name: "Hitting and damage",
        text: "Roll To-Hit and add Accuracy. One success hits; four is a Critical Hit.\n\
            The damage pool gains 2 dice for a Critical Hit and 1 for STAB (a move of the user's type). \
            Damage is its successes minus DEF or SDEF, and at least 1. If the roll had a success, add 1 for \
            each weakness and take 1 for each resistance. An immune target is untouched.\n\
            One success on any chance die brings its effect.",
    },
    Topic {
        name: "Evade and Clash",
        text: "A trainer's Pokémon may react to a move that hits it, once it has been out for a full round, if \
            it has not reacted in this round or the last and its trainer took no action last round.\n\
            Evade: both roll Dex + Evasion. With more successes, the move does nothing.\n\
            Clash: pick a damaging move that you are not using. Both roll Str or Special + Clash. With more \
            successes, each takes 1 damage and the move does nothing else.\n\
            Win or lose, your next move has −1 Accuracy.",
    },
    Topic {
        name: "Statuses",
        text: "Burn: 1 damage a round, until 4 successes in all on Dex + Athletic. Deadly Burn: 2, until 6.\n\
            Poison: 1 damage a round, until cured.\n\
            Paralysis: −2 Dex, until cured.\n\
            Sleep: cannot act until 5 successes in all on Insight.\n\
            Frozen: cannot act until 4 successes in all on Str + Athletic (1 for a Fire type), and faints if \
            the battle ends first.\n\
            Confusion: −1 Accuracy for 5 rounds, and 1 damage for each miss.\n\
            Flinch: loses its next turn.\n\
            Fire types cannot be burned, Ice frozen, Electric paralyzed, or Poison and Steel poisoned.",
    },
    Topic {
        name: "Stat changes",
        text: "Changes do not stack: a stat has its strongest raise and its strongest drop, and stays within \
            1 to 10. They end when the Pokémon leaves the battle. Changing Vitality or Special does not move \
            HP, DEF or SDEF.",
    },
    Topic {
        name: "Standard effects",
        text: "Charge: takes a round to prepare. Recharge: costs the next round.\n\
            Double Hit: used twice. Successive Hits: up to five times, each at 1 less Accuracy, until a miss.\n\
            Heal: 3 HP. Full Heal: 5 HP.\n\
            High Accuracy: no To-Hit roll. High Critical: critical on three successes.\n\
            Rampage: used for three turns, then the user is confused.\n\
            Recoil: reroll the damage successes; each success costs the user 1 HP.\n\
            Switch: the user leaves for a team-mate, who can act next round.\n\
            Shield N: this round, hits do N less and foes' Support moves fail. Trap: the target cannot swap or \
            run while the trapper stays. These two meanings are our own.",
    },
    Topic {
        name: "Weather and terrain",
        text: "These are our own. Each lasts 5 rounds.\n\
Sun: Fire moves +1 damage die, Water moves −2. Rain: the reverse.\n\
Sandstorm and hail: each round, 1 chance die costs 1 HP, but for Ground, Rock and Steel, or Ice.\n\
For Pokémon on the ground, Electric, Grassy and Psychic Terrain add 1 die to moves of their type, and \
Misty Terrain takes 2 from Dragon moves and prevents statuses.",
    },
    Topic {
        name: "Trainer actions",
        text: "One at the end of each round.\n\
            Swap: the newcomer loses a round.\n\
            Item: on a Pokémon in battle it needs a success on Clever + Medicine, and that Pokémon loses a round.\n\
            Throw a ball: see Capture.\n\
            Run: beat the wild Pokémon on Dex + Athletic. If you fail, your Pokémon loses a round.",
    },
    Topic {
        name: "Capture",
        text: "Roll the ball's Catch Score. Add a success for each of: half HP or less; exactly 1 HP; any \
            status; being asleep, Frozen or paralyzed.\n\
            You need 3 for a Starter, 4 for a Beginner, 6 for an Amateur, 8 for an Ace and 9 for a Professional. \
            A Master or a Champion cannot be caught. \
            After a failure the ball breaks unless its Break Score rolls a success.\n\
            A knocked-out Pokémon allows one throw, with no bonuses, and a failure breaks the ball.",
    },
    Topic {
        name: "Wild Pokémon",
        text: "A wild Pokémon rolls on a numbered list of its moves. A move leaves the list while it could \
            change nothing or cannot affect its foe, and returns at the bottom. Against a foe two or more ranks \
            above it, Attempt to Run joins the list. Wild Pokémon never Evade or Clash.",
    },
    Topic {
        name: "Sheets and ranks",
        text: "HP is base HP + Vitality, Will is Insight + 2, DEF is Vitality and SDEF is Special, unless the \
            sheet states its own. A Pokémon knows Insight + 2 moves.\n\
            From Starter to Professional, a rank gives 0, 2, 4, 6 or 7 attribute points and as many social \
            points, and 5, 9, 12, 14 or 15 skill points, with a skill cap of 1 to 5. Master and Champion \
            give 8 attribute and 8 social points, and otherwise count as Professional.",
    },
    Topic {
        name: "Expeditions",
        text: "During an expedition, lost HP, Burn, Poison and Paralysis carry from battle to battle. Burn and \
            Poison hurt after each exploration roll, and a paralyzed Pokémon may not roll for events. The end \
            of the expedition heals everyone and makes its catches official, which reveals their natures.",
    },
];
