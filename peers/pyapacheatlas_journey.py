"""Takes pyapacheatlas, unmodified, through all that it can do outside Purview, and checks the answers.

It signs in as admin at GAZETTEER_URL with GAZETTEER_PASSWORD.
Run it with `scripts/with-python --clients python peers/pyapacheatlas_journey.py`.
"""

import json
from functools import partial
from typing import Any

from journey import RUN, USER, each, eventually, expect, mutated, names, refused, setting, travel

# The client is not installed where the linters run.
from pyapacheatlas import auth, core  # type: ignore[import-not-found, unused-ignore]
from pyapacheatlas.core import glossary, typedef  # type: ignore[import-not-found, unused-ignore]

TIER, ADDRESS, TABLE, COLUMN, COLUMNS = (f"{RUN}_{name}" for name in ["tier", "address", "table", "column", "columns"])
SECRET, CHECKED, CARE = (f"{RUN}_{name}" for name in ["secret", "checked", "care"])

BASE = setting("GAZETTEER_URL").rstrip("/") + "/api/atlas/v2"
client = core.AtlasClient(BASE, auth.BasicAuthentication(USER, setting("GAZETTEER_PASSWORD")))
guids: dict[str, str] = {}


def qualified(name: str) -> str:
    return f"{name}@{RUN}"


def named(name: str) -> dict[str, str]:
    return {"typeName": TABLE, "qualifiedName": qualified(name)}


def read(name: str) -> Any:
    return client.get_single_entity(guids[name])["entity"]


def tags(name: str) -> list[str]:
    return each("typeName", read(name).get("classifications"))


def define_types() -> None:
    attribute = core.AtlasAttributeDef
    limited = {"applicableEntityTypes": json.dumps([TABLE]), "maxStrLength": "50"}
    care = [attribute(name, options=limited) for name in ["team", "contact"]]
    table = core.EntityTypeDef(TABLE, attributeDefs=[attribute("tier", typeName=TIER)])
    ends = typedef.ParentEndDef("columns", TABLE), typedef.ChildEndDef("table", COLUMN)
    created = client.upload_typedefs(
        enumDefs=[{"name": TIER, "category": "ENUM", "elementDefs": [{"value": "GOLD", "ordinal": 1}]}],
        structDefs=[typedef.AtlasStructDef(ADDRESS, core.TypeCategory.STRUCT, attributeDefs=[attribute("host")])],
        entityDefs=[table, core.EntityTypeDef(COLUMN)],
        relationshipDefs=[core.RelationshipTypeDef(COLUMNS, *ends, "AGGREGATION")],
        classificationDefs=[core.ClassificationTypeDef(SECRET, attributeDefs=[attribute("level", typeName="int")])],
        businessMetadataDefs=[typedef.AtlasStructDef(CARE, core.TypeCategory.BUSINESSMETADATA, attributeDefs=care)],
    )
    guids.update({found["name"]: found["guid"] for group in created.values() for found in group})
    expect("created", sorted(guids), sorted([TIER, ADDRESS, TABLE, COLUMN, COLUMNS, SECRET, CARE]))
    refused("defining again", lambda: client.upload_typedefs(table), "ATLAS-409-00-001")

    # This reads the headers, then creates one type and updates the other.
    table.addAttributeDef(attribute("rowCount", typeName="long"))
    checked = core.ClassificationTypeDef(CHECKED)
    answer = client.upload_typedefs(entityDefs=[table], classificationDefs=[checked], force_update=True)
    expect("added", each("name", answer["classificationDefs"]), [CHECKED])
    expect("updated", each("name", answer["entityDefs"][0]["attributeDefs"]), ["rowCount", "tier"])


