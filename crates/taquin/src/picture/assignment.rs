//! The cheapest way to give each row of a square matrix its own column, and its rivals.

use pathfinding::{kuhn_munkres::kuhn_munkres_min, matrix::Matrix};

pub struct Assignment {
    costs: Matrix<f32>,
    /// By row.
    pub columns: Vec<usize>,
}

impl Assignment {
    pub fn new(costs: Matrix<f32>) -> Assignment {
        let (_, columns) = kuhn_munkres_min(&costs.clone().map(|cost| (cost * 1024.0) as i64));
        Assignment { costs, columns }
    }

    /// What it adds to the cost of `row` to take the column of `other`.
    pub fn extra(&self, row: usize, other: usize) -> f32 {
        self.costs[(row, self.columns[other])] - self.costs[(row, self.columns[row])]
    }

    /// For each row, how much more the best assignment costs that gives it a column of another
    /// class. That is the cheapest cycle of rows, each taking the next one's column.
    pub fn margins(&self, class: impl Fn(usize) -> usize) -> Vec<f32> {
        let rows = self.columns.len();
        // Floyd and Warshall's shortest paths. The small toll keeps the rounding of the costs from
        // making a cycle negative.
        let mut paths = Matrix::from_fn(rows, rows, |(from, to)| self.extra(from, to) + 0.002);
        for via in 0..rows {
            for (from, to) in paths.keys() {
                paths[(from, to)] = paths[(from, to)].min(paths[(from, via)] + paths[(via, to)]);
            }
        }
        let margin = |row: usize| {
            let differs = |&other: &usize| class(self.columns[other]) != class(self.columns[row]);
            let cycles =
                (0..rows).filter(differs).map(|other| self.extra(row, other) + paths[(other, row)]);
            cycles.fold(f32::INFINITY, f32::min)
        };
        (0..rows).map(margin).collect()
    }
}
