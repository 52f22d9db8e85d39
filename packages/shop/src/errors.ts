/** The shop is set up wrongly or can't be reached. The message holds no secret, and the packs show it to the model. */
export class ShopUnavailableError extends Error {}

/** For a pack's `catch`: turns a `ShopUnavailableError` into its declared error `unavailable`. */
export const asUnavailable =
  (fail: (code: "unavailable", message: string) => never) =>
  (error: unknown): never => {
    if (error instanceof ShopUnavailableError) fail("unavailable", error.message);
    throw error;
  };
