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
    pub is_graded: bool,
    /// Whether it holds only because NaN matches NaN.
    pub is_blank: bool,
    /// With several follow-ups that were judged one by one, the degree of each.
    pub parts: Vec<f64>,
}

impl Judgement {
    pub(crate) const HOLDS: Self = Self { degree: 1.0, detail: None };

    #[cold]
    pub(crate) fn because(reason: String) -> Self {
        Self {
            degree: 0.0,
            detail: Some(Box::new(Detail { reason: Some(reason), ..Detail::default() })),
        }
    }

    #[cold]
    pub(crate) fn blank() -> Self {
        Self { degree: 1.0, detail: Some(Box::new(Detail { is_blank: true, ..Detail::default() })) }
    }

    /// The judgement of several follow-ups: that of the worst, which it names.
    pub fn of_all(judgements: impl IntoIterator<Item = Self>) -> Self {
        Self::worst("follow-up", judgements)
    }

    pub(crate) fn worst(noun: &str, judgements: impl IntoIterator<Item = Self>) -> Self {
        let (mut all, mut count) = (Self::HOLDS, 0);
        for Self { degree, detail } in judgements {
            count += 1;
            if degree < 1.0 || detail.is_some() || all.detail.is_some() {
                let (own, merged) =
                    (detail.unwrap_or_default(), all.detail.get_or_insert_default());
                merged.is_graded |= own.is_graded;
                merged.is_blank = own.is_blank && (merged.is_blank || count == 1);
                merged.parts.resize(count - 1, 1.0);
                merged.parts.push(degree);
                if degree < all.degree {
                    let reason = own.reason.map(|reason| format!(": {reason}")).unwrap_or_default();
                    (all.degree, merged.reason) =
                        (degree, Some(format!("{noun} {count} fails{reason}")));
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
