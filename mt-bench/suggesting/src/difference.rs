//! The rest of the second text, from where it first differs from the first.

#[cfg_attr(test, mt_core::metamorphic(suggest))]
pub fn difference(first: &str, second: &str) -> String {
    let (first, second): (Vec<char>, Vec<char>) =
        (first.chars().collect(), second.chars().collect());
    let mut at = 0;
    while at < first.len() && at < second.len() && first[at] == second[at] {
        at += 1;
    }
    second[at..].iter().collect()
}
