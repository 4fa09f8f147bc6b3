//! Subjects for the variables and the commands. The script names their lines.

#[cfg_attr(test, mt_core::metamorphic(input = 0..1_000_000, transform = shift(2), cases = 30, seed = 5))]
pub fn parity(n: u32) -> u32 {
    n % 2
}

#[cfg_attr(test, mt_core::metamorphic(input = 0..1000, transform = shift(1), expect = |fee| fee + 1))]
pub fn fee(amount: u32) -> u32 {
    if amount >= 500 {
        return 7;
    }
    amount
}

#[cfg_attr(test, mt_core::metamorphic(input = 0..1000, transform = shift(1), should_fail))]
pub fn known(n: u32) -> u32 {
    n
}

#[cfg_attr(test, mt_core::metamorphic(suggest, input = -99..99, cases = 500))]
pub fn square(n: i32) -> i32 {
    n * n
}

/// Relations that run only when they are named.
#[cfg(test)]
mod aside {
    use std::time::Duration;
    use std::{fmt, thread};

    use mt_core::{Degree, metamorphic};

    #[metamorphic(name = by_key, input = just(1), transform = shift(1), timeout = Duration::from_millis(50), ignore)]
    #[metamorphic(name = by_variable, input = just(1), transform = shift(1), ignore)]
    fn slow(_n: u32) -> u32 {
        thread::sleep(Duration::from_secs(20));
        0
    }

    #[metamorphic(name = graded, input = 0..1_000_000, transform = shift(1), ignore,
        relation = |_, _| Degree::new(0.75), min_degree = 0.5, categories(all = |_| true))]
    #[metamorphic(name = tolerant, input = 0..1_000_000, transform = shift(1), tolerate = 0.25, ignore)]
    #[metamorphic(name = unchanged, input = 0..1_000_000, transform = shift(0), ignore)]
    fn same(n: u32) -> u32 {
        n
    }

    #[metamorphic(input = 0..1000, transform = shift(1), ignore)]
    fn fatal(n: u32) -> u32 {
        assert!(n < 500);
        0
    }

    #[derive(PartialEq)]
    struct Picture(u32);

    impl fmt::Debug for Picture {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            mt_core::attach("txt", || b"abc".to_vec());
            write!(f, "picture {}", self.0)
        }
    }

    #[metamorphic(input = 0..1000, transform = shift(1), ignore)]
    fn draw(n: u32) -> Picture {
        Picture(n)
    }
}
