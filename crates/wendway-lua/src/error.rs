//! Why a call failed, in words for a script.

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub struct Error(pub String);

impl From<mlua::Error> for Error {
    fn from(error: mlua::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<wendway::Error> for Error {
    fn from(error: wendway::Error) -> Self {
        Self(error.counting_from_one().to_string())
    }
}
