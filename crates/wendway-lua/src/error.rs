//! Why a call failed, in words for a script.

use wendway::ErrorKind;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub struct Error(pub String);

impl Error {
    /// An error about a file keeps its numbers, which are the file's own.
    pub fn verbatim(error: wendway::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<mlua::Error> for Error {
    fn from(error: mlua::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<wendway::Error> for Error {
    /// The facade names nodes only in its text, so the messages that do are known by their words.
    /// `tests/lua/errors.lua` provokes each of them.
    fn from(error: wendway::Error) -> Self {
        let message = error.to_string();
        let names_nodes = match error.kind() {
            ErrorKind::OffMap => ["(", "waypoint ", "polygon ", "the graph has no "].as_slice(),
            ErrorKind::BadValue => &["this map is made of ", "cell (", "row "],
            _ => &[],
        };
        if !names_nodes.iter().any(|opening| message.starts_with(opening)) {
            return Self(message);
        }
        // What follows these is a count of cells, or a letter from the map.
        let end = [" has ", " is '"].iter().filter_map(|words| message.find(words)).min();
        let end = end.filter(|_| error.kind() == ErrorKind::BadValue).unwrap_or(message.len());
        Self(counted_from_one(&message[..end]) + &message[end..])
    }
}

/// The text with 1 added to each integer in it.
fn counted_from_one(text: &str) -> String {
    let in_number = |letter: char| letter == '-' || letter.is_ascii_digit();
    text.split_inclusive(|letter| !in_number(letter))
        .map(|piece| {
            let digits = piece.trim_end_matches(|letter| !in_number(letter));
            match digits.parse::<i64>() {
                Ok(number) => format!("{}{}", number + 1, &piece[digits.len()..]),
                Err(_) => piece.into(),
            }
        })
        .collect()
}
