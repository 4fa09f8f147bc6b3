//! Reads a pipe on a thread of its own, so that the program never waits for room in it.

use std::io::{self, Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, thread};

/// How long a pipe may stay open after its program has ended, as it does if a daemon has it.
const LINGER: Duration = Duration::from_secs(2);

pub(super) struct Capture {
    buffer: Buffer,
    ended: Receiver<io::Result<u64>>,
}

#[derive(Clone, Default)]
struct Buffer(Arc<Mutex<Vec<u8>>>);

impl Capture {
    /// It reads at most one byte more than `limit`.
    pub fn start(pipe: impl Read + Send + 'static, limit: usize) -> io::Result<Self> {
        let (buffer, (end, ended)) = (Buffer::default(), channel());
        let (mut pipe, mut writer) = (pipe.take(limit as u64 + 1), buffer.clone());
        thread::Builder::new().spawn(move || end.send(io::copy(&mut pipe, &mut writer)))?;
        Ok(Self { buffer, ended })
    }

    pub fn len(&self) -> usize {
        self.buffer.bytes().len()
    }

    /// All that was printed, once the program has ended.
    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.ended.recv_timeout(LINGER).ok().transpose()?;
        Ok(mem::take(&mut self.buffer.bytes()))
    }
}

impl Buffer {
    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
