// Starts the WebAssembly engine, on this thread or in a worker. `browser/engine` is the other side.

/* global MODULE */
/* exported compileEngine, startEngine, startWorker */

/** @typedef {(request: unknown) => any} Ask Sends a request, or its JSON, and gives the reply. */

async function compileEngine() {
  const binary = atob(MODULE);
  const packed = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) packed[index] = binary.charCodeAt(index);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

/**
 * The worker gets this function as text, so it must use no other of ours.
 * @param {WebAssembly.Module} module
 * @returns {Promise<Ask>}
 */
async function startEngine(module) {
  // WebKit sees that a worker must end only inside certain built-in functions, so a running cell
  // keeps calling one. An empty function or a loop would not do.
  /** @type {WebAssembly.Imports} */
  const imports = { page: { pulse: () => void JSON.parse("0") } };
  // A library declares imports that are never called. With none that does anything, code that a
  // reader types can reach nothing outside the engine.
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    (imports[group] ??= {})[name] ??= () => {
      throw new Error(`the engine called ${name}`);
    };
  }
  const { exports } = await WebAssembly.instantiate(module, imports);
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const calls = /** @type {Record<string, (length?: number) => number>} */ (exports);
  return (request) => {
    const json = typeof request === "string" ? request : JSON.stringify(request);
    const bytes = new TextEncoder().encode(json);
    const start = calls.reserve(bytes.length);
    new Uint8Array(memory.buffer).set(bytes, start);
    const replyStart = calls.answer();
    const reply = new Uint8Array(memory.buffer, replyStart, calls.reply_length());
    return JSON.parse(new TextDecoder().decode(reply));
  };
}

/**
 * A worker that answers each request with one message. After a trap, that has a `fault`.
 * @param {WebAssembly.Module} module
 * @param {string} chapter As JSON.
 */
function startWorker(module, chapter) {
  /** @param {typeof startEngine} start */
  const serve = (start) => {
    /** @type {Promise<Ask> | undefined} */
    let opened;
    self.onmessage = async ({ data }) => {
      if (!opened) {
        opened = start(data.module).then((ask) => (ask(`{"open":${data.chapter}}`), ask));
        return;
      }
      try {
        postMessage((await opened)(data));
      } catch (error) {
        postMessage({ fault: String(error) });
      }
    };
  };
  // Unlike a worker with an address, one made from a blob starts on `file://` too.
  const source = new Blob([`(${serve})(${startEngine})`], { type: "text/javascript" });
  const address = URL.createObjectURL(source);
  const worker = new Worker(address);
  worker.addEventListener("message", () => URL.revokeObjectURL(address), { once: true });
  worker.postMessage({ module, chapter });
  return worker;
}
