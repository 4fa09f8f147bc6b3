//! The values of one case, as text.

use std::fmt::Debug;

/// What a case showed of itself, as far as it ran.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    /// The source, and then each follow-up.
    pub calls: Vec<Call>,
    pub givens: Vec<(&'static str, String)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Call {
    pub arguments: Vec<String>,
    pub output: Option<Shown>,
    /// What `expect` made of the source's output.
    pub expected: Option<Shown>,
}

/// A value as `{:?}` and as `{:#?}`.
#[derive(Clone, Debug)]
pub(crate) struct Shown {
    pub line: String,
    pub pretty: String,
}

impl Shown {
    pub fn new(value: &dyn Debug) -> Self {
        Self { line: one_line(value), pretty: format!("{value:#?}") }
    }
}

pub(super) fn one_line(value: &dyn Debug) -> String {
    format!("{value:?}").replace('\n', "\\n").replace('\r', "\\r")
}

/// Whether two texts have the same bytes in any order, as two printouts of one hash map do.
pub(super) fn print_alike(a: &str, b: &str) -> bool {
    let sorted = |text: &str| {
        let mut bytes = text.as_bytes().to_vec();
        bytes.sort_unstable();
        bytes
    };
    sorted(a) == sorted(b)
}

impl Call {
    /// The one argument, or a tuple of several.
    pub fn input(&self) -> String {
        match self.arguments.as_slice() {
            [only] => only.clone(),
            several => format!("({})", several.join(", ")),
        }
    }
}

impl Trace {
    pub fn call(&mut self, index: usize) -> &mut Call {
        if self.calls.len() <= index {
            self.calls.resize_with(index + 1, Call::default);
        }
        &mut self.calls[index]
    }

    pub fn source(&self) -> Option<String> {
        self.calls.first().map(Call::input)
    }

    pub fn follow_ups(&self) -> Vec<String> {
        self.calls.iter().skip(1).map(Call::input).collect()
    }

    pub fn has_the_outputs_of(&self, other: &Self) -> bool {
        self.calls.iter().zip(&other.calls).all(|(a, b)| match (&a.output, &b.output) {
            (Some(a), Some(b)) => print_alike(&a.line, &b.line),
            (a, b) => a.is_none() && b.is_none(),
        })
    }
}
