// Fills a home with archived sessions. One real agent is archived, and its rows and its folder are then copied.

import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Roam } from '../../test/support/roam.ts';

const NAME = 'finished-task';
const TURNS = 5;
const PROMPT = `Change the code as follows. ${'These words stand for a description of the task. '.repeat(10)}`;

/** Returns a home whose default agent is the tests' scripted one, and whose user has a repository in `app`. */
export function newHome() {
  const roam = new Roam();
  const agent = roam.write('agent.mjs', readFileSync(new URL('../../test/support/scripted-agent.ts', import.meta.url)));
  const profile = `command = ${JSON.stringify([process.execPath, agent])}\ninput = { prompt = "^> ", enter_delay_ms = 0 }`;
  roam.write('state/config.toml', `default_agent = "scripted"\n[agents.scripted]\napp = "scripted"\n${profile}\n`);
  roam.write('.gitconfig', '[user]\nname = Bench\nemail = bench@example.com\n');
  roam.write('app/notes.txt', '');
  const script = 'git init --quiet --initial-branch=main && git add . && git commit --quiet -m Begin';
  execFileSync('sh', ['-c', script], { cwd: join(roam.folder, 'app'), env: roam.env });
  return roam;
}

async function archiveOne(roam: Roam): Promise<string> {
  const agent = await roam.dispatch({ name: NAME, cwd: 'app' });
  for (let turn = 1; turn <= TURNS; turn++) await agent.ask(`${PROMPT} [run seq 50 | tee -a notes.txt]`);
  await agent.commit();
  await agent.merge();
  await roam.api.post(`/sessions/${agent.id}/archive?stop=true`);
  return agent.id;
}

/** The rows of a session, by table. A column that numbers the rows of all sessions is left out. */
function readRows(database, id: string): [table: string, rows: object[]][] {
  const tables = database
    .prepare(
      `SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name = 'session_id'`,
    )
    .pluck()
    .all();
  const read = (table, key) => database.prepare(`SELECT * FROM ${table} WHERE ${key} = ?`).all(id);
  const others = tables
    .filter((table) => table !== 'request_keys')
    .map((table) => [table, read(table, 'session_id').map(({ position: _, ...row }) => row)]);
  return [['sessions', read('sessions', 'id')], ...others];
}

/** Gives a home from `newHome` this many archived agents, each with five turns, and leaves its server stopped. */
export async function fillArchive(roam: Roam, count: number): Promise<void> {
  const id = await archiveOne(roam);
  await roam.down();
  const database = new Sqlite(join(roam.home, 'roam.db'));
  const tables = readRows(database, id);
  const ids = new Set([id, ...tables.flatMap(([, rows]) => rows.flatMap((row) => row.id ?? []))]);
  const folderOf = (sessionId: string) => join(roam.home, 'sessions', sessionId);
  const recordCopy = readFileSync(join(folderOf(id), 'records.json'), 'utf8');

  database.transaction(() => {
    for (let number = 1; number < count; number++) {
      const renumber = (text: string) =>
        [...ids].reduce(
          (changed, old) => changed.replaceAll(old, old.slice(0, 5) + `${number}`.padStart(5, '0')),
          text.replaceAll(NAME, `${NAME}-${number}`),
        );
      for (const [table, rows] of tables) {
        for (const row of JSON.parse(renumber(JSON.stringify(rows)))) {
          const columns = Object.keys(row);
          database.prepare(`INSERT INTO ${table} (${columns}) VALUES (${columns.map((name) => `:${name}`)})`).run(row);
        }
      }
      cpSync(folderOf(id), folderOf(renumber(id)), { recursive: true });
      writeFileSync(join(folderOf(renumber(id)), 'records.json'), renumber(recordCopy), { mode: 0o600 });
    }
  })();
  database.close();
}
