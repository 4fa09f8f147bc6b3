//! Where a run of numbers first occurs in another.

#[cfg_attr(test, mt_core::metamorphic(suggest))]
pub fn index_of(items: &[i32], target: &[i32]) -> Option<usize> {
    if target.len() > items.len() {
        return None;
    }
    for start in 0..items.len() - target.len() + 1 {
        let mut matched = 0;
        while matched < target.len() && items[start + matched] == target[matched] {
            matched += 1;
        }
        if matched == target.len() {
            return Some(start);
        }
    }
    None
}
