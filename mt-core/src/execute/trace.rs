//! The values of one case, as text.

use std::fmt::{self, Debug};

use crate::attachment::{Attachment, collect};
use crate::choices::Recipe;
use crate::debug_text::{UNPRINTABLE, normalized, one_line, pretty, print_alike};
use crate::digest::short_digest;

/// A case as it can be shown and run again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    /// Missing if the case was not recorded, or could not be made again.
    pub recipe: Option<Recipe>,
    pub trace: Trace,
}

/// What a case showed of itself, as far as it ran.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    /// The sources, and then each follow-up.
    pub calls: Vec<Call>,
    /// That of a listed source, if it came with one.
    pub name: Option<String>,
    /// Whether the second call is on a source too.
    pub combines: bool,
    /// In a chain, the call that is the source of the latest step, and that step's relation.
    pub base: usize,
    pub link: Option<&'static str>,
    pub givens: Vec<Given>,
    /// Whether an input had changed when it was shown again: it shares state with another.
    pub is_aliased: bool,
    /// Set where no report is expected, for which alone values are to attach files.
    pub omits_files: bool,
}

/// Which value of a case is being shown. The numbers are those of calls.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Slot {
    Input(usize),
    Output(usize),
    Expected(usize),
    Given(&'static str),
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
        let line = one_line(value);
        Self { pretty: pretty(value).unwrap_or_else(|| line.clone()), line }
    }
}

impl fmt::Display for Given {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.name, self.value)
    }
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
    /// `values` is one value, or the arguments of an input.
    pub(super) fn note(&mut self, slot: Slot, values: &[&dyn Debug]) {
        let lines = || values.iter().map(|&value| one_line(value)).collect::<Vec<_>>();
        let omits_files = self.omits_files;
        let collect = |lines: &dyn Fn() -> Vec<String>| {
            if omits_files { (lines(), Vec::new()) } else { collect(lines) }
        };
        match slot {
            Slot::Input(index) if !self.call(index).arguments.is_empty() => {
                let earlier = self.call(index).arguments.concat();
                self.is_aliased |= !print_alike(&earlier, &lines().concat());
            }
            Slot::Input(index) => {
                let link = self.link.filter(|_| index > 0);
                let call = self.call(index);
                ((call.arguments, call.input_files), call.link) = (collect(&lines), link);
            }
            Slot::Output(index) => {
                let call = self.call(index);
                (call.output, call.output_files) = (Some(Shown::new(values[0])), collect(&lines).1);
            }
            Slot::Expected(index) => self.call(index).expected = Some(Shown::new(values[0])),
            Slot::Given(name) => {
                self.givens.push(Given { call: self.base, name, value: lines().concat() });
            }
        }
    }

    /// Lets the choices speak for a source that cannot be printed.
    pub(super) fn name_by(&mut self, recipe: &Recipe) {
        let mut arguments = self.calls.iter_mut().take(1).flat_map(|call| &mut call.arguments);
        if let Some(argument) = arguments.find(|argument| *argument == UNPRINTABLE) {
            *argument = format!("<Debug panicked; choices {recipe}>");
        }
    }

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

    /// Tells one source from another, in this release and in later ones.
    pub fn source_digest(&self) -> Option<String> {
        self.source().map(|source| short_digest(&normalized(&source)))
    }

    pub fn follow_ups(&self) -> Vec<String> {
        self.calls.iter().skip(self.sources()).map(Call::input).collect()
    }

    /// Those that there are, in one line.
    pub fn outputs(&self) -> String {
        let outputs =
            self.calls.iter().filter_map(|call| Some(call.output.as_ref()?.line.as_str()));
        outputs.collect::<Vec<_>>().join(", ")
    }

    /// Whether it has the inputs, and not only the outputs that a violation notes.
    pub fn has_inputs(&self) -> bool {
        self.calls.iter().any(|call| !call.arguments.is_empty())
    }

    /// Takes the outputs of `noted`, with a mark for each input that only that run had.
    pub fn add_outputs(&mut self, noted: Self) {
        for (index, Call { output, expected, .. }) in noted.calls.into_iter().enumerate() {
            let call = self.call(index);
            (call.output, call.expected) = (output, expected);
        }
        for call in self.calls.iter_mut().filter(|call| call.arguments.is_empty()) {
            call.arguments.push("..".into());
        }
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

    /// As far as both went.
    pub fn has_the_inputs_of(&self, other: &Self) -> bool {
        self.calls.iter().zip(&other.calls).all(|(a, b)| print_alike(&a.input(), &b.input()))
    }

    pub fn has_the_outputs_of(&self, other: &Self) -> bool {
        self.calls.iter().zip(&other.calls).all(|(a, b)| match (&a.output, &b.output) {
            (Some(a), Some(b)) => print_alike(&a.line, &b.line),
            (a, b) => a.is_none() && b.is_none(),
        })
    }
}
