/** How many cases a slow property test draws: few in `npm test`, and many with THOROUGH set, as `.ci/run` does once. */
export function caseCount(quick, thorough) {
  return process.env.THOROUGH ? thorough : quick;
}
