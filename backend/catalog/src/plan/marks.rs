//! What is put on an entity beside its own values: direct tags and aspects.

use gazetteer_model::{EntityKey, Fault, Result, excerpt};

use super::draft::Draft;
use super::put::Placed;

impl Draft<'_, '_> {
    pub async fn read_marks(&mut self, tagged: &[EntityKey], aspected: &[EntityKey]) -> Result<()> {
        let planner = &mut *self.planner;
        for tag in planner.rows.tags(&planner.tags.unread(tagged, planner.first_new)).await? {
            planner.tags.learn(tag.entity, tag.type_id, tag);
        }
        for aspect in planner.rows.aspects(&planner.aspects.unread(aspected, planner.first_new)).await? {
            planner.aspects.learn(aspect.entity, aspect.name.clone(), aspect);
        }
        Ok(())
    }

    pub async fn write_marks(&mut self, placed: &mut [Placed]) -> Result<()> {
        let having =
            |some: fn(&Placed) -> bool| placed.iter().filter(|one| some(one)).map(|one| one.key).collect::<Vec<_>>();
        let tagged = having(|one| !one.write.tags.is_empty() || !one.write.untags.is_empty());
        self.read_marks(&tagged, &having(|one| !one.write.aspects.is_empty())).await?;

        let types = self.next.types.clone();
        for one in placed {
            let of_type = &types[self.entity(one.key).type_id];
            let in_tag =
                |name: &str, fault: Fault| fault.under(excerpt(name)).under("classifications").under(one.index);
            for name in &one.write.untags {
                let fault = self.withdraw_tag(&types, one.key, name).err();
                self.faults.extend(fault.map(|fault| in_tag(name, fault)));
            }
            for tag in std::mem::take(&mut one.write.tags) {
                let name = tag.type_name.clone();
                let faults = self.write_tag(&types, one.key, of_type, tag);
                self.faults.extend(faults.into_iter().map(|fault| in_tag(&name, fault)));
            }
            for aspect in std::mem::take(&mut one.write.aspects) {
                let name = excerpt(aspect.name.trim_start_matches('$'));
                let faults = self.write_aspect(&types, one.key, of_type, aspect).unwrap_or_else(|fault| vec![fault]);
                self.faults.extend(faults.into_iter().map(|fault| fault.under(&name).under(one.index)));
            }
        }
        Ok(())
    }
}
