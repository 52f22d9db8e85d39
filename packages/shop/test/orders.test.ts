import { expect, test } from "vitest";
import { PLAIN } from "./support/files.js";
import { demoShop, newShop } from "./support/shop.js";

test("an order's total is its lines and its shipping, in major units", async () => {
  const order = await (await demoShop()).order("ORD-007");
  expect(order).toMatchObject({ status: "delivered", subtotal: 97.93, shipping: 8, total: 105.93, currency: "USD" });
  expect(order?.items.map(({ item_id, title, total }) => [item_id, title, total])).toEqual([
    ["SKU-101-M", "Blue Cotton Shirt", 69.98],
    ["SKU-105", "Canvas Belt", 27.95],
  ]);
});

test("awkward orders answer", async () => {
  const shop = await demoShop();
  expect(await shop.order("10248")).toMatchObject({ total: 13200, currency: "JPY" });
  expect(await shop.order("Ü 7/'25")).toMatchObject({ total: 11.625, currency: "KWD" });
  expect(await shop.order("ORD-EMPTY")).toMatchObject({ status: "unknown", items: [], total: 0 });
  expect(await shop.order("ORD-TWICE")).toMatchObject({
    total: 25.73,
    items: [{ item_id: "SKU-116" }, { item_id: "SKU-116~2" }],
  });
});

test("an id is found as people type it, unless that could be either of two", async () => {
  const shop = await newShop({ "orders.csv": "order_id,total\n#1001,1\nab-1,2\nAB-1,3\n" });
  for (const typed of ["#1001", "1001", " 1001 "]) expect((await shop.order(typed))?.order_id).toBe("#1001");
  expect((await shop.order("AB-1"))?.total).toBe(3);
  expect((await shop.history("ab-1"))?.total).toBe(2);
  for (const typed of ["Ab-1", "1001\0", "1001\0x", "%", "' or 1=1 --", "\ud800", "#"]) {
    expect(await shop.order(typed)).toBeUndefined();
    expect(await shop.history(typed)).toBeUndefined();
  }
});

test("a history covers the customer's orders, and only decided refunds", async () => {
  expect(await (await newShop(PLAIN)).history("A2")).toEqual({
    order_id: "A2",
    customer_id: "C1",
    customer_name: "First Customer",
    total: 8,
    currency: "USD",
    order_count: 2,
    spent: 1271,
    refunds_granted: 1,
    refunds_refused: 1,
  });
});

test("spending leaves out cancelled orders, refunded ones and other currencies", async () => {
  const shop = await newShop({
    "orders.csv":
      "order_id,customer,status,currency,total\n1,C,shipped,EUR,10\n2,C,Canceled,EUR,20\n3,C,refunded,EUR,40\n4,C,shipped,JPY,8000\n",
  });
  expect(await shop.history("1")).toMatchObject({ spent: 10, order_count: 4, refunds_granted: 1 });
  expect(await shop.history("4")).toMatchObject({ spent: 8000 });
});

test("guests share no history", async () => {
  const shop = await newShop({
    "orders.csv": "order_id,customer_id,total\n1,,5\n2,,6\n3,0,7\n4,0,8\n5,Guest,9\n6,Guest,9\n",
  });
  for (const id of "135") expect(await shop.history(id)).toMatchObject({ customer_id: null, order_count: 1 });
});
