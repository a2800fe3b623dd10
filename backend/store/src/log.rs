//! The log: for each position, who wrote, and which keys were touched.

use gazetteer_model::{Position, Result};
use roaring::RoaringBitmap;

use crate::sql::{Cell, Row, damaged};
use crate::{Change, Rows};

const BITMAPS: &str = "types, entities, links, tagged, aspected, purged";
const RECORDS_AT_ONCE: i64 = 2_000;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Touched {
    pub types: RoaringBitmap,
    pub entities: RoaringBitmap,
    pub links: RoaringBitmap,
    /// Entities whose direct tags changed.
    pub tagged: RoaringBitmap,
    /// Entities whose aspects changed.
    pub aspected: RoaringBitmap,
    pub purged: RoaringBitmap,
}

impl Touched {
    fn bitmaps(&mut self) -> [&mut RoaringBitmap; 6] {
        [&mut self.types, &mut self.entities, &mut self.links, &mut self.tagged, &mut self.aspected, &mut self.purged]
    }

    fn read(row: &mut Row) -> Result<Self> {
        let mut touched = Self::default();
        for bitmap in touched.bitmaps() {
            *bitmap = read_bitmap(row)?;
        }
        Ok(touched)
    }
}

pub(crate) fn bitmap_cell(bitmap: &mut RoaringBitmap) -> Cell {
    let mut bytes = Vec::new();
    if !bitmap.is_empty() {
        bitmap.optimize();
        bitmap.serialize_into(&mut bytes).expect("a vector takes any bytes");
    }
    Cell::Bytes(bytes)
}

pub(crate) fn read_bitmap(row: &mut Row) -> Result<RoaringBitmap> {
    let bytes: Vec<u8> = row.get()?;
    if bytes.is_empty() { Ok(RoaringBitmap::new()) } else { RoaringBitmap::deserialize_from(&*bytes).map_err(damaged) }
}

pub(crate) fn columns() -> String {
    format!("tenant, pos, time, actor, door, reason, {BITMAPS}")
}

pub(crate) fn record(tenant: Cell, change: &Change) -> Vec<Cell> {
    let author = &change.author;
    let head = [
        tenant,
        Cell::int(change.position),
        Cell::Int(change.time),
        author.actor.as_str().into(),
        <&str>::from(author.door).into(),
        author.reason.as_deref().unwrap_or_default().into(),
    ];
    head.into_iter().chain(change.touched().bitmaps().map(bitmap_cell)).collect()
}

impl Rows<'_> {
    /// All that was touched after `since`, up to the position that is being read.
    pub async fn touched_since(&self, since: Position) -> Result<Touched> {
        let sql = format!("SELECT {BITMAPS} FROM log WHERE tenant = $1 AND pos > $2 AND pos <= $3");
        let mut all = Touched::default();
        let mut done = since.0;
        while done < self.position.0 {
            let last = self.position.0.min(done + RECORDS_AT_ONCE);
            for mut one in
                self.sql.query(&sql, [Cell::int(self.tenant), done.into(), last.into()], Touched::read).await?
            {
                all.bitmaps().into_iter().zip(one.bitmaps()).for_each(|(all, one)| *all |= &*one);
            }
            done = last;
        }
        Ok(all)
    }
}
