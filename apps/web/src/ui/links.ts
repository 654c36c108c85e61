/** A program chooses its links, so only web pages open. */
export const isWebPage = (url: string) => /^https?:\/\//i.test(url);

export function openLink(_event: MouseEvent, url: string): void {
  if (isWebPage(url)) window.open(url, '_blank', 'noopener,noreferrer');
}
