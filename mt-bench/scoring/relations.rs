//! Relations for a copy of `semver`, through its public interface.

use std::cmp::Ordering;

use mt_core::metamorphic;
use mt_core::prelude::*;
use semver::{Version, VersionReq};

fn versions() -> impl Generator<Value = String> {
    let pre = one_of(["", "", "", "-a", "-a.1", "-a.b", "-2", "-10", "-rc.2.x"]);
    ((0..3_u8, 0..3_u8, 0..12_u8), pre, one_of(["", "", "+b", "+01.x"]))
        .map(|((major, minor, patch), pre, build)| format!("{major}.{minor}.{patch}{pre}{build}"))
}

fn comparators() -> impl Generator<Value = String> {
    let operator = one_of(["", "=", ">", ">=", "<", "<=", "~", "^"]);
    let rest = one_of(["", ".*", ".1", ".0", ".1.*", ".0.0", ".0.2", ".1.1", ".1.1-a", ".2.0-2"]);
    (operator, 0..3_u8, rest).map(|(operator, major, rest)| format!("{operator}{major}{rest}"))
}

#[metamorphic(input = versions(), inverse = |version| version.to_string())]
fn parse(text: &str) -> Version {
    text.parse().unwrap()
}

#[metamorphic(input = (versions(), versions()), transform = swap_args(), expect = Ordering::reverse)]
fn compare(a: &str, b: &str) -> Ordering {
    parse(a).cmp(&parse(b))
}

#[metamorphic(defaults, input = (vecs(comparators(), 1..=3), versions()))]
#[metamorphic(name = in_any_order, transform = (permute(), identity()))]
#[metamorphic(name = printed, transform = |parts, version| (vec![requirement(&parts).to_string()], version))]
#[metamorphic(name = narrower, assume = |_, version| !version.contains('-'), transform = (append(comparators()), identity()), relation = at_most())]
fn matches(parts: &[String], version: &str) -> bool {
    requirement(parts).matches(&parse(version))
}

fn requirement(parts: &[String]) -> VersionReq {
    parts.join(", ").parse().unwrap()
}
