//! A map's file as an asset.

use std::sync::Arc;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, AssetPath, AssetServer, LoadContext};
use bevy_reflect::TypePath;
use bevy_tasks::futures_lite::StreamExt;
use wendway::{Format, ReadOptions};

/// Any file that Wendway reads, or one that such a file names. Each `NavMap` reads it with options of its own, so one
/// LDtk project can give many maps.
#[derive(Asset, Clone, Debug, TypePath)]
pub struct MapAsset {
    pub(crate) bytes: Arc<[u8]>,
    /// For a Tiled map, the project files that may be its own, named relative to it.
    pub(crate) nearby_projects: Option<Vec<String>>,
}

impl MapAsset {
    /// A file that the game has got by its own means.
    pub fn new(bytes: impl Into<Arc<[u8]>>) -> Self {
        Self { bytes: bytes.into(), nearby_projects: None }
    }
}

/// This claims no extension, since pictures and models have Bevy's own loaders. Bevy chooses it for any file that is asked
/// for as a `MapAsset`.
#[derive(TypePath)]
pub(crate) struct MapLoader(pub AssetServer);

impl AssetLoader for MapLoader {
    type Asset = MapAsset;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> std::io::Result<MapAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let mut asset = MapAsset::new(bytes);
        if Format::of(&asset.bytes) == Format::Tiled {
            asset.nearby_projects = self.nearby_projects(context.path()).await;
        }
        Ok(asset)
    }
}

impl MapLoader {
    /// The Tiled projects in the nearest folder of assets that has any, named relative to the map. There are none where
    /// assets cannot be listed, as on the web.
    async fn nearby_projects(&self, map: &AssetPath<'_>) -> Option<Vec<String>> {
        let reader = self.0.get_source(map.source()).ok()?.reader();
        for (steps, folder) in map.path().ancestors().skip(1).enumerate() {
            let files = reader.read_directory(folder).await.ok()?.collect().await;
            if let Some(projects) = ReadOptions::projects_among(files, map.path(), steps) {
                return Some(projects);
            }
        }
        None
    }
}
