//! Which things lead to which. Nothing here recurses, since a catalog's chains may be of any length.

use std::collections::{BTreeMap, VecDeque};

/// Nodes numbered from 0, and edges that each carry an `E`.
#[derive(Clone, Debug)]
pub(crate) struct Graph<E> {
    edges: Vec<Vec<(usize, E)>>,
}

impl<E> Graph<E> {
    pub fn new(nodes: usize) -> Self {
        Self { edges: std::iter::repeat_with(Vec::new).take(nodes).collect() }
    }

    pub fn add(&mut self, from: usize, to: usize, edge: E) {
        self.edges[from].push((to, edge));
    }

    pub fn edges(&self, from: usize) -> &[(usize, E)] {
        &self.edges[from]
    }

    /// The groups of nodes that lead to each other, each after all that it leads to (Tarjan's algorithm).
    pub fn components(&self) -> Vec<Vec<usize>> {
        const UNSEEN: usize = usize::MAX;
        const DONE: usize = usize::MAX - 1;
        // For a node on `open`, the lowest position there that it is known to lead to.
        let mut lowest = vec![UNSEEN; self.edges.len()];
        let (mut components, mut open, mut path) = (Vec::new(), Vec::new(), Vec::new());
        for root in 0..self.edges.len() {
            let mut entering = (lowest[root] == UNSEEN).then_some(root);
            loop {
                if let Some(node) = entering.take() {
                    lowest[node] = open.len();
                    path.push((node, open.len(), 0));
                    open.push(node);
                }
                let Some((node, position, next_edge)) = path.last_mut() else { break };
                match self.edges[*node].get(*next_edge) {
                    Some(&(to, _)) if lowest[to] == UNSEEN => entering = Some(to),
                    Some(&(to, _)) => {
                        lowest[*node] = lowest[*node].min(lowest[to]);
                        *next_edge += 1;
                    }
                    None => {
                        if lowest[*node] == *position {
                            let component = open.split_off(*position);
                            component.iter().for_each(|&member| lowest[member] = DONE);
                            components.push(component);
                        }
                        path.pop();
                    }
                }
            }
        }
        components
    }

    /// A shortest way from `start` back to itself inside its component: each edge, with the node it leaves.
    pub fn cycle(&self, start: usize, component: &[usize]) -> Option<Vec<(usize, &E)>> {
        let mut reached_by: BTreeMap<usize, Option<(usize, &E)>> = component.iter().map(|&node| (node, None)).collect();
        let mut queue = VecDeque::from([start]);
        while let Some(node) = queue.pop_front() {
            for (to, edge) in &self.edges[node] {
                if *to == start {
                    let back = std::iter::successors(Some((node, edge)), |(from, _)| reached_by[from]);
                    let mut cycle: Vec<_> = back.collect();
                    cycle.reverse();
                    return Some(cycle);
                }
                if let Some(unreached @ None) = reached_by.get_mut(to) {
                    *unreached = Some((node, edge));
                    queue.push_back(*to);
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::Graph;

    fn graph(nodes: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Graph<()> {
        let mut graph = Graph::new(nodes);
        edges.into_iter().for_each(|(from, to)| graph.add(from, to, ()));
        graph
    }

    #[test]
    fn a_component_comes_after_all_it_leads_to() {
        let graph = graph(6, [(0, 1), (1, 2), (2, 3), (3, 1), (2, 1), (3, 4), (5, 5), (5, 0)]);
        assert_eq!(graph.components(), [vec![4], vec![1, 2, 3], vec![0], vec![5]]);
        assert_eq!(graph.cycle(1, &[1, 2, 3]), Some(vec![(1, &()), (2, &())]));
        assert_eq!(graph.cycle(5, &[5]), Some(vec![(5, &())]));
        assert_eq!(graph.cycle(0, &[0]), None);
    }

    #[test]
    fn a_long_ring_needs_no_stack() {
        let ring = graph(60_000, (0..60_000).map(|node| (node, (node + 1) % 60_000)));
        let components = ring.components();
        assert_eq!(components.len(), 1);
        assert_eq!(ring.cycle(0, &components[0]).map(|cycle| cycle.len()), Some(60_000));
    }
}
