// The playground's main jobs, in Chromium. Pictures of each view go to `build/screenshots`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { crc32, deflateSync } from "node:zlib";

import { launch, serve, visit } from "../browser.js";
import { wendway } from "../common.js";
import { TILED_MAP, TILESET } from "../samples.js";

const DESKTOP = { viewport: { width: 1280, height: 800 } };
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const SCRATCH = "build/downloads";

const [browser, site] = [await launch(), await serve("build/playground")];
after(() => Promise.all([browser.close(), site.close()]));
mkdirSync(SCRATCH, { recursive: true });

/** A test with a page of its own, which must log no error and fetch nothing from elsewhere. */
function pageTest(name, settings, steps, fragment = "") {
  test(name, async () => {
    const { page, faults } = await visit(browser, site.url + fragment, settings);
    try {
      await page.locator("#busy").waitFor({ state: "hidden" });
      await steps(page);
      assert.deepEqual(faults, []);
    } finally {
      await page.context().close();
    }
  });
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const shows = (page, id, text) => page.locator(`#${id}`).filter({ hasText: text }).waitFor();
const picture = (page, name) => page.screenshot({ path: `build/screenshots/${name}.png` });
const fileOf = (name, data) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.from(typeof data === "string" || ArrayBuffer.isView(data) ? data : JSON.stringify(data)),
});
const open = (page, files) =>
  page.setInputFiles(
    "#files",
    Object.entries(files).map((entry) => fileOf(...entry)),
  );

async function downloaded(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download .wway")]);
  await download.saveAs(`${SCRATCH}/${download.suggestedFilename()}`);
  return wendway.NavMap.load(`${SCRATCH}/${download.suggestedFilename()}`);
}

async function copied(page, button) {
  await press(page, button);
  await page.locator("#copy[open]").waitFor();
  const text = await page.inputValue("#copy-text");
  await press(page, "Close");
  return text;
}

/** Runs the code that the page offers on the file that it offers, and gives the path's status and cost. */
async function runOfferedCode(page) {
  await downloaded(page);
  writeFileSync(`${SCRATCH}/query.js`, await copied(page, "Copy code"));
  const [status, cost] = execFileSync("node", ["query.js"], { cwd: SCRATCH, encoding: "utf8" }).split(" ");
  return { status, cost: Number(cost) };
}

/** The pixel at these shares of the stage's width and height. */
async function pixel(page, [across, down]) {
  const { x, y, width, height } = await page.locator("#stage").boundingBox();
  return [x + across * width, y + down * height];
}

