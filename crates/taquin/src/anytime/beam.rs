//! Beam search: a breadth-first search that keeps only the most promising nodes of each layer.

use crate::{Move, platform::threads};

/// Below this many nodes a thread, starting the thread costs more than it saves.
const NODES_PER_THREAD: usize = 2048;
/// The cut-off between kept and dropped children is found among about this many of them.
const SAMPLE: usize = 512;

/// The states that a beam walks over, and how promising each is.
pub(super) trait Landscape: Sync {
    type Node: Copy + Send + Sync;

    /// Rates each move from `node` without making it: a score, lower being better, and a hash of
    /// the state that it reaches. It may leave notes in the node for [`Landscape::slide`].
    fn rate(&self, node: &mut Self::Node, each: impl FnMut(Move, i32, u32));

    /// Makes a move that was rated.
    fn slide(&self, node: &mut Self::Node, step: Move);
}

/// The place of a node's parent in the layer before, and the move from there.
#[derive(Clone, Copy, Default)]
struct Link(u32);

impl Link {
    fn new(parent: usize, step: Move) -> Link {
        Link((parent as u32) << 2 | step as u32)
    }

    fn parent(self) -> usize {
        self.0 as usize >> 2
    }

    fn step(self) -> Move {
        Move::ALL[self.0 as usize & 3]
    }
}

/// A child that is rated but not yet made.
#[derive(Clone, Copy, Default)]
struct Candidate {
    /// The score, then the hash, which breaks ties.
    key: i64,
    link: Link,
}

/// A beam. Its buffers are reused from one search to the next.
pub(super) struct Beam<Node> {
    nodes: Vec<Node>,
    spare: Vec<Node>,
    /// The children of `nodes`, in one list for each thread.
    candidates: Vec<Vec<Candidate>>,
    chosen: Vec<Candidate>,
    sample: Vec<i64>,
    /// The hashes of recent nodes. A newer one overwrites an older one.
    seen: Vec<u32>,
    /// The links of every layer, and where each layer starts among them.
    trail: Vec<Link>,
    layers: Vec<usize>,
}

impl<Node: Copy + Send + Sync> Beam<Node> {
    pub fn new() -> Self {
        Beam {
            nodes: Vec::new(),
            spare: Vec::new(),
            candidates: vec![Vec::new()],
            chosen: Vec::new(),
            sample: Vec::new(),
            seen: Vec::new(),
            trail: Vec::new(),
            layers: Vec::new(),
        }
    }

    /// The memory that each unit of width takes, in a beam of up to `depth` layers.
    pub fn bytes_per_width(depth: usize) -> usize {
        // Vectors hold up to twice what they need, but the spare part is never touched.
        let buffers = 2 * size_of::<Node>() + 6 * size_of::<Candidate>() + size_of::<[u32; 8]>();
        (buffers + depth.min(1 << 16) * size_of::<Link>()) * 5 / 4
    }

    /// Starts a search of about `width` nodes a layer.
    pub fn start(&mut self, land: &impl Landscape<Node = Node>, root: Node, width: usize) {
        self.trail.clear();
        self.layers.clear();
        self.seen.clear();
        self.seen.resize((4 * width).next_power_of_two().max(1024), 0);
        self.nodes.clear();
        self.nodes.push(root);
        self.candidates.iter_mut().for_each(Vec::clear);
        rate(land, &mut self.nodes[0], 0, &mut self.candidates[0]);
    }

    /// The number of moves from the root to the children that are now rated.
    pub fn depth(&self) -> usize {
        self.layers.len() + 1
    }

    /// The nodes whose children are now rated.
    pub fn layer(&self) -> &[Node] {
        &self.nodes[..if self.layers.is_empty() { 1 } else { self.chosen.len() }]
    }

    /// The number of children that are now rated. With none, the search is over.
    pub fn children(&self) -> usize {
        self.candidates.iter().map(Vec::len).sum()
    }

