//! Runs functions symbolically, and compares the formulas' values with the compiled functions'.

use std::fmt::Write;
use std::time::{Duration, Instant};

use num_bigint::BigInt;

use super::programs::{TYPES, Writer, how_many};
use super::scratch::Scratch;
use crate::explain::{Shown, Style};
use crate::lower::Program;
use crate::machine::{Ending, Forks, Machine, Value};
use crate::request::Limits;
use crate::source::{Crate, Def, Namespace};
use crate::terms::{Interval, Model, Terms};
use crate::types::Int;
use crate::unknown::Result;

/// A function of two integers of one type, and the values to try for each.
pub struct Subject {
    pub name: String,
    pub ty: &'static str,
    pub values: [Vec<BigInt>; 2],
}

fn interval(ty: &str) -> Interval {
    Int::named(ty, usize::BITS).unwrap().interval()
}

fn edges(ty: &str) -> Vec<BigInt> {
    let Interval { min, max } = interval(ty);
    let small = [-7, -2, -1, 0, 1, 2, 3, 7, 8, 100].map(BigInt::from);
    let mut values = [&small[..], &[&min + 1, &max / 2, &max - 1, min, max]].concat();
    values.retain(|value| interval(ty).contains(value));
    values.sort();
    values.dedup();
    values
}

impl Subject {
    fn at_edges(name: &str, ty: &'static str) -> Self {
        Self { name: name.into(), ty, values: [edges(ty), edges(ty)] }
    }

    fn cases(&self) -> impl Iterator<Item = [BigInt; 2]> {
        self.values[0].iter().flat_map(|a| self.values[1].iter().map(|b| [a.clone(), b.clone()]))
    }

    /// From one symbolic run.
    pub fn outcomes(&self, program: &Program<'_>) -> Result<Vec<String>> {
        let (terms, root) = (&Terms::default(), program.krate.module_at(&[])?);
        let Some(Def::Function(id)) = program.krate.lookup(root, &self.name, Namespace::Value)?
        else {
            panic!("there is no function `{}`", self.name);
        };
        let variables = [0, 1].map(|number| terms.variable(number, interval(self.ty)));
        let models: Vec<_> =
            self.cases().map(|it| Model::new(terms, variables.into_iter().zip(it))).collect();
        let limits = &Limits {
            length: 0,
            rounds: 300,
            time: Duration::from_secs(600),
            explaining: Duration::ZERO,
        };
        let (deadline, forks) = (Instant::now() + limits.time, &mut Forks::default());
        let may_hold = &mut |formula| models.iter().any(|model| model.holds(formula));
        let (body, result) = (program.function(id, Vec::new())?, program.result(id)?);
        let machine = Machine { program, terms, limits, deadline, forks, may_hold };
        let record = &machine.run(&body, variables.map(Value::Scalar).into())?;

        let outcomes = models.iter().map(|model| match record.ending(model).map(|it| it.ending) {
            Some(Ending::Overflow) => Ok("overflow".into()),
            Some(Ending::Assertion | Ending::Panic(_)) => Ok("panic".into()),
            Some(other) => Ok(format!("{other:?}")),
            None => {
                Shown { program, terms, record }.text(&record.value, &result, model, Style::Debug)
            }
        });
        outcomes.collect()
    }
}

