import { once } from 'node:events';
import WebSocket from 'ws';
import { expect } from './expect.ts';

/** A client written from docs/protocol.md alone. */
export class RawClient {
  frames = [];
  acks = true;

  constructor(url, options) {
    this.socket = new WebSocket(url.replace(/^http/, 'ws'), options);
    this.socket.on('error', () => {});
    this.closed = new Promise((resolve) => this.socket.on('close', resolve));
    this.socket.on('message', (data) => {
      const end = data.includes(10) ? data.indexOf(10) : data.length;
      const payload = data.subarray(end + 1);
      this.frames.push({ ...JSON.parse(data.subarray(0, end)), payload: payload.toString() });
      if (this.acks && payload.length > 0) this.send({ type: 'ack', bytes: payload.length });
    });
  }

  async open(hello) {
    await once(this.socket, 'open');
    if (hello) this.send({ type: 'hello', version: 1, ...hello });
    return this;
  }

  send(header, payload = '') {
    this.socket.send(`${JSON.stringify(header)}\n${payload}`);
  }

  all(type) {
    return this.frames.filter((frame) => frame.type === type);
  }

  /** Waits for a frame of a type, with these fields. */
  async frame(type, fields = {}) {
    const find = () =>
      this.all(type).find((frame) => Object.entries(fields).every(([key, value]) => frame[key] === value));
    await expect.poll(find, { message: `a ${type} frame with ${JSON.stringify(fields)}` }).toBeDefined();
    return find();
  }

  /** Yields every frame, from the first, until the socket closes or the signal fires. */
  async *follow(signal: AbortSignal) {
    for (let next = 0; !signal.aborted; ) {
      if (next < this.frames.length) yield this.frames[next++];
      else if (this.socket.readyState === WebSocket.CLOSED) return;
      else await Promise.race([once(this.socket, 'message', { signal }).catch(() => {}), this.closed]);
    }
  }

  text() {
    return this.frames.map((frame) => frame.payload).join('');
  }

  shows(expected) {
    return expect.poll(() => this.text()).toMatch(expected);
  }

  close() {
    this.socket.terminate();
  }
}
