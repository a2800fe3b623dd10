//! The log: for each position, who wrote, which keys were touched, and where tags moved.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use gazetteer_graph::tags::Move;
use gazetteer_model::{Author, Door, EntityKey, Fault, Millis, Position, Result, TypeId};
use roaring::{MultiOps, RoaringBitmap};

use crate::cell::{Cell, Row, damaged};
use crate::{Change, Rows};

const BITMAPS: &str = "types, entities, links, linked, tagged, aspected, purged, policies";
const RECORD: &str = "pos, time, actor, door, reason, moved";
const RECORDS_AT_ONCE: i64 = 2_000;
/// Keys in one row of `tag_move`, so that an entity's history reads only its neighbourhood.
pub(crate) const BLOCK: u32 = 4_096;
pub(crate) const MOVE_COLUMNS: &str = "tenant, block, pos, type, gained, lost";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Touched {
    pub types: RoaringBitmap,
    pub entities: RoaringBitmap,
    pub links: RoaringBitmap,
    /// The entities at the ends of those links.
    pub linked: RoaringBitmap,
    /// Entities whose direct tags changed.
    pub tagged: RoaringBitmap,
    /// Entities whose aspects changed.
    pub aspected: RoaringBitmap,
    pub purged: RoaringBitmap,
    pub policies: RoaringBitmap,
}

#[derive(Debug, Clone)]
pub struct Record {
    pub position: Position,
    pub time: Millis,
    pub author: Author,
    /// The entities that gained or lost a tag, directly or not.
    pub moved: RoaringBitmap,
    pub touched: Touched,
}

/// Which records to read.
#[derive(Debug, Clone, Default)]
pub struct RecordFilter {
    pub actor: Option<String>,
    pub door: Option<Door>,
    pub newest_first: bool,
}

impl Touched {
    fn bitmaps(&mut self) -> [&mut RoaringBitmap; 8] {
        let Self { types, entities, links, linked, tagged, aspected, purged, policies } = self;
        [types, entities, links, linked, tagged, aspected, purged, policies]
    }

    fn read(row: &mut Row) -> Result<Self> {
        let mut touched = Self::default();
        for bitmap in touched.bitmaps() {
            *bitmap = read_bitmap(row)?;
        }
        Ok(touched)
    }
}

impl Record {
    fn read(row: &mut Row) -> Result<Self> {
        let (position, time, actor) = (Position(row.get()?), row.get()?, row.get()?);
        let door = row.get::<String>()?.parse().map_err(damaged)?;
        let reason = Some(row.get::<String>()?).filter(|reason| !reason.is_empty());
        Ok(Self {
            position,
            time,
            author: Author { actor, door, reason },
            moved: read_bitmap(row)?,
            touched: Touched::read(row)?,
        })
    }
}

fn bitmap_cell(bitmap: &mut RoaringBitmap) -> Cell {
    let mut bytes = Vec::new();
    if !bitmap.is_empty() {
        bitmap.optimize();
        bitmap.serialize_into(&mut bytes).expect("a vector takes any bytes");
    }
    Cell::Bytes(bytes)
}

fn read_bitmap(row: &mut Row) -> Result<RoaringBitmap> {
    let bytes: Vec<u8> = row.get()?;
    if bytes.is_empty() { Ok(RoaringBitmap::new()) } else { RoaringBitmap::deserialize_from(&*bytes).map_err(damaged) }
}

fn read_move(row: &mut Row) -> Result<Move> {
    Ok(Move { tag: TypeId(row.u32()?), gained: read_bitmap(row)?, lost: read_bitmap(row)? })
}

pub(crate) fn columns() -> String {
    format!("tenant, {RECORD}, {BITMAPS}")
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
        bitmap_cell(&mut change.moves.iter().flat_map(|moved| [&moved.gained, &moved.lost]).union()),
    ];
    head.into_iter().chain(change.touched().bitmaps().map(bitmap_cell)).collect()
}

pub(crate) fn move_rows(tenant: &Cell, change: &Change) -> Vec<Vec<Cell>> {
    let mut rows = Vec::new();
    for Move { tag, gained, lost } in &change.moves {
        let all = gained | lost;
        let mut first = all.min();
        while let Some(block) = first.map(|key| key / BLOCK) {
            let keys = block * BLOCK..=block * BLOCK + (BLOCK - 1);
            let mut mask = RoaringBitmap::new();
            mask.insert_range(keys.clone());
            let place = [tenant.clone(), Cell::int(block), Cell::int(change.position), Cell::int(*tag)];
            rows.push(place.into_iter().chain([gained, lost].map(|part| bitmap_cell(&mut (part & &mask)))).collect());
            first = keys.end().checked_add(1).and_then(|next| all.range(next..).next());
        }
    }
    rows
}

