//! The hooks of LLVM's SanitizerCoverage, which only the build of `cargo mt fuzz` has.
//!
//! That build instruments every crate but this one. The code under test may call the hooks from any
//! thread, so all state is atomic; a race can lose a feature, and nothing more.

#![expect(
    unsafe_code,
    reason = "instrumented code finds its hooks by name, and hands them pointers"
)]

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU32, AtomicU64, AtomicUsize};

use super::feedback::{Family, Feedback};
use super::step::Step;
use crate::mutate::Comparison;

/// The most edges that are noted of one step, and the most comparisons of one case.
const EDGES: usize = 1 << 16;
const SITES: usize = 1 << 11;

/// So many rounds of a loop have comparisons of their own.
const ROUNDS: u32 = 16;

/// Operands are cut to so many words.
const WORDS: usize = 4;

const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

/// A function reads this as it starts, and calls no hook if it is 0. The function under test may be
/// inlined into its case, so this is set for a whole case, and the next for each step that counts.
#[unsafe(export_name = "__sancov_should_track")]
static GATE: AtomicU64 = AtomicU64::new(0);
static IS_ACTIVE: AtomicBool = AtomicBool::new(false);

/// Each edge has a guard, which here counts how often the current step has taken it.
static FIRST_GUARD: AtomicUsize = AtomicUsize::new(0);
static TAKEN: [AtomicPtr<u32>; EDGES] = [const { AtomicPtr::new(std::ptr::null_mut()) }; EDGES];
static TAKEN_COUNT: AtomicUsize = AtomicUsize::new(0);

/// Stable Rust cannot ask who called a hook. So a comparison is known by the latest edge, by how
/// often that was taken, and by how the comparisons since then came out.
static PLACE: AtomicU64 = AtomicU64::new(0);
static TABLE: [ComparisonSite; SITES] = [const { ComparisonSite::new() }; SITES];
static USED: [AtomicUsize; SITES] = [const { AtomicUsize::new(0) }; SITES];
static USED_COUNT: AtomicUsize = AtomicUsize::new(0);
static CASE: AtomicU64 = AtomicU64::new(0);

/// The nearest that the operands of a comparison have come in a case.
struct ComparisonSite {
    case: AtomicU64,
    place: AtomicU64,
    distance: AtomicU64,
    /// In bytes.
    len: AtomicUsize,
    is_integer: AtomicBool,
    operands: [[AtomicU64; WORDS]; 2],
}

impl ComparisonSite {
    const fn new() -> Self {
        Self {
            case: AtomicU64::new(0),
            place: AtomicU64::new(0),
            distance: AtomicU64::new(0),
            len: AtomicUsize::new(0),
            is_integer: AtomicBool::new(false),
            operands: [const { [const { AtomicU64::new(0) }; WORDS] }; 2],
        }
    }
}

/// Turns what the hooks noted into features, step by step.
#[derive(Default)]
pub(super) struct Tracer {
    /// Present during a case that is to give feedback.
    feedback: Option<Feedback>,
    is_in_call: bool,
    /// The edges of the first call, and of the current one.
    source: Vec<u32>,
    current: Vec<u32>,
    /// For each edge, which of those two have it.
    marks: Vec<u8>,
}

impl Tracer {
    pub fn start(&mut self) {
        self.feedback = Some(Feedback { features: Vec::with_capacity(256), work: 0 });
        self.source.clear();
        GATE.store(1, Relaxed);
        CASE.fetch_add(1, Relaxed);
        USED_COUNT.store(0, Relaxed);
    }

    #[inline(always)]
    pub fn enter(&mut self, step: Step) {
        // A lazy output, such as an iterator, does its work in `observe`.
        if self.feedback.is_some() && step != Step::Observe {
            self.end_step();
            self.is_in_call = matches!(step, Step::Function(_));
            PLACE.store(0, Relaxed);
            // The library's generic code is instrumented in the user's crate, and its draws are noise.
            IS_ACTIVE.store(!matches!(step, Step::Generator | Step::Transform), Relaxed);
        }
    }