    /// Makes about `width` of the best children, and rates theirs. The result does not depend on
    /// the number of threads.
    pub fn advance(&mut self, land: &impl Landscape<Node = Node>, width: usize, threads: usize) {
        self.choose(width);
        self.layers.push(self.trail.len());
        self.trail.extend(self.chosen.iter().map(|chosen| chosen.link));
        let count = self.chosen.len();
        if self.spare.len() < count {
            self.spare.resize(count, self.nodes[0]);
        }
        let threads = threads.min(count / NODES_PER_THREAD).max(1);
        self.candidates.resize_with(threads.max(self.candidates.len()), Vec::new);
        self.candidates.iter_mut().for_each(Vec::clear);
        let share = count.div_ceil(threads).max(1);
        let parts = self.spare[..count].chunks_mut(share).zip(&mut self.candidates).enumerate();
        threads::for_each(threads, parts, |(part, (nodes, list))| {
            // The lists' lengths share a cache line, so each thread fills a list of its own.
            let mut children = std::mem::take(list);
            for (index, node) in (part * share..).zip(nodes) {
                let link = self.chosen[index].link;
                *node = self.nodes[link.parent()];
                land.slide(node, link.step());
                rate(land, node, index, &mut children);
            }
            *list = children;
        });
        std::mem::swap(&mut self.nodes, &mut self.spare);
    }

    /// Fills `chosen` with the best children that have not been seen before.
    fn choose(&mut self, width: usize) {
        let children = self.children();
        let mut cut_off = i64::MAX;
        if children > width {
            let stride = children.div_ceil(SAMPLE);
            let sampled = self.candidates.iter().flatten().step_by(stride);
            self.sample.clear();
            self.sample.extend(sampled.map(|child| child.key));
            cut_off = *self.sample.select_nth_unstable((width - 1) / stride).1;
        }
        // Both filters copy first and count afterwards, as a branch would be mispredicted.
        self.chosen.resize(children, Candidate::default());
        let mut good = 0;
        for list in &self.candidates {
            for &child in list {
                self.chosen[good] = child;
                good += usize::from(child.key <= cut_off);
            }
        }
        let (mut fresh, shift) = (0, 64 - self.seen.len().ilog2());
        for index in 0..good {
            let child = self.chosen[index];
            let slot = (child.key as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> shift;
            let before = std::mem::replace(&mut self.seen[slot as usize], child.key as u32);
            self.chosen[fresh] = child;
            fresh += usize::from(before != child.key as u32);
        }
        self.chosen.truncate(fresh);
    }

    /// The score of the best child, and the moves that lead to it.
    pub fn best(&self) -> Option<(i32, impl FnOnce() -> Vec<Move>)> {
        let best = *self.candidates.iter().flatten().min_by_key(|child| child.key)?;
        let moves = move || {
            let (mut link, mut moves) = (best.link, vec![best.link.step(); self.depth()]);
            for (step, layer) in moves.iter_mut().zip(&self.layers).rev() {
                link = self.trail[layer + link.parent()];
                *step = link.step();
            }
            moves
        };
        Some(((best.key >> 32) as i32, moves))
    }
}

#[inline(always)]
fn rate<L: Landscape>(land: &L, node: &mut L::Node, index: usize, children: &mut Vec<Candidate>) {
    land.rate(node, |step, score, hash| {
        let key = i64::from(score) << 32 | i64::from(hash);
        children.push(Candidate { key, link: Link::new(index, step) });
    });
}

/// The moves whose bits are set.
pub(super) fn moves_in(mut bits: u8) -> impl Iterator<Item = Move> {
    std::iter::from_fn(move || {
        let step = *Move::ALL.get(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(step)
    })
}

/// Scrambles a number, to make hashes from.
pub(super) fn scramble(number: usize) -> u32 {
    let mixed = (number as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    ((mixed ^ mixed >> 32).wrapping_mul(0x94d0_49bb_1331_11eb) >> 32) as u32
}
