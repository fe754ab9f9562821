import type { JsonObject } from '../core/json.ts';
import type { HttpTransport } from '../model/launch/plan.ts';
import type { Template } from '../model/template.ts';
import type { Input } from '../model/types.generated.ts';

/** A process for the client to start. */
export interface LocalServer {
  command: Template;
  args: Template[];
  env: Record<string, Template>;
  cwd?: Template;
  /** In seconds, when the server needs longer than usual. */
  timeout?: number;
}

/** What the entry fixes of an OAuth sign-in. Whatever is absent, the client discovers. */
export interface OAuthSettings {
  clientId?: Template;
  clientSecret?: Template;
  scopes?: Template;
  callbackPort?: number;
}

/** An address for the client to connect to. */
export interface RemoteServer {
  transport: HttpTransport;
  url: Template;
  headers: Record<string, Template>;
  oauth: OAuthSettings;
}

/** Writes values in the client's own syntax. By the time a client is asked, each is known to be safe to write. */
export interface Spelling {
  text(value: Template): string;
  optional(value: Template | undefined): string | undefined;
  list(values: readonly Template[]): string[];
  map(values: Readonly<Record<string, Template>>): Record<string, string>;
}

/** What the client cannot do, in words that follow its name: "cannot connect over SSE". */
export type Obstacle = string;

/** The facts of a machine that decide where a client keeps its file. */
export interface Machine {
  os: NodeJS.Platform;
  home: string;
  env: Readonly<Record<string, string | undefined>>;
}

export interface Client {
  id: string;
  name: string;
  /** Its config file, as shown to people. A relative one belongs to a project. */
  file: string;
  /** Where the file may be, the usual place first. The default is `file`, in the current folder. */
  paths?(machine: Machine): string[];
  /** The other files from which it takes servers. `*` stands for any name, and `**` for any folders. */
  otherFiles?(machine: Machine): string[];
  /** `jsonc` allows comments. */
  syntax: 'json' | 'jsonc' | 'toml';
  /** The top-level key that holds its servers. */
  key: string;
  /** Every key of a server that `local` and `remote` may write. The others are the user's, and survive an update. */
  ownKeys: readonly string[];
  /** How a value refers to a variable. A client without this can only pass variables on by name, or not at all. */
  reference?(name: string, serverId: string): string;
  /** A reference that yields this text when the variable is unset. */
  referenceOr?(name: string, fallback: string): string;
  /** For a client whose `reference` asks the user: one that does not. */
  quietReference?(name: string): string;
  /** Set when it knows `${workspaceFolder}` and `${userHome}` by those names. */
  knowsFolders?: true;
  /** Set when it starts servers in the project's folder, so that a relative command is found there. */
  startsInProject?: true;
  /** Set when it has no references, but forwards variables that its config names. */
  forwardsVariables?: true;
  /** Matches text that the client would not take literally. A reference next to the text shows as NUL. */
  expands?: RegExp;
  /** The same, for what it expands only on Windows. */
  expandsOnWindows?: RegExp;
  /** Set when it starts a Windows batch file, such as npx, only through `cmd /c`. */
  needsCmd?: true;
  /** Names under which it loads no server. */
  reservedNames?: readonly string[];
  /** Variables that it gives to no server, whatever its config says. */
  withheldVariables?: readonly string[];
  /** Set when its allow-list reads an address as a pattern. */
  matchesUrlPatterns?: true;
  /** Set when its policy can ask that a server's key is its name in the registry API. */
  matchesRegistryNames?: true;
  /** The keys of a server that list the only tools to keep, and the tools to hide, by their exact names. */
  filterKeys?: { only?: string; except?: string };
  /** The most tools that it gives a model. */
  toolLimit?: number;
  /** For a client that asks the user for values: the top-level list of questions, and one question. */
  prompts?: {
    key: string;
    declare(name: string, input: Input, serverId: string): JsonObject;
    /** The server that a question in the user's file was declared for. */
    ownerOf(prompt: unknown): string | undefined;
    /** The ids of the questions that a text refers to. */
    referencedIn(text: string): Set<string>;
  };
  local(server: LocalServer, spell: Spelling): JsonObject | Obstacle;
  remote(server: RemoteServer, spell: Spelling): JsonObject | Obstacle;
}
