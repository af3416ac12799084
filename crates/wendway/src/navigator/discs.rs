//! Adding and moving the discs that agents avoid.

use crate::disc::Disc;
use crate::{DiscId, DiscOptions, MapId, Navigator, Point, Position, Result};

/// # Discs
///
/// A disc is a body that the game moves, and that agents with [avoidance](crate::AgentOptions::avoidance) keep
/// clear of. It goes through walls and other discs, and may be off the map.
impl Navigator {
    /// Puts a disc on a map, at rest.
    pub fn add_disc(
        &mut self,
        map: MapId,
        position: impl Position,
        options: &DiscOptions,
    ) -> Result<DiscId> {
        let disc = Disc {
            map,
            position: self.map(map)?.point(position)?,
            velocity: Point::default(),
            options: *options,
        };
        disc.check()?;
        self.crowds.reserve(&self.world, 1)?;
        self.world.discs.insert(disc)
    }

    /// Says where a disc is and how it is moving, so that agents can get out of its way in time. Each update moves
    /// the disc on at that velocity.
    pub fn move_disc(
        &mut self,
        disc: DiscId,
        position: impl Position,
        velocity: impl Position,
    ) -> Result<()> {
        let old = *self.world.discs.get(disc)?;
        let [position, velocity] = self.ends(old.map, position, velocity)?;
        let moved = Disc { position, velocity, ..old };
        moved.check()?;
        *self.world.discs.get_mut(disc)? = moved;
        Ok(())
    }

    /// Removes a disc.
    pub fn remove_disc(&mut self, disc: DiscId) -> Result<()> {
        self.world.discs.remove(disc).map(drop)
    }
}
