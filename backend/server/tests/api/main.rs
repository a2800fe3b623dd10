//! Drives the real binary over HTTP, on SQLite and on PostgreSQL.

mod accounts;
mod archives;
mod business;
mod commands;
mod docs;
mod durability;
mod entities;
mod glossary;
mod governed;
mod history;
mod limits;
mod lineage;
mod random_edits;
mod schema;
mod search;
mod sheets;
mod support;
mod tags;
mod types;