/// Returns how many of the cases gave a value, and how many a panic.
fn compare(code: &str, subjects: &[Subject]) -> (usize, usize) {
    let (scratch, mut main) = (Scratch::new(code), String::new());
    for Subject { name, values: [first, second], .. } in subjects {
        let call = format!(r#"println!("{{}}", outcome(move || {name}(a, b)))"#);
        let calls = format!("for a in {first:?} {{ for b in {second:?} {{ {call} }} }}");
        // In a function of its own, because rustc is slow on one long one.
        writeln!(main, "{{ fn run() {{ {calls} }} run() }}").unwrap();
    }
    let output = scratch.output(code, &main);

    let check = || {
        let krate = Crate::load(&scratch.target);
        let (program, mut lines) = (Program::new(&krate, &scratch.target), output.lines());
        let mut faults = Vec::new();
        for subject in subjects {
            let compiled: Vec<_> =
                subject.cases().map(|case| (case, lines.next().unwrap())).collect();
            let fault = match subject.outcomes(&program) {
                Ok(modelled) => {
                    let wrong = compiled.iter().zip(modelled).find(|((_, real), own)| real != own);
                    wrong.map(|((case, real), own)| format!("{case:?} gives {real}, not {own}"))
                }
                Err(reason) => Some(reason.to_string()),
            };
            faults.extend(fault.map(|fault| format!("{}: {fault}", subject.name)));
        }
        faults
    };
    let faults = crate::on_large_stack(check).unwrap();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    let panics = output.lines().filter(|&line| line == "overflow" || line == "panic").count();
    (output.lines().count() - panics, panics)
}

#[test]
fn generated_functions_give_what_rustc_gives() {
    let (mut code, mut subjects) = (String::new(), Vec::new());

    for (seed, ty) in (0..how_many(120)).zip(TYPES.into_iter().cycle()) {
        code += &Writer::function(&format!("seed_{seed}"), seed, ty, &TYPES);
        subjects.push(Subject::at_edges(&format!("seed_{seed}"), ty));
    }
    let (values, panics) = compare(&code, &subjects);
    assert!(values > 5000 && panics > 2000, "{values} values, {panics} panics");
}

#[test]
fn each_construct_of_the_subset_gives_what_rustc_gives() {
    for code in
        [include_str!("language.txt"), include_str!("library.txt"), include_str!("names.txt")]
    {
        let names =
            code.lines().filter_map(|line| line.strip_prefix("fn ")?.split_once("(a: i8, b: i8)"));
        let subjects: Vec<_> = names.map(|(name, _)| Subject::at_edges(name, "i8")).collect();
        let (values, _) = compare(code, &subjects);
        assert!(subjects.len() >= 10 && values > 100 * subjects.len(), "{values} values");
    }
}

const FOR_ALL: &str = "a+b a-b a*b a/b a%b a&b a|b a^b !a a<<b a>>b a.cmp(&b) a.clamp(b,100) \
    a.abs_diff(b) a.midpoint(b) a.div_euclid(b) a.rem_euclid(b) a.checked_add(b) a.checked_sub(b) \
    a.checked_mul(b) a.checked_div(b) a.checked_rem(b) a.checked_neg() a.wrapping_add(b) \
    a.wrapping_sub(b) a.wrapping_mul(b) a.wrapping_div(b) a.wrapping_rem(b) a.wrapping_neg() \
    a.saturating_add(b) a.saturating_sub(b) a.saturating_mul(b) a.saturating_div(b) \
    a.overflowing_add(b) a.overflowing_sub(b) a.overflowing_mul(b) a.pow(n%9) a.checked_pow(n%9) \
    a.wrapping_pow(n%9) a.checked_shl(n) a.checked_shr(n) a.wrapping_shl(n) a.wrapping_shr(n) \
    a.rotate_left(n) a.rotate_right(n) a.count_ones() a.count_zeros() a.leading_zeros() \
    a.trailing_zeros() u8::try_from(a).ok() i8::try_from(a).ok() i128::from(a)";
const FOR_SIGNED: &str = "-a a.abs() a.unsigned_abs() a.signum() a.is_positive() a.is_negative() \
    a.checked_abs() a.wrapping_abs() a.saturating_abs() a.saturating_neg()";
const FOR_UNSIGNED: &str =
    "a.div_ceil(b) a.is_power_of_two() a.is_multiple_of(b) a.next_multiple_of(b)";

#[test]
fn integer_operations_give_what_rustc_gives_for_every_byte() {
    let (mut code, mut subjects) = (String::new(), Vec::new());
    for ty in ["i8", "u8", "i64", "u32"] {
        let own = if ty.starts_with('i') { FOR_SIGNED } else { FOR_UNSIGNED };
        for (index, operation) in FOR_ALL.split_whitespace().chain(own.split(' ')).enumerate() {
            let name =
                format!("{ty}_{index}_{}", operation.replace(|c: char| !c.is_alphanumeric(), "_"));
            let result = result_of(operation, ty);
            writeln!(
                code,
                "fn {name}(a: {ty}, b: {ty}) -> {result} {{ let n = b as u32; {operation} }}"
            )
            .unwrap();
            let mut subject = Subject::at_edges(&name, ty);
            if ty.ends_with('8') {
                subject.values[0] = (0..256).map(|offset| interval(ty).min + offset).collect();
            }
            if !operation.contains(['b', 'n']) || operation.ends_with("()") {
                subject.values[1].truncate(1);
            }
            subjects.push(subject);
        }
    }
    let (values, panics) = compare(&code, &subjects);
    assert!(values > 100_000 && panics > 10_000, "{values} values, {panics} panics");
}

/// A type that the operation's result has, or loses nothing in.
fn result_of(operation: &str, ty: &str) -> String {
    let has = |words: &str| words.split(' ').any(|word| operation.contains(word));
    match () {
        () if has("try_from") => format!("Option<{}>", &operation[..2]),
        () if has("from") => "i128".into(),
        () if has("checked") => format!("Option<{ty}>"),
        () if has("overflowing") => format!("({ty}, bool)"),
        () if has("abs_diff unsigned") => ty.replace('i', "u"),
        () if has("ones zeros") => "u32".into(),
        () if has("is_") => "bool".into(),
        () if has("cmp") => "std::cmp::Ordering".into(),
        () => ty.into(),
    }
}
