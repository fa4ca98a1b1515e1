//! The Cantor expansion: a permutation's place, from 0, among all orders of its items.
//!
//! ```
//! use taquin::rank::{rank, unrank};
//!
//! let place = rank(&[4, 3, 1, 2]).expect("no item is repeated");
//! assert_eq!(place.to_string(), "22");
//! assert_eq!(unrank(&place, 4), Some(vec![3, 2, 0, 1]));
//! ```

pub use num_bigint::BigUint;

/// [`rank`] for a permutation of `0..n`, where `n` is at most 20, in a machine word.
pub(crate) fn rank_small(permutation: &[u8]) -> u64 {
    let (mut rank, mut unused) = (0, u32::MAX);
    for (&item, radix) in permutation.iter().zip((1..=permutation.len() as u64).rev()) {
        rank = rank * radix + u64::from((unused & ((1 << item) - 1)).count_ones());
        unused ^= 1 << item;
    }
    rank
}

/// The inverse of [`rank_small`].
pub(crate) fn unrank_small(mut rank: u64, length: usize) -> Vec<u8> {
    let (mut digits, mut unused) = (vec![0; length], Vec::from_iter(0..length as u8));
    for (digit, radix) in digits.iter_mut().rev().zip(1..) {
        (*digit, rank) = ((rank % radix) as u8, rank / radix);
    }
    digits.into_iter().map(|digit| unused.remove(digit.into())).collect()
}

/// For each item, how many later items are smaller, or `None` if an item is repeated.
///
/// These are the rank's digits: the last counts 0!, the one before it 1!, and so on.
pub fn digits<T: Ord>(items: &[T]) -> Option<Vec<usize>> {
    let (mut later, mut digits) = (Vec::new(), vec![0; items.len()]);
    for (item, digit) in items.iter().zip(&mut digits).rev() {
        *digit = later.binary_search(&item).err()?;
        later.insert(*digit, item);
    }
    Some(digits)
}

/// The exact rank of any list, or `None` if an item is repeated.
pub fn rank<T: Ord>(items: &[T]) -> Option<BigUint> {
    Some(join(&digits(items)?, 0))
}

/// The order of `0..length` that has this rank, or `None` if the rank is `length!` or more.
pub fn unrank(rank: &BigUint, length: usize) -> Option<Vec<usize>> {
    if *rank >= product(0, length) {
        return None;
    }
    let (mut digits, mut unused) = (vec![0; length], Vec::from_iter(0..length));
    split(rank, &mut digits, 0);
    Some(digits.into_iter().map(|digit| unused.remove(digit)).collect())
}

// These work by halves, which keeps the 287,000 digits of a 256x256 board's rank quick.

/// `(low + 1) × … × (low + count)`.
fn product(low: usize, count: usize) -> BigUint {
    match count {
        0 => 1u8.into(),
        1 => (low + 1).into(),
        _ => product(low, count / 2) * product(low + count / 2, count - count / 2),
    }
}

/// The value of `digits`, in units of the last one, when `below` more digits follow them.
fn join(digits: &[usize], below: usize) -> BigUint {
    if digits.len() < 2 {
        return digits.first().copied().unwrap_or(0).into();
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    join(high, below + low.len()) * product(below, low.len()) + join(low, below)
}

/// The inverse of [`join`].
fn split(value: &BigUint, digits: &mut [usize], below: usize) {
    if digits.len() < 2 {
        return digits.fill(value.try_into().expect("a digit is less than its radix"));
    }
    let (high, low) = digits.split_at_mut(digits.len() / 2);
    let unit = product(below, low.len());
    let quotient = value / &unit;
    split(&(value - &quotient * unit), low, below);
    split(&quotient, high, below + low.len());
}
