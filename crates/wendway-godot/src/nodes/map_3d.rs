//! `WendwayMap3D`.

use godot::classes::NavigationMesh;
use godot::classes::notify::Node3DNotification;
use wendway::BakeOptions;

use super::map::prelude::*;
use crate::fault::{not_negative, require};
use crate::sources::Geometry;

map_node! {
    /// The ground that 3D agents walk on.
    ///
    /// Add one beside the level's bodies, meshes or [GridMap]. It bakes itself when it is first needed, so it answers
    /// queries in the first frame. Each [WendwayAgent3D], [WendwayObstacle3D], [WendwayArea3D] and [WendwayLink3D]
    /// joins the nearest map in the tree. All positions are global.
    WendwayMap3D: Node3D, INode3D, Node3DNotification, ThreeD;
    sources = "Collision Shapes,Meshes,Navigation Mesh,File";
    layers = LAYERS_3D_PHYSICS;
    cell_size = 1.0;
    properties {
        /// A mesh that Godot has baked. Agents keep at least its [member NavigationMesh.agent_radius] from walls.
        #[export]
        navigation_mesh: Option<Gd<NavigationMesh>>,
        /// The radius of the smallest agent. Wider agents use the same map.
        #[export(range = (0.01, 5.0, 0.01, or_greater, suffix = "m"))]
        #[export_group(name = "Agents", prefix = "agent_")]
        #[init(val = 0.5)]
        agent_radius: f32,
        /// The headroom that the shortest agent needs. Agents of up to four times this use the same map.
        #[export(range = (0.01, 5.0, 0.01, or_greater, suffix = "m"))]
        #[init(val = 1.5)]
        agent_height: f32,
        /// The highest step that agents can take. Character bodies are lifted over steps of up to this height.
        #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "m"))]
        #[init(val = 0.25)]
        agent_max_climb: f32,
        /// The steepest slope that agents can walk on, in degrees.
        #[export(range = (0.0, 89.0, 0.1, degrees))]
        #[init(val = 45.0)]
        agent_max_slope: f32,
        /// Adds links that drop off ledges by up to this much. Their kind is 30.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
        agent_max_drop: f32,
        /// Adds links that jump across gaps of up to this width. Their kind is 31.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
        agent_max_gap: f32,
        /// Adds links that jump up onto ledges by up to this much. Their kind is 31.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
        agent_jump_height: f32,
    }
    constants {
        /// A navmesh baked from the collision shapes of each [StaticBody3D], [GridMap] and CSG shape.
        #[constant]
        const SOURCE_COLLISION_SHAPES: i64 = 0;
        /// A navmesh baked from each visible [MeshInstance3D], [MultiMeshInstance3D], [GridMap] and CSG shape.
        #[constant]
        const SOURCE_MESHES: i64 = 1;
        /// The polygons of [member navigation_mesh].
        #[constant]
        const SOURCE_NAVIGATION_MESH: i64 = 2;
        /// The map in [member file].
        #[constant]
        const SOURCE_FILE: i64 = 3;
    }
}

impl WendwayMap3D {
    fn source(&self) -> Result<Source> {
        match i64::from(within("source", self.source, 0, 3)?) {
            Self::SOURCE_COLLISION_SHAPES => {
                Ok(Source::Level(self.scene(), Geometry::CollisionShapes, self.agent()?))
            }
            Self::SOURCE_MESHES => Ok(Source::Level(self.scene(), Geometry::Meshes, self.agent()?)),
            Self::SOURCE_NAVIGATION_MESH => {
                let missing = || {
                    Fault("`navigation_mesh` is empty; set it, or choose another `source`".into())
                };
                let resource = self.navigation_mesh.clone().ok_or_else(missing)?;
                let (vertices, polygon_count) =
                    (resource.get_vertices(), resource.get_polygon_count());
                Ok(Source::NavigationMesh(Baked {
                    radius: resource.get_agent_radius(),
                    resource,
                    vertices,
                    polygon_count,
                }))
            }
            _ => self.file_source(),
        }
    }

    fn max_climb(&self) -> Result<f32> {
        let baked =
            self.navigation_mesh.as_ref().filter(|_| self.source == Self::SOURCE_NAVIGATION_MESH);
        not_negative(
            "agent_max_climb",
            baked.map_or(self.agent_max_climb, |it| it.get_agent_max_climb()),
        )
    }

    fn agent(&self) -> Result<BakeOptions> {
        let slope = self.agent_max_slope;
        require!(
            (0.0..90.0).contains(&slope),
            "`agent_max_slope` is {slope}; make it at least 0, and under 90"
        );
        Ok(BakeOptions::default()
            .with_radius(positive("agent_radius", self.agent_radius)?)
            .with_height(positive("agent_height", self.agent_height)?)
            .with_max_step(self.max_climb()?)
            .with_max_slope(slope)
            .with_max_drop(not_negative("agent_max_drop", self.agent_max_drop)?)
            .with_max_gap(not_negative("agent_max_gap", self.agent_max_gap)?)
            .with_jump_height(not_negative("agent_jump_height", self.agent_jump_height)?)
            .with_threads(0))
    }

    fn hide_unused_properties(&self, property: &mut PropertyInfo) {
        let is = |source| self.source == source;
        let bakes = is(Self::SOURCE_COLLISION_SHAPES) || is(Self::SOURCE_MESHES);
        hide_unused(
            property,
            &[
                (&["source_root", "agent_radius", "agent_height", "agent_max_slope"], bakes),
                (&["agent_max_drop", "agent_max_gap", "agent_jump_height"], bakes),
                (&["agent_max_climb"], !is(Self::SOURCE_NAVIGATION_MESH)),
                (&["collision_mask"], is(Self::SOURCE_COLLISION_SHAPES)),
                (&["navigation_mesh"], is(Self::SOURCE_NAVIGATION_MESH)),
            ],
        );
    }
}
