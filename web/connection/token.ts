// A token is "FOLDER.SECRET". The secret is kept per folder and shared between tabs, so that when the server is started
// again and its new address is opened, a tab that still holds unsaved decisions can send them, and only to that project.

import { HOSTED_PROJECT, membership } from "./team.js";

const FOLDER = "folder";

/** Moves a token from the address, where it would be copied and bookmarked, into storage. */
function adoptToken(): void {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  const previous = sessionStorage.getItem(FOLDER);
  const folder = token?.split(".")[0] ?? previous ?? localStorage.getItem(FOLDER) ?? "";
  sessionStorage.setItem(FOLDER, folder);
  if (!token) return;
  localStorage.setItem(FOLDER, folder);
  localStorage.setItem(`token ${folder}`, token);
  history.replaceState(null, "", "/");
}

export function watchForToken(onRenewed: () => void): void {
  adoptToken();
  const folder = sessionStorage.getItem(FOLDER);
  addEventListener("hashchange", () => {
    if (!location.hash.startsWith("#token=")) return;
    adoptToken();
    if (sessionStorage.getItem(FOLDER) === folder) onRenewed();
    else location.reload();
  });
  addEventListener("storage", ({ key }) => key === `token ${folder}` && onRenewed());
}

/** A key for the browser's storage, which other projects at this address, and other accounts, do not share. */
export const projectKey = (name: string): string =>
  `${membership ? `${HOSTED_PROJECT} ${membership.me.id}` : sessionStorage.getItem(FOLDER)} ${name}`;

export const currentToken = (): string => localStorage.getItem(`token ${sessionStorage.getItem(FOLDER)}`) ?? "";
