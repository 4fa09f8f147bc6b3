//! Writes a finding as an attribute and a sentence.

use super::candidates::{Code, Signature, tuple};
use super::claims::Comparison;
use super::domain::Domain;
use super::guards::Guard;
use super::inquiry::Inquiry;
use super::lab::Mishap;
use super::lead::Lead;
use super::names::{Names, mentions, numbered};
use super::ranking::Finding;
use crate::report::Suggestion;

pub(super) struct Writer<'a> {
    inquiry: &'a Inquiry,
    names: &'a Names<'a>,
    signature: Signature<'a>,
    domain: &'a Domain<'a>,
    /// The names that were given out.
    taken: Vec<String>,
}

impl<'a> Writer<'a> {
    #[inline]
    pub fn new(inquiry: &'a Inquiry, names: &'a Names<'a>, domain: &'a Domain<'a>) -> Self {
        Self { inquiry, names, signature: domain.signature, domain, taken: Vec::new() }
    }

    #[inline]
    pub fn suggestion(&mut self, finding: Finding<'_>) -> Suggestion {
        let Finding { lead, tally, .. } = finding;
        let (candidate, claim) = (&lead.candidate, &tally.claim);
        let name = self.name(finding);
        let relation = match claim.comparison {
            Comparison::Equal => None,
            Comparison::Approx(rounding) => {
                Some(format!("@approx({})", rounding.tolerance(tally.largest_gap)))
            }
            Comparison::Other(code) => Some(code.to_owned()),
        };
        let fill = |key: &str, template: String| format!("{key}{}", self.names.fill(&template));

        let mut keys = vec![format!("name = {name}")];
        keys.extend(self.inquiry.carried.iter().map(|&key| key.to_owned()));
        keys.extend(self.assume());
        keys.extend(candidate.given.code(self.signature.names).map(|code| fill("", code)));
        keys.push(format!("transform = {}", self.transform(lead)));
        keys.extend(claim.expect.clone().map(|code| fill("expect = ", code)));
        keys.extend(relation.map(|code| fill("relation = ", code)));
        keys.extend(self.domain.unguarded().map(|trouble| {
            let verb = if trouble.mishap == Mishap::Hang { "hangs" } else { "panics" };
            format!("ignore = \"the function {verb} on some inputs\"")
        }));
        let (library, keys) = (self.inquiry.library, keys.join(", "));
        Suggestion {
            name,
            attribute: format!("#[cfg_attr(test, {library}::metamorphic({keys}))]"),
            keys,
            sentence: self.names.fill(&format!("{} {}.", candidate.words, claim.words)),
            cases: tally.cases,
        }
    }

    #[inline]
    fn name(&mut self, Finding { lead, tally, .. }: Finding<'_>) -> String {
        let known_as = if tally.claim.is_invariance() { "idempotent" } else { "involution" };
        let name = lead.candidate.name.replace("feed_back", known_as) + self.inquiry.suffix;
        let name = numbered(&name, &|name| {
            self.inquiry.siblings.contains(&name) || self.taken.iter().any(|taken| taken == name)
        });
        self.taken.push(name.clone());
        name
    }

    #[inline]
    fn assume(&self) -> Option<String> {
        let guards = self.domain.guards.iter().filter(|(_, is_for_sources)| is_for_sources.get());
        let guards: Vec<&Guard> = guards.map(|(guard, _)| guard).collect();
        let assumption = self.inquiry.assumption.as_ref();
        if guards.is_empty() {
            return assumption.map(|assumption| format!("assume = {}", assumption.written));
        }
        let own = assumption.map(|assumption| assumption.condition);
        let mut parameters = self.signature.names.to_vec();
        for (index, name) in parameters.iter_mut().enumerate() {
            let is_guarded = guards.iter().any(|guard| guard.arguments.contains(&index));
            if !is_guarded && !own.is_some_and(|own| mentions(own, name)) {
                *name = "_";
            }
        }
        Some(format!("assume = |{}| {}", parameters.join(", "), conjunction(&guards, own)))
    }

    /// `assume` speaks only of sources, so a transform that leaves the domain must skip by itself.
    #[inline]
    fn transform(&self, lead: &Lead) -> String {
        let (input, library) = (tuple(self.signature.names), self.inquiry.library);
        let guards = self.domain.guards.iter().filter(|_| lead.fence.of_guards);
        let guards: Vec<&Guard> = guards.map(|(guard, _)| guard).collect();
        let own = self.inquiry.assumption.as_ref().filter(|_| lead.fence.of_assumption);
        let own = own.map(|assumption| self.on_clones(assumption.condition));
        let condition = conjunction(&guards, own.as_deref());
        let fence = format!("{library}::assume({condition}); {input}");

        let fill = |template| self.names.fill(template);
        match &lead.candidate.code {
            Code::Library(code) if condition.is_empty() => fill(code),
            Code::Library(code) if code.starts_with('|') => {
                format!("({}).then(|{input}| {{ {fence} }})", fill(code))
            }
            Code::Library(code) => format!("{}.then(|{input}| {{ {fence} }})", fill(code)),
            Code::Closure { parameters, body } if condition.is_empty() => {
                format!("|{}| {}", fill(parameters), fill(body))
            }
            Code::Closure { parameters, body } => {
                format!("|{}| {{ let {input} = {}; {fence} }}", fill(parameters), fill(body))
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
}

/// The user's own condition comes last, since it may consume the arguments.
#[inline]
fn conjunction(guards: &[&Guard], own: Option<&str>) -> String {
    let mut parts: Vec<String> = guards.iter().map(|guard| guard.code.clone()).collect();
    // Clippy refuses `n != 0 && n >= 0`.
    for exception in parts.clone().iter().filter(|part| part.contains(" != ")) {
        if let Some(bound) = parts.iter_mut().find(|part| **part == exception.replace("!=", ">=")) {
            *bound = exception.replace("!=", ">");
            parts.retain(|part| part != exception);
        }
    }
    let is_loose = |own: &str| !guards.is_empty() && own.contains("||") && !own.starts_with('{');
    parts.extend(own.map(|own| if is_loose(own) { format!("({own})") } else { own.to_owned() }));
    parts.join(" && ")
}