def read_types() -> None:
    kinds = core.TypeCategory
    for name, kind in [
        (TIER, kinds.ENUM),
        (ADDRESS, kinds.STRUCT),
        (TABLE, kinds.ENTITY),
        (COLUMNS, kinds.RELATIONSHIP),
        (SECRET, kinds.CLASSIFICATION),
    ]:
        expect(f"{name} by name", client.get_typedef(kind, name=name)["guid"], guids[name])
        expect(f"{name} by GUID", client.get_typedef(kind, guid=guids[name])["name"], name)
    # With its category, the client spells the path `businessMetadatadef`, which Atlas does not know.
    expect("any type by name", client.get_typedef(name=CARE)["category"], "BUSINESS_METADATA")
    expect("any type by GUID", client.get_typedef(guid=guids[CARE])["name"], CARE)
    everything = each("name", client.get_all_typedefs()["entityDefs"])
    expect("missing types", {TABLE, COLUMN, "hive_table"} - set(everything), set())
    refused("an unknown type", lambda: client.get_typedef(name=f"{RUN}_nothing"), "ATLAS-404-00-001")


def create_entities() -> None:
    orders = core.AtlasEntity("orders", TABLE, qualified("orders"), "-1", attributes={"tier": "GOLD", "rowCount": 10})
    orders.addCustomAttribute(origin="till")
    # The client's own examples give placeholders as numbers too.
    totals = core.AtlasEntity("totals", TABLE, qualified("totals"), -2)
    amount = core.AtlasEntity("amount", COLUMN, qualified("amount"), "-3")
    amount.addRelationship(table=orders)
    amount.addClassification(CHECKED)
    job = core.AtlasProcess("sum", "Process", qualified("sum"), [orders], [totals], "-4")
    batch = [orders, totals, amount, job]
    answer = client.upload_entities(batch)
    created = {found.name: answer["guidAssignments"][str(found.guid)] for found in batch}
    expect("created", mutated(answer, "CREATE"), sorted(created.values()))
    guids.update(created)

    answer = client.upload_entities(core.AtlasEntity("day", COLUMN, qualified("day"), "-5"))
    [guids["day"]] = mutated(answer, "CREATE")
    spares = [core.AtlasEntity(name, TABLE, qualified(name), f"-1{name[-1]}") for name in ["spare1", "spare2"]]
    for answer in client.upload_entities(spares, batch_size=1):
        guids.update({found["attributes"]["name"]: found["guid"] for found in answer["mutatedEntities"]["CREATE"]})
    expect("created in batches", {"spare1", "spare2"} - set(guids), set())


def read_entities() -> None:
    orders, both = read("orders"), ["orders", "totals"]
    expect("attributes", (orders["attributes"]["tier"], orders["attributes"]["rowCount"]), ("GOLD", 10))
    expect("custom attributes", orders["customAttributes"], {"origin": "till"})
    expect("columns", each("guid", orders["relationshipAttributes"]["columns"]), [guids["amount"]])
    expect("tags given at creation", tags("amount"), [CHECKED])
    expect("by GUIDs", names(client.get_entity([guids[name] for name in both])["entities"]), both)
    several = client.get_entity(qualifiedName=[qualified(name) for name in both], typeName=TABLE, minExtInfo=True)
    expect("by names", names(several["entities"]), both)
    expect("by an unknown name", names(client.get_entity(**named("nothing")).get("entities")), [])
    bare = client.get_single_entity(guids["orders"], ignoreRelationships=True)["entity"]
    expect("ignored relationships", bare.get("relationshipAttributes") or {}, {})
    expect("header", client.get_entity_header(guids["orders"])["displayText"], "orders")


def update_entities() -> None:
    orders = [guids["orders"]]
    owned = core.AtlasEntity("orders", TABLE, qualified("orders"), "-1", attributes={"owner": "ana"})
    expect("updated", mutated(client.upload_entities(owned), "UPDATE"), orders)
    expect("updated to the same", mutated(client.upload_entities(owned), "UPDATE"), [])
    answer = client.partial_update_entity(guids["orders"], attributes={"description": "Sales"})
    expect("one attribute", mutated(answer, "PARTIAL_UPDATE"), orders)
    # This sends the whole entity back as it was read.
    answer = client.partial_update_entity(**named("orders"), attributes={"rowCount": 11})
    expect("some attributes", mutated(answer, "PARTIAL_UPDATE"), orders)
    stored = read("orders")["attributes"]
    merged = [stored[name] for name in ["owner", "description", "rowCount", "tier"]]
    expect("merged attributes", merged, ["ana", "Sales", 11, "GOLD"])


