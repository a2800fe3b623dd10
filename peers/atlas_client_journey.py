"""Takes Atlas's official Python client, unmodified, through all that it can do, and checks the answers.

It signs in as admin at GAZETTEER_URL with GAZETTEER_PASSWORD.
Run it with `scripts/with-python --clients python peers/atlas_client_journey.py`.
"""

import json
from functools import partial
from typing import Any

# The client is not installed where the linters run.
from apache_atlas import utils  # type: ignore[import-not-found, unused-ignore]
from apache_atlas.client.base_client import AtlasClient  # type: ignore[import-not-found, unused-ignore]
from apache_atlas.model import discovery, glossary, instance, misc, relationship, typedef  # type: ignore[import-not-found, unused-ignore]
from journey import RUN, USER, each, eventually, expect, mutated, names, refused, setting, travel

TIER, ADDRESS, TABLE, COPY = (f"{RUN}_{name}" for name in ["tier", "address", "table", "copy"])
SECRET, CHECKED, CARE = (f"{RUN}_{name}" for name in ["secret", "checked", "care"])
TABLES = ["orders", "returns", "totals"]

client = AtlasClient(setting("GAZETTEER_URL"), (USER, setting("GAZETTEER_PASSWORD")))
guids: dict[str, str] = {}


def send(route: Any, body: object, query: dict[str, str] | None = None, **path: str) -> Any:
    """Calls a route that the client declares, but whose method loses the body or the answer, or fails."""
    return client.call_api(route.format_path(path), None if route.expected_status == 204 else object, query, body)


def unique(name: str) -> dict[str, str]:
    return {"qualifiedName": f"{name}@{RUN}"}


def by_name(name: str) -> dict[str, str]:
    return {"attr:qualifiedName": f"{name}@{RUN}"}


def attribute(name: str, type_name: str, **more: object) -> dict[str, object]:
    return {"name": name, "typeName": type_name, "isOptional": True, "cardinality": "SINGLE", **more}


def entity(type_name: str, name: str, **attributes: object) -> Any:
    return instance.AtlasEntity({"typeName": type_name, "attributes": {**unique(name), "name": name, **attributes}})


def one(written: Any) -> Any:
    return instance.AtlasEntityWithExtInfo({"entity": written})


def reference(written: Any) -> Any:
    return instance.AtlasRelatedObjectId({"guid": written.guid})


def tag(type_name: str, propagate: bool = False, **attributes: object) -> Any:
    return instance.AtlasClassification({"typeName": type_name, "attributes": attributes, "propagate": propagate})


def read(name: str) -> Any:
    return client.entity.get_entity_by_guid(guids[name]).entity


def tags(name: str) -> list[str]:
    return each("typeName", read(name).classifications)


def define_types() -> None:
    limited = {"applicableEntityTypes": json.dumps([TABLE]), "maxStrLength": "50"}
    tiers = [{"value": "GOLD", "ordinal": 1}, {"value": "SILVER", "ordinal": 2}]
    columns = [attribute("tier", TIER), attribute("address", ADDRESS), attribute("rowCount", "long")]
    copy = {
        "name": COPY,
        "relationshipCategory": "ASSOCIATION",
        "propagateTags": "NONE",
        "attributeDefs": [attribute("reason", "string")],
        "endDef1": {"type": TABLE, "name": "copies", "cardinality": "SET"},
        "endDef2": {"type": TABLE, "name": "original", "cardinality": "SINGLE"},
    }
    care = [attribute(name, "string", options=limited) for name in ["team", "contact"]]
    definitions = {
        "enumDefs": [{"name": TIER, "elementDefs": tiers}],
        "structDefs": [{"name": ADDRESS, "attributeDefs": [attribute("host", "string")]}],
        "classificationDefs": [{"name": SECRET, "attributeDefs": [attribute("level", "int")]}, {"name": CHECKED}],
        "entityDefs": [{"name": TABLE, "superTypes": ["DataSet"], "serviceType": RUN, "attributeDefs": columns}],
        "relationshipDefs": [copy],
        "businessMetadataDefs": [{"name": CARE, "attributeDefs": care}],
    }
    # Not coerced to the client's classes: they send null for each field left out, and Atlas 2.1 then fails.
    wanted = typedef.AtlasTypesDef(definitions)
    created = client.typedef.create_atlas_typedefs(wanted)
    for group in definitions:
        expect(f"created {group}", each("name", created[group]), each("name", wanted[group]))
        guids.update({found.name: found.guid for found in created[group]})
    refused("defining again", lambda: client.typedef.create_atlas_typedefs(wanted), "ATLAS-409-00-001")

    table = client.typedef.get_entitydef_by_name(TABLE)
    table.attributeDefs.append(attribute("region", "string", isIndexable=True))
    updated = client.typedef.update_atlas_typedefs(typedef.AtlasTypesDef({"entityDefs": [table]}))
    expect("attributes", each("name", updated.entityDefs[0].attributeDefs), ["address", "region", "rowCount", "tier"])


