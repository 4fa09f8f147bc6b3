//! Files that show a value better than text does.

use std::cell::RefCell;

thread_local! {
    /// Present while a value is being formatted for a report.
    static COLLECTED: RefCell<Option<Vec<Attachment>>> = const { RefCell::new(None) };
}

#[derive(Clone, Debug)]
pub(crate) struct Attachment {
    pub extension: String,
    pub content: Vec<u8>,
}

/// Adds a file to a failure report. Call it from the `Debug` of an input or an output that text
/// cannot show, such as an image.
///
/// `content` runs only when that value is being formatted for a report. The report names the file.
///
/// ```
/// use std::fmt;
///
/// struct Table(Vec<String>);
///
/// impl fmt::Debug for Table {
///     fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
///         mt_core::attach("csv", || self.0.join("\n").into_bytes());
///         write!(f, "Table of {} rows", self.0.len())
///     }
/// }
/// assert_eq!(format!("{:?}", Table(vec![])), "Table of 0 rows");
/// ```
pub fn attach(extension: &str, content: impl FnOnce() -> Vec<u8>) {
    if let Some(mut attachments) = COLLECTED.take() {
        let extension = extension.chars().filter(char::is_ascii_alphanumeric).collect();
        attachments.push(Attachment { extension, content: content() });
        COLLECTED.set(Some(attachments));
    }
}

/// Runs `format`, and returns what it attached.
pub(crate) fn collect<T>(format: impl FnOnce() -> T) -> (T, Vec<Attachment>) {
    COLLECTED.set(Some(Vec::new()));
    let text = format();
    (text, COLLECTED.take().unwrap_or_default())
}
