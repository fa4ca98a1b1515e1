//! The Cantor expansion. A rank crosses over as its bytes, the lowest first.

use pyo3::prelude::*;
use taquin::{Size, rank::BigUint};

use crate::{errors::invalid, input::keywords};

const MAX_ITEMS: usize = Size::MAX_SIDE * Size::MAX_SIDE;

fn check_length(length: usize) -> PyResult<()> {
    if length > MAX_ITEMS {
        return Err(invalid(format_args!("a permutation has at most {MAX_ITEMS} items")));
    }
    Ok(())
}

#[pyfunction]
pub fn rank(py: Python<'_>, items: Vec<i64>) -> PyResult<Vec<u8>> {
    check_length(items.len())?;
    let rank = py.detach(|| taquin::rank::rank(&items));
    Ok(rank.ok_or_else(|| invalid("an item is repeated"))?.to_bytes_le())
}

#[pyfunction]
pub fn unrank(py: Python<'_>, rank: &[u8], length: &Bound<'_, PyAny>) -> PyResult<Vec<usize>> {
    let length = keywords::positive("length", length)?;
    check_length(length)?;
    py.detach(|| taquin::rank::unrank(&BigUint::from_bytes_le(rank), length))
        .ok_or_else(|| invalid(format_args!("a rank of {length} items is less than {length}!")))
}
