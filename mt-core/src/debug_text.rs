//! The `Debug` text of a user's value, which may be huge, endless or panic.

use std::fmt::{self, Debug, Write};

use crate::sorting::sort_by;
use crate::{counters, panics};

/// Stands for a value whose `Debug` panicked.
pub(crate) const UNPRINTABLE: &str = "<Debug panicked>";

/// Stands for a value that has no `Debug`.
pub(crate) const NO_DEBUG: &str = "<no Debug>";

const MAX_BYTES: usize = 8 << 20;

/// Nesting is measured by the stack that it takes. A cyclic value would overflow that.
const MAX_STACK: usize = 1 << 20;

/// Each byte of `{:#?}` passes through every level around it, so deep values take cubic time.
const MAX_PRETTY_STACK: usize = 16 << 10;

/// `{:?}` without line breaks. It ends in `...` if it was cut off.
pub(crate) fn one_line(value: &dyn Debug) -> String {
    // Such a text must decide nothing about a case.
    under_prover!(NO_DEBUG.into());
    let Some(Bounded { text, is_cut, .. }) = format(format_args!("{value:?}"), MAX_STACK) else {
        return UNPRINTABLE.into();
    };
    text.replace('\n', "\\n").replace('\r', "\\r") + if is_cut { "..." } else { "" }
}

/// `{:#?}`, unless the value is too large or too deep for that.
pub(crate) fn pretty(value: &dyn Debug) -> Option<String> {
    let Bounded { text, is_cut, .. } = format(format_args!("{value:#?}"), MAX_PRETTY_STACK)?;
    (!is_cut).then_some(text)
}

/// Whether two texts differ at most in the order of entries between braces, as two printouts of
/// one hash map may.
pub(crate) fn print_alike(a: &str, b: &str) -> bool {
    a == b || (a.len() == b.len() && normalized(a) == normalized(b))
}

/// The text with the entries between each pair of braces sorted.
pub(crate) fn normalized(text: &str) -> String {
    // Each open bracket has the text before it, and the entries that it holds so far.
    let mut open: Vec<(String, Vec<String>)> = Vec::new();
    let (mut current, mut is_quoted) = (String::new(), false);
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        let is_char_literal = current.ends_with('\'') && chars.as_str().starts_with('\'');
        match (c, open.last_mut()) {
            ('\\', _) => {
                current.push(c);
                current.extend(chars.next());
            }
            ('"', _) if is_quoted || !is_char_literal => {
                is_quoted = !is_quoted;
                current.push(c);
            }
            _ if is_quoted || is_char_literal => current.push(c),
            ('{' | '[' | '(', _) => {
                current.push(c);
                open.push((std::mem::take(&mut current), Vec::new()));
            }
            (',' | '}' | ']' | ')', Some((before, entries))) => {
                entries.push(std::mem::take(&mut current).trim().to_owned());
                if c == '}' {
                    sort_by(entries, &Ord::cmp);
                }
                if c != ',' {
                    current = format!("{before}{}{c}", entries.join(", "));
                    open.pop();
                }
            }
            _ => current.push(c),
        }
    }
    while let Some((before, entries)) = open.pop() {
        current = before + &entries.join(", ") + &current;
    }
    current
}

struct Bounded {
    text: String,
    is_cut: bool,
    stack_start: usize,
    max_stack: usize,
}

/// `None` if a `Debug` panicked.
fn format(arguments: fmt::Arguments<'_>, max_stack: usize) -> Option<Bounded> {
    let mut writer =
        Bounded { text: String::new(), is_cut: false, stack_start: stack_position(), max_stack };
    let returned = counters::uncounted(|| panics::catch(|| writer.write_fmt(arguments)).is_ok());
    // A `Debug` may well unwrap the error that cuts it off.
    (returned || writer.is_cut).then_some(writer)
}

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.is_cut |= self.text.len() > MAX_BYTES
            || stack_position().abs_diff(self.stack_start) > self.max_stack;
        if self.is_cut {
            return Err(fmt::Error);
        }
        self.text.push_str(text);
        Ok(())
    }
}

#[inline(never)]
fn stack_position() -> usize {
    let local = 0u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_order_between_braces_is_ignored() {
        let alike = [
            ("{1: [2, 3], 4: {5, 6}}", "{4: {6, 5}, 1: [2, 3]}"),
            (r#"({"}", "\"", 'a'}, '"', {1, 2})"#, r#"({"\"", 'a', "}"}, '"', {2, 1})"#),
            ("{'{', ',', '\\''}", "{',', '\\'', '{'}"),
        ];
        let unlike = [
            ("[Open, Close]", "[Close, Open]"),
            ("{[1, 2]}", "{[2, 1]}"),
            ("{1: 2, 3: 4}", "{1: 4, 3: 2}"),
            (r#""{a, b}""#, r#""{b, a}""#),
            ("[1, 2", "[2, 1"),
        ];
        assert_eq!(alike.map(|(a, b)| print_alike(a, b)), [true; 3]);
        assert_eq!(unlike.map(|(a, b)| print_alike(a, b)), [false; 5]);
    }

    #[test]
    fn a_value_without_end_is_cut_off() {
        struct Cycle;
        impl Debug for Cycle {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("Cycle(")?;
                Self.fmt(f)?;
                f.write_str(")")
            }
        }
        let line = one_line(&Cycle);
        assert!(line.starts_with("Cycle(Cycle(") && line.ends_with("..."));
        assert_eq!(pretty(&Cycle), None);
    }
}
