import type { Diagram } from "../document/blocks.js";
import type { TextArea } from "./layout.js";
import type { PackagePart } from "./package.js";

const DRAWING = "http://schemas.openxmlformats.org/drawingml/2006";
const EMU_PER_POINT = 12_700;

/** In pixels: about 250 to the inch, down a page. */
const LONGEST_SIDE = 2400;

/** The diagram as SVG, and as a bitmap for the word processors that cannot show that. */
export async function pictureParts({ svg, width, height }: Diagram): Promise<PackagePart[]> {
  const { createCanvas, loadImage } = await import("@napi-rs/canvas");
  const scale = Math.min(3, LONGEST_SIDE / Math.max(width, height));
  const canvas = createCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  // An SVG is turned into pixels at the size that it states.
  const enlarged = svg.replace(/ width="[\d.]+" height="[\d.]+"/, ` width="${canvas.width}" height="${canvas.height}"`);
  canvas.getContext("2d").drawImage(await loadImage(Buffer.from(enlarged)), 0, 0);
  const part = (extension: string, type: string, content: string | Uint8Array): PackagePart => ({
    path: `word/media/data-flow.${extension}`,
    type,
    content,
    relationship: { id: extension, kind: "image" },
  });
  return [part("png", "image/png", await canvas.encode("png")), part("svg", "image/svg+xml", svg)];
}

export function pictureRun({ width, height }: TextArea): string {
  const size = `cx="${Math.round(width * EMU_PER_POINT)}" cy="${Math.round(height * EMU_PER_POINT)}"`;
  const name = 'id="9001" name="Data-flow diagram" descr="Data-flow diagram"';
  return `<w:r><w:drawing><wp:inline xmlns:wp="${DRAWING}/wordprocessingDrawing"><wp:extent ${size}/><wp:docPr ${name}/>\
<a:graphic xmlns:a="${DRAWING}/main"><a:graphicData uri="${DRAWING}/picture"><pic:pic xmlns:pic="${DRAWING}/picture">\
<pic:nvPicPr><pic:cNvPr ${name}/><pic:cNvPicPr/></pic:nvPicPr>\
<pic:blipFill><a:blip r:embed="png"><a:extLst><a:ext uri="{96DAC541-7B7A-43D3-8B79-37D633B846F1}">\
<asvg:svgBlip xmlns:asvg="http://schemas.microsoft.com/office/drawing/2016/SVG/main" r:embed="svg"/></a:ext></a:extLst></a:blip>\
<a:stretch><a:fillRect/></a:stretch></pic:blipFill>\
<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext ${size}/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr>\
</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>`;
}