def read_types() -> None:
    types = client.typedef
    expect("enum", each("value", types.get_enumdef_by_name(TIER).elementDefs), ["GOLD", "SILVER"])
    for name, named, identified in [
        (SECRET, types.get_classificationdef_by_name, types.get_Classificationdef_by_guid),
        (TABLE, types.get_entitydef_by_name, types.get_entitydef_by_guid),
        (COPY, types.get_relationshipdef_by_name, types.get_relationshipdef_by_guid),
        (CARE, types.get_businessmetadatadef_by_name, types.get_businessmetadatadef_by_guid),
    ]:
        expect(f"{name} by name", named(name).guid, guids[name])
        expect(f"{name} by GUID", identified(guids[name]).name, name)
    # The client's own methods ask for these as entity types.
    for name, kind in [(TIER, "enumdef"), (ADDRESS, "structdef")]:
        for template in [types.GET_BY_NAME_TEMPLATE, types.GET_BY_GUID_TEMPLATE]:
            route = utils.API(template, utils.HTTPMethod.GET, 200)
            expect(template, send(route, None, path_type=kind, name=name, guid=guids[name])["name"], name)
    table = types.get_entitydef_by_name(TABLE)
    expect(
        "ends", {"copies", "original", "inputToProcesses"} - set(each("name", table.relationshipAttributeDefs)), set()
    )
    expect("business attributes", each("name", table.businessAttributeDefs[CARE]), ["contact", "team"])
    expect("a known name", types.type_with_name_exists(TABLE), True)
    expect("a known GUID", types.type_with_guid_exists(guids[TABLE]), True)
    expect("an unknown name", types.type_with_name_exists(f"{RUN}_nothing"), False)
    ours = misc.SearchFilter()
    ours.params = {"servicetype": RUN}
    expect("filtered types", each("name", types.get_all_typedefs(ours).entityDefs), [TABLE])
    expect("filtered headers", each("category", types.get_all_typedef_headers(ours)), ["ENTITY"])
    everything = each("name", types.get_all_typedefs(misc.SearchFilter()).entityDefs)
    expect("missing types", {TABLE, "hive_table", "aws_s3_v2_bucket"} - set(everything), set())


