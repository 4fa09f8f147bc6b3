//! Generated functions, the constructs of the language, and each operation on every pair of bytes.

use std::fmt::Write;

use super::comparison::{Subject, compare};
use super::programs::{TYPES, Writer, how_many};

/// Optimised code has the flags, the `phi`s and the poison that the standard library's IR has.
fn generated_functions(opt_level: u8) {
    let (mut code, mut subjects) = (String::new(), Vec::new());
    for (seed, ty) in (0..how_many(120)).zip(TYPES.into_iter().cycle()) {
        let name = format!("seed_{seed}");
        code += &Writer::function(&name, seed, ty, &TYPES);
        subjects.push(if seed < 24 && ty[1..] == *"8" {
            Subject::everywhere
        } else {
            Subject::at_edges
        }(&name, ty));
    }
    let (values, panics) = compare(&code, &subjects, opt_level);
    assert!(values > 5000 && panics > 2000, "{values} values, {panics} panics");
}

#[test]
fn generated_functions_give_what_they_give_natively() {
    generated_functions(0);
}

#[test]
fn optimised_generated_functions_give_what_they_give_natively() {
    generated_functions(1);
}

fn written_functions(code: &str) {
    let names =
        code.lines().filter_map(|line| line.strip_prefix("fn ")?.split_once("(a: i8, b: i8) -> "));
    let subjects: Vec<_> = names.map(|(name, _)| Subject::at_edges(name, "i8")).collect();
    let (values, _) = compare(code, &subjects, 0);
    assert!(subjects.len() >= 10 && values > 100 * subjects.len(), "{values} values");
}

#[test]
fn the_constructs_of_the_language_give_what_they_give_natively() {
    written_functions(include_str!("language.txt"));
}

#[test]
fn slices_and_iterators_give_what_they_give_natively() {
    written_functions(include_str!("library.txt"));
}

#[test]
fn collections_pointers_and_text_give_what_they_give_natively() {
    written_functions(include_str!("memory.txt"));
}

const FOR_ALL: &str = "a+b a-b a*b a/b a%b a&b a|b a^b !a a<<b a>>b a.cmp(&b) a.clamp(b,100) \
    a.abs_diff(b) a.midpoint(b) a.div_euclid(b) a.rem_euclid(b) a.checked_add(b) a.checked_sub(b) \
    a.checked_mul(b) a.checked_div(b) a.checked_rem(b) a.checked_neg() a.wrapping_add(b) \
    a.wrapping_sub(b) a.wrapping_mul(b) a.wrapping_div(b) a.wrapping_rem(b) a.wrapping_neg() \
    a.saturating_add(b) a.saturating_sub(b) a.saturating_mul(b) a.saturating_div(b) \
    a.overflowing_add(b) a.overflowing_sub(b) a.overflowing_mul(b) a.pow(n%9) a.checked_pow(n%9) \
    a.wrapping_pow(n%9) a.checked_shl(n) a.checked_shr(n) a.wrapping_shl(n) a.wrapping_shr(n) \
    a.rotate_left(n) a.rotate_right(n) a.count_ones() a.count_zeros() a.leading_zeros() \
    a.trailing_zeros() a.reverse_bits() a.swap_bytes() a.checked_ilog2() u8::try_from(a).ok() i8::try_from(a).ok() i128::from(a)";
const FOR_SIGNED: &str = "-a a.abs() a.unsigned_abs() a.signum() a.is_positive() a.is_negative() \
    a.checked_abs() a.wrapping_abs() a.saturating_abs() a.saturating_neg()";
const FOR_UNSIGNED: &str =
    "a.div_ceil(b) a.is_power_of_two() a.is_multiple_of(b) a.next_multiple_of(b)";

#[test]
fn integer_operations_give_what_they_give_natively_for_every_pair_of_bytes() {
    let (mut code, mut subjects) = (String::new(), Vec::new());
    for ty in ["i8", "u8", "i64", "u32"] {
        let own = if ty.starts_with('i') { FOR_SIGNED } else { FOR_UNSIGNED };
        for (index, operation) in FOR_ALL.split_whitespace().chain(own.split(' ')).enumerate() {
            let name =
                format!("{ty}_{index}_{}", operation.replace(|c: char| !c.is_alphanumeric(), "_"));
            writeln!(code, "fn {name}(a: {ty}, b: {ty}) -> impl std::hash::Hash {{ let n = b as u32; {operation} }}").unwrap();
            subjects.push(if ty.ends_with('8') { Subject::everywhere } else { Subject::at_edges }(
                &name, ty,
            ));
        }
    }
    let (values, panics) = compare(&code, &subjects, 0);
    assert!(values > 5_000_000 && panics > 500_000, "{values} values, {panics} panics");
}
