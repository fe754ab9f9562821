import { gitLine } from './cli.ts';

const COMMIT_ALL = 'git add --all && git commit --message "$1"';

export function commitAll(folder, message = 'Change the registry') {
  gitLine(folder, COMMIT_ALL, message);
  return folder;
}

/** Makes a folder a repository whose main branch has one commit with all that is in it. */
export function committed(folder) {
  gitLine(folder, `git init && ${COMMIT_ALL}`, 'Start the registry');
  return folder;
}
