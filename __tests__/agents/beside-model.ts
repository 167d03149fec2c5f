// Runs inside a network namespace: serves a script, and starts one client beside it.
// Arguments: the script's file, the file to write the model's requests to, and the client's command.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { MODEL_PORT } from './clients.js';
import { serveScript } from './scripted-model.js';

const [scriptFile, requestsFile, program, ...args] = process.argv.slice(2);

if (Object.keys(networkInterfaces()).some((name) => name !== 'lo')) {
  throw new Error('A client may run only in a network namespace that has nothing but loopback.');
}
const { requests } = await serveScript(JSON.parse(readFileSync(scriptFile, 'utf8')), MODEL_PORT);
const client = spawn(program, args, { stdio: ['ignore', 'inherit', 'inherit'] });
const [status] = await once(client, 'exit');
writeFileSync(requestsFile, JSON.stringify(requests));
process.exit(status ?? 1);
