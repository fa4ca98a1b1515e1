//! A tidy tree: subtrees stand as close as their outlines allow, with each parent over the middle.

use taquin_api::classic::Tree;

/// The leftmost and rightmost column at each depth.
type Outline = Vec<(f64, f64)>;

/// Each node's column, from 0. Several trees stand side by side.
pub fn columns(tree: &Tree) -> Vec<f64> {
    // At first each column is relative to the parent's. Children come after their parents.
    let mut columns = vec![0.0; tree.nodes.len()];
    let mut outlines = vec![Outline::new(); tree.nodes.len()];
    for (index, node) in tree.nodes.iter().enumerate().rev() {
        let below = pack(&node.children, &mut outlines, &mut columns);
        let middle = node.children.last().map_or(0.0, |&last| columns[last] / 2.0);
        node.children.iter().for_each(|&child| columns[child] -= middle);
        let below = below.into_iter().map(|(left, right)| (left - middle, right - middle));
        outlines[index] = [(0.0, 0.0)].into_iter().chain(below).collect();
    }
    let mut free = 0.0;
    for (index, node) in tree.nodes.iter().enumerate() {
        if let Some(parent) = node.parent {
            columns[index] += columns[parent];
        } else {
            let left = outlines[index].iter().map(|span| span.0).fold(0.0, f64::min);
            let right = outlines[index].iter().map(|span| span.1).fold(0.0, f64::max);
            columns[index] = free - left;
            free += right - left + 1.5;
        }
    }
    columns
}

/// Places `siblings` from column 0 rightwards, and returns their common outline.
fn pack(siblings: &[usize], outlines: &mut [Outline], columns: &mut [f64]) -> Outline {
    let mut common = Outline::new();
    for &sibling in siblings {
        let outline = std::mem::take(&mut outlines[sibling]);
        let gaps = common.iter().zip(&outline).map(|(before, own)| before.1 - own.0 + 1.0);
        let column = gaps.fold(0.0, f64::max);
        columns[sibling] = column;
        for (depth, (left, right)) in outline.into_iter().enumerate() {
            match common.get_mut(depth) {
                Some(span) => span.1 = right + column,
                None => common.push((left + column, right + column)),
            }
        }
    }
    common
}
