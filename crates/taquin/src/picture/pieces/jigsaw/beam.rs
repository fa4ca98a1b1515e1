//! A beam search that fills the places one at a time.

use super::costs::{Costs, Joint};

/// The most partial arrangements that a beam keeps.
const MAX_WIDTH: usize = 1000;

struct Partial {
    cost: f32,
    arrangement: Vec<u8>,
    /// A bit for each cell.
    used: u128,
}

/// The best ways to fill the empty places of `start`, in this order. It tries about `work` partial
/// arrangements.
pub fn complete(costs: &Costs, start: &[Option<u8>], order: &[usize], work: usize) -> Vec<Vec<u8>> {
    let mut is_filled = Vec::from_iter(start.iter().map(Option::is_some));
    let empty = Vec::from_iter(order.iter().copied().filter(|&place| !is_filled[place]));
    let width = (work / empty.len().pow(2)).clamp(1, MAX_WIDTH);
    let arrangement = start.iter().map(|cell| cell.unwrap_or_default()).collect();
    let used = start.iter().flatten().map(|cell| 1 << cell).sum();
    let mut beam = vec![Partial { cost: 0.0, arrangement, used }];
    for (index, &place) in empty.iter().enumerate() {
        is_filled[place] = true;
        let is_closed_now = |joint: &&Joint| {
            joint.places.contains(&place) && joint.places.iter().all(|&end| is_filled[end])
        };
        let joints = Vec::from_iter(costs.joints.iter().filter(is_closed_now));
        let mut children = Vec::new();
        for (parent, Partial { cost, arrangement, used }) in beam.iter_mut().enumerate() {
            let must_miss = index + 1 == empty.len() && *used >> costs.missing & 1 == 0;
            let first = if must_miss { costs.missing } else { 0 };
            for cell in (first..=costs.missing).filter(|&cell| *used >> cell & 1 == 0) {
                arrangement[place] = cell;
                let seams: f32 = joints.iter().map(|joint| costs.of_seam(joint, arrangement)).sum();
                children.push((*cost + seams + costs.of_tile(place, cell), parent, cell));
            }
        }
        if children.len() > width {
            children.select_nth_unstable_by(width, |a, b| a.0.total_cmp(&b.0));
            children.truncate(width);
        }
        let child = |&(cost, parent, cell): &(f32, usize, u8)| {
            let mut arrangement = beam[parent].arrangement.clone();
            arrangement[place] = cell;
            Partial { cost, arrangement, used: beam[parent].used | 1 << cell }
        };
        beam = children.iter().map(child).collect();
    }
    beam.into_iter().map(|partial| partial.arrangement).collect()
}
