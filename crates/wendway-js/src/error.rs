//! Errors, which reach the TypeScript as thrown strings.

use wasm_bindgen::JsValue;
use wendway::ErrorKind;

use crate::encode::Encode;

pub type Result<T> = std::result::Result<T, Error>;

/// Boxed, since every call returns one and a thin error makes the module smaller.
#[derive(Debug)]
pub struct Error(Box<(ErrorKind, String)>);

impl Error {
    pub fn new(kind: ErrorKind, message: &str) -> Self {
        Self(Box::new((kind, message.into())))
    }

    /// For numbers that the TypeScript should never have written.
    pub fn mismatch() -> Self {
        Self::new(ErrorKind::Unsupported, "the script and the .wasm file are of different releases")
    }
}

impl From<wendway::Error> for Error {
    fn from(error: wendway::Error) -> Self {
        Self(Box::new((error.kind(), error.to_string())))
    }
}

/// The number of the kind, a space, and the message.
impl From<Error> for JsValue {
    fn from(Error(error): Error) -> Self {
        let ((kind, message), mut number) = (*error, Vec::new());
        kind.encode(&mut number);
        format!("{} {message}", number[0] as u32).into()
    }
}
