//! Puts `pad` before a text until it has `width` characters.

#[cfg_attr(test, mt_core::metamorphic(suggest, input = (any(), 0..40, any())))]
pub fn pad_start(text: &str, width: usize, pad: char) -> String {
    let (mut padded, mut length) = (String::new(), text.chars().count());
    while length < width {
        padded.push(pad);
        length += 1;
    }
    padded + text
}
