//! A short value takes a hundred times its text once it is built, so a body's values are counted first.

use gazetteer_model::{Fault, say};

const VALUES: usize = 3_000_000;

/// It takes any bytes, and leaves it to the parser to refuse what is not JSON.
pub fn check_values(json: &[u8]) -> Result<(), Fault> {
    if json.len() <= VALUES {
        return Ok(());
    }
    let (mut bytes, mut is_in_text, mut count) = (json.iter(), false, 0);
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'"' => is_in_text = !is_in_text,
            b',' | b'[' | b'{' if !is_in_text => count += 1,
            _ => {}
        }
    }
    if count > VALUES {
        Err(Fault::over_limit(say!("the number of values in the body"), count, VALUES))
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_count_only_outside_texts() {
        let commas = ",".repeat(VALUES);
        assert!(check_values(format!(r#"["\"{commas}\\"]"#).as_bytes()).is_ok());
        assert!(check_values(format!(r#"["\\"{commas}]"#).as_bytes()).is_err());
    }
}
