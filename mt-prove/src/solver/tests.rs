//! Each way to solve a formula, against evaluating it for every value.

use std::collections::BTreeSet;

use fastrand::Rng;
use num_bigint::BigInt;

use super::*;
use crate::terms::{Interval, Op, Variable, Width};

const OPS: [Op; 10] =
    [Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Rem, Op::And, Op::Or, Op::Xor, Op::Shl, Op::Shr];

fn term(terms: &Terms, rng: &mut Rng, variables: [Term; 2], depth: u32) -> Term {
    let Some(depth) = depth.checked_sub(1) else {
        return if rng.u8(..4) == 0 {
            terms.number(rng.i8(-8..8))
        } else {
            variables[rng.usize(..2)]
        };
    };
    let (a, b) = (term(terms, rng, variables, depth), term(terms, rng, variables, depth));
    match (rng.u8(..10), OPS[rng.usize(..OPS.len())]) {
        (0, _) => terms.wrap(a, Width { bits: 3, is_signed: rng.bool() }),
        (1, _) => terms.choose(terms.less(a, b), term(terms, rng, variables, depth), b),
        (2, _) => terms.binary([Op::Shl, Op::Shr, Op::And][rng.usize(..3)], a, terms.number(3)),
        (3 | 4, _) => terms.checked(a, &Interval::new(rng.i8(-3..=1), rng.i8(2..=5))),
        (_, op @ (Op::Shl | Op::Shr)) => terms.binary(op, a, terms.wrap(b, Width::unsigned(2))),
        (_, op) => terms.binary(op, a, b),
    }
}

/// Asks whether seeded terms can have a value that they do have, and any that they do not.
fn agrees(terms: &Terms, mut is_possible: impl FnMut(Term) -> Vec<bool>) {
    let mut asked = 0;
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let ranges = [-5..=6, rng.i8(-3..=1)..=7];
        let variables = [0, 1].map(|at| {
            terms.variable(
                Variable::Drawn(at),
                Interval::new(*ranges[at].start(), *ranges[at].end()),
            )
        });
        let term = term(terms, rng, variables, 2);
        let cases: Vec<[i8; 2]> =
            ranges[0].clone().flat_map(|a| ranges[1].clone().map(move |b| [a, b])).collect();
        let value = |case: [i8; 2]| {
            Model::new(terms, variables.into_iter().zip(case.map(BigInt::from))).value(term)
        };

        let values: BTreeSet<BigInt> = cases.iter().copied().map(value).collect();
        let other = terms.not(terms.any(values.into_iter().map(|value| terms.is(term, value))));
        let case = cases[rng.usize(..cases.len())];
        let at_case = terms.all([0, 1].map(|at| terms.is(variables[at], case[at])));
        let is_right = terms.is(term, value(case));
        let questions = [
            (other, false),
            (terms.and(at_case, is_right), true),
            (terms.and_not(at_case, is_right), false),
        ];
        for (formula, expected) in questions {
            for answer in is_possible(formula) {
                assert_eq!(answer, expected, "seed {seed}");
                asked += 1;
            }
        }
    }
    assert!(asked >= 360);
}

fn is_possible(outcome: Outcome<'_>, formula: Term) -> bool {
    match outcome {
        Outcome::Possible(model) => model.holds(formula),
        Outcome::Impossible => false,
        Outcome::OutOfTime => panic!("out of time"),
    }
}

#[test]
fn enumeration_agrees_with_evaluation() {
    let (terms, deadline) = (&Terms::default(), Instant::now() + Duration::from_secs(600));
    agrees(terms, |it| {
        vec![is_possible(enumeration::enumerate(terms, it, MUCH_WORK, deadline).unwrap(), it)]
    });
}

#[test]
fn hints_change_no_formula() {
    let (terms, mut hinted) = (&Terms::default(), 0);
    let variables =
        [0, 1].map(|number| terms.variable(Variable::Drawn(number), Interval::new(-4, 4)));
    for rng in &mut Vec::from_iter((0..100).map(Rng::with_seed)) {
        let mut sum = || {
            (0..3)
                .map(|_| term(terms, rng, variables, 1))
                .reduce(|a, b| terms.binary(Op::Add, a, b))
                .unwrap()
        };
        let formula = terms.less(sum(), sum());
        let other = hints::with_hints(terms, formula);
        hinted += usize::from(other != formula);
        let differs = terms.not(terms.equal(formula, other));
        let outcome = enumeration::enumerate(
            terms,
            differs,
            MUCH_WORK,
            Instant::now() + Duration::from_secs(600),
        );
        assert!(matches!(outcome, Some(Outcome::Impossible)));
    }
    assert!(hinted > 50, "{hinted}");
}

#[test]
#[ignore = "needs z3"]
fn both_theories_agree_with_evaluation() {
    let (terms, time) = (&Terms::default(), Duration::from_secs(60));
    let mut process = Process::start(10 * time).unwrap();
    agrees(terms, |formula| {
        let ask = |theory| query::ask(&mut process.context, terms, theory, formula, time).unwrap();
        Theory::for_formula(terms, formula)
            .into_iter()
            .map(ask)
            .map(|it| is_possible(it, formula))
            .collect()
    });
}

#[test]
fn a_formula_about_order_can_hold_on_few_values_if_it_can_at_all() {
    let (terms, deadline, mut possible) =
        (&Terms::default(), Instant::now() + Duration::from_secs(600), 0);
    for rng in &mut Vec::from_iter((0..400).map(Rng::with_seed)) {
        let ranges = [0..=11, rng.i8(0..4)..=11, 0..=rng.i8(6..12)];
        let variables = [0, 1, 2].map(|at| {
            terms.variable(
                Variable::Drawn(at),
                Interval::new(*ranges[at].start(), *ranges[at].end()),
            )
        });
        let mut pool = [&variables[..], &[terms.number(rng.i8(0..12))]].concat();
        let mut formula = Term::TRUE;
        for _ in 0..4 {
            let [a, b, c] = [(); 3].map(|()| pool[rng.usize(..pool.len())]);
            formula = terms.and(
                formula,
                [terms.less(a, b), terms.not(terms.equal(a, b)), terms.equal(a, c)][rng.usize(..3)],
            );
            pool.push(if rng.u8(..4) == 0 {
                terms.checked(a, &Interval::new(3, 8))
            } else {
                terms.choose(terms.less(a, c), b, c)
            });
        }
        let mut cases =
            (0..12 * 12 * 12).map(|it: i16| [it % 12, it / 12 % 12, it / 144].map(|it| it as i8));
        let expected = cases.any(|case| {
            ranges.iter().zip(case).all(|(range, value)| range.contains(&value))
                && Model::new(terms, variables.into_iter().zip(case.map(BigInt::from)))
                    .holds(formula)
        });
        let outcome = enumeration::enumerate(terms, formula, MUCH_WORK, deadline).unwrap();
        assert_eq!(is_possible(outcome, formula), expected);
        possible += usize::from(expected);
    }
    assert!((40..360).contains(&possible), "{possible}");
}
