export function isLoopback(host: string): boolean {
  return /^(localhost|.+\.localhost|127(\.\d+){3}|::1|\[::1\])$/i.test(host);
}

/** Whether another machine could open the URL. */
export const isReachable = (url: string) => !isLoopback(new URL(url).hostname);
