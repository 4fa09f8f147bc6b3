//! Keeps nested and recursive values finite and of a useful size.

/// The deepest that a recursive type nests in itself before it must take its shortest way out.
const MAX_DEPTH: u32 = 12;

/// The same for the content of a listed source.
const MAX_CONTENT_DEPTH: u32 = 80;

/// The most recursive parts in a fresh value, before its remaining branches end.
const MAX_PARTS: u32 = 100;

/// The usual greatest length of a collection without bounds, by how many others enclose it.
const TYPICAL_LENGTHS: [usize; 4] = [100, 12, 4, 2];

#[derive(Debug, Default)]
pub(super) struct Nesting {
    /// How many collections are being filled.
    pub lists: usize,
    /// The types that are being generated, outermost first, and whether each is inside itself.
    open: Vec<(&'static str, bool)>,
    /// How many of those are inside themselves.
    depth: u32,
    depth_limit: u32,
    parts: u32,
}

impl Nesting {
    /// Forgets what a case that unwound left open.
    pub fn clear(&mut self) {
        self.lists = 0;
        self.depth = 0;
        self.open.clear();
    }

    /// Starts a value of the named type. A fresh value passes random bits, which size it; a played
    /// one is already sized by its record.
    pub fn enter(&mut self, name: &'static str, fresh: Option<u64>, is_content: bool) {
        let recursive = self.open.iter().any(|&(open, _)| open == name);
        if recursive {
            self.depth += 1;
            self.parts += u32::from(fresh.is_some());
        } else if self.depth == 0 {
            self.parts = 0;
            let played_limit = if is_content { MAX_CONTENT_DEPTH } else { MAX_DEPTH };
            self.depth_limit = fresh.map_or(played_limit, |word| {
                // The lesser of two draws, so that shallow values are the more common.
                let [a, b] =
                    [word as u32, (word >> 32) as u32].map(|bits| 2 + bits % (MAX_DEPTH - 1));
                a.min(b)
            });
        }
        self.open.push((name, recursive));
    }

    pub fn leave(&mut self) {
        if let Some((_, true)) = self.open.pop() {
            self.depth -= 1;
        }
    }

    /// Whether the value being generated must stop recursing.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.depth > 0
            && self.open.last().is_some_and(|&(_, recursive)| recursive)
            && (self.is_deepest() || self.parts >= MAX_PARTS)
    }

    #[inline]
    fn is_deepest(&self) -> bool {
        under_prover!(prover::is_deepest(self.depth, self.depth_limit));
        self.depth >= self.depth_limit
    }

    /// Whether a type has gone on recursing long after it was told to stop.
    pub fn is_endless(&self) -> bool {
        self.depth > self.depth_limit + 7 * MAX_DEPTH
    }

    #[inline]
    pub fn typical_length(&self) -> usize {
        let level = self.lists + self.depth as usize;
        if level < TYPICAL_LENGTHS.len() { TYPICAL_LENGTHS[level] } else { 1 }
    }
}
