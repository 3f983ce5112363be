import { imageMeta } from "image-meta";
import { expect, it } from "vitest";
import { paintedPdf, read, textRead } from "../../test/support/documents.js";
import { saved } from "../../test/support/saved.js";
import { readWithImages } from "./read-description.js";

/** In Courier at 10 points, each character is 6 wide. */
const at = (x, y, text, size = 10) => `BT /F ${size} Tf ${x} ${y} Td (${text}) Tj ET `;
const line = (x0, y0, x1, y1) => `${x0} ${y0} m ${x1} ${y1} l S `;
const PROSE = at(50, 750, "The kennel keeps its bookings in one database.");

it.each([
  ["a line through a number", at(50, 700, "lasts 6015 minutes") + line(86, 703, 98, 703), "lasts ~~60~~15 minutes"],
  [
    "a struck word that is placed by itself",
    at(50, 700, "after") + at(82, 700, "ten") + line(82, 703, 100, 703),
    "after ~~ten~~",
  ],
  [
    "short paragraphs, and a title on its own line",
    at(50, 700, "R-1 Lockout") + at(50, 688, "The kiosk shall lock a badge at once.") + at(50, 664, "It shall ring."),
    "R-1 Lockout\nThe kiosk shall lock a badge at once.\n\nIt shall ring.",
  ],
  ["an underline", at(50, 700, "lasts 15 minutes") + line(50, 699, 146, 699), "lasts 15 minutes"],
  ["a power", at(50, 700, "after 2") + at(92, 704, "32", 7) + at(101, 700, " uses"), "after 2^32 uses"],
  ["white text", `${at(50, 700, "shown")}1 g ${at(50, 680, "a hint")}`, "shown"],
  ["white text on a dark band", `0 0 0.5 rg 40 690 200 20 re f 1 g ${at(50, 700, "shown")}`, "shown"],
  ["invisible text", `${at(50, 700, "shown")}3 Tr ${at(50, 680, "a hint")}`, "shown"],
  ["text under a black bar", `${at(50, 700, "pin 1234 opens")}74 697 24 12 re f`, "pin █ opens"],
  [
    "a broken word",
    at(50, 700, "uses disk encryp-") + at(50, 688, "tion and sign-") + at(50, 676, "in; sign-in is logged"),
    "uses disk encryption and sign-in; sign-in is logged",
  ],
  [
    "drawn boxes",
    `50 699 9 9 re S 90 699 9 9 re S ${line(90, 699, 99, 708)}${at(63, 700, "yes")}${at(103, 700, "no")}`,
    "☐ yes ☒ no",
  ],
  [
    "an empty cell",
    at(50, 700, "Role") + at(120, 700, "Read") + at(190, 700, "Delete") + at(50, 685, "Purger") + at(190, 685, "X"),
    "| Role | Read | Delete |\n| Purger |  | X |",
  ],
  [
    "numbers in a table's first column, and a numbered line after it",
    at(50, 700, "Port") +
      at(120, 700, "Use") +
      at(50, 685, "443") +
      at(120, 685, "web") +
      at(50, 665, "2") +
      at(80, 665, "Backups and logs"),
    "| Port | Use |\n| 443 | web |\n\n2 Backups and logs",
  ],
  [
    "a cell that wraps between rules",
    [720, 700, 670].map((y) => line(45, y, 250, y)).join("") +
      [45, 115, 250].map((x) => line(x, 670, x, 720)).join("") +
      at(50, 705, "Host") +
      at(120, 705, "Job") +
      at(50, 688, "mail") +
      at(50, 676, "relay") +
      at(120, 688, "sends"),
    "| Host | Job |\n| mail relay | sends |",
  ],
])("a PDF with %s reads as it looks", async (_, content, text) => {
  expect(await textRead("a.pdf", paintedPdf(PROSE + content))).toMatch(
    new RegExp(`database\\.\\s+${text.replace(/[|^]/g, "\\$&")}$`),
  );
});

it("makes one heading of two large lines, unless the second is a sentence", async () => {
  const large = (second) => paintedPdf(at(50, 780, "Keys", 12) + at(50, 768, second, 12) + PROSE);
  expect((await read("a.pdf", large("and their keepers"))).passages[0].heading).toBe("Keys and their keepers");
  expect(await textRead("a.pdf", large("Keys shall expire."))).toMatch(/^Keys\nKeys shall expire\./);
});

it("reads a PDF's form and a reviewer's strike-out, and names the comment", async () => {
  const box = (x, value) =>
    `<</Subtype/Widget/FT/Btn/T(${x})/Rect[${x} 698 ${x + 10} 708]/V/${value}/AS/${value}/AP<</N<</Yes 4 0 R>>>>>>`;
  const strike = "<</Subtype/StrikeOut/Rect[50 678 68 689]/QuadPoints[50 689 68 689 50 678 68 678]/Contents(Dropped)>>";
  const content = at(63, 700, "backups") + at(123, 700, "encryption") + at(50, 680, "FTP SFTP");
  const { passages, omissions } = await read(
    "a.pdf",
    paintedPdf(PROSE + content, box(50, "Yes") + box(110, "Off") + strike),
  );
  expect(passages[0].text).toMatch(/☒ backups ☐ encryption\s+~~FTP~~ SFTP/);
  expect(omissions).toEqual([expect.stringContaining("comments (“Dropped”)")]);
});

it("finds a drawn diagram and a scanned page, and knows the diagram again where it has moved", async () => {
  const diagram = (y) => `q 1 0 0 1 0 ${y} cm 50 0 80 40 re S 200 30 80 40 re S ${line(130, 20, 200, 50)} Q`;
  const [first, moved] = await Promise.all(
    [300, 400].map((y) => readWithImages([saved("a.pdf", paintedPdf(PROSE + diagram(y)))])),
  );
  expect(first.description.figures).toMatchObject([{ page: 1, id: moved.description.figures[0].id }]);
  const { bytes } = await [...first.images.values()][0].load();
  expect(imageMeta(bytes)).toMatchObject({ type: "png", width: 3 * (230 + 24), height: 3 * (70 + 24) });

  const scan = await read("a.pdf", paintedPdf("600 0 0 800 0 0 cm BI /W 2 /H 1 /CS /G /BPC 8 ID ab EI"));
  expect(scan.omissions).toEqual([expect.stringMatching(/p. 1: left out a figure \(scanned page\)/)]);
});
