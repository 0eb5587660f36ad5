//! Boils English down to what matters: no case, no small words, and one word for many synonyms.

use std::collections::HashMap;
use std::sync::LazyLock;

use strum::IntoEnumIterator;

use super::phrases;
use crate::effects::{Fraction, Lingering, LingeringSet, Stat, Stats, Weather, Weathers};
use crate::expeditions::sheet::convert::STATUSES;
use crate::status::{Status, Statuses};
use crate::types::Type;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Token {
    Word(String),
    /// A comma, "and" or "then".
    And,
    Or,
    Number(u16),
    /// A number written with its sign.
    Signed(i8),
    Share(u8, u8),
    Stats(Stats),
    Statuses(Statuses),
    Lingering(LingeringSet),
    Weather(Weathers),
    Type(Type),
}

/// Words that never change the meaning of anything in the phrasebook.
const FILLERS: &str = "the a an this that s its their own of on from upon in into move moves pokemon \
    will also extra additional now already currently then stage stages point points";

/// Each row is a word and its synonyms. The first row's are dropped.
const SYNONYMS: &[(&str, &str)] = &[
    (
        "",
        "if successful, if it hits, after dealing damage, after damage is dealt, afterwards, rounded down, this way, may",
    ),
    (
        "target",
        "targets, foe, foes, opponent, opponents, enemy, enemies, those affected, all foes, all targets, one ally, defender",
    ),
    ("user", "users, itself, self, you, your, yourself"),
    ("team", "user team, user party"),
    ("attacker", "blocked attacker"),
    (
        "is",
        "are, be, has, have, becomes, become, gets, get, was, suffers, is suffering, is affected by, is afflicted with",
    ),
    ("if", "when, while, whenever"),
    ("cannot", "can t, can not"),
    ("dice", "die, d6"),
    ("hp", "health, hit points"),
    ("maximum", "max, total"),
    ("remaining", "current"),
    ("each", "every, per"),
    ("one-of", "one of"),
    (
        "raise",
        "raises, raised, increase, increases, increased, boost, boosts, boosted, rises",
    ),
    (
        "lower",
        "lowers, lowered, reduce, reduces, reduced, decrease, decreases, decreased, drop, drops, falls",
    ),
    (
        "inflict",
        "inflicts, apply, applies, cause, causes, induce, induces",
    ),
    (
        "heal",
        "heals, healed, restore, restores, recover, recovers, regain, regains",
    ),
    ("full-heal", "full heal, complete heal"),
    ("add", "adds, gain, gains"),
    ("remove", "removes, subtract, subtracts"),
    ("cure", "cures, cured"),
    ("clear", "clears, end, ends"),
    ("reset", "resets"),
    ("break", "breaks, destroy, destroys"),
    ("deal", "deals, does"),
    ("hurt", "hurts"),
    ("lose", "loses, take, takes"),
    ("change", "changes"),
    ("start", "starts, set, sets, summon, summons"),
    ("force", "forces, forced"),
    ("hit", "hits, strike, strikes"),
    ("roll", "rolls"),
    ("ignore", "ignores, bypass, bypasses"),
    ("fail", "fails"),
    ("faint", "faints"),
    ("miss", "misses"),
    (
        "switch",
        "switches, swap, swaps, switched, swapped, switcher",
    ),
    ("shield", "shields, shielding"),
    ("critical", "crit, critical hit"),
    ("damage", "damage pool, damage roll, damage rolls"),
    ("item", "items, held item"),
    ("turns", "turn"),
    ("round", "rounds"),
    ("last", "lasts"),
    ("priority", "reaction"),
    ("low", "late"),
    ("ally", "allies"),
    ("receive", "receives, received"),
];

const STAT_NAMES: &[(Stat, &str)] = &[
    (Stat::Attack, "strength, atk"),
    (Stat::Defense, "defence"),
    (Stat::SpecialAttack, "sp atk, sp attack, spa, spe"),
    (
        Stat::SpecialDefense,
        "sp def, sp defense, sp defence, special defence, spdef",
    ),
    (Stat::Speed, "dexterity"),
    (Stat::Evasion, "evasiveness"),
];

