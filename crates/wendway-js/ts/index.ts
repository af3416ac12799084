/** Pathfinding and crowds for games. Await `init()`, make a `NavMap`, give it to a `Navigator`, and update in each frame. */

export type { OnProgress } from "./baking.js";
export { WendwayError, type WendwayErrorKind } from "./error.js";
export { Faces, type FacesFile, type HeightMapOptions, type TriangleOptions } from "./faces.js";
export type { FileData, OtherFiles } from "./files.js";
export type * from "./generated/types.js";
export type { Attribute, Geometry, Matrix, SceneObject } from "./geometry.js";
export { IndexBuilder } from "./index_builder.js";
export { NavMap } from "./map.js";
export { init } from "./module.js";
export { Navigator } from "./navigator.js";
export * from "./values.js";
