//! Gives a glossary or a data dictionary as a sheet, which `importStart` takes back.

use async_graphql::{Context, Enum, ID, Object, SimpleObject};
use base64::Engine;
use gazetteer_formats::sheet;
use gazetteer_model::{Action, EntityRef};

use crate::arguments::guid;
use crate::context::RequestContext;
use crate::errors::Result;
use crate::limits;

/// A kind of spreadsheet file.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "sheet::Format")]
enum SheetFormat {
    /// UTF-8 with a byte-order mark, and commas.
    Csv,
    /// An Excel workbook.
    Xlsx,
}

/// The language of a sheet's header.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "gazetteer_model::Language")]
pub(crate) enum SheetLanguage {
    /// English.
    English,
    /// Simplified Chinese.
    Chinese,
}

/// A file to save.
#[derive(SimpleObject)]
pub(crate) struct File {
    /// A name for it.
    name: String,
    /// Its media type.
    content_type: &'static str,
    /// Its bytes.
    base64: String,
}

impl File {
    fn new(stem: &str, format: SheetFormat, bytes: &[u8]) -> Self {
        let (extension, content_type) = match format {
            SheetFormat::Csv => ("csv", "text/csv; charset=utf-8"),
            SheetFormat::Xlsx => ("xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
        };
        let stem: String =
            stem.chars().take(100).map(|one| if one.is_alphanumeric() || one == '-' { one } else { '_' }).collect();
        Self {
            name: format!("{stem}.{extension}"),
            content_type,
            base64: base64::engine::general_purpose::STANDARD.encode(bytes),
        }
    }

    pub fn csv(stem: &str, bytes: &[u8]) -> Self {
        Self::new(stem, SheetFormat::Csv, bytes)
    }
}

#[derive(Default)]
pub(crate) struct SheetQuery;

#[Object]
impl SheetQuery {
    /// A glossary's categories and terms, or the data dictionary of a table or of whatever holds tables.
    async fn sheet(
        &self,
        ctx: &Context<'_>,
        id: ID,
        #[graphql(default_with = "SheetFormat::Csv")] format: SheetFormat,
        #[graphql(default_with = "SheetLanguage::English")] language: SheetLanguage,
    ) -> Result<File> {
        let scope = ctx.request().scope().await?;
        ctx.spend(limits::SHEET_COST)?;
        let entity = scope.require(&EntityRef::Id(guid(&id)?)).await?;
        let view = scope
            .view()
            .for_export(&format!("sheet of {} {}", entity.row.guid, entity.row.qualified_name().unwrap_or_default()))
            .await?;
        if view.hides(entity.row.key) {
            return Err(view.caller().refusal(Action::Export).into());
        }
        let bytes = gazetteer_ingest::export_sheet(&view, entity.row.key, format.into(), language.into()).await?;
        Ok(File::new(entity.row.name(entity.of_type()), format, &bytes))
    }
}
