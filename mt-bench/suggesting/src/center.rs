//! Pads a text with spaces on both sides, to `width` characters.

#[cfg_attr(test, mt_core::metamorphic(suggest, input = (any(), 0..40)))]
pub fn center(text: &str, width: usize) -> String {
    let length = text.chars().count();
    if width <= length {
        return text.to_owned();
    }
    let padding = width - length;
    let left = padding / 2;
    " ".repeat(left) + text + &" ".repeat(padding - left)
}
