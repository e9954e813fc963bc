//! The transitive clustering of greatest total affinity, by integer linear programming.
//!
//! Mentions that no chain of positive pairs joins never share an entity, so each connected group is
//! a problem of its own. A large group is solved a block at a time, with the entities of earlier blocks fixed.

use microlp::{ComparisonOp, OptimizationDirection, Problem, SolveOptions, Variable};

use super::{Clusters, PairScores, merge_all};

/// The most mentions that are decided at once.
const BLOCK: usize = 12;
/// The most earlier entities that a block's mentions may join.
const OPEN_ENTITIES: usize = 8;
/// A limit on nodes, unlike one on time, gives the same result on every machine.
const NODE_LIMIT: u64 = 2_000;
/// The cost of joining a pair that has no score, so that nothing is joined without a reason.
const UNSCORED: f64 = -1e-3;

/// By mention, the label of its entity.
pub(super) fn solve(scores: &PairScores) -> Vec<usize> {
    let mut labels: Vec<usize> = (0..scores.len()).collect();
    for group in Clusters::from_links(scores.len(), &merge_all(scores)).into_chains() {
        for block in group.chunks(BLOCK) {
            let graph = Graph::new(block, &labels, scores);
            for (node, leader) in graph.partition().into_iter().enumerate().skip(graph.fixed) {
                labels[graph.labels[node]] = graph.labels[leader];
            }
        }
    }
    labels
}

/// A block's problem: nodes for the earlier entities that it may join, then for its mentions.
struct Graph {
    labels: Vec<usize>,
    /// How many nodes are earlier entities, which stay apart.
    fixed: usize,
    /// By node, its affinity to each earlier node.
    weights: Vec<Vec<f64>>,
}

impl Graph {
    fn new(block: &[usize], labels: &[usize], scores: &PairScores) -> Self {
        let pairs = block.iter().flat_map(|&mention| &scores[mention]);
        let mut inviting: Vec<_> = pairs.filter(|pair| pair.is_positive() && pair.antecedent() < block[0]).collect();
        inviting.sort_by(|a, b| b.margin.total_cmp(&a.margin));
        let mut nodes = Vec::new();
        for label in inviting.into_iter().map(|pair| labels[pair.antecedent()]) {
            if nodes.len() < OPEN_ENTITIES && !nodes.contains(&label) {
                nodes.push(label);
            }
        }
        let fixed = nodes.len();
        nodes.extend(block);

        let mut weights: Vec<_> = (0..nodes.len()).map(|node| vec![UNSCORED; node]).collect();
        for (node, &mention) in nodes.iter().enumerate().skip(fixed) {
            for pair in &scores[mention] {
                if let Some(other) = nodes[..node].iter().position(|&label| label == labels[pair.antecedent()]) {
                    weights[node][other] += f64::from(pair.affinity());
                }
            }
        }
        Self { labels: nodes, fixed, weights }
    }

    /// By node, the first node of its part. Transitivity is demanded only of triples that have broken it.
    fn partition(&self) -> Vec<usize> {
        let attracts = |(node, row): (usize, &Vec<f64>)| row.iter().map(|&w| node >= self.fixed && w > 0.0).collect();
        let mut joined: Vec<Vec<bool>> = self.weights.iter().enumerate().map(attracts).collect();
        let mut triples = Vec::new();
        loop {
            let broken = broken_triples(&joined);
            if broken.is_empty() {
                break;
            }
            triples.extend(broken);
            // Should the solver give up, the last answer stands, made transitive below.
            let Some(better) = self.optimum(&triples) else { break };
            joined = better;
        }
        let mut leaders: Vec<usize> = Vec::new();
        for (node, row) in joined.iter().enumerate() {
            leaders.push(row.iter().position(|&joined| joined).map_or(node, |other| leaders[other]));
        }
        leaders
    }

    fn optimum(&self, triples: &[[usize; 3]]) -> Option<Vec<Vec<bool>>> {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let mut variables: Vec<Vec<Variable>> = Vec::new();
        for (node, row) in self.weights.iter().enumerate() {
            let highest = f64::from(node >= self.fixed);
            variables.push(row.iter().map(|&weight| problem.add_integer_var(weight, (0.0, highest))).collect());
        }
        let variable = |a: usize, b: usize| variables[a.max(b)][a.min(b)];
        for &[a, via, b] in triples {
            let sides = [(variable(a, via), 1.0), (variable(via, b), 1.0), (variable(a, b), -1.0)];
            problem.add_constraint(sides, ComparisonOp::Le, 1.0);
        }
        let mut options = SolveOptions::default();
        options.node_limit = Some(NODE_LIMIT);
        let solution = problem.solve_with(options).ok()?.into_solution().ok()?;
        Some(variables.iter().map(|row| row.iter().map(|&pair| solution.var_value(pair) > 0.5).collect()).collect())
    }
}

/// Every `[a, via, b]` in which both ends are joined to `via` and not to each other.
fn broken_triples(joined: &[Vec<bool>]) -> Vec<[usize; 3]> {
    let together = |a: usize, b: usize| a != b && joined[a.max(b)][a.min(b)];
    let mut triples = Vec::new();
    for a in 0..joined.len() {
        for b in (0..a).filter(|&b| !together(a, b)) {
            let between = (0..joined.len()).filter(|&via| together(a, via) && together(via, b));
            triples.extend(between.map(|via| [a, via, b]));
        }
    }
    triples
}
