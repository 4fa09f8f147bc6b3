use std::collections::VecDeque;
use std::fmt::Debug;

use mt_core::prelude::*;

fn follow_ups<I: Clone>(transform: Transform<I>, source: I) -> Vec<I> {
    from_fn(|rng| transform.apply(source.clone(), rng)).samples(1).take(200).collect()
}

/// Each follow-up is one of `allowed`, or the source. Not all are the source.
#[track_caller]
fn gives<I: Clone + PartialEq + Debug>(transform: Transform<I>, source: I, allowed: &[I]) {
    let mut changed = follow_ups(transform, source.clone());
    changed.retain(|follow_up| *follow_up != source);
    assert!(!changed.is_empty() && changed.iter().all(|it| allowed.contains(it)), "{changed:?}");
}

#[track_caller]
fn gives_text(transform: Transform<String>, source: &str, allowed: &[&str]) {
    gives(transform, source.into(), &Vec::from_iter(allowed.iter().map(|text| text.to_string())));
}

#[test]
fn transforms_of_numbers() {
    gives(shift(2), vec![1, 2], &[vec![3, 4]]);
    gives(shift_by(1..3), (1, 2), &[(2, 3), (3, 4)]);
    gives(scale(3), [Some(1), None], &[[Some(3), None]]);
    gives(scale_by(2..4), 5, &[10, 15]);
    gives(negate(), 1.5, &[-1.5]);
    gives(invert(), 4.0, &[0.25]);
}

#[test]
fn transforms_of_sequences() {
    gives(permute(), (1, 2), &[(2, 1)]);
    gives(reverse(), VecDeque::from([1, 2, 3]), &[[3, 2, 1].into()]);
    gives(rotate(), [1, 2, 3], &[[2, 3, 1], [3, 1, 2]]);
    gives(duplicate(), Box::<[u8]>::from([1, 2]), &[[1, 2, 1, 2].into()]);
    gives(append(just(9)), vec![1], &[vec![1, 9]]);
    gives(include(just(9)), vec![1], &[vec![1, 9], vec![9, 1]]);
    gives(include_run(just([8, 9])), vec![1], &[vec![1, 8, 9], vec![8, 9, 1]]);
    gives(exclude(), vec![1, 2], &[vec![1], vec![2]]);
    gives(rename_items(), vec![1, 2, 1], &[vec![2, 1, 2]]);
}

#[test]
fn transforms_of_text() {
    gives_text(upper_case(), "aßB", &["AßB"]);
    gives_text(lower_case(), "aB", &["ab"]);
    gives_text(random_case(), "a1b", &["A1b", "a1B", "A1B"]);
    gives_text(prefix(just("<")), "a", &["<a"]);
    gives_text(suffix(strings(">", 1)), "a", &["a>"]);
    gives_text(permute_words(), " a  b", &[" b  a"]);

    let respaced = follow_ups(respace(), "a b".into());
    assert!(respaced.iter().all(|text| text.split_whitespace().eq(["a", "b"])));
    assert!(respaced.iter().any(|text| text != "a b"));
    for text in follow_ups(rename_words(["let"]), "let X X 1".into()) {
        let words: Vec<_> = text.split(' ').collect();
        assert!(matches!(words[..], ["let", a, b, "1"] if a == b && a != "X"), "{text}");
    }
}

#[test]
fn transforms_of_action_lists() {
    gives(do_and_undo(just(5), |step| -step), vec![1], &[vec![1, 5, -5], vec![5, -5, 1]]);
    gives(swap_commuting(|a: &u8, b: &u8| a + b == 3), vec![1, 2, 7], &[vec![2, 1, 7]]);
    let halve = split_action(|&n: &u8, _| (n > 1).then_some((n / 2, n - n / 2)));
    gives(halve, vec![1, 5], &[vec![1, 2, 3]]);
}

#[test]
fn transforms_of_arguments() {
    gives(swap_args(), (1, 2), &[(2, 1)]);
    gives((identity(), redraw(7..9)).into(), ('a', 1), &[('a', 7), ('a', 8)]);
    gives(shift(1).then(scale(2)), 1, &[4]);
    gives(Transform::new(|n, rng| n + rng.draw(1..3)), 1, &[2, 3]);
    assert!(!format!("{:?}", identity::<u8>()).is_empty());
}
