//! A battle's earlier state, written as its differences from the next.
//!
//! Most of a state is its sheets, which a step leaves alone. The states are compared as text, so a
//! patch gives back the very bytes, and knows nothing of any game or version.

use imara_diff::{Algorithm, Diff, InternedInput};
use serde::{Deserialize, Serialize};

/// JSON is compared value by value, more or less.
const TOKEN_END: char = ',';

#[derive(Debug, Serialize, Deserialize)]
pub struct Patch(Vec<Piece>);

#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged)]
enum Piece {
    /// From this byte of the later state, up to that one.
    Kept(usize, usize),
    Text(String),
}

impl Patch {
    pub fn whole(earlier: &str) -> Self {
        Self(vec![Piece::Text(earlier.to_owned())])
    }

    pub fn between(later: &str, earlier: &str) -> Self {
        let mut input = InternedInput::default();
        input.update_before(later.split_inclusive(TOKEN_END));
        input.update_after(earlier.split_inclusive(TOKEN_END));
        let bytes = |from: u32, to: u32| -> usize {
            let tokens = &input.before[from as usize..to as usize];
            tokens
                .iter()
                .map(|&token| input.interner[token].len())
                .sum()
        };
        let (mut pieces, mut token, mut byte) = (Vec::new(), 0, 0);
        for hunk in Diff::compute(Algorithm::Myers, &input).hunks() {
            let kept_to = byte + bytes(token, hunk.before.start);
            let text = &input.after[hunk.after.start as usize..hunk.after.end as usize];
            let text = text.iter().map(|&token| input.interner[token]).collect();
            pieces.extend([Piece::Kept(byte, kept_to), Piece::Text(text)]);
            byte = kept_to + bytes(hunk.before.start, hunk.before.end);
            token = hunk.before.end;
        }
        pieces.push(Piece::Kept(byte, later.len()));
        Self(pieces)
    }

    /// `None` if it was not made from this state.
    pub fn apply(&self, later: &str) -> Option<String> {
        let pieces = self.0.iter().map(|piece| match piece {
            Piece::Kept(from, to) => later.get(*from..*to),
            Piece::Text(text) => Some(text.as_str()),
        });
        pieces.collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn any_text_comes_back_from_any_other_through_json() {
        let mut rng = StdRng::seed_from_u64(1);
        let mut text = || -> String {
            let length = rng.random_range(0..40);
            let parts = ["\"hp\":", "1", "é🎲", ",", ",", "{", "}"];
            (0..length)
                .map(|_| *parts.choose(&mut rng).unwrap())
                .collect()
        };
        for _ in 0..2000 {
            let (later, earlier) = (text(), text());
            let json = serde_json::to_string(&Patch::between(&later, &earlier)).unwrap();
            let patch: Patch = serde_json::from_str(&json).unwrap();
            assert_eq!(patch.apply(&later), Some(earlier));
        }
    }
}
