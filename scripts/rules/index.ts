import { arrayWithoutItems } from './array-without-items.ts';
import { authMismatch } from './auth-mismatch.ts';
import { authType } from './auth-type.ts';
import { badPath } from './bad-path.ts';
import { changedNumber } from './changed-number.ts';
import { danglingFlag } from './dangling-flag.ts';
import { dependencyCycle } from './dependency-cycle.ts';
import { duplicateId } from './duplicate-id.ts';
import { emptyRegistry } from './empty-registry.ts';
import { inputNotObject } from './input-not-object.ts';
import { invalidDefault } from './invalid-default.ts';
import { invalidId } from './invalid-id.ts';
import { invalidSchema } from './invalid-schema.ts';
import { invalidSource } from './invalid-source.ts';
import { invisibleCharacter } from './invisible-character.ts';
import { leakedToken } from './leaked-token.ts';
import { leftoverTodo } from './leftover-todo.ts';
import { literalSecret } from './literal-secret.ts';
import { missingSource } from './missing-source.ts';
import { plainHttp } from './plain-http.ts';
import { privileged } from './privileged.ts';
import { requiredNotDeclared } from './required-not-declared.ts';
import type { Rule } from './rule.ts';
import { secretChoices } from './secret-choices.ts';
import { secretDefault } from './secret-default.ts';
import { secretInArguments } from './secret-in-arguments.ts';
import { shadowedSource } from './shadowed-source.ts';
import { tooLarge } from './too-large.ts';
import { toolName } from './tool-name.ts';
import { toolNotLocked } from './tool-not-locked.ts';
import { toolWithoutServer } from './tool-without-server.ts';
import { undeclaredInput } from './undeclared-input.ts';
import { unknownDomain } from './unknown-domain.ts';
import { unknownServer } from './unknown-server.ts';
import { unknownSubdomain } from './unknown-subdomain.ts';
import { unpinned } from './unpinned.ts';
import { unresolvedRef } from './unresolved-ref.ts';
import { unusedInput } from './unused-input.ts';

export const rules: readonly Rule[] = [
  emptyRegistry,
  invalidId,
  duplicateId,
  unknownDomain,
  unknownSubdomain,
  badPath,
  unknownServer,
  dependencyCycle,
  missingSource,
  invalidSource,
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
  invalidSchema,
  unresolvedRef,
  inputNotObject,
  arrayWithoutItems,
  requiredNotDeclared,
  changedNumber,
  tooLarge,
];
