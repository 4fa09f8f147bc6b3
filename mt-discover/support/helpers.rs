//! Small functions that need only the standard library, so that a failure can be printed with them.

pub fn attempt<T>(call: impl FnOnce() -> T) -> Option<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(call)).ok()
}

pub fn show(item: impl std::fmt::Debug) -> String {
    format!("{item:?}")
}

pub fn list<I: Iterator>(mut iter: I) -> Vec<I::Item> {
    std::iter::from_fn(|| iter.next()).take(5000).collect()
}

pub fn sorted(items: impl IntoIterator<Item: std::fmt::Debug>) -> Vec<String> {
    let mut items = list(items.into_iter().map(show));
    items.sort();
    items
}

pub fn writes<T: std::hash::Hash + ?Sized>(value: &T) -> Vec<Vec<u8>> {
    struct Recorder(Vec<Vec<u8>>);
    impl std::hash::Hasher for Recorder {
        fn write(&mut self, bytes: &[u8]) {
            self.0.push(bytes.to_vec());
        }
        fn finish(&self) -> u64 {
            0
        }
    }
    let mut recorder = Recorder(Vec::new());
    value.hash(&mut recorder);
    recorder.0
}