    pub fn finish(&mut self) -> Feedback {
        self.end_step();
        GATE.store(0, Relaxed);
        let mut feedback = self.feedback.take().unwrap_or_default();
        for site in sites() {
            let distance = site.distance.load(Relaxed) as f64;
            feedback.add(Family::Comparison, site.place.load(Relaxed), -distance);
        }
        feedback
    }

    fn end_step(&mut self) {
        IS_ACTIVE.store(false, Relaxed);
        let Some(feedback) = &mut self.feedback else { return };
        self.current.clear();
        for taken in &TAKEN[..TAKEN_COUNT.swap(0, Relaxed).min(EDGES)] {
            let guard = taken.load(Relaxed);
            if !guard.is_null() {
                // SAFETY: only the hook stores pointers here, and those are guards.
                let count = unsafe { AtomicU32::from_ptr(guard) };
                feedback.add_edge(edge_of(guard).into(), count.load(Relaxed).max(1).into());
                count.store(0, Relaxed);
                self.current.push(edge_of(guard));
            }
        }
        if !std::mem::take(&mut self.is_in_call) {
            return;
        }
        if self.source.is_empty() {
            return std::mem::swap(&mut self.source, &mut self.current);
        }
        for (edges, mark) in [(&self.source, 1), (&self.current, 2)] {
            for &edge in edges {
                if self.marks.len() <= edge as usize {
                    self.marks.resize(edge as usize + 1, 0);
                }
                self.marks[edge as usize] |= mark;
            }
        }
        for &edge in self.source.iter().chain(&self.current) {
            if let 1 | 2 = std::mem::take(&mut self.marks[edge as usize]) {
                feedback.add(Family::Difference, edge.into(), 0.0);
            }
        }
    }
}

/// The comparisons of the latest case that gave feedback, if their operands differed. Few cases
/// are kept, so that no other pays for copying these.
pub(crate) fn comparisons() -> Vec<Comparison> {
    let of_site = |site: &ComparisonSite| {
        let (len, mut operands) = (site.len.load(Relaxed), [[0; 8 * WORDS]; 2]);
        for (bytes, words) in operands.iter_mut().zip(&site.operands) {
            for (bytes, word) in bytes[..len].chunks_mut(8).zip(words) {
                bytes.copy_from_slice(&word.load(Relaxed).to_le_bytes()[..bytes.len()]);
            }
        }
        Comparison { operands, len, is_integer: site.is_integer.load(Relaxed) }
    };
    sites().map(of_site).filter(|it| it.operands[0] != it.operands[1]).collect()
}

fn sites() -> impl Iterator<Item = &'static ComparisonSite> {
    USED[..USED_COUNT.load(Relaxed).min(SITES)].iter().map(|used| &TABLE[used.load(Relaxed)])
}

fn edge_of(guard: *mut u32) -> u32 {
    // The mask bounds what a guard of another shared object could make of `marks`.
    (guard.addr().wrapping_sub(FIRST_GUARD.load(Relaxed)) / size_of::<u32>()) as u32 & 0xff_ffff
}

/// The site of a comparison, if its operands are the nearest so far.
#[inline(always)]
fn nearer(distance: u64) -> Option<&'static ComparisonSite> {
    let place = PLACE.load(Relaxed);
    PLACE.store(
        (place ^ (1 + u64::from(distance == 0))).wrapping_mul(MIXER).rotate_left(29),
        Relaxed,
    );
    let index = (place >> (64 - SITES.ilog2())) as usize;
    let (site, case) = (&TABLE[index], CASE.load(Relaxed));
    if site.case.load(Relaxed) != case {
        site.case.store(case, Relaxed);
        site.place.store(place, Relaxed);
        let count = USED_COUNT.load(Relaxed);
        USED[count % SITES].store(index, Relaxed);
        USED_COUNT.store(count + 1, Relaxed);
    } else if distance >= site.distance.load(Relaxed) || site.place.load(Relaxed) != place {
        return None;
    }
    site.distance.store(distance, Relaxed);
    Some(site)
}

#[inline(never)]
fn compare_integers(operands: [u64; 2], len: usize, distance: u64) {
    if let Some(site) = nearer(distance) {
        site.len.store(len, Relaxed);
        site.is_integer.store(true, Relaxed);
        site.operands[0][0].store(operands[0], Relaxed);
        site.operands[1][0].store(operands[1], Relaxed);
    }
}

