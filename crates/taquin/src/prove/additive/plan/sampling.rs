//! Estimates the size of a tree from a sample of it (stochastic enumeration).
//!
//! It goes down layer by layer. Each is thinned to a fixed width, and a node that is kept stands
//! for those that were dropped. Nodes with more slack have larger subtrees, so more of them are kept.

use crate::{
    prove::additive::{
        kernel::{MAX_BATCH, TreeExpander, TreeNode},
        tree::AdditiveTree,
    },
    search::SearchContext,
    tables::additive::Branch,
};

/// How many times as large a subtree is for each further move of slack.
const GROWTH: f64 = 2.3;

/// Some of a tree's nodes, which stand for all.
pub(in crate::prove) struct Sample {
    /// About how many nodes the tree has. A limit cuts the count short.
    pub size: f64,
    /// The way to each node from the root, which is the first.
    branches: Vec<Branch>,
    /// How many of the tree's nodes each stands for.
    weights: Vec<f64>,
}

/// The sampled nodes at one depth.
#[derive(Default)]
struct Layer {
    nodes: Vec<TreeNode>,
    weights: Vec<f64>,
    /// Their parents' numbers in the sample.
    parents: Vec<u32>,
}

impl Sample {
    pub fn new(tree: &AdditiveTree, width: usize, context: &SearchContext) -> Sample {
        let mut expander = TreeExpander::new(tree);
        let mut layer =
            Layer { nodes: vec![expander.root()], weights: vec![1.0], parents: vec![0] };
        let mut next = Layer::default();
        let mut sample = Sample { size: 1.0, branches: Vec::new(), weights: Vec::new() };
        while !layer.nodes.is_empty() && !context.must_stop() {
            let mut first = sample.branches.len();
            let branch = |(node, &parent): (&TreeNode, _)| Branch { parent, blank: node.blank() };
            sample.branches.extend(layer.nodes.iter().zip(&layer.parents).map(branch));
            sample.weights.extend(&layer.weights);
            let batches = layer.nodes.chunks(MAX_BATCH).zip(layer.weights.chunks(MAX_BATCH));
            for (nodes, weights) in batches {
                let generated = expander.expand(nodes);
                context.count(generated);
                sample.size += generated as f64 * weights.iter().sum::<f64>() / nodes.len() as f64;
                expander.push_children(&mut next.nodes);
                next.weights.extend(expander.origins().map(|(parent, _)| weights[parent]));
                next.parents.extend(expander.origins().map(|(parent, _)| (first + parent) as u32));
                first += nodes.len();
            }
            layer.sample(&mut next, width, |node| relative_size(&expander, node));
        }
        sample
    }

    /// The ways to about `count` nodes that each stand for as many of the tree's, and the numbers
    /// of the branches at which they end.
    pub fn typical_paths(&self, count: usize) -> (Vec<Branch>, Vec<usize>) {
        let interval = self.weights.iter().sum::<f64>() / count as f64;
        let mut accumulated = interval / 2.0;
        let mut ends = Vec::new();
        let mut is_needed = vec![false; self.branches.len()];
        for (number, weight) in self.weights.iter().enumerate().rev() {
            accumulated += weight;
            while accumulated >= interval {
                accumulated -= interval;
                is_needed[number] = true;
                ends.push(number);
            }
            is_needed[self.branches[number].parent as usize] |= is_needed[number];
        }
        let mut branches = Vec::new();
        let mut numbers = vec![0; self.branches.len()];
        for (number, &branch) in self.branches.iter().enumerate().filter(|it| is_needed[it.0]) {
            numbers[number] = branches.len();
            branches.push(Branch { parent: numbers[branch.parent as usize] as u32, ..branch });
        }
        (branches, ends.into_iter().map(|end| numbers[end]).collect())
    }
}

/// A guess at the size of a node's subtree, compared with others at its depth.
pub(in crate::prove) fn relative_size(expander: &TreeExpander, node: &TreeNode) -> f64 {
    GROWTH.powi(expander.slack(node))
}

impl Layer {
    /// Becomes a sample of about `width` nodes of `whole`, which it empties. A node's chance is in
    /// proportion to its weight and to the `subtree_size` expected of it.
    fn sample(&mut self, whole: &mut Layer, width: usize, subtree_size: impl Fn(&TreeNode) -> f64) {
        let weighted = || whole.nodes.iter().zip(&whole.weights);
        let importances: Vec<_> =
            weighted().map(|(node, weight)| weight * subtree_size(node)).collect();
        let keeps_all = importances.len() <= width;
        let interval = importances.iter().sum::<f64>() / width as f64;
        self.clear();
        // Systematic sampling, which has less variance than random sampling.
        let mut accumulated = 0.5;
        for (((node, weight), importance), &parent) in
            weighted().zip(importances).zip(&whole.parents)
        {
            let chance = if keeps_all { 1.0 } else { (importance / interval).min(1.0) };
            accumulated += chance;
            if accumulated >= 1.0 {
                accumulated -= 1.0;
                self.nodes.push(*node);
                self.weights.push(weight / chance);
                self.parents.push(parent);
            }
        }
        whole.clear();
    }

    fn clear(&mut self) {
        self.nodes.clear();
        self.weights.clear();
        self.parents.clear();
    }
}
