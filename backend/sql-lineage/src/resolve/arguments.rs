//! The arguments of a call, however they are written.

use sqlparser::ast::{Expr, Function, FunctionArg, FunctionArgExpr, FunctionArguments};

pub(super) fn argument(given: &FunctionArg) -> &FunctionArgExpr {
    match given {
        FunctionArg::Named { arg, .. } | FunctionArg::ExprNamed { arg, .. } | FunctionArg::Unnamed(arg) => arg,
    }
}

pub(super) fn expressions(arguments: &[FunctionArg]) -> impl Iterator<Item = &Expr> {
    arguments.iter().filter_map(|given| {
        if let FunctionArgExpr::Expr(expression) = argument(given) { Some(expression) } else { None }
    })
}

pub(super) fn listed(call: &Function) -> &[FunctionArg] {
    if let FunctionArguments::List(list) = &call.args { &list.args } else { &[] }
}
