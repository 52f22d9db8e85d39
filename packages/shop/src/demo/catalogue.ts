import type { ProductRow, VariantRow } from "../database/tables.js";

/** Title, price in cents, labels, description, and options joined by commas. */
type Entry = [title: string, price: number, labels: string, description: string, options?: string];

const ENTRIES: Entry[] = [
  ["Blue Cotton Shirt", 3499, "Shirts", "A light everyday shirt with a button-down collar.", "S,M,L"],
  ["Oxford Shirt", 4900, "Shirts", "Woven from heavy cotton that softens with each wash.", "White,Blue,Pink"],
  ["Blue Linen Shirt", 5900, "Shirts", "Loose and cool, for the hottest weeks.", "S,M,L"],
  ["Blue Cotton Socks", 799, "Socks", "Ribbed, and the right colour for any shirt."],
  ["Canvas Belt", 2795, "Accessories", "A webbing belt with a brass buckle."],
  ["Plain T-Shirt", 1800, "Shirts", "Organic cotton jersey.", "Black,White,Grey"],
  ["Merino Sweater", 8900, "Knitwear", "Fine wool that doesn't itch. Wear it over a shirt.", "Navy,Oatmeal"],
  ["Wool Scarf", 3200, "Knitwear", "Two metres of lambswool.", "Red,Green"],
  ["Women's Rain Jacket", 14900, "Outerwear", "Waterproof, with taped seams and a hood.", "S,M,L"],
  ["Men's Hiking Boots", 18900, "Footwear", "Leather boots that can be resoled.", "41,42,43,44"],
  ["TrailLight Head Torch", 4250, "Camping", "Runs for forty hours on three batteries."],
  ["Two-Person Tent", 32900, "Camping", "Pitches in five minutes and stays dry in a storm."],
  ["Down Sleeping Bag", 24900, "Camping", "Warm to -5 °C, and packs small enough for any backpack."],
  ["Day Backpack", 7400, "Bags", "Twenty litres, with a padded laptop sleeve.", "Olive,Black"],
  ["Steel Water Bottle", 2400, "Kitchen", "Keeps coffee hot and water cold.", "500 ml,1 l"],
  ["Café Crème Mug", 1450, "Kitchen", "Stoneware, glazed by hand."],
  ["Coffee Grinder", 6800, "Kitchen", "Steel burrs, from espresso to filter."],
  ["Chef's Knife", 9500, "Kitchen", "A twenty-centimetre carbon steel blade."],
  ["Smørrebrød Board", 3800, "Kitchen", "Oiled oak, for open sandwiches."],
  ["抹茶 Matcha Bowl 🍵", 4400, "Kitchen", "Wide enough for the whisk."],
  ['12" Cast-Iron Pan', 5200, "Kitchen", 'Seasoned & ready; <b> and "quotes" are only text.'],
  ["Desk Lamp", 6100, "Home", "A jointed arm and a warm bulb."],
  ["Oak Wall Shelf", 7900, "Home", "Holds a row of books or a lamp."],
  ["Linen Armchair", 129900, "Home", "A deep seat on an ash frame."],
  ["Sticker", 0, "Gifts", ""],
];

export const products: ProductRow[] = ENTRIES.map(([title, , labels, description], index) => ({
  id: `P-${101 + index}`,
  title,
  description,
  labels,
  currency: "USD",
  listed: 1,
}));

export type DemoVariant = Partial<VariantRow> & { product_id: string; sku: string; price: number };

export const variants: DemoVariant[] = ENTRIES.flatMap(([, price, , , options], index) =>
  (options?.split(",") ?? [null]).map((title, position) => {
    const stock = (index * 7 + position * 3 + 4) % 11;
    const sku = `SKU-${101 + index}${title ? `-${title.replace(" ", "").toUpperCase()}` : ""}`;
    return {
      product_id: `P-${101 + index}`,
      position,
      sku,
      title,
      price,
      currency: "USD",
      stock,
      in_stock: Math.sign(stock),
    };
  }),
);
