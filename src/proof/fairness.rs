//! Whether faces look like those of fair dice, by Pearson's chi-squared test.

use statrs::distribution::{ChiSquared, ContinuousCDF};

use crate::picture::chart::{Bar, BarChart, Reference};

/// Larger dice are counted in bands of faces.
const MAX_BARS: u32 = 20;
/// The test is sound from about 5 expected per bar. Twice that is safely so.
const MIN_EXPECTED: f64 = 10.0;
/// Fair dice are called unusual this often.
const UNUSUAL: f64 = 0.01;

/// How often each face of one size of die came up.
#[derive(Debug, Clone)]
pub struct FaceCounts {
    sides: u32,
    band: u32,
    counts: Vec<u64>,
}

impl FaceCounts {
    /// `sides` is at least 2, and `faces` gives each face with how often it fell.
    pub fn new(sides: u32, faces: impl IntoIterator<Item = (u32, u64)>) -> Self {
        let band = if sides <= MAX_BARS {
            1
        } else {
            sides.div_ceil(10)
        };
        let mut counts = Self {
            sides,
            band,
            counts: vec![0; sides.div_ceil(band) as usize],
        };
        counts.add(faces);
        counts
    }

    pub(crate) fn add(&mut self, faces: impl IntoIterator<Item = (u32, u64)>) {
        for (face, count) in faces {
            let bar = face.saturating_sub(1) / self.band;
            if let Some(bar) = self.counts.get_mut(bar as usize) {
                *bar += count;
            }
        }
    }

    pub(crate) fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The first and last face of each bar. The last band may be narrower.
    fn bands(&self) -> impl Iterator<Item = (u32, u32)> {
        let firsts = (1..=self.sides).step_by(self.band as usize);
        firsts.map(|first| (first, (first + self.band - 1).min(self.sides)))
    }

    fn fair_shares(&self) -> impl Iterator<Item = f64> {
        self.bands()
            .map(|(first, last)| f64::from(last - first + 1) / f64::from(self.sides))
    }

    /// The fewest dice on which there is a verdict.
    fn needed(&self) -> u64 {
        (MIN_EXPECTED / self.fair_shares().fold(1.0, f64::min)).round() as u64
    }

    /// How often fair dice would be at least this uneven, or `None` on too few.
    fn p_value(&self) -> Option<f64> {
        let total = self.total();
        if total < self.needed() {
            return None;
        }
        let deviation = |(share, &seen): (f64, &u64)| {
            let expected = share * total as f64;
            (seen as f64 - expected).powi(2) / expected
        };
        let statistic = self.fair_shares().zip(&self.counts).map(deviation).sum();
        Some(
            ChiSquared::new((self.counts.len() - 1) as f64)
                .ok()?
                .sf(statistic),
        )
    }

    /// Whether the dice look fair, in a sentence.
    pub fn verdict(&self) -> String {
        let (total, sides) = (self.total(), self.sides);
        match self.p_value() {
            None => format!(
                "{total} d{sides} are too few to judge: that takes {}.",
                self.needed()
            ),
            Some(p) if p >= UNUSUAL => format!(
                "These {total} d{sides} look fair: fair dice come out at least this uneven {:.0}% of the time.",
                p * 100.0
            ),
            Some(p) => format!(
                "These {total} d{sides} are unusual: fair dice come out this uneven {}, so /audit verify the battles.",
                if p < 1e-4 {
                    "less than once in 10,000 tries".to_owned()
                } else {
                    format!("about once in {:.0} tries", 1.0 / p)
                }
            ),
        }
    }

    /// The counts beside those of fair dice.
    pub fn chart(&self, title: String) -> BarChart {
        let bar = |((first, last), &count): ((u32, u32), &u64)| Bar {
            label: if first == last {
                first.to_string()
            } else {
                format!("{first}–{last}")
            },
            value: count as f64,
            caption: count.to_string(),
        };
        let fair = self.total() as f64 * f64::from(self.band) / f64::from(self.sides);
        BarChart {
            title,
            bars: self.bands().zip(&self.counts).map(bar).collect(),
            reference: Some(Reference {
                value: fair,
                label: "fair dice".to_owned(),
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn d6(counts: [u64; 6]) -> FaceCounts {
        FaceCounts::new(6, (1..).zip(counts))
    }

    /// The statistic is 13.4 on 5 degrees of freedom. Tables give 13.388 for 2%.
    #[test]
    fn the_p_value_is_that_of_the_tables() {
        let p = d6([5, 8, 9, 8, 10, 20]).p_value().unwrap();
        assert!((p - 0.02).abs() < 0.0005, "{p}");
    }

    #[test]
    fn too_few_dice_get_no_verdict_however_skewed() {
        assert!(d6([59, 0, 0, 0, 0, 0]).verdict().contains("too few"));
        assert!(d6([60, 0, 0, 0, 0, 0]).verdict().contains("unusual"));
        assert!(d6([10; 6]).verdict().contains("look fair"));
    }

    #[test]
    fn a_narrow_last_band_is_expected_to_be_rarer() {
        let even = FaceCounts::new(25, (1..=25).map(|face| (face, 100)));
        assert!(even.p_value().unwrap() > 0.999);
    }
}
