//! Thrift's binary protocol, with the metastore's structs.

use gazetteer_formats::hive::{
    ColumnStatistics, Database, Function, GetTablesRequest, LockRequest, Partition, Table, sql_of_view,
};
use gazetteer_formats::thrift::{Extent, Header, Only, Reader, Wire};

pub fn take(bytes: &[u8]) {
    let length = Extent::of_message().within(bytes);
    let mut extent = Extent::of_message();
    let in_pieces = (0..=bytes.len()).map(|come| extent.within(&bytes[..come])).find(|found| *found != Ok(None));
    assert_eq!(in_pieces.unwrap_or(Ok(None)), length);

    if let Some(table) = first_argument::<Table>(bytes) {
        assert_eq!(serde_json::from_str::<Table>(&serde_json::to_string(&table).unwrap()).unwrap(), table);
        sql_of_view(&table.view_original_text);
    }
    first_argument::<Database>(bytes);
    first_argument::<Function>(bytes);
    first_argument::<LockRequest>(bytes);
    first_argument::<GetTablesRequest>(bytes);
    first_argument::<ColumnStatistics>(bytes);
    first_argument::<Vec<Partition>>(bytes);
}

fn call<T: Wire + Default>(bytes: &[u8]) -> Option<(Header, Only<T>)> {
    let mut reader = Reader::new(bytes);
    Some((Header::read(&mut reader).ok()?, Wire::read(&mut reader).ok()?))
}

/// Bytes are compared, and not values, since a double may be NaN.
fn first_argument<T: Wire + Default>(bytes: &[u8]) -> Option<T> {
    let (header, arguments) = call::<T>(bytes)?;
    let written = header.with(&arguments);
    let (header, again) = call::<T>(&written).expect("what was written can be read");
    assert_eq!(header.with(&again), written);
    Some(arguments.only)
}