def create_entities() -> None:
    address = {"typeName": ADDRESS, "attributes": {"host": "shop.example"}}
    orders = entity(TABLE, "orders", tier="GOLD", rowCount=10, address=address, description=f"sales {RUN}text")
    answer = client.entity.create_entity(one(orders))
    guids["orders"] = answer.get_assigned_guid(orders.guid)
    expect("created", mutated(answer, "CREATE"), [guids["orders"]])

    returns, totals = entity(TABLE, "returns", rowCount=20), entity(TABLE, "totals", rowCount=30)
    job = entity("Process", "sum")
    source = instance.AtlasRelatedObjectId({"typeName": TABLE, "uniqueAttributes": unique("orders")})
    job.relationshipAttributes = {"inputs": [source], "outputs": [reference(totals)]}
    database, table = entity("hive_db", "shop", clusterName=RUN), entity("hive_table", "carts")
    columns = [entity("hive_column", name, type="int") for name in ["cart", "item"]]
    table.relationshipAttributes = {"db": reference(database), "columns": [reference(found) for found in columns]}
    batch = instance.AtlasEntitiesWithExtInfo({"entities": [returns, totals, job, database, table]})
    for column in columns:
        column.relationshipAttributes = {"table": reference(table)}
        batch.add_referenced_entity(column)
    answer = client.entity.create_entities(batch)
    created = {found.attributes["name"]: answer.get_assigned_guid(found.guid) for found in batch.entities + columns}
    expect("created in bulk", mutated(answer, "CREATE"), sorted(created.values()))
    guids.update(created)
    nameless = instance.AtlasEntity({"typeName": TABLE, "attributes": unique("nameless")})
    refused("an entity with no name", lambda: client.entity.create_entity(one(nameless)), "ATLAS-404-00-007")


def read_entities() -> None:
    orders = read("orders")
    expect("status and author", (orders.status, orders.createdBy), ("ACTIVE", USER))
    expect("enum and number", (orders.attributes["tier"], orders.attributes["rowCount"]), ("GOLD", 10))
    expect("struct", orders.attributes["address"]["attributes"], {"host": "shop.example"})
    expect("readers", each("guid", orders.relationshipAttributes["inputToProcesses"]), [guids["sum"]])
    carts = client.entity.get_entity_by_attribute("hive_table", unique("carts"), min_ext_info=True)
    expect("referred columns", names(carts.referredEntities.values()), ["cart", "item"])
    expect("database", carts.entity.relationshipAttributes["db"]["guid"], guids["shop"])
    bare = client.entity.get_entity_by_guid(guids["carts"], ignore_relationships=True)
    expect("ignored relationships", bare.entity.relationshipAttributes or {}, {})
    expect("by GUIDs", names(client.entity.get_entities_by_guids([guids[name] for name in TABLES]).entities), TABLES)
    several = client.entity.get_entities_by_attribute(TABLE, [unique(name) for name in TABLES])
    expect("by names", names(several.entities), TABLES)
    expect("header by GUID", client.entity.get_entity_header_by_guid(guids["orders"]).displayText, "orders")
    expect("header by name", client.entity.get_entity_header_by_attribute(TABLE, unique("orders")).guid, orders.guid)
    refused("an unknown name", lambda: client.entity.get_entity_by_attribute(TABLE, unique("no")), "ATLAS-404-00-009")


def update_entities() -> None:
    orders = [guids["orders"]]
    owned = one(entity(TABLE, "orders", owner="ana"))
    expect("updated", mutated(client.entity.update_entity(owned), "UPDATE"), orders)
    # Despite its name, this method calls the route for one entity.
    expect("updated to the same", mutated(client.entity.update_entities(owned), "UPDATE"), [])
    both = [entity(TABLE, name, owner="bo") for name in ["returns", "totals"]]
    answer = send(client.entity.UPDATE_ENTITIES, instance.AtlasEntitiesWithExtInfo({"entities": both}))
    expect("updated in bulk", mutated(answer, "UPDATE"), sorted([guids["returns"], guids["totals"]]))
    answer = client.entity.partial_update_entity_by_guid(guids["orders"], "north", "region")
    expect("one attribute", mutated(answer, "PARTIAL_UPDATE"), orders)
    part = one(instance.AtlasEntity({"typeName": TABLE, "attributes": {"rowCount": 11}}))
    answer = send(client.entity.UPDATE_ENTITY_BY_ATTRIBUTE.format_path_with_params(TABLE), part, by_name("orders"))
    expect("some attributes", mutated(answer, "PARTIAL_UPDATE"), orders)
    stored = read("orders")
    merged = [stored.attributes[name] for name in ["owner", "region", "rowCount", "tier"]]
    expect("merged attributes", merged, ["ana", "north", 11, "GOLD"])
    stored.attributes["tier"] = "SILVER"
    expect("written back as read", mutated(client.entity.update_entity(one(stored)), "UPDATE"), orders)


