import { html } from "hono/html";

export type Markup = ReturnType<typeof html>;
export type Point = [x: number, y: number];

/** Drawn with attributes alone, so that a figure looks the same in a page, an editor and a typesetter. */
export interface Pen {
  colour: string;
  width: number;
  dash?: string;
  opacity?: number;
}

export const INK = "#111";

const round = (value: number): number => Number(value.toFixed(2));
const pointsOf = (points: Point[]): string => points.map((point) => point.map(round).join(",")).join(" ");

export const line = (points: Point[], { colour, width, dash = "none", opacity = 1 }: Pen): Markup =>
  html`<polyline points="${pointsOf(points)}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-dasharray="${dash}" stroke-opacity="${opacity}" stroke-linejoin="round"/>`;

export const area = (points: Point[], fill: string, outline = "none"): Markup =>
  html`<polygon points="${pointsOf(points)}" fill="${fill}" stroke="${outline}" stroke-width="0.9"/>`;

export const dot = ([x, y]: Point, radius: number, fill: string, outline = "none"): Markup =>
  html`<circle cx="${round(x)}" cy="${round(y)}" r="${radius}" fill="${fill}" stroke="${outline}" stroke-width="0.9"/>`;

interface Lettering {
  anchor?: "start" | "middle" | "end";
  size?: number;
  colour?: string;
  bold?: boolean;
  /** Degrees, clockwise. */
  turn?: number;
}

/** XML cannot hold control characters, even escaped. */
const legible = (words: string): string => words.replace(/[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]/gu, " ");

/** Sets the 2 of F2, the w of Jw and the M and R of kM and kR as the paper does. */
function withSubscripts(words: string, size: number): Markup {
  const [, before, subscript, after] = /^(.*?\b(?:F(?=\d)|J(?=w\b)|k(?=[MR]\b)))([\d.]+|\w)(.*)$/.exec(words) ?? [];
  if (subscript === undefined) return html`${words}`;
  const drop = round(size / 4);
  return html`${before}<tspan dy="${drop}" font-size="${round(size * 0.75)}">${subscript}</tspan><tspan dy="${-drop}">${after}</tspan>`;
}

export function text(at: Point, words: string, lettering: Lettering = {}): Markup {
  const { anchor = "middle", size = 13, colour = INK, bold = false, turn = 0 } = lettering;
  return html`<text transform="translate(${pointsOf([at])}) rotate(${turn})" y="${round(size * 0.35)}" text-anchor="${anchor}" font-size="${size}" font-weight="${bold ? "bold" : "normal"}" fill="${colour}">${withSubscripts(legible(words), size)}</text>`;
}

export const drawing = ([width, height]: Point, title: string, parts: Markup[]): string =>
  String(
    html`<svg xmlns="http://www.w3.org/2000/svg" role="img" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="Helvetica, Arial, sans-serif"><title>${title}</title><rect width="${width}" height="${height}" fill="#fff"/>${parts}</svg>`,
  );
