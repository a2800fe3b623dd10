//! The rules by which tags are suggested for columns.

use std::collections::HashSet;

use gazetteer_catalog::{Tenant, View};
use gazetteer_model::types::{Category, TypeDefinition};
use gazetteer_model::{
    Action, Batch, DefineMode, Door, Error, ErrorCode, Fault, Operation, Origin, Result, TenantId, ValueKind, excerpt,
    say,
};
use serde::{Deserialize, Serialize};

use super::Stewardship;

const RULES: usize = 50;
const PATTERNS: usize = 100;
const PATTERN_LENGTH: usize = 100;

const STANDARD: [(&str, ValueKind, &str); 4] = [
    ("PII_Email", ValueKind::Email, "*email email? *e_mail *email?addr* *emailaddress mail *邮箱* *电子邮件*"),
    (
        "PII_Phone",
        ValueKind::Phone,
        "phone phone? *_phone *telephone *cellphone *phone?no *phone?num* *phonenumber mobile *_mobile *mobile?no \
         *mobile?num* tel *_tel *手机 *手机号* *电话*",
    ),
    (
        "PII_CardNumber",
        ValueKind::CardNumber,
        "card?no card?num* *bank?card?no *credit?card *credit?card?n* *银行卡号* *信用卡号*",
    ),
    ("PII_ResidentId", ValueKind::ChineseResidentId, "*id_card* *idcard* *resident?id* sfz sfzh* *身份证*"),
];

/// It is stored as JSON.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TagRule {
    /// It is defined when the first suggestion is accepted, if it is new.
    pub type_name: String,
    /// With `*` and `?`, for a column's name or description.
    pub patterns: Vec<String>,
    pub values: Option<ValueKind>,
}

impl TagRule {
    fn check(&self, view: &View) -> Result<(), Fault> {
        let types = &view.snapshot().types;
        if types.by_name(&self.type_name).is_some() {
            types.require(&self.type_name, Category::Classification).map_err(|fault| fault.under("typeName"))?;
        }
        let longest = self.patterns.iter().map(|pattern| pattern.chars().count()).max();
        let fault = match longest {
            None if self.values.is_none() => Fault::new(
                ErrorCode::MissingValue,
                say!("the rule would fit nothing; give it a pattern, or a kind of values"),
            ),
            Some(length) if length > PATTERN_LENGTH => {
                Fault::over_limit(say!("the length of the pattern"), length, PATTERN_LENGTH)
            }
            _ if self.patterns.len() > PATTERNS => {
                Fault::over_limit(say!("the number of patterns"), self.patterns.len(), PATTERNS)
            }
            _ => return Ok(()),
        };
        Err(fault.under("patterns"))
    }
}

/// What defines those of the tags that are new.
pub(super) fn definitions<'a>(view: &View, names: impl Iterator<Item = &'a String>) -> Option<Operation> {
    let new = names.filter(|name| view.snapshot().types.by_name(name).is_none());
    let define = |name: &String| TypeDefinition {
        name: name.clone(),
        category: Category::Classification,
        ..TypeDefinition::default()
    };
    let definitions = Some(Vec::from_iter(new.map(define))).filter(|all| !all.is_empty())?;
    Some(Operation::DefineTypes(definitions, DefineMode::Extend))
}

impl Stewardship {
    pub async fn tag_rules(&self, tenant: TenantId) -> Result<Vec<TagRule>> {
        let standard = |(name, kind, patterns): (&str, ValueKind, &str)| TagRule {
            type_name: name.to_owned(),
            patterns: patterns.split(' ').map(str::to_owned).collect(),
            values: Some(kind),
        };
        match self.store.tag_rules(tenant).await? {
            Some(json) => serde_json::from_str(&json).map_err(|cause| Error::failed("reading the tag rules", cause)),
            None => Ok(STANDARD.map(standard).into()),
        }
    }

    /// None goes back to the standard ones.
    pub async fn set_tag_rules(
        &self,
        tenant: &Tenant,
        view: &View,
        mut rules: Option<Vec<TagRule>>,
    ) -> Result<Vec<TagRule>> {
        view.may(Action::ManageTypes)?;
        if let Some(count) = rules.as_ref().map(Vec::len).filter(|count| *count > RULES) {
            return Err(Fault::over_limit(say!("the number of rules"), count, RULES).into());
        }
        let mut named = HashSet::new();
        for (place, rule) in rules.iter_mut().flatten().enumerate() {
            rule.patterns = rule
                .patterns
                .iter()
                .map(|pattern| pattern.trim().to_owned())
                .filter(|pattern| !pattern.is_empty())
                .collect();
            rule.check(view).map_err(|fault| fault.under(place))?;
            if !named.insert(rule.type_name.clone()) {
                let message = say!("there are two rules for {}; join them", excerpt(&rule.type_name));
                return Err(Fault::new(ErrorCode::AlreadyExists, message).under("typeName").under(place).into());
            }
            if let Some(defining) = definitions(view, [&rule.type_name].into_iter()) {
                let batch = Batch::new(view.caller().author(Door::Server, None), Origin::People, vec![defining]);
                let located = |fault: Fault| Fault::new(fault.code, fault.message).under("typeName").under(place);
                tenant.rehearse(view.caller(), batch).await.map_err(|error| error.map_faults(located))?;
            }
        }
        let json = rules.map(|rules| serde_json::to_string(&rules).expect("it has only text keys"));
        self.store.set_tag_rules(tenant.id(), json.as_deref()).await?;
        self.tag_rules(tenant.id()).await
    }
}