const STATUS_NAMES: &[(Status, &str)] = &[
    (
        Status::Burn,
        "burns, burning, burnt, burn 1, 1st degree burn",
    ),
    (
        Status::DeadlyBurn,
        "burn 2, burn 3, 2nd degree burn, 3rd degree burn, badly burn, badly burns",
    ),
    (Status::Poison, "poisons, poisoning"),
    (Status::BadPoison, "badly poison, badly poisons"),
    (
        Status::Paralysis,
        "paralyze, paralyzes, paralyzing, paralyse, paralyses, paralysed",
    ),
    (Status::Sleep, "sleeping, falls asleep, fall asleep"),
    (Status::Frozen, "freeze, freezes, freezing"),
    (Status::Confusion, "confuse, confuses, confusing"),
    (Status::Flinch, "flinches, flinched"),
    (Status::Infatuation, "infatuate, infatuates"),
];

const LINGERING_NAMES: &[(Lingering, &str)] = &[
    (Lingering::Trapped, "trap, traps, block, blocks, blocked"),
    (Lingering::Bound, "bind, binds"),
    (Lingering::Taunt, "taunts, taunted"),
];

const ANY_STATUS: &str = "any status effect, any status, status effect, status effects, all status effects, \
    status condition, status conditions, any status condition, status ailment, status ailments, any status ailment";
const LONGEST_TERM: usize = 4;

/// From the words of a term, joined by spaces, to its token or to none.
static TERMS: LazyLock<HashMap<String, Option<Token>>> = LazyLock::new(|| {
    let mut terms = HashMap::new();
    let mut add = |names: &str, token: Option<Token>| {
        terms.extend(
            names
                .split(", ")
                .map(|name| (words(name).join(" "), token.clone())),
        );
    };
    add(
        &FILLERS.split_whitespace().collect::<Vec<_>>().join(", "),
        None,
    );
    for (word, synonyms) in SYNONYMS {
        add(
            synonyms,
            (!word.is_empty()).then(|| Token::Word((*word).to_owned())),
        );
    }
    add("and, then, plus", Some(Token::And));
    add("or", Some(Token::Or));
    add("half", Some(Token::Share(1, 2)));
    add("third, one third", Some(Token::Share(1, 3)));
    add("quarter, one quarter", Some(Token::Share(1, 4)));
    for (number, name) in (1..).zip(["one", "two", "three", "four", "five", "six"]) {
        add(name, Some(Token::Number(number)));
    }
    add(ANY_STATUS, Some(Token::Statuses(STATUSES)));

    let stats = Stat::iter().flat_map(|stat| [(stat, stat.into()), (stat, phrases::stat(stat))]);
    for (stat, names) in stats.chain(STAT_NAMES.iter().copied()) {
        add(names, Some(Token::Stats(stat.into())));
    }
    let statuses =
        Status::iter().flat_map(|status| [(status, status.into()), (status, status.adjective())]);
    for (status, names) in statuses.chain(STATUS_NAMES.iter().copied()) {
        add(names, Some(Token::Statuses(status.into())));
    }
    let lingering = Lingering::iter().map(|kind| (kind, kind.into()));
    for (kind, names) in lingering.chain(LINGERING_NAMES.iter().copied()) {
        add(names, Some(Token::Lingering(kind.into())));
    }
    for weather in Weather::iter() {
        add(
            &format!("{weather}, {weather} weather"),
            Some(Token::Weather(weather.into())),
        );
    }
    add(
        "sunny, sunny weather, sunlight",
        Some(Token::Weather(Weather::Sun.into())),
    );
    for kind in Type::iter() {
        add(
            &format!("{kind} type, {kind} types"),
            Some(Token::Type(kind)),
        );
    }
    terms
});

/// Lower-case words, with each comma and percent sign as a word of its own.
fn words(text: &str) -> Vec<String> {
    let text = deunicode::deunicode(text).to_ascii_lowercase();
    // In a list with full stops for commas, "Special. Defense" is two stats.
    let text = text.replace("special. ", "special, ");
    let text = text.replace([',', '&'], " and ").replace('%', " percent ");
    let mut words = Vec::new();
    for word in text.split(|c: char| !c.is_ascii_alphanumeric() && !"+-/".contains(c)) {
        if number(word).is_some() {
            words.push(word.to_owned());
        } else {
            let parts = word.replace('/', "-or-");
            words.extend(
                parts
                    .split(['+', '-'])
                    .filter(|part| !part.is_empty())
                    .map(str::to_owned),
            );
        }
    }
    words
}

