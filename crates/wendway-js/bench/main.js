// Times the package beside its peers. `docs/javascript.md` has the method. An argument picks one table.

import { grids } from "./grids.js";
import { crowds, meshes } from "./meshes.js";

const TABLES = { grids, meshes, crowds };
const chosen = process.argv.slice(2);
for (const name of chosen.length > 0 ? chosen : Object.keys(TABLES)) {
  if (!Object.hasOwn(TABLES, name)) throw new Error(`the tables are ${Object.keys(TABLES).join(", ")}`);
  TABLES[name]();
}
await import("./sizes.js");
