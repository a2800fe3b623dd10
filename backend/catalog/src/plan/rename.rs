//! Renames an entity, and carries the change into the qualified names of all that lies within it.

use gazetteer_model::{
    EntityKey, EntityRef, EntityWrite, ErrorCode, Fault, Identity, QUALIFIED_NAME, Rename, Result, Values, say,
};

use super::draft::Draft;

/// A qualified name in two parts: `shop.orders` and `@prod`.
pub(super) fn split(qualified_name: &str) -> (&str, &str) {
    qualified_name.split_at(qualified_name.rfind('@').unwrap_or(qualified_name.len()))
}

/// The qualified name with `new` in place of `old`, if that is its last step. Hive writes it in lower case.
fn with_last_step(qualified_name: &str, old: &str, new: &str) -> Option<String> {
    let (path, place) = split(qualified_name);
    let replace = |old: &str, new: &str| {
        let above = path.strip_suffix(old).filter(|above| above.is_empty() || above.ends_with(['.', '/', ':']))?;
        Some(format!("{above}{new}{place}"))
    };
    replace(old, new).or_else(|| replace(&old.to_lowercase(), &new.to_lowercase()))
}

/// What `inner` becomes when the entity around it goes from `old` to `new`, if it was built on `old`.
pub(super) fn carried(inner: &str, old: &str, new: &str) -> Option<String> {
    let ((old_path, old_place), (new_path, new_place)) = (split(old), split(new));
    let below = inner.strip_prefix(old_path).filter(|below| below.starts_with(['.', '/', ':', '@']))?;
    let (steps, place) = if old_place.is_empty() { (below, "") } else { split(below) };
    let suffix = place.strip_prefix(old_place).filter(|suffix| suffix.is_empty() || suffix.starts_with(['_', ':']))?;
    Some(format!("{new_path}{steps}{new_place}{suffix}"))
}

impl Draft<'_, '_> {
    pub async fn rename(&mut self, rename: Rename) -> Result<()> {
        let key = self.find_subjects(&[rename.subject]).await?[0].1;
        if rename.name.as_ref().is_some_and(|name| name.trim().is_empty()) {
            return Err(Fault::new(ErrorCode::InvalidValue, say!("a name cannot be blank")).into());
        }
        let entity = self.entity(key).clone();
        let old = entity.qualified_name();
        let derived = || with_last_step(old?, entity.text("name")?, rename.name.as_ref()?);
        let new = rename.qualified_name.clone().or_else(derived);

        let write = |guid, values: Values| EntityWrite::new(Identity::Existing(EntityRef::Id(guid)), values);
        let own = [("name", &rename.name), (QUALIFIED_NAME, &new)].into_iter();
        let mut writes = vec![write(
            entity.guid,
            own.filter_map(|(name, value)| Some((name.into(), value.clone()?.into()))).collect(),
        )];
        if let (Some(old), Some(new)) = (old, &new) {
            // What is deleted follows too, or it would be restored under the old name.
            let is_itself = |inner: EntityKey| !self.next.graph.merged().contains(inner.0);
            let within = self.next.with_owned(self.next.with_contents([key], is_itself), is_itself);
            within.iter().try_for_each(|inner| self.check_not_hidden(*inner))?;
            self.read_entities(within.clone()).await?;
            for inner in within.iter().skip(1).map(|key| self.entity(*key)) {
                let renamed = inner.qualified_name().and_then(|inner| carried(inner, old, new));
                let values = renamed.map(|renamed| Values::from_iter([(QUALIFIED_NAME.into(), renamed.into())]));
                writes.extend(
                    values.map(|values| EntityWrite { status: Some(inner.status()), ..write(inner.guid, values) }),
                );
            }
        }
        self.put(writes).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_last_step_is_replaced() {
        assert_eq!(with_last_step("shop.orders@prod", "Orders", "Sales").as_deref(), Some("shop.sales@prod"));
        assert_eq!(with_last_step("lake/raw/Orders", "Orders", "Sales").as_deref(), Some("lake/raw/Sales"));
        assert_eq!(with_last_step("shop.old_orders@prod", "orders", "sales"), None);
    }

    #[test]
    fn only_names_built_on_the_old_one_follow_it() {
        let follow = |inner| carried(inner, "shop.orders@prod", "shop.sales@prod");
        assert_eq!(follow("shop.orders.id@prod").as_deref(), Some("shop.sales.id@prod"));
        assert_eq!(follow("shop.orders@prod_storage").as_deref(), Some("shop.sales@prod_storage"));
        assert_eq!(follow("shop.orders_2.id@prod"), None);
        assert_eq!(follow("shop.orders.id@prod2"), None);
        assert_eq!(carried("pg.shop.a@b", "pg.shop", "pg.store").as_deref(), Some("pg.store.a@b"));
    }
}
