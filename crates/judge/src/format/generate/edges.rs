//! Makes the edges of a graph, or the ends of ranges, so that they keep their rules.

use crate::base::random::Rng;
use crate::format::analysis::Pair;
use crate::format::interval::{Interval, Relation};
use std::collections::HashSet;

/// What a graph looks like.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Path,
    Star,
    /// A path with a leaf at each vertex.
    Caterpillar,
    BinaryTree,
    RandomTree,
    /// Every edge among as few vertices as can be.
    Dense,
    Random,
    /// Every edge goes from the first vertex to the last.
    Widest,
    /// One edge over and over with ever lower weights, and then many edges from its end.
    Parallel,
    /// A path whose every vertex has a shorter way to one hub, and then many edges from that hub.
    ImprovingHub,
}

impl Shape {
    pub const ALL: [Shape; 10] = [
        Shape::Path,
        Shape::Star,
        Shape::Caterpillar,
        Shape::BinaryTree,
        Shape::RandomTree,
        Shape::Dense,
        Shape::Random,
        Shape::Widest,
        Shape::Parallel,
        Shape::ImprovingHub,
    ];

    /// Whether the shape sets the weights of its edges too. These shapes are the worst for a
    /// Dijkstra that scans a vertex's edges each time its distance improves.
    pub fn has_weights(self) -> bool {
        matches!(self, Shape::Parallel | Shape::ImprovingHub)
    }

    pub fn name(self) -> &'static str {
        match self {
            Shape::Path => "a path",
            Shape::Star => "a star",
            Shape::Caterpillar => "a caterpillar",
            Shape::BinaryTree => "a binary tree",
            Shape::RandomTree => "a random tree",
            Shape::Dense => "dense",
            Shape::Random => "random",
            Shape::Widest => "as wide as can be",
            Shape::Parallel => "parallel edges of falling weight",
            Shape::ImprovingHub => "a path that keeps improving one hub",
        }
    }

    /// The parent of a vertex in this shape's tree. A parent always has a lower number than its
    /// child.
    fn parent(self, child: usize, reach: usize, rng: &mut Rng) -> usize {
        match self {
            Shape::Path | Shape::Dense | Shape::ImprovingHub => child - 1,
            Shape::Star | Shape::Widest | Shape::Parallel => 0,
            Shape::Caterpillar => (child - 1) / 2 * 2,
            Shape::BinaryTree => (child - 1) / 2,
            Shape::RandomTree | Shape::Random => child - 1 - rng.below(child.min(reach.max(1))),
        }
    }
}

/// The two ends of an edge. Vertices count from 0.
type Edge = [usize; 2];

/// The size and the shape of a graph that is to be made.
pub struct GraphRequest<'a> {
    pub pair: &'a Pair,
    pub shape: Shape,
    pub vertices: usize,
    pub count: usize,
    /// Whether the vertices get random numbers, and the edges a random order.
    pub is_shuffled: bool,
    /// How far apart the two ends of a random edge may be.
    pub reach: usize,
}

/// The edges that have been made. There are fewer than were wanted where the rules allow no more.
pub struct Edges {
    pub ends: Vec<Edge>,
    /// The weights of the first edges, where the shape sets any. The other edges are to be the
    /// heaviest.
    pub weights: Vec<i128>,
}

