//! What clients ask of the server itself. Hive's own roles and grants are not kept: the catalog's policies decide.

use gazetteer_formats::thrift::Nothing;
use gazetteer_formats::thrift_structs;
use gazetteer_model::{ErrorCode, Fault, excerpt};

use super::{Catalog, Names, wrapped};
use crate::call::calls;

thrift_structs! {
    CatalogEntry { 1 name: Catalog, 3 location: Option<String> }
}

calls! { session;
    "set_ugi" (1 user: String, 2 groups: Names) [Meta] => {
        session.claim(user);
        groups
    };
    "flushCache" () [] => ();
    "get_config_value" (2 default: String) [] => default;
    // Spark asks it to learn whether a filter that failed should have worked.
    "getMetaConf" (1 key: String) [Meta] => match key.ends_with("metastore.try.direct.sql") {
        true => Ok("true".to_owned()),
        false => Err(Fault::new(ErrorCode::NotFound, format!("there is no setting {}", excerpt(&key)))),
    }?;
    "get_catalogs" () [Meta] => wrapped(session.catalog_names().await?);
    "get_catalog" request (1 name: Catalog) [NoSuchObject, Meta] => {
        let engine = session.engine(name.as_deref()).await?;
        wrapped(CatalogEntry { location: engine.database("default").await?.location, name: engine.catalog })
    };
    "get_role_names" | "list_roles" | "list_privileges" () [Meta] => Names::new();
    "get_role_grants_for_principal" () [Meta] => wrapped(Vec::<Nothing>::new());
    "get_privilege_set" () [Meta] => Nothing {};
}
