import { error, type Rule } from "../rule.js";

export const duplicateName: Rule = {
  id: "duplicate-name",
  *inspect({ contract, contracts, index }) {
    if (contracts.findIndex(({ name }) => name === contract.name) < index) {
      yield error("/name", "An earlier tool has the same name. Rename one of them.");
    }
  },
};
