import { spawn } from 'node:child_process';
import type { RunningProcess } from './start.ts';

// `read` returns when our end of the pipe closes, which happens however this process dies.
const SCRIPT = 'read -r line; kill -s TERM -- "-$1" && sleep 2 && kill -s KILL -- "-$1"';

/** Ends a server's process group if this process is killed outright, as clients do. The result calls that off. */
export function watchOver({ child }: RunningProcess): () => void {
  // Windows ends a process's children with it.
  if (process.platform === 'win32') return () => {};
  const watchdog = spawn('/bin/sh', ['-c', SCRIPT, 'mcp-roster-watchdog', String(child.pid)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  // The server can run without it, on a system that has no shell.
  watchdog.on('error', () => {});
  return () => void watchdog.kill('SIGKILL');
}
