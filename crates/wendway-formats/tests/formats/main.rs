//! Every reader, through the public calls.

mod common;
mod gltf;
mod ldtk;
mod meshes;
mod other_files;
mod reading;
mod snapshots;
mod table_layouts;
mod tables;
mod tiled;
mod walls;
mod wway;
