//! Looks translations up while compiling, so that a message which lacks one, or whose translation has other
//! placeholders, does not build.

use std::collections::HashMap;
use std::path::Path;

use proc_macro2::TokenStream;
use quote::quote;
use syn::LitStr;
use syn::parse::{ParseStream, Parser};

/// As `format!`, in `Language::current()`. The English text is the key to the crate's `zh-CN.toml`. A text with no
/// placeholder gives a `&'static str`.
#[proc_macro]
pub fn say(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand.parse(input).unwrap_or_else(syn::Error::into_compile_error).into()
}

fn expand(input: ParseStream) -> syn::Result<TokenStream> {
    let (english, arguments): (LitStr, TokenStream) = (input.parse()?, input.parse()?);
    let refuse = |why: String| syn::Error::new(english.span(), format!("zh-CN.toml: {why}"));
    let file = Path::new(&std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join("zh-CN.toml");
    let text = std::fs::read_to_string(file).map_err(|cause| refuse(cause.to_string()))?;
    let translations: HashMap<String, String> = toml::from_str(&text).map_err(|cause| refuse(cause.to_string()))?;
    let chinese = translations.get(&english.value()).ok_or_else(|| refuse("add a translation of this text".into()))?;
    // With the English text's span, it sees the caller's variables.
    let chinese = LitStr::new(chinese, english.span());
    let has_placeholders = english.value().contains('{');
    let [english, chinese] =
        [english, chinese].map(|text| if has_placeholders { quote!(format!(#text #arguments)) } else { quote!(#text) });
    Ok(quote!({
        // Tells cargo to build again when the file changes.
        const _: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/zh-CN.toml"));
        match ::gazetteer_model::Language::current() {
            ::gazetteer_model::Language::English => #english,
            ::gazetteer_model::Language::Chinese => #chinese,
        }
    }))
}
