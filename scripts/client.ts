// mcp-roster/client. Everything here is a promise to users: see docs/calling.md before adding to it.

// The SDK's types name Buffer without asking for Node's, which a new project does not load.
/// <reference types="node" preserve="true" />

export { type Connection, type ConnectOptions, connect, type ToolResult } from './features/call/index.ts';
export { createGateway, type GatewayOptions } from './features/gateway/index.ts';
