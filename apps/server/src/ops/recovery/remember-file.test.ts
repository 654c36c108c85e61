import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { rememberFile } from './remember-file.ts';

vi.mock('node:fs', { spy: true });

function rememberedKey() {
  const folder = mkdtempSync(join(tmpdir(), 'roam-remember-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'key');
  writeFileSync(path, 'secret', { mode: 0o600 });
  return { path, putBack: rememberFile(path) };
}

test('a deleted file comes back with its mode', () => {
  const { path, putBack } = rememberedKey();
  rmSync(path);
  putBack();
  expect([readFileSync(path, 'utf8'), statSync(path).mode & 0o777]).toEqual(['secret', 0o600]);
});

test('a file that cannot be read for lack of descriptors is not deleted', () => {
  const { putBack } = rememberedKey();
  vi.mocked(rmSync).mockClear();
  vi.mocked(readFileSync).mockImplementationOnce(() => {
    throw Object.assign(new Error('EMFILE: too many open files'), { code: 'EMFILE' });
  });
  expect(putBack).toThrow('EMFILE');
  expect(rmSync).not.toHaveBeenCalled();
});
