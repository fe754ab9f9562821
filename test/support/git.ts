import { git } from './cli.ts';

export function commitAll(folder, message = 'Change the registry') {
  git(folder, 'add', '--all');
  git(folder, 'commit', '--message', message);
  return folder;
}

/** Makes a folder a repository whose main branch has one commit with all that is in it. */
export function committed(folder) {
  git(folder, 'init');
  return commitAll(folder, 'Start the registry');
}
