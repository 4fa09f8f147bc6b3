//! A relation built and run without the attribute.

use std::fmt::{self, Debug};
use std::hash::Hash;

use crate::choices::Rng;
use crate::execute::{Case, Criteria, Driver, Ending, Likeness, Slot, Step, Subject};
use crate::generate::Generator;
use crate::outcome::Outcome;
use crate::relation::{Judgement, Relation};
use crate::report::Heading;
use crate::search::search;
use crate::select::{Selection, Strategy};
use crate::settings::Settings;
use crate::transform::Transform;

type Condition<'a, I> = Box<dyn Fn(&I) -> bool + 'a>;
type Category<'a, I> = Box<dyn Fn(&mut Case<'_>, &I) + 'a>;
type Expectation<'a, O> = Box<dyn Fn(&O) -> O + 'a>;

/// A metamorphic relation as a value, for inputs of type `I` and outputs of type `O`.
///
/// It runs on the calling thread, with no time limit. It reads no variables, writes no files and
/// prints nothing, so the same settings always give the same [`Outcome`].
///
/// ```
/// use mt_core::prelude::*;
///
/// let mean = |xs: Vec<f64>| xs.iter().sum::<f64>() / xs.len() as f64;
/// let outcome = Check::new(any(), scale(2.0), mean, approx(1e-9))
///     .sources([vec![1.0, 2.0]])
///     .assume(|xs| !xs.is_empty())
///     .expect(|mean| 2.0 * mean)
///     .run();
///
/// assert_eq!(outcome.verdict(), Verdict::Held, "{outcome}");
/// ```
#[must_use = "a check does nothing until it is run"]
pub struct Check<'a, I, O> {
    input: Box<dyn Fn(&mut Rng) -> I + 'a>,
    generates: bool,
    sources: Vec<I>,
    assumptions: Vec<Condition<'a, I>>,
    follow_ups: Vec<FollowUp<'a, I, O>>,
    function: Box<dyn Fn(I) -> O + 'a>,
    relation: Relation<O>,
    criteria: Criteria,
    strategy: Strategy,
    categories: Vec<(&'static str, Category<'a, I>)>,
    /// Hands a candidate to a selection, which needs a bound that only `select` has.
    offer: fn(&Case<'_>, I) -> Ending,
}

struct FollowUp<'a, I, O> {
    transform: Transform<I>,
    expect: Option<Expectation<'a, O>>,
}

impl<'a, I: Clone + PartialEq + Debug, O: Debug> Check<'a, I, O> {
    /// Draws sources from `input`, derives a follow-up from each, and holds the two outputs of
    /// `function` against `relation`. Several arguments are one tuple.
    pub fn new(
        input: impl Generator<Value = I> + 'a,
        transform: Transform<I>,
        function: impl Fn(I) -> O + 'a,
        relation: Relation<O>,
    ) -> Self {
        Self {
            generates: !input.__is_none(),
            input: Box::new(move |rng| rng.draw(&input)),
            sources: Vec::new(),
            assumptions: Vec::new(),
            follow_ups: vec![FollowUp { transform, expect: None }],
            function: Box::new(function),
            relation,
            criteria: Criteria::STRICT,
            strategy: Strategy::default(),
            categories: Vec::new(),
            offer: |_, _| Ending::Offered(None),
        }
    }

    /// Adds one more follow-up to each case.
    pub fn also(mut self, transform: Transform<I>) -> Self {
        self.follow_ups.push(FollowUp { transform, expect: None });
        self
    }

    /// Derives the expected output of the latest follow-up from the source's output. The relation
    /// then compares expected with actual.
    pub fn expect(mut self, expect: impl Fn(&O) -> O + 'a) -> Self {
        if let Some(latest) = self.follow_ups.last_mut() {
            latest.expect = Some(Box::new(expect));
        }
        self
    }

    /// Adds sources that all run, before the generated ones.
    pub fn sources(mut self, sources: impl IntoIterator<Item = I>) -> Self {
        self.sources.extend(sources);
        self
    }

    /// Skips the sources for which `condition` is false.
    pub fn assume(mut self, condition: impl Fn(&I) -> bool + 'a) -> Self {
        self.assumptions.push(Box::new(condition));
        self
    }

    /// Sets the pass mark of a relation that returns a [`Degree`](crate::Degree). The default is 1.
    pub fn min_degree(mut self, min_degree: f64) -> Self {
        self.criteria.min_degree = min_degree;
        self
    }

    /// Calls the relation violated only if more than this share of all cases violate it, by a
    /// one-sided exact binomial test at the level 0.001.
    pub fn tolerate(mut self, share: f64) -> Self {
        self.criteria.tolerate = Some(share);
        self
    }

    /// Sets how sources are chosen.
    pub fn select(self, selection: Selection<I>) -> Self
    where
        I: 'static,
    {
        Self { strategy: selection.__strategy, offer: |case, source| case.offer(source), ..self }
    }

