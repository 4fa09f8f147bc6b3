//! Cuts a text to `width` characters, which then end in `mark`.

#[cfg_attr(test, mt_core::metamorphic(suggest, input = (any(), 0..40, strings(".~", 0..=3)), assume = |_, width, mark| mark.chars().count() <= width))]
pub fn truncate(text: &str, width: usize, mark: &str) -> String {
    let kept = width - mark.chars().count();
    if text.chars().count() <= width {
        return text.to_owned();
    }
    text.chars().take(kept).collect::<String>() + mark
}
