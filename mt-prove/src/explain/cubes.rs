//! Finds the failure-causing condition, as alternatives that are each a conjunction: a cube.
//!
//! A cube starts as the comparisons along one failing pair of paths. It is made as general as it can
//! be while the solver confirms that all of its cases fail. Then a failure outside it starts the next.

use std::cmp::Reverse;

use super::explainer::{Explainer, Failures};
use super::literals::{Literal, justify};
use super::names::{Names, Pick};
use crate::terms::{Model, Term};

const MAX_CUBES: usize = 12;

/// Two lines of a terminal.
const MAX_CHARACTERS: usize = 160;

type Cube = Vec<Literal>;

impl<'t> Explainer<'_, 't> {
    /// A condition that `model` meets, and whether all failures do. `wanted` are those of its kind.
    pub(super) fn cause(
        &mut self,
        names: &Names<'_>,
        all: &Failures,
        wanted: Term,
        model: &Model<'t>,
    ) -> Option<(String, bool)> {
        let terms = self.terms;
        let fails = terms.or(all.violated, all.panicked);
        let passes = terms.or(all.held, all.undecided);
        let counts = terms.or(passes, fails);
        let first = self.cube(names, wanted, counts, passes, model)?;
        let mut cubes = vec![first.clone()];
        while cubes.len() < MAX_CUBES
            && let Some(other) = self.example(terms.and_not(wanted, self.any_of(&cubes)))
            && let Some(cube) = self.cube(names, wanted, counts, passes, &other)
        {
            cubes.push(cube);
        }
        for index in (0..cubes.len()).rev() {
            let cube = cubes.remove(index);
            let adds = terms.and_not(self.all_of(&cube), self.any_of(&cubes));
            if !self.is_impossible(terms.and(counts, adds)) {
                cubes.insert(index, cube);
            }
        }

        let text = self.text(names, &cubes);
        if text.len() > MAX_CHARACTERS {
            return Some((self.text(names, &[first]), false))
                .filter(|it| it.0.len() <= MAX_CHARACTERS);
        }
        let missed = terms.and_not(terms.or(fails, all.undecided), self.any_of(&cubes));
        Some((text, self.is_impossible(missed)))
    }

    /// A cube around `model` in which no case `passes`. Outside of `counts`, it may be anything.
    fn cube(
        &mut self,
        names: &Names<'_>,
        wanted: Term,
        counts: Term,
        passes: Term,
        model: &Model<'t>,
    ) -> Option<Cube> {
        let terms = self.terms;
        let inputs = names.inputs_of(wanted).into_iter();
        let points: Cube = inputs.map(|it| Literal::point(terms, model, it)).collect();
        let mut cube = justify(names, model, wanted);
        cube.retain(|literal| model.holds(literal.term(terms)));
        if !self.excludes(&cube, passes) {
            cube.extend(&points);
            self.excludes(&cube, passes).then_some(())?;
        }
        cube = self.pruned(cube, passes);

        // Where that leaves a variable just one value, the value says it best.
        let inside = terms.and(counts, self.all_of(&cube));
        let mut forced = points;
        forced.retain(|it| self.is_impossible(terms.and_not(inside, it.term(terms))));
        if !forced.is_empty() {
            cube = self.pruned(cube, terms.and(passes, self.all_of(&forced)));
            cube = self.pruned([forced, cube].concat(), passes);
        }
        Some(self.widened(cube, counts, passes))
    }

    /// Drops the literals that are not needed, many at a time at first, and the longest first.
    fn pruned(&mut self, mut cube: Cube, passes: Term) -> Cube {
        cube.sort_by_key(|literal| Reverse(literal.operations));
        let mut size = cube.len().next_power_of_two();
        while size > 0 {
            let mut start = 0;
            while start < cube.len() {
                let rest = [&cube[..start], &cube[cube.len().min(start + size)..]].concat();
                if self.excludes(&rest, passes) { cube = rest } else { start += size }
            }
            size /= 2;
        }
        cube.sort_by_key(|literal| literal.operations);
        cube
    }

    /// Turns `<` into `<=`, and `==` into either, where that takes in more failures only.
    fn widened(&mut self, mut cube: Cube, counts: Term, passes: Term) -> Cube {
        for index in 0..cube.len() {
            for order in 0..3 {
                let mut wider = cube.clone();
                wider[index].orders[order] = true;
                let added =
                    Literal { orders: std::array::from_fn(|at| at == order), ..cube[index] };
                let gains = self.terms.all([counts, self.all_of(&wider), added.term(self.terms)]);
                if wider != cube && self.excludes(&wider, passes) && !self.is_impossible(gains) {
                    cube = wider;
                }
            }
        }
        cube.retain(|literal| literal.orders != [true; 3]);
        cube
    }

    fn excludes(&mut self, cube: &[Literal], passes: Term) -> bool {
        self.is_impossible(self.terms.and(passes, self.all_of(cube)))
    }

    fn all_of(&self, cube: &[Literal]) -> Term {
        self.terms.all(cube.iter().map(|literal| literal.term(self.terms)))
    }

    fn any_of(&self, cubes: &[Cube]) -> Term {
        self.terms.any(cubes.iter().map(|cube| self.all_of(cube)))
    }

    fn text(&self, names: &Names<'_>, cubes: &[Cube]) -> String {
        let alternatives = cubes.iter().map(|cube| match &self.conjuncts(names, cube)[..] {
            [] => "true".to_owned(),
            parts if parts.len() > 1 && cubes.len() > 1 => format!("({})", parts.join(" && ")),
            parts => parts.join(" && "),
        });
        alternatives.collect::<Vec<_>>().join(" || ")
    }

    /// All that a cube says about one pick becomes one conjunct.
    fn conjuncts(&self, names: &Names<'_>, cube: &[Literal]) -> Vec<String> {
        let (terms, mut parts) = (self.terms, Vec::new());
        for literal in cube {
            let pick =
                names.picks.get(&literal.left).filter(|_| terms.as_number(literal.right).is_some());
            let text = pick.map_or_else(
                || literal.text(terms, names),
                |pick| {
                    picked(pick, |choice| {
                        let about = cube.iter().filter(|other| other.left == literal.left);
                        let mut bounds =
                            about.filter_map(|it| Some((it, terms.as_number(it.right)?)));
                        bounds.all(|(it, bound)| it.allows(choice.cmp(&bound)))
                    })
                },
            );
            if !parts.contains(&text) {
                parts.push(text);
            }
        }
        parts
    }
}

fn picked(Pick { name, patterns }: &Pick, allows: impl Fn(&num_bigint::BigInt) -> bool) -> String {
    let allowed = patterns.iter().filter(|(choice, _)| allows(choice));
    match &allowed.map(|(_, pattern)| pattern.as_str()).collect::<Vec<_>>()[..] {
        ["true"] => name.clone(),
        ["false"] => format!("!{name}"),
        ["Some { .. }"] => format!("{name}.is_some()"),
        [only] if !only.ends_with("{ .. }") => format!("{name} == {only}"),
        several => format!("matches!({name}, {})", several.join(" | ")),
    }
}