async function drag(page, from, to) {
  await page.mouse.move(...(await pixel(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await pixel(page, to)), { steps: 3 });
  await page.mouse.up();
}

const linkFor = (scene) => `#scene=${deflateSync(JSON.stringify(scene)).toString("base64url")}`;
const sceneIn = async (page) => {
  const packed = Buffer.from((await copied(page, "Share link")).split("=")[1], "base64url");
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
};
const count = (cells, wanted) => [...cells].filter((cell) => cell === wanted).length;

/** Its middle is that of the stage, give or take the toolbar. */
const YARD = {
  ...{ name: "<img src=x onerror=alert(1)>", isHex: false, rows: Array(15).fill(".".repeat(21)), crates: [[10, 7]] },
  ...{
    agents: [
      [1, 1, 0.35],
      [2, 2, 0.35],
    ],
    start: [6, 7],
    goal: [14, 7],
  },
};

for (const [size, settings] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  pageTest(`every view works and fits at a ${size}'s width`, settings, async (page) => {
    const look = async (name) => {
      assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
      assert(await page.locator("#message").isHidden(), await page.textContent("#message-text"));
      await picture(page, `${size}-${name}`);
    };
    await shows(page, "agent-count", "160");
    const first = await page.locator("#grid").screenshot();
    await look("crowd");
    assert(!first.equals(await page.locator("#grid").screenshot()), "the crowd stands still");

    await press(page, "Search");
    await press(page, "Step");
    await shows(page, "search-status", /Expanded \(\d+, \d+\): G .* \+ H .* = F/);
    await look("search");
    await press(page, "Finish");
    await shows(page, "search-status", /Found a path/);
    const { status, cost } = await runOfferedCode(page);
    assert.equal(status, "found");
    await shows(page, "search-status", cost.toFixed(1));
    await press(page, "Compare on this query");
    await shows(page, "comparison", "A*");
    const reached = await page.locator("#comparison tbody td:nth-child(2)").allTextContents();
    assert(Number(reached[0]) > Number(reached[1]) && Number(reached[1]) > 0, reached.join());
    await look("compare");

    await press(page, "3D bake");
    await shows(page, "path-length", /\d/);
    await look("bake");
    await press(page, "Copy code");
    await look("code");
    await press(page, "Close");
    await open(page, { "sheet.csv": "0,5,0\n0,2,0\n" });
    await page.locator("#choice[open]").waitFor();
    await look("walls");
  });
}

pageTest("each of the page's own levels opens", DESKTOP, async (page) => {
  for (const label of ["Narrow doors", "Maze", "Hex marsh", "Blank page", "Hills"]) {
    await page.selectOption("#levels", { label });
    if (label === "Hills") await shows(page, "path-length", /\d/);
    assert.equal((await runOfferedCode(page)).status, "found", label);
    assert(await page.locator("#message").isHidden(), await page.textContent("#message-text"));
    await picture(page, `level-${label}`);
  }
});

pageTest(
  "the mouse draws, drags, selects, sends and resizes, and a link holds the result",
  DESKTOP,
  async (page) => {
    assert.deepEqual(
      [await page.locator("#levels :checked").textContent(), await page.locator("img").count()],
      [YARD.name, 1],
    );
    await page.uncheck("#wander");
    await drag(page, [0.5, 0.47], [0.5, 0.2]);
    await drag(page, [0.005, 0.005], [0.995, 0.88]);
    await shows(page, "selected-count", "2");
    await page.fill("#radius", "0.6");
    await page.mouse.click(...(await pixel(page, [0.8, 0.7])));
    assert.equal((await runOfferedCode(page)).status, "found");
    let scene;
    do scene = await sceneIn(page);
    while (!scene.agents.every(([x, y]) => x > 14 && y > 8));
    assert.deepEqual([scene.agents[0][2], scene.crates[0][0], scene.crates[0][1] < 4], [0.6, 10, true]);

    for (const [tool, down] of [
      ["Wall", 0.4],
      ["Mud", 0.5],
      ["Water", 0.6],
      ["Wall", 0.7],
    ]) {
      await press(page, tool);
      await drag(page, [0.1, down], [0.3, down]);
    }
    await page.keyboard.press("Control+z");
    scene = await sceneIn(page);
    const drawn = ["#", ",", "~"].map((letter) => count(scene.rows.join(""), letter));
    assert(drawn[0] > 3 && drawn.every((cells) => cells === drawn[0]), drawn.join());
    const level = await downloaded(page);
    assert.deepEqual([count(level.openNodes(), 0), count(level.kinds(), 2)], [drawn[0] + 9, drawn[0]]);

    const link = await copied(page, "Share link");
    await page.selectOption("#levels", { label: "Maze" });
    await page.goto(link);
    await shows(page, "agent-count", /^2$/);
    assert.deepEqual((await sceneIn(page)).rows, scene.rows);
    for (const broken of [
      link.slice(0, -20),
      site.url + linkFor({ ...YARD, goal: [99, 0] }),
      site.url + linkFor({ ...YARD, name: " ".repeat(1e6) }),
    ]) {
      await page.goto(broken);
      await shows(page, "message", /link is damaged/);
      await press(page, "Dismiss");
    }
    assert.deepEqual((await sceneIn(page)).rows, scene.rows);
  },
  linkFor(YARD),
);

pageTest(
  "keys and fingers draw too, and a pinch draws nothing",
  PHONE,
  async (page) => {
    const walls = async () => count((await sceneIn(page)).rows.join(""), "#");
    await page.focus("#grid");
    for (const key of ["3", ...Array(4).fill("ArrowUp"), "Enter", "Shift+ArrowLeft", "Shift+ArrowLeft"])
      await page.keyboard.press(key);
    assert.equal(await walls(), 3);
    await page.touchscreen.tap(...(await pixel(page, [0.8, 0.6])));
    assert.equal(await walls(), 4);
    const screen = await page.context().newCDPSession(page);
    const touch = async (type, ...places) => {
      const points = await Promise.all(places.map((place) => pixel(page, place)));
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    };
    await touch("touchStart", [0.4, 0.3]);
    await touch("touchStart", [0.4, 0.3], [0.6, 0.3]);
    await touch("touchMove", [0.2, 0.3], [0.8, 0.3]);
    await touch("touchEnd");
    assert.equal(await walls(), 4);
    // The pinch has made the cells three times as wide, so this stroke crosses few.
    await touch("touchStart", [0.2, 0.7]);
    await touch("touchMove", [0.8, 0.7]);
    await touch("touchEnd");
    assert([9, 10].includes(await walls()), String(await walls()));
  },
  linkFor(YARD),
);

function png(rows) {
  const chunk = (type, data) => {
    const [body, numbers] = [Buffer.concat([Buffer.from(type), data]), Buffer.alloc(8)];
    numbers.writeUInt32BE(data.length);
    numbers.writeUInt32BE(crc32(body), 4);
    return [numbers.subarray(0, 4), body, numbers.subarray(4)];
  };
  const header = Buffer.from([0, 0, 0, rows[0].length, 0, 0, 0, rows.length, 8, 0, 0, 0, 0]);
  const pixels = deflateSync(Buffer.from(rows.flatMap((row) => [0, ...row])));
  const chunks = [chunk("IHDR", header), chunk("IDAT", pixels), chunk("IEND", Buffer.alloc(0))];
  return Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), ...chunks.flat()]);
}

