// The thread that searches.

import type { Report, Request } from "./protocol.js";

// Not awaited here, since a message that came before the listener would be lost.
const questions = import("./questions.js");

function report(message: Report): void {
  postMessage(message);
}

addEventListener("message", ({ data }: MessageEvent<Request | WebAssembly.Module>) => {
  if (!("question" in data)) return;
  questions
    .then(({ answer }) => report({ result: { answer: answer(data, (nodes) => report({ nodes })) } }))
    .catch((error: unknown) => report({ result: { error: error instanceof Error ? error.message : String(error) } }));
});
