//! Reuses a value for each item of a [`List`]. Start at [`ListMemo::map`].

use std::hash::Hash;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Fingerprint, List, Recording, RecordingFiles, fingerprint};
use crate::source::Files;

/// It follows the rule of [`Memo`](super::Memo), but does not even look at an item that is still
/// in its place and whose files were not edited. So a save costs what it changed.
pub(crate) struct ListMemo<I, V> {
    context: Fingerprint,
    items: List<I>,
    values: List<V>,
    /// The key of each value, and what was read to make it.
    grounds: Vec<(Fingerprint, Recording)>,
}

impl<I, V> Default for ListMemo<I, V> {
    fn default() -> Self {
        Self {
            context: Fingerprint::default(),
            items: List::default(),
            values: List::default(),
            grounds: Vec::new(),
        }
    }
}

impl<I: Send + Sync, V: Send + Sync> ListMemo<I, V> {
    /// The value for each index of `items`, computed in parallel. It must be called once a build.
    ///
    /// A value may depend only on its `key` and the files that it reads, and a key only on its
    /// index, its item and the `context`.
    pub fn map<K: Hash>(
        &mut self,
        context: impl Hash,
        items: &List<I>,
        files: &dyn Files,
        key: impl Fn(usize) -> K + Sync,
        compute: impl Fn(usize, &RecordingFiles) -> V + Sync,
    ) -> List<V> {
        let context = fingerprint(context);
        let doubtful = match files.edited().filter(|_| context == self.context) {
            None => Vec::from_iter(0..items.len()),
            Some(edited) => {
                let known = self.grounds.iter().take(items.len()).enumerate();
                let readers = known.filter(|(_, (_, recording))| recording.has_read_any(edited));
                let readers = readers.map(|(index, _)| index);
                let mut doubtful = Vec::from_iter(items.differences(&self.items).chain(readers));
                doubtful.sort_unstable();
                doubtful.dedup();
                doubtful
            }
        };
        // An item that has moved is found among those that have lost their places.
        let displaced = doubtful
            .iter()
            .copied()
            .chain(items.len()..self.grounds.len());
        let displaced = displaced.filter_map(|index| Some((self.grounds.get(index)?.0, index)));
        let displaced = FxHashMap::from_iter(displaced);
        let recall = |index: &usize| {
            let key = fingerprint(key(*index));
            let known = displaced
                .get(&key)
                .map(|old| (&self.values[*old], &self.grounds[*old].1));
            if let Some((value, recording)) = known.filter(|(_, it)| it.holds_for(files)) {
                return (Arc::clone(value), (key, recording.clone()));
            }
            let (value, recording) = RecordingFiles::record(files, |files| compute(*index, files));
            (Arc::new(value), (key, recording))
        };
        let recalled = Vec::from_par_iter(doubtful.par_iter().map(recall));

        (self.context, self.items) = (context, items.clone());
        self.values.truncate(items.len());
        self.grounds.resize_with(items.len(), Default::default);
        for (index, (value, ground)) in doubtful.into_iter().zip(recalled) {
            self.values.set(index, &value);
            self.grounds[index] = ground;
        }
        self.values.clone()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;
    use crate::source::{FileError, Listing, MemoryFiles, SourcePath};

    struct Edited(MemoryFiles, Vec<SourcePath>);

    impl Files for Edited {
        fn read(&self, path: &SourcePath) -> Result<Arc<[u8]>, FileError> {
            self.0.read(path)
        }

        fn list(&self, folder: &SourcePath) -> Listing {
            self.0.list(folder)
        }

        fn edited(&self) -> Option<&[SourcePath]> {
            Some(&self.1)
        }
    }

    /// The lengths of the files, then how many were looked at, and how many computed.
    fn lengths(
        memo: &mut ListMemo<SourcePath, usize>,
        paths: &List<SourcePath>,
        files: &Edited,
    ) -> (Vec<usize>, usize, usize) {
        let counts = Mutex::new((0, 0));
        let key = |index: usize| {
            counts.lock().unwrap().0 += 1;
            &paths[index]
        };
        let length = |index: usize, files: &RecordingFiles| {
            counts.lock().unwrap().1 += 1;
            files.read(&paths[index]).unwrap().len()
        };
        let values = memo.map((), paths, files, key, length);
        let (looked_at, computed) = counts.into_inner().unwrap();
        (values.iter().map(|it| **it).collect(), looked_at, computed)
    }

    #[test]
    fn only_what_was_edited_or_moved_is_looked_at() {
        let mut files = Edited(MemoryFiles::default(), Vec::new());
        (0..200).for_each(|it| files.0.insert(&it.to_string(), "x".repeat(it)));
        let paths = List::from_iter((0..200).map(|it| SourcePath::new(&it.to_string()).into()));
        let (mut memo, mut expected) = (ListMemo::default(), Vec::from_iter(0..200));
        assert_eq!(
            lengths(&mut memo, &paths, &files),
            (expected.clone(), 200, 200)
        );

        files.0.insert("70", "");
        (files.1, expected[70]) = (vec![SourcePath::new("70")], 0);
        assert_eq!(lengths(&mut memo, &paths, &files), (expected.clone(), 1, 1));

        files.1.clear();
        let rest = List::from_iter(paths.iter().skip(1).cloned());
        assert_eq!(
            lengths(&mut memo, &rest, &files),
            (expected[1..].to_vec(), 199, 0)
        );
    }
}
