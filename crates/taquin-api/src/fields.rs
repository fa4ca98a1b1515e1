//! Reads the fields that several requests have.

use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;
use taquin::{
    Metric,
    notation::{Notation, ReadError},
};

use crate::{Error, limits::MAX_TIME};

/// A string's contents, or any other value written as JSON, since the reader of boards also takes
/// rows in brackets.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "Value")]
pub struct Text(pub String);

impl From<Value> for Text {
    fn from(value: Value) -> Text {
        match value {
            Value::String(text) => Text(text),
            other => Text(other.to_string()),
        }
    }
}

pub(crate) fn goal(field: Option<&Text>) -> &str {
    field.map_or("last", |text| &text.0)
}

/// Says that a reading error is about the goal.
pub(crate) fn in_goal<T>(read: Result<T, ReadError>) -> Result<T, Error> {
    read.map_err(|error| Error::from(error).within("goal"))
}

pub(crate) fn metric(field: Option<&str>) -> Result<Metric, Error> {
    Ok(field.map(str::parse).transpose()?.unwrap_or_default())
}

pub(crate) fn notation(field: Option<&str>) -> Result<Notation, Error> {
    match field {
        None | Some("blank") => Ok(Notation::Blank),
        Some("tile") => Ok(Notation::Tile),
        Some("numbers") => Ok(Notation::Numbers),
        Some(_) => Err(Error::new("moves names a notation: blank, tile or numbers")),
    }
}

pub(crate) fn time_limit(field: Option<&Text>) -> Result<Option<Duration>, Error> {
    let Some(Text(text)) = field else { return Ok(None) };
    match humantime::parse_duration(text) {
        Ok(limit) if limit <= MAX_TIME => Ok(Some(limit)),
        _ => Err(Error::new(format!(
            "time_limit has a unit, as in \"250ms\", and is at most {}",
            humantime::format_duration(MAX_TIME)
        ))),
    }
}
