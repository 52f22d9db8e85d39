import type { Row } from "../row.js";
import type { Entry } from "../writer.js";
import { type Format, joined, text } from "./format.js";

const columns = {
  customer_id: text("customernumber customerno custid clientid userid id"),
  name: text("customername fullname companyname company contactname customer"),
  first_name: text(),
  last_name: text("surname"),
  email: text("emailaddress customeremail"),
};
type Field = keyof typeof columns;

function customerOf(row: Row<Field>): Entry<"customers"> {
  const field = row.has("customer_id") ? "customer_id" : "email";
  const email = row.id("email")?.toLowerCase();
  const name = joined([row.text("first_name"), row.text("last_name")], " ") ?? row.text("name");
  return { row, field, record: { id: row.need(field, row.id("customer_id") ?? email), name, email } };
}

export const customers: Format<Field> = {
  name: "customers",
  stage: 1,
  columns,
  needs: [["customer_id", "email"]],
  // A table with amounts is something else, whose ids went unrecognised.
  fits: ({ has, hasHeader, fileName }) =>
    (has("name") || has("last_name") || has("email")) &&
    !hasHeader("total amount price quantity orderid orderdate") &&
    (has("email") ||
      hasHeader("customerid customernumber customerno custid clientid") ||
      /customer|client/.test(fileName)),
  reader: () => ({ write: (rows, writer) => writer.upsert("customers", rows.map(customerOf)) }),
};
