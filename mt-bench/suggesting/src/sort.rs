//! A merge sort.

#[cfg_attr(test, mt_core::metamorphic(suggest))]
pub fn sort(items: &mut [i32]) {
    if items.len() < 2 {
        return;
    }
    let (mut left, mut right) = (items.to_vec(), items[items.len() / 2..].to_vec());
    left.truncate(items.len() / 2);
    sort(&mut left);
    sort(&mut right);
    let (mut l, mut r) = (0, 0);
    for item in items {
        if r == right.len() || (l < left.len() && left[l] <= right[r]) {
            *item = left[l];
            l += 1;
        } else {
            *item = right[r];
            r += 1;
        }
    }
}
