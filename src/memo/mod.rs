//! Reuses work from one build in the next. Start at [`Memo`].
//!
//! Every stage that remembers anything follows the one rule here: a value is reused if its key is
//! equal and each file that was read to make it still has the same bytes.

#[cfg(feature = "site")]
mod list;
#[cfg(feature = "site")]
mod list_memo;
mod recording;

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

pub(crate) use recording::{Recording, RecordingFiles};
#[cfg(feature = "site")]
pub(crate) use {list::List, list_memo::ListMemo};

use crate::source::{Files, NoFiles};

/// A hash that two different values never share. It means nothing outside this process.
pub(crate) type Fingerprint = [u8; 32];

/// Values by key. They are cloned as they are handed out, so each should be an `Arc` or the like.
pub(crate) struct Memo<V> {
    this_round: Mutex<FxHashMap<Fingerprint, Arc<(V, Recording)>>>,
    last_round: FxHashMap<Fingerprint, Arc<(V, Recording)>>,
}

impl<V> Default for Memo<V> {
    fn default() -> Self {
        Self {
            this_round: Mutex::default(),
            last_round: FxHashMap::default(),
        }
    }
}

impl<V: Clone> Memo<V> {
    /// The value of `compute`, which must depend on nothing that `key` does not cover.
    pub fn get(&self, key: impl Hash, compute: impl FnOnce() -> V) -> V {
        self.get_reading(key, &NoFiles, |_| compute())
    }

    /// Like [`Self::get`], for a value that also depends on the files that it reads.
    pub fn get_reading(
        &self,
        key: impl Hash,
        files: &dyn Files,
        compute: impl FnOnce(&RecordingFiles) -> V,
    ) -> V {
        let key = fingerprint(key);
        let known = lock(&self.this_round).get(&key).cloned();
        let known = known.or_else(|| self.last_round.get(&key).cloned());
        // A value from this round is checked too, so that an enclosing memo records its reads.
        let known = known.filter(|known| known.1.holds_for(files));
        let entry = known.unwrap_or_else(|| Arc::new(RecordingFiles::record(files, compute)));
        // If two threads compute one value at once, both take the first.
        let mut this_round = lock(&self.this_round);
        this_round.entry(key).or_insert(entry).0.clone()
    }

    /// Forgets what has not been asked for since the last call, unless nothing has. Files may
    /// change only after it.
    pub fn end_round(&mut self) {
        let this_round = std::mem::take(&mut *lock(&self.this_round));
        if !this_round.is_empty() {
            self.last_round = this_round;
        }
    }
}

pub(crate) fn fingerprint(value: impl Hash) -> Fingerprint {
    let mut buffer = HashBuffer::default();
    value.hash(&mut buffer);
    blake3::hash(&buffer.0).into()
}

/// Gathers the many small writes of a derived `Hash`, to hash them at once.
#[derive(Default)]
struct HashBuffer(Vec<u8>);

impl Hasher for HashBuffer {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        let hash = blake3::hash(&self.0);
        u64::from_le_bytes(std::array::from_fn(|index| hash.as_bytes()[index]))
    }
}

/// Locks a mutex, even one that a panic has poisoned.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
