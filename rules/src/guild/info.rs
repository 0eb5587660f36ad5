//! Guild's fixed facts, and its rules in short.

use enumset::enum_set;

use crate::effects::climate::FIELDS;
use crate::levelled::{MAJOR, MAX_STAGE, ONE_HIT_KNOCKOUTS, STATS, WILD_TOPIC};
use crate::ruleset::{HouseRule, Info, Scale, Topic};
use crate::status::Status;

pub(super) const LEVEL_DEFENSE: HouseRule = HouseRule {
    name: "level-defense",
    about: "When the defender's level bonus is taken off: last, or early, straight after the \
            attacker's is added, so that equal levels cancel exactly",
    values: &["last", "early"],
};

/// Its values are the first names of the first [`FIELDS`].
pub(super) const STANDING_WEATHER: HouseRule = HouseRule {
    name: "weather",
    about: "The weather that every battle starts in, and that returns when another passes",
    values: &[
        "none",
        "sun",
        "rain",
        "sandstorm",
        "hail",
        "harsh-sun",
        "heavy-rain",
        "strong-winds",
    ],
};

pub(super) const STRONG_WINDS: HouseRule = HouseRule {
    name: "strong-winds",
    about: "Electric, Ice and Rock moves on a Flying type in strong winds: neutral, as in the rulebook, or by \
            its other type, as in the games",
    values: &["rulebook", "games"],
};

pub(super) const INFO: Info = Info {
    id: "guild",
    name: "Guild",
    credit: "The battle rules of the Pokémon: Eternal Revolution guild, by Loonamist",
    scale: Scale::Levels,
    house_rules: &[
        LEVEL_DEFENSE,
        STANDING_WEATHER,
        STRONG_WINDS,
        ONE_HIT_KNOCKOUTS,
    ],
    trainer_skills: &[],
    statuses: enum_set!(MAJOR | Status::Confusion | Status::Flinch | Status::Infatuation),
    stats: STATS,
    max_stage: MAX_STAGE.unsigned_abs(),
    fields: FIELDS,
    secret_choices: true,
    topics: &[
        Topic {
            name: "A round",
            text: "Everyone chooses in secret, and then the round plays out. Switches, items, balls \
                   and running come first, though Pursuit catches a Pokémon that is switching. Moves \
                   follow by priority, then by speed, which is the level plus 10 for each Speed \
                   stage. A tie is rolled once, and stands until either speed changes.",
        },
        Topic {
            name: "Damage",
            text: "Start with the move's power. Add the attacker's level bonus: 10 at level 20, and \
                   10 more for each ten levels. Each attack stage adds or takes a tenth. Apply the \
                   type chart, double a critical hit, and take a tenth for each defence stage. Round \
                   down, then take off the defender's level bonus. A hit does at least \
                   5. HP is 10 × level.",
        },
        Topic {
            name: "Missing and critical hits",
            text: "Moves hit unless stages say otherwise: each lowered accuracy stage and each raised \
                   evasion stage is 1 miss in 10. Only high-critical moves and the hits of a \
                   multi-hit move can be critical, 1 time in 10. Focus Energy makes that 2 in 10 for \
                   every move, and more with each use, up to 5.",
        },
        Topic {
            name: "Statuses",
            text: "A Pokémon has one major status at a time. Paralysis stops 1 move in 4. Burn and \
                   poison cost 1/16 of its HP each round, and bad poison 1/16 more each time. A \
                   sleeper wakes on a 5 or 6 from its second turn, and by itself on its sixth. A \
                   frozen one thaws 1 time in 5. Confusion lasts d4 turns, and half the time the \
                   Pokémon hits itself for 40. Infatuation stops half its moves, and a flinch its \
                   next turn.",
        },
        Topic {
            name: "Weather and terrain",
            text: "Sun gives Fire moves 40 more power and Water moves 30 less, and rain does the \
                   reverse. Sandstorm and hail cost 1/16 of the HP each round. Electric, Grassy and \
                   Psychic Terrain add 30% to moves of their type, and Misty Terrain halves Dragon \
                   moves and prevents statuses, all for Pokémon on the ground. Each lasts 5 rounds.",
        },
        Topic {
            name: "Z-Moves and Mega Stones",
            text: "Each trainer may use one Z-Move and one Mega Evolution in a battle, and chooses \
                   either together with a move. A Z-Move does 75% through Protect. A Mega takes its \
                   form's types and ability, and gains a stage for each full 10% by which a base \
                   stat grows, up to 5.",
        },
        WILD_TOPIC,
    ],
};
