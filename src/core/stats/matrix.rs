//! The little linear algebra that the fits need, in a fixed order of operations.

use std::ops::{Index, IndexMut};

/// A square matrix, indexed by row and then column.
#[derive(Clone, Debug)]
pub(crate) struct Matrix {
    size: usize,
    cells: Vec<f64>,
}

impl Matrix {
    pub(crate) fn zero(size: usize) -> Self {
        Self { size, cells: vec![0.0; size * size] }
    }

    /// Adds a spring of this `weight` between `a` and `b`.
    pub(super) fn link(&mut self, a: usize, b: usize, weight: f64) {
        self[a][a] += weight;
        self[b][b] += weight;
        self[a][b] -= weight;
        self[b][a] -= weight;
    }

    /// `xᵀ M x`.
    pub(crate) fn quadratic(&self, x: &[f64]) -> f64 {
        (0..self.size).map(|row| x[row] * dot(&self[row], x)).sum()
    }

    /// The Cholesky factor of a symmetric matrix that has no negative eigenvalue.
    pub(crate) fn factor(mut self) -> Factor {
        for row in 0..self.size {
            for column in 0..=row {
                let rest = self[row][column] - dot(&self[row][..column], &self[column][..column]);
                // The floor keeps a direction about which nothing is known from dividing by zero.
                self[row][column] =
                    if column == row { rest.max(1e-12).sqrt() } else { rest / self[column][column] };
            }
        }
        Factor(self)
    }
}

impl Index<usize> for Matrix {
    type Output = [f64];

    fn index(&self, row: usize) -> &[f64] {
        &self.cells[row * self.size..][..self.size]
    }
}

impl IndexMut<usize> for Matrix {
    fn index_mut(&mut self, row: usize) -> &mut [f64] {
        &mut self.cells[row * self.size..][..self.size]
    }
}

/// A matrix prepared for solving.
pub(crate) struct Factor(Matrix);

impl Factor {
    /// The `x` for which the matrix times `x` is `right`.
    pub(crate) fn solve(&self, right: &[f64]) -> Vec<f64> {
        let lower = &self.0;
        let mut x = right.to_vec();
        for row in 0..lower.size {
            x[row] = (x[row] - dot(&lower[row][..row], &x[..row])) / lower[row][row];
        }
        for row in (0..lower.size).rev() {
            let value = x[row] / lower[row][row];
            x[row] = value;
            x[..row].iter_mut().zip(&lower[row]).for_each(|(earlier, weight)| *earlier -= weight * value);
        }
        x
    }
}

pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
