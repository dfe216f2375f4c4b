// The compiled library, in place of the package's own loader. The page fetches it once and hands it to each worker.

async function fetched(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL("sumsolve.wasm", import.meta.url));
  if (!response.ok) throw new Error(`cannot load ${response.url}: status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

function received(): Promise<WebAssembly.Module> {
  return new Promise((resolve) => {
    addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module>) => resolve(data), { once: true });
  });
}

export const compiled = await ("document" in globalThis ? fetched() : received());
