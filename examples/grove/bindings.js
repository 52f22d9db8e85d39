// The shop that SHOP_DATABASE_URL names, or else the demo.
import { environmentShop as shop } from "@toolpact/shop";

export const types = {
  Count: { type: "integer", minimum: 1, maximum: 20 },
};

export default {
  shop: {
    order: ({ id }) => shop.order(id),
    history: ({ order_id }) => shop.history(order_id),
    search: ({ text, limit }) => shop.search(text, limit),
  },
  returns: {
    async open(request) {
      const result = await shop.startReturn(request);
      // An error whose code the tool declares reaches the model as that error.
      if ("refusal" in result) throw Object.assign(new Error(result.message), { code: result.refusal });
      return result;
    },
  },
};
