// Runs one WebAssembly module of routes, a request at a time. Its name is the module's.

/**
 * @typedef {object} Module
 * @property {() => Promise<unknown>} default Fetches and starts it.
 * @property {() => string[]} routes
 * @property {() => string} version
 * @property {(route: string, query: string, body: Uint8Array, seed: number) => void} answer
 *
 * @typedef {{ route: string, query: string, body: ArrayBuffer, lease?: string }} Request
 */

/** Each look at the lease costs a search about 5 ms. */
const POLL_MS = 130;

/** @type {string | undefined} */
let lease;
let nextPoll = 0;

/**
 * A busy worker reads no messages, and shared memory needs headers that static hosts do not send.
 * So the page cancels by revoking a blob's address, which a synchronous request can see.
 * @param {string} address
 */
function isLive(address) {
  const request = new XMLHttpRequest();
  try {
    request.open('GET', address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

// The module's imports.
Object.assign(self, {
  host: {
    emit: (/** @type {string} */ line) => postMessage({ line }),
    shouldStop() {
      if (!lease || performance.now() < nextPoll) return false;
      nextPoll = performance.now() + POLL_MS;
      return !isLive(lease);
    },
  },
});

async function start() {
  /** @type {Module} */
  const module = await import(`../wasm/${self.name}.js`);
  await module.default();
  addEventListener('message', (/** @type {MessageEvent<Request>} */ { data }) => {
    // Where the lease cannot be read at all, the page ends the worker instead.
    lease = data.lease && isLive(data.lease) ? data.lease : undefined;
    nextPoll = performance.now() + POLL_MS;
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    module.answer(data.route, data.query, new Uint8Array(data.body), seed);
    postMessage({ done: true });
  });
  postMessage({ ready: { routes: module.routes(), version: module.version() } });
}

// Unlike a rejection, a reported error reaches the page.
start().catch(reportError);
