// Bundles the package into `dist`, and the playground into `build/playground`, from the modules that `cargo xtask` has put
// in `build`. The arguments name the builds to bundle.

import { cp, rm } from "node:fs/promises";

import { build } from "esbuild";

/** @type {import("esbuild").BuildOptions} */
const COMMON = { bundle: true, format: "esm", target: "es2022", minify: true, keepNames: true, logLevel: "warning" };
/** @type {Record<string, string>} */
const NAMES = { full: "wendway", small: "wendway-small" };

for (const variant of process.argv.slice(2)) {
  await cp(`build/${variant}/wendway_js_bg.wasm`, `dist/${NAMES[variant]}.wasm`);
  await build({
    ...COMMON,
    entryPoints: { [NAMES[variant]]: "ts/index.ts" },
    outdir: "dist",
    // An error's trace should be readable, and a game's own bundler minifies.
    minify: false,
    tsconfigRaw: { compilerOptions: { baseUrl: ".", paths: { "#wasm": [`build/${variant}/wendway_js.js`] } } },
    define: { WASM_FILE: JSON.stringify(`./${NAMES[variant]}.wasm`) },
  });
}
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) await cp(`../../${licence}`, licence);

await rm("build/playground", { recursive: true, force: true });
await build({
  ...COMMON,
  entryPoints: {
    main: "playground/src/main.ts",
    worker: "playground/src/work/worker.ts",
    style: "playground/style.css",
  },
  outdir: "build/playground",
  splitting: true,
});
for (const file of ["playground/index.html", "playground/icon.svg", "dist/wendway.wasm"]) {
  await cp(file, `build/playground/${file.split("/")[1]}`);
}
await cp("node_modules/three/LICENSE", "build/playground/LICENSE-three.txt");
