//! A relation built and run without the attribute.

mod form;

use std::fmt::{self, Debug};
use std::hash::Hash;

use self::form::{Alone, CheckForm, FollowUp, Related, Restored, call, own};
use crate::choices::{Encoder, Rng};
use crate::equality::Equality;
use crate::execute::{Case, Criteria, Driver, Ending, Slot, Step, Subject};
use crate::generate::{Generator, encode_source};
use crate::outcome::Outcome;
use crate::relation::{Judge, Relation};
use crate::report::Heading;
use crate::search::search;
use crate::select::{Selection, Strategy};
use crate::settings::Settings;
use crate::transform::Transform;

type Condition<'a, I> = Box<dyn Fn(&I) -> bool + 'a>;
type Category<'a, I> = Box<dyn Fn(&mut Case<'_>, &I) + 'a>;
type Encode<'a, I> = Box<dyn Fn(&I, &mut Encoder) -> Option<()> + 'a>;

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
    encode: Encode<'a, I>,
    generates: bool,
    sources: Vec<I>,
    assumptions: Vec<Condition<'a, I>>,
    form: CheckForm<'a, I, O>,
    follow_up_function: &'static str,
    criteria: Criteria,
    strategy: Strategy,
    categories: Vec<(&'static str, Category<'a, I>)>,
    /// Hands a candidate to a selection, which needs a bound that only `select` has.
    offer: fn(&Case<'_>, I) -> Ending,
}

