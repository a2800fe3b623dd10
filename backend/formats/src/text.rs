//! Turns an uploaded file into text.

use encoding_rs::{Encoding, UTF_8};
use gazetteer_model::{ErrorCode, Fault, excerpt, say};

/// UTF-8, unless a byte-order mark or `encoding` says otherwise.
pub fn decode(bytes: &[u8], encoding: Option<&str>) -> Result<String, Fault> {
    decoded(bytes, encoding, true)
}

/// Likewise for the start of a file, up to the end of its last whole line.
pub fn decode_start(bytes: &[u8], encoding: Option<&str>) -> Result<String, Fault> {
    decoded(bytes, encoding, false).map(|text| text.rsplit_once('\n').unwrap_or_default().0.to_owned())
}

fn decoded(bytes: &[u8], encoding: Option<&str>, is_whole: bool) -> Result<String, Fault> {
    let invalid = |message| Fault::new(ErrorCode::InvalidFile, message);
    let unknown = |name: &str| {
        let message = say!("there is no encoding \"{}\"; name one such as GB18030", excerpt(name));
        Fault::new(ErrorCode::InvalidValue, message)
    };
    let encoding =
        encoding.map_or(Ok(UTF_8), |name| Encoding::for_label(name.as_bytes()).ok_or_else(|| unknown(name)))?;
    let mut decoder = encoding.new_decoder();
    let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
    let ((_, _, malformed), encoding) = (decoder.decode_to_string(bytes, &mut text, is_whole), decoder.encoding());
    if malformed {
        let way_out = say!(
            "save it as UTF-8 (in Excel, CSV UTF-8), or name its encoding, as with --encoding GB18030 (encoding in the API)"
        );
        return Err(invalid(say!("it is not text in {}; {way_out}", encoding.name())));
    }
    // Chinese in another encoding is all but never valid UTF-8 with characters of three bytes.
    if encoding != UTF_8 && str::from_utf8(bytes).is_ok_and(|text| text.chars().any(|one| one.len_utf8() > 2)) {
        return Err(invalid(say!("it is text in UTF-8, and not in {}; name no encoding for it", encoding.name())));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
