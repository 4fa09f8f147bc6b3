//! Pastes suggestions into a copy of the workspace.

use anyhow::{Context, Result, ensure};
use proc_macro2::LineColumn;
use syn::Attribute;
use syn::spanned::Spanned;
use syn::visit::Visit;

use crate::copy::WorkspaceCopy;

/// Puts `attributes` behind the one on `line`, and leaves every line its number.
pub fn paste(copy: &WorkspaceCopy, file: &str, line: usize, attributes: &str) -> Result<()> {
    copy.edit(file, |code| {
        pasted(code, line, attributes)
            .with_context(|| format!("cannot paste the suggestions at {file}:{line}"))
    })
}

fn pasted(code: &str, line: usize, attributes: &str) -> Result<String> {
    struct Finder {
        line: usize,
        ends: Vec<LineColumn>,
    }
    impl Visit<'_> for Finder {
        fn visit_attribute(&mut self, attribute: &Attribute) {
            let span = attribute.span();
            let is_ours = span.source_text().is_some_and(|text| text.contains("suggest"));
            if is_ours && (span.start().line..=span.end().line).contains(&self.line) {
                self.ends.push(span.end());
            }
        }
    }
    let mut finder = Finder { line, ends: Vec::new() };
    finder.visit_file(&syn::parse_file(code)?);
    ensure!(!finder.ends.is_empty(), "the attribute comes from a macro; leave --score out");

    let LineColumn { line, column } = finder.ends[0];
    let start: usize = code.split_inclusive('\n').take(line - 1).map(str::len).sum();
    let at = start + code[start..].chars().take(column).map(char::len_utf8).sum::<usize>();
    Ok(format!("{} {attributes}{}", &code[..at], &code[at..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn attributes_go_behind_the_marker_and_move_no_line() {
        let code = "/// Größe\n#[cfg_attr(test, /* é */\n  metamorphic(/* é */ suggest))] fn f(x: u8) {}\n";
        assert_eq!(pasted(code, 3, "#[a]").unwrap(), code.replace("))]", "))] #[a]"));
        assert!(pasted("mark! { fn f(x: u8) {} }", 1, "#[a]").is_err());
    }
}
