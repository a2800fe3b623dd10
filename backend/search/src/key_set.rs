//! Gathers numbers in any order, several times faster than a bitmap takes them one by one.

use gazetteer_model::EntityKey;
use roaring::RoaringBitmap;

#[derive(Default)]
pub(crate) struct KeySet(Vec<u8>);

impl KeySet {
    #[inline]
    pub fn insert(&mut self, number: u32) {
        let byte = number as usize / 8;
        if byte >= self.0.len() {
            self.0.resize(byte + 512, 0);
        }
        self.0[byte] |= 1 << (number % 8);
    }

    #[inline]
    pub fn contains(&self, number: u32) -> bool {
        self.0.get(number as usize / 8).is_some_and(|byte| byte & (1 << (number % 8)) != 0)
    }

    pub fn add(&mut self, keys: impl IntoIterator<Item = EntityKey>) {
        keys.into_iter().for_each(|key| self.insert(key.0));
    }

    pub fn finish(self) -> RoaringBitmap {
        RoaringBitmap::from_lsb0_bytes(0, &self.0)
    }
}

pub(crate) fn gathered(keys: impl IntoIterator<Item = EntityKey>) -> RoaringBitmap {
    let mut set = KeySet::default();
    set.add(keys);
    set.finish()
}

pub(crate) fn keys(set: &RoaringBitmap) -> impl Iterator<Item = EntityKey> {
    set.iter().map(EntityKey)
}
