import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { conflicts } from "./conflict.js";
import { mergeByText } from "./text-merger.js";

/** One list of texts per run. The statement "b0" is run b's first. */
const statementsOf = (...runs) =>
  runs.flatMap((texts, at) =>
    texts.map((text, place) => ({ id: `${"abcd"[at]}${place}`, run: "abcd"[at], control: "C", text })),
  );
const merge = (statements, settled = []) => mergeByText({ control: { id: "C", text: "" }, statements, settled });
const partsOf = (...runs) =>
  merge(statementsOf(...runs))
    .map((group) => group.statements.toSorted().join(" "))
    .sort();

const RUNS = {
  English: [
    [
      "The portal shall lock a patient account after repeated failed logins.",
      "The portal shall encrypt laboratory results at rest.",
    ],
    ["Patient accounts shall be locked when logins fail repeatedly.", "Stored laboratory results shall be encrypted."],
    [
      "After repeated failed login attempts the patient account must be locked.",
      "Laboratory results must be encrypted on disk.",
    ],
  ],
  Spanish: [
    [
      "El portal debe bloquear la cuenta del paciente tras varios intentos fallidos.",
      "El portal debe cifrar los resultados de laboratorio almacenados.",
    ],
    [
      "Tras intentos fallidos repetidos se debe bloquear la cuenta del paciente.",
      "Los resultados de laboratorio deben almacenarse cifrados.",
    ],
    [
      "Las cuentas de pacientes se bloquearán después de varios intentos fallidos.",
      "Se deben cifrar en disco los resultados del laboratorio.",
    ],
  ],
  German: [
    [
      "Das Portal muss das Patientenkonto nach mehreren Fehlversuchen sperren.",
      "Das Portal muss gespeicherte Laborwerte verschlüsseln.",
    ],
    [
      "Nach wiederholten Fehlversuchen ist das Patientenkonto zu sperren.",
      "Laborwerte müssen verschlüsselt gespeichert werden.",
    ],
    [
      "Patientenkonten müssen nach mehreren Fehlversuchen gesperrt werden.",
      "Gespeicherte Laborwerte sind zu verschlüsseln.",
    ],
  ],
  Chinese: [
    ["门户应在多次登录失败后锁定患者账户。", "门户应加密存储的检验结果。"],
    ["连续登录失败后，患者账户必须被锁定。", "检验结果必须加密存储。"],
    ["系统应锁定多次登录失败的患者账户。", "系统应对存储的检验结果进行加密。"],
  ],
};

describe("the text merger", () => {
  it.each(Object.entries(RUNS))("groups paraphrases in %s, from three runs or two", (_, runs) => {
    expect(partsOf(...runs)).toEqual(["a0 b0 c0", "a1 b1 c1"]);
    expect(partsOf(...runs.slice(0, 2))).toEqual(["a0 b0", "a1 b1"]);
  });

  it("merges only identical texts within one run", () => {
    const [first, second] = RUNS.English;
    expect(partsOf([...first, second[0], ` ${first[0].toUpperCase()}`])).toEqual(["a0 a3", "a1", "a2"]);
  });

  it("leaves apart two runs that agree on nothing", () => {
    expect(partsOf(["The portal shall encrypt backups."], ["The portal shall log access."])).toEqual(["a0", "b0"]);
  });

  it.each([
    ["The portal shall log passwords.", "The portal shall not log passwords."],
    ["Idle sessions shall end after 15 minutes.", "Idle sessions shall end after 60 minutes."],
    [
      "Staff shall use a second factor to reach the order portal.",
      "Outside dealers shall use a second factor to reach the order portal.",
    ],
  ])("parts %s from %s", (one, other) => {
    expect(partsOf([one], [other], [one], [other])).toEqual(["a0 c0", "b0 d0"]);
  });

  it("keeps apart the members of a series that every run spells out", () => {
    const series = (verb) =>
      ["billing", "pharmacy", "imaging"].map((store) => `The portal shall ${verb} the ${store} archive every night.`);
    expect(partsOf(series("copy"), series("replicate"))).toEqual(["a0 b0", "a1 b1", "a2 b2"]);
  });

  it("leads with a concise statement", () => {
    const [concise, other] = [RUNS.English[0][0], RUNS.English[1][0]];
    const padded = `${concise} This matters greatly, since determined attackers routinely guess weak credentials, harming vulnerable people, breaching privacy law, eroding public trust, raising costs and inviting heavy fines.`;
    const [group, ...rest] = merge(statementsOf([padded], [concise], [other], [padded.replace("greatly", "much")]));
    expect([group, ...rest].find(({ statements }) => statements.includes("b0")).text).not.toContain("This matters");
  });

  it("gives an echo to a near miss of a larger group, and none to that group", () => {
    const [ends, differs] = ["Idle sessions shall end after 15 minutes.", "Idle sessions shall end after 60 minutes."];
    const echoes = (...runs) => Object.fromEntries(merge(statementsOf(...runs)).map(({ text, echo }) => [text, echo]));
    const apart = echoes([ends], [ends], [differs, "Backups need keys."]);
    expect(apart).toMatchObject({ [ends]: 0, "Backups need keys.": 0 });
    expect(apart[differs]).toBeGreaterThan(0.5);
    expect(echoes([ends], [ends, differs], ["Backups need keys."])[differs]).toBe(0);
  });

  it("keeps each topic together in a control too large to compare at once", () => {
    const word = (topic, salt) => [...String(topic * 7 + salt + 1000)].map((digit) => "bcdfghjkmp"[digit]).join("x");
    const run = (salt) =>
      Array.from({ length: 300 }, (_, topic) => `Guard ${word(topic, 0)} ${word(topic, 1)} ${word(topic, 2)} ${salt}`);
    const parts = partsOf(run("well"), run("closely"), run("firmly"));
    expect(parts.filter((part) => /^a(\d+) b\1 c\1$/.test(part)).length).toBeGreaterThan(280);
  });
});

