//! Cuts a text to `width` characters, the last three of which are then dots.

#[cfg_attr(test, mt_core::metamorphic(suggest, input = (any(), 4..40), assume = |_, width| width >= 4))]
pub fn abbreviate(text: &str, width: usize) -> String {
    assert!(width >= 4, "there must be room for one character and the dots");
    if text.chars().count() <= width {
        return text.to_owned();
    }
    let mut short: String = text.chars().take(width - 3).collect();
    short += "...";
    short
}
