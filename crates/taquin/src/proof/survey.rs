//! Estimates the size of a leg from a sample of it (stochastic enumeration).
//!
//! It goes down layer by layer. Each is thinned to a fixed width, and a node that is kept stands
//! for those that were dropped. Nodes with more slack have larger subtrees, so more of them are kept.

use super::{columns::MAX_BATCH, nodes::Node, walker::Walker};
use crate::search::SearchContext;

/// How many times as large a subtree is for each further move of slack.
const GROWTH: f64 = 2.3;

/// About how many nodes the walker's leg has. A limit cuts the count short.
pub(super) fn size(walker: &mut Walker, width: usize, context: &SearchContext) -> f64 {
    let leg = walker.leg();
    let (mut nodes, mut weights, mut size) = (vec![leg.root.clone()], vec![1.0], 1.0);
    while !nodes.is_empty() && !context.must_stop() {
        let mut layer: Vec<(Node, f64, f64)> = Vec::with_capacity(2 * nodes.len());
        for (nodes, weights) in nodes.chunks(MAX_BATCH).zip(weights.chunks(MAX_BATCH)) {
            let before = walker.count();
            layer.extend(walker.children_of_each(nodes).map(|(parent, child)| {
                let promise = weights[parent] * GROWTH.powi(leg.slack(&child));
                (child, weights[parent], promise)
            }));
            let mean_weight = weights.iter().sum::<f64>() / weights.len() as f64;
            size += (walker.count() - before) as f64 * mean_weight;
        }
        let total: f64 = layer.iter().map(|&(.., promise)| promise).sum();
        let stride = if layer.len() > width { total / width as f64 } else { 0.0 };
        // Keeping one node for each stride of promise varies less than drawing lots would.
        let mut due = 0.5;
        let kept = layer.into_iter().filter_map(|(node, weight, promise)| {
            let chance = (promise / stride).min(1.0);
            due += chance;
            (due >= 1.0).then(|| {
                due -= 1.0;
                (node, weight / chance)
            })
        });
        (nodes, weights) = kept.unzip();
        context.count(walker.take_count());
    }
    size
}
