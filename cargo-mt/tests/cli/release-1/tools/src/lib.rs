//! Subjects for cargo-mutants and z3. The script names their lines.

#[cfg_attr(test, mt_core::metamorphic(input = 0..999, transform = shift(1), expect = |n| n + 2))]
#[cfg_attr(test, mt_core::metamorphic(name = weak, input = 0..999, transform = shift(1), relation = at_least()))]
pub fn double(n: u32) -> u32 {
    2 * n
}

#[cfg_attr(test, mt_core::metamorphic(transform = shift(1), relation = at_least(), ignore))]
pub fn needle(n: u32) -> u32 {
    if n == 0xDEAD_BEEF { 0 } else { n }
}

#[cfg_attr(test, mt_core::metamorphic(transform = reverse(), ignore))]
pub fn count(xs: &[u8]) -> usize {
    xs.len()
}

#[cfg_attr(test, mt_core::metamorphic(input = 0..100, transform = shift(1), relation = at_least(), ignore))]
pub fn rounds(n: u32) -> u32 {
    let mut done = 0;
    while done < n {
        done += 1;
    }
    done
}

#[cfg_attr(test, mt_core::metamorphic(suggest, input = -99..99, cases = 500))]
pub fn magnitude(n: i32) -> u32 {
    n.unsigned_abs()
}
