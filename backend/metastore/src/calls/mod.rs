//! Every call, with the field ids of its arguments and the exceptions that it declares.

mod databases;
mod functions;
mod leases;
mod partition_reads;
mod partition_writes;
mod server;
mod statistics;
mod table_reads;
mod table_writes;

use gazetteer_formats::thrift::Only;

use crate::call::Call;

type Catalog = Option<String>;
type Names = Vec<String>;

pub(crate) fn all() -> impl Iterator<Item = &'static Call> {
    let groups = [
        server::CALLS,
        databases::CALLS,
        table_reads::CALLS,
        table_writes::CALLS,
        partition_reads::CALLS,
        partition_writes::CALLS,
        functions::CALLS,
        statistics::CALLS,
        leases::CALLS,
    ];
    groups.into_iter().flatten()
}

/// The reply to a request, which is a struct around its one field.
fn wrapped<T>(only: T) -> Only<T> {
    Only { only }
}

/// A negative limit is none.
fn limit(most: Option<impl TryInto<usize>>) -> Option<usize> {
    most?.try_into().ok()
}
