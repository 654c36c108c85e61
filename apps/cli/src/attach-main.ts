// `roam attach` is built into a single file of its own. It then starts without the code of the other commands, and an
// upgrade cannot take away code that it needs later in the day.

import { attachCommand } from './commands/attach.ts';
import { createProgram, runProgram } from './run-program.ts';

void runProgram(createProgram({ 'Sessions:': [attachCommand] }));
