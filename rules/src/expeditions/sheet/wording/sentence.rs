//! The grammar of one sentence: conditions before or after, a chance, and clauses joined by "and".

use std::sync::LazyLock;

use super::phrasebook::{ACTION_BOOK, CONDITION_BOOK};
use super::tokens::{Token, fold_lists, tokens};
use crate::effects::{Action, Chance, Condition, Effect, Lingering, Stat, Target, Timing, Who};

/// No wording in the phrasebook comes near this, even with a chance and two conditions.
pub const MAX_TOKENS: usize = 60;
const MAX_CHANCE_DICE: u16 = 10;

/// Sentences with nothing to do in this game, which has no ranges and no lethal damage.
const IDLE: &str = "none | n/a | no effect | no special effects | no additional effects | ranged | lethal \
    | lethal damage | sound based | fist based | sound | fist | bite | cutter | projectile | wind | powder \
    | unique | entry hazard | force field | single target | target self | target one ally";

/// A figure of the move's block that Pokérole writes among its effects.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Remark {
    Accuracy(i8),
    Priority(i8),
    Target(Target),
}

#[derive(Debug, Default)]
pub struct Meaning {
    pub effects: Vec<Effect>,
    pub remarks: Vec<Remark>,
    /// Its effects take the place of earlier ones of their kind.
    pub replaces: bool,
    /// It limits the dice that the sentence before it counts.
    pub most_dice: Option<i8>,
}

pub fn read(text: &str, target: Target) -> Option<Meaning> {
    let tokens = tokens(text);
    if tokens.is_empty() || tokens.len() > MAX_TOKENS {
        return None;
    }
    if let Some(remark) = remark(&fold_lists(&tokens)) {
        let remarks = remark.into_iter().collect();
        return Some(Meaning {
            remarks,
            ..Meaning::default()
        });
    }
    let effects = conditional(&tokens, target)?;
    Some(Meaning {
        effects,
        ..Meaning::default()
    })
}

/// An "if" with no consequence, which the next sentence must then be.
pub fn is_loose_condition(text: &str) -> bool {
    !text.contains(',') && tokens(text).first().is_some_and(|first| first.is("if"))
}

/// `Some(None)` for a sentence that is understood and says nothing.
fn remark(sentence: &[Token]) -> Option<Option<Remark>> {
    static PLAIN: LazyLock<Vec<(Vec<Token>, Option<Remark>)>> = LazyLock::new(|| {
        let rows = [
            (IDLE, None),
            (
                "all foes in range | targets all foes in range",
                Some(Remark::Target(Target::AllFoes)),
            ),
            (
                "area attack | area move",
                Some(Remark::Target(Target::AllOthers)),
            ),
            (
                "targets a random foe",
                Some(Remark::Target(Target::RandomFoe)),
            ),
        ];
        let each = |(wordings, remark): (&'static str, _)| {
            wordings.split('|').map(move |text| (tokens(text), remark))
        };
        rows.into_iter().flat_map(each).collect()
    });
    let small = |number: &u16| i8::try_from(*number).ok();
    Some(Some(match sentence {
        [Token::Signed(by), Token::Stats(stat)] if *stat == Stat::Accuracy => Remark::Accuracy(*by),
        [word, Token::Signed(by)] | [Token::Signed(by), word] if word.is("priority") => {
            Remark::Priority(*by)
        }
        [word, Token::Number(by)] if word.is("priority") => Remark::Priority(small(by)?),
        [low, word, Token::Number(by)] if low.is("low") && word.is("priority") => {
            Remark::Priority(-small(by)?)
        }
        [low, Token::Stats(stat), Token::Number(by)]
            if low.is("low") && *stat == Stat::Accuracy =>
        {
            Remark::Accuracy(-small(by)?)
        }
        _ => {
            return PLAIN
                .iter()
                .find(|(wording, _)| wording == sentence)
                .map(|row| row.1);
        }
    }))
}

fn conditional(sentence: &[Token], target: Target) -> Option<Vec<Effect>> {
    let opens = |token: &Token| token.is("if") || token.is("unless");
    let mut parts = sentence.chunk_by(|_, next| !opens(next));
    let first = parts.next()?;
    let (mut when, mut unless) = (None, None);
    let mut attach = |part: &[Token], condition| {
        let slot: &mut Option<Condition> = if part[0].is("if") {
            &mut when
        } else {
            &mut unless
        };
        slot.replace(condition).is_none().then_some(())
    };
    let mut effects = if opens(&first[0]) {
        let (condition, effects) = (2..first.len()).rev().find_map(|end| {
            Some((
                CONDITION_BOOK.look_up(&first[1..end])?.0,
                chancy(&first[end..], target)?,
            ))
        })?;
        attach(first, condition)?;
        effects
    } else {
        chancy(first, target)?
    };
    for part in parts {
        attach(part, CONDITION_BOOK.look_up(&part[1..])?.0)?;
    }
    for effect in &mut effects {
        (effect.when, effect.unless) = (when, unless);
    }
    Some(effects)
}

