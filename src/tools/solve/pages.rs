//! A list that grows a page at a time. A `Vec` copies all that it holds when it doubles, which
//! would make one slice of the search last longer than a frame.

use std::ops::{Index, IndexMut};

const PAGE_LENGTH: usize = 1024;

pub(super) struct Pages<T> {
    pages: Vec<Vec<T>>,
    length: usize,
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self { pages: Vec::new(), length: 0 }
    }
}

impl<T> Pages<T> {
    /// Returns the item's index.
    pub fn push(&mut self, item: T) -> u32 {
        let index = self.length;
        if index == self.pages.len() * PAGE_LENGTH {
            self.pages.push(Vec::with_capacity(PAGE_LENGTH));
        }
        self.pages[index / PAGE_LENGTH].push(item);
        self.length += 1;
        index as u32
    }

    pub fn len(&self) -> usize {
        self.length
    }

    /// Keeps the pages, to fill again.
    pub fn clear(&mut self) {
        self.pages.iter_mut().for_each(Vec::clear);
        self.length = 0;
    }
}

impl<T> Index<u32> for Pages<T> {
    type Output = T;
    fn index(&self, index: u32) -> &T {
        &self.pages[index as usize / PAGE_LENGTH][index as usize % PAGE_LENGTH]
    }
}

impl<T> IndexMut<u32> for Pages<T> {
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.pages[index as usize / PAGE_LENGTH][index as usize % PAGE_LENGTH]
    }
}
