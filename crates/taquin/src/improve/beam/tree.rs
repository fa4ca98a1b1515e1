//! The nodes that a beam has kept, layer by layer, and the choice of the next layer.

use super::{OutOfMemory, make_room};
use crate::{Move, Slide};

/// The cut-off between kept and dropped children is found among about this many of them.
const SAMPLE: usize = 512;

/// Among so few, comparing each with all is quicker than selecting, whose branches are mispredicted.
const FEW: usize = 32;

/// A link has room for the places of so many nodes.
const MAX_LAYER: usize = 1 << (u32::BITS - Link::SLIDE_BITS);

/// The place of a node's parent in the layer before, and the slide from there.
#[derive(Clone, Copy, Default)]
pub struct Link(u32);

impl Link {
    const MOVE_BITS: u32 = 2;
    const SLIDE_BITS: u32 = Link::MOVE_BITS + u8::BITS;

    fn new(parent: usize, Slide { step, tiles }: Slide) -> Link {
        Link((parent as u32) << Link::SLIDE_BITS | (tiles as u32) << Link::MOVE_BITS | step as u32)
    }

    pub fn parent(self) -> usize {
        (self.0 >> Link::SLIDE_BITS) as usize
    }

    pub fn step(self) -> Move {
        Move::ALL[self.0 as usize % Move::ALL.len()]
    }

    pub fn slide(self) -> Slide {
        Slide { step: self.step(), tiles: usize::from((self.0 >> Link::MOVE_BITS) as u8) }
    }
}

/// A child that is rated but not yet made.
#[derive(Clone, Copy, Default)]
pub struct Candidate {
    /// The score, then the hash, which breaks ties.
    key: i64,
    pub link: Link,
}

impl Candidate {
    #[inline(always)]
    pub fn new(parent: usize, slide: Slide, score: i32, hash: u32) -> Candidate {
        let key = i64::from(score) << u32::BITS | i64::from(hash);
        Candidate { key, link: Link::new(parent, slide) }
    }

    /// Lower is better.
    pub fn score(self) -> i32 {
        (self.key >> u32::BITS) as i32
    }

    pub fn hash(self) -> u32 {
        self.key as u32
    }
}

/// A beam's search tree. Each layer is in the order of its parents, so in depth-first order.
#[derive(Default)]
pub struct Tree {
    /// The children of the last layer, in one list for each thread.
    pub candidates: Vec<Vec<Candidate>>,
    /// The last layer.
    pub chosen: Vec<Candidate>,
    /// The links of every layer below the root, and where each layer starts among them.
    pub links: Vec<Link>,
    pub layer_starts: Vec<usize>,
    sample: Vec<i64>,
    /// The hashes of recent nodes. A newer one overwrites an older one.
    seen: Vec<u32>,
}

impl Tree {
    /// The memory that each unit of width takes, in a tree of up to `depth` layers whose nodes
    /// have up to `branching` children.
    pub fn bytes_per_width(depth: usize, branching: usize) -> usize {
        (2 * branching + 1) * size_of::<Candidate>()
            + size_of::<[u32; 8]>()
            + depth * size_of::<Link>()
    }

    /// Empties the tree, for a search of about `width` nodes a layer.
    pub fn restart(&mut self, width: usize) -> Result<(), OutOfMemory> {
        self.links.clear();
        self.layer_starts.clear();
        self.clear_candidates(1, 0)?;
        let slots = (4 * width).next_power_of_two().max(1024);
        self.seen.clear();
        make_room(&mut self.seen, slots)?;
        self.seen.resize(slots, 0);
        Ok(())
    }

    /// The number of moves from the root to the candidates.
    pub fn depth(&self) -> usize {
        self.layer_starts.len() + 1
    }

    /// The number of candidates. With none, the search is over.
    pub fn children(&self) -> usize {
        self.candidates.iter().map(Vec::len).sum()
    }

    /// Leaves `lists` empty lists, each with room for so many children.
    pub fn clear_candidates(&mut self, lists: usize, children: usize) -> Result<(), OutOfMemory> {
        self.candidates.resize_with(lists, Vec::new);
        for list in &mut self.candidates {
            list.clear();
            make_room(list, children)?;
        }
        Ok(())
    }

    /// Makes a layer of about `width` of the best candidates that have not been seen before.
    #[inline(always)]
    pub fn add_layer(&mut self, width: usize) -> Result<(), OutOfMemory> {
        let children = self.children();
        let cut_off = if children > width { self.cut_off(width) } else { i64::MAX };
        make_room(&mut self.chosen, children)?;
        self.chosen.resize(children, Candidate::default());
        // Both filters copy first and count afterwards, as a branch would be mispredicted.
        let mut good = 0;
        for list in &self.candidates {
            for &child in list {
                self.chosen[good] = child;
                good += usize::from(child.key <= cut_off);
            }
        }
        let mut fresh = 0;
        let shift = u64::BITS - self.seen.len().ilog2();
        for index in 0..good {
            let child = self.chosen[index];
            let slot = (child.key as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> shift;
            let before = std::mem::replace(&mut self.seen[slot as usize], child.hash());
            self.chosen[fresh] = child;
            fresh += usize::from(before != child.hash());
        }
        self.chosen.truncate(fresh.min(MAX_LAYER));
        self.links.try_reserve(self.chosen.len())?;
        self.layer_starts.push(self.links.len());
        self.links.extend(self.chosen.iter().map(|chosen| chosen.link));
        Ok(())
    }

    /// The key that about `width` of the candidates do not exceed.
    #[inline(always)]
    fn cut_off(&mut self, width: usize) -> i64 {
        if let [list] = &self.candidates[..]
            && list.len() <= FEW
        {
            let rank = |key| list.iter().filter(|other| other.key < key).count();
            let kept =
                list.iter().map(|child| if rank(child.key) < width { child.key } else { i64::MIN });
            return kept.max().unwrap_or(i64::MAX);
        }
        let stride = self.children().div_ceil(SAMPLE);
        self.sample.clear();
        if let [list] = &self.candidates[..] {
            // The same sample, several times as fast.
            self.sample.extend(list.iter().step_by(stride).map(|child| child.key));
        } else {
            let sampled = self.candidates.iter().flatten().step_by(stride);
            self.sample.extend(sampled.map(|child| child.key));
        }
        *self.sample.select_nth_unstable((width - 1) / stride).1
    }

    pub fn best(&self) -> Option<Candidate> {
        self.candidates.iter().flatten().min_by_key(|child| child.key).copied()
    }

    /// The moves from the root to a candidate.
    pub fn moves_to(&self, candidate: Candidate) -> Vec<Move> {
        self.moves_to_earlier(candidate, self.depth())
    }

    /// The moves from the root to what was a candidate when the tree had this depth.
    pub fn moves_to_earlier(&self, candidate: Candidate, depth: usize) -> Vec<Move> {
        let mut link = candidate.link;
        let mut moves = Vec::with_capacity(depth);
        moves.extend(link.slide().moves());
        for start in self.layer_starts[..depth - 1].iter().rev() {
            link = self.links[start + link.parent()];
            moves.extend(link.slide().moves());
        }
        moves.reverse();
        moves
    }
}
