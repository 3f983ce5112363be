import { html } from "hono/html";
import { clip, oneLine } from "../text/plain-text.js";
import { uuidOf } from "./uuid.js";

export type Xml = ReturnType<typeof html>;

export interface ObjectType {
  name: string;
  /** By the names that other tools show. Prose is XHTML, which keeps its line breaks and has no length limit. */
  attributes: { name: string; prose: boolean }[];
}

export const STRING_LIMIT = 10_000;

/** An object is named by its id, and identified by its key if it has one. */
interface Labelled {
  id: string;
  key?: string;
}

/** Writes ReqIF's elements. Identifiers derive from the project and a path of names, so that a second import updates the first. */
export class ReqifElements {
  readonly #project: string;
  readonly #time: string;
  readonly #ids = new Map<string, string>();

  constructor(project: string, time: string) {
    this.#project = project;
    this.#time = time;
  }

  id(...path: string[]): string {
    const key = JSON.stringify(path);
    const id = this.#ids.get(key) ?? `_${uuidOf(this.#project, ...path)}`;
    this.#ids.set(key, id);
    return id;
  }

  /** The attributes that every identifiable element has. The last of the path is its name. */
  identity(...path: string[]): Xml {
    return this.#named(path.at(-1) ?? "", path);
  }

  #named(name: string, path: string[]): Xml {
    return html`IDENTIFIER="${this.id(...path)}" LAST-CHANGE="${this.#time}" LONG-NAME="${oneLine(name)}"`;
  }

  reference(role: string, tag: string, ...path: string[]): Xml {
    return html`<${role}><${tag}-REF>${this.id(...path)}</${tag}-REF></${role}>`;
  }

  objectType(type: ObjectType): Xml {
    const definitions = type.attributes.map(({ name, prose }) => {
      const kind = prose ? "XHTML" : "STRING";
      const datatype = this.reference("TYPE", `DATATYPE-DEFINITION-${kind}`, "datatype", kind);
      return html`<ATTRIBUTE-DEFINITION-${kind} ${this.identity("attribute", type.name, name)}>${datatype}</ATTRIBUTE-DEFINITION-${kind}>\n`;
    });
    return html`<SPEC-OBJECT-TYPE ${this.identity("type", type.name)}><SPEC-ATTRIBUTES>\n${definitions}</SPEC-ATTRIBUTES></SPEC-OBJECT-TYPE>\n`;
  }

  /** `texts` are in the order of the type's attributes. Empty ones are left out. */
  object(type: ObjectType, { id, key = id }: Labelled, texts: string[]): Xml {
    const values = type.attributes.map(({ name, prose }, index) => {
      const text = texts[index];
      const definition = this.reference(
        "DEFINITION",
        `ATTRIBUTE-DEFINITION-${prose ? "XHTML" : "STRING"}`,
        "attribute",
        type.name,
        name,
      );
      return text && (prose ? proseValue(text, definition) : stringValue(text, definition));
    });
    const typeReference = this.reference("TYPE", "SPEC-OBJECT-TYPE", "type", type.name);
    return html`<SPEC-OBJECT ${this.#named(id, ["object", type.name, key])}><VALUES>\n${values}</VALUES>${typeReference}</SPEC-OBJECT>\n`;
  }

  /** A document that lists objects of one type. */
  specification(type: ObjectType, objects: Labelled[]): Xml {
    const entries = objects.map(({ id, key = id }) => {
      const object = this.reference("OBJECT", "SPEC-OBJECT", "object", type.name, key);
      return html`<SPEC-HIERARCHY ${this.#named(id, ["entry", type.name, key])}>${object}</SPEC-HIERARCHY>\n`;
    });
    const typeReference = this.reference("TYPE", "SPECIFICATION-TYPE", "type", "Document");
    return html`<SPECIFICATION ${this.identity("document", `${type.name}s`)}>${typeReference}<CHILDREN>\n${entries}</CHILDREN></SPECIFICATION>\n`;
  }
}

const stringValue = (text: string, definition: Xml): Xml =>
  html`<ATTRIBUTE-VALUE-STRING THE-VALUE="${clip(oneLine(text), STRING_LIMIT)}">${definition}</ATTRIBUTE-VALUE-STRING>\n`;

function proseValue(text: string, definition: Xml): Xml {
  const lines = text.split("\n").map((line, index) => html`${index > 0 && html`<xhtml:br/>`}${line}`);
  return html`<ATTRIBUTE-VALUE-XHTML>${definition}<THE-VALUE><xhtml:div>${lines}</xhtml:div></THE-VALUE></ATTRIBUTE-VALUE-XHTML>\n`;
}
