//! Writes a record to files as its rolls are read, a page at a time, however many there are.
//!
//! The files have no name, so they go when they are closed, and after a crash.

use std::fs;
use std::io::{self, Seek, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::model::{Block, File};
use crate::proof::Record;
use crate::referee::ExportFormat;

/// What Discord takes on a server with no boosts.
const PLAIN_BYTES: usize = 10 * 1024 * 1024;
/// A part is in memory while it is sent, so it is smaller than it could be.
const PACKED_BYTES: u64 = 4_000_000;
/// And whoever checks one has it in memory unpacked.
const UNPACKED_BYTES: usize = 50_000_000;

/// Each part is a whole file of its format, with some of the rolls.
pub struct ExportFiles {
    format: ExportFormat,
    /// What stands before a part's rolls, and after them.
    frame: (String, String),
    closed: Vec<fs::File>,
    part: GzEncoder<fs::File>,
    unpacked_bytes: usize,
    /// The same text uncompressed, for as long as that is one file that Discord takes.
    plain: Option<fs::File>,
}

impl ExportFiles {
    pub fn new(format: ExportFormat, mut first_page: Record) -> io::Result<Self> {
        let rolls = std::mem::take(&mut first_page.rolls);
        let frame = match format {
            ExportFormat::Csv => (first_page.to_csv()?, String::new()),
            ExportFormat::Json => {
                let mut json = serde_json::to_string(&first_page)?;
                // The rolls are a record's first list.
                let ending = json.split_off(json.find(']').unwrap_or_default());
                (json, ending)
            }
        };
        let mut files = Self {
            format,
            frame,
            closed: Vec::new(),
            part: new_part()?,
            unpacked_bytes: 0,
            plain: Some(tempfile::tempfile()?),
        };
        files.add(&Record {
            rolls,
            ..first_page
        })?;
        Ok(files)
    }

    pub fn add(&mut self, page: &Record) -> io::Result<()> {
        let packed_bytes = self.part.get_ref().metadata()?.len();
        if packed_bytes > PACKED_BYTES || self.unpacked_bytes > UNPACKED_BYTES {
            self.plain = None;
            self.close_part()?;
        }
        let (joint, rolls) = match self.format {
            ExportFormat::Csv => ("", page.to_csv()?.split_off(self.frame.0.len())),
            ExportFormat::Json => {
                let list = serde_json::to_string(&page.rolls)?;
                (",", list[1..list.len() - 1].to_owned())
            }
        };
        let before = match self.unpacked_bytes {
            0 => &self.frame.0,
            _ => joint,
        };
        self.write(&format!("{before}{rolls}"))
    }

    /// The plain file if it is small enough, or else the compressed parts.
    pub fn finish(mut self, stem: &str) -> io::Result<Vec<Block>> {
        self.close_part()?;
        let extension = match self.format {
            ExportFormat::Json => "json",
            ExportFormat::Csv => "csv",
        };
        if let Some(mut plain) = self.plain {
            plain.rewind()?;
            let (name, text) = (format!("{stem}.{extension}"), io::read_to_string(plain)?);
            return Ok(vec![Block::File(File { name, text })]);
        }
        let is_split = self.closed.len() > 1;
        let part = |(number, file): (u32, _)| Block::Archive {
            // Padded, so that a shell lists them in order.
            name: match is_split {
                true => format!("{stem}-part-{number:03}.{extension}.gz"),
                false => format!("{stem}.{extension}.gz"),
            },
            file: Arc::new(file),
        };
        Ok((1..).zip(self.closed).map(part).collect())
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        self.unpacked_bytes += text.len();
        self.plain.take_if(|_| self.unpacked_bytes > PLAIN_BYTES);
        if let Some(plain) = &mut self.plain {
            plain.write_all(text.as_bytes())?;
        }
        self.part.write_all(text.as_bytes())
    }

    fn close_part(&mut self) -> io::Result<()> {
        self.write(&self.frame.1.clone())?;
        self.unpacked_bytes = 0;
        let part = std::mem::replace(&mut self.part, new_part()?);
        self.closed.push(part.finish()?);
        Ok(())
    }
}

fn new_part() -> io::Result<GzEncoder<fs::File>> {
    Ok(GzEncoder::new(tempfile::tempfile()?, Compression::fast()))
}
