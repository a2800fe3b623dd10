//! Rarer ways of saying things, turned into common ones of the same lineage. They are tried only on a statement that no
//! grammar takes, so a column called `days` or `sample` is safe from them.

use sqlparser::tokenizer::Token;

use super::{Cursor, Lexeme};
use crate::Dialect::{self, *};

/// A rule that gives what another takes is applied again.
const ROUNDS: usize = 16;
const ALL: &[Dialect] = &[];
const HIVE: &[Dialect] = &[Hive, Spark];

/// In a pattern, `a|b` is either token, `#` a number, `@` a name, `_` any token or bracket, `()` a bracket with its contents,
/// and `…a` all up to `a`, which starts with no query. In its replacement, `$2` is what the third of those took.
const RULES: [(&[Dialect], &str, &str); 41] = [
    (ALL, "exclude ties|group )", ")"),
    (ALL, "exclude current|no row|others )", ")"),
    (ALL, "between symmetric|asymmetric", "BETWEEN"),
    (ALL, "group by distinct|all rollup|cube|grouping", "GROUP BY $3"),
    (ALL, "repeatable|seed ()", ""),
    (ALL, "default _ on empty|error", ""),
    (ALL, "null|error on empty|error", ""),
    (HIVE, "limit # , #", "LIMIT $3"),
    (HIVE, "over ( distribute|partition by …sort sort", "OVER ( PARTITION BY $4 ORDER"),
    (HIVE, "over ( distribute|cluster", "OVER ( PARTITION"),
    (HIVE, "over ( sort", "OVER ( ORDER"),
    (HIVE, "+|- _ days|hours|minutes|seconds|months|years|day|hour|minute|second|month|year", "$0 $1"),
    (&[Postgres], "( @ ) . *", "$1 . *"),
    (&[Postgres], "( @ . @ ) . *", "$1 . $3 . *"),
    (&[Postgres], "search depth|breadth first by …set set @", ""),
    (&[Postgres], ") cycle …using using @", ")"),
    (&[Postgres], "for no key update", "FOR UPDATE"),
    (&[Postgres], "for key share", "FOR SHARE"),
    (&[Postgres], "using <|>", ""),
    (&[MySql], "mod #", "% $1"),
    (&[MySql], "mod @", "% $1"),
    (&[MySql], "lock in share mode", ""),
    (&[MySql], "charset @", ""),
    (&[MySql], "character set @", ""),
    (&[MySql], "! (", "NOT ("),
    (&[MySql], "div", "%"),
    (&[MySql], "for system_time all", ""),
    (&[MySql], "sounds like", "LIKE"),
    (&[MySql], "from|join ( …, ,", "$0 ( $2 CROSS JOIN"),
    (&[Trino], "with function …select", ""),
    (&[Trino], "keep|omit quotes", ""),
    (&[Trino], "with|without …wrapper wrapper", ""),
    (&[Snowflake], "update all by name", "UPDATE SET *"),
    (&[Snowflake], "insert all by name", "INSERT *"),
    (&[Snowflake], "sample|tablesample ()", ""),
    (&[Snowflake], "sample|tablesample bernoulli|row|system|block ()", ""),
    (&[BigQuery], "@ . @ @ with offset", "UNNEST ( $0 . $2 ) $3 WITH OFFSET"),
    (&[BigQuery], "@ . @ as @ with offset", "UNNEST ( $0 . $2 ) $4 WITH OFFSET"),
    (&[BigQuery], "full|left outer union|intersect|except", "$2"),
    (&[BigQuery], "full|left|inner|outer union|intersect|except", "$1"),
    (&[BigQuery], "corresponding", "BY NAME"),
];

fn is_one_of(next: Cursor, choices: &str) -> bool {
    let is = |choice: &str| match next.0.first() {
        Some(first) if matches!(first.token, Token::Word(_)) => first.is(choice),
        first => first.is_some_and(|first| first.token.to_string() == choice),
    };
    choices.split('|').any(is)
}

fn take<'a>(rest: &mut Cursor<'a>, element: &str) -> Option<&'a [Lexeme]> {
    let (all, first) = (rest.0, &rest.0.first()?.token);
    match (element, element.strip_prefix('…')) {
        (_, Some(end)) if !rest.at_query() => {
            rest.until(|next| is_one_of(next, end) || next.at_token(&Token::RParen));
            is_one_of(*rest, end).then_some(())?;
        }
        ("()", _) => _ = rest.group()?,
        ("_", _) => rest.skip(),
        ("#", _) if matches!(first, Token::Number(..)) => *rest = rest.after(1),
        ("@", _) if matches!(first, Token::Word(_)) => *rest = rest.after(1),
        (choices, None) if is_one_of(*rest, choices) => *rest = rest.after(1),
        _ => return None,
    }
    Some(&all[..all.len() - rest.0.len()])
}

fn replacement(rest: &mut Cursor, pattern: &str, new: &str) -> Option<Vec<Lexeme>> {
    let (first, mut ahead) = (rest.0.first()?, *rest);
    let taken = pattern.split(' ').map(|element| take(&mut ahead, element)).collect::<Option<Vec<_>>>()?;
    *rest = ahead;
    let signs = [Token::LParen, Token::RParen, Token::Period, Token::Mul, Token::Mod];
    let one = |element: &str| match element.strip_prefix('$').and_then(|place| place.parse::<usize>().ok()) {
        Some(place) => taken[place].to_vec(),
        None => {
            let sign = signs.iter().find(|sign| sign.to_string() == element).cloned();
            vec![first.with(sign.unwrap_or_else(|| Token::make_word(element, None)))]
        }
    };
    Some(new.split_whitespace().flat_map(one).collect())
}

/// None if no rule applies.
pub(super) fn rewritten(dialect: Dialect, lexemes: &[Lexeme]) -> Option<Vec<Lexeme>> {
    let rules =
        Vec::from_iter(RULES.iter().filter(|(dialects, ..)| dialects.is_empty() || dialects.contains(&dialect)));
    let round = |lexemes: &[Lexeme]| {
        let (mut rest, mut kept, mut has_changed) = (Cursor(lexemes), Vec::new(), false);
        while let Some(next) = rest.0.first() {
            match rules.iter().find_map(|(_, pattern, new)| replacement(&mut rest, pattern, new)) {
                Some(new) => {
                    kept.extend(new);
                    has_changed = true;
                }
                None => {
                    kept.push(next.clone());
                    rest = rest.after(1);
                }
            }
        }
        has_changed.then_some(kept)
    };
    std::iter::successors(round(lexemes), |lexemes| round(lexemes)).take(ROUNDS).last()
}
