//! Inputs that cannot be cloned, and inputs that borrow.

use mt_core::{Generate, metamorphic};

use crate::shrunk;

#[derive(Debug, PartialEq, Generate)]
struct Ticket(#[generate(0..100)] u32, Vec<u8>);

#[metamorphic(name = closure, transform = |Ticket(n, seats)| Ticket(n + 1, seats), expect = |n| n + 1)]
#[metamorphic(name = all_keys, assume = |ticket| ticket.0 > 0, given(k = |ticket| 0..ticket.0), categories(odd = |ticket| ticket.0 % 2),
    transform = [|ticket, #[rng] rng| Ticket(rng.draw(0..=k), ticket.1), |ticket, #[rng] rng| Ticket(rng.draw(100..999), ticket.1)],
    relation = |a, b, c, #[inputs] (source, first, second)| (a, b, c) == (source.0, first.0, second.0))]
#[metamorphic(name = varying, transforms = |ticket, #[rng] rng| [Ticket(rng.draw(0..99), ticket.1), Ticket(7, vec![])],
    expect = |_, #[inputs] (_, follow_up)| follow_up.0)]
#[metamorphic(name = combined, combine = |a, b| Ticket(a.0 + b.0, a.1), relation = |a, b, c, #[inputs] (x, y, z)| (a, b, c) == (x.0, y.0, z.0))]
#[metamorphic(name = repeated, transform = redraw(any()), repeat = 2, relation = |a, b| a[0] == a[1] && b[0] == b[1])]
#[metamorphic(name = listed, sources = [Ticket(500, vec![])], property = |n, #[inputs] ticket| n == ticket.0)]
#[metamorphic(name = selected, select = adaptive(), follow_up = |ticket| ticket.0)]
#[metamorphic(name = wrong, should_fail, transform = |ticket| Ticket(ticket.0.min(41), ticket.1))]
fn redeem(ticket: Ticket) -> u32 {
    ticket.0
}

#[metamorphic(transform = |ticket, seat| (ticket, !seat), with_state, observe = |(len, ticket)| (len, ticket.0))]
fn book(ticket: &mut Ticket, seat: u8) -> usize {
    ticket.1.push(seat);
    ticket.1.len()
}

#[test]
fn an_input_without_clone_is_made_again_from_its_choices() {
    assert_eq!(shrunk("inputs::redeem_metamorphic::wrong"), "Ticket(42, []) -> Ticket(41, [])");
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Word<'a>(&'a str);

#[derive(Clone, Debug, PartialEq)]
struct Line<'a> {
    bytes: &'a [u8],
    number: u8,
}

impl<'a> Word<'a> {
    fn new(text: &'a str) -> Self {
        Self(text)
    }
}

#[metamorphic(defaults, input = strings("abAB", 0..9).map(|text| Word(&text)))]
#[metamorphic(transform = |word| Word::new(word.0.to_uppercase().as_str()))]
#[metamorphic(name = wrong, should_fail, transform = |Word(text)| Word(&text.replace('b', "")))]
fn letters(word: Word<'_>) -> usize {
    word.0.len()
}

#[metamorphic(input = any::<Vec<u8>>().map(|bytes| Line { bytes: &bytes, number: 1 }), inverse = |(bytes, number)| Line { bytes: &bytes, number })]
fn owned(line: &Line<'_>) -> (Vec<u8>, u8) {
    (line.bytes.to_vec(), line.number)
}

#[test]
fn an_input_may_borrow_from_what_its_closure_made() {
    assert_eq!(shrunk("inputs::letters_metamorphic::wrong"), r#"Word("b") -> Word("")"#);
}
