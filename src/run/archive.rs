//! Results as bytes that outlast the process. Start at [`Archive::from_bytes`].
//!
//! The bytes are a row of entries: a key, the length of the result as eight bytes with the least
//! significant first, the result, and a hash of those three. An entry that is not exactly as it was
//! written is a miss. There is no version, since every key names the executable that made it.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Results;
use super::task::{Key, Outcome};
use crate::calc::TextId;

const KEY_BYTES: usize = 32;
const HEAD_BYTES: usize = KEY_BYTES + size_of::<u64>();

#[derive(Default)]
pub(crate) struct Archive {
    /// Whole entries, whose hashes are known to be right.
    entries: FxHashMap<Key, Box<[u8]>>,
}

impl Archive {
    /// The sound entries of any bytes.
    pub fn from_bytes(mut bytes: &[u8]) -> Self {
        let mut entries = FxHashMap::default();
        while let Some((key, entry)) = split_entry(&mut bytes) {
            let (content, hash) = entry.split_at(entry.len() - blake3::OUT_LEN);
            if blake3::hash(content) == *hash {
                entries.insert(key, entry.into());
            }
        }
        Self { entries }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut entries: Vec<&[u8]> = self.entries.values().map(|entry| &**entry).collect();
        entries.sort_unstable();
        entries.concat()
    }

    pub(super) fn get(&self, key: &Key) -> Option<Outcome> {
        let entry = self.entries.get(key)?;
        postcard::from_bytes(&entry[HEAD_BYTES..entry.len() - blake3::OUT_LEN]).ok()
    }

    /// Adds the results that it lacks, and says whether there were any.
    pub fn add(&mut self, results: &Results) -> bool {
        let outcomes = results.outcomes.iter();
        let new: Vec<_> = outcomes
            .filter(|(key, _)| !self.entries.contains_key(key))
            .collect();
        let entries = new.par_iter().filter_map(|(key, outcome)| {
            let result = postcard::to_stdvec(outcome).ok()?;
            Some((**key, entry(key, &result)))
        });
        self.entries.par_extend(entries);
        !new.is_empty()
    }

    /// Drops the entries that are not among the results, and says whether there were any.
    pub fn prune(&mut self, results: &Results) -> bool {
        let before = self.entries.len();
        self.entries
            .retain(|key, _| results.outcomes.contains_key(key));
        self.entries.len() < before
    }
}

fn entry(key: &Key, result: &[u8]) -> Box<[u8]> {
    let mut entry = [&key.0[..], &(result.len() as u64).to_le_bytes(), result].concat();
    entry.extend(blake3::hash(&entry).as_bytes());
    entry.into()
}

/// Takes the first entry off the bytes, if they are long enough to hold it.
fn split_entry<'a>(bytes: &mut &'a [u8]) -> Option<(Key, &'a [u8])> {
    let (key, rest) = bytes.split_first_chunk::<KEY_BYTES>()?;
    let length = usize::try_from(u64::from_le_bytes(*rest.first_chunk()?)).ok()?;
    let entry = bytes.split_off(..length.checked_add(HEAD_BYTES + blake3::OUT_LEN)?)?;
    Some((TextId(*key), entry))
}
