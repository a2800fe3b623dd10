//! What an entity's aspects come to.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::{OF_FIELD, urn};
use crate::feed::{
    Column, ColumnFlow, Facts, Fate, Kind, Lineage, Marks, Name, Statement, as_properties, entries, items, owned, text,
};

pub(super) const MODELLED: &str = "status ownership globalTags glossaryTerms domains deprecation datasetProperties
    editableDatasetProperties schemaMetadata editableSchemaMetadata upstreamLineage viewProperties dataJobInfo
    dataJobInputOutput dataFlowInfo chartInfo dashboardInfo corpUserInfo corpGroupInfo domainProperties
    glossaryTermInfo glossaryNodeInfo glossaryRelatedTerms";

/// The aspects that hold a name and a description. People's edits come first, and so win.
const PROPERTIES: &str = "editableDatasetProperties editableDataJobProperties editableDataFlowProperties
    editableChartProperties editableDashboardProperties datasetProperties dataJobInfo dataFlowInfo chartInfo dashboardInfo
    mlModelProperties corpUserInfo corpGroupInfo domainProperties glossaryTermInfo glossaryNodeInfo";

/// The items are URNs, or hold one under `key`.
fn names(list: &Value, key: &str, fits: impl Fn(Kind) -> bool) -> Vec<Name> {
    let urns = items(list).chain([list]).filter_map(|item| text(item).or(text(&item[key])));
    urns.filter_map(urn::name).filter(|name| fits(name.kind)).collect()
}

fn tags(aspect: &Value) -> impl Iterator<Item = String> {
    names(&aspect["tags"], "tag", |_| true).into_iter().map(|tag| tag.last().to_owned())
}

fn terms(list: &Value) -> Vec<Name> {
    names(list, "urn", |kind| kind == Kind::Term)
}

fn columns(facts: &Facts) -> Vec<Column> {
    let edits = items(&facts.get("editableSchemaMetadata")["editableSchemaFieldInfo"]);
    let path = |field: &Value| Some(urn::field_path(text(&field["fieldPath"])?)).filter(|path| !path.is_empty());
    let edits = IndexMap::<_, _>::from_iter(edits.filter_map(|edit| Some((path(edit)?, edit))));
    let schema = facts.get("schemaMetadata");
    let column = |field: &Value| {
        let path = path(field)?;
        let aspect = |name: &str| facts.get(&format!("{name}{OF_FIELD}{}", path.join(".")));
        let own = json!({
            "description": aspect("documentation")["documentations"][0]["documentation"],
            "globalTags": aspect("globalTags"),
            "glossaryTerms": aspect("glossaryTerms"),
        });
        let both = [edits.get(&path).copied().unwrap_or(&Value::Null), &own, field];
        let marks = Marks {
            description: Some(both.iter().find_map(|one| owned(&one["description"])).unwrap_or_default()),
            tags: Some(both.iter().flat_map(|one| tags(&one["globalTags"])).collect()),
            links: vec![("meanings", both.iter().flat_map(|one| terms(&one["glossaryTerms"]["terms"])).collect())],
        };
        let is_key =
            field["isPartOfKey"] == true || items(&schema["primaryKeys"]).any(|key| *key == field["fieldPath"]);
        Some(Column {
            path,
            data_type: owned(&field["nativeDataType"]),
            nullable: field["nullable"].as_bool(),
            is_key,
            marks,
        })
    };
    if !schema.is_null() {
        return items(&schema["fields"]).filter_map(column).collect();
    }
    // Another source may have given the columns.
    let with_aspects = facts.starting_with("").filter_map(|(name, _)| Some(name.split_once(OF_FIELD)?.1.to_owned()));
    let paths = IndexSet::<String>::from_iter(edits.keys().map(|path| path.join(".")).chain(with_aspects));
    paths.iter().filter_map(|path| column(&json!({ "fieldPath": path }))).collect()
}

fn flows(aspect: &Value) -> Vec<ColumnFlow> {
    let fields = |list: &Value| Vec::from_iter(items(list).filter_map(|field| urn::field(text(field)?)));
    let of_edge = |edge: &Value| {
        let expression = owned(&edge["transformOperation"]).filter(|operation| operation != "NONE");
        let upstreams = fields(&edge["upstreams"]);
        let flow = |output| ColumnFlow {
            output,
            direct: upstreams.clone(),
            indirect: Vec::new(),
            expression: expression.clone(),
        };
        Vec::from_iter(fields(&edge["downstreams"]).into_iter().map(flow))
    };
    items(&aspect["fineGrainedLineages"]).flat_map(of_edge).collect()
}

