import { execFileSync } from 'node:child_process';

/** Tests run the built executable, so they start from a fresh build. */
export default function build() {
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/dev/build.ts'], { stdio: 'inherit' });
}
