//! Where results go: a file that is replaced in one step, or any writer.

mod destination;
mod replace;

use std::fmt;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;

use destination::Destination;
pub use destination::is_file;
pub use replace::TEMPORARY_PREFIX;

use super::error::{Context, Result};
use super::parallel;
use super::payload::{CHUNK, Payload};

/// Payloads of at least this size are not gathered in a buffer first.
const LARGE: usize = 64 << 10;
/// The most that is written between two reports of progress.
const STEP: usize = 32 << 20;

/// A callback that is told how many bytes of a long write are done, and how many there are in all.
#[derive(Clone, Default)]
pub struct Progress(Option<Arc<dyn Fn(u64, u64) + Send + Sync>>);

impl Progress {
    pub fn new(report: impl Fn(u64, u64) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(report)))
    }

    pub fn report(&self, done: u64, total: u64) {
        if let Some(report) = &self.0 {
            report(done, total);
        }
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Progress")
    }
}

/// Writes a whole file, to an output of its own. It may be called more than once.
pub type Content<'a> = &'a dyn Fn(&mut Output<'_>) -> Result<()>;

enum Sink<'a> {
    /// A new regular file, which holds nothing else.
    File(&'a File),
    Writer(&'a mut dyn Write),
}

/// A buffered stream that moves payloads by the fastest way open to it.
pub struct Output<'a> {
    target: Sink<'a>,
    buffer: Vec<u8>,
    position: u64,
    expected: u64,
    has_reserved: bool,
    progress: Progress,
}

impl Output<'_> {
    /// Runs `write` on a new file, which takes the place of `path` only if all goes well.
    ///
    /// A device, a pipe or an open descriptor is written to, not replaced.
    pub fn to_file<T>(path: &Path, write: impl FnOnce(&mut Output<'_>) -> Result<T>) -> Result<T> {
        let result = match Destination::of(path).in_file(path)? {
            Destination::File(real) => {
                replace::replace(&real, |file| Output::run(Sink::File(file), write))
            }
            Destination::Stream(real) => {
                Output::to_writer(&mut destination::open_stream(&real).in_file(path)?, write)
            }
        };
        result.in_file(path)
    }

    pub fn to_writer<T>(
        writer: &mut dyn Write,
        write: impl FnOnce(&mut Output<'_>) -> Result<T>,
    ) -> Result<T> {
        Output::run(Sink::Writer(writer), write)
    }

    /// How many bytes `content` writes.
    pub fn measure(content: Content<'_>) -> Result<u64> {
        Output::to_writer(&mut io::sink(), |out| {
            content(out)?;
            Ok(out.written())
        })
    }

    fn run<T>(target: Sink<'_>, write: impl FnOnce(&mut Output<'_>) -> Result<T>) -> Result<T> {
        let progress = Progress::default();
        let mut output = Output {
            target,
            buffer: Vec::new(),
            position: 0,
            expected: 0,
            has_reserved: false,
            progress,
        };
        let result = write(&mut output)?;
        output.flush()?;
        if output.has_reserved
            && let Sink::File(file) = &output.target
        {
            // This gives back what was reserved and not used.
            file.set_len(output.position)?;
        }
        Ok(result)
    }

    /// Says about how many bytes will be written, and sets the callback for progress.
    pub fn expect(&mut self, bytes: u64, progress: &Progress) {
        self.expected = bytes;
        self.progress = progress.clone();
        if bytes >= STEP as u64
            && let Sink::File(file) = &self.target
        {
            self.has_reserved = reserve(file, bytes);
        }
    }

    /// Writes `bytes` at a later `position`, if the target allows that, and says whether it did.
    /// The caller is to [skip](Self::skip) them when it gets there.
    pub fn write_ahead(&mut self, position: u64, bytes: &[u8]) -> io::Result<bool> {
        let Sink::File(file) = &mut self.target else { return Ok(false) };
        // Small parts are cheaper to keep, and to write together.
        if bytes.len() < LARGE {
            return Ok(false);
        }
        file.seek(SeekFrom::Start(position))?;
        file.write_all(bytes)?;
        file.seek(SeekFrom::Start(self.position))?;
        Ok(true)
    }

    /// Moves past `count` bytes that were [written ahead](Self::write_ahead).
    pub fn skip(&mut self, count: usize) -> io::Result<()> {
        self.drain()?;
        self.advance(count);
        if let Sink::File(file) = &mut self.target {
            file.seek(SeekFrom::Start(self.position))?;
        }
        Ok(())
    }

    /// Writes zeros up to `position`.
    pub fn pad_to(&mut self, position: u64) {
        self.buffer.resize(self.buffer.len() + position.saturating_sub(self.written()) as usize, 0);
    }

    fn written(&self) -> u64 {
        self.position + self.buffer.len() as u64
    }

    pub fn payload(&mut self, payload: &Payload) -> io::Result<()> {
        let Some(bytes) = payload.as_plain() else { return self.computed(payload) };
        let mut copied = 0;
        if bytes.len() >= LARGE
            && let Some((source, offset)) = bytes.origin()
        {
            self.drain()?;
            copied = self.copy_in_kernel(&source.file, offset, bytes.len());
        }
        bytes[copied..].chunks(STEP).try_for_each(|chunk| self.write_all(chunk))
    }

    /// Decodes the next part of `payload` while the last one is being written.
    fn computed(&mut self, payload: &Payload) -> io::Result<()> {
        if payload.len() < LARGE {
            let start = self.buffer.len();
            self.buffer.resize(start + payload.len(), 0);
            payload.read(0, &mut self.buffer[start..]);
            return if self.buffer.len() < CHUNK { Ok(()) } else { self.drain() };
        }
        let decode = |part: std::ops::Range<usize>| payload.range(part.start, part.end);
        parallel::pipeline(parallel::ranges(payload.len(), CHUNK), decode, |part| {
            self.write_all(&part)
        })
    }

    /// Returns how much was copied. If the kernel stops early for any reason, the caller writes the
    /// rest.
    #[cfg(target_os = "linux")]
    fn copy_in_kernel(&mut self, source: &File, mut offset: u64, len: usize) -> usize {
        let Sink::File(file) = self.target else { return 0 };
        let mut copied = 0;
        while copied < len {
            let step = STEP.min(len - copied);
            match rustix::fs::copy_file_range(source, Some(&mut offset), file, None, step) {
                Ok(0) | Err(_) => break,
                Ok(count) => {
                    copied += count;
                    self.advance(count);
                }
            }
        }
        copied
    }

    #[cfg(not(target_os = "linux"))]
    fn copy_in_kernel(&mut self, _source: &File, _offset: u64, _len: usize) -> usize {
        0
    }

    fn advance(&mut self, count: usize) {
        self.position += count as u64;
        self.progress.report(self.position, self.expected.max(self.position));
    }

    fn drain(&mut self) -> io::Result<()> {
        self.target.write_all(&self.buffer)?;
        self.advance(self.buffer.len());
        self.buffer.clear();
        Ok(())
    }
}

/// Reserving a file's blocks at once spares the file system doing so for each page.
#[cfg(target_os = "linux")]
fn reserve(file: &File, bytes: u64) -> bool {
    // Even a call that fails may have reserved a part.
    let _ = rustix::fs::fallocate(file, rustix::fs::FallocateFlags::KEEP_SIZE, 0, bytes);
    true
}

#[cfg(not(target_os = "linux"))]
fn reserve(_file: &File, _bytes: u64) -> bool {
    false
}

impl Sink<'_> {
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::File(file) => file.write_all(bytes),
            Self::Writer(writer) => writer.write_all(bytes),
        }
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() >= LARGE || self.buffer.len() >= CHUNK {
            self.drain()?;
        }
        if bytes.len() >= LARGE {
            self.target.write_all(bytes)?;
            self.advance(bytes.len());
        } else {
            self.buffer.extend_from_slice(bytes);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.drain()?;
        match &mut self.target {
            Sink::File(_) => Ok(()),
            Sink::Writer(writer) => writer.flush(),
        }
    }
}
