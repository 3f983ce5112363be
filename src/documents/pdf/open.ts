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
