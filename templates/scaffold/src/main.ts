// Stdout carries the protocol, so log with console.error.
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { createServer } from './server.ts';

serveStdio(createServer);
