import { lookupKey, type OrderItemRow, type OrderRow, type RefundRow } from "../database/tables.js";
import { variants } from "./catalogue.js";

const ORDINARY_ORDERS = 300;
const DAY_MS = 86_400_000;

type Line = Partial<OrderItemRow> & { quantity: number; unit_price: number };
type Refund = Pick<RefundRow, "status" | "amount">;

export const orders: Partial<OrderRow>[] = [];
export const items: Partial<OrderItemRow>[] = [];
export const refunds: Partial<RefundRow>[] = [];

function place(id: string, order: Partial<OrderRow>, lines: Line[], asked: Refund[] = []): void {
  const { currency = "USD" } = order;
  const placed_at = new Date(Date.UTC(2025, 0, 6, 9) + orders.length * DAY_MS).toISOString();
  orders.push({
    id,
    lookup_key: lookupKey(id),
    status: "delivered",
    payment_status: "paid",
    placed_at,
    currency,
    ...order,
  });
  items.push(
    ...lines.map((line, position) => ({
      order_id: id,
      position,
      currency,
      total: line.quantity * line.unit_price,
      ...line,
    })),
  );
  refunds.push(...asked.map((refund, position) => ({ id, position, order_id: id, currency, ...refund })));
}

function line(sku: string, quantity = 1): Line {
  const variant = variants.find((one) => one.sku === sku);
  return { sku, product_id: variant?.product_id, quantity, unit_price: variant?.price ?? 0 };
}

/** The same scattered number below `bound` on every run. */
const scatter = (seed: number, bound: number): number => Math.floor(((seed * 0.618_033_988_75) % 1) * bound);

function placeOrdinary(number: number): void {
  const lines = Array.from({ length: 1 + (number % 3) }, (_, index) =>
    line(variants[scatter(number * 5 + index, variants.length)]?.sku ?? "", number % 7 === index ? 2 : 1),
  );
  // Squaring gives a few regulars and many who came once or twice.
  const customer = 1 + Math.floor(scatter(number, 1000) ** 2 / 11_000);
  const status = number % 23 === 0 ? "cancelled" : number > 285 ? "processing" : number > 270 ? "shipped" : "delivered";
  const refund: Refund = { status: number % 4 === 0 ? "refused" : "approved", amount: lines[0]?.unit_price ?? 0 };
  place(
    `ORD-${String(number).padStart(3, "0")}`,
    { customer_id: `CUS-${String(customer).padStart(3, "0")}`, status, shipping: number % 2 === 0 ? 595 : 0 },
    lines,
    status === "delivered" && number % 9 === 0 ? [refund] : [],
  );
}

for (let number = 1; number <= ORDINARY_ORDERS; number++) if (number !== 7) placeOrdinary(number);

// The order that the docs use, and its customer's history.
const regular = { customer_id: "CUS-107" };
place("ORD-007", { ...regular, shipping: 800 }, [line("SKU-101-M", 2), line("SKU-105")]);
place("ORD-301", regular, [line("SKU-112"), line("SKU-111")], [{ status: "approved", amount: 4250 }]);
place("ORD-302", regular, [line("SKU-117")], [{ status: "refused", amount: 6800 }]);

// Awkward but legal.
place("ORD-GUEST", {}, [line("SKU-124")]);
place("ORD-FREE", { customer_id: "CUS-108" }, [line("SKU-125", 3)]);
place("ORD-EMPTY", { customer_id: "CUS-108", status: null, payment_status: null, placed_at: null }, []);
place("ORD-TWICE", { customer_id: "CUS-109", discount: 500, tax: 173 }, [line("SKU-116"), line("SKU-116")]);
place("ORD-REFUNDED", { customer_id: "CUS-109", status: "refunded", refunded: 6100 }, [line("SKU-122")]);
place("#1001", { customer_id: "CUS-110", status: "partially_fulfilled" }, [
  { ...line("SKU-121"), status: "fulfilled" },
  { ...line("SKU-123"), status: "pending" },
  { title: "Tip", quantity: 1, unit_price: 300, status: "not_eligible" },
]);
place("10248", { customer_id: "CUS-110", currency: "JPY" }, [{ ...line("SKU-120", 2), unit_price: 6600 }]);
place("Ü 7/'25", { customer_id: "CUS-111", currency: "KWD" }, [{ ...line("SKU-119"), unit_price: 11_625 }]);
