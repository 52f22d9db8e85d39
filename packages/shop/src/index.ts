export { environmentShop } from "./environment.js";
export { asUnavailable, ShopUnavailableError } from "./errors.js";
export type {
  Catalogue,
  Histories,
  Order,
  OrderHistory,
  OrderItem,
  Orders,
  Product,
  ReturnQuote,
  ReturnRefusal,
  ReturnRequest,
  ReturnStatus,
  Returns,
  Shop,
  Variant,
} from "./interfaces.js";
export { formatMoney, toMajorUnits } from "./money.js";
export { type OpenShop, openShop } from "./shop.js";
