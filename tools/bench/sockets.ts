// Connects to each contender's WebSocket as a browser would, and draws on the same kind of screen.

import WebSocket from 'ws';
import { AttachStream } from '../../packages/client/src/attach-stream.ts';
import { FULL_RESET } from '../../packages/terminal/src/align.ts';
import { Screen, SIZE } from './screen.ts';

function roamSocket({ url, token, name }) {
  const transport = {
    token: () => token,
    openSocket(path, { onOpen, onMessage, onClose }) {
      const socket = new WebSocket(url + path, { perMessageDeflate: false });
      socket.on('open', onOpen).on('message', onMessage);
      socket.on('error', () => {}).on('close', () => onClose());
      return { send: (frame) => socket.send(frame), drop: () => socket.terminate() };
    },
  };
  const screen = new Screen((keys) => stream.input('key', Buffer.from(keys)));
  const ignore = () => {};
  const stream = new AttachStream(
    transport,
    name,
    { kind: 'browser', size: SIZE },
    {
      ...{ onSession: ignore, onExit: ignore, onConnection: ignore, onInputLost: ignore },
      onSnapshot({ reason }, bytes, drawn) {
        if (reason === 'skipped') screen.skips++;
        screen.draw(Buffer.concat([Buffer.from(FULL_RESET), bytes]));
        drawn();
      },
      onOutput(bytes, drawn) {
        screen.draw(bytes);
        drawn();
      },
    },
  );
  return Object.assign(screen, { close: () => stream.close() });
}

/** In ttyd's protocol, the first byte of input and of output is "0". */
function ttydSocket({ url, name }) {
  const socket = new WebSocket(`${url}/ws?arg=${name}`, 'tty', { perMessageDeflate: false });
  const screen = new Screen((keys) => socket.send(Buffer.from(`0${keys}`)));
  socket.on('open', () => socket.send(JSON.stringify({ columns: SIZE.cols, rows: SIZE.rows })));
  socket.on('message', (data) => data[0] === 0x30 && screen.draw(data.subarray(1)));
  socket.on('error', () => {});
  return Object.assign(screen, { close: () => socket.terminate() });
}

export const overSocket = (address) => (address.token ? roamSocket(address) : ttydSocket(address));
