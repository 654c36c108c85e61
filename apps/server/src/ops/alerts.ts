import { EventEmitter } from 'node:events';
import type { FastifyBaseLogger } from 'fastify';
import type { Delivery } from '../notifications/delivery.ts';
import { serverNotice } from '../notifications/notices.ts';

/** What is wrong with the server itself. The owner is notified once, and sees it for as long as it lasts. */
export class Alerts extends EventEmitter<{ changed: [] }> {
  private readonly byTopic = new Map<string, string>();
  private readonly delivery: Delivery;
  private readonly log: FastifyBaseLogger;

  constructor(delivery: Delivery, log: FastifyBaseLogger) {
    super();
    this.delivery = delivery;
    this.log = log;
  }

  get all(): string[] {
    return [...this.byTopic.values()];
  }

  raise(topic: string, text: string): void {
    if (this.byTopic.has(topic)) return;
    this.byTopic.set(topic, text);
    this.log.warn({ topic }, text);
    void this.delivery.send(serverNotice(topic, text));
    this.emit('changed');
  }

  clear(topic: string): void {
    if (!this.byTopic.delete(topic)) return;
    this.log.info({ topic }, 'an alert is over');
    this.emit('changed');
  }
}
