import { arrayWithoutItems } from './array-without-items.ts';
import { authMismatch } from './auth-mismatch.ts';
import { authType } from './auth-type.ts';
import { authWithoutHeader } from './auth-without-header.ts';
import { badHeader } from './bad-header.ts';
import { badPath } from './bad-path.ts';
import { badSuccessor } from './bad-successor.ts';
import { badUrl } from './bad-url.ts';
import { changedNumber } from './changed-number.ts';
import { danglingFlag } from './dangling-flag.ts';
import { dependencyCycle } from './dependency-cycle.ts';
import { duplicateId } from './duplicate-id.ts';
import { emptyRegistry } from './empty-registry.ts';
import { hiddenInstruction } from './hidden-instruction.ts';
import { homePath } from './home-path.ts';
import { inputNotObject } from './input-not-object.ts';
import { invalidDefault } from './invalid-default.ts';
import { invalidId } from './invalid-id.ts';
import { invalidPolicy } from './invalid-policy.ts';
import { invalidSchema } from './invalid-schema.ts';
import { invalidSource } from './invalid-source.ts';
import { invisibleCharacter } from './invisible-character.ts';
import { joinedArguments } from './joined-arguments.ts';
import { launcherArguments } from './launcher-arguments.ts';
import { leakedToken } from './leaked-token.ts';
import { leftoverTodo } from './leftover-todo.ts';
import { literalSecret } from './literal-secret.ts';
import { missingScript } from './missing-script.ts';
import { missingSource } from './missing-source.ts';
import { plainHttp } from './plain-http.ts';
import { privileged } from './privileged.ts';
import { referenceSyntax } from './reference-syntax.ts';
import { relativeScript } from './relative-script.ts';
import { requiredNotDeclared } from './required-not-declared.ts';
import type { Rule } from './rule.ts';
import { secretChoices } from './secret-choices.ts';
import { secretDefault } from './secret-default.ts';
import { secretInArguments } from './secret-in-arguments.ts';
import { shadowedSource } from './shadowed-source.ts';
import { tooLarge } from './too-large.ts';
import { tooManyChoices } from './too-many-choices.ts';
import { toolLimit } from './tool-limit.ts';
import { toolName } from './tool-name.ts';
import { toolNotLocked } from './tool-not-locked.ts';
import { toolWithoutServer } from './tool-without-server.ts';
import { undeclaredInput } from './undeclared-input.ts';
import { unknownDomain } from './unknown-domain.ts';
import { unknownServer } from './unknown-server.ts';
import { unknownSubdomain } from './unknown-subdomain.ts';
import { unmatchedToolAccess } from './unmatched-tool-access.ts';
import { unpinned } from './unpinned.ts';
import { unresolvedRef } from './unresolved-ref.ts';
import { unsplitCommand } from './unsplit-command.ts';
import { unusableServer } from './unusable-server.ts';
import { unusedInput } from './unused-input.ts';

export const rules: readonly Rule[] = [
  emptyRegistry,
  invalidId,
  duplicateId,
  unknownDomain,
  unknownSubdomain,
  badPath,
  unknownServer,
  badSuccessor,
  dependencyCycle,
  missingSource,
  invalidSource,
  badUrl,
  badHeader,
  authWithoutHeader,
  unsplitCommand,
  joinedArguments,
  launcherArguments,
  missingScript,
  relativeScript,
  homePath,
  referenceSyntax,
  unusableServer,
  tooManyChoices,
  undeclaredInput,
  unusedInput,
  invalidDefault,
  danglingFlag,
  shadowedSource,
  secretDefault,
  secretChoices,
  leakedToken,
  literalSecret,
  secretInArguments,
  invisibleCharacter,
  authMismatch,
  authType,
  unpinned,
  privileged,
  plainHttp,
  leftoverTodo,
  toolNotLocked,
  toolWithoutServer,
  toolName,
  unmatchedToolAccess,
  toolLimit,
  hiddenInstruction,
  invalidSchema,
  unresolvedRef,
  inputNotObject,
  arrayWithoutItems,
  requiredNotDeclared,
  changedNumber,
  tooLarge,
  invalidPolicy,
];
