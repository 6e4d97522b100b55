/**
 * Answers from the files that the page has verified and stored. It stores nothing itself and is the
 * same in every version, so it can take over at once. It must import nothing: it is no module.
 */

interface LastingEvent extends Event {
  waitUntil(work: Promise<unknown>): void;
}

interface FetchEvent extends Event {
  readonly request: Request;
  respondWith(response: Promise<Response>): void;
}

declare const self: {
  readonly registration: ServiceWorkerRegistration;
  readonly clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "fetch", listener: (event: FetchEvent) => void): void;
  addEventListener(type: string, listener: (event: LastingEvent) => void): void;
};

const { scope } = self.registration;
const claim = (event: LastingEvent) => event.waitUntil(self.clients.claim());

self.addEventListener("install", () => void self.skipWaiting());
self.addEventListener("activate", claim);
self.addEventListener("message", claim);
self.addEventListener("fetch", (event) => {
  const { url, method, mode, cache } = event.request;
  const wantsServer = cache === "no-store" && mode !== "navigate";
  if (method === "GET" && url.startsWith(scope) && !wantsServer) {
    event.respondWith(answer(event.request));
  }
});

async function answer(request: Request): Promise<Response> {
  const address = request.mode === "navigate" ? pageOf(request.url) : request.url;
  const kept = await caches.match(address, { cacheName: `inkpair ${scope}` }).catch(() => {});
  return kept ?? fetch(request);
}

function pageOf(url: string): string {
  return url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
}

export {};
