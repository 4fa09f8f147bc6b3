//! Fresh text with the structure of real text: lines, indentation, words and markup.

use super::Sampler;

const PLAIN: &[&str] = &["a", "I", "is", "of", "the", "and", "word", "Hello", "world"];

#[rustfmt::skip]
const OTHERS: &[&str] = &[
    "NASA", "it's", "well-known", "snake_case", "camelCase", "x2", "0", "7", "42", "-1", "3.14",
    "1,000", "0x1F", "1.2.3", "2024-02-29", "12:30", "50%", "$5", "a@b.org", "http://a.org/b?c=d",
    "../a.txt", "key=value", "#tag", "-", "--", "...", "*", ">", "<b>", "</b>", "&amp;", "\\n",
    "naïve", "Straße", "e\u{301}", "привет", "שלום", "你好", "世界。", "😀", "👩\u{200d}🔬",
    "internationalisation",
];

/// What may stand before a word and behind it.
const SURROUNDINGS: [(&str, &str); 12] = [
    ("", "."),
    ("", ","),
    ("", "?"),
    ("", ":"),
    ("", ";"),
    ("\"", "\""),
    ("(", ")"),
    ("[", "]"),
    ("**", "**"),
    ("\x1b[31m", "\x1b[0m"),
    ("\x1b[1;32m", "\x1b[m"),
    ("\x1b]8;;x\x1b\\", "\x1b]8;;\x1b\\"),
];

const INDENTS: [&str; 8] = ["", " ", "  ", "    ", "\t", "\t\t", " \t", "\t "];
const GAPS: [&str; 8] = ["  ", "\t", ",", ", ", "-", "/", "\u{a0}", ""];
const LINE_ENDS: [&str; 4] = ["\n", "\r\n", "\n", "\r"];

impl Sampler {
    /// A whole text, in a quarter of all cases and where it is a literal's turn.
    pub fn prose(&mut self, is_nested: bool) -> Option<String> {
        let literal = self.literal_text().map(String::from_utf8_lossy);
        let mut text = String::new();
        match (literal, self.bits.below(8)) {
            (Some(literal), 0..=3) => text += &literal,
            (Some(literal), place) => {
                let gap = if self.is_one_in(2) { " " } else { "" };
                self.words(&mut text, 3);
                text = match place {
                    4 | 5 => format!("{literal}{gap}{text}"),
                    6 => format!("{text}{gap}{literal}"),
                    _ => format!("{text}{gap}{literal}{gap}{text}"),
                };
            }
            (None, _) if self.is_uniform || self.case_bits >> 20 & 3 != 0 => return None,
            (None, 0) => self.words(&mut text, 12),
            (None, _) if is_nested => self.words(&mut text, 3),
            (None, _) => self.lines(&mut text),
        }
        Some(text)
    }

    /// Most lines share a margin and a line end. Some are blank, or have nothing but white space.
    fn lines(&mut self, text: &mut String) {
        let (margin, usual_end) = (self.one_of(&INDENTS), self.one_of(&LINE_ENDS[..3]));
        for left in (0..=self.bits.below(6)).rev() {
            if !self.is_one_in(4) {
                *text += margin;
            }
            if self.is_one_in(3) {
                *text += self.one_of(&INDENTS);
            }
            if !self.is_one_in(4) {
                self.words(text, 5);
            }
            if self.is_one_in(8) {
                *text += self.one_of(&INDENTS);
            }
            if left > 0 || self.is_one_in(2) {
                *text += if self.is_one_in(8) { self.one_of(&LINE_ENDS) } else { usual_end };
            }
        }
    }

    fn words(&mut self, text: &mut String, most: u64) {
        for index in 0..=self.bits.below(most) {
            if index > 0 {
                *text += if self.is_one_in(8) { self.one_of(&GAPS) } else { " " };
            }
            let is_marked = self.is_one_in(5);
            let (before, behind) = if is_marked { self.one_of(&SURROUNDINGS) } else { ("", "") };
            let words = if self.is_one_in(2) { PLAIN } else { OTHERS };
            *text += before;
            *text += self.one_of(words);
            *text += behind;
        }
    }

    fn one_of<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.bits.below(options.len() as u64) as usize]
    }

    fn is_one_in(&mut self, odds: u64) -> bool {
        self.bits.below(odds) == 0
    }
}
