//! Hooks that do nothing, for an instrumented program that does not link `mt-core`, such as a binary
//! that a test starts. This file is no module: it is compiled on its own, into an archive from which
//! the linker takes only what is still missing.

#![no_std]

macro_rules! idle {
    ($($name:ident)*) => {$(
        #[unsafe(no_mangle)]
        pub extern "C" fn $name() {}
    )*};
}

idle! {
    __sanitizer_cov_trace_pc_guard_init __sanitizer_cov_trace_pc_guard __sanitizer_cov_trace_switch
    __sanitizer_cov_trace_cmp1 __sanitizer_cov_trace_const_cmp1
    __sanitizer_cov_trace_cmp2 __sanitizer_cov_trace_const_cmp2
    __sanitizer_cov_trace_cmp4 __sanitizer_cov_trace_const_cmp4
    __sanitizer_cov_trace_cmp8 __sanitizer_cov_trace_const_cmp8
}

#[cfg(target_os = "linux")]
mod slices {
    unsafe extern "C" {
        fn __real_memcmp(a: *const u8, b: *const u8, len: usize) -> i32;
    }

    macro_rules! forwarded {
        ($($name:ident)*) => {$(
            #[unsafe(no_mangle)]
            pub unsafe extern "C" fn $name(a: *const u8, b: *const u8, len: usize) -> i32 {
                // SAFETY: it has the contract of this function.
                unsafe { __real_memcmp(a, b, len) }
            }
        )*};
    }

    forwarded!(__wrap_memcmp __wrap_bcmp);
}
