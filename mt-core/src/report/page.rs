//! The layout of a report: labelled rows, elided where they are long, in colour where that is wanted.

/// The column at which a row's text starts.
const MARGIN: usize = 14;

/// A value longer than this many characters loses its middle.
const WIDTH: usize = 200;

/// A text of more lines than this loses its middle.
const HEIGHT: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Heading,
    Label,
    Removed,
    Added,
}

#[derive(Debug, Default)]
pub(crate) struct Page {
    spans: Vec<(Tone, String)>,
    /// Whether values are shown in full, however long.
    whole: bool,
    /// Whether any was not.
    pub elided: bool,
}

impl Page {
    pub fn whole() -> Self {
        Self { whole: true, ..Self::default() }
    }

    pub fn line(&mut self, tone: Tone, text: &str) {
        self.push(tone, text);
        self.push(Tone::Plain, "\n");
    }

    /// Starts a new paragraph.
    pub fn gap(&mut self) {
        if self.spans.last().is_none_or(|(_, text)| text != "\n\n") {
            self.spans.pop_if(|(_, text)| text == "\n");
            self.push(Tone::Plain, "\n\n");
        }
    }

    /// A label and its text, whose further lines are indented to match.
    pub fn row(&mut self, label: &str, text: &str) {
        self.toned_row(label, text.lines().map(|line| (Tone::Plain, line)));
    }

    pub fn toned_row<'a>(
        &mut self,
        mut label: &str,
        lines: impl IntoIterator<Item = (Tone, &'a str)>,
    ) {
        for (tone, line) in lines {
            self.push(Tone::Label, &format!("  {label:<width$} ", width = MARGIN - 3));
            self.line(tone, line);
            label = "";
        }
    }

    /// `text` as it fits on the page.
    pub fn fit(&mut self, text: &str) -> String {
        if self.whole {
            return text.to_owned();
        }
        let mut lines: Vec<String> = text.lines().map(elide).collect();
        if lines.len() > HEIGHT {
            let hidden = HEIGHT / 2..lines.len() - HEIGHT / 2;
            lines.splice(hidden.clone(), [format!("... {} more lines ...", hidden.len())]);
        }
        self.elided |= !lines.iter().eq(text.lines());
        lines.join("\n")
    }

    pub fn render(&self, colour: bool) -> String {
        let paint = |(tone, text): &(Tone, String)| match tone {
            Tone::Heading if colour => format!("\x1b[1;31m{text}\x1b[0m"),
            Tone::Label if colour => format!("\x1b[1m{text}\x1b[0m"),
            Tone::Removed if colour => format!("\x1b[31m{text}\x1b[0m"),
            Tone::Added if colour => format!("\x1b[32m{text}\x1b[0m"),
            _ => text.clone(),
        };
        self.spans.iter().map(paint).collect::<String>().trim_end().to_owned()
    }

    /// Control characters in a user's text are shown, and not obeyed by the terminal.
    fn push(&mut self, tone: Tone, text: &str) {
        let mut shown = String::new();
        for c in text.chars() {
            if c.is_control() && !matches!(c, '\n' | '\t') {
                shown.extend(c.escape_debug());
            } else {
                shown.push(c);
            }
        }
        self.spans.push((tone, shown));
    }
}

pub(super) fn elide(line: &str) -> String {
    let len = line.chars().count();
    if len <= WIDTH {
        return line.to_owned();
    }
    let (head, tail) = (WIDTH / 2, WIDTH / 4);
    let (start, end): (String, String) =
        (line.chars().take(head).collect(), line.chars().skip(len - tail).collect());
    format!("{start} ... {} more characters ... {end}", len - head - tail)
}
