// JUnit XML has no standard. This reads what Surefire, Gradle, pytest, Jest, Vitest, gotestsum and GoogleTest share.

import { type Element, isTag } from "domhandler";
import { unique } from "../../../domain/collections.js";
import { ReqfuseError } from "../../../domain/errors.js";
import type { EvidenceResult } from "../../../domain/evidence.js";
import { textOf } from "../../../files/text.js";
import { elementsAt, parseXml } from "../../../files/xml.js";
import { requirementId } from "../../../review/ids.js";
import { joined, oneLine } from "../../../text/plain-text.js";
import { nameAndDigest } from "../../evidence-file.js";
import type { ImportedTests, TestResult } from "./imported.js";
import type { ImportInput } from "./input.js";

/** Begins a word, or a hump of a camel-case name, so that "prereq7" and "FREQ7" name nothing. */
const REQUIREMENT = /(?:(?<!\p{L})[Rr][Ee][Qq]|(?<=\p{Ll})R(?:eq|EQ)|(?<=\b[Tt]est)req)[-_ ]?(\d{1,9})(?!\d)/gu;

/** REQ-7, REQ_007 and req007 all name REQ-007. REQ-0071 names REQ-071. */
export const requirementsNamedIn = (name: string): string[] =>
  unique(Array.from(name.matchAll(REQUIREMENT), ([, number]) => requirementId(Number(number))));

/** A test that passed only when it was run again (`flakyFailure`) has passed, as Surefire counts it. */
function resultOf(testcase: Element): EvidenceResult {
  const { status = "", result = "" } = testcase.attribs;
  const has = (...names: string[]): boolean => elementsAt(testcase, "*").some(({ name }) => names.includes(name));
  if (has("failure", "error") || /^(fail|error)/i.test(status)) return "failed";
  return has("skipped") ||
    /^(skip|notrun|disabled|ignored|pending)/i.test(status) ||
    /^(skipped|suppressed)$/.test(result)
    ? "skipped"
    : "passed";
}

const suitesAround = ({ parent }: Element): Element[] =>
  parent && isTag(parent) ? [parent, ...suitesAround(parent)] : [];

/** A time without a zone is local. */
function timeOf(elements: Element[]): string | undefined {
  const time = elements.map(({ attribs }) => Date.parse(attribs.timestamp ?? "")).find(Number.isFinite);
  return time === undefined || time <= 0 ? undefined : new Date(time).toISOString();
}

function testOf(testcase: Element): TestResult {
  const suites = suitesAround(testcase);
  // Node's runner gives every test the class "test", and keeps the name of its group in the suite.
  const { classname = "", name = "" } = testcase.attribs;
  const group = classname === "" || classname === "test" ? (suites[0]?.attribs.name ?? "") : classname;
  const test = oneLine(name.startsWith(group) ? name : joined([group, name], " › "));
  return {
    test,
    requirements: requirementsNamedIn(test),
    result: resultOf(testcase),
    ranAt: timeOf([testcase, ...suites]),
  };
}

export function readJunit({ file, root = "" }: ImportInput): ImportedTests {
  const xml = textOf(file);
  const tests: TestResult[] = [];
  parseXml(xml, file.name, { testcase: (testcase) => tests.push(testOf(testcase)) });
  // The test at which a report breaks off has no failure in it, and would be taken for a pass.
  if (tests.length > 0 && !xml.includes(`${root}>`, xml.lastIndexOf("testcase")))
    throw new ReqfuseError(`${file.name} is incomplete. Run the tests again.`, { file: file.name });
  return { kind: "tests", tests, file: nameAndDigest(file) };
}
