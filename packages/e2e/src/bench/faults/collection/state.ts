import { z } from "zod";
import { type Family, refuse, surely, tool } from "../specimen.js";

interface Task {
  title: string;
  status: string;
  owner?: string | null | undefined;
  board?: string | undefined;
}

/** Faults that only a sequence of writes brings about. */
export const state: Family = (broken) => {
  const tasks = new Map<string, Task>();
  const boards = new Map<string, { name: string }>();
  const carts = new Map<string, number[]>();
  let made = 0;
  const find = (id: string): Task => tasks.get(id) ?? refuse(`Task ${id} is gone, or never was.`);
  const add = <Value>(to: Map<string, Value>, prefix: string, value: Value): { id: string } => {
    to.set(`${prefix}-${++made * 7919}`, value);
    return { id: `${prefix}-${made * 7919}` };
  };
  const task_id = z.string();
  const creates = { effect: "write", output: { id: z.string() } } as const;

  return [
    tool("create_board", "Creates a board.", {
      ...creates,
      input: { name: z.string() },
      run: ({ name }) => add(boards, "B", { name }),
    }),
    tool("delete_board", "Deletes a board.", {
      effect: "write",
      input: { board_id: z.string() },
      run: ({ board_id }) => (boards.delete(board_id) ? "Deleted." : refuse("No such board.")),
    }),
    tool("create_task", "Creates a task, perhaps on a board.", {
      ...creates,
      input: { title: z.string().min(1), board_id: z.string().optional() },
      run: ({ title, board_id }) =>
        board_id === undefined || boards.has(board_id)
          ? add(tasks, "T", { title, status: "open", board: board_id })
          : refuse("No such board."),
    }),
    tool("assign_task", "Gives a task an owner, or with null takes it away.", {
      effect: "idempotent",
      input: { task_id, owner: z.string().nullable() },
      run: ({ task_id, owner }) => `Assigned "${Object.assign(find(task_id), { owner }).title.slice(0, 20)}".`,
    }),
    tool("close_task", "Closes a task.", {
      effect: "idempotent",
      input: { task_id },
      run: ({ task_id }) => Object.assign(find(task_id), { status: "closed" }).status,
    }),
    tool("reopen_task", "Reopens a closed task.", {
      effect: "write",
      input: { task_id },
      run: ({ task_id }) =>
        find(task_id).status === "closed"
          ? Object.assign(find(task_id), { status: broken ? "reopened" : "open" }).status
          : refuse("Only a closed task can be reopened."),
    }),
    tool("task_status", "Gives a task's status.", {
      fault: "output-schema",
      input: { task_id },
      output: { status: z.enum(["open", "closed"]) },
      run: ({ task_id }) => ({ status: find(task_id).status }),
    }),
    tool("task_owner", "Gives a task's owner.", {
      fault: "output-schema",
      input: { task_id },
      output: { owner: z.string().optional() },
      run: ({ task_id }) => ({ owner: broken ? find(task_id).owner : (find(task_id).owner ?? undefined) }),
    }),
    tool("task_location", "Says where a task is.", {
      fault: "no-crash",
      input: { task_id },
      run({ task_id }) {
        const { board } = find(task_id);
        return board && (broken || boards.has(board))
          ? `On a board of ${surely(boards.get(board)).name.length} letters`
          : "On no board";
      },
    }),
    tool("open_cart", "Opens a cart with one price in it.", {
      ...creates,
      input: { cents: z.int().min(1).max(9999) },
      run: ({ cents }) => add(carts, "C", [cents]),
    }),
    tool("remove_last_item", "Takes the last item out of a cart.", {
      effect: "write",
      input: { cart_id: z.string() },
      run: ({ cart_id }) => (carts.get(cart_id)?.pop() ? "Removed." : refuse("Nothing to take out.")),
    }),
    tool("cart_summary", "Sums up a cart.", {
      fault: "output-schema",
      input: { cart_id: z.string() },
      output: { average: z.number() },
      run({ cart_id }) {
        const prices = carts.get(cart_id) ?? refuse("Unknown cart.");
        return {
          average: prices.reduce((sum, price) => sum + price, 0) / (broken ? prices.length : prices.length || 1),
        };
      },
    }),
  ];
};
