//! Writes JSON, so that users do not compile a serialisation library for a few flat files.

use std::fmt::{self, Display, Write};

/// A value to write. With `{:#}`, the outermost object has a line for each field.
///
/// ```
/// use mt_protocol::Json;
///
/// let json = Json::Object(vec![("cases", vec![1u64, 2].into()), ("seed", None::<u64>.into())]);
/// assert_eq!(json.to_string(), r#"{"cases": [1, 2], "seed": null}"#);
/// ```
#[derive(Clone, Debug)]
pub enum Json {
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A whole number, with all its digits.
    Count(u64),
    /// A number, or `null` if it is not finite.
    Number(f64),
    /// A string.
    Text(String),
    /// An array.
    List(Vec<Json>),
    /// Fields in order. Their names must need no escape.
    Object(Vec<(&'static str, Json)>),
}

impl Json {
    /// An array of what `each` makes of the items.
    pub fn list<I: IntoIterator>(items: I, each: impl Fn(I::Item) -> Self) -> Self {
        let mut list = Vec::new();
        for item in items {
            list.push(each(item));
        }
        Self::List(list)
    }

    /// Bytes as text, in the standard alphabet of RFC 4648.
    pub fn base64(bytes: &[u8]) -> Self {
        const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        let mut text = String::new();
        for chunk in bytes.chunks(3) {
            let mut group = [0; 4];
            group[1..chunk.len() + 1].copy_from_slice(chunk);
            for digit in 0..4 {
                let letter =
                    ALPHABET[(u32::from_be_bytes(group) >> (18 - 6 * digit)) as usize % 64];
                text.push(if digit > chunk.len() { '=' } else { letter.into() });
            }
        }
        Self::Text(text)
    }
}

impl Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Count(value) => value.fmt(f),
            Self::Number(value) if value.is_finite() => value.fmt(f),
            Self::Null | Self::Number(_) => f.write_str("null"),
            Self::Text(text) => write_text(f, text),
            Self::List(items) => {
                let mut separator = "";
                f.write_char('[')?;
                for item in items {
                    write!(f, "{separator}{item}")?;
                    separator = ", ";
                }
                f.write_char(']')
            }
            Self::Object(fields) => {
                let (mut separator, between, end) =
                    if f.alternate() { ("\n  ", ",\n  ", "\n}") } else { ("", ", ", "}") };
                f.write_char('{')?;
                for (key, value) in fields {
                    write!(f, "{separator}\"{key}\": {value}")?;
                    separator = between;
                }
                f.write_str(end)
            }
        }
    }
}

fn write_text(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    f.write_char('"')?;
    for c in text.chars() {
        match c {
            '"' | '\\' => write!(f, "\\{c}")?,
            '\n' => f.write_str("\\n")?,
            '\0'..' ' => write!(f, "\\u{:04x}", u32::from(c))?,
            _ => f.write_char(c)?,
        }
    }
    f.write_char('"')
}

macro_rules! conversions {
    ($($T:ty: $Variant:ident),*) => {$(
        impl From<$T> for Json {
            fn from(value: $T) -> Self {
                Self::$Variant(value.into())
            }
        }
    )*};
}
conversions!(bool: Bool, u32: Count, u64: Count, f64: Number, String: Text, &str: Text);

impl<T: Into<Json>> From<Option<T>> for Json {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, T::into)
    }
}

impl<T: Into<Json>> From<Vec<T>> for Json {
    fn from(items: Vec<T>) -> Self {
        Self::list(items, T::into)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn base64_agrees_with_the_vectors_of_its_standard() {
        let encoded = [&b""[..], b"f", b"fo", b"foobar", b"\xfb\xff"].map(Json::base64);
        assert_eq!(
            Json::List(encoded.into()).to_string(),
            r#"["", "Zg==", "Zm8=", "Zm9vYmFy", "+/8="]"#
        );
    }
}
