import type { Element, Flow } from "../domain/system-model.js";

export interface Point {
  x: number;
  y: number;
}

/** Its point is its top left corner. */
export interface Box extends Point {
  width: number;
  height: number;
}

export interface ElementBox extends Box {
  element: Element;
  lines: string[];
}

export interface Arrow {
  /** All the flows between two elements share one arrow. */
  flows: Flow[];
  bothWays: boolean;
  points: Point[];
  label: Box & { lines: string[] };
}

export interface Layout {
  width: number;
  height: number;
  zones: (Box & { name: string })[];
  nodes: ElementBox[];
  arrows: Arrow[];
}

export const NAME_SIZE = 13;
export const LABEL_SIZE = 11;
export const LINE_HEIGHT = 1.2;
