import fc from 'fast-check';
import { expect, test } from 'vitest';
import { asPastes, asWritten } from './message-text.ts';
import { resolveProfile } from './profiles.ts';

const parts = fc.constantFrom('\x1b[201~', '\x9b201~', '\r', '\n', '\x03', '\t', 'é', '🙂', 'x'.repeat(300));
const texts = fc.array(parts, { minLength: 1, maxLength: 30, size: 'max' }).map((all) => all.join(''));

test('a message is split into pastes that hold all of its text, cannot be ended early, and are small enough for Claude Code', () => {
  fc.assert(
    fc.property(texts, fc.constantFrom('owner', 'agent'), (text, kind) => {
      const written = asWritten({ sender: { kind, name: 'peer', id: 'id' }, text });
      expect(written).not.toMatch(/[\x00-\x08\x0b-\x1f\x7f-\x9f]/);
      const pastes = asPastes(written, resolveProfile('claude')).slice(6, -6).split('\x1b[201~\x1b[200~');
      expect(pastes.join('')).toBe(written);
      for (const paste of pastes) {
        expect(paste.isWellFormed()).toBe(true);
        expect(paste.length).toBeLessThan(790);
        expect(paste.split('\n').length).toBeLessThan(4);
      }
    }),
    { seed: 1 },
  );
});
