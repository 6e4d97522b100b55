/**
 * A worker made from a URL has no Content-Security-Policy unless its host sends one. A worker made
 * from a blob inherits the page's, so each of ours is a blob that loads its real code.
 */

export function scriptUrl(code: string): string {
  return URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
}

/**
 * The worker posts a message once it is listening. The import is dynamic because Firefox takes a
 * blob's static imports from the network, never from the service worker.
 */
export function startWorker(url: string, prelude: string): Worker {
  const load = `import(${JSON.stringify(url)}).then(() => postMessage("loaded"), reportError);`;
  return new Worker(scriptUrl(prelude + load), { type: "module", name: url.split("/").at(-1) });
}
