//! A Hive Metastore, of version 2 to 4, over plain Thrift.

use futures_util::future::BoxFuture;
use gazetteer_formats::hive::{self, ClientCapabilities, FieldSchema, GetTablesRequest, GetTablesResult, Refusal};
use gazetteer_formats::thrift::{
    ApplicationException, Extent, Header, MessageKind, Nothing, Only, Reader, UNKNOWN_METHOD, Wire,
};
use gazetteer_formats::thrift_structs;
use gazetteer_model::systems::HIVE;
use gazetteer_model::{Fault, excerpt, say};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::fields::{LEVELS, Typed, spark, within_type};
use crate::{
    Address, CONNECTING, Column, Form, Listing, Look, Namespace, Scope, Source, Table, unless_blank, unreached, within,
};

const TABLES_AT_ONCE: usize = 100;
/// Hive 3 refuses to show an insert-only table to a client that does not claim this.
const INSERT_ONLY_TABLES: i32 = 2;
const FORMATS: [&str; 7] = ["parquet", "orc", "avro", "json", "csv", "sequencefile", "text"];

thrift_structs! {
    Outcome<T> { 0 success: Option<T>, 1 first: Option<Refusal>, 2 second: Option<Refusal>, 3 third: Option<Refusal> }
}

pub(crate) struct Metastore;

impl Source for Metastore {
    fn schemes(&self) -> &'static [&'static str] {
        &["thrift"]
    }

    fn form(&self) -> Form {
        Form::Host { usual_port: 9083, needs_user: false }
    }

    fn has_schemas(&self) -> bool {
        true
    }

    fn list<'a>(&self, address: &'a Address, scope: &'a Scope) -> BoxFuture<'a, Result<Listing, Fault>> {
        Box::pin(async move {
            let connect = async { TcpStream::connect(address.host()).await.map_err(unreached) };
            let mut client = Client(within(CONNECTING, connect).await?);
            // A server that wants SASL, or is no metastore, may wait for ever.
            let names = within(3 * CONNECTING, client.call("get_all_databases", Nothing {})).await?;
            let names: Vec<String> = names.map_err(|refused| refused.fault())?;
            let mut namespaces = Vec::new();
            for name in names.into_iter().filter(|name| scope.takes(name)) {
                let read = match scope {
                    Scope::Names => Ok(Namespace::default()),
                    _ => client.database(&name, scope).await?,
                };
                let failed = |refused: Refused| Namespace {
                    look: Look::Failed(refused.fault().message),
                    ..Namespace::default()
                };
                namespaces.push(Namespace { name: Some(name), ..read.unwrap_or_else(failed) });
            }
            Ok(Listing { platform: HIVE.into(), namespaces, shows_all_namespaces: true, ..Listing::default() })
        })
    }
}

struct Client(TcpStream);

/// The metastore's own answer. The connection is still good.
struct Refused(ApplicationException);

impl Refused {
    fn fault(&self) -> Fault {
        crate::failed(&excerpt(&self.0.message))
    }
}

impl Client {
    async fn call<T: Wire + Default>(&mut self, name: &str, arguments: impl Wire) -> Result<Result<T, Refused>, Fault> {
        let call = Header { kind: MessageKind::Call, name: name.to_owned(), sequence: 0 }.with(&arguments);
        self.0.write_all(&call).await.map_err(unreached)?;
        let (mut reply, mut extent) = (Vec::new(), Extent::of_message());
        while extent.within(&reply)?.is_none() {
            reply.reserve(64 << 10);
            if self.0.read_buf(&mut reply).await.map_err(unreached)? == 0 {
                return Err(unreached(say!("a metastore that wants Kerberos does so too")));
            }
        }
        let mut reader = Reader::new(&reply);
        if Header::read(&mut reader)?.kind == MessageKind::Exception {
            return Ok(Err(Refused(Wire::read(&mut reader)?)));
        }
        let Outcome { success, first, second, third } = Wire::read(&mut reader)?;
        let Refusal { message } = first.or(second).or(third).unwrap_or_default();
        Ok(success.ok_or(Refused(ApplicationException { message, kind: 0 })))
    }

    async fn database(&mut self, name: &str, scope: &Scope) -> Result<Result<Namespace, Refused>, Fault> {
        let argument = Only { only: name.to_owned() };
        let about = self.call::<hive::Database>("get_database", argument.clone()).await?;
        let (about, mut names) = match (about, self.call::<Vec<String>>("get_all_tables", argument).await?) {
            (Ok(about), Ok(names)) => (about, names),
            (Err(refused), _) | (_, Err(refused)) => return Ok(Err(refused)),
        };
        names.retain(|name| scope.takes_table(name));
        let mut tables = Vec::new();
        for names in names.chunks(TABLES_AT_ONCE) {
            match self.tables(name, names).await? {
                Ok(found) => tables.extend(found.into_iter().map(table)),
                Err(refused) => return Ok(Err(refused)),
            }
        }
        let (comment, location) = (unless_blank(about.description), unless_blank(about.location));
        Ok(Ok(Namespace { name: None, comment, location, look: Look::Whole, tables }))
    }