describe("a settled candidate", () => {
  const text = "The portal shall lock a user account after five consecutive failed login attempts.";
  const joins = (drafted, statements = []) =>
    merge(statementsOf([drafted]), [{ id: "T-1", text, statements }]).map((group) => group.joins);

  it.each([
    text,
    "User accounts shall be locked after 5 consecutive unsuccessful logon attempts.",
    "After five failed login attempts in a row, the portal must lock the account, to prevent guessing.",
  ])("is joined by %s", (drafted) => {
    expect(joins(drafted)).toEqual(["T-1"]);
  });

  it.each([
    text.replace("five", "ten"),
    text.replace("shall", "shall not"),
    text.replace("user", "supplier"),
    text.replace("lock", "delete"),
    text.replace(".", " and alert the help desk."),
    "The portal shall encrypt backups.",
  ])("is not joined by %s", (drafted) => {
    expect(joins(drafted)).toEqual([undefined]);
  });

  it("is joined by a member's very text, however it was reworded", () => {
    const member = { id: "old", run: "z", control: "C", text: "Bar whoever keeps guessing." };
    expect(joins(member.text, [member])).toEqual(["T-1"]);
  });
});

describe("any merge", () => {
  const phrase = fc.constantFrom(
    "portal",
    "not",
    "log",
    "keys",
    "15 minutes",
    "60 minutes",
    "lock",
    "accounts",
    "密码",
    "",
    "the",
  );
  const text = fc.array(phrase, { maxLength: 6 }).map((words) => words.join(" "));
  const statements = fc.array(fc.array(text, { maxLength: 6 }), { maxLength: 4 }).map((runs) => statementsOf(...runs));
  const settled = fc
    .array(text, { maxLength: 2 })
    .map((texts) => texts.map((wording, at) => ({ id: `T${at}`, text: wording, statements: [] })));

  it("places each statement once, under a member's lead, and beside nothing that it contradicts", () => {
    fc.assert(
      fc.property(statements, settled, (all, fixed) => {
        const groups = merge(all, fixed);
        expect(groups.flatMap((group) => group.statements).sort()).toEqual(all.map(({ id }) => id).sort());
        for (const group of groups) {
          const members = all.filter(({ id }) => group.statements.includes(id));
          expect(members.find(({ id }) => id === group.lead).text).toBe(group.text);
          const target = fixed.find(({ id }) => id === group.joins);
          expect(members.some((a) => (target ? [target] : members).some((b) => conflicts(a.text, b.text)))).toBe(false);
        }
      }),
    );
  });

  it("depends on neither the order of the statements nor their ids and runs' names", () => {
    const shape = (all) =>
      merge(all).map(({ text, echo, statements }) => [
        text,
        echo,
        statements.map((id) => all.find((one) => one.id === id).text),
      ]);
    fc.assert(
      fc.property(statements, (all) => {
        const disguised = all
          .toReversed()
          .map((one, at) => ({ ...one, id: `s${at}`, run: String(200 - one.run.charCodeAt(0)) }));
        expect(shape(disguised)).toEqual(shape(all));
      }),
    );
  });
});
