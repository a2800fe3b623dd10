//! Pages of a list. A cursor holds an item's place in the order, so it stays good while others write.

use async_graphql::connection::{CursorType, OpaqueCursor, PageInfo};
use gazetteer_model::{ErrorCode, Fault, say};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::limits;

pub(crate) const DEFAULT_SIZE: i32 = 50;

pub(crate) struct Window<C> {
    pub size: usize,
    pub after: Option<C>,
}

pub(crate) struct Page<C, T> {
    pub items: Vec<(C, T)>,
    has_previous: bool,
    has_next: bool,
}

pub(crate) fn encode<C: Serialize + DeserializeOwned + Clone>(place: &C) -> String {
    OpaqueCursor(place.clone()).encode_cursor()
}

pub(crate) fn decode<C: Serialize + DeserializeOwned>(cursor: &str) -> Result<C, Fault> {
    let wrong =
        |_| Fault::new(ErrorCode::InvalidValue, say!("after is not a cursor of this list; use its pageInfo.endCursor"));
    OpaqueCursor::decode_cursor(cursor).map(|cursor| cursor.0).map_err(wrong)
}

impl<C: Serialize + DeserializeOwned + Ord + Clone> Window<C> {
    pub fn new(first: Option<i32>, after: Option<String>) -> Result<Self, Fault> {
        let size = limits::bounded("first", first.unwrap_or(DEFAULT_SIZE), 0, limits::PAGE)?;
        Ok(Self { size, after: after.as_deref().map(decode).transpose()? })
    }

    /// The items come in the order of their places.
    pub fn page<T>(&self, items: impl IntoIterator<Item = (C, T)>) -> Page<C, T> {
        let mut later =
            items.into_iter().skip_while(|(place, _)| self.after.as_ref().is_some_and(|after| place <= after));
        let items = later.by_ref().take(self.size).collect();
        self.page_of(items, later.next().is_some())
    }

    /// For items that were cut to this window elsewhere.
    pub fn page_of<T>(&self, items: Vec<(C, T)>, has_next: bool) -> Page<C, T> {
        Page { items, has_previous: self.after.is_some(), has_next }
    }
}

impl<C: Serialize + DeserializeOwned + Clone, T> Page<C, T> {
    pub fn map<U>(self, mut convert: impl FnMut(T) -> U) -> Page<C, U> {
        self.filter_map(|item| Some(convert(item)))
    }

    pub fn filter_map<U>(self, mut convert: impl FnMut(T) -> Option<U>) -> Page<C, U> {
        let items = self.items.into_iter().filter_map(|(place, item)| Some((place, convert(item)?))).collect();
        Page { items, has_previous: self.has_previous, has_next: self.has_next }
    }

    pub fn info(&self) -> PageInfo {
        PageInfo {
            has_previous_page: self.has_previous,
            has_next_page: self.has_next,
            start_cursor: self.items.first().map(|(place, _)| encode(place)),
            end_cursor: self.items.last().map(|(place, _)| encode(place)),
        }
    }
}

/// Declares the connection of a list whose items are at hand.
macro_rules! connection {
    ($(#[doc = $doc:tt])* $name:ident, $edge:ident, $node:ty) => {
        $(#[doc = $doc])*
        pub(crate) struct $name {
            total: usize,
            info: async_graphql::connection::PageInfo,
            items: Vec<(String, $node)>,
        }

        /// An item of a list.
        #[derive(async_graphql::SimpleObject)]
        pub(crate) struct $edge {
            /// Pass it as `after` to get what follows.
            cursor: String,
            /// The item.
            node: $node,
        }

        impl $name {
            pub(crate) fn new<C>(total: usize, page: $crate::paging::Page<C, $node>) -> Self
            where
                C: serde::Serialize + serde::de::DeserializeOwned + Clone,
            {
                let info = page.info();
                let items = page.items.into_iter().map(|(place, node)| ($crate::paging::encode(&place), node));
                Self { total, info, items: items.collect() }
            }
        }

        $(#[doc = $doc])*
        #[async_graphql::Object]
        impl $name {
            /// The items on all pages.
            async fn total_count(&self) -> usize {
                self.total
            }

            /// This page's items.
            async fn nodes(&self, ctx: &async_graphql::Context<'_>) -> $crate::errors::Result<Vec<$node>> {
                $crate::context::RequestContext::listed(ctx, self.items.iter().map(|(_, node)| node.clone()))
            }

            /// This page's items, with their cursors.
            async fn edges(&self, ctx: &async_graphql::Context<'_>) -> $crate::errors::Result<Vec<$edge>> {
                let edges = self.items.iter().cloned().map(|(cursor, node)| $edge { cursor, node });
                $crate::context::RequestContext::listed(ctx, edges)
            }

            /// Where this page lies.
            async fn page_info(&self) -> &async_graphql::connection::PageInfo {
                &self.info
            }
        }
    };
}
pub(crate) use connection;
