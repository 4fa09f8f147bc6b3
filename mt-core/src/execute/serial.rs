//! Keeps the relations with one `serial` name apart, in this process and in all others.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

use crate::digest::digest;

/// Waits for the turn of this name, which lasts until the file is dropped or the process ends.
///
/// What a name stands for, such as a port, is the machine's, so the lock is in the temporary folder.
pub(crate) fn take_turn(name: Option<&str>) -> Result<Option<File>, String> {
    let Some(name) = name else { return Ok(None) };
    let path = std::env::temp_dir().join(format!("mt-serial-{:016x}.lock", digest(name)));
    let file = lock(&path);
    file.map(Some).map_err(|error| format!("`serial` cannot lock {}: {error}", path.display()))
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "`File::lock` needs Rust 1.89")]
fn lock(path: &Path) -> io::Result<File> {
    // Another user's file can be locked, though not written.
    let file =
        File::open(path).or_else(|_| OpenOptions::new().append(true).create(true).open(path))?;
    // SAFETY: `flock` touches no memory, and the descriptor is open.
    while unsafe { libc::flock(std::os::fd::AsRawFd::as_raw_fd(&file), libc::LOCK_EX) } != 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(file)
}

#[cfg(not(unix))]
fn lock(path: &Path) -> io::Result<File> {
    const SHARING_VIOLATION: i32 = 32;
    let mut options = OpenOptions::new();
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 0);
    loop {
        match options.append(true).create(true).open(path) {
            Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => {
                std::thread::sleep(std::time::Duration::from_millis(20));
            }
            result => return result,
        }
    }
}
