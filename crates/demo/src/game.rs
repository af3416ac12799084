//! The state and rules of the game, with no window.

mod cast;
pub mod level;
mod maps;
mod news;
#[cfg(test)]
mod tests;

use wendway::{
    Agent, AgentId, EventKind, GroupOptions, Map, MapId, MapKind, Navigator, Point, Result,
};

pub use self::cast::Cast;
use self::level::{Cell, Level};
pub use self::news::News;

/// How far from the floor a click may be.
const REACH: f64 = 1.5;

/// What the player can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Send everyone to stand round a position.
    Send(Point),
    /// Draw or erase a straight run of wall.
    Paint { from: Cell, to: Cell, is_wall: bool },
    /// Change from the grid to the navmesh, or back.
    SwitchMap,
    /// Change from a few characters to a crowd, or back.
    SwitchCast,
    /// Put the walls back as they were at the start.
    ResetWalls,
}

pub struct Game {
    level: Level,
    navigator: Navigator,
    map: MapId,
    cast: Cast,
    characters: Vec<AgentId>,
    /// Whether walls have changed since the mesh was built.
    is_mesh_stale: bool,
    news: Vec<News>,
}

impl Game {
    pub fn new(cast: Cast) -> Result<Self> {
        let level = Level::opening();
        let mut navigator = Navigator::new();
        let map = navigator.add_map(maps::grid(&level)?)?;
        let (characters, news) = (Vec::new(), vec![News::Started]);
        let mut game = Self { level, navigator, map, cast, characters, is_mesh_stale: false, news };
        game.bring_on(cast)?;
        Ok(game)
    }

    pub fn obey(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Send(position) => self.send(position),
            Command::Paint { from, to, is_wall } => self.paint(from, to, is_wall),
            Command::SwitchMap => {
                let kind = if self.is_on_grid()? { MapKind::Mesh } else { MapKind::Square };
                self.news.push(News::Switched(kind));
                self.rebuild(kind)
            }
            Command::SwitchCast => self.bring_on(self.cast.other()),
            Command::ResetWalls => {
                self.level = Level::opening();
                self.rebuild(self.map()?.map_kind())
            }
        }
    }

    /// Runs one frame, and says what has happened since the last.
    pub fn update(&mut self, seconds: f32) -> Result<Vec<News>> {
        self.refresh_mesh()?;
        self.navigator.update(seconds)?;
        while let Some(event) = self.navigator.next_event() {
            let who = self.characters.iter().position(|&id| id == event.agent);
            let who = who.expect("every agent is a character");
            let at = self.navigator.agent(event.agent)?.position;
            self.news.extend(match event.kind {
                EventKind::Arrived => Some(News::Arrived { who, at }),
                EventKind::NoPath => Some(News::NoPath { who, at }),
                EventKind::Displaced { from, .. } => Some(News::Displaced { who, from, at }),
                EventKind::Stuck => Some(News::Stuck { who, at }),
                EventKind::Failed(cause) => Some(News::Failed { who, cause }),
                _ => None,
            });
        }
        Ok(std::mem::take(&mut self.news))
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn cast(&self) -> Cast {
        self.cast
    }

    pub fn map(&self) -> Result<&Map> {
        self.navigator.map(self.map)
    }

    pub fn is_on_grid(&self) -> Result<bool> {
        Ok(self.map()?.map_kind() == MapKind::Square)
    }

    /// The characters, in the order that [`News`] numbers them.
    pub fn characters(&self) -> Result<Vec<Agent>> {
        self.characters.iter().map(|&id| self.navigator.agent(id)).collect()
    }

    /// A character's position, and then the points that it has yet to pass.
    pub fn path(&self, character: &Agent) -> Result<Vec<Point>> {
        let ahead = self.navigator.remaining_path(character.id)?;
        Ok([character.position].into_iter().chain(ahead).collect())
    }

    /// Replaces the characters.
    fn bring_on(&mut self, cast: Cast) -> Result<()> {
        self.refresh_mesh()?;
        for character in self.characters.drain(..) {
            self.navigator.remove_agent(character)?;
        }
        for (number, cell) in cast.starts(&self.level).into_iter().enumerate() {
            let (at, options) = (level::centre(cell), cast.options(number));
            self.characters.push(self.navigator.add_agent(self.map, at, &options)?);
        }
        self.cast = cast;
        self.news.push(News::Entered(self.characters.len()));
        Ok(())
    }

    fn send(&mut self, click: Point) -> Result<()> {
        self.refresh_mesh()?;
        // The centre of a cell of floor is walkable on both maps.
        let places = self.level.floor().map(level::centre).filter(|it| it.distance(click) <= REACH);
        let place = places.min_by(|a, b| a.distance(click).total_cmp(&b.distance(click)));
        if let Some(place) = place {
            self.navigator.move_group(&self.characters, place, &GroupOptions::default())?;
        }
        self.news.push(place.map_or(News::NoRoom(click), News::Sent));
        Ok(())
    }

    fn paint(&mut self, from: Cell, to: Cell, is_wall: bool) -> Result<()> {
        for cell in level::line(from, to) {
            if !self.level.set_wall(cell, is_wall) {
                continue;
            }
            self.news.push(News::Painted { cell, is_wall });
            // A grid is edited in place. A mesh must be built again, which waits for the rest of
            // the frame's strokes.
            if self.is_on_grid()? {
                self.navigator.set_open(self.map, cell, !is_wall)?;
            } else {
                self.is_mesh_stale = true;
            }
        }
        Ok(())
    }

    fn refresh_mesh(&mut self) -> Result<()> {
        if self.is_mesh_stale { self.rebuild(MapKind::Mesh) } else { Ok(()) }
    }

    /// The characters keep their positions and destinations, and find new paths by themselves.
    fn rebuild(&mut self, kind: MapKind) -> Result<()> {
        let build = if kind == MapKind::Mesh { maps::mesh } else { maps::grid };
        self.navigator.replace_map(self.map, build(&self.level)?)?;
        self.is_mesh_stale = false;
        Ok(())
    }
}
