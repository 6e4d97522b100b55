/** Where each library's folder is. The build adds its hash, so that versions never mix. */
declare const FOLDERS: Readonly<Record<string, string>>;

/** The address of one of the site's own files, from the page or a worker: all are in assets/. */
export function siteUrl(path: string): string {
  const here = import.meta.url;
  return new URL(`../${path.replace(/^\w+(?=\/)/, (top) => FOLDERS[top] ?? top)}`, here).href;
}

export async function fetchOwn(url: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${url}`);
  return response;
}
