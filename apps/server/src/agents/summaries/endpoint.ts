// Chooses the URL and the API key for a summary request. A key is only ever sent to the host that it is meant for.

import type { Config } from '@roam/home/config';

export type SummaryConfig = NonNullable<Config['summaries']>;
export type Provider = SummaryConfig['provider'];

export interface Endpoint {
  baseURL: string;
  apiKey?: string;
  /** Anthropic's alternative to `apiKey`, which is sent as a bearer token. Most gateways use it. */
  authToken?: string;
}

/** The environment and settings that an agent was started with. */
export interface AgentSetup {
  env: Record<string, string>;
  /** The base URLs that the agent CLI's own settings files name. */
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

/** A placeholder for servers that need no key, because the SDKs require one. */
const NO_KEY = 'none';

const isSameHost = (a: string, b: string) =>
  URL.canParse(a) && URL.canParse(b) && new URL(a).origin === new URL(b).origin;

const gatewaysIn = (env: AgentSetup['env'], provider: Provider) =>
  PROVIDERS[provider].urls.flatMap((name) => env[name]?.trim() || []);

/** Whether the agent's key in the environment variable `variable` is known to be meant for the host of `baseURL`. */
function isKeyForHost(
  baseURL: string,
  variable: string,
  config: SummaryConfig,
  { env, settingsUrls }: AgentSetup,
): boolean {
  const gatewaysOf = (provider: Provider) => [...gatewaysIn(env, provider), ...settingsUrls[provider]];
  const allMatchHost = (urls: string[]) => urls.every((url) => isSameHost(url, baseURL));
  // config.toml names both the key's variable and the host, so the user has paired them explicitly.
  const isPaired = config.api_key_env !== undefined && config.base_url !== undefined;

  // Keys are compared by value, so that a provider's key is recognised even if it was copied to another variable.
  const keyProviders = (['anthropic', 'openai'] as const).filter((provider) =>
    PROVIDERS[provider].keys.some((name) => env[name] === env[variable]),
  );
  if (keyProviders.length === 0) {
    // The key is no provider's standard key. It could be for the provider or for the agent's gateway, so all must be
    // this host.
    return (
      isPaired ||
      [PROVIDERS[config.provider].url, ...gatewaysOf(config.provider)].every((url) => isSameHost(url, baseURL))
    );
  }
  const gateways = keyProviders.map(gatewaysOf).filter((urls) => urls.length > 0);
  if (gateways.length > 0) return gateways.some(allMatchHost);
  return isPaired || keyProviders.some((provider) => isSameHost(PROVIDERS[provider].url, baseURL));
}

/** Returns the endpoint, or the reason why no request may be made. */
export function chooseEndpoint(config: SummaryConfig, agent: AgentSetup): Endpoint | { refusal: string } {
  const { provider, base_url, api_key, api_key_env } = config;
  const { url: providerUrl, keys } = PROVIDERS[provider];
  if (api_key !== undefined) return { baseURL: base_url ?? providerUrl, apiKey: api_key };

  // A settings file can come from a repository, so it can stop a key from going to a host, but can never choose the
  // host.
  const baseURL = base_url ?? gatewaysIn(agent.env, provider)[0] ?? providerUrl;
  const wanted = api_key_env ? [api_key_env] : keys;
  const present = wanted.filter((name) => agent.env[name]);
  const usable = present.filter((name) => isKeyForHost(baseURL, name, config, agent));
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
