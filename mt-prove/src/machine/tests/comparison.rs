//! Runs a function once on symbols, and evaluates the formulas for many cases.

use std::fmt::Write;
use std::time::{Duration, Instant};

use num_bigint::BigInt;

use super::scratch::Scratch;
use crate::facts::Abstraction;
use crate::llvm::{Program, Size};
use crate::machine::value::Value;
use crate::machine::{Context, Ending, Globals, Lines, Machine, Stop};
use crate::request::Limits;
use crate::solver::Circuit;
use crate::terms::{Model, Term, Terms, Variable, Width};

/// An outcome is this, a digest of the result, or below this the number of an obstacle.
const PANIC: i128 = -1;

/// The digest sees each part of a value that is `Hash`.
const PRELUDE: &str = "
    struct Digest(u32);
    impl std::hash::Hasher for Digest {
        fn finish(&self) -> u64 { self.0.into() }
        fn write(&mut self, bytes: &[u8]) {
            for &byte in bytes { self.0 = self.0.wrapping_mul(257).wrapping_add(byte.into()) }
        }
    }
    fn digest(value: impl std::hash::Hash) -> u32 { let mut all = Digest(1); value.hash(&mut all); all.0 }
    fn print<T: Copy + std::panic::RefUnwindSafe>(probe: fn(T, T) -> u32, values: &[T]) {
        let mut bytes = Vec::new();
        for a in values { for b in values {
            let outcome = std::panic::catch_unwind(|| std::hint::black_box(probe)(*a, *b));
            bytes.extend(outcome.map_or(-1, i64::from).to_le_bytes());
        } }
        std::io::Write::write_all(&mut std::io::stdout(), &bytes).unwrap();
    }";

/// A function of two integers of one type, and the values to try for each.
pub struct Subject {
    name: String,
    ty: &'static str,
    values: Vec<BigInt>,
}

fn width(ty: &str) -> Width {
    Width { bits: ty[1..].parse().unwrap_or(usize::BITS), is_signed: ty.starts_with('i') }
}

impl Subject {
    pub fn at_edges(name: &str, ty: &'static str) -> Self {
        let (all, small) =
            (width(ty).interval(), [-7, -2, -1, 0, 1, 2, 3, 4, 7, 8, 100].map(BigInt::from));
        let mut values = [
            &small[..],
            &[&all.min + 1, &all.max / 2, &all.max - 1, all.min.clone(), all.max.clone()],
        ]
        .concat();
        values.retain(|value| all.contains(value));
        Self { name: name.into(), ty, values }
    }

    /// For a type of 8 bits.
    pub fn everywhere(name: &str, ty: &'static str) -> Self {
        Self {
            name: name.into(),
            ty,
            values: (0..256).map(|offset| width(ty).interval().min + offset).collect(),
        }
    }

    fn cases(&self) -> impl Iterator<Item = [&BigInt; 2]> {
        self.values.iter().flat_map(|a| self.values.iter().map(move |b| [a, b]))
    }

