import type { Config } from '@roam/home/config';
import type { Channel, Notice } from '@roam/protocol/notifications';
import type { Outlet } from './delivery.ts';

type Hook = NonNullable<Config['webhook']>;
type Form = (hook: Hook, notice: Notice, link: string) => ReturnType<Outlet['requestFor']>;

const NTFY_TAGS = {
  'needs-input': 'question',
  failed: 'x',
  completed: 'white_check_mark',
  limit: 'warning',
  server: 'rotating_light',
  test: 'bell',
};

/** RFC 2047, which ntfy reads: a header has room for ASCII alone. */
const asHeader = (text: string) =>
  /^[\w .,-]*$/.test(text) ? text : `=?UTF-8?B?${Buffer.from(text).toString('base64')}?=`;

const FORMS: Record<Hook['format'], Form> = {
  json({ url, headers }, { event, title, text, tag, time }, link) {
    if (event === 'cleared') return undefined;
    const body = JSON.stringify({
      event,
      title,
      text,
      url: link,
      sessionId: event === 'test' || event === 'server' ? null : tag,
      time,
    });
    return { url, method: 'POST', headers: { 'content-type': 'application/json', ...headers }, body };
  },

  // https://docs.ntfy.sh/publish/
  ntfy({ url, headers }, { event, title, text, tag }, link) {
    const topic = new URL(url);
    topic.pathname = topic.pathname.replace(/\/?$/, event === 'cleared' ? `/${tag}/clear` : '');
    if (event === 'cleared') return { url: topic.href, method: 'PUT', headers };
    const own = {
      'x-title': asHeader(title),
      'x-click': link,
      'x-tags': NTFY_TAGS[event],
      'x-priority': event === 'needs-input' ? 'high' : 'default',
      'x-sequence-id': tag,
    };
    return { url: topic.href, method: 'POST', headers: { ...own, ...headers }, body: text || title };
  },
};

/** Gives the outlet for the webhook that the settings name, if they name one. */
export function webhookOutlets(config: () => Config, baseUrl: () => string): () => Outlet[] {
  let last: { url: string; failure: Channel['failure'] } | undefined;
  return () => {
    const { webhook } = config();
    if (!webhook) return [];
    const { url, format } = webhook;
    const failure = last?.url === url ? last.failure : null;
    return [
      {
        channel: { kind: 'webhook', device: null, name: new URL(url).host, isOn: true, failure },
        requestFor: (notice) => FORMS[format](webhook, notice, baseUrl() + notice.path),
        note(failed) {
          last = { url, failure: failed ? { time: new Date().toISOString(), text: failed.text } : null };
        },
      },
    ];
  };
}