impl Rows<'_> {
    /// All that was touched after `since`, up to the position that is being read.
    pub async fn touched_since(&self, since: Position) -> Result<Touched> {
        let sql = format!("SELECT {BITMAPS} FROM log WHERE tenant = $1 AND pos > $2 AND pos <= $3");
        let mut all = Touched::default();
        let mut done = since.0;
        while done < self.position.0 {
            let last = self.position.0.min(done + RECORDS_AT_ONCE);
            let records =
                self.sql.query(&sql, [Cell::int(self.tenant), done.into(), last.into()], Touched::read).await?;
            if (records.len() as i64) < last - done {
                return Err(Fault::forgotten(self.oldest().await?.1).into());
            }
            for mut one in records {
                all.bitmaps().into_iter().zip(one.bitmaps()).for_each(|(all, one)| *all |= &*one);
            }
            done = last;
        }
        Ok(all)
    }

    /// At most `count` of the records in a span.
    pub async fn records(
        &self,
        span: RangeInclusive<Position>,
        filter: &RecordFilter,
        count: usize,
    ) -> Result<Vec<Record>> {
        let order = if filter.newest_first { "DESC" } else { "ASC" };
        let sql = format!(
            "SELECT {RECORD}, {BITMAPS} FROM log WHERE tenant = $1 AND pos >= $2 AND pos <= $3 \
             AND ($4 = '' OR actor = $4) AND ($5 = '' OR door = $5) ORDER BY pos {order} LIMIT {count}"
        );
        let (actor, door) = (filter.actor.as_deref().unwrap_or_default(), filter.door.map_or("", <&str>::from));
        let cells =
            [Cell::int(self.tenant), Cell::int(*span.start()), Cell::int(*span.end()), actor.into(), door.into()];
        self.sql.query(&sql, cells, Record::read).await
    }

    /// In no order.
    pub async fn records_at(&self, positions: &[Position]) -> Result<Vec<Record>> {
        let (columns, wanted) = (format!("{RECORD}, {BITMAPS}"), positions.iter().copied().map(Cell::int).collect());
        self.sql
            .look_up(
                (&columns, "log", "tenant = $1 AND pos = wanted.c0"),
                &[Cell::int(self.tenant)],
                wanted,
                Record::read,
            )
            .await
    }

    /// That of the record at the position that is being read, or zero if there is none.
    pub async fn time(&self) -> Result<Millis> {
        self.time_at(self.position).await
    }

    pub async fn time_at(&self, position: Position) -> Result<Millis> {
        let sql = "SELECT time FROM log WHERE tenant = $1 AND pos = $2";
        Ok(self.sql.query(sql, [Cell::int(self.tenant), Cell::int(position)], Row::get).await?.pop().unwrap_or(0))
    }

    /// Where the log stood at that time. Times never fall as positions rise.
    pub async fn position_at(&self, time: Millis) -> Result<Position> {
        let sql = "SELECT pos FROM log WHERE tenant = $1 AND time <= $2 ORDER BY time DESC, pos DESC LIMIT 1";
        let found = self.sql.query(sql, [Cell::int(self.tenant), time.into()], Row::get).await?.pop();
        Ok(Position(found.unwrap_or(0)).min(self.position))
    }

    /// The moves at the position that is being read. They cover these entities, and perhaps others.
    pub async fn moves_of(&self, entities: &RoaringBitmap) -> Result<Vec<Move>> {
        let blocks: BTreeSet<u32> = entities.iter().map(|key| key / BLOCK).collect();
        let from = ("type, gained, lost", "tag_move", "tenant = $1 AND block = wanted.c0 AND pos = $2");
        self.sql.look_up(from, &self.place(), blocks.into_iter().map(Cell::int).collect(), read_move).await
    }

    /// All moves of the entities below `end`. Those of one entity come oldest first.
    pub async fn each_move(&self, end: EntityKey, mut take: impl FnMut(Move)) -> Result<()> {
        let sql = "SELECT type, gained, lost FROM tag_move WHERE tenant = $1 AND pos <= $2 AND block = $3 ORDER BY pos";
        for block in 0..=end.0 / BLOCK {
            let cells = self.place().into_iter().chain([Cell::int(block)]);
            self.sql.query(sql, cells, read_move).await?.into_iter().for_each(&mut take);
        }
        Ok(())
    }

    /// The positions, from `since` on, at which any of the entities gained or lost a tag.
    pub(crate) async fn move_positions(&self, entities: &RoaringBitmap, since: Position) -> Result<Vec<Position>> {
        let sql =
            "SELECT pos, type, gained, lost FROM tag_move WHERE tenant = $1 AND pos <= $2 AND pos >= $3 AND block = $4";
        let concerns = |row: &mut Row| {
            let (position, moved) = (Position(row.get()?), read_move(row)?);
            Ok((!moved.gained.is_disjoint(entities) || !moved.lost.is_disjoint(entities)).then_some(position))
        };
        let mut positions = Vec::new();
        for block in RoaringBitmap::from_iter(entities.iter().map(|entity| entity / BLOCK)) {
            let cells = self.place().into_iter().chain([Cell::int(since), Cell::int(block)]);
            positions.extend(self.sql.query(sql, cells, concerns).await?.into_iter().flatten());
        }
        Ok(positions)
    }
}
