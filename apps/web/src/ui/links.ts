/** Only http and https links may be opened, because the program in a session can print any URL. */
export const isWebPage = (url: string) => /^https?:\/\//i.test(url);

export function openLink(_event: MouseEvent, url: string): void {
  if (isWebPage(url)) window.open(url, '_blank', 'noopener,noreferrer');
}