def classify() -> None:
    entities, orders = client.entity, guids["orders"]

    def level(name: str) -> object:
        found = send(entities.GET_FROM_CLASSIFICATION, None, entity_guid=guids[name], classification=SECRET)
        return found["attributes"]["level"]

    entities.add_classifications_by_guid(orders, [tag(SECRET, propagate=True, level=1)])
    refused("tagging twice", lambda: entities.add_classifications_by_guid(orders, [tag(SECRET)]), "ATLAS-400-00-01A")
    eventually("tags downstream", lambda: tags("totals"), [SECRET])
    expect("their source", each("entityGuid", entities.get_classifications(guids["totals"]).list), [orders])
    entities.update_classifications(orders, [tag(SECRET, propagate=True, level=2)])
    expect("level", level("orders"), 2)

    entities.add_classifications_by_type(TABLE, unique("returns"), [tag(SECRET, level=3)])
    entities.update_classifications_by_attr(TABLE, unique("returns"), [tag(SECRET, level=4)])
    expect("level by name", level("returns"), 4)
    route = entities.DELETE_CLASSIFICATION_BY_TYPE_AND_ATTRIBUTE
    send(route, None, by_name("returns"), type_name=TABLE, classification_name=SECRET)
    expect("tags after removal by name", tags("returns"), [])

    checked = ["cart", "item", "carts"]
    entities.add_classification({"classification": tag(CHECKED), "entityGuids": [guids[name] for name in checked]})
    expect("tagged in bulk", [tags(name) for name in checked], [[CHECKED]] * 3)
    entities.delete_classification(guids["cart"], CHECKED)
    entities.delete_classifications(guids["item"], [tag(CHECKED)])
    entities.remove_classification(guids["carts"], CHECKED, guids["carts"])
    expect("untagged", [tags(name) for name in checked], [[]] * 3)


def copy_classifications() -> None:
    headers = client.entity.get_entity_headers(read("orders").createTime).guidHeaderMap
    expect("lately tagged", each("typeName", headers.get(guids["orders"], {}).get("classifications")), [SECRET])
    header = client.entity.get_entity_header_by_guid(guids["returns"])
    header.classifications = [tag(CHECKED)]
    wanted = instance.AtlasEntityHeaders({"guidHeaderMap": {header.guid: header}})
    client.entity.set_classifications(wanted)
    expect("tags set in bulk", tags("returns"), [CHECKED])


def label() -> None:
    entities, orders = client.entity, guids["orders"]

    def labels() -> list[str]:
        return sorted(read("orders").labels or [])

    entities.add_labels_by_guid(orders, ["daily", "core"])
    send(entities.ADD_LABELS_BY_UNIQUE_ATTRIBUTE, ["eu"], by_name("orders"), type_name=TABLE)
    expect("added", labels(), ["core", "daily", "eu"])
    entities.remove_labels_by_guid(orders, ["daily"])
    send(entities.DELETE_LABELS_BY_UNIQUE_ATTRIBUTE, ["eu"], by_name("orders"), type_name=TABLE)
    expect("removed", labels(), ["core"])
    send(utils.API(entities.SET_LABELS.path % orders, utils.HTTPMethod.POST, 204), ["hourly"])
    expect("set", labels(), ["hourly"])
    # The client calls this route's type name `entity_guid`.
    send(entities.SET_LABELS_BY_UNIQUE_ATTRIBUTE, ["weekly"], by_name("orders"), entity_guid=TABLE)
    expect("set by name", labels(), ["weekly"])
    refused("a label with a space", lambda: entities.add_labels_by_guid(orders, ["a b"]), "ATLAS-400-00-090")


