//! Writes numbers with a separator between them.

#[cfg_attr(test, mt_core::metamorphic(suggest))]
pub fn join(separator: &str, numbers: &[i32]) -> String {
    let mut text = String::new();
    for (index, number) in numbers.iter().enumerate() {
        if index > 0 {
            text += separator;
        }
        text += &number.to_string();
    }
    text
}
