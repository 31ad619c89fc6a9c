//! A list with an item for each chapter, which one build hands on to the next. Start at [`List`].

use std::ops::Index;
use std::sync::Arc;

/// The number of items in a block.
const BLOCK: usize = 64;

/// Its copies share every block that neither has changed, so a long list is quick to copy and to
/// compare with an earlier state of itself.
pub(crate) struct List<T> {
    blocks: Vec<Arc<Vec<Arc<T>>>>,
}

impl<T> List<T> {
    pub fn len(&self) -> usize {
        let last = self.blocks.last().map_or(BLOCK, |block| block.len());
        self.blocks.len() * BLOCK + last - BLOCK
    }

    pub fn get(&self, index: usize) -> Option<&Arc<T>> {
        self.blocks.get(index / BLOCK)?.get(index % BLOCK)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<T>> {
        self.blocks.iter().flat_map(|block| block.iter())
    }

    /// Replaces an item, or adds one if `index` is the length.
    pub fn set(&mut self, index: usize, item: &Arc<T>) {
        if self.get(index).is_some_and(|old| Arc::ptr_eq(old, item)) {
            return;
        }
        if index == self.blocks.len() * BLOCK {
            self.blocks.push(Arc::default());
        }
        let block = Arc::make_mut(&mut self.blocks[index / BLOCK]);
        match block.get_mut(index % BLOCK) {
            Some(old) => *old = Arc::clone(item),
            None => block.push(Arc::clone(item)),
        }
    }

    pub fn truncate(&mut self, length: usize) {
        if length < self.len() {
            self.blocks.truncate(length.div_ceil(BLOCK));
            if let Some(block) = self.blocks.get_mut(length / BLOCK) {
                Arc::make_mut(block).truncate(length % BLOCK);
            }
        }
    }

    /// The indexes at which it does not hold the very item that `other` holds, in order.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        fn is_shared<T>(own: &Arc<T>, other: Option<&Arc<T>>) -> bool {
            other.is_some_and(|other| Arc::ptr_eq(own, other))
        }
        (self.blocks.iter().enumerate())
            .filter(|(number, block)| !is_shared(block, other.blocks.get(*number)))
            .flat_map(|(number, block)| (number * BLOCK..).take(block.len()))
            .filter(|index| !is_shared(&self[*index], other.get(*index)))
    }
}

impl<T> Index<usize> for List<T> {
    type Output = Arc<T>;

    fn index(&self, index: usize) -> &Arc<T> {
        &self.blocks[index / BLOCK][index % BLOCK]
    }
}

impl<T> FromIterator<Arc<T>> for List<T> {
    fn from_iter<I: IntoIterator<Item = Arc<T>>>(items: I) -> Self {
        let items = Vec::from_iter(items);
        let blocks = items.chunks(BLOCK).map(|block| Arc::new(block.to_vec()));
        let blocks = blocks.collect();
        Self { blocks }
    }
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        let blocks = self.blocks.clone();
        Self { blocks }
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { blocks: Vec::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_behaves_as_a_vector_does_on_either_side_of_a_block() {
        let lengths = [0, 1, BLOCK - 1, BLOCK, BLOCK + 1, 2 * BLOCK, 2 * BLOCK + 5];
        for (first, cut) in lengths.into_iter().flat_map(|a| lengths.map(|b| (a, b))) {
            let before = List::from_iter((0..first).map(Arc::new));
            let (mut list, mut vector) = (before.clone(), Vec::from_iter(0..first));
            list.truncate(cut);
            vector.truncate(cut);
            let (middle, end) = (vector.len() / 2, vector.len());
            vector.push(0);
            for index in [middle, end] {
                list.set(index, &Arc::new(1000));
                vector[index] = 1000;
            }
            assert_eq!(Vec::from_iter(list.iter().map(|it| **it)), vector);
            assert_eq!((list.len(), before.len()), (vector.len(), first));
            let changed = (0..vector.len()).filter(|index| vector[*index] == 1000);
            assert!(list.differences(&before).eq(changed));
            assert!(before.iter().map(|it| **it).eq(0..first));
        }
    }
}
