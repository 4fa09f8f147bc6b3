//! The values of one case, as text.

use std::fmt::Debug;

use crate::attachment::Attachment;

/// What a case showed of itself, as far as it ran.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    /// The sources, and then each follow-up.
    pub calls: Vec<Call>,
    /// Whether the second call is on a source too.
    pub combines: bool,
    /// In a chain, the call that is the source of the latest step.
    pub base: usize,
    pub givens: Vec<Given>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Call {
    pub arguments: Vec<String>,
    pub output: Option<Shown>,
    /// What `expect` made of the source's output.
    pub expected: Option<Shown>,
    /// In a chain, the relation that made this follow-up.
    pub link: Option<&'static str>,
    pub input_files: Vec<Attachment>,
    pub output_files: Vec<Attachment>,
}

#[derive(Clone, Debug)]
pub(crate) struct Given {
    /// The call on the source that it was drawn for.
    pub call: usize,
    pub name: &'static str,
    pub value: String,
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
    let counts = |text: &str| {
        let mut counts = [0usize; 256];
        text.bytes().for_each(|byte| counts[usize::from(byte)] += 1);
        counts
    };
    counts(a) == counts(b)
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
    /// The call at `index` from the source of the latest step.
    pub fn call(&mut self, index: usize) -> &mut Call {
        let index = self.base + index;
        if self.calls.len() <= index {
            self.calls.resize_with(index + 1, Call::default);
        }
        &mut self.calls[index]
    }

    /// Forgets a step of a chain that did not apply. There were so many `givens` before it.
    pub fn retract(&mut self, givens: usize) {
        self.calls.truncate(self.base + 1);
        self.givens.truncate(givens);
    }

    /// How many of the calls are on sources.
    pub fn sources(&self) -> usize {
        1 + usize::from(self.combines)
    }

    /// The source, or a tuple of two.
    pub fn source(&self) -> Option<String> {
        let arguments: Vec<String> =
            self.calls.iter().take(self.sources()).map(Call::input).collect();
        (!arguments.is_empty()).then(|| Call { arguments, ..Call::default() }.input())
    }

    pub fn follow_ups(&self) -> Vec<String> {
        self.calls.iter().skip(self.sources()).map(Call::input).collect()
    }

    pub fn label(&self, call: usize) -> String {
        match call.checked_sub(self.sources()) {
            None if self.combines => format!("source {}", call + 1),
            None => "source".into(),
            Some(_) if self.calls.len() == self.sources() + 1 => "follow-up".into(),
            Some(index) => format!("follow-up {}", index + 1),
        }
    }

    /// The files that values attached, each with the name of its value.
    pub fn files(&self) -> Vec<(String, &Attachment)> {
        let mut files = Vec::new();
        for (index, call) in self.calls.iter().enumerate() {
            files.extend(call.input_files.iter().map(|file| (self.label(index), file)));
            files
                .extend(call.output_files.iter().map(|file| (self.label(index) + " output", file)));
        }
        files
    }

    pub fn has_the_outputs_of(&self, other: &Self) -> bool {
        self.calls.iter().zip(&other.calls).all(|(a, b)| match (&a.output, &b.output) {
            (Some(a), Some(b)) => print_alike(&a.line, &b.line),
            (a, b) => a.is_none() && b.is_none(),
        })
    }
}
