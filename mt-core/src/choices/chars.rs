//! The order of characters from plain to exotic. Saved cases depend on it, so it never changes.

/// All of ASCII, plainest first. The other scalar values follow in code point order.
const ASCII: &[u8; 128] = b"abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ \
    !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\n\t\r\
    \x00\x01\x02\x03\x04\x05\x06\x07\x08\x0b\x0c\x0e\x0f\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\
    \x1a\x1b\x1c\x1d\x1e\x1f\x7f";

const FIRST_SURROGATE: u32 = 0xD800;
const SURROGATES: u32 = 0x800;

/// How many positions hold lower-case letters, and how many hold printable ASCII.
pub(crate) const LETTERS: u32 = 26;
pub(crate) const PRINTABLE: u32 = 95;

/// The position of `char::MAX`.
pub(crate) const LAST: u32 = char::MAX as u32 - SURROGATES;

/// The character at a position up to [`LAST`].
#[inline]
pub(crate) fn at(position: u32) -> char {
    if position < 128 {
        return ASCII[position as usize] as char;
    }
    let code = if position < FIRST_SURROGATE { position } else { position + SURROGATES };
    char::from_u32(code).unwrap_or(char::MAX)
}

pub(crate) const fn position(c: char) -> u32 {
    let code = c as u32;
    if code >= 128 {
        return if code < FIRST_SURROGATE { code } else { code - SURROGATES };
    }
    let mut index = 0;
    while ASCII[index] as u32 != code {
        index += 1;
    }
    index as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_has_one_position() {
        assert!((0..=LAST).all(|index| position(at(index)) == index));
        assert_eq!((at(0), at(PRINTABLE - 1), at(LAST)), ('a', '~', char::MAX));
    }
}
