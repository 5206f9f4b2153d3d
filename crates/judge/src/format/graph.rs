//! Tells whether edges make a graph of some kind.

use super::column::{first_repeat, Column};
use super::syntax::GraphKind;

/// Why some edges are not a graph of the wanted kind. Each number is the index of an edge that
/// shows it.
pub(super) enum Flaw {
    Loop(usize),
    Repeat(usize),
    Cycle(Option<usize>),
    SecondParent(usize),
    Apart,
}

/// Finds why these edges are not a graph of this kind, if they are not. Their ends must be known to
/// be vertices.
pub(super) fn flaw(ends: [&Column; 2], vertices: i128, kind: GraphKind) -> Option<Flaw> {
    let (edges, touched) = renumbered(ends);
    if kind.is_simple {
        let key = |edge: usize| {
            let [from, to] = edges[edge];
            if kind.is_directed || from < to {
                [from, to]
            } else {
                [to, from]
            }
        };
        if let Some(edge) = edges.iter().position(|[from, to]| from == to) {
            return Some(Flaw::Loop(edge));
        } else if let Some(edge) = first_repeat(0..edges.len(), |a, b| key(a).cmp(&key(b))) {
            return Some(Flaw::Repeat(edge));
        }
    }
    let mut components = Components::new(touched);
    let mut joins = 0;
    for (edge, &[from, to]) in edges.iter().enumerate() {
        if components.join(from, to) {
            joins += 1;
        } else if kind.is_forest() {
            return Some(Flaw::Cycle(Some(edge)));
        }
    }
    if kind.is_connected && joins + 1 < vertices {
        Some(Flaw::Apart)
    } else if kind.is_directed && kind.is_tree {
        first_repeat(0..edges.len(), |a, b| edges[a][1].cmp(&edges[b][1])).map(Flaw::SecondParent)
    } else if kind.is_directed && kind.is_acyclic && has_directed_cycle(edges, touched) {
        Some(Flaw::Cycle(None))
    } else {
        None
    }
}

/// The indices of the edges that join two vertices which earlier edges have connected already.
pub(super) fn outside_a_spanning_forest(ends: [&Column; 2]) -> Vec<usize> {
    let (edges, touched) = renumbered(ends);
    let mut components = Components::new(touched);
    (0..edges.len()).filter(|&edge| !components.join(edges[edge][0], edges[edge][1])).collect()
}

/// Renumbers the vertices from 0, with few gaps, and returns the edges and the new number of
/// vertices. A graph may have far more vertices than its edges touch.
fn renumbered(ends: [&Column; 2]) -> (Vec<[u32; 2]>, usize) {
    let cells = || ends.iter().flat_map(|end| end.cells());
    let least = cells().min().unwrap_or(0);
    let span = cells().max().unwrap_or(0).abs_diff(least);
    if span < 4 * ends[0].cell_count() as u128 {
        // There are so few gaps that they cost less than sorting would.
        let edges = ends[0]
            .cells()
            .zip(ends[1].cells())
            .map(|(from, to)| [from, to].map(|end| (end - least) as u32));
        return (edges.collect(), span as usize + 1);
    }
    let mut labels: Vec<i64> = cells().map(|end| end as i64).collect();
    labels.sort_unstable();
    labels.dedup();
    let number = |label: i128| labels.partition_point(|&other| other < label as i64) as u32;
    let edges = ends[0].cells().zip(ends[1].cells()).map(|(from, to)| [number(from), number(to)]);
    (edges.collect(), labels.len())
}

/// Looks for a cycle by taking away vertices that no edge enters. Only a cycle can leave some
/// behind.
fn has_directed_cycle(mut edges: Vec<[u32; 2]>, vertices: usize) -> bool {
    edges.sort_unstable();
    let mut entering = vec![0u32; vertices];
    for &[_, to] in &edges {
        entering[to as usize] += 1;
    }
    let mut free: Vec<u32> =
        (0..vertices as u32).filter(|&at| entering[at as usize] == 0).collect();
    while let Some(vertex) = free.pop() {
        let first = edges.partition_point(|&[from, _]| from < vertex);
        for &[_, to] in edges[first..].iter().take_while(|[from, _]| *from == vertex) {
            entering[to as usize] -= 1;
            if entering[to as usize] == 0 {
                free.push(to);
            }
        }
    }
    entering.iter().any(|&count| count > 0)
}

/// A union-find forest: each vertex's parent.
struct Components(Vec<u32>);

impl Components {
    fn new(vertices: usize) -> Components {
        Components((0..vertices as u32).collect())
    }

    fn root(&mut self, mut vertex: u32) -> u32 {
        while self.0[vertex as usize] != vertex {
            let grandparent = self.0[self.0[vertex as usize] as usize];
            self.0[vertex as usize] = grandparent;
            vertex = grandparent;
        }
        vertex
    }

    /// Merges the components of two vertices. Returns whether they were apart.
    fn join(&mut self, first: u32, second: u32) -> bool {
        let roots = [self.root(first), self.root(second)];
        self.0[roots[1] as usize] = roots[0];
        roots[0] != roots[1]
    }
}
