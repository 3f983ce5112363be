import type { Element } from "domhandler";
import { tickBox } from "../marks.js";
import { childAt, descendants } from "../markup.js";
import { isOn, settingOf } from "./word-styles.js";

/** Follows Word's fields, which open and close anywhere in the text: an instruction, and then what it shows. */
export class WordFields {
  #open: { instruction: string; showsResult: boolean }[] = [];

  /** Whether the text at this point belongs to an instruction. */
  get inInstruction(): boolean {
    return this.#open.some(({ showsResult }) => !showsResult);
  }

  get inContents(): boolean {
    return this.#open.some(({ instruction }) => /^\s*TOC\b/.test(instruction));
  }

  instruct(text: string): void {
    const field = this.#open.at(-1);
    if (field && field.instruction.length < 20) field.instruction += text;
  }

  /** Takes a `w:fldChar`, and gives what it shows: a form's tick box and drop-down have no other text. */
  pass(mark: Element): string {
    const isShown = !this.inInstruction;
    const type = mark.attribs["w:fldCharType"];
    if (type === "begin") this.#open = [...this.#open.slice(-20), { instruction: "", showsResult: false }];
    else if (type === "end") this.#open.pop();
    else Object.assign(this.#open.at(-1) ?? {}, { showsResult: true });
    if (!isShown) return "";

    const box = childAt(mark, "w:ffData", "w:checkBox");
    if (box) return tickBox(isOn(childAt(box, "w:checked") ?? childAt(box, "w:default")));
    const list = childAt(mark, "w:ffData", "w:ddList");
    const chosen = Number(settingOf(list, "w:result") ?? settingOf(list, "w:default") ?? 0);
    return settingOf(descendants(list, "w:listEntry")[chosen]) ?? "";
  }

  /** A field that was never closed must not swallow the rest of the document. */
  closeAll(): void {
    this.#open = [];
  }
}
