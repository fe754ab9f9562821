import { homedir } from 'node:os';

/** The references that need no input: the user's project, and their home. */
export type Folder = 'workspaceFolder' | 'userHome';
export type Folders = Readonly<Record<Folder, string>>;

export function isFolderName(name: string): name is Folder {
  return name === 'workspaceFolder' || name === 'userHome';
}

/** Whether a command is spelt as a file of the user's project, which may have any name. */
export function isProjectFile(command: string): boolean {
  return /^(\.|\$\{workspaceFolder\})/.test(command);
}

/** What the folders are for a server that this process starts. */
export function currentFolders(): Folders {
  return { workspaceFolder: process.cwd(), userHome: homedir() };
}
