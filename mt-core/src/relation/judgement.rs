//! What a relation makes of one case.

use std::fmt::Display;

use super::degree::Degree;

/// The answer of a relation, whatever type the user gave it in.
///
/// It fits two registers, which the time of a cheap case depends on.
#[doc(hidden)]
#[derive(Debug)]
pub struct Judgement {
    /// 1 or 0, for a relation that is not graded.
    pub(crate) degree: f64,
    pub(crate) detail: Option<Box<Detail>>,
}

#[derive(Debug, Default)]
pub(crate) struct Detail {
    pub reason: Option<String>,
    /// What may lie behind a failure, and what to do about it.
    pub hint: Option<&'static str>,
    pub is_graded: bool,
    /// How far apart the outputs are that it turned down, or else the case's `target`.
    pub distance: Option<f64>,
    pub weakness: Option<Weakness>,
    /// With several follow-ups that were judged one by one, the degree of each.
    pub parts: Vec<f64>,
}

/// Why a case that holds may have checked little.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Weakness {
    /// The outputs have floats, and none is finite. NaN matches NaN, and an infinity itself.
    NotFinite,
    /// Texts of several lines or words were compared as bags of characters.
    Characters,
}

impl Judgement {
    pub const HOLDS: Self = Self { degree: 1.0, detail: None };

    #[cold]
    pub(crate) fn because(reason: String) -> Self {
        Self {
            degree: 0.0,
            detail: Some(Box::new(Detail { reason: Some(reason), ..Detail::default() })),
        }
    }

    #[cold]
    pub(super) fn with_hint(mut self, hint: Option<&'static str>) -> Self {
        self.detail.get_or_insert_default().hint = hint;
        self
    }

    #[cold]
    pub(super) fn at_a_distance(mut self, distance: f64) -> Self {
        self.detail.get_or_insert_default().distance = Some(distance);
        self
    }

    #[cold]
    pub(super) fn holds_weakly(weakness: Weakness) -> Self {
        let detail = Detail { weakness: Some(weakness), ..Detail::default() };
        Self { degree: 1.0, detail: Some(Box::new(detail)) }
    }

    /// Why it is below `min_degree`, and a hint.
    pub(crate) fn explanation(&self, min_degree: f64) -> (Option<String>, Option<&'static str>) {
        let Some(Detail { reason, hint, is_graded, .. }) = self.detail.as_deref() else {
            return (None, None);
        };
        let degree = || format!("the degree is {}, and `min_degree` is {min_degree}", self.degree);
        let reason = match (reason, is_graded) {
            (Some(reason), true) => Some(format!("{reason}: {}", degree())),
            (None, true) => Some(degree()),
            (reason, false) => reason.clone(),
        };
        (reason, *hint)
    }

    /// The positions of the parts that are below `min_degree`, if they were judged one by one.
    pub(crate) fn failing_parts(&self, min_degree: f64) -> Vec<usize> {
        let parts = self.detail.as_ref().map_or(&[][..], |detail| &detail.parts);
        (0..parts.len()).filter(|&index| parts[index] < min_degree).collect()
    }

    /// The judgement of several follow-ups: that of the worst, which it names.
    pub fn of_all(judgements: impl IntoIterator<Item = Self>) -> Self {
        Self::worst("follow-up", judgements)
    }

    pub(crate) fn worst(noun: &str, judgements: impl IntoIterator<Item = Self>) -> Self {
        use Weakness::Characters;
        let (mut all, mut count) = (Self::HOLDS, 0);
        for Self { degree, detail } in judgements {
            count += 1;
            if degree < 1.0 || detail.is_some() || all.detail.is_some() {
                let (own, merged) =
                    (detail.unwrap_or_default(), all.detail.get_or_insert_default());
                merged.is_graded |= own.is_graded;
                merged.weakness = match (merged.weakness, own.weakness) {
                    _ if degree.min(all.degree) < 1.0 => None,
                    (Some(Characters), _) | (_, Some(Characters)) => Some(Characters),
                    // One part with finite numbers makes the whole a real check.
                    (so_far, next) => next.filter(|_| so_far == next || count == 1),
                };
                merged.parts.resize(count - 1, 1.0);
                merged.parts.push(degree);
                if degree < all.degree {
                    let reason = own.reason.map(|reason| format!(": {reason}")).unwrap_or_default();
                    (all.degree, merged.reason) =
                        (degree, Some(format!("{noun} {count} fails{reason}")));
                    (merged.hint, merged.distance) = (own.hint, own.distance);
                }
            }
        }
        all
    }
}

/// What a relation may return.
#[diagnostic::on_unimplemented(
    message = "a relation cannot return `{Self}`",
    label = "expected a verdict",
    note = "return `bool`, `Result<(), E>`, a `Degree`, or `()` and use assertions"
)]
pub trait Judge {
    fn judgement(self) -> Judgement;
}

#[diagnostic::do_not_recommend]
impl Judge for Judgement {
    #[inline(always)]
    fn judgement(self) -> Judgement {
        self
    }
}

#[diagnostic::do_not_recommend]
impl Judge for bool {
    #[inline(always)]
    fn judgement(self) -> Judgement {
        Judgement { degree: if self { 1.0 } else { 0.0 }, detail: None }
    }
}

#[diagnostic::do_not_recommend]
impl Judge for () {
    #[inline(always)]
    fn judgement(self) -> Judgement {
        Judgement::HOLDS
    }
}

#[diagnostic::do_not_recommend]
impl<E: Display> Judge for Result<(), E> {
    #[inline]
    fn judgement(self) -> Judgement {
        match self {
            Ok(()) => Judgement::HOLDS,
            Err(reason) => Judgement::because(reason.to_string()),
        }
    }
}

#[diagnostic::do_not_recommend]
impl Judge for Degree {
    fn judgement(self) -> Judgement {
        Judgement {
            degree: self.value(),
            detail: Some(Box::new(Detail { is_graded: true, ..Detail::default() })),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Weakness::{Characters, NotFinite};
    use super::*;

    #[test]
    fn the_whole_is_not_finite_if_every_part_is_and_of_characters_if_any_is() {
        let merged = |parts: [Option<Weakness>; 2]| {
            let parts = parts.map(|part| part.map_or(Judgement::HOLDS, Judgement::holds_weakly));
            Judgement::of_all(parts).detail.and_then(|detail| detail.weakness)
        };
        assert_eq!(merged([Some(NotFinite); 2]), Some(NotFinite));
        assert_eq!(merged([Some(NotFinite), None]), None);
        assert_eq!(merged([None, Some(NotFinite)]), None);
        assert_eq!(merged([Some(Characters), None]), Some(Characters));
        assert_eq!(merged([None, Some(Characters)]), Some(Characters));
    }

    #[test]
    fn a_failure_has_the_hint_of_the_part_that_it_names_and_no_weakness() {
        let fails = |hint| Judgement::because("no".into()).with_hint(Some(hint));
        let parts = [fails("first"), fails("second"), Judgement::holds_weakly(Characters)];
        let Detail { reason, hint, weakness, .. } = *Judgement::of_all(parts).detail.unwrap();
        assert_eq!(reason.unwrap(), "follow-up 1 fails: no");
        assert_eq!((hint, weakness), (Some("first"), None));
    }
}
