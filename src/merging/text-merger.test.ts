import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { mayDiffer, wordBag } from "../text/near-copy.js";
import { sameText } from "../text/same-text.js";
import { mergeByText } from "./text-merger.js";

/** One list of texts per run. The statement "b0" is run b's first. */
const statementsOf = (...runs) =>
  runs.flatMap((texts, at) =>
    texts.map((text, place) => ({ id: `${"abcd"[at]}${place}`, run: "abcd"[at], control: "C", text })),
  );
const merge = (statements, settled = []) =>
  mergeByText({ statements, settled }).map((group) => ({
    ...group,
    lead: group.lead.id,
    statements: group.statements.map(({ id }) => id),
  }));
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
  // Sentences this short are often near copies, which stay apart, so a topic may keep one of its three outside.
  it.each(Object.entries(RUNS))("groups paraphrases in %s, and never two topics", (_, runs) => {
    const groups = partsOf(...runs).filter((part) => part.includes(" "));
    expect(groups.map((part) => [...new Set(part.match(/\d/g))].join()).sort()).toEqual(["0", "1"]);
  });

  it("merges only identical texts within one run", () => {
    const [first, second] = RUNS.English;
    expect(partsOf([...first, second[0], ` ${first[0].replace(".", "")}`])).toEqual(["a0 a3", "a1", "a2"]);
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

  it("shows near copies beside each other", () => {
    const [read, write] = ["read", "write"].map(
      (right) => `The database shall give clerks ${right} access to invoices.`,
    );
    expect(merge(statementsOf([read], [write])).map(({ text, neighbour }) => [text, neighbour.text])).toEqual(
      expect.arrayContaining([
        [read, write],
        [write, read],
      ]),
    );
  });

  it("keeps each topic together in a control too large to compare at once", () => {
    const word = (topic, salt) => [...String(topic * 7 + salt + 1000)].map((digit) => "bcdfghjkmp"[digit]).join("x");
    const run = (frame) =>
      Array.from({ length: 300 }, (_, topic) => `${frame} ${word(topic, 0)} ${word(topic, 1)} ${word(topic, 2)}`);
    const parts = partsOf(run("It shall be so for"), run("They must all do this to"), run("We will have that with"));
    expect(parts.filter((part) => /^a(\d+) b\1 c\1$/.test(part)).length).toBeGreaterThan(280);
  });
});

describe("a settled candidate", () => {
  const text = "The portal shall lock a user account after five consecutive failed login attempts.";
  const joins = (drafted, statements = []) =>
    merge(statementsOf([drafted]), [{ id: "T-1", text, statements }]).map((group) => group.joins);

  it("is joined by its own text", () => {
    expect(joins(text.replace(" lock", "  lock"))).toEqual(["T-1"]);
  });

  it.each([
    "User accounts shall be locked after 5 consecutive unsuccessful logon attempts.",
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

  it("places each statement once, under a member's lead, and beside no near copy", () => {
    fc.assert(
      fc.property(statements, settled, (all, fixed) => {
        const groups = merge(all, fixed);
        expect(groups.flatMap((group) => group.statements).sort()).toEqual(all.map(({ id }) => id).sort());
        for (const group of groups) {
          const members = all.filter(({ id }) => group.statements.includes(id));
          expect(members.find(({ id }) => id === group.lead).text).toBe(group.text);
          const target = fixed.find(({ id }) => id === group.joins);
          const differ = (a, b) => !sameText(a.text, b.text) && (target || mayDiffer(wordBag(a.text), wordBag(b.text)));
          expect(members.some((a) => (target ? [target] : members).some((b) => differ(a, b)))).toBe(false);
        }
      }),
    );
  });

  it("depends on neither the order of the statements nor their ids and runs' names", () => {
    const shape = (all) =>
      merge(all).map(({ text, statements }) => [text, statements.map((id) => all.find((one) => one.id === id).text)]);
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

it.each([
  ["门户应允许普通用户读取记录。", "门户应允许系统管理员读取记录。"],
  ["管理者は患者記録の出力を承認すること。", "オペレーターは患者記録の出力を承認すること。"],
  ["ポータルはパスワードをログに記録しなければならない。", "ポータルはパスワードをログに記録してはならない。"],
  ["鍵を共有しなければならない。", "鍵を共有してもよい。"],
  ["Staff shall sign in with a password.", "Staff shall under no circumstances ever log in with a password."],
  ["ລະບົບຕ້ອງເຂົ້າລະຫັດຂໍ້ມູນຄົນເຈັບ", "ລະບົບຕ້ອງຖອດລະຫັດຂໍ້ມູນຄົນເຈັບ"],
  ["ប្រព័ន្ធត្រូវអានទិន្នន័យអ្នកជំងឺ", "ប្រព័ន្ធត្រូវលុបទិន្នន័យអ្នកជំងឺ"],
])("keeps texts apart that differ by one word or phrase, in any script: %s", (text, twin) => {
  expect(partsOf([text], [twin])).toEqual(["a0", "b0"]);
});
