// Small files that the tests share.

export const TILESET = {
  type: "tileset",
  name: "rock",
  tilewidth: 16,
  tileheight: 16,
  tilecount: 2,
  columns: 2,
  tiles: [{ id: 1, properties: [{ name: "collides", type: "bool", value: true }] }],
};

const CHEST = {
  ...{ id: 1, name: "Épée", x: 8, y: 24, point: true },
  properties: [
    { name: "gold", type: "int", value: 3 },
    { name: "awake", type: "bool", value: true },
    { name: "__proto__", type: "string", value: "3" },
  ],
};

/** Three cells by two, with a wall at (1, 0). */
export const TILED_MAP = {
  ...{ type: "map", orientation: "orthogonal", width: 3, height: 2, tilewidth: 16, tileheight: 16 },
  tilesets: [{ firstgid: 1, source: "sets\\rock #1.tsj" }],
  layers: [
    { type: "tilelayer", name: "Ground", width: 3, height: 2, data: [1, 2, 1, 1, 1, 1] },
    { type: "objectgroup", name: "Things", objects: [CHEST] },
  ],
};