fn number(word: &str) -> Option<Token> {
    match word.split_once('/') {
        Some((above, below)) => {
            let (above, below) = (above.parse().ok()?, below.parse().ok()?);
            (1..=below)
                .contains(&above)
                .then_some(Token::Share(above, below))
        }
        None if word.starts_with(['+', '-']) => word.parse().ok().map(Token::Signed),
        None => word.parse().ok().map(Token::Number),
    }
}

pub fn tokens(text: &str) -> Vec<Token> {
    let words = words(text);
    let mut tokens = Vec::new();
    let mut rest = &words[..];
    while let Some(first) = rest.first() {
        let term = |length| Some((length, TERMS.get(&rest.get(..length)?.join(" "))?.clone()));
        let plain = || {
            (
                1,
                number(first).or_else(|| Some(Token::Word(first.clone()))),
            )
        };
        let (length, token) = (1..=LONGEST_TERM)
            .rev()
            .find_map(term)
            .unwrap_or_else(plain);
        tokens.extend(token);
        rest = &rest[length..];
    }
    tokens
}

/// The tokens with each list folded into one set, and no other "and" left.
pub fn fold_lists(tokens: &[Token]) -> Vec<Token> {
    use Token::*;
    let mut folded: Vec<Token> = Vec::with_capacity(tokens.len());
    for token in tokens.iter().filter(|token| **token != And) {
        // A choice of stats is the player's to make, so only these lists may have an "or".
        if matches!(
            (&folded[..], token),
            ([.., Statuses(_), Or], Statuses(_)) | ([.., Weather(_), Or], Weather(_))
        ) {
            folded.pop();
        }
        match (folded.last_mut(), token) {
            (Some(Stats(all)), Stats(more)) => *all |= *more,
            (Some(Statuses(all)), Statuses(more)) => *all |= *more,
            (Some(Lingering(all)), Lingering(more)) => *all |= *more,
            (Some(Weather(all)), Weather(more)) => *all |= *more,
            _ => folded.push(token.clone()),
        }
    }
    folded
}

impl Token {
    pub fn is(&self, word: &str) -> bool {
        matches!(self, Self::Word(own) if own == word)
    }

    /// The same for every value of its kind.
    pub fn blank(&self) -> Self {
        match self {
            Self::Word(_) | Self::And | Self::Or => self.clone(),
            Self::Number(_) => Self::Number(0),
            Self::Signed(_) => Self::Signed(0),
            Self::Share(..) => Self::Share(0, 0),
            Self::Stats(_) => Self::Stats(Stats::empty()),
            Self::Statuses(_) => Self::Statuses(Statuses::empty()),
            Self::Lingering(_) => Self::Lingering(LingeringSet::empty()),
            Self::Weather(_) => Self::Weather(Weathers::empty()),
            Self::Type(_) => Self::Type(Type::Normal),
        }
    }
}

/// The values in a clause, which fill the blanks of the wording that it matched.
#[derive(Debug, Clone, Default)]
pub struct Values {
    pub numbers: Vec<i32>,
    pub share: Option<Fraction>,
    pub stats: Stats,
    pub statuses: Statuses,
    pub lingering: LingeringSet,
    pub weather: Weathers,
    pub kind: Option<Type>,
}

impl Values {
    pub fn of(tokens: &[Token]) -> Self {
        let mut values = Self::default();
        for token in tokens {
            match *token {
                Token::Number(number) => values.numbers.push(number.into()),
                Token::Signed(number) => values.numbers.push(number.into()),
                Token::Share(above, below) => values.share = Some(Fraction(above, below)),
                Token::Stats(stats) => values.stats = stats,
                Token::Statuses(statuses) => values.statuses = statuses,
                Token::Lingering(lingering) => values.lingering = lingering,
                Token::Weather(weather) => values.weather = weather,
                Token::Type(kind) => values.kind = Some(kind),
                Token::Word(_) | Token::And | Token::Or => {}
            }
        }
        values
    }

    /// The first number, or 1 if there is none, if it is not 0 and at most `most` either way.
    pub fn number<T: TryFrom<i32>>(&self, most: i32) -> Option<T> {
        let number = self.numbers.first().copied().unwrap_or(1);
        (1..=most)
            .contains(&number.abs())
            .then(|| number.try_into().ok())?
    }
}
