//! The index, and the ways to ask it. Filters, the search box and the query language all become one [`Condition`],
//! which a [`Finder`] turns into a set of entities.

mod atlas;
mod audit;
mod box_syntax;
mod condition;
mod facets;
mod filter;
mod finder;
mod index;
mod key_set;
pub mod language;
mod lifecycle;
mod masked;
mod named;
mod order;
mod path;
mod search;
mod text;
mod values;

pub use atlas::system_value;
pub use audit::Audit;
pub use condition::{Condition, Held};
pub use facets::{Facet, FacetField, FacetKey};
pub use filter::{AttributeFilter, Filter, Reach, TagFilter};
pub use finder::{Finder, Record};
pub use index::{Index, Searcher};
pub use named::Named;
pub use order::{Order, Rank};
pub use path::Path;
pub use search::{Found, Hit, Search, Sort, TEXT_LENGTH, Wanted};
pub use text::{Match, Place, explain};
pub use values::{Comparison, Test};
