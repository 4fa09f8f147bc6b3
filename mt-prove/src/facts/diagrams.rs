//! Reduced, ordered binary decision diagrams, whose operations give up when they grow costly.

use rustc_hash::{FxHashMap, FxHashSet};

/// The most steps of one operation.
const FUEL: usize = 20_000;

const SMALL: usize = 200;

/// With this many nodes, every operation that needs another gives up.
const MAX_NODES: usize = 1 << 21;

/// With this many results remembered, they are forgotten.
const MAX_RESULTS: usize = 1 << 21;

/// A formula over atoms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Facts(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    /// Later atoms lie nearer the root, so that a new fact is added in one step.
    atom: u32,
    yes: Facts,
    no: Facts,
}

pub(super) struct Diagrams {
    nodes: Vec<Node>,
    known: FxHashMap<Node, Facts>,
    results: FxHashMap<[Facts; 3], Facts>,
    atoms: u32,
    fuel: usize,
}

impl Facts {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);
}

impl Default for Diagrams {
    fn default() -> Self {
        let leaf = Node { atom: 0, yes: Facts::FALSE, no: Facts::FALSE };
        let (known, results) = Default::default();
        Self { nodes: vec![leaf; 2], known, results, atoms: 0, fuel: 0 }
    }
}

impl Diagrams {
    /// One of which nothing is known.
    pub fn atom(&mut self) -> Facts {
        self.atoms += 1;
        self.node(Node { atom: self.atoms, yes: Facts::TRUE, no: Facts::FALSE })
    }

    /// Whether it has few enough nodes to be worked with again and again.
    pub fn is_small(&self, facts: Facts) -> bool {
        let (mut seen, mut pending) = (FxHashSet::default(), vec![facts]);
        while let Some(next) = pending.pop().filter(|_| seen.len() <= SMALL) {
            if seen.insert(next) {
                let Node { yes, no, .. } = self.nodes[next.0 as usize];
                pending.extend([yes, no]);
            }
        }
        seen.len() <= SMALL
    }

    pub fn not(&mut self, a: Facts) -> Option<Facts> {
        self.choose(a, Facts::FALSE, Facts::TRUE)
    }

    pub fn and(&mut self, a: Facts, b: Facts) -> Option<Facts> {
        self.choose(a, b, Facts::FALSE)
    }

    pub fn or(&mut self, a: Facts, b: Facts) -> Option<Facts> {
        self.choose(a, Facts::TRUE, b)
    }

    pub fn choose(&mut self, condition: Facts, yes: Facts, no: Facts) -> Option<Facts> {
        self.fuel = if self.nodes.len() < MAX_NODES { FUEL } else { 0 };
        if self.results.len() > MAX_RESULTS {
            self.results.clear();
        }
        self.expand([condition, yes, no])
    }

    fn expand(&mut self, operands: [Facts; 3]) -> Option<Facts> {
        match operands {
            [Facts::TRUE, only, _]
            | [Facts::FALSE, _, only]
            | [only, Facts::TRUE, Facts::FALSE] => {
                return Some(only);
            }
            [_, yes, no] if yes == no => return Some(yes),
            _ => {}
        }
        if let Some(&known) = self.results.get(&operands) {
            return Some(known);
        }
        self.fuel = self.fuel.checked_sub(1)?;
        let nodes = operands.map(|it| (it, self.nodes[it.0 as usize]));
        let atom = nodes.iter().map(|(_, node)| node.atom).max()?;
        let yes =
            self.expand(nodes.map(|(it, node)| if node.atom == atom { node.yes } else { it }))?;
        let no =
            self.expand(nodes.map(|(it, node)| if node.atom == atom { node.no } else { it }))?;
        let result = if yes == no { yes } else { self.node(Node { atom, yes, no }) };
        self.results.insert(operands, result);
        Some(result)
    }

    fn node(&mut self, node: Node) -> Facts {
        *self.known.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            Facts((self.nodes.len() - 1) as u32)
        })
    }
}
