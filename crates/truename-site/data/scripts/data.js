// Loading the book's data. A page on disk cannot fetch, so each file is a script that calls `receive`.

/** @type {Map<string, Promise<any>>} */
const loads = new Map();
/** @type {Map<string, any>} */
const received = new Map();

window.truename = { receive: (name, data) => received.set(name, data) };

/**
 * @param {string} name
 * @param {string | number} version
 * @returns {Promise<any>}
 */
function runDataScript(name, version) {
  return new Promise((resolve, reject) => {
    const script = element("script", { src: `${root}assets/${name}.js?v=${version}` });
    script.onload = script.onerror = () => {
      script.remove();
      if (received.has(name)) resolve(received.get(name));
      else reject(new Error(`${name}.js did not load`));
    };
    document.head.append(script);
  });
}

/**
 * A file's data. If it fails to load, the next call tries again.
 * @param {string} name
 * @returns {Promise<any>}
 */
function load(name) {
  if (!loads.has(name)) {
    // The list of versions is never taken from a cache, so that the larger files safely may be.
    const loading = name === "versions"
      ? runDataScript(name, Date.now())
      : load("versions").then((versions) => (name in versions ? runDataScript(name, versions[name]) : {}));
    loads.set(name, loading);
    loading.catch(() => loads.delete(name));
  }
  return loads.get(name);
}
