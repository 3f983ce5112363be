import { describe, expect, it } from "vitest";
import { createChecker } from "./flags.js";

const passages = [
  {
    id: "p1",
    file: "system.md",
    heading: "Patient Portal",
    text: "Nurses read results in the Lab Archive, kept in PostgreSQL for 2 years.\n7. The booking service has 15 clinics.",
  },
];
const parameters = { "lockout threshold": "5 attempts", "idle minutes": "20" };
const control = { id: "AC-9", text: "Use a VPN or a Bastion, with keys of 128 bits." };
const check = createChecker({ passages, parameters });
const flags = (text) => check({ text, control, statements: [] }).map(({ kind, detail }) => `${kind}: ${detail}`);

describe("the offline checks", () => {
  it.each([
    "The Patient Portal SHALL lock an account after five attempts. Afterwards, PostgreSQL records it.",
    "The Lab Archive (LA) shall keep results for 2 years, behind the Bastion, under AES-128.",
    "The booking service shall use TLS, two-factor log-in and Role-Based Access Control, as AC-9 asks.",
    "Sessions shall end after 20 minutes, or after [[Longest Session 2]].",
    "The portal shall: (1) send events to a central log server; (3) deny the user a service.",
    "Das Patient Portal muss Passwörter und Sitzungen vor Angreifern schützen.",
    "门户应使用TLS加密处方。",
  ])("pass %s", (text) => {
    expect(flags(text)).toEqual([]);
  });

  it.each([
    ["The portal shall check users against Active Directory.", "unknown-element: Active Directory"],
    ["The portal shall send events to the SIEM.", "unknown-element: SIEM"],
    ["The payment gateway shall sign receipts.", "unknown-element: payment gateway"],
    ["Das Portal muss Sitzungen in MongoDB speichern.", "unknown-element: MongoDB"],
    ["门户应使用Kerberos认证。", "unknown-element: Kerberos"],
    ["Sessions shall end after 45 minutes.", "unknown-number: 45 minutes"],
    ["Lock an account after 7 attempts.", "unknown-number: 7 attempts"],
  ])("flag %s", (text, flag) => {
    expect(flags(text)).toEqual([flag]);
  });

  it("check only citations when there is no description", () => {
    const statements = [{ unknownCitations: ["P99"] }, {}, { unknownCitations: ["P99"] }];
    const subject = { text: "The SIEM shall keep 9 logs.", control, statements };
    expect(createChecker({ passages: [], parameters })(subject)).toEqual([{ kind: "unknown-citation", detail: "P99" }]);
  });
});
