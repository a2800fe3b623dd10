//! Drives the real binary over HTTP, on SQLite and on PostgreSQL.

mod accounts;
mod archives;
mod commands;
mod docs;
mod durability;
mod entities;
mod limits;
mod lineage;
mod schema;
mod search;
mod support;
mod types;
