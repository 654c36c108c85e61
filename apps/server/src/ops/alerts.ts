import { EventEmitter } from 'node:events';
import type { NotificationSender } from '../notifications/sender.ts';
import { serverClearingNotification, serverNotification } from '../notifications/texts.ts';
import type { Logger } from '../platform/log.ts';

/**
 * Tracks problems of the server itself, such as a full disk. The owner is notified once, and sees the alert for as long
 * as the problem lasts.
 */
export class Alerts extends EventEmitter<{ changed: [] }> {
  private readonly byTopic = new Map<string, string>();
  private readonly sender: NotificationSender;
  private readonly log: Logger;

  constructor({ sender, log }: { sender: NotificationSender; log: Logger }) {
    super();
    this.sender = sender;
    this.log = log;
  }

  get all(): string[] {
    return [...this.byTopic.values()];
  }

  raise(topic: string, text: string): void {
    if (this.byTopic.has(topic)) return;
    this.byTopic.set(topic, text);
    this.log.warn({ topic }, text);
    void this.sender.send(serverNotification(topic, text));
    this.emit('changed');
  }

  clear(topic: string): void {
    if (!this.byTopic.delete(topic)) return;
    this.log.info({ topic }, 'an alert is over');
    void this.sender.send(serverClearingNotification(topic));
    this.emit('changed');
  }
}
