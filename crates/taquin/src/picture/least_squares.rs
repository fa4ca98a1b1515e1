/// A ridge regression with `N` coefficients.
pub struct LeastSquares<const N: usize> {
    /// The normal equations.
    matrix: [[f64; N]; N],
    right: [f64; N],
}

impl<const N: usize> LeastSquares<N> {
    /// `ridge` pulls each coefficient towards 0, and must be positive.
    pub fn new(ridge: [f32; N]) -> Self {
        let mut matrix = [[0.0; N]; N];
        for (index, row) in matrix.iter_mut().enumerate() {
            row[index] = ridge[index].into();
        }
        LeastSquares { matrix, right: [0.0; N] }
    }

    pub fn observe(&mut self, terms: [f32; N], value: f32, weight: f32) {
        let terms = terms.map(f64::from);
        for row in 0..N {
            let weighted = f64::from(weight) * terms[row];
            self.right[row] += weighted * f64::from(value);
            for (entry, term) in self.matrix[row].iter_mut().zip(terms) {
                *entry += weighted * term;
            }
        }
    }

    /// Gauss-Jordan elimination, which needs no pivoting since the matrix is positive definite.
    pub fn solve(mut self) -> [f32; N] {
        for pivot in 0..N {
            let pivot_row = self.matrix[pivot];
            for row in (0..N).filter(|&row| row != pivot) {
                let factor = self.matrix[row][pivot] / pivot_row[pivot];
                self.right[row] -= factor * self.right[pivot];
                for (entry, above) in self.matrix[row].iter_mut().zip(pivot_row) {
                    *entry -= factor * above;
                }
            }
        }
        std::array::from_fn(|row| (self.right[row] / self.matrix[row][row]) as f32)
    }
}
