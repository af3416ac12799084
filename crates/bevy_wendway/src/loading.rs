//! Reading a map from its asset in the background, with the files that it names.
//!
//! Wendway's readers cannot wait for a file. So a reading that names a new one is dropped, and is begun again once that
//! file has loaded.

use std::collections::BTreeMap;

use bevy_asset::{AssetEvent, AssetPath, AssetServer, Assets, Handle, LoadState};
use wendway::{Map, ReadOptions};

use crate::asset::MapAsset;
use crate::error::{Error, Result};
use crate::job::{Cancellation, Job};
use crate::placing::with_y_up;

/// How a file becomes a map.
#[derive(Clone, Debug)]
pub(crate) enum Recipe {
    Read(ReadOptions),
    #[cfg(feature = "bake")]
    Bake(ReadOptions, wendway::BakeOptions),
}

/// How one reading ended.
#[derive(Debug)]
enum Outcome {
    Done(Result<Box<Map>>),
    /// The file of this name is needed.
    Needs(String),
}

/// A map's files, and how far the reading of them has come.
#[derive(Debug)]
pub(crate) struct Loading {
    main: Handle<MapAsset>,
    /// The files that the main one has named so far.
    named: BTreeMap<String, Handle<MapAsset>>,
    recipe: Recipe,
    /// Whether the files differ from those that the latest reading began with.
    is_outdated: bool,
    job: Option<Job<Outcome>>,
}

impl Loading {
    pub fn new(main: Handle<MapAsset>, recipe: Recipe) -> Self {
        Self { main, named: BTreeMap::new(), recipe, is_outdated: true, job: None }
    }

    /// Notes that a file has changed, if it is one of this map's.
    pub fn notice(&mut self, event: &AssetEvent<MapAsset>) {
        let mut files = self.named.values().chain([&self.main]);
        self.is_outdated |= files.any(|file| event.is_modified(file.id()));
    }

    /// Goes on with the reading. Returns the map, or why there is none, once for each version of the files.
    pub fn advance(
        &mut self,
        assets: &Assets<MapAsset>,
        server: &AssetServer,
    ) -> Option<Result<Map>> {
        match Job::take_result(&mut self.job) {
            Some(Outcome::Done(map)) => return Some(map.map(|map| *map)),
            Some(Outcome::Needs(name)) => {
                let relative = AssetPath::from_path_buf(name.replace('\\', "/").into());
                let path = self.main.path().cloned().unwrap_or_default().resolve_embed(&relative);
                self.named.insert(name, server.load(path));
                self.is_outdated = true;
            }
            None => {}
        }
        if !self.is_outdated {
            return None;
        }
        // This gives `None` while the file is loading.
        let file = |handle: &Handle<MapAsset>| match (assets.get(handle), server.load_state(handle))
        {
            (Some(asset), _) => Some(Ok(asset.clone())),
            (None, LoadState::Failed(error)) => Some(Err(Error::Load(error))),
            (None, _) => None,
        };
        let named = self.named.iter().map(|(name, handle)| Some((name.clone(), file(handle)?)));
        let (main, named) = (file(&self.main)?, named.collect::<Option<_>>()?);
        let recipe = self.recipe.clone();
        self.is_outdated = false;
        self.job = Some(Job::start(move |cancellation| match main {
            Ok(main) => read(&main, &named, recipe, &cancellation),
            Err(error) => Outcome::Done(Err(error)),
        }));
        None
    }
}

fn read(
    main: &MapAsset,
    named: &BTreeMap<String, Result<MapAsset>>,
    recipe: Recipe,
    #[cfg_attr(not(feature = "bake"), expect(unused_variables))] cancellation: &Cancellation,
) -> Outcome {
    let mut needed = None;
    let fetch = |name: &str| match named.get(name) {
        Some(file) => file.as_ref().map(|file| file.bytes.to_vec()).map_err(Error::to_string),
        None => Err(needed.insert(name.to_owned()).clone()),
    };
    let map = match recipe {
        Recipe::Read(mut options) => {
            options.nearby_projects.clone_from(&main.nearby_projects);
            Map::read_with(&main.bytes, &options, fetch).and_then(with_y_up)
        }
        #[cfg(feature = "bake")]
        Recipe::Bake(options, agent) => Map::read_faces(&main.bytes, &options, fetch)
            .and_then(|(faces, _)| Map::bake(&faces, agent, |_| cancellation.check())),
    };
    needed.map_or_else(|| Outcome::Done(map.map(Box::new).map_err(Into::into)), Outcome::Needs)
}
