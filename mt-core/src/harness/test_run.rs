//! One run of a relation as a test: joins it to the environment, the disk and the console.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use mt_protocol::Task;

use super::advice::Advice;
use super::saving::Saver;
use super::task;
use crate::invocation::Invocation;
use crate::registry::Registration;
use crate::report::{
    Page, ResultFile, Tone, closing_line, console, describe, describe_other, warning_text,
};
use crate::search::{Failure, Findings, Plan};
use crate::store::{self, token};

pub(super) struct TestRun {
    pub registration: &'static Registration,
    pub invocation: Invocation,
    pub saver: Arc<Saver>,
    pub started: Instant,
    warnings: Mutex<Vec<String>>,
}

impl TestRun {
    pub fn new(registration: &'static Registration, invocation: Invocation) -> Self {
        let saver = Arc::new(Saver::new(&invocation, registration.__descriptor.should_fail));
        Self {
            registration,
            invocation,
            saver,
            started: Instant::now(),
            warnings: Mutex::default(),
        }
    }

    pub fn id(&self) -> String {
        self.registration.id(&self.invocation.target)
    }

    /// What the settings and the task ask for, without the saved cases.
    pub fn plan(&self) -> Result<Plan, String> {
        let Invocation { environment, settings, .. } = &self.invocation;
        if !environment.errors.is_empty() {
            return Err(environment.errors.join("\n"));
        }
        let mut plan = Plan::new(settings);
        if environment.report.is_some() && matches!(environment.task, None | Some(Task::For(_))) {
            plan.violations = Plan::VIOLATIONS_STORED;
        }
        if let Some(token) = &settings.replay {
            plan.replay =
                token::decode(&self.id(), token).map_err(|fault| format!("MT_REPLAY {fault}"))?;
        }
        environment.task.iter().try_for_each(|task| task::adjust(&mut plan, task))?;
        Ok(plan)
    }

    pub fn load_saved(&self, plan: &mut Plan) {
        if self.invocation.environment.save != Some(false) && plan.replay.is_none() {
            let (saved, faults) = self.saver.store.load();
            plan.saved = saved;
            for fault in faults {
                self.warn(format!("{fault}; this saved case was not run"));
            }
        }
    }

    pub fn warn(&self, message: String) {
        console::warn(self.invocation.test, &message);
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(message);
    }

    /// Stores what is to be stored. Returns whether the test passed, and its report.
    pub fn finish(&self, findings: &Findings) -> (bool, Page) {
        for warning in &findings.warnings {
            self.warn(warning_text(warning, &findings.tally));
        }
        let mut passed = findings.verdict() == self.registration.expected_verdict()
            && !findings.failures().iter().any(|failure| failure.fault.is_crash());
        let (saved, unsaved) = match self.saver.finish(findings) {
            Ok(saved) => (saved, None),
            Err(error) => (Vec::new(), Some(error)),
        };
        let is_saved = |index: usize| saved.get(index) == Some(&true);

        let (mut page, heading) = (Page::default(), self.registration.heading());
        let advice = Advice::new(self.registration, &self.invocation, findings);
        describe(&mut page, &heading, findings);
        if let Some(failure) = findings.failure() {
            close(&mut page, failure, is_saved(0));
        }
        if let Some(error) = unsaved {
            let folder = self.invocation.target.folder.join(store::FOLDER);
            page.row("not saved", &format!("cannot write to {}: {error}", folder.display()));
        }
        advice.on_the_run(&mut page, passed);
        for (index, failure) in findings.failures().iter().enumerate().skip(1) {
            describe_other(&mut page, &heading, failure);
            close(&mut page, failure, is_saved(index));
            advice.on_failure(&mut page, failure);
        }
        if let Err(error) = self.write_result(findings, passed, &saved, &page) {
            page.row("error", &format!("cannot write to the folder that MT_REPORT names: {error}"));
            passed = false;
        }
        (passed, page)
    }

    fn write_result(
        &self,
        findings: &Findings,
        passed: bool,
        saved: &[bool],
        page: &Page,
    ) -> io::Result<()> {
        let Some(folder) = &self.invocation.environment.report else { return Ok(()) };
        let id = self.id();
        let result = ResultFile {
            invocation: &self.invocation,
            heading: &self.registration.heading(),
            findings,
            token: &|failure| token::of_failure(&id, failure),
            should_fail: self.registration.__descriptor.should_fail,
            passed,
            saved,
            warnings: self.warnings.lock().unwrap_or_else(PoisonError::into_inner).clone(),
            time: self.started.elapsed(),
            report: page.render(false),
        };
        let shard = self.invocation.settings.shard.map(|shard| format!(".{shard}"));
        let shard = shard.unwrap_or_default().replace('/', "-of-");
        let name = format!("{}{shard}", store::file_name(&id));
        store::write_result(folder, &name, &result.to_json())
    }
}

fn close(page: &mut Page, failure: &Failure, is_saved: bool) {
    let mut line = closing_line(failure);
    if is_saved && !line.contains(store::FOLDER) {
        line += &format!(", saved in {}/", store::FOLDER);
    }
    page.line(Tone::Plain, &format!("  {line}"));
}
