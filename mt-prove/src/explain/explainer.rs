//! Puts a counterexample together, in the time that there is for that.

use std::time::{Duration, Instant};

use super::literals::without_branches;
use super::names::Names;
use super::shown::{Shown, Style};
use crate::answer::{Condition, Counterexample, Decision};
use crate::ir::{Branch, Role, Step};
use crate::solver::{Outcome, Solver};
use crate::terms::{Model, Term, Terms};
use crate::unknown::{Result, Unknown};

/// No one question may take more than this part of the time for a phase.
const QUESTIONS: u32 = 4;

/// When a case comes to each end but holding.
pub(crate) struct Failures {
    pub violated: Term,
    pub panicked: Term,
    pub skipped: Term,
    pub undecided: Term,
}

pub(crate) struct Explainer<'a, 't> {
    pub(super) terms: &'t Terms,
    pub(super) shown: Shown<'a, 't>,
    solver: &'a mut Solver<'t>,
    phase: Duration,
    deadline: Instant,
}

impl<'a, 't> Explainer<'a, 't> {
    pub fn new(shown: Shown<'a, 't>, solver: &'a mut Solver<'t>, phase: Duration) -> Self {
        Self { terms: shown.terms, shown, solver, phase, deadline: Instant::now() + phase }
    }

    /// `model` fails in some way. A violation is preferred, as it says more than a panic.
    pub fn counterexample(
        mut self,
        failures: &Failures,
        model: Model<'t>,
    ) -> Result<Counterexample> {
        let violation = match model.holds(failures.violated) {
            true => Some(model.clone()),
            false => self.example(failures.violated),
        };
        let wanted = if violation.is_some() { failures.violated } else { failures.panicked };
        let model = self.smallest(wanted, violation.unwrap_or(model));

        self.deadline = Instant::now() + self.phase;
        let panic = self.shown.record.ending(&model).filter(|_| wanted != failures.violated);
        Ok(Counterexample {
            case: self.shown.case(&model)?,
            panic: panic.map(|it| Unknown::new(it.ending.to_string()).at(&it.at).to_string()),
            calls: self.decisions(&model),
            condition: self.condition(failures, wanted, &model)?,
        })
    }

    fn condition(
        &mut self,
        all: &Failures,
        wanted: Term,
        model: &Model<'t>,
    ) -> Result<Option<Condition>> {
        let (names, record) = (Names::new(self.shown, model)?, self.shown.record);
        let Some((cause, is_exact)) = self.cause(&names, all, wanted, model) else {
            return Ok(None);
        };
        let mut parts = names.lengths.clone();
        match cause.as_str() {
            "true" if !parts.is_empty() => {}
            _ if cause.contains("||") && !parts.is_empty() => parts.push(format!("({cause})")),
            _ => parts.push(cause),
        }
        let follow_up =
            record.has_permutation.then(|| self.follow_ups(&names, model)).transpose()?;
        let is_exact = is_exact && !record.has_lengths;
        Ok(Some(Condition { text: parts.join(" && "), follow_up, is_exact }))
    }

    /// The follow-ups of this case, in the names of its source.
    fn follow_ups(&self, names: &Names<'_, '_>, model: &Model<'_>) -> Result<String> {
        let number = |term| Some(names.text(without_branches(self.terms, names, model, term)?, 0));
        let texts = self
            .shown
            .record
            .notes
            .iter()
            .filter(|noted| matches!(noted.role, Role::FollowUp { .. }))
            .map(|noted| self.shown.text(&noted.value, &noted.ty, model, Style::Code(&number)));
        Ok(texts.collect::<Result<Vec<_>>>()?.join(" and "))
    }

    fn decisions(&self, model: &Model<'_>) -> Vec<Vec<Decision>> {
        let mut calls: Vec<Vec<Decision>> = Vec::new();
        for made in self.shown.record.decisions.iter().filter(|it| model.holds(it.reached)) {
            let (at, condition) = match (&made.branch, model.holds(made.condition)) {
                (Branch::Condition(at), holds) => (at, Some(holds)),
                (Branch::Arm(at), true) => (at, None),
                (Branch::Arm(_), false) => continue,
            };
            if let (Step::Function(call), Some(at)) = (made.step, at) {
                calls.resize_with(calls.len().max(call + 1), Vec::new);
                calls[call].push(Decision {
                    file: at.file.to_path_buf(),
                    line: at.line,
                    condition,
                });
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
        let deadline = self.deadline.min(Instant::now() + self.phase / QUESTIONS);
        self.solver.solve(formula, deadline).unwrap_or(Outcome::OutOfTime)
    }
}
