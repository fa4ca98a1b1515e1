//! The cells that the blank must still visit, kept in one piece.
//!
//! They are the unfinished cells, those that tiles must cross, and bridges that join them: roughly a
//! Steiner tree.
//! Counting them makes a beam pay at once for the way back to any tile that it leaves behind.

use super::grid::Grid;

/// From this Manhattan distance on, the route keeps the cells that tiles must cross. Without them
/// it can break a loop that the blank must follow, which traps a narrow beam. On a nearer board
/// the beam is wide enough to get out, and they only mislead it.
const FAR: usize = 1000;

pub struct Route {
    pub count: usize,
    keeps_ways: bool,
    /// By cell of the grid.
    has: Vec<bool>,
    /// What a step up, right, down and left adds to a cell's number. A direction is an index here.
    steps: [isize; 4],
}

impl Route {
    /// Grows the route from the blank, always by the shortest bridge to a cell that it needs.
    pub fn new(grid: &Grid) -> Route {
        let stride = grid.stride as isize;
        let mut route = Route {
            count: 0,
            keeps_ways: grid.manhattan >= FAR,
            has: vec![false; grid.cells()],
            steps: [-stride, 1, stride, -1],
        };
        let mut needed =
            Vec::from_iter((0..grid.cells()).map(|it| !grid.is_wall(it) && !grid.is_finished(it)));
        for cell in (0..grid.cells()).filter(|_| route.keeps_ways) {
            grid.way_home(cell, |cell| needed[cell])
                .into_iter()
                .for_each(|cell| needed[cell] = true);
        }
        let is_needed = |cell: usize| needed[cell];
        let mut missing = (0..grid.cells()).filter(|&cell| is_needed(cell)).count();
        let mut distances = vec![usize::MAX; grid.cells()];
        let mut parents = vec![grid.blank; grid.cells()];
        // The cells to look at, by their distances from the route.
        let mut queues = vec![vec![grid.blank], Vec::new()];
        let mut distance = 0;
        while missing > 0 {
            let Some(mut cell) = queues[distance].pop() else {
                distance += 1;
                queues.resize_with(queues.len().max(distance + 2), Vec::new);
                continue;
            };
            if is_needed(cell) && !route.has[cell] {
                missing -= 1;
                while !route.has[cell] {
                    route.toggle(cell);
                    distances[cell] = 0;
                    queues[0].push(cell);
                    cell = parents[cell];
                }
                distance = 0;
            } else if distance == distances[cell] {
                for next in route.neighbours(cell) {
                    if !grid.is_wall(next) && distance + 1 < distances[next] {
                        distances[next] = distance + 1;
                        parents[next] = cell;
                        queues[distance + 1].push(next);
                    }
                }
            }
        }
        route
    }

    #[inline(always)]
    pub fn has(&self, cell: usize) -> bool {
        self.has[cell]
    }

    #[inline(always)]
    pub fn toggle(&mut self, cell: usize) {
        self.count = self.count + 1 - 2 * usize::from(self.has[cell]);
        self.has[cell] ^= true;
    }

    /// Follows a move that the blank has just made from `vacated`. Logs each cell that it toggles.
    #[inline(always)]
    pub fn update(&mut self, grid: &Grid, vacated: usize, log: &mut Vec<u32>) {
        self.add(grid.blank, log);
        self.prune(grid, vacated, log);
    }

    /// Takes in a cell that touches the route.
    #[inline(always)]
    pub fn add(&mut self, cell: usize, log: &mut Vec<u32>) {
        if !self.has[cell] {
            self.toggle(cell);
            log.push(cell as u32);
        }
    }

    /// Drops a cell if it is no longer needed.
    #[inline(always)]
    pub fn prune(&mut self, grid: &Grid, cell: usize, log: &mut Vec<u32>) {
        let mut dropped = log.len();
        self.drop_if_needless(grid, cell, log);
        // A bridge that led to a dropped cell may now lead nowhere.
        while let Some(&cell) = log.get(dropped) {
            for next in self.neighbours(cell as usize) {
                self.drop_if_needless(grid, next, log);
            }
            dropped += 1;
        }
    }

    #[inline(always)]
    fn drop_if_needless(&mut self, grid: &Grid, cell: usize, log: &mut Vec<u32>) {
        if self.has[cell] & grid.is_finished(cell)
            && !(self.keeps_ways && self.is_crossed(grid, cell))
            && !self.is_cut(cell)
        {
            self.toggle(cell);
            log.push(cell as u32);
        }
    }

    /// Whether a tile next to `cell` has no other way home along the route.
    #[inline(always)]
    fn is_crossed(&self, grid: &Grid, cell: usize) -> bool {
        self.neighbours(cell).into_iter().any(|next| match grid.onward(next) {
            [Some(one), Some(other)] => {
                (one == cell && !self.has[other]) || (other == cell && !self.has[one])
            }
            [one, other] => one.or(other) == Some(cell),
        })
    }

    #[inline(always)]
    fn neighbours(&self, cell: usize) -> [usize; 4] {
        self.steps.map(|step| cell.wrapping_add_signed(step))
    }

    #[inline(always)]
    fn next(&self, cell: usize, direction: usize) -> usize {
        cell.wrapping_add_signed(self.steps[direction % 4])
    }

    /// Whether the route would fall apart without `cell`. In a planar graph that is so when one
    /// face touches the cell twice. So this walks around the faces, all at one pace, and stops as
    /// soon as the answer is known: it never walks around the largest.
    fn is_cut(&self, cell: usize) -> bool {
        let leads = |from: usize, direction: usize| self.has[self.next(from, direction)];
        let mut walks = [FaceWalk::default(); 4];
        let mut open = 0;
        for direction in (0..4).filter(|&direction| leads(cell, direction)) {
            let at = self.next(cell, direction);
            let is_square = leads(cell, direction + 1) && leads(at, direction + 1);
            if !is_square {
                let last_edge = (direction + 1..).find(|&edge| leads(cell, edge));
                let last = self.next(cell, last_edge.expect("the first edge comes round again"));
                walks[open] = FaceWalk { at, direction, last };
                open += 1;
            }
        }
        let mut turn = 0;
        while open > 1 {
            turn = if turn + 1 < open { turn + 1 } else { 0 };
            let walk = &mut walks[turn];
            // Right, straight on, left, or else back.
            let onwards = [1, 0, 3].into_iter().find(|&turn| leads(walk.at, walk.direction + turn));
            walk.direction = (walk.direction + onwards.unwrap_or(2)) % 4;
            let next = self.next(walk.at, walk.direction);
            if next != cell {
                walk.at = next;
            } else if walk.at == walk.last {
                open -= 1;
                walks[turn] = walks[open];
            } else {
                return true;
            }
        }
        false
    }
}

/// A walk along the route that keeps one face on its right.
#[derive(Clone, Copy, Default)]
struct FaceWalk {
    at: usize,
    direction: usize,
    /// The cell from which it returns, if the face touches its starting cell only once.
    last: usize,
}
