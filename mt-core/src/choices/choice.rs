//! The tree of typed choices, and ways to walk it.

use super::float::Float;

/// One decision, or a nest of them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Choice {
    Integer(Integer),
    Float(Float),
    /// Position `i` takes the item that stood at position `self[i]`.
    Permutation(Vec<usize>),
    Foreign(Foreign),
    /// The items of a collection. Their number is itself a decision.
    List(Vec<Choice>, Lengths),
    /// The parts of one drawn value.
    Group(Vec<Choice>),
}

/// A whole number and the inclusive bounds that it was drawn within.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Integer {
    pub value: i128,
    pub min: i128,
    pub max: i128,
    pub role: Role,
}

/// What an [`Integer`] stands for, which decides the edits that make sense for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A quantity.
    Number,
    /// One of several alternatives, such as an enum's variants.
    Pick,
    /// A position in the order of [`chars`](super::chars).
    Char,
}

/// A value that another library generates from a seed, and shrinks by its own search.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Foreign {
    pub seed: u64,
    /// The search so far: `true` to simplify further, `false` to back off.
    pub steps: Vec<bool>,
}

/// The inclusive bounds of a collection's length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lengths {
    pub(crate) min: usize,
    pub(crate) max: usize,
}

/// All that is needed to run a case again.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Recipe {
    pub supply: Supply,
    /// A group with one child for each top-level draw.
    pub choices: Choice,
}

/// How a case comes by its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Supply {
    /// From `input`.
    Drawn,
    /// From this position in `sources`.
    Listed(usize),
    /// From `any()` without its usual limits: the content of a listed source that `input` cannot make.
    Content,
}

impl Recipe {
    pub fn drawn(choices: Choice) -> Self {
        Self { supply: Supply::Drawn, choices }
    }

    pub fn listed(&self) -> Option<usize> {
        if let Supply::Listed(index) = self.supply { Some(index) } else { None }
    }
}

impl Lengths {
    pub(crate) const ANY: Self = Self { min: 0, max: usize::MAX };

    pub(crate) fn admit(self, len: usize) -> Option<()> {
        (self.min <= len && len <= self.max).then_some(())
    }
}

impl Integer {
    /// The simplest value within the bounds.
    pub fn origin(&self) -> i128 {
        0.clamp(self.min, self.max)
    }
}

impl Choice {
    pub fn children(&self) -> &[Choice] {
        match self {
            Self::List(children, _) | Self::Group(children) => children,
            _ => &[],
        }
    }

    pub fn children_mut(&mut self) -> Option<&mut Vec<Choice>> {
        match self {
            Self::List(children, _) | Self::Group(children) => Some(children),
            _ => None,
        }
    }

    /// The descendant reached by taking the given child at each level.
    pub fn at(&self, path: &[usize]) -> Option<&Choice> {
        path.iter().try_fold(self, |node, &child| node.children().get(child))
    }

    pub fn at_mut(&mut self, path: &[usize]) -> Option<&mut Choice> {
        path.iter().try_fold(self, |node, &child| node.children_mut()?.get_mut(child))
    }

    /// This choice and its descendants, in the order in which they were drawn.
    pub fn nodes(&self) -> impl Iterator<Item = &Choice> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children().iter().rev());
            Some(node)
        })
    }

    /// The paths of the nodes that `wanted` accepts, in the order in which they were drawn.
    pub fn paths(&self, wanted: &dyn Fn(&Choice) -> bool) -> Vec<Vec<usize>> {
        fn visit(
            node: &Choice,
            path: &mut Vec<usize>,
            wanted: &dyn Fn(&Choice) -> bool,
            found: &mut Vec<Vec<usize>>,
        ) {
            if wanted(node) {
                found.push(path.clone());
            }
            for (index, child) in node.children().iter().enumerate() {
                path.push(index);
                visit(child, path, wanted, found);
                path.pop();
            }
        }
        let mut found = Vec::new();
        visit(self, &mut Vec::new(), wanted, &mut found);
        found
    }

    /// Whether the two probably came from the same generator.
    pub fn resembles(&self, other: &Choice) -> bool {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => {
                (a.min, a.max, a.role) == (b.min, b.max, b.role)
            }
            (Self::Float(a), Self::Float(b)) => a.domain == b.domain,
            (Self::Permutation(a), Self::Permutation(b)) => a.len() == b.len(),
            (Self::List(a, _), Self::List(b, _)) | (Self::Group(a), Self::Group(b)) => {
                a.first().zip(b.first()).is_none_or(|(a, b)| a.resembles(b))
            }
            // A variant without fields is recorded as its bare pick.
            (Self::Group(parts), pick @ Self::Integer(Integer { role: Role::Pick, .. }))
            | (pick @ Self::Integer(Integer { role: Role::Pick, .. }), Self::Group(parts)) => {
                parts.first().is_some_and(|head| head.resembles(pick))
            }
            _ => false,
        }
    }
}
