//! A text `count` times over, made by doubling.

#[cfg_attr(test, mt_core::metamorphic(suggest, input = (any(), 0..10)))]
pub fn repeat(text: &str, count: usize) -> String {
    if count == 0 {
        return String::new();
    }
    let size = text.len() * count;
    let mut result = text.to_owned();
    while result.len() < size - result.len() {
        result.extend_from_within(..);
    }
    result.extend_from_within(..size - result.len());
    result
}
