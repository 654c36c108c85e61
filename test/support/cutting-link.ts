import { connect, createServer } from 'node:net';
import { listen } from './network.ts';

/** The places at which one exchange can break, in their order. */
export const POINTS = [
  'before the request',
  'within its headers',
  'within its body',
  'after the request',
  'before the answer',
  'within the answer',
  'before the last byte',
] as const;

/**
 * A loopback proxy to `port` that breaks one chosen exchange at a chosen byte, and passes everything else.
 * `share`, from 0 to 1, picks the byte. With `isSilent` neither end is told of the break. Otherwise both are reset.
 */
async function cuttingLink(roam, port) {
  let armed = null;
  const link = {
    /** While this is set, every new request is reset. */
    isDown: false,
    /** Resolves once the next request that matches has been broken. `whenBroken` runs before either end hears of it. */
    breakNext(request: RegExp, point, { share = 0.5, isSilent = false, whenBroken = async () => {} } = {}) {
      return new Promise((resolve, reject) => {
        armed = { request, point, share, isSilent, done: () => whenBroken().then(resolve, reject) };
      });
    },
  };

  const server = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ port, host: '127.0.0.1', noDelay: true });
    const reset = () => [client, upstream].map((end) => end.destroy());
    let fault = null;
    let isBroken = false;
    let [request, answer] = [Buffer.alloc(0), Buffer.alloc(0)];
    for (const end of [client, upstream]) end.on('error', () => {});
    client.on('close', () => {
      // A client abandons a try that is slow, or whose socket has reconnected. That also counts as breaking the exchange.
      if (fault && !isBroken) fault.done();
      upstream.destroy();
    });
    upstream.on('close', () => isBroken || client.end());

    async function breakAfter(to, bytes: Buffer) {
      isBroken = true;
      await new Promise((resolve) => to.write(bytes, resolve));
      await fault.done();
      if (!fault.isSilent) reset();
    }
    const byteWithin = (from: number, to: number) => from + Math.floor(fault.share * (to - from - 1));

    client.on('data', (chunk) => {
      if (isBroken) return;
      if (link.isDown) return reset();
      if (!fault && armed?.request.test(chunk.toString('latin1').split('\r\n')[0])) [fault, armed] = [armed, null];
      if (!fault) return upstream.write(chunk);
      request = Buffer.concat([request, chunk]);
      const bodyAt = wholeMessageBodyAt(request);
      if (bodyAt === undefined) return;
      const end = {
        'before the request': 0,
        'within its headers': byteWithin(1, bodyAt),
        'within its body': Math.min(byteWithin(bodyAt, request.length), request.length - 1),
        'after the request': request.length,
      }[fault.point];
      if (end === undefined) upstream.write(request);
      else breakAfter(upstream, request.subarray(0, end));
    });
    upstream.on('data', (chunk) => {
      if (isBroken) return;
      if (!fault) return client.write(chunk);
      answer = Buffer.concat([answer, chunk]);
      if (wholeMessageBodyAt(answer) === undefined) return;
      const ends = { 'within the answer': byteWithin(1, answer.length), 'before the last byte': answer.length - 1 };
      breakAfter(client, answer.subarray(0, ends[fault.point] ?? 0));
    });
  });
  return Object.assign(link, { port: (await listen(roam, server)).port });
}

/** Where the body of an HTTP message begins, once all of the message is there. */
function wholeMessageBodyAt(message: Buffer): number | undefined {
  const headersEnd = message.indexOf('\r\n\r\n');
  if (headersEnd < 0) return undefined;
  const length = Number(/^content-length: (\d+)/im.exec(message.toString('latin1', 0, headersEnd))?.[1] ?? 0);
  return message.length >= headersEnd + 4 + length ? headersEnd + 4 : undefined;
}

/** A pairing link that leads through a cutting link to roam's server. */
export async function pairingThroughCuts(roam) {
  const url = new URL((await roam.api.post('/pairings')).url);
  const link = await cuttingLink(roam, Number(url.port));
  url.port = link.port;
  return { link, url: url.href };
}
