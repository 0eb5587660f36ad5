//! Faces that follow from a secret fixed beforehand and a nonce that the bot cannot choose.

use hmac::{Hmac, Mac};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tallgrass_rules::dice::Dice;

/// What a log's dice follow from. It is published when the log is closed.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(#[serde(with = "hex")] pub [u8; 32]);

impl Secret {
    /// SHA-256 of the secret, in hex.
    pub fn commitment(&self) -> String {
        hex::encode(Sha256::digest(self.0))
    }

    /// As it is published.
    pub fn to_hex(self) -> String {
        hex::encode(self.0)
    }

    /// What die `index` (from 0) of roll `number` (from 1) shows. `sides` is not 0.
    pub fn face(&self, nonce: &str, number: u32, index: usize, sides: u32) -> u32 {
        let mut mac = Hmac::<Sha256>::new_from_slice(&self.0).expect("HMAC takes any key length");
        mac.update(format!("{nonce}:{number}:{index}").as_bytes());
        let digest = mac.finalize().into_bytes();
        let first_eight = u64::from_be_bytes(std::array::from_fn(|at| digest[at]));
        1 + (first_eight % u64::from(sides)) as u32
    }
}

// A log line must never give a running battle's dice away.
impl std::fmt::Debug for Secret {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Secret(..)")
    }
}

/// The dice of one action, which go on numbering where the log left off.
#[derive(Debug, Clone)]
pub struct ProvableDice {
    secret: Secret,
    nonce: String,
    rolled: u32,
}

impl ProvableDice {
    /// `rolled` is the number of the log's latest roll, or 0.
    pub fn new(secret: Secret, nonce: impl ToString, rolled: u32) -> Self {
        Self {
            secret,
            nonce: nonce.to_string(),
            rolled,
        }
    }

    /// The number of the log's latest roll.
    pub fn rolled(&self) -> u32 {
        self.rolled
    }
}

impl Dice for ProvableDice {
    fn roll(&mut self, sides: u32, faces: &mut [u32]) -> u32 {
        self.rolled += 1;
        for (index, face) in faces.iter_mut().enumerate() {
            *face = self.secret.face(&self.nonce, self.rolled, index, sides);
        }
        self.rolled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The figures are those of Python's `hmac` and `hashlib`.
    #[test]
    fn faces_and_commitment_follow_the_published_formula() {
        let secret = Secret(std::array::from_fn(|at| at as u8));
        let mut faces = [0; 5];
        assert_eq!(
            ProvableDice::new(secret, 1234567890, 6).roll(20, &mut faces),
            7
        );
        assert_eq!(faces, [8, 3, 13, 17, 5]);
        assert_eq!(
            secret.commitment(),
            "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
        );
    }
}
