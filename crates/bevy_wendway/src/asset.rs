//! Maps as assets, from any file that Wendway reads.

use std::collections::BTreeMap;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, AssetPath, AssetServer, LoadContext};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use bevy_tasks::futures_lite::StreamExt;
use serde::{Deserialize, Serialize};
use wendway::{Format, Map, Placement, ReadOptions};

use crate::placing::with_y_up;

/// A map as its file has it. Each `NavMap` that uses it has a copy of its own.
#[derive(Asset, Debug, TypePath)]
pub struct MapAsset(pub Map);

/// What a file does not say of its map. Give these to the asset server's `load_builder`; a `.meta` file cannot set them.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[non_exhaustive]
pub struct MapSettings {
    /// Which names are walls and terrain, which level to read, and so on.
    #[serde(skip)]
    pub read: ReadOptions,
    /// Where a grid lies, if not where its file puts it. A text map, a table or a picture needs this in a 2D game.
    #[serde(skip)]
    pub placement: Option<Placement>,
    /// If given, the file is a level's model, and is baked for this agent.
    #[cfg(feature = "bake")]
    #[serde(skip)]
    pub bake: Option<wendway::BakeOptions>,
}

#[derive(TypePath)]
pub(crate) struct MapLoader(pub AssetServer);

/// The bytes of each file that a map's file has named, or why there are none.
type NamedFiles = BTreeMap<String, Result<Vec<u8>, String>>;

impl AssetLoader for MapLoader {
    type Asset = MapAsset;
    type Settings = MapSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &MapSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<MapAsset, BevyError> {
        let (mut bytes, mut files, mut settings) =
            (Vec::new(), NamedFiles::new(), settings.clone());
        reader.read_to_end(&mut bytes).await?;
        if settings.read.project.is_none() && Format::of(&bytes) == Format::Tiled {
            settings.read.nearby_projects = self.nearby_projects(context.path()).await;
        }
        // Wendway's readers cannot wait for a file. So a reading that names a new one is dropped, and begun again
        // once that file has been fetched.
        loop {
            let mut wanted = None;
            let map = read(&bytes, &settings, |name| {
                files.get(name).cloned().unwrap_or_else(|| {
                    wanted = Some(name.to_owned());
                    Err(String::new())
                })
            });
            let Some(name) = wanted else { return Ok(MapAsset(map?)) };
            let path = context
                .path()
                .resolve_embed(&AssetPath::from_path_buf(name.replace('\\', "/").into()));
            let file = context.read_asset_bytes(path).await;
            files.insert(name, file.map_err(|error| error.to_string()));
        }
    }

    // Pictures and models have Bevy's own loaders. This one is chosen for any file that is asked for as a `MapAsset`.
    fn extensions(&self) -> &[&str] {
        &["wway"]
    }
}

impl MapLoader {
    /// The Tiled projects in the nearest folder of assets that has any, named relative to the map. There are none where
    /// assets cannot be listed, as on the web.
    async fn nearby_projects(&self, map: &AssetPath<'_>) -> Option<Vec<String>> {
        let reader = self.0.get_source(map.source()).ok()?.reader();
        for (steps, folder) in map.path().ancestors().skip(1).enumerate() {
            let paths: Vec<_> = reader.read_directory(folder).await.ok()?.collect().await;
            let names = paths.iter().filter_map(|path| path.file_name()?.to_str());
            let projects = names.filter(|name| name.ends_with(".tiled-project"));
            let mut projects: Vec<_> = projects.map(|name| "../".repeat(steps) + name).collect();
            if !projects.is_empty() {
                projects.sort_unstable();
                return Some(projects);
            }
        }
        None
    }
}

fn read(
    bytes: &[u8],
    settings: &MapSettings,
    fetch: impl FnMut(&str) -> Result<Vec<u8>, String>,
) -> wendway::Result<Map> {
    #[cfg(feature = "bake")]
    if let Some(bake) = settings.bake {
        return Map::bake(&Map::read_faces(bytes, &settings.read, fetch)?.0, bake, drop);
    }
    let map = Map::read_with(bytes, &settings.read, fetch)?;
    match settings.placement {
        Some(placement) => map.with_placement(placement),
        None => with_y_up(map),
    }
}
