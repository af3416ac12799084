// Serves the playground to this computer alone. Any other server of static files would do as well.

import { preview } from "vite";

const server = await preview({
  configFile: false,
  appType: "mpa",
  build: { outDir: "build/playground" },
  preview: { host: "127.0.0.1", port: Number(process.argv[2]), strictPort: true },
});
console.log(`The playground is at ${server.resolvedUrls?.local[0]}`);
