// Parses and formats the URLs of GitHub repositories and pull requests.

export interface RepoAddress {
  host: string;
  owner: string;
  name: string;
}

export interface PullAddress extends RepoAddress {
  number: number;
}

const REMOTE =
  /^(?:(?:https?|ssh|git|git\+ssh):\/\/(?:[^/]+@)?([\w.-]+)(?::\d+)?\/|(?:[^/:@]+@)?([\w.-]+):\/?)([\w-]+)\/([\w.-]+?)(?:\.git)?\/?$/;

/** Matches a link to a pull request. A link that ends in an ellipsis is skipped, since its number may be truncated. */
const LINK =
  /https:\/\/([a-z\d][a-z\d.-]{0,99})\/([\w-]{1,100})\/([\w.-]{1,100})\/pull\/([1-9]\d{0,8})(?![\w…]|\.\.\.)/gi;

const normalizeHost = (host: string) => host.toLowerCase().replace(/^(www|ssh)\.(?=github\.com$)/, '');

export function parseRemote(url: string): RepoAddress | undefined {
  const [, urlHost, scpHost, owner, name] = REMOTE.exec(url) ?? [];
  return owner && name ? { host: normalizeHost(urlHost ?? scpHost ?? ''), owner, name } : undefined;
}

export function findLinks(text: string): PullAddress[] {
  return [...text.matchAll(LINK)].map(([, host = '', owner = '', name = '', number]) => ({
    host: normalizeHost(host),
    owner,
    name,
    number: Number(number),
  }));
}

export const urlOf = ({ host, owner, name, number }: PullAddress) => `https://${host}/${owner}/${name}/pull/${number}`;

export const isSameName = (one: string | undefined, other: string | undefined) =>
  one?.toLowerCase() === other?.toLowerCase();
