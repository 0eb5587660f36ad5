//! Tactics' fixed facts, and its rules in short.

use enumset::enum_set;

use crate::effects::climate::FIELDS;
use crate::levelled::{CLIMATE_TOPIC, MAX_STAGE, ONE_HIT_KNOCKOUTS, STATS, WILD_TOPIC};
use crate::ruleset::{HouseRule, Info, Scale, Topic};
use crate::status::Status;

pub(super) const TECHNIQUE_GROWTH: HouseRule = HouseRule {
    name: "technique-growth",
    about: "Whether a technique's base power and PP cost grow with its user's level, by (level + 5) ÷ 10",
    values: &["on", "off"],
};

pub(super) const INFO: Info = Info {
    id: "tactics",
    name: "Tactics",
    credit: "Tactics, a grid game published at beees.dev. Only part of its rulebook survives, and \
             the rest is our own completion",
    scale: Scale::Levels,
    house_rules: &[TECHNIQUE_GROWTH, ONE_HIT_KNOCKOUTS],
    trainer_skills: &[],
    statuses: enum_set!(
        Status::Burn
            | Status::Poison
            | Status::Paralysis
            | Status::Sleep
            | Status::Frozen
            | Status::Confusion
            | Status::Flinch
    ),
    stats: STATS,
    max_stage: MAX_STAGE.unsigned_abs(),
    fields: FIELDS,
    secret_choices: false,
    topics: TOPICS,
};

const TOPICS: &[Topic] = &[
    Topic {
        name: "A round",
        text: "Pokémon take turns from the highest Initiative down, with a roll among equals. A \
               turn starts with fresh action points (AP) and some PP back. A straight move costs 1 \
               AP, and so does a technique, which mostly ends the turn. Pick a technique and your \
               Pokémon gets in range by itself. An item, a swap, a ball or running takes the whole \
               turn.",
    },
    Topic {
        name: "Moving",
        text: "The field is 24 by 16 one-yard squares, unless staff draw one, and the sides start 8 \
               yards apart. Walls block moves and aim, and rough ground halves a move for those on \
               the ground. One move goes up to Speed yards in a \
               straight line at any angle, not through a foe and not onto anyone. Close in heads \
               for the nearest foe and keeps your last AP, Back off is one move away, and a step \
               goes to the square that you name. Size sets a Pokémon's footprint and Melee reach.",
    },
    Topic {
        name: "Techniques",
        text: "Melee always hits, and may lunge 2 yards first at no cost. Short Range (6 yards) \
               and Long Range (12) need a d20 of at least the target's Evasion, and more for an \
               inaccurate move. Damage is the base power, +1 if offence is above defence and +1 \
               per full 5 above, then doubled or halved for type. The first damaging technique \
               with raised priority does not end the turn.",
    },
    Topic {
        name: "PP and Overdraw",
        text: "A technique costs twice its base power in PP, or 4 if it has none. Above \
               level 5, both grow by (level + 5) ÷ 10. Each turn 5 PP \
               returns, and 1 more per full 10 of the maximum. At full PP a Pokémon may Overdraw: \
               it pays all its PP and the rest in HP, as long as 1 HP is left.",
    },
    Topic {
        name: "Statuses and stages",
        text: "A sleeping or frozen Pokémon recovers on a d20 of 11 or more, or loses its turn. \
               Burn and poison take 1/16 of its HP as its turn ends. Paralysis halves Speed. A \
               flinch costs 1 AP, as does each of three turns of confusion. A stage is 5 points of \
               a stat, or 1 of Speed, Evasion or the hit roll, up to 6 either way.",
    },
    CLIMATE_TOPIC,
    WILD_TOPIC,
    Topic {
        name: "Wild Pokémon on the field",
        text: "A wild Pokémon rolls among the techniques that it can pay for and bring in range, \
               and Overdraws only when nothing else is left. With no foe in reach it closes in. \
               After three such turns under attack it flees. For running away, the faster side is \
               the one with the higher Initiative.",
    },
];
