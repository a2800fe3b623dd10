//! Follows each column of a query back to the columns of tables.

mod arguments;
mod expression;
mod from;
mod function;
mod query;
mod reshape;
mod scope;
mod select;
mod table_function;
mod write;

use gazetteer_model::say;
use sqlparser::ast::{Expr, Ident, ObjectName, ObjectNamePart};

pub(crate) use self::scope::Scope;
use crate::script::Result;

fn parts(name: &ObjectName) -> Result<Vec<Ident>> {
    let mut parts = Vec::new();
    for part in &name.0 {
        match part {
            ObjectNamePart::Identifier(part) => parts.push(part.clone()),
            ObjectNamePart::Function(call) => parts.extend(spelled_out(arguments::expressions(&call.args).next())?),
        }
    }
    Ok(parts)
}

/// The name in `IDENTIFIER('db.table')`.
fn spelled_out(text: Option<&Expr>) -> Result<Vec<Ident>> {
    let text = if let Some(Expr::Value(literal)) = text { literal.value.clone().into_string() } else { None };
    let part = |part: &str| {
        if part.starts_with('"') { Ident::with_quote('"', part.trim_matches('"')) } else { Ident::new(part) }
    };
    Ok(text.ok_or(say!("a name in it is only known when it runs"))?.split('.').map(part).collect())
}

fn last_part(name: &ObjectName) -> &str {
    name.0.last().and_then(|part| part.as_ident()).map_or("", |part| &part.value)
}