def set_business_metadata() -> None:
    entities, orders = client.entity, guids["orders"]

    def care() -> object:
        return (read("orders").businessAttributes or {}).get(CARE) or {}

    entities.add_or_update_business_attributes(orders, False, {CARE: {"team": "sales"}})
    entities.add_or_update_business_attributes_bm_name(orders, CARE, {"contact": "ana"})
    expect("merged", care(), {"team": "sales", "contact": "ana"})
    entities.remove_business_attributes_bm_name(orders, CARE, {"contact": "ana"})
    expect("one removed", care(), {"team": "sales"})
    entities.add_or_update_business_attributes(orders, True, {CARE: {"contact": "bo"}})
    expect("overwritten", care(), {"contact": "bo"})
    entities.remove_business_attributes(orders, {CARE: {"contact": "bo"}})
    expect("all removed", care(), {})


def relate() -> None:
    links = client.relationship
    ends = {"end1": {"guid": guids["orders"], "typeName": TABLE}, "end2": {"guid": guids["returns"], "typeName": TABLE}}
    wanted = relationship.AtlasRelationship({"typeName": COPY, "attributes": {"reason": "backup"}, **ends})
    link = links.create_relationship(wanted)
    expect("link", (link.status, link.end1.guid, link.end2.guid), ("ACTIVE", guids["orders"], guids["returns"]))
    refused("linking twice", lambda: links.create_relationship(wanted), "ATLAS-409-00-004")
    expect("its far end", read("returns").relationshipAttributes["original"]["relationshipGuid"], link.guid)
    link.attributes = {"reason": "audit"}
    send(links.UPDATE_RELATIONSHIP, link)
    route = links.GET_RELATIONSHIP_BY_GUID.format_path_with_params(link.guid)
    expect("updated", send(route, None)["relationship"]["attributes"], {"reason": "audit"})
    expect("extended", send(route, None, {"extendedInfo": "True"})["relationship"]["guid"], link.guid)
    links.delete_relationship_by_guid(link.guid)
    expect("deleted", send(route, None)["relationship"]["status"], "DELETED")


def follow_lineage() -> None:
    flow = sorted([(guids["orders"], guids["sum"]), (guids["sum"], guids["totals"])])
    for what, lineage in [
        ("downstream", client.lineage.get_lineage_info(guids["orders"], "OUTPUT", 3)),
        ("around the job", client.lineage.get_lineage_info(guids["sum"], "BOTH", 1)),
        ("upstream by name", client.lineage.get_lineage_info_attr(TABLE, unique("totals"), "INPUT", 3)),
    ]:
        expect(what, sorted((edge.fromEntityId, edge.toEntityId) for edge in lineage.relations), flow)
        expect(f"entities {what}", names(lineage.guidEntityMap.values()), ["orders", "sum", "totals"])
    expect("upstream of a source", client.lineage.get_lineage_info(guids["orders"], "INPUT", 3).relations, [])
    refused("a database", lambda: client.lineage.get_lineage_info(guids["shop"], "BOTH", 3), "ATLAS-404-00-011")


