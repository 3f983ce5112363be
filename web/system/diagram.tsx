import { useQuery } from "@tanstack/react-query";
import { createElement, type MouseEvent, type ReactNode, useState } from "react";
import type { SvgNode } from "../../src/diagram/draw.js";
import { neighbourhood, type SystemModel } from "../../src/domain/system-model.js";
import { api, ask } from "../connection/api.js";
import { Button } from "../parts/button.js";
import { Loaded } from "../parts/states.js";

const ZOOMS = { Fit: 0, "50%": 0.5, "100%": 1 };

/** React spells SVG's attributes in camel case. */
const propertyOf = (attribute: string): string =>
  /^(data|aria)-/.test(attribute) ? attribute : attribute.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());

function render(node: SvgNode | string, more: object = {}): ReactNode {
  if (typeof node === "string") return node;
  const properties = Object.entries(node.attributes).map(([name, value]) => [propertyOf(name), value]);
  return createElement(
    node.tag,
    { ...Object.fromEntries(properties), ...more },
    ...node.children.map((child) => render(child)),
  );
}

interface Props {
  model: SystemModel;
  /** The id of the element whose part is shown. Empty for the whole. */
  focus: string;
  onFocus(element: string): void;
}

export function Diagram({ model, focus, onFocus }: Props) {
  const [zoom, setZoom] = useState(0);
  const { elements, flows } = focus ? neighbourhood(model, focus) : model;
  // Only what is drawn is in the key, so that a decision on a candidate does not lay it out again.
  const json = {
    elements: elements.map(({ id, name, kind, zone }) => ({ id, name, kind, zone, otherNames: [], passages: [] })),
    flows,
    direction: focus ? ("right" as const) : ("down" as const),
  };
  const drawing = useQuery({
    queryKey: ["diagram", json],
    queryFn: () => ask<unknown>(api.diagram.$post({ json })) as Promise<SvgNode>,
    staleTime: Number.POSITIVE_INFINITY,
  });

  function focusClicked({ target }: MouseEvent): void {
    const clicked = (target as Element).closest("[data-element]")?.getAttribute("data-element");
    if (clicked) onFocus(clicked);
  }

  return (
    <section className="card stack" aria-label="Diagram">
      <div className="spread">
        <h2>Data flows</h2>
        <div className="line">
          <select aria-label="Element in focus" value={focus} onChange={({ target }) => onFocus(target.value)}>
            <option value="">The whole system</option>
            {model.elements.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
          <div className="segments">
            {Object.entries(ZOOMS).map(([name, value]) => (
              <Button key={name} aria-pressed={zoom === value} onClick={() => setZoom(value)}>
                {name}
              </Button>
            ))}
          </div>
        </div>
      </div>
      <Loaded query={drawing}>
        {(svg) => (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be within reach of the keyboard
          <div className={zoom ? "diagram zoomed" : "diagram"} tabIndex={0}>
            {render(svg, { onClick: focusClicked, style: zoom ? { width: zoom * Number(svg.attributes.width) } : {} })}
          </div>
        )}
      </Loaded>
      <p className="caption">
        Grey boxes are people and outside parties. Applications are blue, devices green and data stores yellow. Dashed
        lines are trust boundaries. Choose an element to focus on it.
      </p>
    </section>
  );
}
