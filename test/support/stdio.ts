import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { startInProcess } from './cli.ts';

/** A client's transport to a command that runs in this process. `log()` is what the command has written to stderr. */
export function inProcessTransport(args, env) {
  const running = startInProcess(args, env);
  // Despite its name, this only frames messages on two streams, which is the same on both sides.
  const transport = new StdioServerTransport(running.io.stdout, running.io.stdin);
  const close = transport.close.bind(transport);
  transport.close = () => running.stop().then(close);
  void running.ended.then(close);
  return { transport, log: () => running.stderr };
}

/** The same, to a real process. */
export function processTransport(launch) {
  const transport = new StdioClientTransport({ ...launch, stderr: 'pipe' });
  let log = '';
  transport.stderr.on('data', (chunk) => {
    log += chunk;
  });
  return { transport, log: () => log };
}