def write_glossary() -> None:
    words = client.glossary
    book = words.create_glossary(glossary.AtlasGlossary({"name": RUN, "shortDescription": "Shop words"}))
    guids["glossary"] = book.guid
    refused("a second", lambda: words.create_glossary(glossary.AtlasGlossary({"name": RUN})), "ATLAS-409-00-007")
    book.language = "en"
    expect("glossary updated", words.update_glossary_by_guid(book.guid, book).language, "en")
    answer = send(words.UPDATE_PARTIAL_GLOSSARY, {"usage": "Reports"}, glossary_guid=book.guid)
    expect("glossary updated in part", (answer["usage"], answer["language"]), ("Reports", "en"))

    anchor = {"anchor": {"glossaryGuid": book.guid}}
    money = words.create_glossary_category(glossary.AtlasGlossaryCategory({"name": "Money", **anchor}))
    child = glossary.AtlasGlossaryCategory({"name": "Tax", "parentCategory": {"categoryGuid": money.guid}, **anchor})
    [tax] = send(words.CREATE_GLOSSARY_CATEGORIES, [child])
    expect("child category", tax["qualifiedName"], f"Tax.Money@{RUN}")
    money = words.get_glossary_category(money.guid)
    money.longDescription = "What is paid"
    answer = send(words.UPDATE_CATEGORY_BY_GUID, money, category_guid=money.guid)
    expect("category updated", answer["longDescription"], "What is paid")
    answer = words.partial_update_category_by_guid(tax["guid"], {"shortDescription": "Dues"})
    expect("category updated in part", answer.shortDescription, "Dues")

    filed = {"name": "Revenue", "categories": [{"categoryGuid": money.guid}], **anchor}
    revenue = words.create_glossary_term(glossary.AtlasGlossaryTerm(filed))
    expect("term", revenue.qualifiedName, f"Revenue@{RUN}")
    others = [glossary.AtlasGlossaryTerm({"name": name, **anchor}) for name in ["Refund", "Turnover"]]
    guids.update(
        {found["name"]: found["guid"] for found in [money, tax, revenue, *words.create_glossary_terms(others)]}
    )
    revenue.synonyms = [{"termGuid": guids["Turnover"]}]
    answer = words.update_glossary_term_by_guid(revenue.guid, revenue)
    expect("synonyms", each("termGuid", answer.synonyms), [guids["Turnover"]])
    send(words.UPDATE_PARTIAL_TERM, {"abbreviation": "REV"}, term_guid=revenue.guid)
    expect("term updated in part", words.get_glossary_term(revenue.guid).abbreviation, "REV")
    words.assign_term_to_entities(revenue.guid, [instance.AtlasRelatedObjectId({"guid": guids["totals"]})])


def read_glossary() -> None:
    words, book, page = client.glossary, guids["glossary"], ("ASC", 10, 0)
    terms, categories = ["Refund", "Revenue", "Turnover"], ["Money", "Tax"]
    expect("listed", book in each("guid", words.get_all_glossaries()), True)
    expect("its categories", each("displayText", words.get_glossary_by_guid(book).categories), categories)
    detailed = words.get_glossary_ext_info(book)
    expect("detailed terms", each("name", detailed.termInfo.values()), terms)
    expect("detailed categories", each("name", detailed.categoryInfo.values()), categories)
    expect("terms", each("name", words.get_glossary_terms(book)), terms)
    expect("a page of terms", each("name", words.get_glossary_terms(book, "DESC", 1, 0)), ["Turnover"])
    expect("term headers", each("displayText", words.get_glossary_term_headers(book, *page)), terms)
    expect("categories", each("name", words.get_glossary_categories(book, *page)), categories)
    expect("category headers", each("displayText", words.get_glossary_category_headers(book, *page)), categories)
    expect("filed terms", each("termGuid", words.get_category_terms(guids["Money"], *page)), [guids["Revenue"]])
    related = words.get_related_terms(guids["Turnover"], *page)
    expect("related terms", each("termGuid", related.get("synonyms")), [guids["Revenue"]])
    related = words.get_related_categories(guids["Money"], *page)
    expect("related categories", each("categoryGuid", related.get("children")), [guids["Tax"]])
    expect("assigned", each("guid", words.get_entities_assigned_with_term(guids["Revenue"], *page)), [guids["totals"]])
    expect("meanings", each("guid", read("totals").relationshipAttributes["meanings"]), [guids["Revenue"]])


def finds(what: str, ask: Any, wanted: list[str]) -> None:
    eventually(what, lambda: names(ask().entities), wanted)


