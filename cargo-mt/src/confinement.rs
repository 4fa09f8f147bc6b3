//! Keeps a process that makes calls with made-up arguments from doing harm.
//!
//! This is a guard against accidents. Code that means harm can do it in its build script.

use std::ffi::OsString;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};

/// The role in which this program confines itself, and then runs another.
pub const ROLE: &str = "__confine";

/// The first argument is the one folder that can be written, and the second the program.
pub fn run(arguments: &[OsString]) -> Result<ExitCode> {
    let [folder, program, rest @ ..] = arguments else { anyhow::bail!("no program is named") };
    let mut command = Command::new(program);
    command.args(rest);
    #[cfg(target_os = "linux")]
    linux::limit_resources();
    // `shortcomings` has told the user what fails here.
    rules(folder.as_ref());
    become_the(command).with_context(|| format!("cannot run {}", program.display()))
}

/// What cannot be denied on this machine.
pub fn shortcomings() -> Vec<&'static str> {
    // The rules bind only the thread that makes them.
    std::thread::spawn(|| rules(&std::env::temp_dir())).join().unwrap_or_default()
}

#[cfg(unix)]
fn become_the(mut command: Command) -> std::io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(&mut command))
}

#[cfg(not(unix))]
fn become_the(mut command: Command) -> std::io::Result<ExitCode> {
    Ok(command
        .status()?
        .code()
        .and_then(|code| u8::try_from(code).ok())
        .map_or(ExitCode::FAILURE, ExitCode::from))
}

fn rules(folder: &std::path::Path) -> Vec<&'static str> {
    #[cfg(target_os = "linux")]
    let denied = [linux::deny_writes(folder), linux::deny_calls()].map(|result| result.is_ok());
    #[cfg(not(target_os = "linux"))]
    let (denied, _) = ([false; 2], folder);
    let all = ["writes outside a temporary folder", "the network and new processes"]
        .into_iter()
        .zip(denied);
    all.filter_map(|(what, is_denied)| (!is_denied).then_some(what)).collect()
}

#[cfg(target_os = "linux")]
mod linux {
    use std::collections::BTreeMap;
    use std::path::Path;

    use anyhow::{Result, ensure};
    use landlock::{
        ABI, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, path_beneath_rules,
    };
    use rlimit::Resource;
    use seccompiler::{
        BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
        SeccompRule,
    };

    const LIMITS: [(Resource, u64); 3] =
        [(Resource::DATA, 2 << 30), (Resource::FSIZE, 64 << 20), (Resource::CORE, 0)];

    /// One fails only where the limit is lower already.
    pub fn limit_resources() {
        for (resource, limit) in LIMITS {
            let _ = resource.set(limit, limit);
        }
    }

    pub fn deny_writes(folder: &Path) -> Result<()> {
        let writes = AccessFs::from_write(ABI::V3);
        let rules = path_beneath_rules([folder, Path::new("/dev/null")], writes);
        let status = Ruleset::default()
            .handle_access(writes)?
            .create()?
            .add_rules(rules)?
            .restrict_self()?;
        ensure!(status.ruleset != RulesetStatus::NotEnforced);
        Ok(())
    }

    /// Landlock sees neither UDP, nor signals in older kernels, nor changes to a file's mode or owner.
    #[allow(
        clippy::useless_conversion,
        reason = "the number of a call has 32 bits on some targets"
    )]
    pub fn deny_calls() -> Result<()> {
        use libc::*;
        let mut calls = vec![
            SYS_socket,
            SYS_io_uring_setup,
            SYS_kill,
            SYS_rt_sigqueueinfo,
            SYS_pidfd_send_signal,
            SYS_setxattr,
            SYS_lsetxattr,
            SYS_fchmod,
            SYS_fchmodat,
            SYS_fchown,
            SYS_fchownat,
            SYS_truncate,
            SYS_utimensat,
            SYS_clone3,
        ];
        #[cfg(target_arch = "x86_64")]
        calls
            .extend([SYS_fork, SYS_vfork, SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes]);
        let mut rules =
            BTreeMap::from_iter(calls.into_iter().map(|call| (call.into(), Vec::new())));
        let is_process = SeccompCondition::new(
            0,
            SeccompCmpArgLen::Dword,
            SeccompCmpOp::MaskedEq(CLONE_THREAD as u64),
            0,
        )?;
        rules.insert(SYS_clone.into(), vec![SeccompRule::new(vec![is_process])?]);
        // On this error the C library goes back from `clone3` to `clone`, whose flags a filter can read.
        let denial = SeccompAction::Errno(ENOSYS as u32);
        let filter = SeccompFilter::new(
            rules,
            SeccompAction::Allow,
            denial,
            std::env::consts::ARCH.try_into()?,
        )?;
        Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
    }
}
