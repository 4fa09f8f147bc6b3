//! What a `suggest` test found: for people, and as a file for `cargo mt suggest`.

use mt_protocol::{Format, Json};

use super::page::{Page, Tone};
use super::wording::plural;

const CAVEAT: &str =
    "These say what the code does, not what it should do. Keep those that it should.";

pub(crate) struct SearchReport<'a> {
    pub test: &'a str,
    pub function: &'a str,
    pub file: &'a str,
    pub line: u32,
    pub seed: u64,
    /// An error says why there could be no search.
    pub result: Result<Suggestions, String>,
}

pub(crate) struct Suggestions {
    /// How many were tried.
    pub transforms: usize,
    /// The most telling first.
    pub relations: Vec<Suggestion>,
    pub near_misses: Vec<NearMiss>,
    pub notes: Vec<String>,
}

pub(crate) struct Suggestion {
    pub name: String,
    pub attribute: String,
    /// What stands between its parentheses.
    pub keys: String,
    pub sentence: String,
    pub cases: u64,
}

pub(crate) struct NearMiss {
    pub relation: Suggestion,
    pub violations: u64,
    pub given: Option<String>,
    /// Each is a call with its output.
    pub source: String,
    pub follow_up: String,
}

impl SearchReport<'_> {
    #[inline]
    pub fn page(&self) -> Page {
        let mut page = self.heading();
        let relations = self.result.iter().flat_map(|found| &found.relations);
        for Suggestion { attribute, sentence, cases, .. } in relations {
            page.gap();
            page.line(Tone::Plain, &format!("  // {sentence} Held in {cases} cases."));
            page.line(Tone::Added, &format!("  {attribute}"));
        }
        self.remarks(&mut page);
        page
    }

    /// Has the page in parts, so that the relations can be shown in another order.
    #[inline]
    pub fn to_json(&self) -> String {
        let found = self.result.as_ref().ok();
        let relations = found.iter().flat_map(|found| &found.relations);
        let near_misses = found.iter().flat_map(|found| &found.near_misses).map(|miss| {
            let mut fields = miss.relation.fields();
            fields.push(("violations", miss.violations.into()));
            fields.push(("source", miss.source.as_str().into()));
            fields.push(("follow_up", miss.follow_up.as_str().into()));
            Json::Object(fields)
        });
        let mut remarks = Page::default();
        self.remarks(&mut remarks);
        let fields = vec![
            Format::SUGGESTIONS.field(),
            ("test", self.test.into()),
            ("function", self.function.into()),
            ("file", self.file.into()),
            ("line", self.line.into()),
            ("seed", self.seed.to_string().into()),
            ("error", self.result.as_ref().err().cloned().into()),
            ("relations", Json::List(relations.map(|it| Json::Object(it.fields())).collect())),
            ("near_misses", Json::List(near_misses.collect())),
            ("heading", self.heading().render(false).into()),
            ("remarks", remarks.render(false).into()),
        ];
        format!("{:#}\n", Json::Object(fields))
    }

    #[inline]
    fn heading(&self) -> Page {
        let (mut page, Self { function, file, line, .. }) = (Page::default(), self);
        let subject = format!("`{function}` ({file}:{line})");
        match &self.result {
            Err(_) => page.line(Tone::Heading, &format!("cannot suggest relations for {subject}")),
            Ok(found) if found.relations.is_empty() => {
                page.line(Tone::Label, &format!("no relation found for {subject}"));
            }
            Ok(_) => {
                page.line(Tone::Label, &format!("suggested relations for {subject}"));
                page.line(Tone::Plain, CAVEAT);
            }
        }
        page
    }

    #[inline]
    fn remarks(&self, page: &mut Page) {
        let found = match &self.result {
            Ok(found) => found,
            Err(error) => {
                page.gap();
                return page.row("error", error);
            }
        };
        for NearMiss { relation, violations, given, source, follow_up } in &found.near_misses {
            let Suggestion { name, keys, sentence, cases, .. } = relation;
            page.gap();
            page.row("near miss", &format!("{name}: violated in {violations} of {cases} cases"));
            page.row("nearly", sentence);
            page.row("keys", keys);
            let calls = [("source", source), ("follow-up", follow_up)];
            for (label, text) in given.iter().map(|given| ("given", given)).chain(calls) {
                let text = page.fit(text);
                page.row(label, &text);
            }
        }
        page.gap();
        if !found.near_misses.is_empty() {
            page.row("note", "a near miss may be a bug; if not, add `assume` and search again");
        }
        for note in &found.notes {
            let note = page.fit(note);
            page.row("note", &note);
        }
        let tried = plural(found.transforms as u64, "transform");
        page.row("tried", &format!("{tried}, with MT_SEED={}", self.seed));
    }
}

impl Suggestion {
    #[inline]
    fn fields(&self) -> Vec<(&'static str, Json)> {
        vec![
            ("name", self.name.as_str().into()),
            ("attribute", self.attribute.as_str().into()),
            ("sentence", self.sentence.as_str().into()),
            ("cases", self.cases.into()),
        ]
    }
}