def search() -> None:
    find = client.discovery
    finds("by type", partial(find.basic_search, TABLE, None, None, True), TABLES)
    finds("by tag", partial(find.basic_search, TABLE, SECRET, None, True), ["orders", "totals"])
    finds("by text", partial(find.basic_search, None, None, f"{RUN}text", True), ["orders"])
    finds("sorted", partial(find.basic_search, TABLE, None, None, True, "name", "DESCENDING", 1, 0), ["totals"])
    large = {"attributeName": "rowCount", "operator": "gt", "attributeValue": "15"}
    owned = {"attributeName": "owner", "operator": "eq", "attributeValue": "bo"}
    level = {"attributeName": "level", "operator": "eq", "attributeValue": "2"}
    criteria: list[tuple[dict[str, object], list[str]]] = [
        ({"entityFilters": {"condition": "AND", "criterion": [large, owned]}}, ["returns", "totals"]),
        ({"classification": SECRET, "tagFilters": level}, ["orders", "totals"]),
        ({"termName": f"Revenue@{RUN}"}, ["totals"]),
    ]
    for given, wanted in criteria:
        parameters = discovery.SearchParameters({"typeName": TABLE, "limit": 10, **given})
        finds(f"faceted by {given}", partial(find.faceted_search, parameters), wanted)
    finds("DSL", partial(find.dsl_search, f"{TABLE} where name = 'orders'"), ["orders"])
    finds("a page of DSL", partial(find.dsl_search_with_params, f"{TABLE} orderby name", 1, 1), ["returns"])
    expect("DSL count", find.dsl_search(f"{TABLE} select count()").attributes["values"], [[3]])
    refused("bad DSL", lambda: find.dsl_search(f"{TABLE} where"), "ATLAS-400-00-059")
    finds("by prefix", partial(find.attribute_search, TABLE, "name", "ret"), ["returns"])
    columns = partial(find.relationship_search, guids["carts"], "columns", "name", "ASCENDING", True)
    finds("by relationship", columns, ["cart", "item"])


def search_text() -> None:
    find, word = client.discovery, f"{RUN}text"
    finds("quick", lambda: find.quick_search(word, TABLE, True).searchResults, ["orders"])
    parameters = discovery.QuickSearchParameters({"query": word, "typeName": TABLE, "limit": 10})
    finds("quick by POST", lambda: find.quick_search_with_param(parameters).searchResults, ["orders"])
    expect("counts are a map", isinstance(find.quick_search(word, TABLE, True).aggregationMetrics, dict), True)
    client.entity.partial_update_entity_by_guid(guids["shop"], f"{RUN}shop", "name")
    eventually("suggestions", lambda: find.get_suggestions(f"{RUN}sh", None).suggestions, [f"{RUN}shop"])

    def hits(answer: Any) -> list[str]:
        return names(hit["entity"] for hit in answer.fullTextResult or [])

    eventually("full text", lambda: hits(find.full_text_search(word)), ["orders"])
    expect("a page of full text", hits(find.full_text_search_with_params(word, 10, 0)), ["orders"])


def save_searches() -> None:
    find = client.discovery
    wanted = {
        "name": RUN,
        "ownerName": USER,
        "searchType": "BASIC",
        "searchParameters": {"typeName": TABLE, "limit": 9},
    }
    # Not the client's class, which makes up a GUID.
    saved = find.add_saved_search(wanted)
    refused("saving twice", lambda: find.add_saved_search(wanted), "ATLAS-409-00-006")
    expect("listed", saved.guid in each("guid", find.get_saved_searches(USER)), True)
    finds("run by name", partial(find.execute_saved_search_with_user_name, USER, RUN), TABLES)
    saved.searchParameters.classification = SECRET
    expect("updated", find.update_saved_search(saved).guid, saved.guid)
    expect("read", find.get_saved_search(USER, RUN).searchParameters.classification, SECRET)
    finds("run by GUID", partial(find.execute_saved_search_with_search_guid, saved.guid), ["orders", "totals"])
    find.delete_saved_search(saved.guid)
    expect("listed after deletion", saved.guid in each("guid", find.get_saved_searches(USER)), False)


def read_audit() -> None:
    events = client.entity.get_audit_events(guids["orders"], None, None, 100)
    wanted = {"ENTITY_CREATE", "ENTITY_UPDATE", "CLASSIFICATION_ADD", "CLASSIFICATION_UPDATE"}
    wanted |= {"LABEL_ADD", "LABEL_DELETE", "BUSINESS_ATTRIBUTE_UPDATE"}
    expect("missing actions", wanted - set(each("action", events)), set())
    expect("whose", {(event["entityId"], event["user"]) for event in events}, {(guids["orders"], USER)})
    expect("newest first", [event["timestamp"] for event in events], each("timestamp", events)[::-1])
    page = client.entity.get_audit_events(guids["orders"], events[1]["eventKey"], None, 2)
    expect("from a key", each("eventKey", page), each("eventKey", events[1:3]))
    created = client.entity.get_audit_events(guids["orders"], None, "ENTITY_CREATE", 100)
    expect("one action", each("action", created), ["ENTITY_CREATE"])


