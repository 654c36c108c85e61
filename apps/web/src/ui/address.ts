/** The URL at which the app is served, which may include a sub-path. */
export const appUrl = new URL('.', document.baseURI);

/**
 * The id of the share link, if the page's path starts with `g/ID`. Such a page is a guest's, even in a paired browser.
 */
export const shareId = /^g\/(\w+)/.exec(location.pathname.slice(appUrl.pathname.length))?.[1];
