//! What the game tells the player.

use std::fmt;

use wendway::{ErrorKind, MapKind, Point};

use super::level::Cell;

/// Something that has happened. `who` is the number of a character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum News {
    Started,
    /// This many characters have taken the place of any others.
    Entered(usize),
    Sent(Point),
    /// A click had no floor near it.
    NoRoom(Point),
    Painted {
        cell: Cell,
        is_wall: bool,
    },
    Switched(MapKind),
    Arrived {
        who: usize,
        at: Point,
    },
    NoPath {
        who: usize,
        at: Point,
    },
    Displaced {
        who: usize,
        from: Point,
        at: Point,
    },
    Stuck {
        who: usize,
        at: Point,
    },
    Failed {
        who: usize,
        cause: ErrorKind,
    },
}

impl News {
    /// The character that it is about, if any.
    pub fn who(self) -> Option<usize> {
        match self {
            Self::Arrived { who, .. }
            | Self::NoPath { who, .. }
            | Self::Displaced { who, .. }
            | Self::Stuck { who, .. }
            | Self::Failed { who, .. } => Some(who),
            _ => None,
        }
    }
}

/// One line of the log. The `drive` script waits for these words.
impl fmt::Display for News {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |point: Point| format!("({:.1}, {:.1})", point.x, point.y);
        match *self {
            Self::Started => write!(out, "started"),
            Self::Entered(count) => write!(out, "{count} characters entered"),
            Self::Sent(to) => write!(out, "sent to {}", place(to)),
            Self::NoRoom(at) => write!(out, "no room at {}", place(at)),
            Self::Painted { cell, is_wall: true } => write!(out, "drew {cell:?}"),
            Self::Painted { cell, is_wall: false } => write!(out, "erased {cell:?}"),
            Self::Switched(MapKind::Mesh) => write!(out, "switched to the navmesh"),
            Self::Switched(_) => write!(out, "switched to the grid"),
            Self::Arrived { who, at } => write!(out, "{who} arrived at {}", place(at)),
            Self::NoPath { who, at } => write!(out, "{who} has no path from {}", place(at)),
            Self::Displaced { who, at, .. } => write!(out, "{who} was displaced to {}", place(at)),
            Self::Stuck { who, at } => write!(out, "{who} is stuck at {}", place(at)),
            Self::Failed { who, cause } => write!(out, "{who} failed to search: {cause:?}"),
        }
    }
}
