import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { requirementsNamedIn } from "../src/app/import/readers/junit.js";
import { importFiles, undoImport } from "../src/index.js";
import { specified } from "./support/specified.js";

async function tested() {
  const made = await specified();
  const report = async (xml: string) => {
    const notes: string[] = [];
    const path = join(made.folder, "junit.xml");
    writeFileSync(path, xml);
    const { problems } = await importFiles([path], {
      project: made.folder,
      by: "ci",
      onNote: (note) => notes.push(note),
    });
    expect(problems).toEqual([]);
    return notes.join("\n");
  };
  const statuses = () => made.project.specification().requirements.map((each) => each.verificationStatus);
  return { ...made, report, statuses };
}

const suite = (body: string, attributes = "") => `<testsuite name="s" ${attributes}>${body}</testsuite>`;
const testcase = (name: string, body = "") => `<testcase classname="c" name="${name}">${body}</testcase>`;
const [PASS, FAIL, SKIP] = ["", "<failure/>", "<skipped/>"].map((body) => testcase("REQ-1", body));

test.each([
  ["REQ-7 refuses", ["REQ-007"]],
  ["test_REQ_007_refuses", ["REQ-007"]],
  ["test_req007[tls1.2]", ["REQ-007"]],
  ["TestReq007/old_token", ["REQ-007"]],
  ["refusesOldTokensREQ7()", ["REQ-007"]],
  ["[REQ-007, REQ-1234]", ["REQ-007", "REQ-1234"]],
  ["REQ-0071", ["REQ-071"]],
  ["prereq7 FREQ-7 freq_7 request 7", []],
])("%s names %j", (name, ids) => expect(requirementsNamedIn(name)).toEqual(ids));

test.each(
  Object.entries({
    Surefire: `<?xml version="1.0"?><testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" name="a.PortalTest"><properties><property name="x" value="REQ-003"/></properties>
      <testcase name="req001LogsSignIns" classname="a.PortalTest"><flakyFailure type="x"/></testcase>
      <testcase name="keeps" classname="a.Req002Test"><error type="x"><![CDATA[<skipped/>]]></error></testcase>
      <testcase name="req003" classname="a.PortalTest"><skipped message="disabled"/></testcase></testsuite>`,
    pytest: `<testsuites><testsuite name="pytest" timestamp="2020-01-01T10:00:00.123456+01:00">
      <testcase classname="tests.test_a" name="test_req_001[a]"/><testcase classname="tests.test_a" name="test_req_002"><failure>E</failure></testcase>
      <testcase classname="tests.test_a" name="test_req_003"><skipped type="pytest.xfail"/></testcase></testsuite></testsuites>`,
    Jest: `<testsuites name="jest tests"><testsuite name="portal"><testcase classname="portal REQ-1 logs" name="portal REQ-1 logs"/>
      <testcase classname="REQ-2" name="REQ-2"><failure/></testcase><testcase classname="REQ-2" name="REQ-2"/>
      <testcase classname="REQ-3" name="REQ-3"><skipped/></testcase></testsuite></testsuites>`,
    Go: `<testsuites><testsuite name="a/b"><testcase classname="a/b" name="TestREQ001"><system-out>FAIL</system-out></testcase>
      <testcase classname="a/b" name="TestReq2/case_1"><failure message="Failed"/></testcase><testcase classname="a/b" name="TestReq2/case_2"/>
      <testcase classname="a/b" name="TestReq3" status="notrun"/></testsuite></testsuites>`,
  }),
)("reads the report of %s", async (_, xml) => {
  const { report, statuses } = await tested();
  await report(xml);
  expect(statuses()).toEqual(["verified", "failed", "unverified"]);
});

test("the latest result of a test counts, but to skip a failing one mends nothing", async () => {
  const { report, statuses, decide } = await tested();
  const seen = [];
  for (const result of [PASS, SKIP, PASS, FAIL, SKIP + testcase("REQ-1 other")]) {
    await report(suite(result));
    seen.push(statuses()[0]);
  }
  expect(seen).toEqual(["verified", "unverified", "verified", "failed", "failed"]);
  await decide({ kind: "withdraw-evidence", candidate: "REQ-001", source: "c › REQ-1" });
  expect(statuses()[0]).toBe("verified");
});

test("an old report that comes late replaces nothing, a repeated one adds nothing, and an import can be undone", async () => {
  const { report, statuses, project, folder } = await tested();
  const failing = suite(FAIL, 'timestamp="2020-01-02T00:00:00Z"');
  await report(failing);
  const { revision } = project;
  await report(failing);
  expect(project.revision).toBe(revision);
  await report(suite(PASS, 'timestamp="2020-01-01T00:00:00Z"'));
  expect(statuses()[0]).toBe("failed");
  await undoImport({ project: folder, number: 2 });
  expect(statuses()[0]).toBe("verified");
});

test("evidence is for the wording that stood when the test ran", async () => {
  const { report, statuses, decide, requirement } = await tested();
  const later = (minutes: number) => new Date(Date.now() + minutes * 60_000);
  const ran = suite(PASS, `timestamp="${later(1).toISOString()}"`);
  vi.setSystemTime(later(2));
  onTestFinished(() => void vi.useRealTimers());
  await decide({ kind: "edit", candidate: "REQ-001", text: "The portal shall log every failed sign-in." });
  await report(ran);
  expect(requirement("REQ-001")).toMatchObject({
    verificationStatus: "outdated",
    evidence: [{ version: 1, current: false, by: "ci" }],
  });

  await report(suite(PASS + testcase("REQ-2")));
  await decide({ kind: "edit", candidate: "REQ-001", title: "Failed sign-ins" });
  await decide({ kind: "parameter", name: "retention", value: "a year" });
  expect(statuses()).toEqual(["verified", "outdated", "unverified"]);
});

test("tests of a retired or merged requirement are named, and go to no other", async () => {
  const { report, statuses, decide } = await tested();
  await decide({ kind: "merge", candidate: "REQ-001", other: "REQ-003" });
  expect(await report(suite(testcase("REQ-3") + testcase("REQ-0011")))).toContain("REQ-003, REQ-011");
  expect(statuses()).toEqual(["unverified", "unverified"]);
});

test("a report that breaks off is refused", async () => {
  const { report } = await tested();
  await expect(report('<testsuite><testcase name="REQ-1">')).rejects.toThrow("is incomplete");
});

test("check demands evidence from a priority up, and a person's last finding counts", async () => {
  const { project, decide } = await tested();
  const unverified = async (verified) =>
    (await project.check({ verified })).flatMap(({ kind, subject }) =>
      kind === "unverified-requirement" ? subject : [],
    );
  await decide([
    { kind: "set", candidate: "REQ-001", priority: "critical" },
    { kind: "set", candidate: "REQ-002", priority: "low" },
  ]);
  expect([await unverified("high"), await unverified("all")]).toEqual([["REQ-001"], ["REQ-001", "REQ-002", "REQ-003"]]);
  const found = (result: string, link: string) => decide({ kind: "evidence", candidate: "REQ-001", result, link });
  await found("failed", "https://example.org/1");
  await found("passed", "https://example.org/2");
  expect(await unverified("high")).toEqual([]);
  await found("failed", "https://example.org/3");
  expect(await unverified("high")).toEqual(["REQ-001"]);
  await expect(found("passed", "javascript:alert(1)")).rejects.toThrow("http or https");
});
