export { createGateway, type GatewayOptions } from './in-process.ts';
