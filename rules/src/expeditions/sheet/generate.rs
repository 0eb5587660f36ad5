//! Makes a legal, playable sheet for any species at any rank. The same request gives the same sheet.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Move, Profile, Rank, Rating, Ratings, Scores, Sheet, Written};
use crate::dex::{Dex, Species};
use crate::effects::{Action, Target};
use crate::types::Typing;

/// Happiness and Loyalty, as on the rulebook's sample.
const FIRST_BOND: u8 = 2;
pub(super) const LAST_RESORT: &str = "Struggle";

impl Sheet {
    /// It knows automated moves only, so that it never waits for a ruling.
    pub fn generate(dex: &Dex, species: &Species, rank: Rank) -> Self {
        let profile = Profile::of(dex, species);
        let mut sheet = Self::untrained(species, &profile, rank);
        let learnable = profile
            .moves_by(rank)
            .rev()
            .filter_map(|name| dex.move_named(name));
        let known = learnable
            .map(|data| Move::of(dex, data))
            .filter(Move::is_automated)
            .collect_vec();
        let signatures = known
            .iter()
            .filter(|it| Dex::is_added_move(&it.name))
            .cloned()
            .collect_vec();
        let (attacks, support): (Vec<_>, Vec<_>) = known.into_iter().partition(Move::is_damaging);

        let best = attacks.iter().max_by_key(|attack| sheet.worth(attack));
        let favoured = best.map_or(Ratings::empty(), |attack| attack.damage.ratings());
        let wanted = favoured.iter().chain([Rating::Dexterity, Rating::Vitality]);
        sheet.deal(
            rank.attribute_points(),
            Rating::ATTRIBUTES,
            wanted,
            Rating::MAX,
        );

        sheet.choose_moves(dex, attacks, support);
        sheet.make_room_for(&signatures);
        let rolled = sheet
            .moves
            .iter()
            .flat_map(|known| known.to_hit.ratings())
            .collect_vec();
        sheet.deal(
            rank.attribute_points(),
            Rating::SOCIAL,
            rolled.iter().copied(),
            Rating::DOTS,
        );
        let wanted = rolled
            .into_iter()
            .chain([Rating::Evasion, Rating::Alert, Rating::Athletic]);
        sheet.deal(
            rank.skill_points(),
            Rating::SKILLS,
            wanted,
            rank.skill_cap(),
        );
        sheet
    }

    /// A sheet with no points spent and no moves.
    pub(super) fn untrained(species: &Species, profile: &Profile, rank: Rank) -> Self {
        let mut sheet = Self {
            number: species.number,
            weight: species.weight,
            rank,
            base_hp: profile.base_hp,
            caps: profile.caps,
            ..Self::blank(&species.name, species.typing)
        };
        for (attribute, start) in Rating::ATTRIBUTES.iter().zip(profile.start) {
            sheet.scores[attribute] = start;
        }
        sheet
    }

    /// As [`untrained`](Self::untrained), for a species of which only the name is known.
    pub(super) fn blank(species: &str, typing: Typing) -> Self {
        let mut scores = Scores::default();
        Rating::SOCIAL.iter().for_each(|social| scores[social] = 1);
        scores[Rating::Happiness] = FIRST_BOND;
        scores[Rating::Loyalty] = FIRST_BOND;
        Self {
            name: species.to_owned(),
            species: species.to_owned(),
            number: 0,
            weight: 0,
            typing,
            rank: Rank::Starter,
            nature: None,
            image: None,
            base_hp: 0,
            scores,
            caps: [Rating::MAX; 5],
            written: Written::default(),
            custom_skills: Vec::new(),
            moves: Vec::new(),
        }
    }

    /// Deals points round the `wanted` ratings of a group, and round the rest once those are full.
    fn deal(&mut self, points: u8, group: Ratings, wanted: impl Iterator<Item = Rating>, most: u8) {
        let wanted = wanted
            .filter(|&rating| group.contains(rating))
            .unique()
            .collect_vec();
        let mut left = points;
        for round in [wanted, group.iter().collect()] {
            let turns = round.len() * usize::from(points);
            for rating in round.into_iter().cycle().take(turns) {
                if left > 0 && self.scores[rating] < self.cap(rating).min(most) {
                    self.scores[rating] += 1;
                    left -= 1;
                }
            }
        }
    }

    /// The best attack of each type comes first, and a third of the slots go to Support moves.
    fn choose_moves(&mut self, dex: &Dex, mut attacks: Vec<Move>, mut support: Vec<Move>) {
        let slots = self.move_slots();
        if !attacks.iter().any(is_dependable) {
            attacks.extend(dex.move_named(LAST_RESORT).map(|data| Move::of(dex, data)));
        }
        attacks.sort_by_key(|attack| Reverse(self.worth(attack)));
        let mut types = enumset::EnumSet::new();
        let (varied, repeats): (Vec<_>, Vec<_>) = attacks
            .into_iter()
            .partition(|attack| is_dependable(attack) && types.insert(attack.kind));
        support.sort_by_key(|known| (known.target == Target::Ally, !is_plainly_useful(known)));

        let for_attacks = slots - support.len().min(slots / 3);
        self.moves = varied
            .into_iter()
            .chain(repeats)
            .take(for_attacks)
            .collect();
        self.moves
            .extend(support.into_iter().take(slots - self.moves.len()));
    }

    /// A homebrew species' own moves take the last places, but never that of its best attack.
    fn make_room_for(&mut self, signatures: &[Move]) {
        for own in signatures {
            if self.moves.contains(own) {
                continue;
            }
            let spare = (1..self.moves.len()).rfind(|&at| !signatures.contains(&self.moves[at]));
            match spare {
                _ if self.moves.len() < self.move_slots() => self.moves.push(own.clone()),
                Some(at) => self.moves[at] = own.clone(),
                None => return,
            }
        }
    }

    /// A rough order of merit among attacks.
    fn worth(&self, attack: &Move) -> (bool, i16) {
        let dice = attack.damage.dice(|rating| self.score(rating));
        let same_type = self.typing.has(attack.kind);
        let loses_a_turn = (attack.effects.iter())
            .any(|effect| matches!(effect.action, Action::Charge(_) | Action::Recharge));
        let merit = i16::from(dice) + i16::from(same_type) + 2 * i16::from(attack.accuracy);
        (is_dependable(attack), merit - 4 * i16::from(loses_a_turn))
    }
}

/// Whether a Pokémon could win a battle with this attack alone.
fn is_dependable(attack: &Move) -> bool {
    use crate::effects::Amount::{DownToUser, OfCurrentHp, UserHp};
    use Action::*;
    !attack.effects.iter().any(|effect| {
        matches!(
            effect.action,
            Fail | Delay
                | Harmless
                | SelfDestruct
                | Counter(..)
                | Spare
                | FixedDamage(DownToUser | OfCurrentHp(_) | UserHp)
        )
    })
}

/// Whether a Support move helps in any battle, and not only against some foes or with some moves.
fn is_plainly_useful(known: &Move) -> bool {
    use Action::*;
    let helps = |action| matches!(action, Inflict(_) | ChangeStats(..) | Heal(_) | Shield(_));
    known
        .effects
        .iter()
        .any(|effect| helps(effect.action) && !effect.is_conditional())
}
