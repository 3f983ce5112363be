import type { Columns } from "../files/header.js";
import { obliges } from "../text/obligation.js";

const COLUMNS = {
  id: [
    ...["control id", "identifier", "number", "req id", "requirement id", "control identifier", "control number"],
    ...["control no", "control ref", "control #", "shortcode", "item", "annex a", "annex a control", "ref id", "ref"],
    ...["ref #", "clause", "code", "no", "nr", "#", "key", "reference", "control"],
  ],
  text: [
    ...["control text", "requirement", "description", "req description", "verification requirement", "template"],
    ...["requirement text", "control statement", "statement", "control description", "requirement description"],
    ...["requirements", "security requirement", "control specification", "recommendation", "control"],
  ],
  title: ["control title", "control name", "section name", "name", "control or control enhancement name", "control"],
  family: [
    "chapter id",
    "chapter",
    "section",
    "domain",
    "control domain",
    "control family",
    "theme",
    "category",
    "group",
  ],
  reference: ["references", "norm", "source"],
  guidance: ["implementation guidance", "implementation guidelines", "supplemental guidance", "discussion"],
  objectives: ["assessment objectives", "assessment objective"],
  tags: ["tag"],
  level: ["L", "ASVS level"],
  L1: ["level 1"],
  L2: ["level 2"],
  L3: ["level 3"],
  IG1: [],
  IG2: [],
  IG3: [],
  status: [],
  assessable: [],
};

export type ControlColumn = keyof typeof COLUMNS;

export const CONTROL_COLUMNS: Columns<ControlColumn> = {
  columns: COLUMNS,
  required: ["id", "text"],
  list: { id: "id", text: "text", isText: obliges },
};
