//! Pokérole's sentences that are known by their key words, each with what it says in our own wording.
//!
//! They are the rows of `idioms.txt`, which explains its marks.

use std::sync::LazyLock;

use super::phrasebook::MOST_DICE;
use super::sentence::{self, MAX_TOKENS, Meaning};
use super::tokens::{Token, tokens};
use crate::effects::Target;

const MAX_GAP: usize = 7;
/// A gap that passed over one of these would turn its sentence round.
const TURNING: [&str; 10] = [
    "not", "t", "no", "never", "without", "cannot", "if", "unless", "only", "except",
];
const INSTEAD: &str = "Instead: ";
const AT_MOST: &str = "At most ";

#[derive(Debug)]
enum Cue {
    Is(Token),
    Number,
    Gap,
    Anything,
}

static IDIOMS: LazyLock<Vec<(Vec<Cue>, &str)>> = LazyLock::new(|| {
    let rows = include_str!("idioms.txt").lines();
    let rows = rows.filter_map(|row| row.split_once("=>"));
    rows.flat_map(|(all, ours)| all.split('|').map(move |one| (cues(one), ours.trim())))
        .collect()
});

fn cues(text: &str) -> Vec<Cue> {
    let mark = |piece: &str| match piece.chars().next_back()? {
        '#' => Some(Cue::Number),
        '~' => Some(Cue::Gap),
        '*' => Some(Cue::Anything),
        _ => None,
    };
    (text.split_inclusive(['#', '~', '*']))
        .flat_map(|piece| key_words(piece).into_iter().map(Cue::Is).chain(mark(piece)))
        .collect()
}

fn key_words(text: &str) -> Vec<Token> {
    let mut words = tokens(text);
    words.retain(|token| !matches!(token, Token::And | Token::Or));
    words
}

pub fn read(text: &str, target: Target) -> Option<Meaning> {
    let words = Some(key_words(text)).filter(|words| words.len() <= MAX_TOKENS)?;
    let (ours, numbers) =
        (IDIOMS.iter()).find_map(|(cues, ours)| Some((ours, fit(cues, &words)?)))?;
    let fill = |text: String, number: &u16| text.replacen('#', &number.to_string(), 1);
    meaning(&numbers.iter().rfold((*ours).to_owned(), fill), target)
}

/// The numbers that the words give for the cues, last first, if they fit them.
fn fit(cues: &[Cue], words: &[Token]) -> Option<Vec<u16>> {
    let Some((cue, rest)) = cues.split_first() else {
        return words.is_empty().then(Vec::new);
    };
    let skipping = |most: usize| (0..=most).find_map(|skipped| fit(rest, &words[skipped..]));
    let is_plain =
        |word: &&Token| matches!(word, Token::Word(own) if !TURNING.contains(&own.as_str()));
    let number = match (cue, words.first()) {
        (Cue::Gap, _) => return skipping(words.iter().take(MAX_GAP).take_while(is_plain).count()),
        (Cue::Anything, _) => return skipping(words.len()),
        (Cue::Is(token), Some(word)) if token == word => None,
        (Cue::Number, Some(Token::Number(number))) => Some(*number),
        (Cue::Number, Some(Token::Signed(number))) => Some(u16::try_from(*number).ok()?),
        _ => return None,
    };
    let mut numbers = fit(rest, &words[1..])?;
    numbers.extend(number);
    Some(numbers)
}

fn meaning(ours: &str, target: Target) -> Option<Meaning> {
    let mut whole = Meaning {
        replaces: ours.starts_with(INSTEAD),
        ..Meaning::default()
    };
    for text in ours.trim_start_matches(INSTEAD).split_terminator('.') {
        if let Some(most) = text.strip_prefix(AT_MOST) {
            whole.most_dice = Some(
                most.parse()
                    .ok()
                    .filter(|it| (1..=MOST_DICE).contains(it))?,
            );
            continue;
        }
        let part = sentence::read(text, target)?;
        whole.effects.extend(part.effects);
        whole.remarks.extend(part.remarks);
    }
    Some(whole)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn our_own_side_of_every_row_is_understood() {
        let unread = IDIOMS.iter().map(|(_, ours)| ours).unique();
        let unread = unread.filter(|ours| meaning(&ours.replace('#', "2"), Target::Foe).is_none());
        assert_eq!(unread.collect_vec(), [] as [&&str; 0]);
    }

    #[test]
    fn a_gap_passes_over_no_figure_and_no_denial() {
        let fits = |text| fit(&cues("add # ~ dice"), &key_words(text));
        assert_eq!(fits("Add 3 big, red dice"), Some(vec![3]));
        assert_eq!(fits("Add 3 or 4 dice"), None);
        assert_eq!(fits("Add 3 but no dice"), None);
    }
}
