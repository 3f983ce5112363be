import { getDocumentProxy } from "unpdf";

// Node 20 lacks this method. Without it, pdf.js gives up on a page's drawing at its first embedded font, in silence.
if (!("transferToFixedLength" in ArrayBuffer.prototype)) {
  Object.defineProperty(ArrayBuffer.prototype, "transferToFixedLength", {
    configurable: true,
    writable: true,
    value(this: ArrayBuffer, length = this.byteLength): ArrayBuffer {
      const copy = new Uint8Array(length);
      copy.set(new Uint8Array(this, 0, Math.min(length, this.byteLength)));
      return copy.buffer;
    },
  });
}

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

export type PdfPage = Awaited<ReturnType<Pdf["getPage"]>>;

/**
 * pdf.js parses every page ahead of time, and awaits only the pages that it reaches. When it stops at a damaged one, the
 * failure of a later page is left unhandled, which would end the process. Any other rejection still does.
 */
function ignoreUnreachedPages(reason: unknown): void {
  if (String(Object(reason).stack).includes("/pdfjs.mjs")) return;
  if (process.listenerCount("unhandledRejection") === 1) throw reason;
}
process.on("unhandledRejection", ignoreUnreachedPages);

export async function withPdf<Result>(
  bytes: Buffer,
  work: (pdf: Pdf) => Promise<Result>,
  CanvasFactory?: object,
): Promise<Result> {
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, CanvasFactory });
  try {
    return await work(pdf);
  } finally {
    await pdf.loadingTask.destroy();
  }
}
