//! The link types that relationships and reference attributes make.

use gazetteer_model::DefineMode;
use gazetteer_model::types::{TypeSystem, Way};
use serde_json::json;

use crate::support::*;

#[track_caller]
fn only_way(system: &TypeSystem, holder: &str, end: &str) -> Way {
    let ways = &named(system, holder).end(end).unwrap().ways;
    assert_eq!(ways.len(), 1, "{holder}.{end}");
    ways[0]
}

#[test]
fn a_reference_and_its_inverse_are_one_link_whichever_names_the_other() {
    for (of_books, of_shelf) in [(None, Some("books")), (Some("shelf"), None), (Some("shelf"), Some("books"))] {
        let mut set = [
            entity("Shelf", &[], &[flagged("books", "array<Book>", json!({"owned": true, "inverse": of_books}))]),
            entity("Book", &[], &[flagged("shelf", "Shelf", json!({"required": true, "inverse": of_shelf}))]),
        ];
        for _ in 0..2 {
            set.reverse();
            let system = system_of(&set);
            let (down, up) = (only_way(&system, "Shelf", "books"), only_way(&system, "Book", "shelf"));
            assert_eq!(down.back(), up);
            assert_eq!([down, up].map(|way| system.owns(way)), [true, false]);
            assert_eq!([down, up].map(|way| system.near_end(way).many), [true, false]);
            assert_eq!(system.link_type(down.link_type).ordered, down.side);
            let book = named(&system, "Book");
            assert!(book.ends["shelf"].required && book.attributes.is_empty());
            assert_eq!(book.presentation.parent, [up]);
        }
    }
}

#[test]
fn a_reference_may_be_its_own_inverse() {
    let system = system_of(&[entity("Person", &[], &[flagged("spouse", "Person", json!({"inverse": "spouse"}))])]);
    let ways = &named(&system, "Person").ends["spouse"].ways;
    assert_eq!(*ways, [ways[0], ways[0].back()]);
}

#[test]
fn an_inverse_must_lead_back() {
    let found = messages(create(&[
        entity("Shelf", &[], &[plain("books", "array<Asset>")]),
        entity("Book", &[], &[flagged("shelf", "Shelf", json!({"inverse": "books"}))]),
    ]));
    assert_eq!(found, ["Book.shelf: its inverse, Shelf.books, must be a reference back to Book"]);
}

#[test]
fn a_reference_with_no_inverse_is_reached_backwards_by_its_full_name() {
    let system = system_of(&[entity("Note", &[], &[plain("about", "DataSet")])]);
    let about = only_way(&system, "Note", "about");
    assert_eq!(only_way(&system, "hive_table", "Note.about"), about.back());
    assert!(!system.owns(about) && system.near_end(about.back()).many);
}

#[test]
fn soft_and_nested_references_are_values() {
    let attributes = [flagged("soft", "Asset", json!({"soft": true})), plain("byName", "map<string,Asset>")];
    let system = system_of(&[entity("Note", &[], &attributes), structure("Pin", &[plain("on", "Asset")])]);
    assert_eq!(Vec::from_iter(named(&system, "Note").attributes.keys()), ["soft", "byName"]);
    assert_eq!(Vec::from_iter(named(&system, "Pin").attributes.keys()), ["on"]);
    assert!(named(&system, "Note").ends.is_empty());
}

#[test]
fn only_the_container_of_a_composition_owns() {
    let system = TypeSystem::built_in();
    let (columns, tables) = (only_way(&system, "hive_table", "columns"), only_way(&system, "hive_db", "tables"));
    assert_eq!([columns, columns.back(), tables].map(|way| system.owns(way)), [true, false, false]);
    assert_eq!(system.link_type(tables.link_type).ordered, tables.side);
}

#[test]
fn a_relationship_takes_over_an_attribute_and_old_links_are_still_read() {
    let before = system_of(&[entity("Shelf", &[], &[plain("books", "array<Book>")]), entity("Book", &[], &[])]);
    let ends = [end("Shelf", "books", "set", true), end("Book", "shelf", "single", false)];
    let added = [relationship("holds", "aggregation", ends)];
    let after = change(&before, DefineMode::Create, &added, &["Shelf", "Book"]).unwrap().system;
    let expected = [only_way(&after, "Book", "shelf").back(), only_way(&before, "Shelf", "books")];
    assert_eq!(named(&after, "Shelf").ends["books"].ways, expected);
}

#[test]
fn reordering_attributes_keeps_their_link_types() {
    let before = system_of(&[entity("Note", &[], &[plain("a", "Asset"), plain("b", "Asset")])]);
    let reordered = [entity("Note", &[], &[plain("c", "Asset"), plain("b", "Asset"), plain("a", "Asset")])];
    let after = change(&before, DefineMode::Update, &reordered, &["Note"]).unwrap().system;
    for name in ["a", "b"] {
        assert_eq!(only_way(&after, "Note", name), only_way(&before, "Note", name));
    }
}
