//! What depends on how a crate is laid out and built.

use std::fs;

use super::differential::Subject;
use super::scratch::Scratch;
use crate::lower::Program;
use crate::request::Target;
use crate::source::Crate;

/// What `f(0, 0)` gives, or why that is not known.
fn outcome(target: &Target) -> String {
    let subject = Subject { name: "f".into(), ty: "u8", values: [vec![0.into()], vec![0.into()]] };
    match subject.outcomes(&Program::new(&Crate::load(target), target)) {
        Ok(outcomes) => outcomes.concat(),
        Err(reason) => reason.to_string(),
    }
}

#[test]
fn modules_are_read_from_the_files_that_rustc_reads() {
    let code = r#"mod flat; mod folder; #[path = "other/named.rs"] mod moved; mod inline { pub mod leaf; }
        fn f(_: u8, _: u8) -> [u8; 5] {
            [flat::leaf::N, flat::beside::N, folder::leaf::N, moved::leaf::N, inline::leaf::N]
        }"#;
    let scratch = Scratch::new(code);
    for (path, content) in [
        ("flat.rs", r#"pub mod leaf; #[path = "leaf.rs"] pub mod beside;"#),
        ("flat/leaf.rs", "pub const N: u8 = 1;"),
        ("leaf.rs", "pub const N: u8 = 2;"),
        ("folder/mod.rs", "pub mod leaf;"),
        ("folder/leaf.rs", "pub const N: u8 = 3;"),
        ("other/named.rs", "pub mod leaf;"),
        ("other/leaf.rs", "pub const N: u8 = 4;"),
        ("inline/leaf.rs", "pub const N: u8 = 5;"),
    ] {
        let path = scratch.target.base.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    assert_eq!(scratch.output(code, r#"print!("{:?}", f(0, 0))"#), "[1, 2, 3, 4, 5]");
    assert_eq!(outcome(&scratch.target), "[1, 2, 3, 4, 5]");
}

#[test]
fn a_usize_has_the_width_of_the_target() {
    let scratch =
        Scratch::new("fn f(a: u8, _: u8) -> usize { u32::MAX as usize + 1 + a as usize }");
    let with = |pointer_width| outcome(&Target { pointer_width, ..scratch.target.clone() });
    assert_eq!([with(32), with(64)], ["overflow", "4294967296"]);
}

#[test]
fn a_debug_assertion_runs_only_where_it_is_compiled() {
    let scratch = Scratch::new("fn f(a: u8, _: u8) -> u8 { debug_assert!(a > 0); a }");
    let with = |debug_assertions| outcome(&Target { debug_assertions, ..scratch.target.clone() });
    assert_eq!([with(true), with(false)], ["panic", "0"]);
}

#[test]
fn what_stops_the_prover_is_placed_at_its_line() {
    let said = |code: &str| outcome(&Scratch::new(code).target);
    assert_eq!(
        said("fn f(a: u8, _: u8) -> u8 {\n g(a) }\nfn g(a: u8) -> u8 { a\n.isqrt() }"),
        "the method `isqrt` is not supported (subjects.rs:4)"
    );
    assert_eq!(
        said("use other::Signed;\nfn f(a: u8, _: u8) -> u8 { (&a).pow(2) }"),
        "`other::Signed` may bring a trait with another `pow` (subjects.rs:1)"
    );
    assert_eq!(
        said("use other::Signed;\nfn f(a: u8, _: u8) -> u8 {\n a.abs() }"),
        "the method `abs` is not supported (subjects.rs:3)"
    );
    assert_eq!(
        said("\ninclude!(\"more.rs\");\nfn f(a: u8, _: u8) -> u8 { a }"),
        "a macro may define a name that the code uses (subjects.rs:2)"
    );
}

#[test]
fn a_drop_is_found_wherever_it_is_written() {
    let subject = "struct Odd(u8); fn f(a: u8, _: u8) -> u8 { Odd(a).0 }";
    let drop = "impl Drop for crate::Odd { fn drop(&mut self) { panic!() } }";
    let defined = format!("macro_rules! spoil {{ () => {{ {drop} }} }}");
    let said = |more: &str| outcome(&Scratch::new(&format!("{subject} {more}")).target);
    for (more, reason) in [
        (format!("{defined} fn other() {{ spoil!(); }}"), "a macro may write"),
        (format!("fn other() {{ assert!({{ {drop} true }}) }}"), "a macro may write"),
        (format!("type Other = [u8; {{ {drop} 1 }}];"), "`Drop` for `Odd`"),
        (format!("static mut OTHER: u8 = {{ {drop} 1 }};"), "`Drop` for `Odd`"),
        (r#"mod outer { #[cfg(unix)] #[path = "unix.rs"] mod os; }"#.into(), "a macro may"),
    ] {
        assert!(said(&more).starts_with(reason), "{more}: {}", said(&more));
    }
    assert_eq!(
        said(r#"unsafe extern "C" { fn abs(n: i32) -> i32; } fn g() { log::info!(""); }"#),
        "0"
    );
}
