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

/// The most items whose every rank fits in a `u64`.
pub const MAX_SMALL: usize = 20;

/// The rank of a permutation of `0..n`, for `n` up to [`MAX_SMALL`]. It allocates nothing.
///
/// Any other list gives a meaningless number or a panic.
///
/// ```
/// assert_eq!(taquin::rank::rank_small(&[1u8, 2, 3, 4, 5, 6, 7, 8, 0]), 46233);
/// ```
pub fn rank_small<T: Copy + Into<u32>>(permutation: &[T]) -> u64 {
    let (mut rank, mut unused) = (0, u32::MAX);
    for (&item, radix) in permutation.iter().zip((1..=permutation.len() as u64).rev()) {
        let bit = 1 << item.into();
        rank = rank * radix + u64::from((unused & (bit - 1)).count_ones());
        unused ^= bit;
    }
    rank
}

/// Fills `permutation` with the order of `0..n` whose rank is `rank` modulo `n!`.
///
/// # Panics
///
/// If it is longer than [`MAX_SMALL`].
pub fn unrank_small<T: From<u8>>(mut rank: u64, permutation: &mut [T]) {
    let mut digits = [0; MAX_SMALL];
    for (digit, radix) in digits[..permutation.len()].iter_mut().rev().zip(1..) {
        (*digit, rank) = (rank % radix, rank / radix);
    }
    let mut unused = u32::MAX;
    for (item, digit) in permutation.iter_mut().zip(digits) {
        let next = (0..digit).fold(unused, |rest, _| rest & (rest - 1)).trailing_zeros();
        unused ^= 1 << next;
        *item = T::from(next as u8);
    }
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
