//! Existing proptest strategies as generators.

use std::rc::Rc;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::generator::{Generator, from_fn};
use crate::panics::Skip;

/// Draws from a proptest strategy, and shrinks as the strategy does. Needs the `proptest` feature.
///
/// ```
/// # use mt_core::prelude::*;
/// let codes = from_strategy("[A-Z]{2}[0-9]");
/// assert!(codes.samples(1).take(50).all(|code| code.len() == 3));
/// ```
pub fn from_strategy<S: Strategy>(strategy: S) -> impl Generator<Value = S::Value> {
    let strategy = Rc::new(strategy);
    let config = Config { failure_persistence: None, ..Config::default() };
    from_fn(move |rng| {
        let choice = rng.foreign();
        let seed = choice.seed.to_le_bytes().repeat(4);
        let bits = TestRng::from_seed(RngAlgorithm::ChaCha, &seed);
        let Ok(mut tree) = strategy.new_tree(&mut TestRunner::new_with_rng(config.clone(), bits))
        else {
            Skip::Filter.raise()
        };
        for simplify in choice.steps {
            let moved = if simplify { tree.simplify() } else { tree.complicate() };
            if !moved {
                Skip::Filter.raise()
            }
        }
        tree.current()
    })
}