const LAYER = { __identifier: "Collisions", __type: "IntGrid", __cWid: 3, __cHei: 2, __gridSize: 8, layerDefUid: 1 };
const LDTK = {
  jsonVersion: "1.5.3",
  defs: { layers: [{ uid: 1, identifier: "Collisions", intGridValues: [{ value: 1, identifier: "wall" }] }] },
  levels: [{ identifier: "One", pxWid: 24, pxHei: 16, layerInstances: [{ ...LAYER, intGridCsv: [0, 1, 0, 0, 0, 0] }] }],
};

pageTest("each kind of grid file opens, with questions where it is ambiguous", DESKTOP, async (page) => {
  const isOpened = async (name) => {
    await page.locator("#levels :checked", { hasText: name }).waitFor({ state: "attached" });
    assert.deepEqual([...(await downloaded(page)).openNodes()], [1, 0, 1, 1, 1, 1], name);
  };
  for (const files of [
    { "town.tmj": TILED_MAP, "Rock #1.tsj": TILESET, "rock.png": png([[0]]) },
    { "world.ldtk": LDTK },
    {
      "mask.png": png([
        [255, 0, 255],
        [255, 255, 255],
      ]),
    },
    { "stored.wway": wendway.NavMap.fromRows([".#.", "..."]).write() },
  ]) {
    await open(page, files);
    await isOpened(Object.keys(files)[0]);
  }

  const layers = [{ ...TILED_MAP.layers[0] }, { ...TILED_MAP.layers[0], name: "<b>Rocks", data: [0, 1, 0, 0, 0, 0] }];
  const unmarked = { ...TILED_MAP, layers, tilesets: [{ firstgid: 1, ...TILESET, tiles: [] }] };
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "<i>cave.json"));
    return transfer;
  }, JSON.stringify(unmarked));
  await page.dispatchEvent("#stage", "drop", { dataTransfer });
  await page.getByLabel("<b>Rocks", { exact: true }).selectOption("Wall");
  await press(page, "Open level");
  await isOpened("<i>cave.json");

  await open(page, { "sheet.csv": "north,middle,south\n0,1,0\n0,0,0\n" });
  await page.getByLabel("Lines to skip", { exact: true }).fill("1");
  await press(page, "Open level");
  await isOpened("sheet.csv");

  for (const [files, message] of [
    [{ "town.tmj": TILED_MAP }, /town.tmj: .*rock #1.tsj.*open it together with the level/],
    [{ "broken.glb": "glTF\x02\0\0\0" }, /broken.glb: /],
    [{ "empty.wway": "" }, /empty.wway: /],
    [{ "alone.tsj": TILESET }, /None of those files is a level/],
  ]) {
    await open(page, files);
    await shows(page, "message", message);
    await isOpened("sheet.csv");
  }
  await press(page, "Share link");
  await shows(page, "message", /never your file/);
});

