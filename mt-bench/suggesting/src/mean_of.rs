//! The mean, updated item by item.

#[cfg_attr(test, mt_core::metamorphic(suggest, assume = |values| !values.is_empty()))]
pub fn mean_of(values: &[f64]) -> f64 {
    let mut mean = values[0];
    for (index, value) in values.iter().enumerate().skip(1) {
        mean += (value - mean) / (index + 1) as f64;
    }
    mean
}
