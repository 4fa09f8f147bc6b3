//! Relations between embeddings, and between rankings.

use std::fmt::Debug;

use mt_core::Relation;

/// The cosine similarity of two embeddings is at least `least`. Vectors of different lengths, and
/// those with no direction, have none.
///
/// ```
/// # use {mt_core::prelude::*, mt_domains::text::cosine};
/// let outcome = Check::new(1.0..9.0, negate(), |x: f32| vec![x, 0.0], cosine(0.9)).run();
/// assert!(outcome.to_string().contains("the cosine similarity is -1.000, below 0.9"));
/// ```
///
/// # Panics
///
/// Unless `least` is above -1 and at most 1.
#[track_caller]
pub fn cosine<T: Copy + Into<f64> + 'static>(least: f64) -> Relation<Vec<T>> {
    // That of a vector and itself may round to less than 1.
    const ROUNDING: f64 = 1e-12;
    assert!(
        least > -1.0 && least <= 1.0,
        "the least cosine is {least}; write one above -1 and up to 1, such as 0.9"
    );
    Relation::new(move |a: &Vec<T>, b: &Vec<T>| {
        let dot =
            |a: &[T], b: &[T]| a.iter().zip(b).map(|(&x, &y)| x.into() * y.into()).sum::<f64>();
        let cosine = dot(a, b) / (dot(a, a).sqrt() * dot(b, b).sqrt());
        mt_core::target(-cosine);
        match cosine {
            _ if a.len() != b.len() => {
                Err(format!("the vectors have {} and {} dimensions", a.len(), b.len()))
            }
            _ if cosine.is_nan() => {
                Err("a vector is zero or not finite, and has no direction".into())
            }
            _ if cosine + ROUNDING >= least => Ok(()),
            _ => Err(format!("the cosine similarity is {cosine:.3}, below {least}")),
        }
    })
}

/// Two rankings have at least `least` of their first `k` items in common. Shorter ones may differ in
/// as many items as that allows, but not in all.
///
/// ```
/// # use {mt_core::prelude::*, mt_domains::text::top_overlap};
/// let next = |n: u32| Vec::from_iter(n..n + 9);
/// assert_eq!(Check::new(0..9, shift(1), next, top_overlap(3, 2)).run().verdict(), Verdict::Held);
/// let outcome = Check::new(0..9, shift(2), next, top_overlap(3, 2)).run();
/// assert!(outcome.to_string().contains("1 of the top 3 stayed; gone: [0, 1]"));
/// ```
///
/// # Panics
///
/// Unless `least` is from 1 to `k`.
#[track_caller]
pub fn top_overlap<T: PartialEq + Debug + 'static>(k: usize, least: usize) -> Relation<Vec<T>> {
    assert!((1..=k).contains(&least), "the least overlap is {least}; write one from 1 to {k}");
    Relation::new(move |source: &Vec<T>, follow_up: &Vec<T>| {
        let (mut others, mut gone) = (Vec::from_iter(follow_up.iter().take(k)), Vec::new());
        let top = others.len().max(source.len().min(k));
        for item in source.iter().take(k) {
            match others.iter().position(|other| *other == item) {
                Some(place) => _ = others.swap_remove(place),
                None => gone.push(item),
            }
        }
        let stayed = source.len().min(k) - gone.len();
        mt_core::target((top - stayed) as f64);
        match stayed + k - top >= least && (stayed > 0 || top == 0) {
            true => Ok(()),
            false => Err(format!("{stayed} of the top {top} stayed; gone: {gone:?}")),
        }
    })
}