pageTest("3D files are baked for the sliders' agent, and a long bake can be cancelled", DESKTOP, async (page) => {
  const square = [0, 0, 0, 0, 0, 8, 8, 0, 8, 0, 0, 0, 8, 0, 8, 8, 0, 0];
  const gltf = {
    ...{ asset: { version: "2.0" }, scenes: [{ nodes: [0] }], nodes: [{ mesh: 0 }] },
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 6, type: "VEC3" }],
    bufferViews: [{ buffer: 0, byteLength: 72 }],
    buffers: [{ uri: "yard.bin", byteLength: 72 }],
  };
  const margin = async () => (await downloaded(page)).nearest([0, 0, 4], 3).x.toFixed(1);
  const baked = async (change) => {
    await change();
    await page.locator("#busy").waitFor({ state: "hidden" });
  };
  await open(page, { "yard.gltf": gltf, "yard.bin": new Uint8Array(Float32Array.from(square).buffer) });
  await shows(page, "path-length", /\d/);
  assert.equal(await margin(), "0.4");
  await baked(() => page.fill("#bake-radius", "1"));
  assert.equal(await margin(), "1.0");
  await open(page, { "mat.obj": "v 0 0 0\nv 0 0 6.5\nv 6.5 0 0\nf 1 2 3\n" });
  await page.locator("#levels :checked", { hasText: "mat.obj" }).waitFor({ state: "attached" });
  await shows(page, "path-length", /\d/);
  await baked(() => page.fill("#bake-radius", "2"));
  await shows(page, "message", /./);
  assert.equal(await page.inputValue("#bake-radius"), "1", "a slider must go back when its bake fails");
  await open(page, { "yard.gltf": gltf, "yard.bin": new Uint8Array(Float32Array.from(square).buffer) });
  await page.locator("#levels :checked", { hasText: "yard.gltf" }).waitFor({ state: "attached" });
  await baked(() => page.check("#is-navmesh"));
  assert.equal(await margin(), "0.0");
  const before = await copied(page, "Copy code");
  await page.mouse.click(...(await pixel(page, [0.55, 0.55])));
  assert.notEqual(await copied(page, "Copy code"), before);
  const view = await page.locator("#model").screenshot();
  await drag(page, [0.2, 0.2], [0.4, 0.2]);
  assert(!view.equals(await page.locator("#model").screenshot()), "the camera does not orbit");

  await open(page, { "cubes.wway": wendway.NavMap.voxel(4, 4, 4).write() });
  await shows(page, "node-count", "64");

  // The page itself presses Cancel at the first word of progress, so that the bake cannot win a race with the test.
  await page.evaluate(() => {
    const [bar, cancel] = ["busy-progress", "cancel"].map((id) => document.getElementById(id));
    new MutationObserver(() => bar.hasAttribute("value") && cancel.click()).observe(bar, { attributes: true });
  });
  await open(page, { "plain.obj": "v 0 0 0\nv 0 0 90\nv 90 0 0\nf 1 2 3\n" });
  await page.locator("#busy[hidden] #busy-progress[value]").waitFor({ state: "attached" });
  await press(page, "Download .wway");
  await shows(page, "message", /no navmesh yet/);
});
