/** The URL at which the app is served, which may include a sub-path. */
export const appUrl = new URL('.', document.baseURI);

/**
 * The id of the share link, if the page's path starts with `g/ID`. Such a page is a guest's, even in a paired browser.
 */
export const shareId = /^g\/(\w+)/.exec(location.pathname.slice(appUrl.pathname.length))?.[1];

export const isLoopback = (url: string) => /^(localhost|127\.0\.0\.1|\[::1\])$/.test(new URL(url).hostname);

export interface SecretLink {
  url: string;
  reachable: boolean;
}

/** A server without a public URL does not know how this page reached it, so this uses the page's own address instead. */
export const urlToHandOut = ({ url, reachable }: SecretLink, path: string) =>
  reachable ? url : appUrl.href + url.slice(url.lastIndexOf(`/${path}`) + 1);
