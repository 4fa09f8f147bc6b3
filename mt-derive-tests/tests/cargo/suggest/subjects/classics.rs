#[metamorphic(suggest, input = vecs(-1e3..1e3, 1..=20))]
pub fn std_dev(xs: &[f64]) -> f64 {
    let mean = xs.iter().sum::<f64>() / xs.len() as f64;
    (xs.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / xs.len() as f64).sqrt()
}

#[metamorphic(suggest)]
pub fn sine(x: f64) -> f64 {
    x.sin()
}

#[metamorphic(suggest)]
pub fn sort(xs: &mut [i32]) {
    xs.sort();
}

#[metamorphic(suggest, input = (strings("abcd", 0..9), strings("abcd", 0..9)))]
pub fn edit_distance(a: &str, b: &str) -> usize {
    strsim::levenshtein(a, b)
}

#[metamorphic(suggest)]
pub fn jaro(a: &str, b: &str) -> f64 {
    strsim::jaro(a, b)
}

#[metamorphic(suggest, input = 0..15)]
pub fn factorial(n: u64) -> u64 {
    (1..=n).product()
}

#[metamorphic(suggest, input = 0.001..1e3)]
pub fn logarithm(x: f32) -> f32 {
    x.ln()
}

#[metamorphic(suggest)]
pub fn constant(_text: &str) -> u8 {
    7
}

#[metamorphic(suggest)]
pub fn decimal(n: i64) -> String {
    n.to_string()
}

#[metamorphic(suggest)]
pub fn widened(n: u8) -> u32 {
    n.into()
}

#[metamorphic(suggest)]
pub fn backwards(text: &str) -> String {
    text.chars().rev().collect()
}

#[metamorphic(suggest)]
pub fn port(text: &str) -> Option<u16> {
    text.rsplit(':').next()?.parse().ok()
}

#[metamorphic(suggest)]
pub fn pop_or_zero(stack: &mut Vec<u8>) -> u8 {
    stack.pop().unwrap_or(0)
}
