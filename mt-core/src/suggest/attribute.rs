//! Writes a finding as an attribute and a sentence.

use super::descriptor::SearchDescriptor;
use super::domain::Domain;
use super::guards::{Guard, conditions};
use super::hypothesis::Hypothesis;
use super::laws::Law;
use super::names::{Names, mentions, numbered};
use super::ranking::Finding;
use super::transforms::{Code, Signature, tuple};
use super::trials::Problem;
use super::value::Shape;
use crate::report::Suggestion;

pub(super) struct AttributeWriter<'a> {
    descriptor: &'a SearchDescriptor,
    names: &'a Names<'a>,
    signature: Signature<'a>,
    domain: &'a Domain<'a>,
    /// The names that were given out.
    taken: Vec<String>,
}

impl<'a> AttributeWriter<'a> {
    #[inline]
    pub fn new(
        descriptor: &'a SearchDescriptor,
        names: &'a Names<'a>,
        domain: &'a Domain<'a>,
    ) -> Self {
        Self { descriptor, names, signature: domain.signature, domain, taken: Vec::new() }
    }

    #[inline]
    pub fn suggestion(&mut self, finding: Finding<'_>) -> Suggestion {
        let Finding { hypothesis, stats, .. } = finding;
        let (transform, claim) = (&hypothesis.transform, stats.claim);
        let name = transform.name(self.signature, claim.is_invariance());
        let (statement, effect) = claim.describe(self.output_shape(), self.signature);
        let tolerance = claim.rounding().map(|rounding| rounding.tolerance(stats.largest_gap));
        let fill = |template: String| self.names.fill(&template);

        let mut keys = Vec::from_iter(transform.parameter.code(self.signature.names).map(fill));
        keys.push(format!("transform = {}", self.transform(hypothesis)));
        if claim.is_of_elements() && self.domain.output.as_ref().is_some_and(|it| it.is_text) {
            // Without this the relation would warn that it compares characters.
            keys.push(fill("observe = |$out| $out.chars().collect::<Vec<_>>()".into()));
        }
        keys.extend(statement.map(fill));
        keys.extend(tolerance.map(|tolerance| fill(format!("relation = @approx({tolerance})"))));
        let sentence = fill(format!("{} {effect}.", transform.words(self.signature)));
        self.complete(name, keys, sentence, stats.cases)
    }

    #[inline]
    pub fn law(&mut self, law: &Law) -> Suggestion {
        self.complete(
            law.name.into(),
            vec![self.names.fill(&law.key)],
            law.sentence.into(),
            law.cases,
        )
    }

    /// Adds the keys that all suggestions have.
    #[inline]
    fn complete(
        &mut self,
        name: String,
        mut own: Vec<String>,
        sentence: String,
        cases: u64,
    ) -> Suggestion {
        let name = self.unused(name);
        let mut keys = vec![format!("name = {name}")];
        keys.extend(self.descriptor.carried.iter().map(|&key| key.to_owned()));
        keys.extend(self.assume());
        keys.append(&mut own);
        keys.extend(self.domain.unguarded().map(|trouble| {
            let verb = if trouble.problem == Problem::Hang { "hangs" } else { "panics" };
            format!("ignore = \"the function {verb} on some inputs\"")
        }));
        let (library, keys) = (self.descriptor.library, keys.join(", "));
        Suggestion {
            name,
            attribute: format!("#[cfg_attr(test, {library}::metamorphic({keys}))]"),
            keys,
            sentence,
            cases,
        }
    }

    #[inline]
    fn unused(&mut self, name: String) -> String {
        let name = name + self.descriptor.suffix;
        let name = numbered(&name, &|name| {
            self.descriptor.siblings.contains(&name) || self.taken.iter().any(|taken| taken == name)
        });
        self.taken.push(name.clone());
        name
    }

    #[inline]
    fn assume(&self) -> Option<String> {
        let guards = self.domain.guards.iter().filter(|(_, is_for_sources)| is_for_sources.get());
        let guards: Vec<Guard> = guards.map(|(guard, _)| *guard).collect();
        let assumption = self.descriptor.assumption.as_ref();
        if guards.is_empty() {
            return assumption.map(|assumption| format!("assume = {}", assumption.written));
        }
        let own = assumption.map(|assumption| assumption.condition);
        let mut parameters = self.signature.names.to_vec();
        for (index, name) in parameters.iter_mut().enumerate() {
            let is_guarded = guards.iter().any(|guard| guard.mentions(index));
            if !is_guarded && !own.is_some_and(|own| mentions(own, name)) {
                *name = "_";
            }
        }
        Some(format!("assume = |{}| {}", parameters.join(", "), self.conjunction(&guards, own)))
    }

    /// `assume` speaks only of sources, so a transform that leaves the domain must skip by itself.
    #[inline]
    fn transform(&self, hypothesis: &Hypothesis) -> String {
        let (input, library) = (tuple(self.signature.names), self.descriptor.library);
        let guards = self.domain.guards.iter().filter(|_| hypothesis.filter.of_guards);
        let guards: Vec<Guard> = guards.map(|(guard, _)| *guard).collect();
        let own = self.descriptor.assumption.as_ref().filter(|_| hypothesis.filter.of_assumption);
        let own = own.map(|assumption| self.on_clones(assumption.condition));
        let condition = self.conjunction(&guards, own.as_deref());
        let filter = format!("{library}::assume({condition}); {input}");

        let fill = |template: &str| self.names.fill(template);
        match &hypothesis.transform.code(self.signature, self.output_shape()) {
            Code::Value(code) | Code::Closure(code) if condition.is_empty() => fill(code),
            Code::Closure(code) => {
                format!("({}).then(|{input}| {{ {filter} }})", fill(code))
            }
            Code::Value(code) => format!("{}.then(|{input}| {{ {filter} }})", fill(code)),
            Code::Arguments { parameters, body } if condition.is_empty() => {
                format!("|{}| {}", fill(parameters), fill(body))
            }
            Code::Arguments { parameters, body } => {
                format!("|{}| {{ let {input} = {}; {filter} }}", fill(parameters), fill(body))
            }
        }
    }

    #[inline]
    fn on_clones(&self, condition: &str) -> String {
        let mut clones = String::new();
        for (name, shape) in self.signature.names.iter().zip(self.signature.shapes) {
            if !shape.is_copy() && mentions(condition, name) {
                clones += &format!("let {name} = {name}.clone(); ");
            }
        }
        if clones.is_empty() { condition.to_owned() } else { format!("{{ {clones}{condition} }}") }
    }

    /// The user's own condition comes last, since it may consume the arguments.
    #[inline]
    fn conjunction(&self, guards: &[Guard], own: Option<&str>) -> String {
        let mut parts = conditions(guards, self.signature.names);
        let is_loose =
            |own: &str| !guards.is_empty() && own.contains("||") && !own.starts_with('{');
        parts
            .extend(own.map(|own| if is_loose(own) { format!("({own})") } else { own.to_owned() }));
        parts.join(" && ")
    }

    #[inline]
    fn output_shape(&self) -> Option<&Shape> {
        self.domain.output.as_ref()?.shape.as_ref()
    }
}
