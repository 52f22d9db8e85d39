import { customers } from "./customers.js";
import type { Format } from "./format.js";
import { orderLines } from "./order-lines.js";
import { orders } from "./orders.js";
import { ordersWithLines } from "./orders-with-lines.js";
import { products } from "./products.js";
import { refunds } from "./refunds.js";
import { shopifyOrders } from "./shopify-orders.js";
import { shopifyProducts } from "./shopify-products.js";
import { wooCommerceProducts } from "./woocommerce-products.js";

/** A file is of the first kind that fits it, so the most particular come first. */
export const FORMATS: Format[] = [
  shopifyOrders,
  shopifyProducts,
  wooCommerceProducts,
  refunds,
  ordersWithLines,
  orderLines,
  products,
  orders,
  customers,
];
