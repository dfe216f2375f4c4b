// Makes the static site in dist/.

import { cpSync, rmSync } from "node:fs";

import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });
cpSync("static", "dist", { recursive: true });
cpSync(new URL(import.meta.resolve("sumsolve/sumsolve.wasm")), "dist/sumsolve.wasm");

const options = /** @type {const} */ ({
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  alias: { "#module": "./src/module.ts" },
});
const { outputFiles } = await build({ ...options, entryPoints: ["src/worker.ts"], write: false });
const define = { WORKER_SCRIPT: JSON.stringify(outputFiles[0]?.text) };
await build({ ...options, entryPoints: ["src/main.ts", "src/style.css"], outdir: "dist", define });
