//! Gives out the keys of entities and links. None is ever used again, so a catalog can run out of them.

use gazetteer_model::{EntityKey, ErrorCode, Fault, LinkKey, say};

use super::draft::Draft;

/// The key that lies `count` places on.
fn advanced(key: u32, count: usize) -> Result<u32, Fault> {
    u32::try_from(count).ok().and_then(|count| key.checked_add(count)).ok_or_else(|| {
        let message = say!(
            "this catalog has made all the entities or links that one ever can, purged ones included; export it into a new catalog"
        );
        Fault::new(ErrorCode::LimitExceeded, message)
    })
}

impl Draft<'_, '_> {
    pub fn take_entity_key(&mut self) -> Result<EntityKey, Fault> {
        let key = self.counters.next_entity;
        self.counters.next_entity = EntityKey(advanced(key.0, 1)?);
        Ok(key)
    }

    /// The key that will be taken once `count` others have been.
    pub fn entity_key_after(&self, count: usize) -> Result<EntityKey, Fault> {
        advanced(self.counters.next_entity.0, count).map(EntityKey)
    }

    pub fn take_link_key(&mut self) -> Result<LinkKey, Fault> {
        let key = self.counters.next_link;
        self.counters.next_link = LinkKey(advanced(key.0, 1)?);
        Ok(key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_end_and_do_not_start_again() {
        assert_eq!(advanced(u32::MAX - 1, 1), Ok(u32::MAX));
        assert_eq!(advanced(u32::MAX, 1).map_err(|fault| fault.code), Err(ErrorCode::LimitExceeded));
    }
}
