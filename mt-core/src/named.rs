//! A listed source with a name.

/// An item of `sources` that reports call by its name, such as the file and the line of a row.
///
/// ```
/// use mt_core::{Named, metamorphic};
///
/// #[metamorphic(input = none(), transform = upper_case(),
///     sources = [Named::new("greeting", "good morning"), Named::new("farewell", "bye")])]
/// pub fn words(text: &str) -> usize {
///     text.split(' ').count()
/// }
/// # assert_eq!(Named::new("one", "a b").map(words).value, 2);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Named<T> {
    /// What reports call it.
    pub name: String,
    /// The source.
    pub value: T,
}

impl<T> Named<T> {
    /// Gives `value` a name.
    pub fn new(name: impl Into<String>, value: T) -> Self {
        Self { name: name.into(), value }
    }

    /// Another value under the same name.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Named<U> {
        Named { name: self.name, value: change(self.value) }
    }
}
