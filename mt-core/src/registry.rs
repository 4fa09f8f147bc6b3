//! Every relation that the attribute declared in this test binary.
//!
//! ```
//! for relation in mt_core::registry::iter() {
//!     println!("{} at {}:{}", relation.test(), relation.file(), relation.line());
//! }
//! ```
//!
//! Relations are compiled under `cfg(test)` only, so outside a test binary there are none.

use std::sync::Arc;

use mt_protocol::{label, listing};

use crate::execute::{Verdict, take_turn};
use crate::invocation::Invocation;
use crate::outcome::Outcome;
use crate::report::Heading;
use crate::search::{Bodies, Findings, Recovery, Unobserved, WatchedSearch};
use crate::settings::Settings;
use crate::sorting::sort_by;
use crate::store::{Build, CaseStore, Target};

/// One relation, which is also one `#[test]`.
#[derive(Debug)]
pub struct Registration {
    #[doc(hidden)]
    pub __descriptor: Descriptor,
}

/// What the attribute knows of a relation.
#[derive(Debug)]
#[doc(hidden)]
pub struct Descriptor {
    /// The test's full path, as a label that `cargo mt` finds even in a binary that has no tests.
    pub label: &'static str,
    pub function: &'static str,
    /// The name of what the follow-ups run through.
    pub follow_up_function: &'static str,
    /// How each of the `sources` was written, where that says more than its value.
    pub source_names: &'static [&'static str],
    pub file: &'static str,
    pub line: u32,
    /// `transform`, `relation` and the other keys that a report repeats, as they were written.
    pub keys: &'static [(&'static str, &'static str)],
    pub should_fail: bool,
    pub is_bare_property: bool,
    pub ignore: bool,
    pub has_rate: bool,
    pub serial: Option<&'static str>,
    pub build: Build,
    pub settings: fn() -> Settings,
    pub arithmetic: Option<Arithmetic>,
    pub body: TestBody,
}

/// Given where a transform of the user's may do integer arithmetic.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Arithmetic {
    /// Adds 1 under the overflow checks of the user's crate.
    pub add_one: fn(u8) -> u8,
    /// The fewest that an integer of the input may have.
    pub bits: u32,
}

#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum TestBody {
    Relation(Bodies),
    /// Returns whether the test passed. Only a crate that has such a test compiles the search.
    Suggest(fn(&Invocation) -> bool),
}

inventory::collect!(Registration);

/// The relations of this binary, in order of their test names.
pub fn iter() -> impl Iterator<Item = &'static Registration> {
    let mut all: Vec<_> = inventory::iter::<Registration>().collect();
    all.retain(|it| matches!(it.__descriptor.body, TestBody::Relation(_)));
    sort_by(&mut all, &|a, b| a.test().cmp(b.test()));
    all.into_iter()
}

impl Registration {
    /// The name that the test harness prints, such as `stats::median_metamorphic::permute`.
    pub fn test(&self) -> &'static str {
        self.crate_and_test().1
    }

    /// The file of the attribute.
    pub fn file(&self) -> &'static str {
        self.__descriptor.file
    }

    /// The line of the attribute.
    pub fn line(&self) -> u32 {
        self.__descriptor.line
    }

    /// The transform, or the key that stands in its place, as it was written. A property has `none`.
    pub fn transform(&self) -> &'static str {
        ["transform", "transforms", "combine", "chain", "inverse"]
            .into_iter()
            .find_map(|key| self.key(key))
            .unwrap_or(if self.key("property").is_some() { "none" } else { "identity()" })
    }

    /// The relation, as it was written.
    pub fn relation(&self) -> &'static str {
        self.key("relation").or(self.key("property")).unwrap_or("that of each step")
    }

    /// Runs the relation with its attribute's settings. Unlike its test, this reads no variables
    /// and no saved cases, writes and prints nothing, and starts no process: a hang is not shrunk.
    #[inline]
    pub fn run(&self) -> Outcome {
        self.run_with(Settings::new())
    }

    /// Like [`run`](Self::run), with `settings` before those of the attribute.
    #[inline]
    pub fn run_with(&self, settings: Settings) -> Outcome {
        let Descriptor { body, settings: declared, .. } = self.__descriptor;
        let id = self.id(&self.target());
        Outcome::of_run(&id, self.heading(), &settings.or(declared()), |plan| {
            let TestBody::Relation(bodies) = body else {
                return Findings::error("a `suggest` test is no relation".into());
            };
            let _turn = match take_turn(self.__descriptor.serial) {
                Ok(turn) => turn,
                Err(message) => return Findings::error(message),
            };
            let (name, observer) = (self.test(), Arc::new(Unobserved));
            let mut search = WatchedSearch::start(name, bodies.whole, plan, observer.clone(), None);
            search.wait(&mut |_| {}).unwrap_or_else(|interruption| {
                let (plan, interruption) = (plan.clone(), *interruption);
                let recovery = Recovery { plan, interruption, observer, prober: None };
                recovery.run(name, bodies).expect("a hang is always the relation's own")
            })
        })
    }

    pub(crate) fn path(&self) -> &'static str {
        label::path(self.__descriptor.label)
    }

    fn crate_and_test(&self) -> (&'static str, &'static str) {
        label::crate_and_test(self.path())
    }

    fn key(&self, name: &str) -> Option<&'static str> {
        self.__descriptor.keys.iter().find(|(key, _)| *key == name).map(|(_, text)| *text)
    }

    pub(crate) fn target(&self) -> Target {
        Target::new(&self.__descriptor.build, self.crate_and_test().0, self.file())
    }

    /// Names the relation within a workspace. Replay tokens depend on this form.
    pub(crate) fn id(&self, target: &Target) -> String {
        format!("{}::{}::{}", target.package, target.label(), self.test())
    }

    pub(crate) fn listed(&self) -> listing::Entry {
        let Descriptor { function, file, line, should_fail, ignore, has_rate, settings, .. } =
            self.__descriptor;
        // Each run under a rate is a test of its own, and many would add up to a false alarm.
        let divisible = !has_rate && settings().cases != Some(0);
        let (test, transform, relation) = (self.test(), self.transform(), self.relation());
        let target = self.target();
        listing::Entry {
            test,
            saved: CaseStore::new(&target, test).folder.display().to_string(),
            target: target.label(),
            package: target.package,
            function,
            file,
            line,
            transform,
            relation,
            should_fail,
            ignore,
            divisible,
            debug_assertions: self.__descriptor.build.debug_assertions,
        }
    }

    pub(crate) fn heading(&self) -> Heading {
        let Descriptor { function, follow_up_function, source_names, file, line, keys, .. } =
            self.__descriptor;
        let title = Some(format!("{} ({file}:{line})", self.test()));
        Heading { title, function, follow_up_function, source_names, keys }
    }

    /// The verdict with which its test passes. A bare `property` can fail only by a panic.
    pub(crate) fn expected_verdict(&self) -> Verdict {
        match self.__descriptor {
            Descriptor { should_fail: false, .. } => Verdict::Held,
            Descriptor { is_bare_property: true, .. } => Verdict::Panicked,
            _ => Verdict::Violated,
        }
    }
}