impl<'a, I: Clone + PartialEq + Debug + 'a> Check<'a, I, I> {
    /// A round trip: `inverse` takes the output of `function`, and must give the source back, as
    /// `relation` judges. It may return a `Result` or an `Option`, whose error is a violation.
    /// If `function` does, write `|output| output.and_then(..)`.
    ///
    /// ```
    /// # use mt_core::prelude::*;
    /// let check = Check::inverse(any(), |n: u32| n.to_string(), |text| text.parse(), equal());
    /// assert_eq!(check.run().verdict(), Verdict::Held);
    /// ```
    pub fn inverse<M: Debug, R: Restored<I, How>, How>(
        input: impl Generator<Value = I> + 'a,
        function: impl Fn(I) -> M + 'a,
        inverse: impl Fn(M) -> R + 'a,
        relation: Relation<I>,
    ) -> Self {
        let judge: Alone<'a, I> = Box::new(move |case, source, remake| {
            let own = own(case, &source, remake);
            let output = call(case, 0, &function, own);
            let restored = match call(case, 1, &inverse, output).open() {
                Ok(restored) => restored,
                Err(error) => return case.fail_with(1, &error),
            };
            if case.traces() {
                case.show(Slot::Input(0), &[&source]);
                case.show(Slot::Expected(1), &[&source]);
            }
            case.enter(Step::Relation);
            Ending::Judged(relation.judge(&source, &[restored]))
        });
        Self::of_form(input, CheckForm::Alone(judge), "inverse")
    }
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
        let follow_ups = vec![FollowUp { transform, expect: None }];
        let related = Related { function: Box::new(function), other: None, follow_ups, relation };
        Self::of_form(input, CheckForm::Related(related), "f")
    }

    /// One call for each source, whose output `property` judges as a relation would: with a `bool`,
    /// a `Result<(), E>`, a [`Degree`](crate::Degree), or assertions.
    ///
    /// ```
    /// # use mt_core::prelude::*;
    /// let outcome = Check::property(any(), i8::wrapping_abs, |size| size >= 0).run();
    /// assert_eq!(outcome.source(), Some("-128"));
    /// ```
    pub fn property<J: Judge>(
        input: impl Generator<Value = I> + 'a,
        function: impl Fn(I) -> O + 'a,
        property: impl Fn(O) -> J + 'a,
    ) -> Self {
        let judge: Alone<'a, I> = Box::new(move |case, source, _| {
            let output = call(case, 0, &function, source);
            case.enter(Step::Relation);
            Ending::Judged(property(output).judgement())
        });
        Self::of_form(input, CheckForm::Alone(judge), "")
    }

    fn of_form(
        input: impl Generator<Value = I> + 'a,
        form: CheckForm<'a, I, O>,
        follow_up_function: &'static str,
    ) -> Self {
        let encoding = input.clone();
        Self {
            generates: !input.__is_none(),
            input: Box::new(move |rng| rng.draw(&input)),
            encode: Box::new(move |source, choices| {
                encode_source(choices, source, &encoding, None)
            }),
            sources: Vec::new(),
            assumptions: Vec::new(),
            form,
            follow_up_function,
            criteria: Criteria::STRICT,
            strategy: Strategy::default(),
            categories: Vec::new(),
            offer: |_, _| Ending::Offered(None),
        }
    }

    /// Runs the follow-ups through another function. With `identity()` as the transform, that compares
    /// two implementations.
    ///
    /// ```
    /// # use mt_core::prelude::*;
    /// let check = Check::new(any(), identity(), |n: u8| n / 2, equal()).follow_up(|n| n >> 1);
    /// assert_eq!(check.run().verdict(), Verdict::Held);
    /// ```
    ///
    /// # Panics
    ///
    /// On a property or a round trip, as do [`also`](Self::also) and [`expect`](Self::expect).
    #[track_caller]
    pub fn follow_up(mut self, function: impl Fn(I) -> O + 'a) -> Self {
        self.related().other = Some(Box::new(function));
        Self { follow_up_function: "follow_up", ..self }
    }

    /// Adds one more follow-up to each case.
    #[track_caller]
    pub fn also(mut self, transform: Transform<I>) -> Self {
        self.related().follow_ups.push(FollowUp { transform, expect: None });
        self
    }

    /// Derives the expected output of the latest follow-up from the source's output. The relation
    /// then compares expected with actual.
    #[track_caller]
    pub fn expect(mut self, expect: impl Fn(&O) -> O + 'a) -> Self {
        if let Some(latest) = self.related().follow_ups.last_mut() {
            latest.expect = Some(Box::new(expect));
        }
        self
    }

    /// Adds sources that all run, before the generated ones. One that fails is reduced, if the
    /// generator could have made it.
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

    /// Calls the relation violated only if more than this share of the cases violate it, by a
    /// one-sided exact binomial test at the level 0.001. Trivial cases do not count.
    pub fn tolerate(mut self, share: f64) -> Self {
        (self.criteria.tolerate, self.criteria.max_rate) = (Some(share), None);
        self
    }

    /// Calls the relation violated if more than this share of the cases violate it, with no
    /// statistical test. Trivial cases do not count. It takes the place of [`tolerate`](Self::tolerate).
    ///
    /// ```
    /// # use mt_core::prelude::*;
    /// let nonzero = || Check::property(0..100, |n: u8| n, |n| n != 0);
    /// assert_eq!(nonzero().max_rate(0.5).run().verdict(), Verdict::Held);
    /// assert_eq!(nonzero().max_rate(0.0).run().verdict(), Verdict::Violated);
    /// ```
    pub fn max_rate(mut self, share: f64) -> Self {
        (self.criteria.tolerate, self.criteria.max_rate) = (None, Some(share));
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
                encode: Some(&|index, choices| (self.encode)(&self.sources[index], choices)),
                ..Subject::new(&mut |case| self.run_case(case))
            });
        };
        let heading = Heading {
            title: None,
            function: "f",
            follow_up_function: self.follow_up_function,
            source_names: &[],
            keys: &[],
        };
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

        let remake = &|case: &mut Case<'_>| self.source(case);
        match &self.form {
            CheckForm::Related(related) => related.run(case, source, remake),
            CheckForm::Alone(judge) => {
                case.compare(Equality::Different, &(), &());
                judge(case, source, remake)
            }
        }
    }

    fn source(&self, case: &mut Case<'_>) -> I {
        case.enter(Step::Generator);
        match case.listed() {
            Some(index) => self.sources[index].clone(),
            None => (self.input)(&mut case.rng),
        }
    }

    #[track_caller]
    fn related(&mut self) -> &mut Related<'a, I, O> {
        let CheckForm::Related(related) = &mut self.form else {
            panic!("a property or a round trip has no follow-ups; start from `Check::new`")
        };
        related
    }
}

impl<I, O> Debug for Check<'_, I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Check").finish_non_exhaustive()
    }
}
