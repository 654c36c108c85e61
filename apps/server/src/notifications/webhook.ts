import type { Config } from '@roam/home/config';
import type { Channel, NotificationMessage } from '@roam/protocol/notifications';
import type { Clock } from '../platform/clock.ts';
import type { Settings } from '../platform/settings.ts';
import type { NotificationChannel } from './sender.ts';

type WebhookSettings = NonNullable<Config['webhook']>;
type Format = (
  settings: WebhookSettings,
  notification: NotificationMessage,
  link: string,
) => ReturnType<NotificationChannel['requestFor']>;

const NTFY_TAGS = {
  'needs-input': 'question',
  failed: 'x',
  completed: 'white_check_mark',
  limit: 'warning',
  server: 'rotating_light',
  test: 'bell',
};

/** An HTTP header can hold only ASCII. Other text is encoded as in RFC 2047, which ntfy decodes. */
const asHeader = (text: string) =>
  /^[\w .,-]*$/.test(text) ? text : `=?UTF-8?B?${Buffer.from(text).toString('base64')}?=`;

const FORMATS: Record<WebhookSettings['format'], Format> = {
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
    const ntfyHeaders = {
      'x-title': asHeader(title),
      'x-click': link,
      'x-tags': NTFY_TAGS[event],
      'x-priority': event === 'needs-input' ? 'high' : 'default',
      'x-sequence-id': tag,
    };
    return { url: topic.href, method: 'POST', headers: { ...ntfyHeaders, ...headers }, body: text || title };
  },
};

interface WebhookDeps {
  settings: Settings;
  clock: Clock;
  baseUrl(): string;
}

/** The webhook that config.toml names. */
export class Webhook {
  private lastResult: { url: string; failure: Channel['failure'] } | undefined;
  private readonly deps: WebhookDeps;

  constructor(deps: WebhookDeps) {
    this.deps = deps;
  }

  /** One channel, or none if no webhook is set. */
  channels(): NotificationChannel[] {
    const { settings, clock, baseUrl } = this.deps;
    const { webhook } = settings.config;
    if (!webhook) return [];
    const { url, format } = webhook;
    const failure = this.lastResult?.url === url ? this.lastResult.failure : null;
    return [
      {
        info: { kind: 'webhook', device: null, name: new URL(url).host, isOn: true, failure },
        requestFor: (notification) => FORMATS[format](webhook, notification, baseUrl() + notification.path),
        recordResult: (failed) => {
          this.lastResult = { url, failure: failed ? { time: clock.nowIso(), text: failed.text } : null };
        },
      },
    ];
  }
}
