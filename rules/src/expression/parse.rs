//! The grammar: sums of products of numbers, scores, brackets and dice with their modifiers.

use std::sync::LazyLock;

use regex::Regex;

use super::ExpressionError::{self, *};
use super::{
    Faces, Formula, Group, Keep, MAX_DICE, MAX_NESTING, MAX_SIDES, MAX_TERMS, Operator, Scores,
    pattern,
};

type Parsed<T> = Result<T, ExpressionError>;
/// A modifier's sign, and what it makes of the number after it.
type Sign<T> = (&'static str, fn(u32) -> T);

const MAX_NUMBER: u32 = 999_999_999;
const SHOWN_CHARS: usize = 20;

static EDGE: LazyLock<Regex> = LazyLock::new(|| {
    let word = r"(adv|advantage|dis|disadv|disadvantage)";
    pattern(&format!(r"(?i)^{word}\s+|\s+(?:with\s+)?{word}$"))
});
/// A slash between two names picks the higher.
static SCORE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\p{L}+(?:[\s/]+\p{L}+)*"));

pub(super) fn unreadable(rest: &str) -> ExpressionError {
    Unreadable(rest.trim().chars().take(SHOWN_CHARS).collect())
}

pub(super) fn formula(text: &str, scores: Scores) -> Parsed<(Formula, Vec<Group>)> {
    let edge = EDGE.find(text).map(|word| word.as_str().to_lowercase());
    let text = EDGE.replace(text, "");
    let mut parser = Parser {
        rest: &text,
        scores,
        groups: Vec::new(),
        terms: 0,
    };
    if text.is_empty() {
        return Err(NoDice);
    }
    let formula = parser.sum(0)?;
    if !parser.rest.trim().is_empty() {
        return Err(unreadable(parser.rest));
    }
    let largest = parser.groups.iter_mut().rev().max_by_key(|it| it.sides);
    let largest = largest.ok_or(NoDice)?;
    if let Some(edge) = edge {
        if largest.count != 1 || largest.keep.is_some() {
            return Err(Impossible(
                "Advantage is for a single die, as in d20+5 adv.",
            ));
        }
        largest.count = 2;
        largest.keep = Some(if edge.contains("dis") {
            Keep::Lowest(1)
        } else {
            Keep::Highest(1)
        });
    }
    let dice: u64 = parser.groups.iter().map(|it| u64::from(it.count)).sum();
    if dice > MAX_DICE.into() {
        return Err(TooMany);
    }
    Ok((formula, parser.groups))
}

struct Parser<'a> {
    rest: &'a str,
    scores: Scores<'a>,
    groups: Vec<Group>,
    terms: usize,
}

