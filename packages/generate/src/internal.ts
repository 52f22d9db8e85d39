// What our other packages share. No part of the public API: it may change in any release.
export { changesOf, type ReplyChange, withChanges } from "./reply/changes.js";
export { withNextPage } from "./reply/next-page.js";
export { type TypicalOptions, typicalReply } from "./reply/typical.js";
export { simplestValues } from "./smallest.js";
