//! A spreadsheet's CSV as rows of four cells, however it was saved.

use std::sync::LazyLock;

use csv::{ReaderBuilder, StringRecord, Trim};
use itertools::Itertools;
use regex::Regex;
use tallgrass_rules::names;
use tallgrass_rules::region::Currency;

const MAX_ROWS: usize = 10_000;
/// The column names stand within this many rows of the top.
const MAX_TITLE_ROWS: usize = 20;
const SEPARATORS: [u8; 4] = *b",;\t|";
const COLUMNS: [&[&str]; 4] = [
    &[
        "player",
        "user",
        "member",
        "playerid",
        "userid",
        "discordid",
    ],
    &["character", "trainer", "charactername"],
    &["item", "itemname"],
    &["count", "amount", "quantity", "qty"],
];

/// Digits, perhaps in groups of three, and then perhaps decimals that are 0.
static WHOLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^\+?([0-9]+|[1-9][0-9]{0,2}(?:[,'\s][0-9]{3})+)(?:[.,]00?)?$")
        .expect("the pattern is valid")
});

pub struct Row {
    /// From 1.
    pub line: usize,
    pub player: String,
    pub character: String,
    pub item: String,
    pub count: String,
}

/// The error is for staff.
pub fn read(text: &str) -> Result<Vec<Row>, String> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let with_header = |separator| {
        let mut records = records(&text, separator);
        let header = |(_, record): (_, StringRecord)| Some((columns(&record)?, record.len()));
        Some((
            records.by_ref().take(MAX_TITLE_ROWS).find_map(header)?,
            records,
        ))
    };
    let ((places, width), records) = SEPARATORS
        .into_iter()
        .find_map(with_header)
        .ok_or("No row names the columns. Begin the table with: player, character, item, count.")?;
    let mut rows = Vec::new();
    for (line, record) in records {
        let is_rule = record
            .iter()
            .all(|cell| cell.chars().all(|it| "-:".contains(it)));
        if is_rule || columns(&record).is_some() {
            continue;
        }
        let cell = |place: Option<usize>| {
            place
                .and_then(|at| record.get(at))
                .unwrap_or_default()
                .to_owned()
        };
        let after_count = cell(places[3].map(|at| at + 1));
        let is_split = after_count.len() == 3 && after_count.parse::<u16>().is_ok();
        if record.len() > width && (is_split || record.iter().skip(width).any(|it| !it.is_empty()))
        {
            return Err(format!(
                "Line {line} has more cells than there are columns. Put quotes around a cell with a separator in it, such as \"1,000\"."
            ));
        }
        if rows.len() == MAX_ROWS {
            return Err(format!(
                "That is over the limit of {MAX_ROWS} rows. Import it in parts."
            ));
        }
        let [player, character, item, count] = places.map(cell);
        rows.push(Row {
            line,
            player,
            character,
            item,
            count,
        });
    }
    if rows.is_empty() {
        return Err("The table has no rows under its column names.".to_owned());
    }
    Ok(rows)
}

/// Each record with the line on which it starts.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut reader = ReaderBuilder::new();
    reader
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All);
    // Reading text from memory with no fixed width cannot fail.
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    records.filter_map(|record| {
        // A position is that of the blank lines before its record.
        let start = record.position()?;
        let blank = text
            .bytes()
            .skip(start.byte() as usize)
            .take_while(|&it| it == b'\n');
        Some((start.line() as usize + blank.count(), record))
    })
}

/// Where each column is, if this record names them. Only the character's may be missing.
fn columns(record: &StringRecord) -> Option<[Option<usize>; 4]> {
    let keys = record.iter().map(names::key).collect_vec();
    let place = |names: &[&str]| {
        names
            .iter()
            .find_map(|name| keys.iter().position(|key| key == name))
    };
    let places @ [player, _, item, count] = COLUMNS.map(place);
    player.and(item).and(count).map(|_| places)
}

/// A count as a spreadsheet shows it. "1.500" could be two things, and is neither.
pub fn count(cell: &str, currency: &Currency) -> Option<u32> {
    let whole = WHOLE.captures(currency.strip(cell).unwrap_or(cell))?;
    let digits: String = whole[1].chars().filter(char::is_ascii_digit).collect();
    Some(digits.parse().unwrap_or(u32::MAX))
}
