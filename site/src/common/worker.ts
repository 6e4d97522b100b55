/**
 * A worker made from a URL has no Content-Security-Policy unless its host sends one. A worker made
 * from a blob inherits the page's, so each of ours is a blob that loads its real code.
 */

export function scriptUrl(code: string): string {
  return URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
}

export function startWorker(url: string, prelude: string): Worker {
  const code = `${prelude}\nimport ${JSON.stringify(url)};`;
  return new Worker(scriptUrl(code), { type: "module", name: url.split("/").at(-1) });
}
