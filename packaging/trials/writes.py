"""What an upgrade trial writes. The oldest release must understand all of it."""

import json
import sqlite3
import time
import uuid
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZipFile

from server import PASSWORD, Client, require, wait_for

ORDERS = '{ qualifiedName: "shop.orders" }'
IN_SHOP = '{ name: "container", to: [{ qualifiedName: "shop" }] }'
HIVE_TABLE = '{ database: "lake", name: "visits" }'


@dataclass(frozen=True)
class Filled:
    """What a client would have kept from the old build."""

    tokens: list[str]
    moments: list[str]
    webhook_secret: str


def fill(client: Client, files: Path, webhook_host: str) -> Filled:
    webhook = client.change(f'webhookCreate(url: "http://{webhook_host}/")', "webhook { secret }")
    define_types(client)
    add_assets(client)
    add_glossary(client)
    tokens = add_people(client)
    add_catalog(client)
    add_source(client, files)
    add_metastore(client)
    moments = [moment()]
    write_by_every_door(client, files, "first")
    moments.append(moment())
    write_by_every_door(client, files, "second")
    steward(client)
    edit_and_delete(client)
    return Filled(tokens, moments, webhook["webhook"]["secret"])


def write_by_every_door(client: Client, files: Path, word: str) -> None:
    """Each door changes what it wrote before, or adds to it, and the word must then be found."""
    for door in (graphql, atlas, hook, openlineage, datahub, script, sheet, archive, crawl, metastore):
        mark = f"{word}{door.__name__}"
        door(client, files, mark)
        found = client.ask("query ($text: String) { search(text: $text) { nodes { id } } }", text=f'"{mark}"')
        require(found["search"]["nodes"], f"a search does not find {mark}")


def moment() -> str:
    """A time that no write shares. The log counts in milliseconds."""
    time.sleep(0.01)
    now = datetime.now(UTC).isoformat()
    time.sleep(0.01)
    return now


def define_types(client: Client) -> None:
    client.change("""typesCreate(types: [
        { name: "Grade", category: ENUM, elements: [{ value: "LOW" }, { value: "HIGH", ordinal: 1 }] }
        { name: "Window", category: STRUCT, attributes: [{ name: "hours", typeName: "int" }] }
        { name: "PII", category: CLASSIFICATION, attributes: [{ name: "grade", typeName: "Grade" }] }
        { name: "Secret", category: CLASSIFICATION }
        { name: "Cost", category: BUSINESS_METADATA, attributes: [{ name: "euros", typeName: "double" }] }
        { name: "ledger", category: ENTITY, superTypes: ["DataSet"], attributes: [
            { name: "window", typeName: "Window" } { name: "opened", typeName: "date" }
            { name: "rows", typeName: "long" } { name: "limits", typeName: "map<string,array<int>>" }] }
    ])""")


def add_assets(client: Client) -> None:
    for name in ("orders", "report", "salaries", "draft", "mistake"):
        client.change(f"""entitiesUpsert(source: "loader", entities: [{{
            type: "ledger", aliases: ["old-{name}"], aspects: [{{ type: "Cost", values: {{ euros: 1.25 }} }}]
            attributes: {{ qualifiedName: "shop.{name}", name: "{name}", description: "订单 {name}", rows: 9007199254740993
                opened: "2020-02-29T12:00:00Z", window: {{ hours: 4 }}, limits: {{ day: [1, 2] }} }} }}])""")
    client.change(f"""entitiesUpsert(entities: [
        {{ type: "generic_system", attributes: {{ qualifiedName: "shop", name: "shop" }} }}
        {{ type: "generic_job", attributes: {{ qualifiedName: "shop.sum", name: "sum" }}, links: [{IN_SHOP}
            {{ name: "inputs", to: [{ORDERS}] }} {{ name: "outputs", to: [{{ qualifiedName: "shop.report" }}] }}] }}
        {{ type: "generic_team", attributes: {{ qualifiedName: "finance", name: "Finance" }} }}
        {{ type: "generic_domain", attributes: {{ qualifiedName: "trade", name: "Trade" }} }}
        {{ type: "generic_table", attributes: {{ qualifiedName: "shop.stock", name: "stock" }}, links: [{IN_SHOP}] }}
        {{ type: "generic_table", attributes: {{ qualifiedName: "copy.stock", name: "stock" }}, links: [{IN_SHOP}] }}])""")
    client.change(
        f'entitiesClassify(entities: [{ORDERS}], classifications: [{{ type: "PII", values: {{ grade: "HIGH" }} }}])'
    )
    client.change(
        'entitiesClassify(entities: [{ qualifiedName: "shop.salaries" }], classifications: [{ type: "Secret" }])'
    )


