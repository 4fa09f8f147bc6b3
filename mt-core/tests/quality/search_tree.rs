//! The binary search tree of Hughes, "How to Specify It!" (2020), with his eight planted bugs and
//! metamorphic relations between its operations.

use std::cmp::Ordering::{Equal, Greater, Less};

use mt_core::prelude::*;

type Entries = Vec<(u8, u8)>;

#[derive(Clone)]
enum Tree {
    Leaf,
    Node(Box<Tree>, u8, u8, Box<Tree>),
}
use Tree::{Leaf, Node};

fn node(left: Tree, key: u8, value: u8, right: Tree) -> Tree {
    Node(left.into(), key, value, right.into())
}

/// The operations, with bug 1 to 8 planted, or none for 0.
#[derive(Clone, Copy)]
struct Ops(u8);

impl Ops {
    fn insert(self, key: u8, value: u8, tree: Tree) -> Tree {
        let (Node(left, k, v, right), 0 | 2..) = (tree, self.0) else {
            return node(Leaf, key, value, Leaf);
        };
        match (key.cmp(&k), self.0) {
            (Less, _) => node(self.insert(key, value, *left), k, v, *right),
            (Greater, _) | (Equal, 2) => node(*left, k, v, self.insert(key, value, *right)),
            (Equal, 3) => node(*left, k, v, *right),
            (Equal, _) => node(*left, k, value, *right),
        }
    }

    fn delete(self, key: u8, tree: Tree) -> Tree {
        let Node(left, k, v, right) = tree else { return Leaf };
        match (if self.0 == 5 { k.cmp(&key) } else { key.cmp(&k) }, self.0) {
            (Less, 4) => self.delete(key, *left),
            (Greater, 4) => self.delete(key, *right),
            (Less, _) => node(self.delete(key, *left), k, v, *right),
            (Greater, _) => node(*left, k, v, self.delete(key, *right)),
            (Equal, _) => concatenate(*left, *right),
        }
    }

    fn union(self, a: Tree, b: Tree) -> Tree {
        let (Node(l, k, v, r), Node(l2, k2, v2, r2)) = (a.clone(), b.clone()) else {
            return if matches!(a, Leaf) { b } else { a };
        };
        match (self.0, k.cmp(&k2)) {
            (7 | 8, Equal) => node(self.union(*l, *l2), k, v, self.union(*r, *r2)),
            (6, _) | (7, Less) => node(*l, k, v, node(self.union(*r, *l2), k2, v2, *r2)),
            (7 | 8, Greater) => self.union(b, a),
            _ => {
                let (below, above) = split(k, b);
                node(self.union(*l, below), k, v, self.union(*r, above))
            }
        }
    }
}

fn concatenate(left: Tree, right: Tree) -> Tree {
    match left {
        Leaf => right,
        Node(l, k, v, r) => node(*l, k, v, concatenate(*r, right)),
    }
}

fn split(key: u8, tree: Tree) -> (Tree, Tree) {
    let Node(left, k, v, right) = tree else { return (Leaf, Leaf) };
    match key.cmp(&k) {
        Equal => (*left, *right),
        Less => {
            let (below, above) = split(key, *left);
            (below, node(above, k, v, *right))
        }
        Greater => {
            let (below, above) = split(key, *right);
            (node(*left, k, v, below), above)
        }
    }
}

fn entries(tree: Tree) -> Entries {
    let Node(left, key, value, right) = tree else { return Vec::new() };
    [entries(*left), vec![(key, value)], entries(*right)].concat()
}

/// What the relations draw on: three trees, and two keys with values.
type Input = ([Entries; 3], (u8, u8), (u8, u8));

/// Two ways to build one tree.
type Sides = fn(Ops, [Tree; 3], (u8, u8), (u8, u8)) -> [Tree; 2];

const RELATIONS: [Sides; 9] = [
    |o, [t, ..], (k, v), (j, w)| {
        [
            o.insert(k, v, o.insert(j, w, t.clone())),
            if k == j { o.insert(k, v, t) } else { o.insert(j, w, o.insert(k, v, t)) },
        ]
    },
    |o, [t, ..], (k, v), (j, _)| {
        [
            o.insert(k, v, o.delete(j, t.clone())),
            if k == j { o.insert(k, v, t) } else { o.delete(j, o.insert(k, v, t)) },
        ]
    },
    |o, [t, u, _], (k, v), _| {
        [o.insert(k, v, o.union(t.clone(), u.clone())), o.union(o.insert(k, v, t), u)]
    },
    |o, [t, ..], (k, _), (j, w)| {
        [
            o.delete(k, o.insert(j, w, t.clone())),
            if k == j { o.delete(k, t) } else { o.insert(j, w, o.delete(k, t)) },
        ]
    },
    |o, [t, ..], (k, _), (j, _)| [o.delete(k, o.delete(j, t.clone())), o.delete(j, o.delete(k, t))],
    |o, [t, u, _], (k, _), _| {
        [o.delete(k, o.union(t.clone(), u.clone())), o.union(o.delete(k, t), o.delete(k, u))]
    },
    |o, [t, u, _], (k, v), _| {
        [o.union(o.delete(k, t.clone()), o.insert(k, v, u.clone())), o.insert(k, v, o.union(t, u))]
    },
    |o, [t, ..], _, _| [o.union(t.clone(), t.clone()), t],
    |o, [t, u, s], _, _| {
        [o.union(o.union(t.clone(), u.clone()), s.clone()), o.union(t, o.union(u, s))]
    },
];

/// The number of cases in which each relation that can see `bug` finds it.
pub fn cases_to_find(bug: u8, seed: u64) -> Vec<u64> {
    let entry = (0..16, any());
    let inputs = (
        vecs(vecs(entry.clone(), ..), 3).map(|lists| <[Entries; 3]>::try_from(lists).unwrap()),
        entry.clone(),
        entry,
    );
    let found = RELATIONS.iter().filter_map(|sides| {
        let side = |((lists, a, b), side): (Input, usize)| {
            let trees = lists.map(|list| {
                list.into_iter().fold(Leaf, |tree, (key, value)| Ops(0).insert(key, value, tree))
            });
            entries(sides(Ops(bug), trees, a, b)[side].clone())
        };
        let other_side = (identity(), shift(1)).into();
        Check::new((&inputs, just(0)), other_side, side, equal())
            .run_with(Settings::new().seed(seed))
            .first_failure()
    });
    found.collect()
}
