// npm run bench [-- part…] prints the tables of docs/performance.md.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { benchGateway } from './gateway.ts';
import { benchOutdated } from './outdated.ts';
import { benchPeers } from './peers.ts';
import { benchRelay } from './relay.ts';
import { benchRelease, benchTests } from './release.ts';
import { benchScaling } from './scaling.ts';

const COMMANDS = ['validate', 'generate', 'diff', 'import', 'site'];
const PARTS = ['peers', 'release', ...COMMANDS, 'gateway', 'relay', 'outdated', 'tests'];

const asked = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
if (asked.some((part) => !PARTS.includes(part))) {
  console.error(`The parts are: ${PARTS.join(', ')}`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`);
const scratch = mkdtempSync(join(tmpdir(), 'roster-bench-'));
try {
  if (asked.includes('peers')) benchPeers(scratch);
  if (asked.includes('release')) benchRelease(scratch);
  const commands = COMMANDS.filter((command) => asked.includes(command));
  if (commands.length > 0) benchScaling(scratch, commands);
  if (asked.includes('gateway')) await benchGateway(scratch);
  if (asked.includes('relay')) await benchRelay(scratch);
  if (asked.includes('outdated')) await benchOutdated(scratch);
  if (asked.includes('tests')) benchTests(scratch);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
