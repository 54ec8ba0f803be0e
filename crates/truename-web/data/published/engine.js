// The engine, which is WebAssembly. The crate `truename-runtime` describes its requests.
//
// The page holds the module, its loader and the world as text. They are decoded and compiled once,
// and each `Engine` is a new instance. A request and its answer are JSON in the instance's memory:
// `ask("export")` gives `{result, …}`, where the result is the text of a save file.

/**
 * @typedef {object} Answer The runtime's `Response`.
 * @property {object[]} [events]
 * @property {string[]} [notes]
 * @property {string | null} [autosave]
 * @property {Record<string, string>} [saves]
 * @property {number | null} [next_timer]
 * @property {string | null} [result]
 * @property {string | null} [refusal]
 */

const BASE = 91;
/** The code of "#", which stands for 0. */
const FIRST_DIGIT = 35;
const BITS_IN_A_PAIR = 13;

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
    Engine.#parts ??= Promise.all([compile(), gunzipped("world").arrayBuffer()]);
    const [module, world] = await Engine.#parts;
    const engine = new Engine(await instantiate(module));
    engine.#pass(new Uint8Array(world));
    engine.#runtime._set_world();
    return engine;
  }

  /** @type {(request: object | string) => Answer} */
  ask(request) {
    this.#pass(new TextEncoder().encode(JSON.stringify(request)));
    const length = this.#runtime._answer();
    const start = unsigned(this.#runtime._contents());
    return JSON.parse(new TextDecoder().decode(this.#runtime.HEAPU8.slice(start, start + length)));
  }

  /** @param {Uint8Array} bytes */
  #pass(bytes) {
    // Reserving may grow the memory, and so replace `HEAPU8`.
    const start = unsigned(this.#runtime._reserve(bytes.length));
    this.#runtime.HEAPU8.set(bytes, start);
  }
}

/** WebAssembly hands an address over as a signed number. @type {(address: number) => number} */
const unsigned = (address) => address >>> 0;

/** @type {(module: WebAssembly.Module) => Promise<object>} */
function instantiate(module) {
  return new Promise((resolve, reject) => {
    // The loader gives this hook no way to report a failure, and would wait for ever.
    function instantiateWasm(imports, done) {
      WebAssembly.instantiate(module, imports).then(done).catch(reject);
    }
    startRuntime({ instantiateWasm }).then(resolve, reject);
  });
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
  // A "<" could end the element, so it was written as "!".
  const text = part(id).textContent.replaceAll("!", "<");
  const bytes = new Uint8Array(Number(part(id).dataset.length));
  let length = 0;
  let bits = 0;
  let bitCount = 0;
  for (let at = 0; at < text.length; at += 2) {
    const low = text.charCodeAt(at) - FIRST_DIGIT;
    const high = text.charCodeAt(at + 1) - FIRST_DIGIT;
    bits |= (low + BASE * high) << bitCount;
    bitCount += BITS_IN_A_PAIR;
    while (bitCount >= 8) {
      bytes[length] = bits & 0xff;
      length += 1;
      bits >>= 8;
      bitCount -= 8;
    }
  }
  return new Response(bytes).body;
}

/** @type {(id: string) => Response} */
function gunzipped(id) {
  return new Response(bytesOf(id).pipeThrough(new DecompressionStream("gzip")));
}
