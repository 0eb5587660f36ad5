//! A TOML document as fields that know their key and line, so that any error can name both.
//!
//! A derived reader would lose the line of a name that the dex lacks, and suggest nothing.

use std::fmt::Display;
use std::ops::RangeInclusive;

use itertools::Itertools;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::RegionError;
use crate::names::{self, MAX_NAME_CHARS};

const MAX_TEXT_CHARS: usize = 1000;

pub type Result<T> = std::result::Result<T, RegionError>;

#[derive(Clone, Copy)]
pub struct Field<'d> {
    source: &'d str,
    /// Where it is in the source.
    offset: usize,
    pub key: &'d str,
    value: &'d DeValue<'d>,
}

/// A table's fields, by the proper spelling of their keys.
pub struct Fields<'d> {
    pub table: Field<'d>,
    found: Vec<(&'static str, Field<'d>)>,
}

pub fn parse(source: &str) -> Result<DeValue<'_>> {
    let table = DeTable::parse(source).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let line = line_at(source, offset);
        let text = source.split('\n').nth(line - 1).unwrap_or_default();
        let hint = match text.contains(['“', '”', '‘', '’']) {
            true => "Use straight quotes, not curly ones.",
            false => "Write key = value, with text in quotes. A comment starts with #.",
        };
        let problem = format!("{}. {hint}", names::printable(error.message()));
        error_at(line, text.split('=').next().unwrap_or_default(), problem)
    })?;
    Ok(DeValue::Table(table.into_inner()))
}

fn line_at(source: &str, offset: usize) -> usize {
    1 + source
        .bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count()
}

fn error_at(line: usize, key: &str, problem: String) -> RegionError {
    let key = names::printable(key).chars().take(MAX_NAME_CHARS).collect();
    RegionError::At { line, key, problem }
}

impl<'d> Field<'d> {
    pub fn root(source: &'d str, value: &'d DeValue<'d>) -> Self {
        Self {
            source,
            offset: 0,
            key: "region",
            value,
        }
    }

    pub fn error(self, problem: impl Display) -> RegionError {
        let problem = names::printable(&problem.to_string());
        error_at(line_at(self.source, self.offset), self.key, problem)
    }

    /// Makes any other error this field's.
    pub fn blame<T>(self, result: std::result::Result<T, impl Display>) -> Result<T> {
        result.map_err(|problem| self.error(problem))
    }

    pub fn is_table(self) -> bool {
        self.value.is_table()
    }

    pub fn number<N>(self, range: RangeInclusive<N>) -> Result<N>
    where
        N: TryFrom<i64> + PartialOrd + Display,
    {
        let number = self.value.as_integer().and_then(|integer| {
            let number = i64::from_str_radix(integer.as_str(), integer.radix()).ok()?;
            N::try_from(number).ok().filter(|it| range.contains(it))
        });
        let (least, most) = (range.start(), range.end());
        let expected =
            || format!("Expected a whole number from {least} to {most}, with no quotes.");
        number.ok_or_else(|| self.error(expected()))
    }

    pub fn flag(self) -> Result<bool> {
        self.blame(
            self.value
                .as_bool()
                .ok_or("Expected true or false, with no quotes."),
        )
    }

    pub fn string(self) -> Result<&'d str> {
        self.blame(self.value.as_str().ok_or("Expected text in quotes."))
    }

    pub fn name(self) -> Result<String> {
        self.blame(names::check(self.string()?)).map(str::to_owned)
    }

    /// What is read out to players, in any number of lines.
    pub fn text(self) -> Result<String> {
        let text = self.string()?.lines().map(names::printable).join("\n");
        match text.trim() {
            text if text.chars().count() <= MAX_TEXT_CHARS => Ok(text.to_owned()),
            _ => Err(self.error(format!("A text has at most {MAX_TEXT_CHARS} characters."))),
        }
    }

    /// Reads each element of a list. Anything else is a list of itself.
    pub fn list<T>(self, most: usize, read: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        let element = |element: &'d Spanned<DeValue<'d>>| Self {
            offset: element.span().start,
            value: element.get_ref(),
            ..self
        };
        let elements = match self.value.as_array() {
            Some(array) => array.iter().map(element).collect(),
            None => vec![self],
        };
        match elements.get(most) {
            Some(extra) => Err(extra.error(format!("There can be at most {most} of these."))),
            None => elements.into_iter().map(read).collect(),
        }
    }

    /// A table's fields, each with what its key stands for, and no two with the same.
    pub fn keyed<K: PartialEq>(
        self,
        meaning: impl Fn(Self) -> Result<K>,
    ) -> Result<Vec<(K, Self)>> {
        let expected = "Expected a table: keys between { and }, or under a [heading].";
        let mut found = Vec::new();
        for (key, value) in self.blame(self.value.as_table().ok_or(expected))? {
            let field = Self {
                offset: key.span().start,
                key: key.get_ref(),
                value: value.get_ref(),
                ..self
            };
            let meant = meaning(field)?;
            if found.iter().any(|(other, _)| *other == meant) {
                return Err(field.error("That is there twice."));
            }
            found.push((meant, field));
        }
        Ok(found)
    }

    /// A table that has none but these keys.
    pub fn fields(self, keys: &[&'static str]) -> Result<Fields<'d>> {
        let found = self.keyed(|field| {
            let known = names::whole("key", field.key, keys, |key| key);
            known.copied().map_err(|missing| {
                let (table, keys) = (self.key, keys.join(", "));
                field.error(format!("{missing} The keys of {table} are: {keys}."))
            })
        })?;
        Ok(Fields { table: self, found })
    }
}

impl<'d> Fields<'d> {
    pub fn get(&self, key: &str) -> Option<Field<'d>> {
        let found = self.found.iter().find(|(known, _)| *known == key);
        found.map(|(_, field)| *field)
    }

    pub fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(Field<'d>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn or_default<T: Default>(
        &self,
        key: &str,
        read: impl FnOnce(Field<'d>) -> Result<T>,
    ) -> Result<T> {
        Ok(self.read(key, read)?.unwrap_or_default())
    }

    /// The one of these keys that the table has, if any.
    pub fn one_of(&self, keys: &[&str]) -> Result<Option<(&'static str, Field<'d>)>> {
        let mut present = self.found.iter().filter(|(key, _)| keys.contains(key));
        match (present.next(), present.next()) {
            (Some((first, _)), Some((_, second))) => {
                Err(second.error(format!("This cannot go together with {first}.")))
            }
            (only, _) => Ok(only.copied()),
        }
    }
}
