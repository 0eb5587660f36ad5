//! Bar charts, for the faces of dice and the spread of damage.

use serde::{Deserialize, Serialize};

use super::{
    Error,
    canvas::{Canvas, Ink, Rect},
    lettering::{Align, Pen},
};

#[doc(hidden)]
pub const MOST_BARS: usize = 100;

const WIDTH: f32 = 960.0;
const HEIGHT: f32 = 560.0;
const MARGIN: f32 = 24.0;
const BASELINE: f32 = HEIGHT - 64.0;
const WIDEST_SLOT: f32 = 160.0;
/// Text under this size cannot be read on a phone.
const SMALLEST_TEXT: f32 = 22.0;
const TEXT_GAP: f32 = 8.0;
/// From the top of a bar to the middle of its caption.
const CAPTION_LIFT: f32 = 20.0;

/// Up to 100 bars.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BarChart {
    /// Goes over the chart.
    pub title: String,
    /// From left to right.
    pub bars: Vec<Bar>,
    /// What to compare the bars with.
    pub reference: Option<Reference>,
}

/// Where labels or captions would collide, some are left out. The tallest bar keeps both.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    /// Goes under the bar.
    pub label: String,
    /// Finite, and not negative.
    pub value: f64,
    /// Goes over the bar: the value as people should read it.
    pub caption: String,
}

/// A dashed line to compare the bars with.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    /// Its height, in the bars' unit.
    pub value: f64,
    /// What it stands for.
    pub label: String,
}

/// Where the bars go. They rise from zero, so that their heights can be compared.
struct Plot {
    left: f32,
    slot: f32,
    height: f32,
    greatest: f64,
}

impl Plot {
    fn y(&self, value: f64) -> f32 {
        BASELINE - (value / self.greatest) as f32 * self.height
    }

    fn centre(&self, index: usize) -> f32 {
        self.left + (index as f32 + 0.5) * self.slot
    }
}

impl BarChart {
    /// Draws it, which takes milliseconds.
    pub fn png(&self) -> Result<Vec<u8>, Error> {
        let plot = self.plot()?;
        let mut canvas = Canvas::new(WIDTH, HEIGHT);
        let room = WIDTH - 2.0 * MARGIN;
        let pen = Pen::new(44.0, Ink::Text, Align::Left)?.shrunk_to_fit(&self.title, room, 30.0);
        pen.write_within(&mut canvas, (MARGIN, 44.0), &self.title, room);

        let width = (plot.slot * 0.8).round();
        for (index, bar) in self.bars.iter().enumerate().filter(|it| it.1.value > 0.0) {
            // What is possible must not look impossible.
            let top = plot.y(bar.value).min(BASELINE - 2.0);
            let left = (plot.centre(index) - width / 2.0).round();
            canvas.fill(Rect::new(left, top, width, BASELINE - top), Ink::Blue);
        }
        canvas.fill(Rect::new(MARGIN, BASELINE, room, 3.0), Ink::Line);

        if let Some(reference) = &self.reference {
            dashes(&mut canvas, plot.y(reference.value), room);
            dashes(&mut canvas, 96.0, 60.0);
            let pen = Pen::new(32.0, Ink::Yellow, Align::Left)?;
            pen.write_within(
                &mut canvas,
                (MARGIN + 72.0, 96.0),
                &reference.label,
                room - 72.0,
            );
        }
        // A line would run through the captions of the bars near it, so they go in a row on top.
        let caption_y = |bar: &Bar| match self.reference {
            Some(_) => plot.y(plot.greatest) - CAPTION_LIFT,
            None => plot.y(bar.value) - CAPTION_LIFT,
        };
        self.annotate(&mut canvas, &plot, Ink::Text, |bar| &bar.caption, caption_y)?;
        self.annotate(
            &mut canvas,
            &plot,
            Ink::Muted,
            |bar| &bar.label,
            |_| BASELINE + 32.0,
        )?;
        canvas.png()
    }

    fn plot(&self) -> Result<Plot, Error> {
        let count = self.bars.len();
        if !(1..=MOST_BARS).contains(&count) {
            return Err(Error::BarCount(count));
        }
        let values = self.bars.iter().map(|bar| bar.value);
        let values = values.chain(self.reference.iter().map(|line| line.value));
        if let Some(bad) = values.clone().find(|it| !it.is_finite() || *it < 0.0) {
            return Err(Error::BarValue(bad));
        }
        let slot = ((WIDTH - 2.0 * MARGIN) / count as f32).min(WIDEST_SLOT);
        let top = if self.reference.is_some() {
            168.0
        } else {
            124.0
        };
        Ok(Plot {
            left: (WIDTH - slot * count as f32) / 2.0,
            slot,
            height: BASELINE - top,
            greatest: values.fold(f64::MIN_POSITIVE, f64::max),
        })
    }

