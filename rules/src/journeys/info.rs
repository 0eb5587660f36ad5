//! Journeys' fixed facts, and its rules in short.

use enumset::enum_set;

use crate::effects::climate::FIELDS;
use crate::levelled::{CLIMATE_TOPIC, MAX_STAGE, ONE_HIT_KNOCKOUTS, STATS, WILD_TOPIC};
use crate::ruleset::{HouseRule, Info, Scale, Topic};
use crate::status::Status::{Burn, Confusion, Flinch, Frozen, Paralysis, Poison, Sleep};

pub(super) const LUCK: &str = "Luck";

pub(super) const STAB: HouseRule = HouseRule {
    name: "stab",
    about: "The bonus for a move of its user's type: none, levels (+1 per 5 levels) or half (+50%)",
    values: &["none", "levels", "half"],
};

pub(super) const DAMAGE_SUFFIX: HouseRule = HouseRule {
    name: "damage-suffix",
    about: "Whether to keep or drop the flat part of a move's dice, such as the +6 of 2d8+6",
    values: &["keep", "drop"],
};

pub(super) const DAMAGE_ORDER: HouseRule = HouseRule {
    name: "damage-order",
    about: "Type before defence, as in the rulebook's examples, or after it, as in its text",
    values: &["type-first", "defense-first"],
};

pub(super) const INFO: Info = Info {
    id: "journeys",
    name: "Journeys",
    credit: "Pokémon Journeys, a board game by Jamie, built on Pokémon Tabletop Adventures",
    scale: Scale::Levels,
    house_rules: &[STAB, DAMAGE_SUFFIX, DAMAGE_ORDER, ONE_HIT_KNOCKOUTS],
    trainer_skills: &[(LUCK, 0)],
    statuses: enum_set!(Burn | Poison | Paralysis | Sleep | Frozen | Confusion | Flinch),
    stats: STATS,
    max_stage: MAX_STAGE.unsigned_abs(),
    fields: FIELDS,
    secret_choices: false,
    topics: &[
        Topic {
            name: "A round",
            text: "Pokémon take turns, the fastest first, and you choose when yours comes, so \
                   priority plays no part. A Speed tie is rolled once for each pair. A swap, an \
                   item or a ball takes your whole turn. Replacing a Pokémon that has fainted is \
                   free, and a new round then starts in order of Speed.",
        },
        Topic {
            name: "The opening",
            text: "A Pokémon knows up to 10 moves and brings 4. Before a trainer battle you keep \
                   your usual sets or change them, and a change is remembered. Each side then rolls \
                   d20 + Luck, and the winner says who sends out first. A wild Pokémon always \
                   appears before you pick yours.",
        },
        Topic {
            name: "Hitting",
            text: "Roll a d20, and reach the move's Accuracy Check (AC) plus the target's Evasion, \
                   which is 1 for each 5 Speed, at most 6. A natural 20 that hits is critical, or \
                   18 and up for a high-critical move. A side effect comes with the top faces of \
                   the same roll, one face for each 5%.",
        },
        Topic {
            name: "Damage",
            text: "Roll the move's dice, twice for a critical hit, and add Attack or Sp. Atk. Double \
                   or halve that by the type chart, then take off the target's Defense or Sp. Def. \
                   A hit does at least 1. House rules can add a same-type bonus, drop the dice's \
                   flat part, or take off defence before type.",
        },
        Topic {
            name: "Stats and stages",
            text: "A stat starts at a tenth of the video games' base, and each level after the first \
                   adds a point to one stat, in turn from the highest. HP is the level + 3 × the HP \
                   stat. A raised stage adds 25% and a lowered one takes 10%, up to 6 stages. \
                   Accuracy and evasion stages move the AC by 1 each.",
        },
        Topic {
            name: "Statuses",
            text: "Each check is a d20. Paralysis halves Speed, and a move needs 6, then 1 more each \
                   turn, up to 16. A sleeper wakes on 16, then 2 less each turn, down to 6. A frozen \
                   Pokémon thaws on 16, or when a Fire move hits it. Burn and poison cost a tenth of \
                   the HP each round, and two stages of Defense or Sp. Def. A confused Pokémon loses \
                   its turn and level ÷ 5 HP on 1 to 10, and is cured on 16. A flinch costs the next \
                   turn.",
        },
        CLIMATE_TOPIC,
        WILD_TOPIC,
    ],
};
