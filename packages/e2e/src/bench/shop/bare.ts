import Libsql from "libsql";
import pg from "pg";

type Rows = Record<string, unknown>[];

const STATEMENTS = {
  order: "select * from orders where id = $1",
  lines: "select * from order_items where order_id = $1 order by position",
  refunds: `select status, amount from refunds where order_id = $1
    union all select status, amount from returns where order_id = $1`,
  history: `select orders.*, name, refunds.status as refund, returns.status as return from orders
    left join customers on customers.id = customer_id
    left join refunds on refunds.order_id = orders.id
    left join returns on returns.order_id = orders.id
    where customer_id = (select customer_id from orders where id = $1)`,
};

export interface Bare {
  lookup_order(id: string): Promise<Rows>;
  get_enriched_order(id: string): Promise<Rows>;
  close(): unknown;
}

type Driver = { prepare(text: string, name: string): (id: string) => Rows | Promise<Rows>; close(): unknown };

function driverFor(url: string): Driver {
  if (url.startsWith("file:")) {
    const file = new Libsql(url);
    return {
      prepare(text) {
        const statement = file.prepare(text.replaceAll("$1", "?1"));
        return (id) => statement.all([id]) as Rows;
      },
      close: () => file.close(),
    };
  }
  const pool = new pg.Pool({ connectionString: url });
  return {
    prepare: (text, name) => async (id) => (await pool.query({ name, text, values: [id] })).rows,
    close: () => pool.end(),
  };
}

/** The rows behind each answer, by prepared statements on the driver itself, with nothing made of them. */
export function bareSql(url: string): Bare {
  const { prepare, close } = driverFor(url);
  const statement = (name: keyof typeof STATEMENTS): ReturnType<Driver["prepare"]> => prepare(STATEMENTS[name], name);
  const [order, lines, refunds, history] = [
    statement("order"),
    statement("lines"),
    statement("refunds"),
    statement("history"),
  ];
  return {
    lookup_order: async (id) => [...(await order(id)), ...(await lines(id)), ...(await refunds(id))],
    get_enriched_order: async (id) => history(id),
    close,
  };
}
