import type { Rule } from "../rule.js";
import { arrayItems } from "./array-items.js";
import { booleanSchema } from "./boolean-schema.js";
import { descriptionLength } from "./description-length.js";
import { descriptionWhen } from "./description-when.js";
import { duplicateName } from "./duplicate-name.js";
import { headerParameter } from "./header-parameter.js";
import { largeInteger } from "./large-integer.js";
import { objectRoot } from "./object-root.js";
import { openapiField } from "./openapi-field.js";
import { outputDialect } from "./output-dialect.js";
import { outputSchema } from "./output-schema.js";
import { parameterDescription } from "./parameter-description.js";
import { parameterName } from "./parameter-name.js";
import { patternDescribed } from "./pattern-described.js";
import { readOnlyVerb } from "./read-only-verb.js";
import { references } from "./references.js";
import { requiredProperty } from "./required-property.js";
import { rootKeyword } from "./root-keyword.js";
import { rootProperties } from "./root-properties.js";
import { satisfiable } from "./satisfiable.js";
import { sizeLimit } from "./size-limit.js";
import { snakeCase } from "./snake-case.js";
import { strictKeyword } from "./strict-keyword.js";
import { strictObject } from "./strict-object.js";
import { strictType } from "./strict-type.js";
import { toolCount } from "./tool-count.js";
import { toolName } from "./tool-name.js";
import { validDefault } from "./valid-default.js";
import { validDefinition } from "./valid-definition.js";
import { validExample } from "./valid-example.js";
import { validPattern } from "./valid-pattern.js";
import { validSchema } from "./valid-schema.js";

/** In the order of a report: validity, then the provider's limits, then wording. */
export const rules: readonly Rule[] = [
  validDefinition,
  toolName,
  duplicateName,
  objectRoot,
  validSchema,
  validPattern,
  outputDialect,
  booleanSchema,
  headerParameter,
  requiredProperty,
  satisfiable,
  validDefault,
  validExample,
  rootKeyword,
  rootProperties,
  arrayItems,
  parameterName,
  largeInteger,
  references,
  sizeLimit,
  strictObject,
  strictType,
  strictKeyword,
  openapiField,
  snakeCase,
  descriptionLength,
  descriptionWhen,
  parameterDescription,
  patternDescribed,
  outputSchema,
  readOnlyVerb,
  toolCount,
];
