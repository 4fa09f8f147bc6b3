//! `inverse`.

use std::net::Ipv4Addr;
use std::num::ParseIntError;
use std::str::FromStr;

use mt_core::{Generate, Verdict, metamorphic};

use crate::{assert_reports, run};

#[metamorphic(name = closure, inverse = |text| text.parse::<u32>())]
#[metamorphic(name = inferred, inverse = |text| text.parse())]
#[metamorphic(name = borrowing, inverse = u32::from_str)]
#[metamorphic(name = generic, inverse = str::parse)]
#[metamorphic(name = optional, inverse = |text| text.parse().ok())]
#[metamorphic(name = observed, observe = |text| text.into_bytes(), inverse = |digits| digits.iter().fold(0, |n, d| n * 10 + u32::from(d - b'0')))]
#[metamorphic(name = judged, inverse = |text| text.parse::<u64>(), relation = |n, back, #[inputs] source| u64::from(n) == back && source == n)]
#[metamorphic(name = expected, inverse = |text| text.parse::<f64>(), expect = f64::from, relation = approx(0.0))]
#[metamorphic(name = padded, given(zeros = 0..4_usize), inverse = |text| ("0".repeat(zeros) + &text).parse())]
#[metamorphic(name = too_narrow, should_fail, inverse = |text| text.parse::<u8>().map(u32::from))]
#[metamorphic(name = backwards, should_fail, inverse = |text| text.chars().rev().collect::<String>().parse())]
#[metamorphic(name = panics, ignore, inverse = |text| text[..2].parse().or(text.parse()))]
fn print(n: u32) -> String {
    n.to_string()
}

#[test]
fn a_round_trip_is_never_trivial() {
    let outcome = run("round_trips::print_metamorphic::closure");
    assert_eq!((outcome.verdict(), outcome.cases(), outcome.trivial()), (Verdict::Held, 1000, 0));
}

#[test]
fn a_report_shows_both_halves_and_what_should_have_come_back() {
    assert_reports(
        "round_trips::print_metamorphic::backwards",
        &["print(10)", r#"inverse("10")  =  1"#, "expected    10"],
    );
    assert_reports("round_trips::print_metamorphic::too_narrow", &[r#"inverse("256")  =  Err("#]);
}

#[test]
fn a_panic_of_the_inverse_is_one_of_the_code_under_test() {
    assert_eq!(run("round_trips::print_metamorphic::panics").verdict(), Verdict::Panicked);
}

#[metamorphic(name = skipping, skip_errors, input = strings("12x", 0..4), inverse = |n| n.to_string())]
#[metamorphic(name = strict, should_fail, input = strings("12x", 0..4), inverse = |n| n.to_string())]
#[metamorphic(name = still_judged, should_fail, skip_errors, input = strings("12x", 0..4), inverse = |_| None::<String>)]
fn parse(text: &str) -> Result<u32, ParseIntError> {
    text.parse()
}

#[test]
fn an_error_of_the_function_is_a_violation_unless_it_is_skipped() {
    assert_reports(
        "round_trips::parse_metamorphic::strict",
        &[r#"parse("")  =  Err("#, "add `skip_errors`"],
    );
    assert!(run("round_trips::parse_metamorphic::skipping").skipped() > 0);
}

#[metamorphic(inverse = std::str::from_utf8)]
#[metamorphic(name = by_value, inverse = String::from_utf8)]
fn encode(text: &str) -> Vec<u8> {
    text.into()
}

#[metamorphic(inverse = |address| (address.octets()[0], address.octets()[3]))]
fn address(network: u8, host: u8) -> Ipv4Addr {
    Ipv4Addr::new(network, 0, 0, host)
}

#[metamorphic(inverse = join)]
#[metamorphic(name = spread, inverse = |high, low| join(high, low))]
fn split(n: u16) -> (u8, u8) {
    n.to_be_bytes().into()
}

fn join(high: u8, low: u8) -> u16 {
    u16::from_be_bytes([high, low])
}

#[metamorphic(inverse = |code| code.checked_sub(1).map(|n| n as u8))]
fn tag(source: Option<u8>) -> u16 {
    source.map_or(0, |n| u16::from(n) + 1)
}

#[metamorphic(inverse = |mut bytes| { scramble(&mut bytes); bytes })]
fn scramble(bytes: &mut [u8]) {
    bytes.iter_mut().for_each(|byte| *byte ^= 0x55);
}

#[metamorphic(with_state, inverse = |(last, mut rest)| { rest.push(last); rest }, skip_errors)]
fn pop(stack: &mut Vec<u8>) -> Option<u8> {
    stack.pop()
}

#[metamorphic(inverse = flip)]
#[metamorphic(name = awaiting, inverse = |n| flip(flip(flip(n).await).await).await)]
#[metamorphic(name = plain, inverse = |n| !n)]
async fn flip(n: u8) -> u8 {
    !n
}

#[derive(Debug, PartialEq, Generate)]
struct Version(u8, u8);

#[metamorphic]
impl Version {
    #[metamorphic(inverse = Self::parse)]
    fn text(&self) -> String {
        format!("{}.{}", self.0, self.1)
    }

    fn parse(text: &str) -> Option<Self> {
        let (major, minor) = text.split_once('.')?;
        Some(Self(major.parse().ok()?, minor.parse().ok()?))
    }
}