def classify() -> None:
    orders = guids["orders"]

    def secret(level: int) -> Any:
        return core.AtlasClassification(SECRET, propagate=True, attributes={"level": level})

    client.classify_entity(orders, secret(1))
    refused("tagging twice", lambda: client.classify_entity(orders, secret(1)), "ATLAS-400-00-01A")
    answer = client.classify_entity(orders, [secret(2), core.AtlasClassification(CHECKED)], force_update=True)
    expect("added and updated", (answer["adds"], answer["updates"]), ([CHECKED], [SECRET]))
    expect("level", client.get_entity_classification(orders, SECRET)["attributes"], {"level": 2})
    expect("listed", each("typeName", client.get_entity_classifications(orders)["list"]), [CHECKED, SECRET])
    eventually("tags downstream", lambda: tags("totals"), [SECRET])
    client.declassify_entity(orders, SECRET)
    eventually("tags downstream after removal", lambda: tags("totals"), [])
    # An entity with no tags must still answer with a list.
    answer = client.classify_entity(guids["day"], core.AtlasClassification(CHECKED), force_update=True)
    expect("a first tag", answer["adds"], [CHECKED])
    client.classify_bulk_entities([guids["spare1"], guids["spare2"]], core.AtlasClassification(CHECKED))
    expect("tagged in bulk", [tags("spare1"), tags("spare2")], [[CHECKED]] * 2)


def label() -> None:
    def labels() -> list[str]:
        return sorted(read("orders").get("labels") or [])

    for target in [{"guid": guids["orders"]}, named("orders")]:
        client.update_entity_labels(["core", "daily"], force_update=True, **target)
        expect(f"set on {target}", labels(), ["core", "daily"])
        client.update_entity_labels(["eu"], **target)
        client.delete_entity_labels(["daily"], **target)
        expect(f"added and removed on {target}", labels(), ["core", "eu"])


def set_business_metadata() -> None:
    orders = guids["orders"]

    def care() -> object:
        return (read("orders").get("businessAttributes") or {}).get(CARE) or {}

    client.update_businessMetadata(orders, {CARE: {"team": "sales"}})
    client.update_businessMetadata(orders, {CARE: {"contact": "ana"}})
    expect("merged", care(), {"team": "sales", "contact": "ana"})
    client.update_businessMetadata(orders, {CARE: {"contact": "bo"}}, force_update=True)
    expect("overwritten", care(), {"contact": "bo"})
    client.delete_businessMetadata(orders, {CARE: {"contact": ""}})
    expect("removed", care(), {})


def relate() -> None:
    table = {"typeName": TABLE, "uniqueAttributes": {"qualifiedName": qualified("totals")}}
    wanted = {"typeName": COLUMNS, "guid": -100, "attributes": {}, "end1": table, "end2": {"guid": guids["day"]}}
    link = client.upload_relationship(wanted)
    expect("ends", (link["end1"]["guid"], link["end2"]["guid"]), (guids["totals"], guids["day"]))
    refused("linking twice", lambda: client.upload_relationship(wanted), "ATLAS-409-00-004")
    expect("its far end", read("day")["relationshipAttributes"]["table"]["relationshipGuid"], link["guid"])
    expect("status", client.get_relationship(link["guid"])["relationship"]["status"], "ACTIVE")
    client.delete_relationship(link["guid"])
    expect("status after deletion", client.get_relationship(link["guid"])["relationship"]["status"], "DELETED")


def follow_lineage() -> None:
    flow = sorted([(guids["orders"], guids["sum"]), (guids["sum"], guids["totals"])])
    for name, direction, wanted in [("orders", "BOTH", flow), ("totals", "INPUT", flow), ("totals", "OUTPUT", [])]:
        edges = client.get_entity_lineage(guids[name], direction=direction)["relations"]
        expect(f"{direction} of {name}", sorted((edge["fromEntityId"], edge["toEntityId"]) for edge in edges), wanted)