#[unsafe(no_mangle)]
extern "C" fn __sanitizer_cov_trace_pc_guard_init(first: *mut u32, _end: *mut u32) {
    FIRST_GUARD.store(first.addr(), Relaxed);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __sanitizer_cov_trace_pc_guard(guard: *mut u32) {
    if !IS_ACTIVE.load(Relaxed) {
        return;
    }
    // SAFETY: a guard is an aligned static, which instrumented code only passes here.
    let count = unsafe { AtomicU32::from_ptr(guard) };
    let before = count.load(Relaxed);
    if before == 0 {
        let Some(taken) = TAKEN.get(TAKEN_COUNT.fetch_add(1, Relaxed)) else { return };
        taken.store(guard, Relaxed);
    }
    count.store(before.saturating_add(1), Relaxed);
    let place = u64::from(edge_of(guard)) << 8 | u64::from(before.min(ROUNDS));
    PLACE.store(place.wrapping_mul(MIXER), Relaxed);
}

macro_rules! comparison_hooks {
    ($($T:ty: $($name:ident)*;)*) => {$($(
        #[unsafe(no_mangle)]
        extern "C" fn $name(a: $T, b: $T) {
            if IS_ACTIVE.load(Relaxed) {
                let distance = a.wrapping_sub(b).min(b.wrapping_sub(a));
                compare_integers([a.into(), b.into()], size_of::<$T>(), distance.into());
            }
        }
    )*)*};
}
comparison_hooks! {
    u8: __sanitizer_cov_trace_cmp1 __sanitizer_cov_trace_const_cmp1;
    u16: __sanitizer_cov_trace_cmp2 __sanitizer_cov_trace_const_cmp2;
    u32: __sanitizer_cov_trace_cmp4 __sanitizer_cov_trace_const_cmp4;
    u64: __sanitizer_cov_trace_cmp8 __sanitizer_cov_trace_const_cmp8;
}

/// Each case notes another arm of a `match`, so their distance is no measure.
#[unsafe(no_mangle)]
unsafe extern "C" fn __sanitizer_cov_trace_switch(value: u64, table: *const u64) {
    if IS_ACTIVE.load(Relaxed) {
        // SAFETY: LLVM's table has the number of arms, their width in bits, and then each arm.
        let read = |index: u64| unsafe { *table.add(index as usize) };
        if let Some(arm) = CASE.load(Relaxed).checked_rem(read(0)) {
            compare_integers([read(2 + arm), value], read(1).div_ceil(8).min(8) as usize, 0);
        }
    }
}

/// Slices and texts are compared in the C library, which the linker lets this stand in front of.
#[cfg(target_os = "linux")]
mod slices {
    use std::ffi::c_int;

    use super::{IS_ACTIVE, Relaxed, WORDS, nearer};

    unsafe extern "C" {
        fn __real_memcmp(a: *const u8, b: *const u8, len: usize) -> c_int;
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn __wrap_memcmp(a: *const u8, b: *const u8, len: usize) -> c_int {
        if len > 0 && IS_ACTIVE.load(Relaxed) {
            // SAFETY: the caller of `memcmp` promises `len` readable bytes behind each pointer.
            compare([a, b].map(|at| unsafe { std::slice::from_raw_parts(at, len.min(8 * WORDS)) }));
        }
        // SAFETY: it has the contract of this function.
        unsafe { __real_memcmp(a, b, len) }
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn __wrap_bcmp(a: *const u8, b: *const u8, len: usize) -> c_int {
        // SAFETY: it has the contract of this function.
        unsafe { __wrap_memcmp(a, b, len) }
    }

    fn compare(operands @ [a, b]: [&[u8]; 2]) {
        let unequal = a.iter().zip(b).filter(|(a, b)| a != b).count();
        let Some(site) = nearer(unequal as u64) else { return };
        site.len.store(a.len(), Relaxed);
        site.is_integer.store(false, Relaxed);
        for (words, bytes) in site.operands.iter().zip(operands) {
            for (word, bytes) in words.iter().zip(bytes.chunks(8)) {
                word.store(
                    bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
                    Relaxed,
                );
            }
        }
    }
}
