//! A vector whose copies share all but the chunks that were written to.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Chunks in a page. With two levels, a copy of ten million items touches some 1,200 counters.
const PAGE: usize = 128;

type Page<T> = Vec<Arc<Vec<T>>>;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Paged<T, const CHUNK: usize = 64> {
    pages: Vec<Arc<Page<T>>>,
}

impl<T: Clone + Default, const CHUNK: usize> Paged<T, CHUNK> {
    pub fn get(&self, index: u32) -> Option<&T> {
        let (page, chunk, item) = locate::<CHUNK>(index);
        self.pages.get(page)?.get(chunk)?.get(item)
    }

    /// Greater than every index in use.
    pub fn bound(&self) -> usize {
        self.pages.len() * PAGE * CHUNK
    }

    /// Grows to hold `index`.
    pub fn get_mut(&mut self, index: u32) -> &mut T {
        let (page, chunk, item) = locate::<CHUNK>(index);
        let page = Arc::make_mut(grown_to(&mut self.pages, page));
        grown_to(Arc::make_mut(grown_to(page, chunk)), item)
    }
}

fn locate<const CHUNK: usize>(index: u32) -> (usize, usize, usize) {
    let index = index as usize;
    (index / CHUNK / PAGE, index / CHUNK % PAGE, index % CHUNK)
}

fn grown_to<T: Default>(items: &mut Vec<T>, index: usize) -> &mut T {
    if items.len() <= index {
        items.resize_with(index + 1, T::default);
    }
    &mut items[index]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_is_unchanged_by_writes_and_shares_the_rest() {
        let mut first = Paged::<u32>::default();
        (0..20_000).for_each(|index| *first.get_mut(index) = index);
        let mut second = first.clone();
        *second.get_mut(70) = 0;
        assert_eq!((first.get(70), second.get(70), second.get(20_000)), (Some(&70), Some(&0), None));
        assert!(Arc::ptr_eq(&first.pages[1], &second.pages[1]));
        assert!(Arc::ptr_eq(&first.pages[0][0], &second.pages[0][0]));
        assert!(!Arc::ptr_eq(&first.pages[0][1], &second.pages[0][1]));
    }
}
