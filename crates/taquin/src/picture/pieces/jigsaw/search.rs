//! Looks for the arrangements that cost least.

use std::collections::BTreeMap;

use super::{beam::complete, costs::Costs};
use crate::picture::cheapest;

/// About how many partial arrangements a beam may try, when it starts from nothing and when it
/// only mends an arrangement.
const WORK: usize = 1_000_000;
const MENDING_WORK: usize = 10_000;
/// The most rounds of mending, and the most rows or columns by which one shifts the picture.
const ROUNDS: usize = 5;
const MAX_SHIFT: isize = 2;

/// The likely arrangements, each once and with its cost.
pub fn arrangements(costs: &Costs) -> Vec<(f32, Vec<u8>)> {
    let cells = costs.size.cells();
    let mut found = BTreeMap::new();
    let mut add = |arrangements: Vec<Vec<u8>>| {
        for arrangement in arrangements {
            found.entry(arrangement).or_insert_with_key(|arrangement| costs.of(arrangement));
        }
        cheapest(&found, |&(_, &cost)| cost).0.clone()
    };
    // A beam that starts in a plain corner goes astray, so one starts in each.
    let from_corner = |order: &Vec<usize>| complete(costs, &vec![None; cells], order, WORK);
    let orders = orders(costs);
    let mut best = add(orders.iter().flat_map(from_corner).collect());
    for _ in 0..ROUNDS {
        let mut rivals = swaps(costs, &best);
        for down in -MAX_SHIFT..=MAX_SHIFT {
            for right in -MAX_SHIFT..=MAX_SHIFT {
                // The gap is filled outwards from what was kept.
                let order = &orders[usize::from(down > 0) * 2 + usize::from(right > 0)];
                rivals.extend(complete(
                    costs,
                    &shifted(costs, &best, down, right),
                    order,
                    MENDING_WORK,
                ));
            }
        }
        let mended = add(rivals);
        if mended == best {
            break;
        }
        best = mended;
    }
    found.into_iter().map(|(arrangement, cost)| (cost, arrangement)).collect()
}

/// The places from the top left, top right, bottom left and bottom right, by rows or by columns.
fn orders(costs: &Costs) -> [Vec<usize>; 4] {
    [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|(down, right)| {
        let mut order = Vec::from_iter(0..costs.size.cells());
        order.sort_by_key(|&place| {
            let (row, column) = costs.size.row_column(place);
            let (row, column) = (down * row as i32, right * column as i32);
            if down == right { (row, column) } else { (column, row) }
        });
        order
    })
}

/// What stays on the board when the picture is moved. The commonest mistake is a picture that is
/// rightly joined but off centre, with the rest of it wrapped round.
fn shifted(costs: &Costs, arrangement: &[u8], down: isize, right: isize) -> Vec<Option<u8>> {
    let size = costs.size;
    let kept = |place: usize| {
        let (row, column) = size.row_column(place);
        let row = row.checked_add_signed(-down).filter(|&row| row < size.height())?;
        let column = column.checked_add_signed(-right).filter(|&column| column < size.width())?;
        let source = row * size.width() + column;
        // The likeliest home is left open for the missing piece.
        let is_free = costs.of_tile(place, costs.missing) == 0.0 && (down, right) != (0, 0);
        Some(arrangement[source]).filter(|&cell| cell != costs.missing && !is_free)
    };
    (0..size.cells()).map(kept).collect()
}

/// Every arrangement that differs in two places, or in which cell is the blank.
fn swaps(costs: &Costs, arrangement: &[u8]) -> Vec<Vec<u8>> {
    let (blank, home) = costs.blank(arrangement);
    let mut swaps = Vec::new();
    for second in 0..arrangement.len() {
        if second != home {
            swaps.push([&arrangement[..second], &[blank], &arrangement[second + 1..]].concat());
        }
        for first in 0..second {
            let mut swapped = arrangement.to_vec();
            swapped.swap(first, second);
            swaps.push(swapped);
        }
    }
    swaps
}
