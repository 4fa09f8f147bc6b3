//! Median of three: the order of the arguments cannot matter.
//!
//! The faulty version lacks a branch. No coverage tool can point at code that is not there, but a
//! permutation sends the same three numbers down another path, and the two paths disagree.

use mt_core::metamorphic;

#[metamorphic(transform = permute())]
fn median(u: i32, v: i32, w: i32) -> i32 {
    u.clamp(v.min(w), v.max(w))
}

#[metamorphic(transform = permute(), should_fail)]
// One swap is enough, and it fails only where the source or the follow-up needs the lost branch.
#[metamorphic(name = swap, transform = |a, b, c| (a, c, b), should_fail)]
#[metamorphic(name = swap_elsewhere, transform = |a, b, c| (a, c, b),
    assume = |a, b, c| !(b..c).contains(&a) && !(c..b).contains(&a))]
fn faulty_median(u: i32, v: i32, w: i32) -> i32 {
    if v < w {
        // Missing: `else if u < w { u }`.
        if u < v { v } else { w }
    } else if u > v {
        v
    } else if u > w {
        u
    } else {
        w
    }
}
