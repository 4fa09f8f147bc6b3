use mt_core::prelude::*;

fn sample<G: Generator>(generator: G) -> Vec<G::Value> {
    generator.samples(1).take(200).collect()
}

#[test]
fn a_vast_range_of_lengths_draws_as_one_without_an_end() {
    for end in [usize::MAX, usize::MAX / 2, u32::MAX as usize, i32::MAX as usize] {
        assert_eq!(sample(vecs(any::<u8>(), 0..end)), sample(vecs(any::<u8>(), 0..)));
        assert_eq!(sample(strings("ab", 3..=end)), sample(strings("ab", 3..)));
    }
}