    /// Writes a text for every bar, or at even steps from the tallest if they do not all fit.
    fn annotate(
        &self,
        canvas: &mut Canvas,
        plot: &Plot,
        ink: Ink,
        text_of: impl Fn(&Bar) -> &String,
        y_of: impl Fn(&Bar) -> f32,
    ) -> Result<(), Error> {
        let mut pen = Pen::new(34.0, ink, Align::Centre)?;
        for bar in &self.bars {
            pen = pen.shrunk_to_fit(text_of(bar), plot.slot - TEXT_GAP, SMALLEST_TEXT);
        }
        let widths = self.bars.iter().map(|bar| pen.width(text_of(bar)));
        let widest = widths.fold(0.0, f32::max).min(WIDEST_SLOT);
        let step = ((widest + TEXT_GAP) / plot.slot).ceil() as usize;
        let bars = self.bars.iter().enumerate();
        let tallest = bars.clone().max_by(|a, b| a.1.value.total_cmp(&b.1.value));
        let first = tallest.map_or(0, |(index, _)| index % step);
        // A wide text overhangs this many neighbours on each side, and must clear them.
        let overhang = (widest / 2.0 / plot.slot + 0.4) as usize;
        for (index, bar) in bars.skip(first).step_by(step) {
            let near = self.bars.iter().take(index + overhang + 1);
            let y = near
                .skip(index.saturating_sub(overhang))
                .map(&y_of)
                .fold(HEIGHT, f32::min);
            let edge = widest / 2.0 + 2.0;
            let x = plot.centre(index).clamp(edge, WIDTH - edge);
            pen.write_within(canvas, (x, y), text_of(bar), widest);
        }
        Ok(())
    }
}

/// Each dash has a dark edge, so that it shows over a bar as well as between bars.
fn dashes(canvas: &mut Canvas, y: f32, length: f32) {
    for offset in (0..length as u16).step_by(22) {
        let dash = Rect::new(MARGIN + f32::from(offset), y - 2.0, 14.0, 4.0);
        canvas.fill(dash.inset(-2.0), Ink::Background);
        canvas.fill(dash, Ink::Yellow);
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::picture::canvas::Decoded;

    fn chart(values: &[f64]) -> BarChart {
        let bar = |(index, &value): (usize, &f64)| Bar {
            label: index.to_string(),
            value,
            caption: format!("{value}%"),
        };
        BarChart {
            title: "Damage".into(),
            bars: values.iter().enumerate().map(bar).collect(),
            reference: None,
        }
    }

    /// The height of each run of blue columns, from left to right.
    fn bar_heights(chart: &BarChart) -> Vec<usize> {
        let picture = Decoded::new(&chart.png().unwrap());
        let columns = picture.find(Ink::Blue).into_iter().counts_by(|(x, _)| x);
        let heights = (0..picture.width).map(|x| columns.get(&x).copied());
        heights.dedup().flatten().collect()
    }

    #[test]
    fn heights_are_in_proportion_and_a_tiny_chance_still_shows() {
        let heights = bar_heights(&chart(&[10.0, 40.0, 0.0, 20.0, 0.001]));
        let full = heights[1];
        assert!(full > 300);
        assert_eq!(heights, [full / 4, full, full / 2, 2]);
    }

    #[test]
    fn forty_bars_stay_apart_and_no_caption_covers_one() {
        let values = (0..40).map(|n| f64::from(n % 2 + 1) * 12.25).collect_vec();
        let heights = bar_heights(&chart(&values));
        assert_eq!(heights, [heights[1] / 2, heights[1]].repeat(20));
    }

    #[test]
    fn the_reference_line_is_on_the_bars_scale() {
        let reference = Some(Reference {
            value: 5.0,
            label: String::new(),
        });
        let picture = Decoded::new(
            &BarChart {
                reference,
                ..chart(&[10.0])
            }
            .png()
            .unwrap(),
        );
        let bar = picture.find(Ink::Blue);
        let middle = (bar[0].1 + bar[bar.len() - 1].1) / 2;
        let line = picture.find(Ink::Yellow).last().unwrap().1;
        assert!(line.abs_diff(middle) <= 3, "{line} against {middle}");
    }

    #[test]
    fn what_cannot_be_drawn_is_refused() {
        assert!(bar_heights(&chart(&[0.0, 0.0])).is_empty());
        assert!(matches!(chart(&[]).png(), Err(Error::BarCount(0))));
        assert!(matches!(
            chart(&[1.0; 101]).png(),
            Err(Error::BarCount(101))
        ));
        for bad in [f64::NAN, f64::INFINITY, -1.0] {
            assert!(matches!(chart(&[1.0, bad]).png(), Err(Error::BarValue(_))));
        }
    }
}
