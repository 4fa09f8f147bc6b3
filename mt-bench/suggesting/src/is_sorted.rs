//! Whether no item is less than the one before it.

#[cfg_attr(test, mt_core::metamorphic(suggest))]
pub fn is_sorted(items: &[i32]) -> bool {
    if items.len() < 2 {
        return true;
    }
    for index in 1..items.len() {
        if items[index - 1] > items[index] {
            return false;
        }
    }
    true
}
