// Keeps a restore from starting an agent that has moved to another machine, or that was moving at the time of the backup.

import type { Database } from '@roam/server/platform/database/database';

/** With `hasPresent`, the current database is attached as `present`. Returns notes for the owner. */
export function stopMovedAgents(restored: Database, hasPresent: boolean): string[] {
  const sources = [
    "SELECT session_id AS id, value ->> 'to' AS machine FROM main.departures",
    "SELECT value ->> 'sessionId', 'another machine' FROM main.arrivals WHERE value ->> 'notes' IS NULL",
    ...(hasPresent
      ? ["SELECT session_id, value ->> 'to' FROM present.departures", 'SELECT id, machine FROM present.departed']
      : []),
  ];
  const moved = restored
    .prepare<[], Record<'id' | 'name' | 'machine', string>>(
      `SELECT id, name, machine FROM (${sources.join(' UNION ALL ')}) JOIN main.sessions USING (id) GROUP BY id`,
    )
    .all();
  for (const { id, machine } of moved) {
    restored.prepare('UPDATE main.sessions SET stop_requested = 1, dormant = NULL WHERE id = ?').run(id);
    restored
      .prepare("UPDATE main.agents SET value = json_set(value, '$.mayRunOn', ?) WHERE session_id = ?")
      .run(machine, id);
  }

  // The backup's moves have ended since. The other machines still wait to hear how the current ones end.
  restored.exec('DELETE FROM main.departures; DELETE FROM main.arrivals; DELETE FROM main.moves');
  if (hasPresent)
    restored.exec(`
      INSERT INTO main.moves SELECT * FROM present.moves;
      REPLACE INTO main.departed SELECT * FROM present.departed;`);
  return moved.map(
    ({ name, machine }) => `"${name}" may be running on ${machine}, after a move. So it stays stopped here.`,
  );
}
