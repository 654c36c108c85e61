// Repositories and pull requests, as URLs name them.

export interface Slug {
  host: string;
  owner: string;
  name: string;
}

export interface PullAddress extends Slug {
  number: number;
}

const REMOTE =
  /^(?:(?:https?|ssh|git|git\+ssh):\/\/(?:[^/]+@)?([\w.-]+)(?::\d+)?\/|(?:[^/:@]+@)?([\w.-]+):\/?)([\w-]+)\/([\w.-]+?)(?:\.git)?\/?$/;

/** A number that is cut short with an ellipsis is another pull request's. */
const LINK =
  /https:\/\/([a-z\d][a-z\d.-]{0,99})\/([\w-]{1,100})\/([\w.-]{1,100})\/pull\/([1-9]\d{0,8})(?![\w…]|\.\.\.)/gi;

const hostOf = (host: string) => host.toLowerCase().replace(/^(www|ssh)\.(?=github\.com$)/, '');

export function parseRemote(url: string): Slug | undefined {
  const [, urlHost, scpHost, owner, name] = REMOTE.exec(url) ?? [];
  return owner && name ? { host: hostOf(urlHost ?? scpHost ?? ''), owner, name } : undefined;
}

export function findLinks(text: string): PullAddress[] {
  return [...text.matchAll(LINK)].map(([, host = '', owner = '', name = '', number]) => ({
    host: hostOf(host),
    owner,
    name,
    number: Number(number),
  }));
}

export const urlOf = ({ host, owner, name, number }: PullAddress) => `https://${host}/${owner}/${name}/pull/${number}`;

export const isSameName = (one: string | undefined, other: string | undefined) =>
  one?.toLowerCase() === other?.toLowerCase();
