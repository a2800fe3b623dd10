//! Puts the data files together: every name resolved, and every derived column traced to its sources.

use super::column::{self, Column};
use super::company::{Asset, Company, HIVE_CLUSTER};
use super::files::{self, AssetEntry, Place, PlaceKind};
use super::query::Query;

impl Company {
    pub fn read() -> Result<Self, String> {
        let mut company = Self::default();
        for file in files::read()? {
            company.teams.extend(file.teams);
            company.classifications.extend(file.classifications);
            for mut place in file.places {
                for entry in std::mem::take(&mut place.assets) {
                    let name = entry.name.clone();
                    let asset = company.resolve(&place, entry).map_err(|mistake| format!("{name}: {mistake}"))?;
                    if company.assets.insert(name.clone(), asset).is_some() {
                        return Err(format!("two assets are called {name}"));
                    }
                }
                company.places.push(place);
            }
        }
        Ok(company)
    }

    fn resolve(&self, place: &Place, mut entry: AssetEntry) -> Result<Asset, String> {
        let mut columns = column::parse_lines(&entry.columns)?;
        if let Some(from) = &entry.from {
            let query = Query::parse(self, &entry, from)?;
            columns = query.complete(columns, place)?;
            (entry.reads, entry.code, entry.rows) =
                (query.input_names(), Some(query.select(&columns)), entry.rows.or(query.rows(&columns)));
        }
        entry.reads.iter().try_for_each(|name| self.asset(name).map(drop))?;
        entry.owner = entry.owner.or_else(|| place.owner.clone());
        entry.schedule = entry.schedule.or_else(|| place.schedule.clone());
        if place.kind == PlaceKind::Dashboard {
            // A chart's columns only shape its query.
            columns.clear();
        }
        columns.extend(place.partitioned.then(Column::partition_key));

        let (path, name) = (&place.path, &entry.name);
        let qualified_name = match place.kind {
            PlaceKind::Hive => format!("{path}.{name}@{HIVE_CLUSTER}"),
            PlaceKind::Kafka => format!("{name}@{path}"),
            PlaceKind::Lake => format!("hdfs://{path}{name}@{HIVE_CLUSTER}"),
            _ => format!("{path}.{name}"),
        };
        let sql_name = format!("{}.{name}", place.name());
        Ok(Asset { entry, place: self.places.len(), kind: place.kind, qualified_name, sql_name, columns })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_in_the_data_files_resolves() {
        let company = Company::read().unwrap();
        assert!(company.assets.values().filter(|asset| !asset.columns.is_empty()).count() > 110);
    }

    #[test]
    fn a_summary_reads_one_partition_and_groups_by_what_it_does_not_aggregate() {
        let company = Company::read().unwrap();
        let expected = "\
SELECT
  r.store_id,
  s.store_name,
  COUNT(r.refund_id) AS refunds,
  SUM(r.refund_cny) AS refund_cny
FROM dwd.dwd_trade_refund r
JOIN dim.dim_store_teahouse s
  ON s.store_id = r.store_id
WHERE r.dt = '${day}'
  AND r.refund_date = '${day}'
GROUP BY r.store_id, s.store_name";
        assert_eq!(company.assets["dws_trade_refund_1d"].entry.code.as_deref(), Some(expected));
    }
}
