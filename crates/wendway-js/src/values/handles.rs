//! Handles are numbers. One that belongs to a map also says how to read the positions that follow it.

use wendway::{AgentId, DiscId, FieldId, LinkId, MapId, Navigator, RequestId, ShapeId};

use crate::decode::{Decode, Input};
use crate::encode::Encode;
use crate::error::Result;

macro_rules! handles {
    ($($type:ty $(=> $map_of:expr)?,)*) => {$(
        impl Decode for $type {
            fn decode(input: &mut Input) -> Result<Self> {
                let handle = Self::from_bits(input.take()?);
                $(use_map_of(input, handle, $map_of)?;)?
                Ok(handle)
            }
        }

        impl Encode for $type {
            fn encode(&self, out: &mut Vec<f64>) {
                self.to_bits().encode(out);
            }
        }
    )*};
}

handles! {
    MapId => |_, map| Ok(map),
    AgentId => |navigator, agent| Ok(navigator.agent(agent)?.map),
    FieldId => Navigator::flow_map,
    RequestId,
    DiscId,
    ShapeId,
    LinkId,
}

fn use_map_of<T>(
    input: &mut Input,
    handle: T,
    map_of: impl FnOnce(&Navigator, T) -> wendway::Result<MapId>,
) -> Result<()> {
    if let Some(navigator) = input.navigator {
        input.use_map(navigator.map(map_of(navigator, handle)?)?);
    }
    Ok(())
}
