import { z } from "zod";
import { type Family, refuse, surely, tool } from "../specimen.js";

const PAGE = 20;
const code = (index: number): string => ((index + 7) * 2_654_435_761).toString(36);
const MEMBERS = Array.from({ length: 90 }, (_, index) => ({
  id: `m_${code(index)}`,
  name: `Member ${index}`,
  phone: index === 71 ? null : `555-01${index}`,
}));
const KILNS = Array.from({ length: 14 }, (_, index) => ({
  name: `kiln-${"abcdefghijklmn"[index]}`,
  firings: index === 9 ? [] : [{ peak: 1200 }],
}));
const LOANS = MEMBERS.slice(0, 25).map(({ id }, index) => ({
  loan_id: 70_001 + 37 * index,
  member: id,
  due: index === 18 ? "soon" : "2025-03-01",
}));

/** Faults in one row of the server's own data, which no listing gives away. */
export const rows: Family = (broken) => [
  tool("list_members", "Lists members, a page at a time.", {
    input: { cursor: z.string().optional() },
    output: { members: z.array(z.object({ id: z.string(), name: z.string() })), next_cursor: z.string().optional() },
    run({ cursor }) {
      const start = cursor === undefined ? 0 : MEMBERS.findIndex(({ id }) => btoa(id) === cursor);
      if (start < 0) refuse("That cursor has gone stale.");
      const next = MEMBERS[start + PAGE];
      return {
        members: MEMBERS.slice(start, start + PAGE).map(({ id, name }) => ({ id, name })),
        ...(next && { next_cursor: btoa(next.id) }),
      };
    },
  }),
  tool("get_member", "Gives one member.", {
    fault: "output-schema",
    input: { member_id: z.string(), detail: z.enum(["short", "full"]).optional() },
    output: { name: z.string(), phone: broken ? z.string() : z.string().nullable() },
    run({ member_id }) {
      const { name, phone } = MEMBERS.find(({ id }) => id === member_id) ?? refuse(`Nobody here goes by ${member_id}.`);
      return { name, phone };
    },
  }),
  tool("list_kilns", "Lists the kilns.", {
    run: () => `Kilns:\n${KILNS.map(({ name }) => `- ${name} (gas)`).join("\n")}`,
  }),
  tool("last_firing", "Describes a kiln's last firing.", {
    fault: "no-crash",
    input: { kiln: z.string() },
    run({ kiln }) {
      const { firings } = KILNS.find(({ name }) => name === kiln) ?? refuse("Cannot read that kiln: it isn't ours.");
      return broken || firings.length > 0 ? `Peak: ${surely(firings.at(-1)).peak}` : "Never fired.";
    },
  }),
  tool("member_loans", "Lists a member's loans.", {
    input: { member_id: z.string() },
    output: { loans: z.array(z.int()) },
    run: ({ member_id }) => ({
      loans: LOANS.filter(({ member }) => member === member_id).map(({ loan_id }) => loan_id),
    }),
  }),
  tool("get_loan", "Gives one loan.", {
    fault: "output-schema",
    input: { loan_id: z.int(), with_due_date: z.boolean().optional() },
    output: { member: z.string(), due: (broken ? z.iso.date() : z.string()).optional() },
    run({ loan_id, with_due_date }) {
      const { member, due } = LOANS.find((loan) => loan.loan_id === loan_id) ?? refuse("404");
      return { member, ...(with_due_date && { due }) };
    },
  }),
];
