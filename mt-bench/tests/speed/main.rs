//! The benchmarks that go through the real attribute.

mod live;
mod scale;
mod stopwatch;
mod time;

use mt_core::registry::{self, Registration};
use mt_core::{Settings, Verdict};

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["speed"] => time::run(),
        ["live"] => live::run(),
        ["scale"] => scale::run(),
        ["scale", test, cases] => scale::in_this_process(test, cases.parse().expect("a count")),
        _ => println!("run this through `cargo run --release`"),
    }
}

fn find(test: &str) -> &'static Registration {
    registry::iter().find(|relation| relation.test().ends_with(test)).expect("a relation")
}

fn run_relation(test: &str, cases: u64) {
    let outcome = find(test).run_with(Settings::new().cases(cases));
    assert_eq!((outcome.verdict(), outcome.cases()), (Verdict::Held, cases), "{outcome}");
}
