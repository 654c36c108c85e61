// The entry point of the bundle that runs every command but `roam attach`.

import { program } from './program.ts';
import { runProgram } from './run-program.ts';

await runProgram(program);
