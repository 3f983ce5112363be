import Papa from "papaparse";

type Issue = Record<string, string | undefined>;

/** The rows of a file for Jira's importer. Of the repeated Labels, only the first is kept. */
export function jiraRows(csv: string | Uint8Array): Issue[] {
  const [header = [], ...rows] = Papa.parse<string[]>(String(csv), { skipEmptyLines: true }).data;
  return rows.map((row) => Object.fromEntries(header.map((name) => [name, row[header.indexOf(name)]])));
}

const HEADERS: Record<string, string> = {
  all: "Summary,Issue key,Issue id,Issue Type,Status,Project key,Project description,Priority,Resolution,Created,Labels,Labels,Description,Custom field (Epic Status),Comment,Comment,Status Category",
  current: "Issue Type,Issue key,Issue id,Summary,Assignee,Priority,Status,Resolution,Created,Updated",
};

/** What Jira would export of these issues, with all fields or the current ones. */
export function jiraExport(issues: Issue[], fields = "all"): string {
  const header = HEADERS[fields]?.split(",") ?? [];
  const rows = issues.map(({ "Issue Key": key = "", ...issue }) => {
    const id = String(10_000 + Number(key.split("-")[1] ?? 0));
    const known: Issue = { Status: "To Do", Created: "30/oct./26 4:01 PM", ...issue, "Issue key": key, "Issue id": id };
    return header.map((name) => (known[name] ?? "").replaceAll("\n", "\r\n"));
  });
  return `\uFEFF${Papa.unparse([header, ...rows])}`;
}
