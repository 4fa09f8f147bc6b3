//! Says which mutant is on. This is no module of `cargo-mt`, but a library that mutated code links.
//!
//! It allocates nothing, since the mutated code may be the allocator.

use std::ffi::{CStr, c_char};
use std::sync::LazyLock;

unsafe extern "C" {
    fn getenv(name: *const c_char) -> *const c_char;
}

static ON: LazyLock<Option<usize>> = LazyLock::new(|| {
    // SAFETY: `getenv` takes a C string and gives one, or null. Whoever changes the environment has
    // promised that no other thread reads it.
    let value = unsafe {
        let value = getenv(c"VARIABLE".as_ptr());
        (!value.is_null()).then(|| CStr::from_ptr(value))
    };
    value?.to_str().ok()?.parse().ok()
});

#[inline(never)]
pub fn is_on(number: usize) -> bool {
    *ON == Some(number)
}
