//! Which players can be compared at all.

/// For each node, a bit for each node that its edges lead to, however indirectly.
pub(super) struct Reach(Vec<Vec<u64>>);

impl Reach {
    pub(super) fn leads(&self, from: usize, to: usize) -> bool {
        from == to || has(&self.0[from], to)
    }

    /// Labels each node with the lowest node that it can both reach and be reached from.
    pub(super) fn components(&self) -> Vec<usize> {
        let joined = |a: usize, b: usize| self.leads(a, b) && self.leads(b, a);
        (0..self.0.len()).map(|node| (0..node).find(|&lower| joined(node, lower)).unwrap_or(node)).collect()
    }
}

fn has(row: &[u64], node: usize) -> bool {
    row[node / 64] >> (node % 64) & 1 == 1
}

pub(super) fn reach(nodes: usize, edges: impl Iterator<Item = (usize, usize)>) -> Reach {
    // Warshall's closure on rows of bits: a thousand nodes take a few milliseconds.
    let mut reach = vec![vec![0u64; nodes.div_ceil(64)]; nodes];
    for (from, to) in edges {
        reach[from][to / 64] |= 1 << (to % 64);
    }
    for via in 0..nodes {
        let onward = reach[via].clone();
        for row in reach.iter_mut().filter(|row| has(row, via)) {
            row.iter_mut().zip(&onward).for_each(|(word, more)| *word |= more);
        }
    }
    Reach(reach)
}
