//! What a relation makes of one case.

use std::fmt::Display;

/// The answer of a relation, whatever type the user gave it in.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub enum Judgement {
    Holds,
    /// With the reason, if the relation gives one.
    Violated(Option<String>),
}

impl Judgement {
    pub(crate) fn because(reason: String) -> Self {
        Self::Violated(Some(reason))
    }

    #[inline(always)]
    pub fn of_all<const N: usize>(mut judgements: [Self; N]) -> Self {
        Self::of_each(N, |index| std::mem::replace(&mut judgements[index], Self::Holds))
    }

    /// The judgement of several follow-ups: that of the first to fail, which it names.
    #[inline]
    pub fn of_each(count: usize, mut judge: impl FnMut(usize) -> Self) -> Self {
        if count == 1 {
            return judge(0);
        }
        for index in 0..count {
            if let Self::Violated(reason) = judge(index) {
                let reason = reason.map(|reason| format!(": {reason}")).unwrap_or_default();
                return Self::because(format!("follow-up {} fails{reason}", index + 1));
            }
        }
        Self::Holds
    }
}

/// What a relation may return.
#[diagnostic::on_unimplemented(
    message = "a relation cannot return `{Self}`",
    label = "expected a verdict",
    note = "return `bool`, `Result<(), E>`, or `()` and use assertions"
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
        if self { Judgement::Holds } else { Judgement::Violated(None) }
    }
}

#[diagnostic::do_not_recommend]
impl Judge for () {
    #[inline(always)]
    fn judgement(self) -> Judgement {
        Judgement::Holds
    }
}

#[diagnostic::do_not_recommend]
impl<E: Display> Judge for Result<(), E> {
    #[inline]
    fn judgement(self) -> Judgement {
        match self {
            Ok(()) => Judgement::Holds,
            Err(reason) => Judgement::because(reason.to_string()),
        }
    }
}
