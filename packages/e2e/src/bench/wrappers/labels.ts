// Model-labelled, from each server's source and what is published of its service.

/** `real`: its author would mend it. `description`: it breaks the description, and the service is not like that. */
type Verdict = "real" | "description" | "harmless";

const UNESCAPED_PATH: [Verdict, string] = [
  "real",
  "An argument goes into the path as it is, so `..` reaches any operation",
];
const UNESCAPED_QUERY: [Verdict, string] = ["real", "An argument goes into the query as it is, so `&` cuts it short"];
const UNFLAGGED: [Verdict, string] = ["real", "Its one catch block answers without isError"];
const NO_USER: [Verdict, string] = ["real", "Its schema needs a user, and a deleted account is null"];
const NEVER_PUSHED: [Verdict, string] = [
  "description",
  "Only an empty repository has no `pushed_at`, and that has no fork or pull request",
];
const TAKES_JSON: [Verdict, string] = ["description", "Slack's write methods also take JSON"];
const TAKES_LIST: [Verdict, string] = [
  "description",
  "Trello also takes a list, and the description types everything as text",
];
const NEWER_PARAMETER: [Verdict, string] = ["description", "Trello takes more parameters than the description lists"];

/** By server, check and the finding's id. */
export const labels: Record<string, [Verdict, why: string]> = {
  "github upstream-request 34cb34": UNESCAPED_PATH,
  "github upstream-request 93b27c": UNESCAPED_QUERY,
  "github upstream-request c1d983": ["real", "It sends `autoInit` for `auto_init`, so no README is ever made"],
  "github upstream-reply 73cc98": NO_USER,
  "github upstream-reply 7e23da": NO_USER,
  "github upstream-reply f488d1": NO_USER,
  "github upstream-reply 22fb68": ["description", "The user of a new review is the caller, who exists"],
  "github upstream-reply 409c57": ["description", "A repository that a search finds has an owner"],
  "github upstream-reply 609d14": ["real", "A submodule outside GitHub has no `git_url`, and its schema needs one"],
  "github upstream-reply e5871f": ["real", "Some changed files have no `sha`, and its schema needs one"],
  "github upstream-reply 7a6064": NEVER_PUSHED,
  "github upstream-reply ba8950": NEVER_PUSHED,
  "github upstream-reply bffbe1": NEVER_PUSHED,
  "notion upstream-failure 49725f": ["real", "It returns each refusal's body without isError"],
  "slack error-flag 0c31c8": UNFLAGGED,
  "slack upstream-failure 49725f": ["real", "It never looks at a reply's `ok`"],
  "slack upstream-request 208774": TAKES_JSON,
  "slack upstream-request 4cd9e5": TAKES_JSON,
  "trello upstream-failure 8fcfcc": ["real", "It gives the status alone, and drops the refusal's body"],
  "trello upstream-request 34cb34": UNESCAPED_PATH,
  "trello upstream-request 097001": NEWER_PARAMETER,
  "trello upstream-request a01886": NEWER_PARAMETER,
  "trello upstream-request 5ab726": TAKES_LIST,
  "trello upstream-request e1e9e3": TAKES_LIST,
  "trello upstream-request b30ba6": ["description", "Trello takes an attachment as a multipart form"],
  "asana error-flag 0c31c8": UNFLAGGED,
  "asana upstream-failure 8fcfcc": ["real", "It gives the status text, and drops the reason in `errors`"],
  "asana no-crash b17d45": [
    "real",
    "Its schema for `data` lacks `type` and `properties`, and any text is parsed as JSON",
  ],
  "asana upstream-request bd4b1c": ["real", "A status needs a colour, which the tool calls optional"],
  "asana upstream-request 67e2c3": ["harmless", "Asana's own client copies the body's option into the query as well"],
  "ynab error-flag 0c31c8": ["real", "Its tools return each failure as text"],
  "ynab protocol 54fc5c": ["real", 'Its framework answers a throw with a block of type "error"'],
  "ynab upstream-request 616340": ["description", "An update now takes only the fields that change"],
  "gitlab no-crash f709c9": ["real", "It installs with zod 4, so its schemas are empty and each refusal throws"],
  "google-maps no-secret-leak ca00fc": ["real", "A failed request's error holds its URL, key and all"],
  "airtable upstream-request 34cb34": UNESCAPED_PATH,
  "airtable upstream-request 93b27c": UNESCAPED_QUERY,
  "hubspot upstream-request 34cb34": UNESCAPED_PATH,
  "hubspot upstream-request 93b27c": UNESCAPED_QUERY,
};
