import { homedir } from 'node:os';

/** The references that need no input: the user's project, and their home. */
export type Folder = 'workspaceFolder' | 'userHome';
export type Folders = Readonly<Record<Folder, string>>;

export function isFolderName(name: string): name is Folder {
  return name === 'workspaceFolder' || name === 'userHome';
}

/** What they are for a server that this process starts. */
export function currentFolders(): Folders {
  return { workspaceFolder: process.cwd(), userHome: homedir() };
}
