//! The least item.

#[cfg_attr(test, mt_core::metamorphic(suggest, assume = |items| !items.is_empty()))]
pub fn min(items: &[i32]) -> i32 {
    let mut least = items[0];
    for &item in &items[1..] {
        if item < least {
            least = item;
        }
    }
    least
}
