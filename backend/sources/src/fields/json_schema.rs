//! JSON Schema, of any draft.

use std::collections::HashMap;

use gazetteer_model::Fault;

use super::ordered::Ordered;
use super::{Allowance, LEVELS, Typed, merge};
use crate::Column;

struct Reader<'a> {
    others: &'a HashMap<String, Ordered>,
    allowance: Allowance,
}

/// `others` are the documents that it may refer to, by name. Nothing else is fetched.
pub(crate) fn read(schema: &Ordered, others: &HashMap<String, Ordered>) -> Result<Typed, Fault> {
    Reader { others, allowance: Allowance::default() }.typed(schema, schema, &[])
}

impl Reader<'_> {
    /// `open` are the parts that it lies in. One that refers to itself is not opened again.
    fn typed(&self, schema: &Ordered, document: &Ordered, open: &[&Ordered]) -> Result<Typed, Fault> {
        self.allowance.spend()?;
        if open.len() > 3 * LEVELS || open.iter().any(|outer| std::ptr::eq(*outer, schema)) {
            return Ok(Typed::plain("object"));
        }
        let open = &[open, &[schema]].concat();
        let each = |key| {
            schema.get(key).items().iter().map(|inner| self.typed(inner, document, open)).collect::<Result<Vec<_>, _>>()
        };
        if let Some(reference) = schema.get("$ref").text() {
            let (name, pointer) = reference.split_once('#').unwrap_or((reference, ""));
            let Some(document) = name.is_empty().then_some(document).or(self.others.get(name)) else {
                return Ok(Typed::plain(reference));
            };
            let steps = pointer.split('/').skip(1).map(|step| step.replace("~1", "/").replace("~0", "~"));
            return self.typed(steps.fold(document, |part, step| part.get(&step)), document, open);
        }
        let mut fields = self.properties(schema, document, open)?;
        each("allOf")?.into_iter().for_each(|part| merge(&mut fields, part.fields));
        let mut members = Vec::from_iter(each("oneOf")?.into_iter().chain(each("anyOf")?));
        let stated = schema.get("type");
        for name in stated.items().iter().chain([stated]).filter_map(Ordered::text) {
            members.push(match (name, schema.get("format").text()) {
                ("array", _) => self.typed(schema.get("items"), document, open)?.in_array(),
                ("string", Some(format)) => Typed::plain(format!("string({format})")),
                _ => Typed::plain(name),
            });
        }
        members.extend(members.is_empty().then(|| Typed::plain(if fields.is_empty() { "any" } else { "object" })));
        let union = Typed::union(members);
        merge(&mut fields, union.fields);
        Ok(Typed { fields, ..union })
    }

    fn properties(&self, schema: &Ordered, document: &Ordered, open: &[&Ordered]) -> Result<Vec<Column>, Fault> {
        let Ordered::Object(properties) = schema.get("properties") else { return Ok(Vec::new()) };
        let column = |(name, inner): (&String, &Ordered)| {
            let mut typed = self.typed(inner, document, open)?;
            typed.nullable |= !schema.get("required").items().iter().any(|one| one.text() == Some(name));
            Ok(typed.column(name, inner.get("description").text()))
        };
        properties.iter().map(column).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fields::outline;

    #[test]
    fn properties_keep_their_order_and_references_are_followed_once() {
        let parsed = |text| serde_json::from_str::<Ordered>(text).unwrap();
        let others =
            [("place.json".to_owned(), parsed(r#"{ "properties": { "city": { "type": "string" } } }"#))].into();
        let schema = parsed(
            r##"{ "type": "object", "required": ["id", "at"], "$defs": { "n": { "type": "number" } }, "properties": {
                "id": { "$ref": "#/$defs/n" },
                "at": { "type": ["string", "null"], "format": "date-time" },
                "stops": { "type": "array", "items": { "$ref": "place.json" } },
                "parent": { "oneOf": [{ "type": "null" }, { "$ref": "#" }] } } }"##,
        );
        assert_eq!(
            outline(&read(&schema, &others).unwrap().fields),
            "id number, at? string(date-time), stops? array<object> (city? string), parent? object"
        );
    }
}
