/// A priority queue that yields the least `f` first, then the least `h`, then the newest.
///
/// The values are few, so a stack for each pair beats a binary heap. Breaking ties by `h` makes a
/// search dive for the goal, rather than widen, when many nodes look equally good.
pub(in crate::classic) struct Frontier<N> {
    /// In descending order of `f`.
    layers: Vec<Layer<N>>,
    len: usize,
}

struct Layer<N> {
    f: u64,
    by_h: Vec<Vec<N>>,
    /// The stacks before this one are empty.
    least_h: usize,
}

/// Greater estimates share the last stack.
const MAX_H: u32 = 127;

impl<N> Frontier<N> {
    pub fn new() -> Self {
        Frontier { layers: Vec::new(), len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The most memory that it takes beyond its nodes.
    pub fn overhead(&self) -> usize {
        self.layers.len() * 2 * MAX_H as usize * size_of::<Vec<N>>()
    }

    #[inline(always)]
    pub fn push(&mut self, f: u64, h: u32, node: N) {
        let index = self.layers.partition_point(|layer| layer.f > f);
        let h = h.min(MAX_H) as usize;
        if self.layers.get(index).is_none_or(|layer| layer.f != f) {
            self.layers.insert(index, Layer { f, by_h: Vec::new(), least_h: h });
        }
        let layer = &mut self.layers[index];
        if layer.by_h.len() <= h {
            layer.by_h.resize_with(h + 1, Vec::new);
        }
        layer.by_h[h].push(node);
        layer.least_h = layer.least_h.min(h);
        self.len += 1;
    }

    /// The first node, with its `f`.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u64, N)> {
        loop {
            let layer = self.layers.last_mut()?;
            match layer.by_h.get_mut(layer.least_h).map(Vec::pop) {
                Some(Some(node)) => {
                    self.len -= 1;
                    return Some((layer.f, node));
                }
                Some(None) => layer.least_h += 1,
                None => drop(self.layers.pop()),
            }
        }
    }
}
