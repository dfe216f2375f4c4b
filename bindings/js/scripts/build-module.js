// Compiles the library to dist/sumsolve.wasm, and puts the licences beside it.

import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const root = resolve(import.meta.dirname, "../../..");
const dist = resolve(import.meta.dirname, "../dist");
const built = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");

/**
 * Gives what the command prints, or ends the build with `advice`.
 * @param {string} command
 * @param {string[]} args
 * @param {string} advice
 * @returns {string}
 */
function run(command, args, advice) {
  const { status, stdout } = spawnSync(command, args, { cwd: root, encoding: "utf8", stdio: [0, "pipe", 2] });
  if (status !== 0) {
    console.error(`error: ${advice}`);
    process.exit(1);
  }
  return stdout.trim();
}

if (!existsSync(run("rustc", ["--print", "target-libdir", "--target", TARGET], "this needs Rust on the PATH"))) {
  run("rustup", ["target", "add", TARGET], `install Rust's standard library for ${TARGET}`);
}

run(
  "cargo",
  [
    ...["rustc", "--locked", "--package", "sumsolve", "--lib", "--crate-type", "cdylib", "--no-default-features"],
    ...["--profile", "wasm", "--target", TARGET, "--target-dir", built],
    ...["--config", `target.${TARGET}.rustflags=["-Ctarget-feature=+simd128"]`, "--"],
    // The stack lies first in the memory, so an overflow is a trap and overwrites nothing.
    `-Clink-arg=-zstack-size=${8 * 2 ** 20}`,
    // With half of the address space, an address is a positive i32, and two sizes add up without overflow.
    `-Clink-arg=--max-memory=${2 ** 31}`,
    "-Clink-arg=--compress-relocations",
    // LLVM's own threshold, 325, takes the module past 1 MB under gzip.
    "-Cllvm-args=-inlinehint-threshold=120",
  ],
  "the library did not compile",
);

mkdirSync(dist, { recursive: true });
copyFileSync(join(built, TARGET, "wasm/sumsolve.wasm"), join(dist, "sumsolve.wasm"));
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(join(root, licence), join(dist, licence));
