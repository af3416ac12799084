// The tarball, in a project outside the repository.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";

import { transformSync } from "esbuild";
import { build, createServer } from "vite";

import { launch, serve, visit } from "../browser.js";
import { TILED_MAP, TILESET } from "../samples.js";

const project = mkdtempSync(join(tmpdir(), "wendway-"));
after(() => rmSync(project, { recursive: true }));
const write = (name, text) => writeFileSync(join(project, name), text);
const run = (program, ...words) =>
  execFileSync(program, words, { cwd: project, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

write("package.json", '{ "type": "module" }');
assert(process.env.WENDWAY_TARBALL, "run this through `cargo xtask web`");
run("npm", "install", "--offline", "--no-audit", "--no-fund", process.env.WENDWAY_TARBALL);

const findingIn = (entry) => `
  import { init, Navigator, NavMap } from "${entry}";
  await init();
  const navigator = new Navigator();
  const { cost } = navigator.findNodePath(navigator.addMap(NavMap.fromRows([".#.", "..."])), [0, 0], [2, 0]);`;

test("each build finds a path in Node", () => {
  for (const entry of ["wendway", "wendway/small"]) {
    write("path.js", `${findingIn(entry)} process.stdout.write(String(cost));`);
    assert.equal(run("node", "path.js"), "4");
  }
});

test("through Vite, a page and its worker find a path, and only the module in use is shipped", async (context) => {
  write("index.html", '<link rel="icon" href="data:,"><script type="module" src="page.js"></script>');
  write("worker.js", `${findingIn("wendway/small")} postMessage(cost);`);
  write(
    "page.js",
    `${findingIn("wendway/small")}
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => document.body.append("costs " + cost + " and " + data);`,
  );
  const options = { root: project, configFile: false, logLevel: "error", worker: { format: "es" } };
  await build(options);
  const modules = readdirSync(join(project, "dist/assets")).filter((name) => name.endsWith(".wasm"));
  assert.match(modules.join(), /^wendway-small-[\w-]+\.wasm$/);

  const [browser, built] = [await launch(), await serve(join(project, "dist"))];
  const development = await (await createServer({ ...options, server: { host: "127.0.0.1", port: 0 } })).listen();
  context.after(() => Promise.all([browser.close(), built.close(), development.close()]));
  for (const url of [built.url, development.resolvedUrls.local[0]]) {
    const { page, faults } = await visit(browser, url);
    await page.getByText("costs 4 and 4").waitFor();
    assert.deepEqual(faults, []);
  }
});

test("the manual's samples have the right types, and run", () => {
  for (const name of ["three", "@types"])
    cpSync(`node_modules/${name}`, join(project, "node_modules", name), { recursive: true });
  write("town.tmj", JSON.stringify({ ...TILED_MAP, tilesets: [{ firstgid: 1, ...TILESET }] }));
  const pages = ["../../docs/javascript.md", "README.md"].map((path) => readFileSync(path, "utf8"));
  const samples = pages.flatMap((page) => [...page.matchAll(/^```ts\n(.*?)^```/gms)].map((match) => match[1]));
  assert(samples.length >= 5);
  samples.forEach((sample, at) => write(`sample-${at}.ts`, sample));
  // The package's own declarations are checked too, but not those of three.js, which need packages that are not here.
  write("types.ts", 'export * from "wendway";');
  const check = (...words) =>
    run(resolve("node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", ...words);
  check("--lib", "es2022,dom", "types.ts");
  check("--skipLibCheck", ...samples.map((_, at) => `sample-${at}.ts`));
  samples.forEach((sample, at) => {
    write(`sample-${at}.js`, transformSync(sample, { loader: "ts", target: "node20" }).code);
    run("node", `sample-${at}.js`);
  });
});
