import { expect, test } from "vitest";
import { demoShop, newShop } from "./support/shop.js";

const titles = async (shop, query, limit = 10) => (await shop.search(query, limit)).map(({ title }) => title);

test("what a shopper types finds the product first", async () => {
  const shop = await demoShop();
  const firsts = {
    "do you have a blue cotton shirt?": "Blue Cotton Shirt",
    "I'm looking for a warm sleeping bag for my daughter": "Down Sleeping Bag",
    "red cotton shirts": "Blue Cotton Shirt",
    TENTS: "Two-Person Tent",
    knives: "Chef's Knife",
    shelves: "Oak Wall Shelf",
    battery: "TrailLight Head Torch",
    "trail light": "TrailLight Head Torch",
    tshirt: "Plain T-Shirt",
    grin: "Coffee Grinder",
    lambsw: "Wool Scarf",
    "cafe creme": "Café Crème Mug",
    CAFÉ: "Café Crème Mug",
    smorrebrod: "Smørrebrød Board",
    抹茶: "抹茶 Matcha Bowl 🍵",
    "womens jacket": "Women's Rain Jacket",
    "gray t shirt": "Plain T-Shirt",
    "sku-118": "Chef's Knife",
    SKU118: "Chef's Knife",
    "is SKU-103-M in stock": "Blue Linen Shirt",
  };
  for (const [query, title] of Object.entries(firsts)) expect((await titles(shop, query))[0], query).toBe(title);
});

test("the title outranks the description", async () => {
  const shop = await demoShop();
  expect(await titles(shop, "lamp")).toEqual(["Desk Lamp", "Oak Wall Shelf"]);
  expect(await titles(shop, "backpack")).toEqual(["Day Backpack", "Down Sleeping Bag"]);
  expect(await titles(shop, "blue cotton shirt", 2)).toEqual(["Blue Cotton Shirt", "Oxford Shirt"]);
});

test("the variant asked for comes first", async () => {
  const [oxford] = await (await demoShop()).search("pink oxford", 1);
  expect(oxford.variants.map(({ title }) => title)).toEqual(["Pink", "White", "Blue"]);
});

test("query syntax is only text", async () => {
  const shop = await demoShop();
  for (const query of [
    '"tent',
    "tent*",
    "-tent",
    "NEAR(tent",
    "NOT tent",
    "\0tent\0",
    "title:tent",
    "tent' & !",
    "tent\\",
    "^tent",
  ]) {
    expect(await titles(shop, query), query).toContain("Two-Person Tent");
  }
  for (const query of ["*", '""', "\0", " ", "\ud800", "zzzz", "\u0301", "z".repeat(500), "½ ٣ ǅ"]) {
    expect((await titles(shop, query)).length, query).toBeLessThan(3);
  }
});

test("the best match is found among more matches than are ranked", async () => {
  const rows = Array.from({ length: 700 }, (_, n) => `${n},Lamp ${n},Goes well with a desk.,1`);
  const shop = await newShop({ "products.csv": ["id,name,description,price", ...rows, "z,Desk,Oak.,1"].join("\n") });
  expect(await titles(shop, "desks", 1)).toEqual(["Desk"]);
  expect(await titles(shop, "lamp", 100)).toHaveLength(100);
});

test("importing again updates the index", async () => {
  const shop = await newShop({ "a.csv": "id,name,price,active\n1,Teapot,1,yes\n2,Jug,1,yes\n3,Cup,1,yes" });
  await shop.load({ "b.csv": "id,name,price,active\n1,Kettle,1,yes\n2,Jug,1,no" });
  expect((await titles(shop, "teapot kettle jug cup")).sort()).toEqual(["Cup", "Kettle"]);
  expect(await titles(shop, "teapot")).toEqual([]);
});
