//! The results whose form in JavaScript is not that of their Rust definition.

use wendway::{Event, EventKind, Place, Property};

use super::record;
use crate::encode::Encode;

record!(Place { name, class, id, position, editor_position, outline, line, properties });
record!(Property { name, value, is_text });

/// The agent, the kind's place in `EVENT_KINDS` of `ts/decode.ts`, and what that kind holds.
impl Encode for Event {
    fn encode(&self, out: &mut Vec<f64>) {
        self.agent.encode(out);
        match self.kind {
            EventKind::Arrived => 0.encode(out),
            EventKind::NoPath => 1.encode(out),
            EventKind::EventsLost => 2.encode(out),
            EventKind::Stuck => 3.encode(out),
            EventKind::ReachedLink { from, to, kind, tag, .. } => {
                (4, ([from, to], [kind, tag])).encode(out);
            }
            EventKind::Displaced { from, .. } => (5, from).encode(out),
            EventKind::Failed(error) => (6, error).encode(out),
            _ => unreachable!("a new kind of event needs a form in JavaScript"),
        }
    }
}
