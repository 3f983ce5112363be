import { htmlBlocks } from "../files/html.js";
import type { InputFile } from "../files/input-file.js";
import { markdownBlocks } from "../files/markdown.js";
import { textOf } from "../files/text.js";
import type { Document } from "./formats.js";

export const readMarkdown = (file: InputFile): Document => ({ blocks: markdownBlocks(textOf(file), file.name) });

export const readHtml = (file: InputFile): Document => ({ blocks: htmlBlocks(textOf(file), file.name) });
