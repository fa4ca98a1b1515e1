//! Connected regions of a grey image, on either side of a threshold.

/// A region's bounds, without `right` and `bottom` themselves.
#[derive(Clone, Copy, Debug)]
pub struct Blob {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
    pub area: u32,
    /// Whether it lies above the threshold.
    pub is_bright: bool,
}

impl Blob {
    pub fn width(&self) -> f32 {
        (self.right - self.left) as f32
    }

    pub fn height(&self) -> f32 {
        (self.bottom - self.top) as f32
    }

    pub fn centre(&self) -> [f32; 2] {
        [self.left + self.right, self.top + self.bottom].map(|sum| sum as f32 / 2.0)
    }

    pub fn joined(&self, other: &Blob) -> Blob {
        Blob {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
            area: self.area + other.area,
            is_bright: self.is_bright,
        }
    }
}

/// Joins each run of pixels in a row to the runs of its kind that it touches in the row above.
pub fn blobs(greys: &[u8], width: usize, threshold: u8) -> Vec<Blob> {
    let mut forest = Forest::default();
    let mut above: Vec<(Blob, usize)> = Vec::new();
    for (top, row) in (0..).zip(greys.chunks(width)) {
        let mut runs = Vec::with_capacity(above.len());
        let (mut left, mut first) = (0, 0);
        for pixels in row.chunk_by(|&a, &b| (a > threshold) == (b > threshold)) {
            let (area, is_bright) = (pixels.len() as u32, pixels[0] > threshold);
            let run = Blob { left, top, right: left + area, bottom: top + 1, area, is_bright };
            first += above[first..].iter().take_while(|(other, _)| other.right < left).count();
            let touching = above[first..].iter().take_while(|(other, _)| other.left <= run.right);
            let alike = touching.filter(|(other, _)| other.is_bright == is_bright);
            runs.push((run, forest.add(run, alike.map(|&(_, node)| node))));
            left = run.right;
        }
        above = runs;
    }
    let roots = forest.nodes.iter().enumerate().filter(|&(node, &(parent, _))| node == parent);
    roots.map(|(_, &(_, blob))| blob).collect()
}

/// Disjoint sets. Each node has its parent, and a root has its whole set's blob.
#[derive(Default)]
struct Forest {
    nodes: Vec<(usize, Blob)>,
}

impl Forest {
    /// Unites a run with these nodes' sets, and returns the root.
    fn add(&mut self, run: Blob, mut others: impl Iterator<Item = usize>) -> usize {
        let Some(root) = others.next().map(|node| self.root(node)) else {
            self.nodes.push((self.nodes.len(), run));
            return self.nodes.len() - 1;
        };
        let mut blob = self.nodes[root].1.joined(&run);
        for other in others {
            let other = self.root(other);
            if other != root {
                blob = blob.joined(&self.nodes[other].1);
                self.nodes[other].0 = root;
            }
        }
        self.nodes[root].1 = blob;
        root
    }

    fn root(&mut self, mut node: usize) -> usize {
        while self.nodes[node].0 != node {
            self.nodes[node].0 = self.nodes[self.nodes[node].0].0;
            node = self.nodes[node].0;
        }
        node
    }
}
