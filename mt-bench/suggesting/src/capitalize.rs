//! Turns the first letter of each word to upper case.

#[cfg_attr(test, mt_core::metamorphic(suggest))]
pub fn capitalize(text: &str) -> String {
    let (mut result, mut starts_word) = (String::new(), true);
    for c in text.chars() {
        if starts_word && !c.is_whitespace() {
            result.extend(c.to_uppercase());
        } else {
            result.push(c);
        }
        starts_word = c.is_whitespace();
    }
    result
}
