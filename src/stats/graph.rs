//! Which players can be compared at all.

/// Labels each node with the lowest node that it can both reach and be reached from.
pub(super) fn components(nodes: usize, edges: impl Iterator<Item = (usize, usize)>) -> Vec<usize> {
    // Warshall's closure on rows of bits: a thousand nodes take a few milliseconds.
    let mut reach = vec![vec![0u64; nodes.div_ceil(64)]; nodes];
    let has = |row: &[u64], node: usize| row[node / 64] >> (node % 64) & 1 == 1;
    for (from, to) in edges {
        reach[from][to / 64] |= 1 << (to % 64);
    }
    for via in 0..nodes {
        let onward = reach[via].clone();
        for row in reach.iter_mut().filter(|row| has(row, via)) {
            row.iter_mut().zip(&onward).for_each(|(word, more)| *word |= more);
        }
    }
    let joined = |a: usize, b: usize| has(&reach[a], b) && has(&reach[b], a);
    (0..nodes).map(|node| (0..node).find(|&lower| joined(node, lower)).unwrap_or(node)).collect()
}
