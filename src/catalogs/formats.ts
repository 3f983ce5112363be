import { hasKeys } from "../files/json.js";
import type { Format } from "./format.js";

/** The first that recognises a file reads it. */
export const FORMATS: Format[] = [
  {
    name: "an OSCAL catalogue",
    recognises: (data) => hasKeys(data, "catalog"),
    read: async (data, context) => (await import("./oscal-catalog.js")).readOscalCatalog(data, context),
  },
  {
    name: "an OSCAL profile",
    recognises: (data) => hasKeys(data, "profile"),
    read: async (data, context) => (await import("./oscal-profile.js")).readOscalProfile(data, context),
  },
  {
    name: "ASVS",
    recognises: (data) => hasKeys(data, "Requirements"),
    read: async (data, context) => (await import("./asvs.js")).readAsvs(data, context),
  },
  {
    name: "a CycloneDX standard",
    recognises: (data) => hasKeys(data, "bomFormat"),
    read: async (data, context) => (await import("./cyclonedx.js")).readCycloneDx(data, context),
  },
  {
    name: "MASVS",
    recognises: (data) => hasKeys(data, "groups"),
    read: async (data, context) => (await import("./masvs.js")).readMasvs(data, context),
  },
  {
    name: "a list of norms with their nfrs",
    recognises: (data) => Array.isArray(data) && hasKeys(data[0], "nfrs"),
    read: async (data, context) => (await import("./study.js")).readStudyTemplates(data, context),
  },
  {
    name: "a list of objects with an id and a text",
    recognises: (data) => Array.isArray(data) || hasKeys(data, "requirements") || hasKeys(data, "controls"),
    read: async (data, context) => (await import("./rows.js")).readRecords(data, context),
  },
];
