import type { Trial } from '../checkout.ts';
import { observeCommands } from './commands.ts';
import { observeGatewayTools } from './gateway-tools.ts';
import { observePackage } from './package.ts';
import { observeJsonOutput, observeRules } from './reports.ts';
import { observeRoutes, observeSiteFiles } from './site.ts';

/** Gives one line for each fact that users may rely on. A test also passes what was recorded, to save work. */
type Observer = (trial: Trial, recorded?: readonly string[]) => Promise<string[]>;

/** The parts of surface.json that the recorder and the tests observe alike. */
export const OBSERVERS: Record<string, Observer> = {
  commands: observeCommands,
  rules: observeRules,
  json: observeJsonOutput,
  package: observePackage,
  gateway: observeGatewayTools,
  routes: observeRoutes,
  site: observeSiteFiles,
};
