use std::{fmt::Display, io::Write};

use anyhow::{Context, ensure};
use taquin::rank::{BigUint, digits};

/// Beyond this the terms run to hundreds of digits each.
const MAX_TERMS: usize = 256;

/// Writes a line for each item: how many later items are smaller, times the orders of the rest.
pub fn write<T: Ord + Display>(out: &mut impl Write, items: &[T]) -> anyhow::Result<()> {
    ensure!(items.len() <= MAX_TERMS, "--show has a limit of {MAX_TERMS} items");
    let digits = digits(items).context("an item is repeated")?;
    let width = items.iter().map(|item| item.to_string().len()).max().unwrap_or(1);
    let figures = items.len().saturating_sub(1).to_string().len();
    for ((item, digit), later) in items.iter().zip(digits).zip((0..items.len()).rev()) {
        let term = (1..=later).product::<BigUint>() * digit;
        let count = format!("{digit:>figures$}");
        writeln!(
            out,
            "{item:>width$} has {count} smaller after it: {count} × {later:>figures$}! = {term}"
        )?;
    }
    Ok(())
}