fn chancy(clauses: &[Token], target: Target) -> Option<Vec<Effect>> {
    let Some((chance, rest)) = chance(clauses) else {
        return joined(clauses, target);
    };
    // One roll cannot be shared by two effects, and only an outcome can be left to chance.
    match joined(rest, target)?[..] {
        [effect] if effect.action.timing() == Timing::Outcome => {
            Some(vec![effect.with_chance(chance)])
        }
        _ => None,
    }
}

/// "Roll 2 chance dice to …", "has a 30% chance to …" or "… (30% chance)", and the rest.
fn chance(clause: &[Token]) -> Option<(Chance, &[Token])> {
    let percent = |number: u16| match number {
        1..100 => u8::try_from(number).ok().map(Chance::Percent),
        _ => (number == 100).then_some(Chance::Certain),
    };
    let dice = |number| {
        (1..=MAX_CHANCE_DICE)
            .contains(&number)
            .then_some(Chance::Dice(number as u8))
    };
    let (chance, rest) = match skip(clause, &["roll", "is"]) {
        [Token::Number(n), a, b, rest @ ..] | [rest @ .., Token::Number(n), a, b]
            if a.is("percent") && b.is("chance") =>
        {
            (percent(*n)?, rest)
        }
        [Token::Number(n), a, rest @ ..] if a.is("chance") => (dice(*n)?, rest),
        [rest @ .., Token::Number(n), a, b] if a.is("chance") && b.is("dice") => (dice(*n)?, rest),
        [a, b, rest @ ..] if a.is("chance") && b.is("dice") => (Chance::Dice(1), rest),
        _ => return None,
    };
    Some((chance, skip(rest, &["dice", "to"])))
}

fn skip<'a>(clause: &'a [Token], words: &[&str]) -> &'a [Token] {
    let idle = |token: &&Token| **token == Token::And || words.iter().any(|word| token.is(word));
    &clause[clause.iter().take_while(idle).count()..]
}

/// Takes the longest clause that it knows, again and again, until nothing is left.
fn joined(mut rest: &[Token], target: Target) -> Option<Vec<Effect>> {
    let mut effects = Vec::new();
    // In "raise the user's Str by 1 and Dex by 2", the second clause borrows the first's start.
    let mut opening: &[Token] = &[];
    loop {
        rest = skip(rest, &[]);
        if rest.is_empty() {
            return Some(effects).filter(|effects| !effects.is_empty());
        }
        let is_stat = |token: &Token| matches!(token, Token::Stats(_));
        let borrowed = if is_stat(&rest[0]) { opening } else { &[] };
        let mut ends = (1..=rest.len())
            .rev()
            .filter(|&end| rest.get(end).is_none_or(|next| *next == Token::And));
        let (end, effect) =
            ends.find_map(|end| Some((end, clause(&[borrowed, &rest[..end]].concat(), target)?)))?;
        if borrowed.is_empty() {
            opening = &rest[..rest[..end].iter().position(is_stat).unwrap_or(0)];
        }
        effects.push(effect);
        rest = &rest[end..];
    }
}

fn clause(clause: &[Token], target: Target) -> Option<Effect> {
    let (action, named) = ACTION_BOOK.look_up(clause).or_else(|| match clause {
        // "The user burns the target" says no more than "burns the target".
        [user, rest @ ..] if user.is("user") && rest.iter().any(|token| token.is("target")) => {
            ACTION_BOOK.look_up(rest)
        }
        _ => None,
    })?;
    // With nobody aimed at, what is meant for a foe would fall on the user.
    let is_for_a_foe = match action {
        Action::Inflict(_) | Action::Start(Lingering::Trapped) | Action::Hurt(_) => true,
        Action::ChangeStats(_, ..0) => named.is_some() || target != Target::User,
        _ => false,
    };
    if is_for_a_foe && target.aims_at_nobody() && named.is_none_or(|who| who == Who::Target) {
        return None;
    }
    let unnamed = match action {
        Action::Shield(_) => Who::User,
        Action::ChangeStats(_, 1..) if target.aims_at_foes() => Who::User,
        _ => Who::Target,
    };
    Some(
        Effect::new(action)
            .on(named.unwrap_or(unnamed))
            .settled(target),
    )
}