fn lineage(name: &Name, facts: &Facts) -> Option<Lineage> {
    let (aspect, inputs, outputs): (_, &[_], &[_]) = match name.kind {
        Kind::Job => {
            ("dataJobInputOutput", &["inputDatasets", "inputDatasetEdges"], &["outputDatasets", "outputDatasetEdges"])
        }
        Kind::Chart => ("chartInfo", &["inputs", "inputEdges"], &[]),
        Kind::Dashboard => ("dashboardInfo", &["charts", "chartEdges", "datasets", "datasetEdges"], &[]),
        Kind::Model => ("mlModelTrainingData", &["trainingData"], &[]),
        kind if kind.is_data_set() => ("upstreamLineage", &["upstreams"], &[]),
        _ => return None,
    };
    let aspect = Some(facts.get(aspect)).filter(|aspect| !aspect.is_null()).unwrap_or(facts.get("trainingData"));
    let data_sets = |lists: &[&str]| {
        let each = lists.iter().flat_map(|list| items(&aspect[list]));
        let urns = each.filter_map(|item| {
            [item, &item["dataset"], &item["destinationUrn"], &item["string"]].into_iter().find_map(text)
        });
        Vec::from_iter(urns.filter_map(urn::name).filter(|name| name.kind.is_data_set()))
    };
    // A table and its dbt twin each have their own upstreams.
    let tool = if name.subject.contains("dataPlatform:dbt,") { "datahub-dbt" } else { "datahub" };
    let view = facts.get("viewProperties");
    Some(Lineage {
        tool: tool.into(),
        code: owned(&view["formattedViewLogic"]).or_else(|| owned(&view["viewLogic"])),
        inputs: data_sets(inputs),
        outputs: data_sets(outputs),
        columns: flows(aspect),
        ..Lineage::default()
    })
}

fn links(kind: Kind, facts: &Facts) -> Vec<(&'static str, Vec<Name>)> {
    let owners = names(&facts.get("ownership")["owners"], "owner", |kind| matches!(kind, Kind::Person | Kind::Team));
    let first = |mut names: Vec<Name>| names.drain(..).take(1).collect();
    let node = |aspect: &str| names(&facts.get(aspect)["parentNode"], "", |kind| kind == Kind::Category);
    let domain = |list: &Value| first(names(list, "", |kind| kind == Kind::Domain));
    let related = |list: &str| terms(&facts.get("glossaryRelatedTerms")[list]);
    match kind {
        Kind::Category => vec![("parentCategory", node("glossaryNodeInfo"))],
        Kind::Term => {
            let mut links = vec![
                ("categories", node("glossaryTermInfo")),
                ("steward", first(owners)),
                ("isA", related("isRelatedTerms")),
                ("validValues", related("values")),
            ];
            // It is the same link from either end, so a term that lists none must not end the others'.
            links.extend(
                Some(("seeAlso", [related("hasRelatedTerms"), related("relatedTerms")].concat()))
                    .filter(|(_, terms)| !terms.is_empty()),
            );
            links
        }
        Kind::Domain => {
            vec![("owners", owners), ("parentDomain", domain(&facts.get("domainProperties")["parentDomain"]))]
        }
        _ => vec![
            ("owners", owners),
            ("meanings", terms(&facts.get("glossaryTerms")["terms"])),
            ("domain", domain(&facts.get("domains")["domains"])),
        ],
    }
}

pub(super) fn of(subject: &str, facts: &Facts) -> Option<Statement> {
    let properties =
        Vec::from_iter(PROPERTIES.split_whitespace().map(|name| facts.get(name)).filter(|aspect| !aspect.is_null()));
    let first = |keys: &[&str]| properties.iter().find_map(|aspect| keys.iter().find_map(|key| owned(&aspect[key])));
    let custom = &facts.get("datasetProperties")["customProperties"];
    let name = urn::name_on(subject, text(&custom["manifest_adapter"]))?;
    let mut statement = Statement {
        fate: if facts.is_gone() { Fate::Withdrawn } else { Fate::Stands },
        marks: Marks {
            description: Some(first(&["description", "definition"]).unwrap_or_default()),
            tags: Some(tags(facts.get("globalTags")).collect()),
            links: links(name.kind, facts),
        },
        columns: columns(facts),
        has_all_columns: !facts.get("schemaMetadata").is_null(),
        lineage: lineage(&name, facts),
        ..Statement::new(name)
    };
    let deprecation = facts.get("deprecation");
    statement.deprecation =
        Some((deprecation["deprecated"] == true).then(|| owned(&deprecation["note"]).unwrap_or_default()));
    statement.set("url", first(&["externalUrl", "chartUrl", "dashboardUrl"]));
    statement.set("email", first(&["email"]));
    let all_custom = as_properties(properties.iter().flat_map(|aspect| entries(&aspect["customProperties"])));
    statement.set("additionalAttributes", all_custom.clone());
    statement.set("parameters", all_custom);
    match statement.name.kind {
        Kind::Table => {
            let is_view = items(&facts.get("subTypes")["typeNames"])
                .filter_map(text)
                .any(|name| name.eq_ignore_ascii_case("view"));
            let table_type = match text(&custom["materialization"]) {
                Some("ephemeral") => Some("EPHEMERAL"),
                other => (is_view || other == Some("view")).then_some("VIEW"),
            };
            statement.set("tableType", table_type);
            statement.set("definition", owned(&facts.get("viewProperties")["viewLogic"]).filter(|_| is_view));
            statement.set("rowCount", facts.get("datasetProfile")["rowCount"].as_i64());
        }
        Kind::Topic | Kind::File => {}
        Kind::Job | Kind::Pipeline => statement.set("displayName", first(&["name"])),
        Kind::Person => {
            statement.values.extend(first(&["displayName", "fullName"]).map(|name| ("name".into(), name.into())))
        }
        _ => statement.values.extend(first(&["displayName", "name", "title"]).map(|name| ("name".into(), name.into()))),
    }
    Some(statement)
}
