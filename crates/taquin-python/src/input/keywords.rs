//! Reads one keyword's value. An error names the keyword and says what it takes.

use std::{fmt::Display, num::NonZeroUsize, ops::RangeInclusive, str::FromStr, time::Duration};

use bytesize::ByteSize;
use pyo3::{conversion::FromPyObjectOwned, exceptions::PyTypeError, prelude::*, types::PyRange};
use taquin::Size;

use crate::errors::invalid;

type Value<'a, 'py> = &'a Bound<'py, PyAny>;

fn refusal(name: &str, expected: &str, value: Value) -> String {
    format!("{name} must be {expected}, not {value:?}")
}

pub fn take<'py, T: FromPyObjectOwned<'py>>(
    name: &str,
    expected: &str,
    value: Value<'_, 'py>,
) -> PyResult<T> {
    value.extract::<T>().map_err(|error| {
        let error: PyErr = error.into();
        if error.is_instance_of::<PyTypeError>(value.py()) {
            PyTypeError::new_err(refusal(name, expected, value))
        } else {
            invalid(refusal(name, expected, value))
        }
    })
}

pub fn flag(name: &str, value: Value) -> PyResult<bool> {
    take(name, "True or False", value)
}

pub fn number(name: &str, value: Value) -> PyResult<u64> {
    take(name, "a whole number from 0 to 2**64 - 1", value)
}

pub fn positive(name: &str, value: Value) -> PyResult<usize> {
    take(name, "a whole number from 1", value).map(NonZeroUsize::get)
}

pub fn seconds(name: &str, value: Value) -> PyResult<Duration> {
    const EXPECTED: &str = "a finite number of seconds from 0, or a timedelta";
    match value.extract() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds)
            .map_err(|_| invalid(refusal(name, EXPECTED, value))),
        Err(_) => take(name, EXPECTED, value),
    }
}

pub fn bytes(name: &str, value: Value) -> PyResult<u64> {
    const EXPECTED: &str = "a number of bytes, or text such as \"2GiB\"";
    match value.extract::<&str>().map(str::parse::<ByteSize>) {
        Ok(parsed) => {
            parsed.map(|size| size.as_u64()).map_err(|_| invalid(refusal(name, EXPECTED, value)))
        }
        Err(_) => take(name, EXPECTED, value),
    }
}

/// A pair is refused: NumPy's shapes put the height first, and sizes the width.
pub fn size(value: Value) -> PyResult<Size> {
    if let Ok(text) = value.extract::<&str>() {
        return text.parse().map_err(invalid);
    }
    let side = take("size", "the width and height as in \"4x3\", or a square's side", value)?;
    Size::new(side, side).map_err(invalid)
}

pub fn range(name: &str, value: Value) -> PyResult<RangeInclusive<usize>> {
    const EXPECTED: &str = "a number of moves, or a pair of the least and the most";
    let [least, most] = match value.extract() {
        Ok(only) => [only; 2],
        // A `range` leaves out its end, and these do not.
        Err(_) if value.is_instance_of::<PyRange>() => {
            return Err(PyTypeError::new_err(refusal(name, EXPECTED, value)));
        }
        Err(_) => take(name, EXPECTED, value)?,
    };
    if least <= most { Ok(least..=most) } else { Err(invalid(refusal(name, EXPECTED, value))) }
}

/// A name that the library reads.
pub fn parsed<T: FromStr<Err: Display>>(name: &str, expected: &str, value: Value) -> PyResult<T> {
    let text: String = take(name, expected, value)?;
    text.parse().map_err(|error| invalid(format_args!("{name}: {error}")))
}
