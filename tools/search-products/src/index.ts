import { defineTool, type Tool } from "@toolpact/core";
import { asUnavailable, type Catalogue, environmentShop } from "@toolpact/shop";
import type { z } from "zod";
import { ProductQuery, Products } from "./schemas.js";

// Shared among the products of one answer, so that it fits a model's context however many are asked for.
const MAX_VARIANTS = 150;
const MAX_DESCRIPTION_CHARACTERS = 4_000;

const shorten = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length).replace(/\s+\S*$|\p{Surrogate}$/u, "")}…`;

export const searchProducts = ({ shop }: { shop: Catalogue }): Tool<z.output<typeof Products>> =>
  defineTool({
    name: "search_products",
    description:
      "Finds products by name, description or SKU, with their prices and availability. Use when a customer asks what the shop sells, what something costs or whether it is in stock.",
    input: ProductQuery,
    output: Products,
    errors: { unavailable: "The shop can't be reached, or is set up wrongly." },
    examples: [{ input: { query: "blue cotton shirt", max_results: 3 } }],
    async run({ query, max_results }, { fail }) {
      const found = (await shop.search(query, max_results).catch(asUnavailable(fail))).slice(0, max_results);
      return {
        products: found.map(({ variants, ...product }) => ({
          ...product,
          description: shorten(product.description, MAX_DESCRIPTION_CHARACTERS / found.length),
          variant_count: variants.length,
          variants: variants.slice(0, MAX_VARIANTS / found.length),
        })),
      };
    },
  });

export default searchProducts({ shop: environmentShop });
