import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { exportedText } from "../../test/support/exported.js";
import { modelledSpecification } from "../../test/support/modelled-specification.js";
import { scratch } from "../../test/support/scratch.js";
import { available, hasShared, shared } from "../../test/support/shared.js";
import { anySpecification, sampleRequirement, sampleSpecification } from "../../test/support/specification.js";

const runs = (command, ...args) => spawnSync(command, args).status === 0;

const XML_NAMESPACE = `<schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="http://www.w3.org/XML/1998/namespace">
${["lang", "space", "base", "id"].map((name) => `<attribute name="${name}" type="string"/>`).join("")}</schema>`;

/** This copy of the XSD leaves out where the `xml:` attributes are declared. */
function completedSchema() {
  const location = pathToFileURL(join(scratch({ "xml.xsd": XML_NAMESPACE }), "xml.xsd"));
  const root = shared("inputs/schemas/reqif-xsd");
  const files = readdirSync(root, { recursive: true })
    .filter((name) => name.endsWith(".xsd"))
    .map((name) => [
      name,
      readFileSync(join(root, name), "utf8").replace('schemaLocation=""', `schemaLocation="${location}"`),
    ]);
  return join(scratch(Object.fromEntries(files)), "reqif.xsd");
}

describe.runIf(hasShared() && available("xmllint", runs("xmllint", "--version")))("the XSD", () => {
  test("accepts every export", async () => {
    const specifications = [
      sampleSpecification(),
      sampleSpecification({ requirements: [], controls: [] }),
      ...fc.sample(anySpecification, 40),
    ];
    const texts = await Promise.all(specifications.map((specification) => exportedText("reqif", specification)));
    const files = { ...texts, spoilt: texts[0].replace(/ LAST-CHANGE="[^"]*"/, "") };
    const command = ["--noout", "--nonet", "--schema", completedSchema(), ...Object.keys(files)];
    const { stderr } = spawnSync("xmllint", command, { cwd: scratch(files), encoding: "utf8" });
    expect(stderr.match(/^\w+ (validates|fails to validate)$/gm)).toEqual([
      ...texts.map((_, index) => `${index} validates`),
      "spoilt fails to validate",
    ]);
  });
});

const READER = `
import json, sys
from reqif.parser import ReqIFParser

bundle = ReqIFParser.parse_from_string(sys.stdin.buffer.read().decode())
content = bundle.core_content.req_if_content

def fields(reference):
    item = bundle.get_spec_object_by_ref(reference)
    definitions = bundle.get_spec_object_type_by_ref(item.spec_object_type).attribute_map
    return {definitions[value.definition_ref].long_name: value.value_stripped_xhtml or value.value for value in item.attributes}

print(json.dumps({
    "errors": [str(error) for error in bundle.exceptions],
    "links": [[fields(end)["ReqIF.ForeignID"] for end in (link.source, link.target)] for link in content.spec_relations],
    **{document.long_name: [fields(entry.spec_object) for entry in document.children] for document in content.specifications},
}))
`;

describe.runIf(available("Python's reqif package", runs("python3", "-c", "import reqif")))("another tool", () => {
  test("reads back the requirements, the controls and their links", async () => {
    const awkward = sampleRequirement({ id: "REQ-005", title: 'A "b" & <c>', text: "认证 <b>\nsecond line" });
    const requirements = [...sampleSpecification().requirements, awkward];
    const input = await exportedText("reqif", sampleSpecification({ requirements }));
    const read = JSON.parse(execFileSync("python3", ["-c", READER], { input, encoding: "utf8" }));
    expect(read.errors).toEqual([]);
    expect(read.Requirements).toMatchObject([
      { "ReqIF.ForeignID": "REQ-001", "ReqIF.Text": `<div>${requirements[0].text}</div>`, Priority: "critical" },
      { "ReqIF.ForeignID": "REQ-002", "Values to set": "lockout threshold" },
      { "ReqIF.ForeignID": "REQ-004", Stale: "the text of control AC-2(1) changed" },
      { "ReqIF.Name": awkward.title, "ReqIF.Text": "<div>认证 &lt;b&gt;<br/>second line</div>" },
    ]);
    expect(read.Controls).toHaveLength(6);
    expect(read.Controls[4]).toMatchObject({ "ReqIF.ForeignID": "8.30", Coverage: "Not applicable (unconfirmed)" });
    expect(read.links.map((link) => link.join(" → "))).toEqual([
      "REQ-001 → 8.5",
      "REQ-002 → 8.5",
      "REQ-005 → 8.5",
      "REQ-001 → AC-2(1)",
      "REQ-004 → AC-2(1)",
    ]);
  });
});

describe.runIf(available("StrictDoc", runs("strictdoc", "version")))("StrictDoc", () => {
  test("imports the requirements, and resolves their links to the controls", { timeout: 120_000 }, async () => {
    const awkward = sampleRequirement({
      id: "REQ-005",
      title: 'A "b" & <c>',
      text: "认证 <b>\nsecond line",
      controls: [],
    });
    const specification = modelledSpecification();
    const requirements = [...specification.requirements, awkward];
    const cwd = scratch({ "a.reqif": await exportedText("reqif", { ...specification, requirements }) });
    execFileSync("strictdoc", ["convert", "a.reqif", "docs"], { cwd });
    execFileSync("strictdoc", ["export", "docs", "--formats", "json", "--output-dir", "out"], { cwd });
    const { DOCUMENTS } = JSON.parse(readFileSync(join(cwd, "out/json/index.json"), "utf8"));
    const { NODES } = DOCUMENTS.find(({ TITLE }) => TITLE === "Requirements");
    expect(NODES.map(({ UID, RELATIONS = [] }) => [UID, ...RELATIONS.map(({ VALUE }) => VALUE)])).toEqual(
      requirements.map(({ id, controls }) => [id, ...controls]),
    );
    expect(NODES[0].STATEMENT.trim()).toBe(requirements[0].text);
  });
});

test("a requirement keeps its identifier through edits, and shares it with no other project's", async () => {
  const identifierOf = async (changes) =>
    (await exportedText("reqif", sampleSpecification(changes))).match(
      /<SPEC-OBJECT IDENTIFIER="([^"]+)"[^>]*"REQ-001"/,
    )[1];
  const identifier = await identifierOf({});
  const requirements = [sampleRequirement({ id: "REQ-009" }), sampleRequirement({ text: "Reworded" })];
  expect(await identifierOf({ requirements, updatedAt: "2026-09-09T00:00:00.000Z" })).toBe(identifier);
  expect(await identifierOf({ project: "another" })).not.toBe(identifier);
});
