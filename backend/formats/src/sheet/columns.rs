//! The columns that a sheet can have, and what headers call them.

use gazetteer_model::{Language, language_tag};
use unicode_normalization::UnicodeNormalization;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Glossary,
    Dictionary,
    /// Atlas's template, with one value to a row.
    BusinessMetadata,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Column {
    Glossary,
    Kind,
    Term,
    Category,
    Summary,
    Definition,
    Examples,
    Abbreviation,
    Usage,
    Attributes,
    State,
    Steward,
    Formula,
    Grain,
    Authority,
    /// By the name of the link.
    Relation(&'static str),
    /// By language tag.
    NameIn(String),
    DescriptionIn(String),
    Tags,
    QualifiedName,
    Table,
    Field,
    DataType,
    DisplayName,
    Description,
    Terms,
    Owners,
    EntityType,
    UniqueValue,
    UniqueAttribute,
    BusinessAttribute,
    BusinessValue,
}

/// The English header that we write, the Chinese one, and then others that we read. Atlas's are among them.
type Headers = &'static [(Column, &'static [&'static str])];

const GLOSSARY: Headers = &[
    (Column::Glossary, &["Glossary", "术语表", "Glossary name", "词汇表", "术语表名称"]),
    (Column::Kind, &["Kind", "类型", "Type", "种类"]),
    (Column::Term, &["Term", "术语", "Term name", "Name", "名称", "术语名称", "词条"]),
    (
        Column::Category,
        &[
            "Category",
            "分类",
            "Categories",
            "Parent",
            "Parent category",
            "上级",
            "上级分类",
            "父级",
            "类目",
            "所属分类",
        ],
    ),
    (Column::Summary, &["Summary", "简述", "Short description", "简介"]),
    (Column::Definition, &["Definition", "定义", "Long description", "Description", "描述", "说明", "业务定义"]),
    (Column::Examples, &["Examples", "示例", "Example"]),
    (Column::Abbreviation, &["Abbreviation", "缩写", "简称"]),
    (Column::Usage, &["Usage", "用法"]),
    (Column::Attributes, &["Additional attributes", "其他属性"]),
    (Column::State, &["State", "状态", "Status"]),
    (Column::Steward, &["Steward", "管理人", "负责人"]),
    (Column::Formula, &["Formula", "计算公式", "公式", "计算口径"]),
    (Column::Grain, &["Grain", "粒度", "统计粒度"]),
    (Column::Authority, &["Authority", "权威字段"]),
    (Column::Tags, &["Tags", "标签", "Classifications"]),
    (Column::Relation("synonyms"), &["Synonyms", "同义词"]),
    (Column::Relation("antonyms"), &["Antonyms", "反义词"]),
    (Column::Relation("seeAlso"), &["See also", "参见"]),
    (Column::Relation("isA"), &["Is a", "上位词"]),
    (Column::Relation("classifies"), &["Classifies", "下位词"]),
    (Column::Relation("preferredTerms"), &["Preferred terms", "首选术语"]),
    (Column::Relation("preferredToTerms"), &["Preferred to terms", "优先于"]),
    (Column::Relation("replacedBy"), &["Replaced by", "被取代为"]),
    (Column::Relation("replacementTerms"), &["Replacement terms", "取代了"]),
    (Column::Relation("translatedTerms"), &["Translated terms", "译自"]),
    (Column::Relation("translationTerms"), &["Translation terms", "译名"]),
    (Column::Relation("validValues"), &["Valid values", "有效取值"]),
    (Column::Relation("validValuesFor"), &["Valid values for", "取值属于"]),
];

const DICTIONARY: Headers = &[
    (Column::QualifiedName, &["Qualified name", "限定名", "全名"]),
    (Column::Table, &["Table", "表名", "Table name", "表", "表英文名"]),
    (
        Column::Field,
        &["Column", "字段名", "Column name", "Field", "Field name", "字段", "字段名称", "列名", "字段英文名"],
    ),
    (Column::DataType, &["Data type", "数据类型", "Type", "类型", "字段类型"]),
    (Column::DisplayName, &["Display name", "显示名称", "中文名", "中文名称", "字段中文名"]),
    (Column::Description, &["Description", "描述", "Comment", "说明", "注释", "字段说明", "字段描述"]),
    (Column::Terms, &["Terms", "术语", "Term"]),
    (Column::Tags, &["Tags", "标签", "Classifications"]),
    (Column::Owners, &["Owners", "负责人", "Owner"]),
];

const BUSINESS_METADATA: Headers = &[
    (Column::EntityType, &["Entity type", "实体类型", "Type name"]),
    (Column::UniqueValue, &["Entity unique attribute value", "唯一属性值", "Unique attribute value"]),
    (Column::UniqueAttribute, &["Entity unique attribute name", "唯一属性名", "Unique attribute name"]),
    (Column::BusinessAttribute, &["Business attribute name", "业务属性名"]),
    (Column::BusinessValue, &["Business attribute value", "业务属性值"]),
];

/// Letters and digits only, in lower case, without a form's notes such as `[optional]`.
fn folded(header: &str) -> String {
    let letters: String = header.nfkc().filter(|one| one.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    let notes = ["optional", "required", "必填", "选填"];
    notes.iter().find_map(|note| letters.strip_suffix(note)).unwrap_or(&letters).to_owned()
}

/// Such as `Name (zh-CN)`.
fn translated(header: &str) -> Option<Column> {
    let plain: String = header.nfkc().collect();
    let (what, language) = plain.strip_suffix(')')?.split_once('(')?;
    let language = language_tag(language).ok()?;
    match folded(what).as_str() {
        "name" | "term" | "名称" | "术语" => Some(Column::NameIn(language)),
        "description" | "definition" | "描述" | "定义" => Some(Column::DescriptionIn(language)),
        _ => None,
    }
}

/// What kind of sheet this is the header of, and the column that each of its cells names.
pub(super) fn read_header(cells: &[String]) -> Option<(Kind, Vec<Option<Column>>)> {
    let keys: Vec<String> = cells.iter().map(|cell| folded(cell)).collect();
    let named = |headers: Headers| -> Vec<Option<Column>> {
        let find = |key: &String| {
            headers.iter().find(|(_, spellings)| spellings.iter().any(|spelling| folded(spelling) == *key))
        };
        keys.iter()
            .zip(cells)
            .map(|(key, cell)| find(key).map(|(column, _)| column.clone()).or_else(|| translated(cell)))
            .collect()
    };
    let has = |named: &[Option<Column>], column: Column| named.contains(&Some(column));
    let (metadata, dictionary, glossary) = (named(BUSINESS_METADATA), named(DICTIONARY), named(GLOSSARY));
    let is_metadata = [Column::EntityType, Column::UniqueValue, Column::BusinessAttribute, Column::BusinessValue]
        .into_iter()
        .all(|column| has(&metadata, column));
    let is_dictionary = [Column::QualifiedName, Column::Table, Column::Field]
        .into_iter()
        .any(|column| has(&dictionary, column))
        && (!has(&glossary, Column::Term) || dictionary.iter().flatten().count() > glossary.iter().flatten().count());
    match () {
        () if is_metadata => Some((Kind::BusinessMetadata, metadata)),
        () if is_dictionary && !has(&glossary, Column::Glossary) => Some((Kind::Dictionary, dictionary)),
        () => has(&glossary, Column::Term).then_some((Kind::Glossary, glossary)),
    }
}

impl Column {
    /// All that are written for a kind of sheet, translations aside.
    pub fn all_of(kind: Kind) -> Vec<Self> {
        let headers = match kind {
            Kind::Glossary => GLOSSARY,
            Kind::Dictionary => DICTIONARY,
            Kind::BusinessMetadata => BUSINESS_METADATA,
        };
        headers.iter().map(|(column, _)| column.clone()).collect()
    }

    pub(super) fn header(&self, language: Language) -> String {
        let place = usize::from(language == Language::Chinese);
        match self {
            Self::NameIn(tag) => format!("{} ({tag})", ["Name", "名称"][place]),
            Self::DescriptionIn(tag) => format!("{} ({tag})", ["Description", "描述"][place]),
            fixed => {
                let mut all = [GLOSSARY, DICTIONARY, BUSINESS_METADATA].into_iter().flatten();
                all.find(|(column, _)| column == fixed).map_or("", |(_, spellings)| spellings[place]).to_owned()
            }
        }
    }
}
