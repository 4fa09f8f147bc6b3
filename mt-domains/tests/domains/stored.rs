//! Replay tokens of format 1 give the same sources and follow-ups in every later release.
//!
//! Never write `format-1.txt` anew: if this fails, the change needs a new format and a migration.

use std::fmt::Debug;

use mt_core::prelude::*;
use mt_domains::classifiers::{Change, Dataset};
use mt_domains::graphs::{graphs, multigraphs, relabel_nodes, reorder_edges};
use mt_domains::images::*;
use petgraph::graph::DiGraph;

/// The case of a token, as text.
fn replayed<I: Clone + Debug + 'static>(
    token: &str,
    input: impl Generator<Value = I>,
    transforms: impl IntoIterator<Item = Transform<I>>,
) -> String {
    let transforms = Vec::from_iter(transforms);
    let case = from_fn(|rng| {
        let source = rng.draw(&input);
        let follow_ups = transforms.iter().map(|transform| transform.apply(source.clone(), rng));
        format!("{source:?} {:?}", Vec::from_iter(follow_ups))
    });
    let seen = std::cell::RefCell::default();
    let check = Check::new(case, identity(), |case| _ = seen.replace(case), equal());
    assert_eq!(check.run_with(Settings::new().replay(token)).verdict(), Verdict::Held);
    seen.take()
}

#[test]
fn tokens_of_format_1_give_the_same_cases() {
    let mut lines = include_str!("format-1.txt").lines().map(|line| line.split_once(' ').unwrap());
    let mut check = |replay: &dyn Fn(&str) -> String| {
        let (token, case) = lines.next().unwrap();
        assert_eq!(replay(token), case);
    };
    let orders = || [relabel_nodes::<_, u8, _, _>(), reorder_edges()];
    check(&|token| replayed::<DiGraph<_, _>>(token, graphs(3..6, 6, 1..9), orders()));
    check(&|token| replayed::<DiGraph<_, _>>(token, multigraphs(3..6, 6, 1..9), orders()));
    check(&|token| {
        let change = |&change: &Change| Transform::new(move |data, rng| change.apply(data, 0, rng));
        replayed(token, any::<Dataset>(), Change::ALL.iter().map(change))
    });
    check(&|token| {
        let light = [brightness, contrast, fog, blur].map(|change| change(0.1..0.9));
        let pose = [
            scaling(0.1..0.9),
            rotation(1.0..9.0),
            shear(0.1..0.9),
            translation(0.1..0.3, 0.1..0.3),
        ];
        replayed(token, images(16, 12), light.into_iter().chain(pose).chain([rain(2..5)]))
    });
}
