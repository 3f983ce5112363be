import { useLive } from "../state/live.js";

/** Hands a download to the browser, named for the system and for what it is. */
export function saveFile(content: Blob, what: string, extension: string): void {
  const title = useLive.getState().queue?.description?.title ?? "requirements";
  const words = `${title.slice(0, 60)} ${what}`.toLowerCase().match(/[\p{L}\d]+/gu) ?? ["requirements"];
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(content),
    download: `${words.join("-")}.${extension}`,
  });
  link.click();
  URL.revokeObjectURL(link.href);
}