def add_glossary(client: Client) -> None:
    glossary = client.change('glossaryCreate(name: "Trade")', "glossary { id }")["glossary"]["id"]
    category = client.change(f'categoryCreate(glossary: "{glossary}", name: "Money")', "category { id }")["category"]
    details = f'{{ categories: ["{category["id"]}"], translations: [{{ language: "zh-CN", description: "收入" }}] }}'
    revenue, turnover = (
        client.change(f'termCreate(glossary: "{glossary}", name: "{name}", details: {details})', "term { id }")["term"]
        for name in ("Revenue", "Turnover")
    )
    client.change(f'termRelate(id: "{revenue["id"]}", kind: SYNONYMS, other: "{turnover["id"]}")')
    client.change(f'entitiesTermsAssign(entities: [{ORDERS}], terms: [{{ id: "{revenue["id"]}" }}])')


def add_people(client: Client) -> list[str]:
    client.change('roleSave(name: "tagger", actions: [SEE, TAG])')
    client.change('groupSave(name: "analysts", roles: ["tagger"])')
    client.change(f'userCreate(name: "ann", password: "{PASSWORD}", roles: ["viewer"], groups: ["analysts"])')
    client.change(f'accountCreate(name: "other", administrator: {{ name: "bo", password: "{PASSWORD}" }})')
    client.change("""policyCreate(policy: {
        name: "Hide", effect: DENY, actions: [SEE], selection: { classifications: ["Secret"] } })""")
    client.change("""policyCreate(policy: {
        name: "Mask", effect: MASK, attributes: ["rows"], selection: { classifications: ["PII"] } })""")
    token = client.as_user("ann").change('apiTokenCreate(name: "reader", scopes: [SEE])', "apiToken { secret }")
    session = client.change(f'signIn(name: "ann", password: "{PASSWORD}")', "session { token }")
    return [token["apiToken"]["secret"], session["session"]["token"]]


def add_catalog(client: Client) -> None:
    client.change('catalogCreate(name: "second", settings: { entityLimit: 1000 })')
    client.change('workspaceSave(name: "team", groups: ["analysts"], mappings: [{ catalog: "second" }])')


def add_source(client: Client, files: Path) -> None:
    with closing(sqlite3.connect(files / "crm.db")) as database:
        database.executescript("""
            CREATE TABLE customer (id INTEGER PRIMARY KEY, email TEXT);
            CREATE VIEW mailing AS SELECT email FROM customer;
            INSERT INTO customer VALUES (1, 'ann@example.com'), (2, 'bo@example.com');""")
    source = f'{{ address: "sqlite://{files}/crm.db", password: "{PASSWORD}", profile: true }}'
    client.change(f'sourceCreate(name: "crm", source: {source})')


def add_metastore(client: Client) -> None:
    client.change('hiveDatabaseCreate(database: { name: "lake" })')
    client.change(f"hiveTableCreate(definition: {hive_definition('new')})")
    client.change('hiveFunctionCreate(function: { database: "lake", name: "mask", className: "com.example.Mask" })')
    client.change(f'hiveStatisticsSet(table: {HIVE_TABLE}, columns: [{{ column: "page", distinctCount: 7 }}])')
    client.change('hiveLockRequest(targets: [{ lockType: SHARED_READ, database: "lake" }])')


def hive_definition(comment: str) -> str:
    return f"""{{ database: "lake", name: "visits", partitionKeys: [{{ name: "day", dataType: "string" }}]
        storage: {{ columns: [{{ name: "page", dataType: "string", comment: "{comment}" }}] }} }}"""


def steward(client: Client) -> None:
    orders = client.id_of("shop.orders")
    client.change(f'entitiesOwnersAdd(entities: [{ORDERS}], owners: [{{ qualifiedName: "finance" }}])')
    client.change(f'entitiesLabelsAdd(entities: [{ORDERS}], labels: ["core"])')
    client.change(f"entitiesLifecycleSet(entities: [{ORDERS}], lifecycle: {{ state: CERTIFIED }})")
    client.change(f"entitiesRetentionSet(entities: [{ORDERS}], retention: {{ days: 30 }})")
    client.change('nameRuleCreate(rule: { pattern: "stock*", domain: { qualifiedName: "trade" } })')
    client.change('tagRulesSet(rules: [{ typeName: "PII", patterns: ["*mail*"] }])')
    dismissed = f'{{ id: "{client.id_of("crm.mailing.email")}", typeName: "PII" }}'
    client.change(f"tagSuggestionsDismiss(suggestions: [{dismissed}])")
    client.change('savedSearchCreate(name: "Personal", search: { filter: { classifications: ["PII"] } }, shared: true)')
    client.change(f'entityViewRecord(id: "{orders}")')
    client.as_user("ann").change(f'entityFollow(id: "{client.id_of("shop.draft")}")')


def edit_and_delete(client: Client) -> None:
    client.change('entityRename(entity: { qualifiedName: "shop.report" }, name: "summary", reason: "Clearer")')
    client.change('entityMerge(duplicate: { qualifiedName: "copy.stock" }, original: { qualifiedName: "shop.stock" })')
    mistake = f'[{{ id: "{client.id_of("shop.mistake")}" }}]'
    client.change(f"entitiesDelete(entities: {mistake})")
    client.change(f"entitiesPurge(entities: {mistake})")
    client.change('entityDelete(entity: { qualifiedName: "shop.draft" })')
    wait_for("the follower's notice", lambda: client.as_user("ann").ask("{ unseenNoticeCount }")["unseenNoticeCount"])


