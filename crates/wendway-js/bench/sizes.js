// Prints what a page downloads for each build: its script and its module.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

for (const name of ["wendway-small", "wendway"]) {
  const files = ["js", "wasm"].map((ending) => readFileSync(new URL(`../dist/${name}.${ending}`, import.meta.url)));
  const kilobytes = (lengthOf) => Math.round(files.reduce((sum, file) => sum + lengthOf(file), 0) / 1000);
  console.log(
    `${name}: ${kilobytes((file) => file.length)} KB, and ${kilobytes((file) => gzipSync(file).length)} KB gzipped`,
  );
}
