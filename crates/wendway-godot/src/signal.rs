//! Signals that wait until the update is over, so that their handlers may do anything, even free the map.

use godot::prelude::*;

use crate::space::node_of;

pub struct Pending {
    sender: InstanceId,
    name: &'static str,
    argument: Option<Variant>,
}

impl Pending {
    pub fn new(sender: &Gd<Node>, name: &'static str, argument: Option<Variant>) -> Self {
        Self { sender: sender.instance_id(), name, argument }
    }

    /// Emits the signal, unless the handler of an earlier one has freed its node or taken it out of the tree.
    pub fn emit(self) {
        if let Some(mut sender) =
            node_of::<Node>(Some(self.sender)).filter(|it| it.is_inside_tree())
        {
            sender.emit_signal(self.name, self.argument.as_slice());
        }
    }
}
