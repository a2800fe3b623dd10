//! Creating, altering and dropping tables.

use gazetteer_formats::hive::{NotNull, Parameters, PrimaryKey, Table};
use gazetteer_formats::thrift::{Nothing, Only};
use gazetteer_hive::{Alteration, Constraints};
use gazetteer_ingest::served;
use gazetteer_model::{ErrorCode, Fault, Result};

use super::Catalog;
use crate::call::calls;
use crate::session::Session;

type Context = Only<Parameters>;
/// Foreign keys, and unique, default and check constraints.
type Unkept = Vec<Nothing>;

async fn create(session: &Session, new: Table, constraints: Constraints, unkept: &[Unkept]) -> Result<()> {
    if unkept.iter().any(|constraints| !constraints.is_empty()) {
        let message = "of a table's constraints only the primary key and NOT NULL are kept; leave the others out";
        return Err(Fault::new(ErrorCode::InvalidValue, message).into());
    }
    served::create_table(&*session.engine(new.catalog.as_deref()).await?, new, constraints).await.map(drop)
}

fn alteration(Only { only: context }: Context, new: &Table) -> Alteration {
    let is_set =
        |settings: &Parameters, name: &str| settings.get(name).is_some_and(|value| value.eq_ignore_ascii_case("true"));
    Alteration {
        cascades: is_set(&context, "CASCADE"),
        recounts: ![&context, &new.parameters].into_iter().any(|settings| is_set(settings, "DO_NOT_UPDATE_STATS")),
        expected: context.get("expected_parameter_key").cloned().zip(context.get("expected_parameter_value").cloned()),
    }
}

calls! { session;
    "create_table" | "create_table_with_environment_context" (1 new: Table)
    [AlreadyExists, InvalidObject, Meta, NoSuchObject] =>
        create(session, new, Constraints::default(), &[]).await?;
    "create_table_with_constraints"
    (
        1 new: Table, 2 primary_key: Vec<PrimaryKey>, 3 foreign: Unkept, 4 unique: Unkept,
        5 not_null: Vec<NotNull>, 6 defaults: Unkept, 7 checks: Unkept
    )
    [AlreadyExists, InvalidObject, Meta, NoSuchObject] =>
        create(session, new, Constraints { primary_key, not_null }, &[foreign, unique, defaults, checks]).await?;
    "create_table_req"
    request (
        1 new: Table, 3 primary_key: Vec<PrimaryKey>, 4 foreign: Unkept, 5 unique: Unkept,
        6 not_null: Vec<NotNull>, 7 defaults: Unkept, 8 checks: Unkept
    )
    [AlreadyExists, InvalidObject, Meta, NoSuchObject] =>
        create(session, new, Constraints { primary_key, not_null }, &[foreign, unique, defaults, checks]).await?;
    "alter_table" | "alter_table_with_environment_context"
    (1 database: String, 2 name: String, 3 new: Table, 4 context: Context)
    [InvalidOperation, Meta] => {
        let how = alteration(context, &new);
        served::alter_table(&*session.table(&new.catalog, &database, &name).await?, new, &how).await?
    };
    "alter_table_with_cascade" (1 database: String, 2 name: String, 3 new: Table, 4 cascades: bool)
    [InvalidOperation, Meta] => {
        let how = Alteration { cascades, ..alteration(Context::default(), &new) };
        served::alter_table(&*session.table(&new.catalog, &database, &name).await?, new, &how).await?
    };
    "alter_table_req"
    request (
        1 catalog: Catalog, 2 database: String, 3 name: String, 4 new: Table,
        5 context: Context, 10 key: Option<String>, 11 value: Option<String>
    )
    [InvalidOperation, Meta] => {
        let mut how = alteration(context, &new);
        how.expected = key.zip(value).or(how.expected);
        served::alter_table(&*session.table(&catalog, &database, &name).await?, new, &how).await?;
        Nothing {}
    };
    "drop_table" | "drop_table_with_environment_context" (1 database: String, 2 name: String, 3 deletes_data: bool)
    [NoSuchObject, Meta] =>
        session.table(&None, &database, &name).await?.drop_table(deletes_data).await?;
    "drop_table_req" request (1 catalog: Catalog, 2 database: String, 3 name: String, 4 deletes_data: bool)
    [NoSuchObject, Meta] =>
        session.table(&catalog, &database, &name).await?.drop_table(deletes_data).await?;
}
