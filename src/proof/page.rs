//! A battle as one web page, which needs no network and checks its own dice.

use itertools::Itertools;
use tallgrass_rules::battle::{Line, RollLine};

use super::Secret;
use crate::markup::Markup::Html;
use crate::model::Entry;

pub struct Page<'a> {
    pub title: &'a str,
    /// Each with the nonce of its step.
    pub entries: &'a [(String, Entry)],
    pub commitment: &'a str,
    /// `None` while the battle runs.
    pub secret: Option<Secret>,
}

impl Page<'_> {
    pub fn to_html(&self) -> String {
        let element = |(nonce, entry): &(String, Entry)| match entry {
            Entry::Rules(Line::Roll(roll)) => roll_element(roll, nonce),
            Entry::Rules(Line::Round(_)) => format!("<h2>{}</h2>", Html.text(&entry.to_string())),
            Entry::Rules(Line::Heading { text, .. }) => format!("<h3>{}</h3>", Html.text(text)),
            Entry::Said { .. } => Html.entry(entry),
            _ => format!("<p>{}</p>", Html.entry(entry)),
        };
        format!(
            include_str!("page/page.html"),
            title = Html.text(self.title),
            story = self.entries.iter().map(element).join("\n"),
            commitment = self.commitment,
            secret = self.secret.map(Secret::to_hex).unwrap_or_default(),
            style = include_str!("page/style.css"),
            script = include_str!("page/check.js"),
        )
    }
}

/// The script reads the number, the dice and the faces from the very text that is shown.
fn roll_element(roll: &RollLine, nonce: &str) -> String {
    let face = |&face: &u32| match roll.words.success_from {
        Some(from) if face >= from => format!("<b class=\"face\">{face}</b>"),
        _ => format!("<span class=\"face\">{face}</span>"),
    };
    let names = [&roll.who, &roll.words.label].into_iter();
    let pool = (!roll.words.pool.is_empty()).then(|| format!("{} = ", roll.words.pool));
    format!(
        "<p class=\"roll\" data-nonce=\"{}\">#<span class=\"number\">{}</span> {} · {}\
         <span class=\"dice\">{}d{}</span> → {} · {}</p>",
        Html.text(nonce),
        roll.number,
        Html.text(&names.filter(|name| !name.is_empty()).join(" · ")),
        Html.text(&pool.unwrap_or_default()),
        roll.faces.len(),
        roll.sides,
        roll.faces.iter().map(face).join(" "),
        Html.text(&roll.words.outcome),
    )
}
