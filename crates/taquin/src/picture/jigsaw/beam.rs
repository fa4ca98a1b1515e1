//! A beam search for the arrangements whose seams fit best.

use super::Jigsaw;

/// About how many partial arrangements one search may try.
const WORK: usize = 1_000_000;
const MAX_WIDTH: usize = 2000;

#[derive(Clone)]
struct Partial {
    cost: f32,
    /// By place, the cell whose tile is put there.
    cells: Vec<u8>,
    used: u128,
}

/// The best arrangements found by filling the places in this order.
pub fn search(jigsaw: &Jigsaw, order: &[usize]) -> Vec<Vec<u8>> {
    let count = order.len();
    let width = (WORK / (count * count)).min(MAX_WIDTH);
    let mut beam = vec![Partial { cost: 0.0, cells: vec![0; count], used: 0 }];
    for (filled, &place) in order.iter().enumerate() {
        let is_filled = |other: usize| other == place || order[..filled].contains(&other);
        let joints = jigsaw.joints.iter().filter(|joint| {
            joint.places.contains(&place) && joint.places.into_iter().all(is_filled)
        });
        let joints = Vec::from_iter(joints);
        let mut children = Vec::new();
        for (parent, partial) in beam.iter_mut().enumerate() {
            for cell in (0..count as u8).filter(|&cell| partial.used >> cell & 1 == 0) {
                partial.cells[place] = cell;
                let seams: f32 =
                    joints.iter().map(|joint| jigsaw.seam_cost(joint, &partial.cells)).sum();
                children.push((partial.cost + seams + jigsaw.tile_cost(place, cell), parent, cell));
            }
        }
        if children.len() > width {
            children.select_nth_unstable_by(width, |a, b| a.0.total_cmp(&b.0));
            children.truncate(width);
        }
        let child = |&(cost, parent, cell): &(f32, usize, u8)| {
            let mut cells = beam[parent].cells.clone();
            cells[place] = cell;
            Partial { cost, cells, used: beam[parent].used | 1 << cell }
        };
        beam = children.iter().map(child).collect();
    }
    beam.into_iter().map(|partial| partial.cells).collect()
}
