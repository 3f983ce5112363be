import { describe, expect, it } from "vitest";
import { hasShared, shared } from "../../test/support/shared.js";
import { readCatalog } from "./read-catalog.js";

const path = (name) => shared("inputs/catalogs", name);
const controlsOf = async (name, options) => (await readCatalog(path(name), options)).controls;
const ids = (controls) => controls.map(({ id }) => id);

const NIST = "nist/NIST_SP-800-53_rev5";
const ASVS_4 = "asvs/OWASP Application Security Verification Standard 4.0";
const ASVS_5 = "asvs/OWASP_Application_Security_Verification_Standard_5.0.0_en";

describe.runIf(hasShared())("published catalogues", () => {
  it.each([
    [`${NIST}_catalog-min.json`, 1007],
    [`${NIST}_LOW-baseline-resolved-profile_catalog-min.json`, 149],
    [`${NIST}_MODERATE-baseline-resolved-profile_catalog-min.json`, 287],
    ["nist/NIST_SP800-171_rev3_catalog.yaml", 97],
    ["nist/basic-catalog.json", 4],
    [`${ASVS_5}.csv`, 345],
    [`${ASVS_4}.3-en.csv`, 278],
    [`${ASVS_4}.3-es.csv`, 278],
    [`${ASVS_4}-en.xlsx`, 286],
    ["ism/ISM_E8_ML1-baseline-resolved-profile_catalog.json", 46],
    ["masvs/OWASP_MASVS.yaml", 24],
  ])("%s has %i controls, with no markup left", async (name, count) => {
    const controls = await controlsOf(name);
    expect(controls).toHaveLength(count);
    expect(controls.filter(({ text }) => /\{\{|insert:|\]\(|\{\}|_(prm|odp)/i.test(text))).toEqual([]);
  });

  it.each([
    ["nist/basic-catalog.json", "nist/basic-catalog.xml"],
    ["nist/basic-catalog.json", "nist/basic-catalog.yaml"],
    [`${ASVS_5}.csv`, `${ASVS_5}.json`],
    [`${ASVS_5}.csv`, `${ASVS_5}.flat.json`],
    [`${ASVS_4}.3-en.csv`, `${ASVS_4}.3-en.json`],
  ])("%s reads as %s does", async (one, other) => expect(await controlsOf(other)).toEqual(await controlsOf(one)));

  it("resolves the LOW profile to the controls of NIST's own resolution", async () => {
    const resolved = await controlsOf(`${NIST}_LOW-baseline_profile.json`, {
      catalog: path(`${NIST}_catalog-min.json`),
    });
    expect(ids(resolved)).toEqual(ids(await controlsOf(`${NIST}_LOW-baseline-resolved-profile_catalog-min.json`)));
  });

  it("takes ASVS levels as cumulative", async () => {
    expect(await controlsOf(`${ASVS_5}.csv`, { select: ["L1"] })).toHaveLength(70);
    expect(await controlsOf(`${ASVS_5}.csv`, { select: ["L2"] })).toHaveLength(70 + 183);
  });

  it("numbers the study's templates as its corpus does", async () => {
    const { controls } = await readCatalog(shared("corpus/ai4i4/raw/annotated_standard_subset.json"));
    expect(controls).toEqual((await readCatalog(shared("corpus/ai4i4/controls.csv"))).controls);
  });

  it("has every NIST control that the built-in catalogue refers to", async () => {
    const inForce = new Set(ids(await controlsOf(`${NIST}_catalog-min.json`)));
    const { controls } = await readCatalog("builtin");
    expect(controls.filter(({ reference }) => !inForce.has(reference.split("NIST 800-53 ")[1]))).toEqual([]);
  });
});

describe("the built-in catalogue", () => {
  it("covers each of ISO 27002's 34 technological controls, with placeholders in every template", async () => {
    const { controls } = await readCatalog(undefined);
    const covered = new Set(controls.map(({ reference }) => /^ISO 27002 ([\d.]+);/.exec(reference)[1]));
    expect(Array.from({ length: 34 }, (_, n) => `8.${n + 1}`).filter((clause) => !covered.has(clause))).toEqual([]);
    expect(controls.filter(({ text }) => !/^[^{}]*(\{[^{}]+\}[^{}]*)+$/.test(text))).toEqual([]);
  });

  it("has a starter set, and selects by ISO number", async () => {
    expect((await readCatalog("builtin", { select: ["starter"] })).controls).toHaveLength(16);
    expect(ids((await readCatalog("builtin", { select: ["8.2"] })).controls)).toEqual(["8.2a", "8.2b", "8.2c"]);
  });
});
