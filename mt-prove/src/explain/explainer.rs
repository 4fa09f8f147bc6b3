//! Puts a counterexample together, in the time that there is for that.

use std::collections::BTreeMap;
use std::time::Instant;

use super::choices::choices;
use super::layout;
use super::literals::without_branches;
use super::names::{Inputs, Names};
use super::shown::Shown;
use crate::answer::{Condition, Counterexample, Decision};
use crate::machine::{Choice, Context, Ending, Record, Role};
use crate::solver::{Outcome, Solver};
use crate::terms::{Model, Term, Terms};

/// No one question may take more than this part of the time for a phase.
const QUESTIONS: u32 = 4;

/// When a case that is not skipped comes to each end.
pub(crate) struct Failures {
    pub violated: Term,
    pub panicked: Term,
    pub undecided: Term,
    pub held: Term,
}

pub(crate) struct Explainer<'a, 't> {
    pub(super) terms: &'t Terms,
    pub(super) record: &'a Record<'t>,
    context: Context<'t>,
    solver: &'a mut Solver<'t>,
    deadline: Instant,
}

impl Failures {
    pub fn of(terms: &Terms, record: &Record<'_>) -> Self {
        Self {
            violated: record.when(terms, |ending| *ending == Ending::Violated),
            panicked: record.when(terms, |ending| *ending == Ending::Panicked),
            undecided: record.when(terms, Ending::is_undecided),
            held: record.when(terms, |ending| matches!(ending, Ending::Held | Ending::Trivial)),
        }
    }
}

impl<'a, 't> Explainer<'a, 't> {
    pub fn new(context: Context<'t>, record: &'a Record<'t>, solver: &'a mut Solver<'t>) -> Self {
        let deadline = Instant::now() + context.limits.explaining;
        Self { terms: context.terms, record, context, solver, deadline }
    }

    /// `model` fails in some way. A violation is preferred, as it says more than a panic.
    pub fn counterexample(mut self, failures: &Failures, model: Model<'t>) -> Counterexample {
        let violation = match model.holds(failures.violated) {
            true => Some(model.clone()),
            false => self.example(failures.violated),
        };
        let wanted = if violation.is_some() { failures.violated } else { failures.panicked };
        let model = self.smallest(wanted, violation.unwrap_or(model));

        self.deadline = Instant::now() + self.context.limits.explaining;
        let panic = self.record.ending(&model, |ending| *ending == Ending::Panicked);
        Counterexample {
            choices: choices(self.record, &model),
            panic: panic.map(|event| self.context.lines.placed(event.panic(), &event.stack)),
            calls: self.decisions(&model),
            condition: self.condition(failures, wanted, &model),
        }
    }

    /// It is about this run's lengths and orders, and so needs a name for each.
    fn condition(&mut self, all: &Failures, wanted: Term, model: &Model<'t>) -> Option<Condition> {
        let (context, record) = (self.context, self.record);
        let has_lengths = !record.open_lengths.is_empty();
        let mut parts = Inputs::of(context, record, model).lengths(has_lengths);
        if parts.len() < record.open_lengths.len() {
            return None;
        }
        let names = Names::new(context, record, model);
        let (cause, is_exact) = self.cause(&names, all, wanted, model)?;
        let is_exact = is_exact && parts.is_empty() && record.deepest.is_none();
        match cause.as_str() {
            "true" if !parts.is_empty() => {}
            _ if cause.contains("||") && !parts.is_empty() => parts.push(format!("({cause})")),
            _ => parts.push(cause),
        }
        let has_order = record.draws.iter().any(|draw| matches!(draw.choice, Choice::Nest(b'<')));
        let follow_up = if has_order { Some(self.follow_ups(&names, model)?) } else { None };
        Some(Condition { text: parts.join(" && "), follow_up, is_exact })
    }

    /// The follow-ups of this case, in the names of its source.
    fn follow_ups(&self, names: &Names<'_>, model: &Model<'t>) -> Option<String> {
        let named = |part: &Shown| match (part, &names.variables(part)[..]) {
            (Shown::Integer(term), _) => Some(match without_branches(names, model, *term) {
                Some(plain) => names.text(plain, 0),
                None => model.value(*term).to_string(),
            }),
            (_, [only]) => {
                names.picks.get(only).map(|pick| &pick.name).or(names.numbers.get(only)).cloned()
            }
            _ => None,
        };
        let mut follow_ups = BTreeMap::<_, BTreeMap<_, _>>::new();
        for input in self.record.inputs.iter().filter(|input| model.holds(input.when)) {
            if let Role::FollowUp { number, argument } = input.role {
                let text = || layout::read(self.context, input, model).code(&named);
                follow_ups.entry(number).or_default().entry(argument).or_insert_with(text);
            }
        }
        let texts = follow_ups.into_values().map(|arguments| {
            match &Vec::from_iter(arguments.into_values())[..] {
                [only] => only.clone(),
                several => format!("({})", several.join(", ")),
            }
        });
        texts.reduce(|first, next| format!("{first} and {next}"))
    }

    fn decisions(&self, model: &Model<'_>) -> Vec<Vec<Decision>> {
        let mut calls: Vec<Vec<Decision>> = Vec::new();
        for made in self.record.decisions.iter().filter(|it| model.holds(it.when)) {
            if let Some(Some((file, line))) = self.context.lines.at(made.site).next() {
                calls.resize_with(calls.len().max(made.call + 1), Vec::new);
                calls[made.call].push(Decision { file, line, condition: made.condition });
            }
        }
        calls
    }

    pub(super) fn example(&mut self, formula: Term) -> Option<Model<'t>> {
        if let Outcome::Possible(model) = self.ask(formula) { Some(model) } else { None }
    }

    /// Only if the solver says so in time.
    pub(super) fn is_impossible(&mut self, formula: Term) -> bool {
        matches!(self.ask(formula), Outcome::Impossible)
    }

    /// The failure has been found by now, so a solver that fails only makes for a poorer report.
    fn ask(&mut self, formula: Term) -> Outcome<'t> {
        let deadline =
            self.deadline.min(Instant::now() + self.context.limits.explaining / QUESTIONS);
        self.solver.solve(formula, deadline).unwrap_or(Outcome::OutOfTime)
    }
}
