import { expect, test } from "vitest";
import { client, described, json, object, post, text } from "./support.js";

const ok = { responses: { 200: json(object({ ok: { type: "boolean" } })) } };
const integers = { type: "array", items: { type: "integer" } };
const query = (name, schema, more = {}) => ({ name, in: "query", schema, ...more });
const takes = (schema, type = "application/json") => ({
  ...ok,
  requestBody: { required: true, content: { [type]: { schema } } },
});
const closed = (properties, required?) => ({ ...object(properties, required), additionalProperties: false });

const api = described(
  {
    "/orders": {
      get: {
        ...ok,
        parameters: [
          query("limit", { type: "integer", maximum: 50 }),
          query("paid", { type: "boolean" }),
          query("id", integers),
          query("csv", integers, { explode: false }),
          query("pipes", integers, { style: "pipeDelimited" }),
          query("range", object({ from: { type: "integer" } }), { style: "deepObject" }),
          query("spread", object({ colour: { enum: ["red"] } }, [])),
          {
            name: "where",
            in: "query",
            content: { "application/json": { schema: object({ n: { type: "integer" } }) } },
          },
        ],
      },
      post: takes(object({ id: { ...text, readOnly: true }, sku: text, gift: closed({ note: text }) }, ["id", "sku"])),
      patch: takes({
        ...object({ a: text, b: text }, []),
        anyOf: [{ required: ["a"] }, { required: ["b"] }],
        not: { required: ["a", "b"] },
      }),
    },
    "/orders/latest": { get: ok },
    "/orders/{id}": {
      parameters: [{ name: "id", in: "path", schema: { type: "integer" } }],
      get: { ...ok, parameters: [{ name: "X-Shop", in: "header", required: true, schema: text }] },
    },
    "/points/{at}": { get: { ...ok, parameters: [{ name: "at", in: "path", style: "matrix", schema: integers }] } },
    "/files/{path}": { get: ok },
    "/forms": {
      post: takes(
        object({ n: { type: "integer" }, meta: object({ tags: integers }) }, ["n"]),
        "application/x-www-form-urlencoded",
      ),
    },
    "/uploads": {
      post: takes(object({ n: { type: "integer" }, file: { ...text, format: "binary" } }), "multipart/form-data"),
    },
    "/queue": {
      put: takes({
        oneOf: [closed({ list: { ...text, pattern: "^list:" } }), closed({ song: { ...text, pattern: "^song:" } })],
      }),
    },
  },
  { components: { securitySchemes: { key: { type: "apiKey", in: "query", name: "shop_pass" } } } },
);

const form = (fields) => ({ method: "POST", body: new URLSearchParams(fields) });
function upload(n: string) {
  const body = new FormData();
  body.set("n", n);
  body.set("file", new Blob(["hello"]), "a.txt");
  return { method: "POST", body };
}

test.each([
  ['/orders?limit=5&paid=True&id=1&id=2&csv=1,2&pipes=1|2&range[from]=3&colour=red&where={"n":1}&shop_pass=x', {}, []],
  ["/orders?id[]=1&id[]=2", {}, []],
  ["/orders/latest/", {}, []],
  ["/orders?csv=1&csv=2", {}, ["wrong-style query.csv"]],
  ["/orders?id=1,2", {}, []],
  ["/orders?limt=5", {}, ["unknown-parameter query.limt"]],
  ["/orders?limit=51", {}, ["out-of-bounds query.limit"]],
  ["/orders?limit=many", {}, ["wrong-type query.limit"]],
  ["/orders?pipes=1,2", {}, ["wrong-type query.pipes.0"]],
  ["/orders?range[to]=3", {}, ["missing query.range.from"]],
  ["/orders?colour=blue", {}, ["not-a-member query.spread.colour"]],
  ["/orders/7", { headers: { "x-shop": "a" } }, []],
  ["/orders/seven", {}, ["wrong-type path.id", "missing header.X-Shop"]],
  ["/orders/7/lines", {}, ["unknown-operation path"]],
  ["/orders/7", { method: "DELETE" }, ["unknown-method path"]],
  ["https://api.shop.test/orders", {}, ["unknown-operation path"]],
  ["/points/;at=1,2", {}, []],
  ["/files/a/b.txt", {}, []],
  ["/orders", post({ sku: "a" }), []],
  ["/orders", { method: "POST" }, ["missing body"]],
  ["/orders", post({ sku: 1, skew: 2 }), ["wrong-type body.sku", "unknown-field body.skew"]],
  ["/orders", post({ sku: "a", gift: { text: "b" } }), ["missing body.gift.note", "forbidden-field body.gift.text"]],
  ["/orders", { method: "POST", body: '{"sku":"a"}' }, ["wrong-media-type header.content-type"]],
  ["/orders", post({}, "PATCH"), ["no-alternative body"]],
  ["/orders", post({ a: "", b: "" }, "PATCH"), ["conflict body"]],
  ["/forms", form({ n: "1", "meta[tags][0]": "2" }), []],
  ["/forms", form({ n: "1", "meta[tags][0]": "x" }), ["wrong-type body.meta.tags.0"]],
  ["/uploads", upload("1"), []],
  ["/uploads", upload("one"), ["wrong-type body.n"]],
])("%s %j", async (path, init, wrong) => {
  expect((await (await client(api))(path, init)).wrong).toEqual(wrong);
});