impl Parser<'_> {
    fn sum(&mut self, depth: usize) -> Parsed<Formula> {
        let signs = [
            ("+", Operator::Add),
            ("-", Operator::Subtract),
            ("−", Operator::Subtract),
        ];
        let mut sum = self.product(depth)?;
        while let Some(operator) = self.take_one_of(&signs) {
            sum = Formula::Joined(sum.into(), operator, self.product(depth)?.into());
        }
        Ok(sum)
    }

    fn product(&mut self, depth: usize) -> Parsed<Formula> {
        use Operator::*;
        let signs = [
            ("*", Multiply),
            ("×", Multiply),
            ("/", Divide),
            ("÷", Divide),
        ];
        let mut product = self.factor(depth)?;
        while let Some(operator) = self.take_one_of(&signs) {
            let by = self.factor(depth)?;
            if operator == Divide && by.value(&[]).is_none_or(|divisor| divisor < 1) {
                return Err(Impossible("Divide by a number above 0, and not by dice."));
            }
            product = Formula::Joined(product.into(), operator, by.into());
        }
        Ok(product)
    }

    fn factor(&mut self, depth: usize) -> Parsed<Formula> {
        if depth > MAX_NESTING {
            return Err(TooDeep);
        }
        match self.take_one_of(&[("+", false), ("-", true), ("−", true)]) {
            Some(true) => return Ok(Formula::Negated(self.factor(depth + 1)?.into())),
            Some(false) => return self.factor(depth + 1),
            None => self.rest = self.rest.trim_start(),
        }
        self.terms += 1;
        if self.terms > MAX_TERMS {
            return Err(TooMany);
        }
        let start = self.rest;
        let count = match self.at_die() {
            true => Formula::Number(1),
            false => self.figure(depth)?,
        };
        if self.at_die() {
            self.dice(&count, depth)
        } else if matches!(count, Formula::Number(number) if number > MAX_NUMBER.into()) {
            Err(unreadable(start))
        } else {
            Ok(count)
        }
    }

    fn figure(&mut self, depth: usize) -> Parsed<Formula> {
        let start = self.rest;
        if let Some(number) = self.number() {
            Ok(Formula::Number(number.into()))
        } else if self.take("(") {
            let inner = self.sum(depth + 1)?;
            let closed = self.take(")").then(|| Formula::Bracketed(inner.into()));
            closed.ok_or_else(|| unreadable(start))
        } else if let Some(name) = SCORE.find(start) {
            self.rest = &start[name.end()..];
            Ok(Formula::Score((self.scores)(name.as_str())?))
        } else if start.is_empty() {
            Err(Impossible(
                "That ends too soon: a number or dice must follow its last sign.",
            ))
        } else {
            Err(unreadable(start))
        }
    }

    fn at_die(&self) -> bool {
        (self.rest.strip_prefix(['d', 'D'])).is_some_and(|sides| {
            sides.starts_with(|c: char| c.is_ascii_digit() || "%(".contains(c))
        })
    }

    fn dice(&mut self, count: &Formula, depth: usize) -> Parsed<Formula> {
        let fixed = |formula: &Formula| {
            let unrolled =
                Impossible("How many dice, and of how many sides, cannot itself be rolled.");
            formula.value(&[]).ok_or(unrolled)
        };
        self.take("d");
        let sides = if self.take("%") {
            100
        } else {
            fixed(&self.figure(depth)?)?
        };
        let sides = u32::try_from(sides)
            .ok()
            .filter(|sides| (1..=MAX_SIDES).contains(sides));
        let mut group = Group {
            count: fixed(count)?.max(0).try_into().or(Err(TooMany))?,
            sides: sides.ok_or(Sides)?,
            ..Group::default()
        };
        while self.modifier(&mut group)? {}
        group.check()?;
        self.groups.push(group);
        Ok(Formula::Dice(self.groups.len() - 1))
    }

    /// Says whether there was one.
    fn modifier(&mut self, group: &mut Group) -> Parsed<bool> {
        use Keep::*;
        let start = self.rest;
        let keeps: [Sign<Keep>; 6] = [
            ("kh", Highest),
            ("kl", Lowest),
            ("k", Highest),
            ("dh", AllButHighest),
            ("dl", AllButLowest),
            ("d", AllButLowest),
        ];
        let lacking = || unreadable(start);
        let is_repeat = if let Some(keep) = self.take_one_of(&keeps) {
            group
                .keep
                .replace(keep(self.number().unwrap_or(1)))
                .is_some()
        } else if self.take("!") || self.take("ie") || self.take("e") {
            let faces = self.faces(|from| from..=u32::MAX)?;
            group
                .explodes
                .replace(faces.unwrap_or(group.sides..=group.sides))
                .is_some()
        } else if self.take("t") {
            let faces = self.faces(|from| from..=u32::MAX)?.ok_or_else(lacking)?;
            group.successes.replace(faces).is_some()
        } else if self.take("f") {
            let faces = self.faces(|to| 0..=to)?.ok_or_else(lacking)?;
            group.failures.replace(faces).is_some()
        } else if let Some(faces) = self.comparison()? {
            group.successes.replace(faces).is_some()
        } else {
            return Ok(false);
        };
        // The start of a word is no modifier: "2d6 damage".
        let is_word = self.rest.starts_with(char::is_alphabetic)
            && SCORE.is_match(start.trim_start())
            && !start[..start.len() - self.rest.len()].contains(|c: char| c.is_ascii_digit());
        if is_repeat || is_word {
            Err(lacking())
        } else {
            Ok(true)
        }
    }

    /// A comparison, or a bare number that stands for these faces.
    fn faces(&mut self, bare: fn(u32) -> Faces) -> Parsed<Option<Faces>> {
        self.number()
            .map_or_else(|| self.comparison(), |face| Ok(Some(bare(face))))
    }

    fn comparison(&mut self) -> Parsed<Option<Faces>> {
        let start = self.rest;
        let signs: [Sign<Faces>; 7] = [
            (">=", |face| face..=u32::MAX),
            ("≥", |face| face..=u32::MAX),
            ("<=", |face| 0..=face),
            ("≤", |face| 0..=face),
            (">", |face| face.saturating_add(1)..=u32::MAX),
            ("<", |face| 0..=face.saturating_sub(1)),
            ("=", |face| face..=face),
        ];
        let Some(faces) = self.take_one_of(&signs) else {
            return Ok(None);
        };
        self.rest = self.rest.trim_start();
        Ok(Some(faces(self.number().ok_or_else(|| unreadable(start))?)))
    }

    fn number(&mut self) -> Option<u32> {
        let rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = self.rest.strip_suffix(rest).filter(|it| !it.is_empty())?;
        self.rest = rest;
        Some(digits.parse().unwrap_or(u32::MAX))
    }

    fn take_one_of<T: Copy>(&mut self, words: &[(&str, T)]) -> Option<T> {
        let (_, meaning) = words.iter().find(|(word, _)| self.take(word))?;
        Some(*meaning)
    }

    /// Moves past `word`, in any case and after any spaces, if it comes next.
    fn take(&mut self, word: &str) -> bool {
        let next = self.rest.trim_start().split_at_checked(word.len());
        let found = next.filter(|(next, _)| next.eq_ignore_ascii_case(word));
        self.rest = found.map_or(self.rest, |(_, rest)| rest);
        found.is_some()
    }
}

impl Group {
    fn check(&self) -> Parsed<()> {
        let is_endless = |faces: &Faces| faces.contains(&1) && faces.contains(&self.sides);
        if self.explodes.as_ref().is_some_and(is_endless) {
            Err(Impossible("Those dice would explode on every face."))
        } else if self.failures.is_some() && self.successes.is_none() {
            Err(Impossible(
                "Failures are taken from successes, as in 5d6>=4f1.",
            ))
        } else if matches!(self.keep, Some(Keep::AllButLowest(n) | Keep::AllButHighest(n)) if n >= self.count)
        {
            Err(Impossible(
                "That drops every die. To add more dice, put + between them.",
            ))
        } else {
            Ok(())
        }
    }
}