    /// Adds a category, in which `choice` says what class a source is of. The distance between two
    /// sources is then the number of categories in which they differ.
    pub fn category<C: Eq + Hash + Debug>(
        mut self,
        name: &'static str,
        choice: impl Fn(&I) -> C + 'a,
    ) -> Self {
        let index = self.categories.len();
        let categorize = move |case: &mut Case<'_>, source: &I| {
            case.enter(Step::Categories);
            let choice = choice(source);
            case.categorize(index, &choice, &choice);
        };
        self.categories.push((name, Box::new(categorize)));
        self
    }

    /// Runs with the default [`Settings`].
    pub fn run(&self) -> Outcome {
        self.run_with(Settings::new())
    }

    /// Runs with another budget or seed, or replays a token.
    pub fn run_with(&self, settings: Settings) -> Outcome {
        let categories: Vec<_> = self.categories.iter().map(|(name, _)| *name).collect();
        let body = |drive: Driver<'_>| {
            drive(Subject {
                listed: self.sources.len(),
                generates: self.generates,
                criteria: self.criteria,
                strategy: self.strategy.clone(),
                categories: &categories,
                may_share: self.generates,
                ..Subject::new(&mut |case| self.run_case(case))
            });
        };
        let heading = Heading { title: None, function: "f", keys: &[] };
        Outcome::of_run("", heading, &settings, |plan| search(&body, plan))
    }

    fn run_case(&self, case: &mut Case<'_>) -> Ending {
        let source = self.source(case);
        if case.traces() {
            case.show(Slot::Input(0), &[&source]);
        }
        case.enter(Step::Assume);
        if !self.assumptions.iter().all(|holds| holds(&source)) {
            return Ending::Skipped;
        }
        self.categories.iter().for_each(|(_, categorize)| categorize(case, &source));
        if case.is_candidate() {
            return (self.offer)(case, source);
        }

        let mut inputs = vec![source];
        if case.derives() {
            self.derive(case, &mut inputs);
        }
        let outputs = self.call(case, inputs);
        if !case.derives() {
            return Ending::Skipped;
        }
        let judgement = self.judge(case, &outputs[0], &outputs[1..]);
        if case.is_new_violation(&judgement) {
            for (call, output) in outputs.iter().enumerate() {
                case.show(Slot::Output(call), &[output]);
            }
        }
        Ending::Judged(judgement)
    }

    fn source(&self, case: &mut Case<'_>) -> I {
        case.enter(Step::Generator);
        match case.listed() {
            Some(index) => self.sources[index].clone(),
            None => (self.input)(&mut case.rng),
        }
    }

    /// Adds the follow-ups behind the source.
    fn derive(&self, case: &mut Case<'_>, inputs: &mut Vec<I>) {
        for FollowUp { transform, .. } in &self.follow_ups {
            let source = match case.remakes() {
                true => case.remake(|case| self.source(case)),
                false => inputs[0].clone(),
            };
            let follow_up = case.transform(transform, source);
            case.compare(Likeness::of(&follow_up, &inputs[0]), &follow_up, &inputs[0]);
            if case.traces() {
                case.show(Slot::Input(inputs.len()), &[&follow_up]);
            }
            inputs.push(follow_up);
        }
    }

    fn call(&self, case: &mut Case<'_>, inputs: Vec<I>) -> Vec<O> {
        let mut outputs = Vec::with_capacity(inputs.len());
        for (call, input) in inputs.into_iter().enumerate() {
            if case.traces() {
                case.show(Slot::Input(call), &[&input]);
            }
            case.enter(Step::Function(call));
            outputs.push((self.function)(input));
            if case.traces() {
                case.show(Slot::Output(call), &[&outputs[call]]);
            }
        }
        outputs
    }

    fn judge(&self, case: &mut Case<'_>, source: &O, follow_ups: &[O]) -> Judgement {
        if self.follow_ups.iter().all(|follow_up| follow_up.expect.is_none()) {
            case.enter(Step::Relation);
            return self.relation.judge(source, follow_ups);
        }
        let mut judge = |index: usize| {
            case.enter(Step::Expect);
            let expected = self.follow_ups[index].expect.as_ref().map(|expect| expect(source));
            if let Some(expected) = expected.as_ref().filter(|_| case.traces()) {
                case.show(Slot::Expected(index + 1), &[expected]);
            }
            case.enter(Step::Relation);
            self.relation.judge(expected.as_ref().unwrap_or(source), &follow_ups[index..=index])
        };
        if follow_ups.len() == 1 {
            judge(0)
        } else {
            Judgement::of_all((0..follow_ups.len()).map(judge))
        }
    }
}

impl<I, O> Debug for Check<'_, I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Check").finish_non_exhaustive()
    }
}
