import { expect, test } from "vitest";
import { SHOPIFY_ORDERS, SHOPIFY_PRODUCTS, WOOCOMMERCE_PRODUCTS } from "./support/files.js";
import { newShop } from "./support/shop.js";

test("Shopify's orders keep their stated figures", async () => {
  const shop = await newShop({ "export.csv": SHOPIFY_ORDERS });
  expect(shop.imported.counts).toMatchObject({ orders: 3, order_lines: 5, customers: 1, refunds: 2 });
  expect(await shop.order("#1003")).toMatchObject({
    status: "fulfilled",
    payment_status: "partially_refunded",
    placed_at: "2025-03-05T06:06:04.000Z",
    items: [
      { item_id: "0042", total: 17 },
      { item_id: "0042~2", total: 10 },
      { item_id: "Tip", sku: null },
    ],
    subtotal: 27,
    total: 35.35,
    refunded: 10,
    currency: "CAD",
  });
  expect(await shop.order("#1002")).toMatchObject({ status: "cancelled" });
  expect(await shop.order("#1001")).toMatchObject({ status: "partially_fulfilled", total: 1500, currency: "JPY" });
  expect(await shop.history("#1003")).toMatchObject({
    customer_id: "one@example.com",
    spent: 25.35,
    refunds_granted: 2,
  });
});

test("an export that holds an order twice is refused, with the line that an editor shows", async () => {
  const twice = `${SHOPIFY_ORDERS}${SHOPIFY_ORDERS.split("\n").at(-2)}`;
  await expect(newShop({ "export.csv": twice })).rejects.toThrow(
    'line 8, column "Name": "#1001" is also on an earlier line',
  );
});

test("exports that overlap don't double an order's lines", async () => {
  const shop = await newShop({ "a.csv": SHOPIFY_ORDERS, "b.csv": SHOPIFY_ORDERS });
  expect(shop.imported.counts).toMatchObject({ orders: 3, order_lines: 5 });
  expect(shop.notices).toContain("b.csv overlaps");
});

const newerTemplate = SHOPIFY_PRODUCTS.replace(
  /^.*/,
  "URL handle,Title,Description,Tags,Published on online store,Option1 name,Option1 value,SKU,Inventory tracker,Inventory quantity,Continue selling when out of stock,Price,Product image URL,Status",
);

test.each([SHOPIFY_PRODUCTS, newerTemplate])(
  "Shopify's products are grouped, and drafts aren't offered (%#)",
  async (file) => {
    const shop = await newShop({ "export.csv": file }, { currency: "CAD" });
    expect(shop.imported.counts).toMatchObject({ products: 3, variants: 4 });
    expect(await shop.search("kitchen", 10)).toEqual([
      {
        product_id: "mug",
        title: "Mug",
        description: "Holds tea & coffee. Glazed.",
        price: 10,
        currency: "CAD",
        in_stock: true,
        variants: [
          { sku: "0042", title: "Red", price: 10, in_stock: false },
          { sku: "0043", title: "Green", price: 12, in_stock: true },
        ],
      },
      expect.objectContaining({ title: "Bowl", variants: [{ sku: null, title: null, price: 15, in_stock: true }] }),
    ]);
  },
);

test("WooCommerce's variations find their parent, and a sale that is over doesn't count", async () => {
  const shop = await newShop({ "export.csv": WOOCOMMERCE_PRODUCTS });
  expect(await shop.search("cape", 10)).toMatchObject([
    {
      product_id: "cape",
      description: "Warm. Long.",
      variants: [
        { sku: "cape-red", title: "Red", price: 19.5, in_stock: true },
        { sku: null, title: "Tan", price: 25, in_stock: false },
      ],
    },
    { product_id: "id:14", price: 4, in_stock: true },
  ]);
});

test("an export that lacks a column isn't taken for another kind of file", async () => {
  await expect(newShop({ "a.csv": SHOPIFY_ORDERS.replace("Lineitem price", "Other") })).rejects.toThrow(
    "no column for lineitem_price",
  );
});