def read_metrics() -> None:
    eventually("entities of our type", lambda: client.admin.get_metrics().entity["entityActive"].get(TABLE), 3)
    metrics = client.admin.get_metrics()
    expect("entities are counted", metrics.general["entityCount"] >= 8, True)
    expect("tags are counted", metrics.tag["tagEntities"].get(SECRET, 0) >= 1, True)


def delete_glossary() -> None:
    words, revenue = client.glossary, guids["Revenue"]
    refused("a term in use", lambda: words.delete_glossary_term_by_guid(revenue), "ATLAS-400-00-084")
    words.disassociate_term_from_entities(revenue, words.get_entities_assigned_with_term(revenue, "ASC", 10, 0))
    words.delete_glossary_term_by_guid(revenue)
    words.delete_glossary_category_by_guid(guids["Tax"])
    left = words.get_glossary_ext_info(guids["glossary"])
    expect("terms left", each("name", left.termInfo.values()), ["Refund", "Turnover"])
    expect("categories left", each("name", left.categoryInfo.values()), ["Money"])
    words.delete_glossary_by_guid(guids["glossary"])
    refused("a deleted glossary's term", lambda: words.get_glossary_term(guids["Refund"]), "ATLAS-404-00-005")


def delete_and_purge() -> None:
    entities = client.entity

    def of(*wanted: str) -> list[str]:
        return sorted(guids[name] for name in wanted)

    entities.delete_classification(guids["orders"], SECRET)
    eventually("tags downstream", lambda: tags("totals"), [])
    answer = entities.delete_entity_by_guid(guids["carts"])
    expect("deleted with its columns", mutated(answer, "DELETE"), of("carts", "cart", "item"))
    answer = entities.delete_entity_by_attribute(TABLE, unique("returns"))
    expect("deleted by name", mutated(answer, "DELETE"), of("returns"))
    expect("still readable", read("returns").status, "DELETED")
    finds("live ones", partial(client.discovery.basic_search, TABLE, None, None, True), ["orders", "totals"])
    finds("deleted ones too", partial(client.discovery.basic_search, TABLE, None, None, False), TABLES)
    rest = of("sum", "orders", "totals", "shop")
    expect("deleted in bulk", mutated(entities.delete_entities_by_guids(rest), "DELETE"), rest)
    refused("a type in use", lambda: client.typedef.delete_type_by_name(TABLE), "ATLAS-409-00-00")
    everything = sorted(rest + of("returns", "carts", "cart", "item"))
    expect("purged", mutated(entities.purge_entities_by_guids(everything), "PURGE"), everything)
    refused("a purged entity", lambda: read("orders"), "ATLAS-404-00-005")


def delete_types() -> None:
    types = client.typedef
    for name in [COPY, CARE, TABLE, ADDRESS, TIER]:
        types.delete_type_by_name(name)
    both = [types.get_classificationdef_by_name(name) for name in [SECRET, CHECKED]]
    send(types.DELETE_TYPE_DEFS, typedef.AtlasTypesDef({"classificationDefs": both}))
    for name in [TABLE, SECRET]:
        refused(
            f"the deleted {name}",
            partial(send, types.GET_TYPEDEF_BY_NAME.format_path_with_params(name), None),
            "ATLAS-404-00-001",
        )


STEPS = [
    define_types,
    read_types,
    create_entities,
    read_entities,
    update_entities,
    classify,
    copy_classifications,
    label,
    set_business_metadata,
    relate,
    follow_lineage,
    write_glossary,
    read_glossary,
    search,
    search_text,
    save_searches,
    read_audit,
    read_metrics,
    delete_glossary,
    delete_and_purge,
    delete_types,
]

if __name__ == "__main__":
    travel(STEPS)
