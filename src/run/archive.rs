//! Results as bytes that outlast the process. Start at [`Archive::from_bytes`].
//!
//! The bytes are a row of entries: a key, the length of the result as eight bytes with the least
//! significant first, the result, and a hash of those three. An entry that is not exactly as it was
//! written is a miss. There is no version, since every key names the program that made it.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::calc::TextId;
use crate::cells::{CellKey, CellResult, Results};

const KEY_BYTES: usize = 32;
const HEAD_BYTES: usize = KEY_BYTES + size_of::<u64>();

#[derive(Default)]
pub(crate) struct Archive {
    /// Whole entries, whose hashes are known to be right.
    entries: FxHashMap<CellKey, Box<[u8]>>,
    /// Whether its bytes held anything else, after which new entries could not be found again.
    has_garbage: bool,
}

impl Archive {
    /// The sound entries of any bytes.
    pub fn from_bytes(mut bytes: &[u8]) -> Self {
        let (mut entries, length) = (Self::default().entries, bytes.len());
        while let Some((key, entry)) = split_entry(&mut bytes) {
            let (content, hash) = entry.split_at(entry.len() - blake3::OUT_LEN);
            if blake3::hash(content) == *hash {
                entries.insert(key, entry.into());
            }
        }
        let sound: usize = entries.values().map(|entry| entry.len()).sum();
        Self {
            entries,
            has_garbage: sound < length,
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut entries: Vec<&[u8]> = self.entries.values().map(|entry| &**entry).collect();
        entries.sort_unstable();
        entries.concat()
    }

    pub(super) fn get(&self, key: &CellKey) -> Option<CellResult> {
        let entry = self.entries.get(key)?;
        postcard::from_bytes(&entry[HEAD_BYTES..entry.len() - blake3::OUT_LEN]).ok()
    }

    /// Adds the results that it lacks, and gives their bytes.
    pub fn add(&mut self, results: &Results) -> Vec<u8> {
        let new = results
            .par_iter()
            .filter(|(key, _)| !self.entries.contains_key(key));
        let new = Vec::from_par_iter(new.filter_map(|(key, result)| {
            let result = postcard::to_stdvec(result).ok()?;
            Some((*key, entry(key, &result)))
        }));
        let bytes = Vec::from_iter(new.iter().map(|(_, entry)| &**entry)).concat();
        self.entries.extend(new);
        bytes
    }

    /// Drops all that is not among the results, and says whether there was any.
    pub fn prune(&mut self, results: &Results) -> bool {
        let before = self.entries.len();
        self.entries.retain(|key, _| results.contains_key(key));
        std::mem::take(&mut self.has_garbage) || self.entries.len() < before
    }
}

fn entry(key: &CellKey, result: &[u8]) -> Box<[u8]> {
    let mut entry = [&key.0[..], &(result.len() as u64).to_le_bytes(), result].concat();
    entry.extend(blake3::hash(&entry).as_bytes());
    entry.into()
}

/// Takes the first entry off the bytes, if they are long enough to hold it.
fn split_entry<'a>(bytes: &mut &'a [u8]) -> Option<(CellKey, &'a [u8])> {
    let (key, rest) = bytes.split_first_chunk::<KEY_BYTES>()?;
    let length = usize::try_from(u64::from_le_bytes(*rest.first_chunk()?)).ok()?;
    let entry = bytes.split_off(..length.checked_add(HEAD_BYTES + blake3::OUT_LEN)?)?;
    Some((TextId(*key), entry))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use proptest::prelude::*;
    use proptest::sample::Index;
    use proptest::test_runner::{Config, RngSeed};

    use super::{Archive, TextId, entry};
    use crate::cells::CellSuccess;
    use crate::cells::Results;
    use crate::exhibit::Exhibit;
    use crate::exhibit::Shown;

    fn results() -> Results {
        let mut results = Results::default();
        for number in 0..4 {
            let shown = Shown::Block(vec![Exhibit::Text(format!("result {number}"))]);
            let (shown, warnings) = (Arc::new(shown), Vec::new());
            results.insert(TextId([number; 32]), Ok(CellSuccess { shown, warnings }));
        }
        results
    }

    fn bytes() -> Vec<u8> {
        let mut archive = Archive::default();
        archive.add(&results());
        archive.to_bytes()
    }

    /// How many results the bytes give back, none of which may be wrong.
    fn hits(bytes: &[u8]) -> usize {
        let archive = Archive::from_bytes(bytes);
        let is_hit = |(key, result): &(_, _)| {
            let found = archive.get(key);
            found.inspect(|found| assert_eq!(found, result)).is_some()
        };
        results().into_iter().filter(is_hit).count()
    }

    #[test]
    fn a_truncated_archive_keeps_its_whole_entries() {
        let bytes = bytes();
        for length in 0..=bytes.len() {
            assert_eq!(hits(&bytes[..length]), 4 * length / bytes.len());
        }
    }

    #[test]
    fn any_changed_byte_is_a_miss() {
        for index in 0..bytes().len() {
            let mut bytes = bytes();
            bytes[index] ^= 0x41;
            assert!(hits(&bytes) < 4);
        }
    }

    proptest! {
        #![proptest_config(Config {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        })]

        #[test]
        fn garbage_in_an_archive_spares_what_comes_before(garbage: Vec<u8>, at: Index) {
            let mut bytes = bytes();
            let (at, length) = (at.index(bytes.len()), bytes.len());
            bytes.splice(at..at, garbage);
            prop_assert!(hits(&bytes) >= 4 * at / length);
        }

        #[test]
        fn garbage_with_a_right_hash_is_a_result_or_a_miss(garbage in prop::collection::vec(0..12u8, 0..40)) {
            let key = TextId([0; 32]);
            if let Some(result) = Archive::from_bytes(&entry(&key, &garbage)).get(&key) {
                prop_assert!(garbage.starts_with(&postcard::to_stdvec(&result).unwrap()));
            }
        }
    }
}