    fn evaluate<'a>(
        &'a self,
        terms: &'a Terms,
        variables: [Term; 2],
        root: Term,
    ) -> impl Iterator<Item = i128> {
        let mut circuit = Circuit::new(terms, root);
        self.cases().map(move |case| {
            let case = variables.into_iter().zip(case);
            let Some(circuit) = &mut circuit else {
                let model =
                    Model::new(terms, case.map(|(variable, value)| (variable, value.clone())));
                return model.value(root).try_into().unwrap();
            };
            case.for_each(|(variable, value)| circuit.set(variable, value.try_into().unwrap_or(0)));
            circuit.evaluate()
        })
    }

    /// That of each case, and the obstacles.
    fn outcomes(&self, program: &Program) -> (Vec<i128>, Vec<String>) {
        let (terms, width, time) = (&Terms::default(), width(self.ty), Duration::from_secs(600));
        let variables =
            [0, 1].map(|number| terms.variable(Variable::Drawn(number), width.interval()));
        let (abstraction, globals) = (&Abstraction::new(terms), &Globals::new(program, terms));
        let lines = &Lines { base: "/".into(), engine: None };
        let limits = &Limits { length: 0, rounds: 300, time, explaining: time };
        let may_hold = &|formula| self.evaluate(terms, variables, formula).any(|value| value == 1);
        let deadline = Instant::now() + time;
        let mut machine = Machine::new(Context {
            terms,
            abstraction,
            globals,
            lines,
            limits,
            deadline,
            may_hold,
        });

        let probe = program.function(&format!("probe_{}", self.name)).unwrap().unwrap();
        let (probe, mut state) = (
            globals.address(probe.module, probe.name).unwrap(),
            machine.new_state(Term::TRUE, Default::default()),
        );
        let arguments = variables.map(|it| (Value::of(it), Size::scalar(width.bits)));
        let digest = machine.call(&mut state, probe, &arguments, Size::scalar(32));
        let digest = digest.and_then(|it| machine.sizes(&mut state, &[(it, Size::scalar(32))], 0));
        let (mut outcome, mut obstacles) = (terms.int(PANIC - 1), vec!["no ending".to_owned()]);
        match digest {
            Ok([digest]) => outcome = terms.choose(state.path.reach(), digest, outcome),
            Err(Stop::Ended) => {}
            Err(Stop::Aborted(reason)) => panic!("{}: {}", self.name, reason.0),
        }
        for event in &machine.record.events {
            let Ending::Unknown(reason) = &event.ending else { unreachable!("there is no engine") };
            let code = if reason.0 == "the set-up panics" {
                PANIC
            } else {
                obstacles.push(format!(
                    "{} in {}",
                    reason.0,
                    event.stack.last().map_or("".into(), |it| it.function.path())
                ));
                PANIC - obstacles.len() as i128
            };
            outcome = terms.choose(event.when, terms.int(code), outcome);
        }
        (self.evaluate(terms, variables, outcome).collect(), obstacles)
    }

    /// What stops its first case that is not modelled.
    pub fn obstacle(&self, program: &Program) -> Option<String> {
        let (outcomes, obstacles) = self.outcomes(program);
        outcomes
            .into_iter()
            .find_map(|it| obstacles.get(usize::try_from(PANIC - 1 - it).ok()?).cloned())
    }
}

/// Returns how many of the cases gave a value, and how many a panic.
pub fn compare(code: &str, subjects: &[Subject], opt_level: u8) -> (usize, usize) {
    let (mut probes, mut main) = (String::new(), String::new());
    for Subject { name, ty, values } in subjects {
        let probe = format!("fn probe_{name}(a: {ty}, b: {ty}) -> u32 {{ digest({name}(a, b)) }}");
        writeln!(probes, "#[unsafe(no_mangle)] #[inline(never)] {probe}").unwrap();
        writeln!(main, "print(probe_{name}, &{values:?});").unwrap();
    }
    let main = format!("fn main() {{ std::panic::set_hook(Box::new(|_| ())); {main} }}");
    let scratch = Scratch::new(&[code, PRELUDE, &probes, &main].join("\n"), opt_level);
    let native: Vec<i128> =
        scratch.output().as_chunks().0.iter().map(|it| i64::from_le_bytes(*it).into()).collect();

    let check = || {
        let (mut native, mut faults) = (native.iter(), Vec::new());
        for subject in subjects {
            let (outcomes, obstacles) = subject.outcomes(&scratch.program);
            let pairs: Vec<_> = outcomes.into_iter().zip(&mut native).collect();
            let wrong = subject.cases().zip(pairs).find(|(_, (own, real))| own != *real);
            faults.extend(wrong.map(|(case, (own, real))| {
                let own = usize::try_from(PANIC - 1 - own)
                    .map_or(own.to_string(), |it| obstacles[it].clone());
                format!("{}{case:?} gives {real}, not {own}", subject.name)
            }));
        }
        faults
    };
    let faults = crate::on_large_stack(check).unwrap().unwrap();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    let panics = native.iter().filter(|&&outcome| outcome == PANIC).count();
    (native.len() - panics, panics)
}
