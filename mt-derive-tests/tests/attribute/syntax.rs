//! Syntax that the macros must pass on with its meaning intact.

use mt_core::{Generate, metamorphic};

const IS_WIDE: bool = true;

#[derive(Clone, Debug, PartialEq, Generate)]
struct Block<const N: usize>([u8; if IS_WIDE { 4 } else { 2 }], [bool; N]);

#[derive(Clone, Copy, Debug, PartialEq, Generate)]
#[repr(C, packed)]
struct Packed(u8, u32);

#[metamorphic(transform = reverse(), observe = Iterator::count)]
fn evens(xs: &[u8]) -> impl Iterator<Item = u8> + use<> {
    Vec::from_iter(xs.iter().copied().filter(|x| x % 2 == 0)).into_iter()
}

#[metamorphic(property = |sum| sum <= 4 * 255)]
fn sum(
    block: Block<
        {
            match IS_WIDE {
                true => 1,
                false => 2,
            }
        },
    >,
    _: Packed,
) -> u32 {
    block.0.iter().map(|&byte| u32::from(byte)).sum()
}

macro_rules! constant {
    () => {
        const ONE: u32 = 1;
    };
}

macro_rules! scaled {
    ($factor:expr, $item:item) => {
        struct Scale;

        #[metamorphic]
        impl Scale {
            const TWICE: u32 = $factor * 2;

            $item

            #[metamorphic(input = 0..99, transform = |n| n + 1, expect = |out| out + $factor * 2)]
            fn apply(n: u32) -> u32 {
                n * Self::TWICE * Self::ONE
            }
        }
    };
}
scaled!(2 + 3, constant! {});

#[test]
fn a_fragment_of_a_macro_keeps_its_grouping() {
    assert_eq!(Scale::apply(1), 10);
    assert_eq!(crate::names("syntax::Scale_apply_metamorphic"), ["holds"]);
}
