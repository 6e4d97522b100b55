import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";

/**
 * Serves a folder as a plain static host would, with no special headers unless asked.
 * @param {string} folder
 * @param {{port?: number, host?: string, base?: string, headers?: Record<string, string>}} [options]
 *   Port 0 is any free one. `base` starts and ends with a slash.
 */
export async function serve(folder, { port = 0, host = "localhost", base = "/", headers } = {}) {
  // In this mode sirv looks at the disk each time, and so finds models that come later.
  const files = sirv(folder, { dev: true, etag: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(base)) return response.writeHead(404).end();
    request.url = request.url.slice(base.length - 1);
    response.setHeaders(new Map(Object.entries(headers ?? {})));
    return files(request, response);
  });
  await once(server.listen(port, host === "localhost" ? "127.0.0.1" : host), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://${host}:${address.port}${base}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