test("a request that breaks the description is refused with the reason, but an unknown parameter is let pass", async () => {
  const send = await client(api);
  expect(await send("/orders?limit=51")).toMatchObject({
    status: 400,
    body: { message: expect.stringContaining("at most 50") },
  });
  expect(await send("/nothing")).toMatchObject({ status: 404 });
  expect(await send("/orders?limt=5")).toMatchObject({ status: 200, operation: "GET /orders" });
});

test("a read of what is only described as changed is noted, and answered as that change is", async () => {
  expect(await (await client(api))("/queue")).toMatchObject({
    status: 200,
    body: { ok: true },
    source: "made-up",
    wrong: ["unknown-method path"],
  });
});

test("a value in the wrong field is told from a senseless one", async () => {
  const send = await client(api);
  expect((await send("/queue", post({ list: "song:1" }, "PUT"))).problems).toMatchObject([{ belongsIn: "song" }]);
  expect((await send("/queue", post({ list: "amber" }, "PUT"))).problems[0]).not.toHaveProperty("belongsIn");
});

test.each([
  [{ url: "https://api.shop.test/v1" }, "https://other.test/v1/a", false],
  [{ url: "https://api.shop.test/v1" }, "https://api.shop.test/status/b", false],
  [{ url: "https://api.shop.test/v1/" }, "https://API.shop.test:443/v1/a", true],
  [
    { url: "https://{tenant}.shop.test/{v}", variables: { v: { default: "v1", enum: ["v1", "v2"] } } },
    "https://x.shop.test/v2/a",
    true,
  ],
  [{ url: "{root}/api", variables: { root: { default: "https://shop.test/eu" } } }, "https://shop.test/eu/api/a", true],
  [{ url: "https://shop.test/v1" }, "https://api.shop.test/v1/a", true],
  [{ url: "https://api.shop.test/v1" }, "https://files.shop.test/v1/a", false],
  [{ url: "/api/v4" }, "https://any.test/api/v4/a", true],
  [{ url: "http://localhost:3000/api" }, "https://mine.test/api/a", true],
])("the server %j covers %s: %s", async (server, url, covered) => {
  const send = await client(described({ "/a": { get: ok } }, { servers: [server] }));
  expect(await send(url)).toMatchObject({ source: covered ? "described" : "made-up", wrong: [] });
});

test("OpenAPI 2.0: shared parameters, bodies, forms and collection formats", async () => {
  const responses = { 200: { description: "", schema: { $ref: "#/definitions/Pet" } } };
  const send = await client({
    swagger: 2,
    host: "api.shop.test",
    basePath: "/v1",
    definitions: { Pet: object({ name: text, tag: { ...text, "x-nullable": true } }) },
    parameters: {
      pet: { name: "pet", in: "body", required: true, schema: { $ref: "#/definitions/Pet" } },
      size: { name: "size", in: "formData", type: "string", enum: ["s"], required: true },
    },
    paths: {
      "/pets": {
        "x-owner": "me",
        get: { responses, parameters: [{ name: "ids", in: "query", ...integers, collectionFormat: "ssv" }] },
        post: { responses, parameters: [{ $ref: "#/parameters/pet" }] },
        put: { responses, parameters: [{ $ref: "#/parameters/size" }] },
      },
    },
  });
  expect(await send("/pets?ids=1%202")).toMatchObject({ wrong: [], body: { name: expect.any(String) } });
  expect((await send("/pets", post({ tag: null }))).wrong).toEqual(["missing body.name"]);
  expect((await send("/pets", { ...form({ size: "xl" }), method: "PUT" })).wrong).toEqual(["not-a-member body.size"]);
});

test("OpenAPI 3.1: lists of types, and keywords beside a reference", async () => {
  const schema = object({ a: { type: ["string", "null"] }, b: { $ref: "#/components/schemas/N", maximum: 3 } });
  const more = { openapi: "3.1.0", components: { schemas: { N: { type: "integer" } } } };
  const send = await client(described({ "/a": { post: takes(schema) } }, more));
  expect((await send("/a", post({ a: null, b: 4 }))).wrong).toEqual(["out-of-bounds body.b"]);
});

test("slips in a description cost only the rule that holds them", async () => {
  const schema = object({
    a: { type: "file", required: true },
    b: { ...text, pattern: "(?i)[" },
    c: { type: "integer" },
  });
  const send = await client(described({ "/a": { post: takes(schema) } }));
  expect((await send("/a", post({ a: 1, b: "x", c: "x" }))).wrong).toEqual(["wrong-type body.c"]);
});