    /// Hive 4.0.1 has only the newer call, and Hive before 2.2 only the older.
    async fn tables(&mut self, database: &str, names: &[String]) -> Result<Result<Vec<hive::Table>, Refused>, Fault> {
        let plain = GetTablesRequest { db_name: database.to_owned(), table_names: names.to_vec(), capabilities: None };
        let capabilities = Some(ClientCapabilities { values: vec![INSERT_ONLY_TABLES] });
        let request = Only { only: GetTablesRequest { capabilities, ..plain.clone() } };
        match self.call("get_table_objects_by_name_req", request).await? {
            Err(Refused(error)) if error.kind == UNKNOWN_METHOD => self.call("get_table_objects_by_name", plain).await,
            answer => Ok(answer.map(|GetTablesResult { tables }| tables)),
        }
    }
}

fn column(FieldSchema { name, type_name, comment }: &FieldSchema) -> Column {
    // Hive's own words for a column that it took from a file's schema.
    let comment = comment.as_deref().filter(|comment| *comment != "from deserializer");
    Typed { name: type_name.clone(), nullable: true, fields: within_type(type_name, 2 * LEVELS) }.column(name, comment)
}

/// Spark's own schema, where the metastore's columns may be a dummy. Partition keys are among them.
pub fn hive_columns(found: &hive::Table) -> Vec<Column> {
    let is_key = |name: &str| found.partition_keys.iter().any(|key| key.name.eq_ignore_ascii_case(name));
    // Hive may have changed a table of its own format since Spark noted the schema.
    let of_spark = found.parameters.get("spark.sql.sources.provider").and_then(|_| spark::columns(&found.parameters));
    let all = of_spark.unwrap_or_else(|| found.sd.cols.iter().chain(&found.partition_keys).map(column).collect());
    Vec::from_iter(all.into_iter().map(|column| Column { partition_key: is_key(&column.name), ..column }))
}

fn table(mut found: hive::Table) -> Table {
    let described = describe(&found);
    (found.sd.cols, found.partition_keys) = Default::default();
    Table { of_hive: Some(Box::new(found)), ..described }
}

fn describe(found: &hive::Table) -> Table {
    let (parameter, sd) = (|name: &str| found.parameters.get(name), &found.sd);
    let count = |name: &str| {
        let either = [parameter(name), parameter(&format!("spark.sql.statistics.{name}"))];
        either.into_iter().flatten().filter_map(|text| text.parse::<i64>().ok()).filter(|count| *count >= 0).max()
    };
    let kind = match found.table_type.as_str() {
        "VIRTUAL_VIEW" => "VIEW",
        "MATERIALIZED_VIEW" => "MATERIALIZED VIEW",
        "EXTERNAL_TABLE" => "EXTERNAL TABLE",
        _ => "TABLE",
    };
    let classes =
        String::from_iter([&sd.serde_info.serialization_lib, &sd.input_format].into_iter().flatten().cloned());
    let by_classes = || FORMATS.into_iter().find(|name| classes.to_lowercase().contains(name)).map(str::to_owned);
    let format = parameter("table_type").or(parameter("spark.sql.sources.provider")).map(|name| name.to_lowercase());
    let location = sd.serde_info.parameters.get("path").or(sd.location.as_ref()).cloned();
    let stored =
        [("location", location), ("format", format.or_else(by_classes))].into_iter().filter(|_| kind != "VIEW");
    let properties = stored.chain([("owner", found.owner.clone())]);
    let text = [&found.view_expanded_text, &found.view_original_text].into_iter().find_map(hive::sql_of_view);
    // Writes to a partition, or to external files, leave the table's own time as it is.
    let changed = count("transient_lastDdlTime").filter(|_| kind == "TABLE" && found.partition_keys.is_empty());
    Table {
        name: found.table_name.clone(),
        kind: kind.into(),
        comment: unless_blank(parameter("comment").cloned()),
        definition: text,
        rows: count("numRows"),
        bytes: count("totalSize"),
        columns: hive_columns(found),
        properties: properties.filter_map(|(key, value)| Some((key.to_owned(), unless_blank(value)?))).collect(),
        written_at: changed.map(|seconds| seconds.saturating_mul(1_000)),
        ..Table::default()
    }
}
