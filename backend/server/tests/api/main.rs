//! Drives the real binary over HTTP, on SQLite and on PostgreSQL.

mod accounts;
mod apps;
mod archives;
mod business;
mod commands;
mod docs;
mod durability;
mod entities;
mod filters;
mod glossary;
mod governed;
mod history;
mod language;
mod limits;
mod lineage;
mod map;
mod random_edits;
mod random_filters;
mod relevance;
mod schema;
mod search;
mod sheets;
mod support;
mod tags;
mod types;
mod warehouse;
