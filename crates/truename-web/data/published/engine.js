// The engine, which is WebAssembly. The crate `truename-runtime` describes its requests.

/** @typedef {{events?: object[], notes?: string[], autosave?: string | null, saves?: Record<string, string>, next_timer?: number | null, result?: string | null, refusal?: string | null}} Answer */

class Engine {
  /** What every engine is started from. @type {Promise<[WebAssembly.Module, ArrayBuffer]> | undefined} */
  static #parts;
  #runtime;

  /** @param {object} runtime What Emscripten's loader gave. */
  constructor(runtime) {
    this.#runtime = runtime;
  }

  /** One that has the world, and has yet to load it. @returns {Promise<Engine>} */
  static async start() {
    const [module, world] = await (Engine.#parts ??= Promise.all([compile(), gunzipped("world").arrayBuffer()]));
    const instance = Promise.withResolvers();
    const instantiateWasm = (imports, done) => void WebAssembly.instantiate(module, imports).then(done).catch(instance.reject);
    startRuntime({ instantiateWasm }).then(instance.resolve, instance.reject);
    const engine = new Engine(await instance.promise);
    engine.#pass(new Uint8Array(world));
    engine.#runtime._set_world();
    return engine;
  }

  /** @type {(request: object | string) => Answer} */
  ask(request) {
    this.#pass(new TextEncoder().encode(JSON.stringify(request)));
    const length = this.#runtime._answer();
    const start = this.#runtime._contents() >>> 0;
    return JSON.parse(new TextDecoder().decode(this.#runtime.HEAPU8.slice(start, start + length)));
  }

  /** @param {Uint8Array} bytes */
  #pass(bytes) {
    // Reserving may grow the memory, and so replace `HEAPU8`.
    const start = this.#runtime._reserve(bytes.length) >>> 0;
    this.#runtime.HEAPU8.set(bytes, start);
  }
}

/** @returns {Promise<WebAssembly.Module>} */
async function compile() {
  // It defines `startRuntime`, and the decoder for the module.
  document.head.append(element("script", await gunzipped("loader").text()));
  const module = new window["xz-decompress"].XzReadableStream(bytesOf("module"));
  return WebAssembly.compile(await new Response(module).arrayBuffer());
}

/** The bytes that an element holds, as `base91.rs` wrote them. @type {(id: string) => ReadableStream<Uint8Array>} */
function bytesOf(id) {
  const text = part(id).textContent.replaceAll("!", "<");
  const bytes = new Uint8Array(Number(part(id).dataset.length));
  let [bits, count, length] = [0, 0, 0];
  for (let at = 0; at < text.length; at += 2) {
    bits |= (text.charCodeAt(at) - 35 + 91 * (text.charCodeAt(at + 1) - 35)) << count;
    for (count += 13; count >= 8; count -= 8) {
      bytes[length++] = bits;
      bits >>= 8;
    }
  }
  return new Response(bytes).body;
}

/** @type {(id: string) => Response} */
function gunzipped(id) {
  return new Response(bytesOf(id).pipeThrough(new DecompressionStream("gzip")));
}
