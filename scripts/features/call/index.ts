export { type Connection, type ConnectOptions, connect, type ToolResult } from './connect.ts';
