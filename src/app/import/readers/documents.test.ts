import { describe, expect, it } from "vitest";
import { pdf } from "../../../../test/support/office.js";
import { saved } from "../../../../test/support/saved.js";
import { hasShared, shared } from "../../../../test/support/shared.js";
import { readCatalog } from "../../../catalogs/read-catalog.js";
import { readImport } from "./read-import.js";

const read = (content, options, name = "a.md") => readImport(saved(name, content), { controls: [], ...options });
const summary = ({ requirements }) =>
  requirements.map(({ reference, text }) => (reference ? `${reference}|${text}` : text));

describe("a document", () => {
  it("parts a title from its text, on a line of its own or run in, and ends a titled section at the next id", async () => {
    const { requirements } = await read(
      "**DEP-1 Lockout**\nIt shall lock.\n\n## DEP-2 Logging\nIt shall log.\n\n**DEP-3 Backups.** It shall copy.",
      { controls: [{ id: "8.15", title: "Logging", text: "Keep logs." }] },
    );
    expect(requirements).toMatchObject([
      { reference: "DEP-1", title: "Lockout", text: "It shall lock." },
      { reference: "DEP-2", title: "Logging", text: "It shall log." },
      { reference: "DEP-3", title: "Backups", text: "It shall copy." },
    ]);
  });

  it("gives nothing for an item that is struck out", async () => {
    expect(summary(await read("- It shall lock.\n- ~~It shall use FTP.~~"))).toEqual(["It shall lock."]);
  });

  it("takes nothing from a table that only lists the titles", async () => {
    const imported = await read("| ID | Requirement |\n|-|-|\n| REQ-1 | Lockout |\n\n## REQ-1 Lockout\nIt shall lock.");
    expect(summary(imported)).toEqual(["REQ-1|It shall lock."]);
  });

  it("keeps a short first sentence where titles are not the rule", async () => {
    const imported = await read("REQ-1 Admins only. They shall sign in.\n\nREQ-2 It shall log.");
    expect(summary(imported)[0]).toBe("REQ-1|Admins only. They shall sign in.");
  });

  it("takes no use case beside numbered requirements, and no explanation beside many plain ones", async () => {
    const lines = (length, line) => Array.from({ length }, (_, index) => line(index + 1)).join("\n\n");
    const numbered = `${lines(5, (n) => `FR-${n} Parcels of size ${n}.`)}\n# Use cases\n- Actor: Sender\n# Other requirements\n- Fast replies`;
    expect(summary(await read(numbered)).slice(5)).toEqual(["Fast replies"]);
    const plain = `${lines(10, (n) => `Gate ${n} shall lock.`)}\n\nStyle matters. Writers should be brief.\n\nKeys must expire.`;
    expect(summary(await read(plain)).slice(10)).toEqual(["Keys must expire."]);
  });

  it("gives nothing from its contents, its glossary, a rationale or a bare title, and names them", async () => {
    const imported = await read(`1.1 Sign-in 2

1.2 Backups ........ 3

# 1 Introduction
The word "shall" marks a requirement. It is for:
- testers
# Glossary
- PIN: a number that must be secret.
# Sign-in
2.1 Badges

2.1.1 The kiosk shall lock.

Rationale: A thief must not guess.

2.1.2 The kiosk shall ring ~~twice~~ once.

2.1.3 The kiosk shall log.
## REQ-9 Backups`);
    expect(summary(imported)).toEqual([
      "2.1.1|The kiosk shall lock.",
      "2.1.2|The kiosk shall ring once.",
      "2.1.3|The kiosk shall log.",
    ]);
    expect(imported.requirements[0].rationale).toBe("A thief must not guess.");
    for (const name of ["Glossary", "testers", "REQ-9 Backups", "twice"])
      expect(imported.omissions.join()).toContain(name);
  });

  it.each(["### SR-7 Lockout", "### 3.1 Lockout (SR-7)", "**SR-7: Lockout**"])(
    "gives the whole text under the title %s",
    async (title) => {
      const body =
        "The kiosk shall lock:\n\n- badges\n- cards\n\nIt shall stay locked.\n\n**Rationale**\n\nA thief must not guess.\n\nPriority: High";
      expect((await read(`${title}\n\n${body}`)).requirements).toEqual([
        {
          reference: "SR-7",
          title: "Lockout",
          text: "The kiosk shall lock:\n- badges\n- cards\nIt shall stay locked.",
          rationale: "A thief must not guess.",
          priority: "High",
          control: "",
        },
      ]);
    },
  );

  it.each([
    "| ID | S-1 |\n|-|-|\n| Why | It must be safe. |\n| Description | It shall lock. |",
    "| S-1 | Lockout |\n|-|-|\n| Requirement | It shall lock. |\n| Status | Draft |",
    "| Kennung | S-1 |\n|-|-|\n| Anforderung | It shall lock. |\n| Grund | It must be safe. |",
    "| S-1 | It shall lock. |\n|-|-|",
  ])("gives one requirement for a table of its own (%#)", async (table) =>
    expect(summary(await read(`${table}\n\nAnd then:\n\n${table.replace("S-1", "S-2")}`))).toEqual([
      "S-1|It shall lock.",
      "S-2|It shall lock.",
    ]),
  );
});

