import type { ReturnStatus } from "../interfaces.js";

// Statuses are stored in the shop's own words, in snake_case. These are the words whose meaning is known.

export const isCancelled = (status: string | null): boolean =>
  /^(cancell?ed|void(ed)?|failed|declined|expired|draft)$/.test(status ?? "");

export const isRefunded = (status: string | null): boolean => /^((fully_)?refunded|returned)$/.test(status ?? "");

export const isSent = (status: string | null): boolean =>
  /^(partially_)?(fulfilled|shipped|delivered|completed?|dispatched|sent|in_transit|refunded)$/.test(status ?? "");

export const isUnsent = (status: string | null): boolean =>
  /^(un(fulfilled|shipped|paid)|not_shipped|(pending|awaiting)(_\w+)?|processing|in_progress|on_hold|new|open|placed)$/.test(
    status ?? "",
  );

export const REFUND_WORDS: [RegExp, ReturnStatus][] = [
  [
    /^(approved|granted|accepted|completed?|(partially_)?refunded|processed|paid|issued|succe(ss|eded|ssful)|yes|y|true|1)$/,
    "approved",
  ],
  [/^(refused|rejected|denied|declined|not_approved|no|n|false|0)$/, "refused"],
  // A refund that failed or was withdrawn was neither granted nor refused, so it counts no more than an open one.
  [/^(initiated|pending|requested|open|new|processing|(in|under)_review|failed|cancell?ed|withdrawn)$/, "initiated"],
];
