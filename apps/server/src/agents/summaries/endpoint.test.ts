import { expect, test } from 'vitest';
import { chooseEndpoint } from './endpoint.ts';

const GATEWAY = 'https://gateway.test/api';
const OTHER = 'https://other.test';
const REFUSED = { refusal: expect.any(String) };

for (const [provider, key, urlVariable, own, foreignKey] of [
  ['anthropic', 'ANTHROPIC_API_KEY', 'ANTHROPIC_BASE_URL', 'https://api.anthropic.com', 'OPENAI_API_KEY'],
  ['openai', 'OPENAI_API_KEY', 'OPENAI_BASE_URL', 'https://api.openai.com/v1', 'ANTHROPIC_API_KEY'],
] as const) {
  const choose = (settings: object, env: Record<string, string>, inFiles: string[] = []) =>
    chooseEndpoint(
      { provider, model: 'small', ...settings },
      { env, settingsUrls: { anthropic: [], openai: [], [provider]: inFiles } },
    );
  const atProvider = { [key]: 'secret' };
  const atGateway = { [key]: 'secret', [urlVariable]: GATEWAY };

  test(`${provider}: the agent's key goes where the agent sends it`, () => {
    for (const settings of [{}, { api_key_env: key }]) {
      expect(choose(settings, atProvider)).toEqual({ baseURL: own, apiKey: 'secret' });
      expect(choose(settings, { ...atProvider, [urlVariable]: '' })).toEqual({ baseURL: own, apiKey: 'secret' });
      expect(choose(settings, atGateway)).toEqual({ baseURL: GATEWAY, apiKey: 'secret' });
      expect(choose(settings, { ...atProvider, [urlVariable]: 'gateway.test' })).toEqual(REFUSED);
      expect(choose(settings, {})).toEqual(REFUSED);
    }
  });

  test(`${provider}: a base_url gets the agent's key only if that is its host`, () => {
    const sameHost = 'https://gateway.test/v2';
    expect(choose({ base_url: sameHost }, atGateway)).toEqual({ baseURL: sameHost, apiKey: 'secret' });
    for (const base_url of [OTHER, own, 'http://gateway.test/api', 'https://gateway.test:8443/api']) {
      expect(choose({ base_url }, atGateway)).toEqual({ baseURL: base_url, apiKey: 'none' });
      expect(choose({ base_url, api_key_env: key }, atGateway)).toEqual(REFUSED);
      expect(choose({ base_url, api_key_env: 'COPY' }, { ...atGateway, COPY: 'secret' })).toEqual(REFUSED);
    }
    expect(choose({ base_url: OTHER }, atProvider)).toEqual({ baseURL: OTHER, apiKey: 'none' });
  });

  test(`${provider}: a key from the settings goes to the settings' host, never to the agent's`, () => {
    const env = { ...atGateway, MINE: 'mine' };
    expect(choose({ api_key: 'mine' }, env)).toEqual({ baseURL: own, apiKey: 'mine' });
    expect(choose({ api_key_env: 'MINE', base_url: OTHER }, env)).toEqual({ baseURL: OTHER, apiKey: 'mine' });
    expect(choose({ api_key_env: 'MINE' }, { MINE: 'mine' })).toEqual({ baseURL: own, apiKey: 'mine' });
    expect(choose({ api_key_env: 'MINE' }, env)).toEqual(REFUSED);
    expect(choose({ api_key_env: foreignKey }, { [foreignKey]: 'foreign' })).toEqual(REFUSED);
  });

  test(`${provider}: a gateway in the agent's settings files keeps the key from every other host`, () => {
    expect(choose({}, atProvider, [GATEWAY])).toEqual(REFUSED);
    expect(choose({}, atGateway, [OTHER])).toEqual(REFUSED);
    expect(choose({ base_url: GATEWAY }, atProvider, [GATEWAY])).toEqual({ baseURL: GATEWAY, apiKey: 'secret' });
  });
}
