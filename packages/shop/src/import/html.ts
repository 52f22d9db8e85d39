import { Parser } from "htmlparser2";

const INLINE = /^(a|b|em|i|small|span|strong|sub|sup|u)$/;
const UNSEEN = /^(script|style|title)$/;

/** What a reader sees of a product's description. */
export function textOfHtml(html: string): string {
  let text = "";
  let unseen = false;
  const boundary =
    (opens: boolean) =>
    (tag: string): void => {
      if (UNSEEN.test(tag)) unseen = opens;
      if (!INLINE.test(tag)) text += " ";
    };
  const ontext = (piece: string): void => {
    if (!unseen) text += piece;
  };
  new Parser({ onopentagname: boundary(true), onclosetag: boundary(false), ontext }).end(html);
  return text.replace(/\s+/g, " ").trim();
}
