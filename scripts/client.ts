// mcp-roster/client. Everything here is a promise to users: see docs/calling.md before adding to it.

export { type Connection, type ConnectOptions, connect, type ToolResult } from './features/call/index.ts';
export { createGateway, type GatewayOptions } from './features/gateway/index.ts';
