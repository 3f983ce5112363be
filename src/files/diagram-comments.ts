const MERMAID = /^[ \t]*%%(?!\{).*/gm;
const PLANTUML = /^[ \t]*(?:'.*|\/'[\s\S]*?(?:'\/|$(?![\s\S])))/gm;

/** What is commented out is not in the picture. By the names that a Markdown fence gives the languages. */
export const DIAGRAM_COMMENTS = { mermaid: MERMAID, plantuml: PLANTUML, puml: PLANTUML };