def use_glossary() -> None:
    words = client.glossary
    # The client has no method that creates or deletes a glossary.
    book = client._post_http(f"{BASE}/glossary", json={"name": RUN}).body["guid"]

    def term(name: str, **more: object) -> Any:
        return glossary.AtlasGlossaryTerm(name=name, qualifiedName=qualified(name), glossaryGuid=book, **more)

    revenue = words.upload_term(term("Revenue"))["guid"]
    others = words.upload_terms([term("Refund"), term("Turnover", synonyms=[{"termGuid": revenue}])])
    expect("terms in bulk", each("qualifiedName", others), [qualified("Refund"), qualified("Turnover")])
    refused("a second", lambda: words.upload_term(term("Revenue")), "ATLAS-409-00-009")
    stored = words.get_term(revenue)
    expect("synonyms", each("displayText", stored["synonyms"]), ["Turnover"])
    words.upload_term({**stored, "abbreviation": "REV"}, force_update=True, termGuid=revenue)
    expect("by name", words.get_term(name="Revenue", glossary_name=RUN)["abbreviation"], "REV")
    terms = ["Refund", "Revenue", "Turnover"]
    expect("listed", book in each("guid", words.get_glossaries()), True)
    expect("its terms", each("displayText", words.get_glossary(guid=book)["terms"]), terms)
    expect("detailed", each("name", words.get_glossary(RUN, detailed=True)["termInfo"].values()), terms)

    words.assignTerm([{"guid": guids["orders"]}, {"guid": guids["totals"]}], termName="Revenue", glossary_name=RUN)
    assigned = words.get_termAssignedEntities(revenue)
    expect("assigned", each("guid", assigned), sorted([guids["orders"], guids["totals"]]))
    refused("a term in use", lambda: words.delete_term(revenue), "ATLAS-400-00-084")
    words.delete_assignedTerm([read("orders")], revenue)
    assigned = words.get_termAssignedEntities(revenue)
    expect("still assigned", each("guid", assigned), [guids["totals"]])
    words.delete_assignedTerm(assigned, revenue)
    words.delete_term(revenue)
    refused("a deleted term", lambda: words.get_term(revenue), "ATLAS-404-00-005")
    client._delete_http(f"{BASE}/glossary/{book}")


def delete_and_purge() -> None:
    expect("by name", mutated(client.delete_entity(**named("spare1")), "DELETE"), [guids["spare1"]])
    expect("by GUID", mutated(client.delete_entity(guids["spare2"]), "DELETE"), [guids["spare2"]])
    expect("still readable", read("spare1")["status"], "DELETED")
    rest = sorted(guids[name] for name in ["sum", "orders", "totals", "amount", "day"])
    expect("in bulk", mutated(client.delete_entity(rest), "DELETE"), rest)
    refused("a type in use", lambda: client.delete_type(TABLE), "ATLAS-409-00-00")
    # The client has no method that purges, and types cannot go before their entities do.
    everything = sorted([*rest, guids["spare1"], guids["spare2"]])
    answer = client._put_http(BASE.removesuffix("/v2") + "/admin/purge", json=everything).body
    expect("purged", mutated(answer, "PURGE"), everything)


def delete_types() -> None:
    for name in [COLUMNS, CARE]:
        client.delete_type(name)
    client.delete_typedefs(
        entityDefs=[core.EntityTypeDef(name) for name in [TABLE, COLUMN]],
        classificationDefs=[core.ClassificationTypeDef(name) for name in [SECRET, CHECKED]],
    )
    client.delete_typedefs(enumDefs=[{"name": TIER}], structDefs=[{"name": ADDRESS}])
    for name in [COLUMNS, CARE, TABLE, SECRET, TIER]:
        refused(f"the deleted {name}", partial(client.get_typedef, name=name), "ATLAS-404-00-001")


STEPS = [
    define_types,
    read_types,
    create_entities,
    read_entities,
    update_entities,
    classify,
    label,
    set_business_metadata,
    relate,
    follow_lineage,
    use_glossary,
    delete_and_purge,
    delete_types,
]

if __name__ == "__main__":
    travel(STEPS)
