//! Generated code among the user's own names, attributes and macros.

use crate::{find, names};

mod stacked {
    use mt_core::metamorphic;

    #[mt_core::metamorphic(transform = permute())]
    #[inline]
    #[metamorphic(transform = reverse())]
    #[cfg_attr(test, mt_core::metamorphic(transform = duplicate(), relation = at_least()))]
    fn len(xs: &[u8]) -> usize {
        xs.len()
    }

    #[mt_core::metamorphic(transform = no_such_function)]
    #[cfg(any())]
    fn absent(x: u8) -> u8 {}
}

#[test]
fn stacked_attributes_in_any_spelling_each_run_once() {
    assert_eq!(names("scopes::stacked::len_metamorphic"), ["duplicate", "permute", "reverse"]);
    assert!(names("scopes::stacked::absent_metamorphic").is_empty());
}

mod r#type {
    #[mt_core::metamorphic(given(r#as = 1..3), transform = |r#in| r#in + 2 * r#as)]
    #[mt_core::metamorphic(name = r#loop, transform = shift(2))]
    fn r#match(r#in: u8) -> u8 {
        r#in % 2
    }
}

#[test]
fn raw_identifiers_keep_their_prefix_only_where_the_harness_does() {
    assert_eq!(names("scopes::r#type::match_metamorphic"), ["holds", "r#loop"]);
}

#[expect(dead_code, unused_imports, non_camel_case_types, non_upper_case_globals)]
mod hostile {
    use tokio::pin as test;

    type Result<T> = ::std::option::Option<T>;
    struct Ok;
    struct Some;
    struct None;
    struct Option;
    struct Vec;
    struct String;
    struct Clone;
    struct usize;
    struct bool;
    const source: u8 = 0;
    const case: u8 = 0;
    mod core {}
    mod std {}
    mod inventory {}
    mod mt_core {}

    #[derive(::std::clone::Clone, Debug, PartialEq, ::mt_core::Generate, ::mt_core::Approx)]
    enum Level {
        Low,
        High(u8),
    }

    #[::mt_core::metamorphic(transform = (permute(), identity(), identity()), sources = [([1], "", Level::Low)], assume = |_| true)]
    fn sum(xs: &[u8], _: &str, _: Level) -> Result<u8> {
        xs.iter().try_fold(0u8, |sum, &x| sum.checked_add(x))
    }
}

#[no_implicit_prelude]
mod bare {
    #[::mt_core::metamorphic(given(k = 1..3), transform = |n| n + k, expect = |n| n + k, sources = [1])]
    fn same(n: u8) -> u8 {
        n
    }
}

mod shadowing {
    use std::hash;

    use mt_core::{Transform, metamorphic};

    #[metamorphic(transform = mt_core::prelude::scale(2), relation = at_least())]
    fn scale(scale: u8) -> u8 {
        scale
    }

    /// The library's `reverse()` would violate the relation below.
    fn reverse() -> Transform<Vec<u8>> {
        mt_core::prelude::duplicate()
    }

    #[metamorphic(transform = reverse())]
    fn first(xs: &[u8]) -> Option<&u8> {
        xs.first()
    }

    #[metamorphic(transform = identity())]
    fn hash(x: u8) -> u64 {
        hash::BuildHasher::hash_one(&hash::BuildHasherDefault::<hash::DefaultHasher>::default(), x)
    }

    mod sine {
        pub const PERIOD: f64 = std::f64::consts::TAU;
    }

    #[metamorphic(given(sine = 1..4), transform = |x| x + f64::from(sine) * sine::PERIOD, relation = approx(1e-9))]
    fn sine(x: f64) -> f64 {
        x.sin()
    }
}

mod renamed {
    use mt_core as local;

    #[local::metamorphic(crate = local, transform = negate())]
    #[local::metamorphic(transform = identity())]
    fn size(n: i8) -> u8 {
        n.unsigned_abs()
    }

    #[local::metamorphic(crate = self::local, transform = negate())]
    fn square(n: i8) -> i16 {
        i16::from(n).pow(2)
    }
}

macro_rules! summing {
    ($name:ident, $t:ty, $transform:expr, $relation:expr) => {
        #[mt_core::metamorphic(transform = $transform, relation = $relation)]
        fn $name(xs: $t) -> u32 {
            xs.iter().map(|&x| u32::from(x)).sum()
        }
    };
}
summing!(sum_slice, &[u8], permute(), equal());
summing!(
    sum_vec,
    Vec<u16>,
    |mut xs, #[rng] rng| {
        xs.push(rng.draw(0..9));
        xs
    },
    |a, b| a <= b
);

#[test]
fn macro_fragments_are_seen_through() {
    assert_eq!(find("scopes::sum_slice_metamorphic::permute").relation(), "equal()");
    assert_eq!(find("scopes::sum_vec_metamorphic::holds").relation(), "|a, b| a <= b");
}
