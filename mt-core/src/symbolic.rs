//! Lets the prover take over where the engine would draw, print or unwind.

/// Returns the value if the prover is running the code. Only its build has the check.
macro_rules! under_prover {
    ($($value:expr)?) => {
        #[cfg(mt_prove)]
        if mt_protocol::proving::is_symbolic() {
            #[allow(unused_imports)]
            use mt_protocol::proving as prover;
            #[allow(unreachable_code, clippy::diverging_sub_expression)]
            return $($value)?;
        }
    };
}