describe("an extractor", () => {
  const answering = (...requirements) => ({ name: "m", ask: async ({ schema }) => schema.parse({ requirements }) });

  it("gives only the file's own words, in whole sentences", async () => {
    const file = pdf([
      [
        [700, 12, "We run a kiosk. R7: At night it never"],
        [686, 12, "opens the gate. It is red."],
      ],
    ]);
    const extractor = answering({ id: "R7", text: "opens the  gate" }, { id: "R8", text: "It shall be blue." });
    const imported = await read(file, { extractor }, "a.pdf");
    expect(summary(imported)).toEqual(["R7|At night it never opens the gate."]);
    expect(imported.omissions.join()).toContain('not word for word in the file: "It shall be blue."');
  });
});

it.runIf(hasShared()).each([
  ["docx-auto-numbered-ids/input.docx", ["SEC-101", "SEC-102", "SEC-103"]],
  ["docx-card-tables/input.docx", ["SEC-1", "SEC-2"]],
  ["docx-contents-as-requirements/input.docx", ["REQ-1", "REQ-2"]],
  ["docx-custom-heading-style/input.docx", ["REQ-1", "REQ-2"], ["8.5b", "8.13a"]],
  ["reqif-import/input.reqif", ["KEN-1"]],
])("reads %s", async (name, references, under = undefined) => {
  const { requirements } = await readImport(shared("cases/files", name), await readCatalog("builtin"));
  expect(requirements).toMatchObject(
    references.map((reference) => ({ reference, text: expect.stringMatching(/^The kiosk shall [^\n]+$/) })),
  );
  if (under) expect(requirements.map(({ control }) => control)).toEqual(under);
});

it("keeps to the way in which a document states its requirements", async () => {
  const rows = [1, 2, 3, 4, 5].map(
    (n) => `| 1.${n} | Door ${n} is locked each night at ten. Rationale: Thieves must wait. | ✓ |`,
  );
  const imported = await read(
    `# 1.1 Context\nThere is a kiosk.\n\nReaders should know it.\n# Doors\n| # | Description | L1 |\n|-|-|-|\n${rows.join("\n")}`,
  );
  expect(summary(imported)).toEqual([1, 2, 3, 4, 5].map((n) => `1.${n}|Door ${n} is locked each night at ten.`));
  expect(summary(await read("| Requirement | Type |\n|-|-|\n| Locks | Firm |\n| Bells | Soft |"))).toEqual([
    "Locks",
    "Bells",
  ]);
});

it("parts titled, plain and run-on requirements from each other", async () => {
  const paragraphs = [
    "This document must be read with care.",
    "**SEC-1 Lockout**",
    "It shall lock.",
    "SEC-2: It shall ring. SEC-1 says when. SEC-3 It shall beep.",
    "**SEC-4 Copies of the journal are kept at a second site for a year**",
    "It shall copy.",
  ];
  expect(summary(await read(paragraphs.join("\n\n")))).toEqual([
    "SEC-1|It shall lock.",
    "SEC-2|It shall ring. SEC-1 says when.",
    "SEC-3|It shall beep.",
    "SEC-4|It shall copy.",
  ]);
});