def graphql(client: Client, _files: Path, mark: str) -> None:
    client.change(f'entityUpdate(entity: {ORDERS}, change: {{ description: "{mark}" }})')
    for elsewhere in (client.in_catalog("second"), client.as_user("bo")):
        elsewhere.change(f"""entitiesUpsert(entities: [
            {{ type: "generic_system", attributes: {{ qualifiedName: "shop", name: "{mark}" }} }}])""")


def atlas_entity(type_name: str, name: str, description: str) -> dict[str, object]:
    attributes = {"qualifiedName": f"{name}@primary", "name": name, "description": description}
    return {"typeName": type_name, "guid": "-1", "attributes": attributes}


def atlas(client: Client, _files: Path, mark: str) -> None:
    entity = atlas_entity("ledger", "by_rest", mark) | {"classifications": [{"typeName": "PII"}]}
    client.rest("/api/atlas/v2/entity", {"entity": entity})


def hook(client: Client, _files: Path, mark: str) -> None:
    # The second becomes a dead letter.
    entities = [atlas_entity("ledger", "by_hook", mark), atlas_entity("no_such_type", "lost", "")]
    messages = [{"type": "ENTITY_CREATE_V2", "user": "hive", "entities": {"entities": [one]}} for one in entities]
    client.rest("/api/atlas/v2/notification/topic/ATLAS_HOOK", messages)


def openlineage(client: Client, _files: Path, mark: str) -> None:
    schema = {"schema": {"fields": [{"name": "id", "type": "int"}, {"name": mark, "type": "text"}]}}
    checks = {"dataQualityAssertions": {"assertions": [{"assertion": "not_null", "column": "id", "success": False}]}}
    event = {
        "eventType": "COMPLETE",
        "eventTime": moment(),
        "producer": "https://example.com/trial",
        "run": {"runId": str(uuid.uuid4())},
        "job": {"namespace": "airflow", "name": "load"},
        "inputs": [{"namespace": "postgres://db.example:5432", "name": "app.public.raw", "inputFacets": checks}],
        "outputs": [{"namespace": "postgres://db.example:5432", "name": "app.public.clean", "facets": schema}],
    }
    client.rest("/api/v1/lineage", event)


def datahub(client: Client, _files: Path, mark: str) -> None:
    dataset = {
        "urn": "urn:li:dataset:(urn:li:dataPlatform:snowflake,mart.public.sales,PROD)",
        "datasetProperties": {"value": {"description": mark}},
        "somethingElse": {"value": {"kept": mark}},
    }
    client.rest("/datahub/openapi/v3/entity/dataset", [dataset])


def script(client: Client, files: Path, mark: str) -> None:
    (files / "load.sql").write_text(f"""
        CREATE TABLE ods.payment (id INT, amount DECIMAL(9, 2));
        CREATE TABLE dw.total AS SELECT SUM(amount) AS {mark} FROM ods.payment WHERE id > 0;""")
    client.command("import", files / "load.sql", "--system", "scripts")


def sheet(client: Client, files: Path, mark: str) -> None:
    (files / "terms.csv").write_text(f"Glossary,Term,Definition\nLogistics,Parcel,{mark}\n")
    client.command("import", files / "terms.csv")


def archive(client: Client, files: Path, mark: str) -> None:
    guid = str(uuid.uuid5(uuid.NAMESPACE_URL, "by_archive"))
    with ZipFile(files / "export.zip", "w") as export:
        export.writestr("atlas-export-order.json", json.dumps([guid]))
        entity = atlas_entity("ledger", "by_archive", mark) | {"guid": guid}
        export.writestr(f"{guid}.json", json.dumps({"entity": entity}))
    client.command("import", files / "export.zip")


def crawl(client: Client, files: Path, mark: str) -> None:
    with closing(sqlite3.connect(files / "crm.db")) as database:
        database.execute(f"ALTER TABLE customer ADD COLUMN {mark} TEXT")
    client.change(f'sourceRun(id: "{client.ask("{ sources { id } }")["sources"][0]["id"]}")')

    def state() -> str:
        return str(client.ask("{ sources { runs { state } } }")["sources"][0]["runs"][0]["state"])

    wait_for("the crawl", lambda: state() not in ("WAITING", "RUNNING"))
    require(state() == "DONE", f"the crawl is {state()}")


def metastore(client: Client, _files: Path, mark: str) -> None:
    client.change(f"hiveTableAlter(table: {HIVE_TABLE}, definition: {hive_definition(mark)})")
    client.change(f'hivePartitionsAdd(table: {HIVE_TABLE}, partitions: [{{ values: ["{mark}"] }}])')
