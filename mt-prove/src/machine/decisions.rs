//! Notes which way the function under test goes at its own branches, for the report.

use mt_protocol::proving::FIRST_CALL;

use super::globals::Code;
use super::record::{Decision, Site};
use super::state::State;
use super::{MAX_NOTES, Machine};
use crate::llvm::{Edge, Metadata};

/// Is in the name of the code that the attribute writes, which has the attribute's lines.
const GENERATED: &str = "__mt_";

impl<'a> Machine<'a> {
    pub(super) fn note_decision(
        &mut self,
        state: &State<'a>,
        code: &Code<'a>,
        edge: &Edge,
        condition: Option<bool>,
    ) {
        let Some(call) = self.terms.as_index(state.step).and_then(|it| it.checked_sub(FIRST_CALL))
        else {
            return;
        };
        let file = || Metadata::new(code.symbol.module, code.function.debug?).file();
        let is_users = code.is_users.get_or_init(|| {
            !code.symbol.name.contains(GENERATED)
                && file().is_some_and(|it| self.context.lines.own(&it).is_some())
        });
        if let Some(&site) =
            self.stack.last().filter(|_| *is_users && self.record.decisions.len() < MAX_NOTES)
        {
            let arm = &code.function.blocks[edge.target];
            let arm = arm.instructions.iter().find_map(|first| first.debug).or(arm.debug);
            let site = if condition.is_some() { site } else { Site { debug: arm, ..site } };
            self.record.decisions.push(Decision {
                when: state.path.reach(),
                call,
                site,
                condition,
            });
        }
    }
}
