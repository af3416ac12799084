//! The calls for groups, given paths and discs.

use wendway::{AgentId, GroupOptions, Navigator, Point, Result};

use super::{Game, Values};

impl Game {
    pub(super) fn crowd_call(&mut self, values: &mut Values<'_>) -> Result<()> {
        let kind = values.0.roll(0..=7);
        let position = values.position(self.navigator.map(self.map)?);
        let disc = self.discs[self.discs.len().saturating_sub(values.0.roll(1..=2))];
        match kind {
            0..=2 => self.move_group(values, position),
            3 | 4 => self.set_path(values, position),
            5 => self
                .navigator
                .add_disc(self.map, position, &values.disc_options())
                .map(|disc| self.discs.push(disc)),
            6 => self.navigator.move_disc(disc, position, [(); 3].map(|()| values.number() - 2.0)),
            _ => self.navigator.remove_disc(disc),
        }
    }

    /// One of the latest agents, which may have been removed.
    fn recent_agent(&self, values: &mut Values<'_>) -> AgentId {
        let back = values.0.roll(1..=(self.agents.len() - 1).clamp(1, 6));
        self.agents[self.agents.len() - back]
    }

    /// The group may be empty, or name an agent twice.
    fn move_group(&mut self, values: &mut Values<'_>, destination: Point) -> Result<()> {
        let members: Vec<_> =
            (0..values.0.roll(0..=6)).map(|_| self.recent_agent(values)).collect();
        let options = GroupOptions::default()
            .with_keep_formation(values.0.one_in(3))
            .with_match_speed(values.0.one_in(3));
        self.all_or_nothing(|navigator| navigator.move_group(&members, destination, &options))?;
        let crawls = |&agent: &AgentId| {
            let speed = self.navigator.agent_options(agent).unwrap().speed;
            speed > 0.0 && speed < 0.1
        };
        if options.match_speed && members.iter().any(crawls) {
            self.crawlers.extend(members);
        }
        Ok(())
    }

    /// Gives an agent a path that a search has found, or any points.
    fn set_path(&mut self, values: &mut Values<'_>, start: Point) -> Result<()> {
        let (agent, map) = (self.recent_agent(values), self.navigator.map(self.map)?);
        let points = if values.0.one_in(2) {
            [start]
                .into_iter()
                .chain([(); 2].map(|()| values.position(map)))
                .take(values.0.roll(0..=3))
                .collect()
        } else {
            let (end, options) = (values.position(map), self.navigator.agent_options(agent)?.path);
            self.navigator.find_path(self.map, start, end, &options)?.points
        };
        self.all_or_nothing(|navigator| navigator.set_path(agent, &points))
    }

    /// Gives an order, which must leave every agent as it was if it is refused.
    fn all_or_nothing(&mut self, order: impl FnOnce(&mut Navigator) -> Result<()>) -> Result<()> {
        let before: Vec<_> = self.navigator.agents().collect();
        order(&mut self.navigator).inspect_err(|error| {
            let after: Vec<_> = self.navigator.agents().collect();
            assert_eq!(after, before, "an order changed an agent, and then failed: {error}");
        })
    }
}