impl GraphRequest<'_> {
    /// Makes the edges. `weights` is the range that their weights must be in.
    pub fn edges(&self, weights: Interval, rng: &mut Rng) -> Edges {
        let Edges { ends: mut edges, weights } = match self.shape_made() {
            Shape::Parallel => self.parallel(weights),
            Shape::ImprovingHub => self.improving_hub(weights),
            _ => Edges { ends: self.tree(rng), weights: Vec::new() },
        };
        if !self.pair.kind.is_forest() {
            self.add_others(&mut edges, rng);
        }
        if self.is_shuffled {
            edges = rng.shuffled(edges);
            // Ranges would lose their shape.
            if self.pair.graph.is_some() || !self.pair.is_ordered() {
                self.relabel(&mut edges, rng);
            }
        }
        if self.pair.is_ordered() {
            self.order_ends(&mut edges);
        }
        Edges { ends: edges, weights }
    }

    /// The shape that was asked for, or the nearest one that the rules leave room for.
    pub fn shape_made(&self) -> Shape {
        match self.shape {
            Shape::Parallel if !self.has_edges_to_spare() => Shape::Star,
            Shape::ImprovingHub if !self.has_edges_to_spare() => Shape::Path,
            Shape::Parallel if self.pair.kind.is_simple => Shape::ImprovingHub,
            shape => shape,
        }
    }

    /// How many vertices a shape with weights uses. That is all of them, if the graph must be
    /// connected.
    fn vertices_used(&self) -> usize {
        if self.pair.kind.is_connected {
            return self.vertices;
        }
        self.vertices.min(self.count / 2)
    }

    fn has_edges_to_spare(&self) -> bool {
        !self.pair.kind.is_forest() && self.vertices_used() > 3 && self.count > self.vertices_used()
    }

    /// The edges from a hub to the other vertices after it, of which one goes to the very last.
    fn spokes(&self, hub: usize) -> impl Iterator<Item = Edge> + Clone {
        (hub + 1..self.vertices_used() - 1).chain([self.vertices - 1]).map(move |leaf| [hub, leaf])
    }

    fn parallel(&self, range: Interval) -> Edges {
        let spokes = (self.count / 2).max(self.vertices_used() - 2);
        let parallels = self.count - spokes;
        let ends =
            std::iter::repeat_n([0, 1], parallels).chain(self.spokes(1).cycle().take(spokes));
        let weights = (0..parallels).rev().map(|rank| range.nth(rank as u128));
        Edges { ends: ends.collect(), weights: weights.collect() }
    }

    fn improving_hub(&self, range: Interval) -> Edges {
        let step = range.nearest(1);
        let fall = step.saturating_add(1).max(1);
        let by_weight = usize::try_from(range.most / fall).unwrap_or(2).max(2);
        let vertices = self.vertices_used();
        // The path has as many vertices as the hub's number.
        let hub = (vertices / 2).min(self.count + 2 - vertices).min(by_weight);
        let path = (1..hub).map(|to| [to - 1, to]);
        let ends = path.chain((0..hub).map(|from| [from, hub])).chain(self.spokes(hub));
        let falling = (1..=hub).rev().map(|left| range.nearest(fall.saturating_mul(left as i128)));
        let weights = std::iter::repeat_n(step, hub - 1).chain(falling);
        Edges { ends: ends.collect(), weights: weights.collect() }
    }

    fn order_ends(&self, edges: &mut [Edge]) {
        for edge in edges {
            edge.sort_unstable();
            if matches!(self.pair.relation, Some(Relation::Above | Relation::AtLeast)) {
                edge.reverse();
            }
        }
    }

    fn tree(&self, rng: &mut Rng) -> Vec<Edge> {
        let kind = self.pair.kind;
        let is_treeless = matches!(self.shape, Shape::Random | Shape::Dense | Shape::Widest);
        if is_treeless && !kind.is_connected && !kind.is_forest() {
            return Vec::new();
        }
        // Some edges of a larger tree make a forest.
        let wanted = if is_treeless { 2 * self.count } else { self.count };
        let last = wanted.min(self.vertices - 1);
        let mut edges: Vec<Edge> =
            (1..=last).map(|child| [self.shape.parent(child, self.reach, rng), child]).collect();
        if edges.len() > self.count {
            edges = rng.shuffled(edges);
            edges.truncate(self.count);
        } else if let Some([_, child]) = edges.last_mut() {
            // A problem so often asks for the way from the first vertex to the last.
            *child = self.vertices - 1;
        }
        edges
    }

    fn add_others(&self, edges: &mut Vec<Edge>, rng: &mut Rng) {
        let missing = self.count - edges.len();
        let key = |[from, to]: Edge| {
            if self.pair.goes_both_ways() || from < to {
                [from, to]
            } else {
                [to, from]
            }
        };
        let mut seen: HashSet<Edge> = HashSet::new();
        let is_simple = self.pair.kind.is_simple;
        if is_simple && missing > 0 {
            seen.extend(edges.iter().copied().map(key));
        }
        let new = self.candidates(rng).filter(|&edge| !is_simple || seen.insert(key(edge)));
        edges.extend(new.take(missing));
    }

    /// Edges to add after the tree's. For a simple graph they either end, or include far more
    /// different ones than are wanted, so skipping repeats cannot go on for ever.
    fn candidates<'a>(&'a self, rng: &'a mut Rng) -> Box<dyn Iterator<Item = Edge> + 'a> {
        let is_simple = self.pair.kind.is_simple;
        let pairs = self.vertices.saturating_mul(self.vertices - 1) / 2;
        let is_random = matches!(self.shape, Shape::Random | Shape::RandomTree);
        if self.vertices == 1 {
            Box::new(std::iter::repeat_n([0, 0], if is_simple { 1 } else { usize::MAX }))
        } else if self.shape == Shape::Widest && !is_simple {
            Box::new(std::iter::repeat([0, self.vertices - 1]))
        } else if is_random && is_simple && 2 * self.count > pairs {
            Box::new(rng.shuffled(self.every_edge()).into_iter())
        } else if is_random {
            Box::new(std::iter::repeat_with(|| self.random_edge(rng)))
        } else if is_simple {
            Box::new(self.every_edge())
        } else {
            Box::new(self.every_edge().cycle())
        }
    }

    fn every_edge(&self) -> impl Iterator<Item = Edge> + Clone + '_ {
        let vertices = self.vertices;
        let upward = (1..vertices).flat_map(move |round| {
            let length = if matches!(self.shape, Shape::Path | Shape::Star) {
                vertices - round
            } else {
                round
            };
            (0..length).map(move |step| match self.shape {
                Shape::Path => [step, step + round],
                Shape::Star => [round - 1, round + step],
                Shape::Widest => [step, vertices - round + step],
                _ => [step, round],
            })
        });
        let downward = upward.clone().map(|[from, to]| [to, from]);
        upward.chain(downward.take(if self.pair.goes_both_ways() { usize::MAX } else { 0 }))
    }

    fn random_edge(&self, rng: &mut Rng) -> Edge {
        let kind = self.pair.kind;
        let may_be_equal =
            matches!(self.pair.relation, None | Some(Relation::AtMost | Relation::AtLeast));
        // A simple graph must have far more edges to choose from than it needs.
        let least_reach = if kind.is_simple { 4 * self.count.div_ceil(self.vertices) } else { 0 };
        let may_loop = may_be_equal && !kind.is_simple && !kind.is_acyclic;
        let reach = self.reach.max(least_reach).max(usize::from(!may_loop));
        let from = rng.below(self.vertices);
        let first = from.saturating_sub(reach);
        let last = from.saturating_add(reach).min(self.vertices - 1);
        let to = if may_loop {
            rng.within(first..=last)
        } else {
            let other = rng.within(first..=last - 1);
            other + usize::from(other >= from)
        };
        if kind.is_acyclic && from > to {
            return [to, from];
        }
        [from, to]
    }

    fn relabel(&self, edges: &mut [Edge], rng: &mut Rng) {
        let seed = rng.bits();
        for edge in edges {
            *edge = edge.map(|vertex| scrambled(vertex, self.vertices, seed));
            if !self.pair.kind.is_directed && rng.percent(50) {
                edge.reverse();
            }
        }
    }
}

/// Where `place` goes in a seeded permutation of `0..count`. It needs no memory: it repeats some
/// reversible rounds until the result lands in the range.
pub fn scrambled(place: usize, count: usize, seed: u64) -> usize {
    /// Multiplying by an odd number can be undone.
    const ODD: u64 = 0x9E37_79B9;
    const ROUNDS: u32 = 3;
    const SEED_BITS_EACH: u32 = 16;
    let mask = (count as u64).next_power_of_two() - 1;
    let mut place = place as u64;
    loop {
        for round in 0..ROUNDS {
            place = place.wrapping_mul(ODD).wrapping_add(seed >> (SEED_BITS_EACH * round)) & mask;
            place ^= place >> (mask.count_ones() / 2 + 1);
        }
        if place < count as u64 {
            return place as usize;
        }
    }
}
