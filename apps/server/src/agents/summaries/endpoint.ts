// Where a summary is asked for, and with which key. A key goes only to the host that it came with.

import type { Config } from '@roam/home/config';

export type Choice = NonNullable<Config['summaries']>;
export type Provider = Choice['provider'];

export interface Endpoint {
  baseURL: string;
  apiKey?: string;
  /** Anthropic's other kind of key, which goes as a bearer token. Gateways mostly use this one. */
  authToken?: string;
}

/** What an agent was started with. */
export interface AgentSetup {
  env: Record<string, string>;
  /** The base URLs in its own settings files. */
  settingsUrls: Record<Provider, string[]>;
}

const AUTH_TOKEN = 'ANTHROPIC_AUTH_TOKEN';

const PROVIDERS = {
  anthropic: {
    url: 'https://api.anthropic.com',
    keys: ['ANTHROPIC_API_KEY', AUTH_TOKEN],
    urls: ['ANTHROPIC_BASE_URL'],
  },
  openai: { url: 'https://api.openai.com/v1', keys: ['OPENAI_API_KEY'], urls: ['OPENAI_BASE_URL', 'OPENAI_API_BASE'] },
};

/** For servers that want no key. The SDKs insist on one. */
const NO_KEY = 'none';

const isSameHost = (a: string, b: string) =>
  URL.canParse(a) && URL.canParse(b) && new URL(a).origin === new URL(b).origin;

const gatewaysIn = (env: AgentSetup['env'], provider: Provider) =>
  PROVIDERS[provider].urls.flatMap((name) => env[name]?.trim() || []);

/** Whether the agent's key in `variable` is known to belong at `baseURL`. */
function belongsAt(baseURL: string, variable: string, choice: Choice, { env, settingsUrls }: AgentSetup): boolean {
  const gatewaysOf = (provider: Provider) => [...gatewaysIn(env, provider), ...settingsUrls[provider]];
  const areAllThere = (urls: string[]) => urls.every((url) => isSameHost(url, baseURL));
  // The settings themselves give this key and this host as a pair.
  const isPaired = choice.api_key_env !== undefined && choice.base_url !== undefined;

  // By value, so that a copy under another name is known too.
  const owners = (['anthropic', 'openai'] as const).filter((provider) =>
    PROVIDERS[provider].keys.some((name) => env[name] === env[variable]),
  );
  if (owners.length === 0) {
    // A variable of the user's own could be for the provider, or for the agent's gateway.
    return (
      isPaired ||
      [PROVIDERS[choice.provider].url, ...gatewaysOf(choice.provider)].every((url) => isSameHost(url, baseURL))
    );
  }
  const gateways = owners.map(gatewaysOf).filter((urls) => urls.length > 0);
  if (gateways.length > 0) return gateways.some(areAllThere);
  return isPaired || owners.some((provider) => isSameHost(PROVIDERS[provider].url, baseURL));
}

/** Gives the endpoint, or the reason why no request is made. */
export function chooseEndpoint(choice: Choice, agent: AgentSetup): Endpoint | { refusal: string } {
  const { provider, base_url, api_key, api_key_env } = choice;
  const { url: providerUrl, keys } = PROVIDERS[provider];
  if (api_key !== undefined) return { baseURL: base_url ?? providerUrl, apiKey: api_key };

  // A settings file may have come with a repository, so it can keep a key from a host but never choose one.
  const baseURL = base_url ?? gatewaysIn(agent.env, provider)[0] ?? providerUrl;
  const wanted = api_key_env ? [api_key_env] : keys;
  const present = wanted.filter((name) => agent.env[name]);
  const usable = present.filter((name) => belongsAt(baseURL, name, choice, agent));
  if (usable.length > 0) {
    const isToken = (name: string) => provider === 'anthropic' && name === AUTH_TOKEN;
    const fields = usable.map((name) => [isToken(name) ? 'authToken' : 'apiKey', agent.env[name]]);
    return { baseURL, ...Object.fromEntries(fields) };
  }
  if (base_url && (!api_key_env || present.length === 0)) return { baseURL, apiKey: NO_KEY };
  return {
    refusal: present[0]
      ? `The agent's ${present[0]} may belong to another host. Give [summaries] that key's \`base_url\`, or an \`api_key\` of its own.`
      : `The agent has no ${wanted[0]}. Give [summaries] an \`api_key\`.`,
  };
}
