import { expect, test } from 'vitest';
import { agentNotice } from './texts.ts';

test("the notice of an undo does not quote the rewind's own notice as a request", () => {
  const request = { number: 2, prompt: 'Delete the parser' };
  const first = agentNotice({ undone: [request], restored: [] }, { files: [] }, false);
  expect(first).toContain('Your work on these requests was undone:\n| Delete the parser');

  const second = agentNotice({ undone: [{ number: 3, prompt: first }], restored: [request] }, { files: [] }, false);
  expect(second).toContain('Your work on these requests is back:\n| Delete the parser');
  expect(second).not.toContain('was undone');
});
