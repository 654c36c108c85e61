import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { findProgram } from '../../scripts/programs.ts';
import { badLink } from './bad-link.ts';
import { occupyPort } from './network.ts';

function makeKey(roam, name) {
  const path = join(roam.folder, name);
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-C', name, '-f', path]);
  return path;
}

async function startDaemon(roam, [program, ...args], stream, ready) {
  const daemon = spawn(findProgram(program) ?? program, args, { cwd: roam.folder, env: {} });
  const exited = once(daemon, 'exit');
  roam.cleanUps.push(() => daemon.kill() && exited);
  const said = [];
  await new Promise((resolve, reject) => {
    createInterface(daemon[stream]).on('line', (line) => (ready.test(line) ? resolve() : said.push(line)));
    exited.then(() => reject(new Error(`${program} ended: ${said.join('\n')}`)));
  });
  return daemon.pid;
}

/** Starts an SSH agent that holds one new key, and returns its socket. */
export async function startAgent(roam, keyName) {
  const socket = join(roam.folder, `${keyName}.sock`);
  await startDaemon(roam, ['ssh-agent', '-D', '-a', socket], 'stdout', /SSH_AUTH_SOCK/);
  execFileSync('ssh-add', ['-q', makeKey(roam, keyName)], { env: { PATH: roam.env.PATH, SSH_AUTH_SOCK: socket } });
  return socket;
}

/** Where an sshd listens. `enter` is the start of a command line that runs a program in that network namespace. */
const LOOPBACK = { address: '127.0.0.1', enter: [] };

/** Starts a real sshd, with its own keys. Its sessions get roam's environment. */
export async function listenWithSshd(roam, moreSettings: string[] = [], { address, enter } = LOOPBACK) {
  const [hostKey, userKey] = [makeKey(roam, 'host-key'), makeKey(roam, 'user-key')];
  const { port, close } = await occupyPort(roam);
  await close();
  if (process.getuid() === 0) mkdirSync('/run/sshd', { recursive: true });
  const settings = [
    `ListenAddress ${address}:${port}`,
    `HostKey ${hostKey}`,
    `AuthorizedKeysFile ${userKey}.pub`,
    'AuthenticationMethods publickey',
    'StrictModes no',
    'PermitUserRC no',
    'UsePAM yes',
    'PidFile none',
    ...moreSettings,
    // Also keeps the shell from reading the real account's start-up files.
    `SetEnv ${Object.entries(roam.env)
      .map((pair) => `"${pair.join('=')}"`)
      .join(' ')}`,
  ];
  const config = roam.write(
    'sshd_config',
    `${settings.filter((line) => process.getuid() === 0 || !line.includes('PAM')).join('\n')}\n`,
  );
  const command = [...enter, findProgram('sshd'), '-D', '-e', '-f', config];
  return { port, userKey, pid: await startDaemon(roam, command, 'stderr', /Server listening/) };
}

/** Starts a real sshd. Returns a function that opens `ssh -t` to it and runs roam there. */
export async function startSshd(roam, linkConditions) {
  const { port, userKey } = await listenWithSshd(roam);
  const link = linkConditions && (await badLink(roam, port, linkConditions));

  return (roamArguments, { agent, ...options } = {}) => {
    const trust = [
      'StrictHostKeyChecking=no',
      'UserKnownHostsFile=/dev/null',
      'IdentitiesOnly=yes',
      'LogLevel=ERROR',
    ].flatMap((option) => ['-o', option]);
    const flags = [
      '-t',
      '-F',
      '/dev/null',
      '-p',
      `${link?.port ?? port}`,
      '-i',
      userKey,
      ...trust,
      ...(agent ? ['-A'] : []),
    ];
    const command = `cd && exec ${roam.shellCommand} ${roamArguments}`;
    return roam.terminal(['ssh', ...flags, `${userInfo().username}@127.0.0.1`, command], {
      env: agent && { SSH_AUTH_SOCK: agent },
      ...options,
    });
  };
}
