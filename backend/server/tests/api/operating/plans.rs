use super::*;

/// Fails a statement that reads more than a few of the table's rows in order to change some.
const WATCH: &str = "
    CREATE FUNCTION watch() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE seen bigint := (SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relid = TG_RELID);
    BEGIN
        IF TG_WHEN = 'BEFORE' THEN PERFORM set_config('watch.seen', seen::text, true);
        ELSIF seen - current_setting('watch.seen')::bigint > 100 THEN RAISE '% scanned %', TG_OP, TG_TABLE_NAME;
        END IF;
        RETURN NULL;
    END $$";

#[test]
fn an_update_scans_no_table_of_which_postgres_has_no_statistics() {
    let Some(database) = Database::postgres() else { return };
    let server = start_with_system(database);
    let on_each = |sql: &str| ["entity", "name", "link"].map(|table| server.run_sql(&sql.replace("{table}", table)));
    on_each("ALTER TABLE {table} SET (autovacuum_enabled = off)");
    server.upsert((0..1_000).flat_map(|number| table(&format!("t{number}"), &["a", "b", "c"])));
    server.run_sql(WATCH);
    on_each(
        "CREATE TRIGGER before BEFORE UPDATE ON {table} EXECUTE FUNCTION watch();
         CREATE TRIGGER after AFTER UPDATE ON {table} EXECUTE FUNCTION watch()",
    );

    server.edit("t7", json!({ "description": "Edited", "attributes": { "qualifiedName": "renamed" } }));
    assert_eq!(server.find("edited").len(), 1);
    server.delete("t8");
}
