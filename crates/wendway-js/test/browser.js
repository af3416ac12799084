// Chromium, and a server of static files on this computer for it to visit.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";
import { preview } from "vite";

export function launch() {
  const places = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? places.find((place) => existsSync(place));
  assert(executablePath, "there is no chromium on the PATH; install it, or set CHROMIUM");
  // A machine with no graphics card draws WebGL in software.
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
}

export async function serve(folder) {
  const options = { configFile: false, appType: "mpa", logLevel: "warn", build: { outDir: folder } };
  const server = await preview({ ...options, preview: { host: "127.0.0.1", port: 0 } });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

/** Opens a page, and gives the list to which its errors, and its requests to any other place, are added. */
export async function visit(browser, url, settings) {
  const [context, faults] = [await browser.newContext(settings), []];
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin || request.method() !== "GET") faults.push(request.url());
  });
  await page.goto(url);
  return { page, faults };
}
