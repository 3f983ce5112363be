import { useEffect, useState } from "react";
import { create } from "zustand";
import { catalogEntries } from "../../src/domain/catalog-entries.js";
import type { RunForm, Setup } from "../../src/server/api.js";
import { projectKey } from "../connection/token.js";

/** Only what the analyst has changed is sent, so that the rest of `reqfuse.yaml` stays exactly as it is. */
export const useChanges = create<RunForm>(() => ({}));

export const change: (changes: RunForm) => void = useChanges.setState;

const specOf = (entry: string | { model: string }): string => (typeof entry === "string" ? entry : entry.model);

/** What the form shows before any change. */
export function savedForm({ config }: Setup, hasProject: boolean): RunForm {
  const { system, models = [], merger, critics, screen, budget, timeoutSeconds } = config;
  const catalogs = catalogEntries(config).map(({ source = "builtin", select, catalog, sheet, columns }) => ({
    controls: source,
    select,
    catalog,
    sheet,
    columns,
  }));
  return {
    ...{ system, screen, budget, timeoutSeconds, critics: critics?.map(specOf), merger: merger && specOf(merger) },
    ...(catalogs.at(-1) ?? (hasProject ? {} : { controls: "builtin" })),
    otherCatalogs: catalogs.slice(0, -1),
    models: models.map((entry) => ({
      model: specOf(entry),
      runs: typeof entry === "object" ? entry.runs : undefined,
      ...(typeof entry === "object" && { price: entry.price, contextTokens: entry.contextTokens }),
    })),
  };
}

let lastSaved: RunForm | undefined;

const storageKey = (): string => projectKey("run form");

addEventListener("pagehide", () => {
  // A cleared field is stored by its name alone, since JSON has no `undefined`.
  const changes = Object.entries(useChanges.getState()).map((entry) => entry.filter((part) => part !== undefined));
  if (lastSaved) sessionStorage.setItem(storageKey(), JSON.stringify([lastSaved, changes]));
});

/** The saved form and the changes to it, as this tab last had them, even if that was before a reload. */
function lastState(saved: RunForm): [before: RunForm, changes: RunForm] {
  if (lastSaved) return [lastSaved, useChanges.getState()];
  const [before = saved, changes = []] = JSON.parse(sessionStorage.getItem(storageKey()) ?? "[]");
  return [before, Object.fromEntries(changes)];
}

/** Drops a form edit if the saved setting has changed since, because sending it would restore the replaced value. */
export function dropOutdatedChanges(saved: RunForm): void {
  const [before, changes] = lastState(saved);
  lastSaved = saved;
  const stands = (name: keyof RunForm): boolean => JSON.stringify(saved[name]) === JSON.stringify(before[name]);
  const kept = Object.entries(changes).filter(([name]) => stands(name as keyof RunForm));
  useChanges.setState(Object.fromEntries(kept), true);
}

/** Without the entries that are still empty, or that end in a comma while they are being typed. */
export function requestOf({ models, select, otherCatalogs, critics, merger, ...rest }: RunForm): RunForm {
  const filled = (list: string[] | undefined) => list?.map((item) => item.trim()).filter(Boolean);
  return {
    ...rest,
    models: models?.filter(({ model }) => model.trim()),
    select: filled(select),
    otherCatalogs: otherCatalogs?.map((entry) => ({ ...entry, select: filled(entry.select) })),
    critics: filled(critics),
    merger: merger === undefined ? undefined : merger?.trim() || null,
  };
}

const PAUSE_MS = 350;

/** The request as it was when typing last paused, and whether that is how it still is. */
export function useDebounced(request: RunForm): [request: RunForm, current: boolean] {
  const json = JSON.stringify(request);
  const [settled, setSettled] = useState(json);
  useEffect(() => {
    const timer = setTimeout(setSettled, PAUSE_MS, json);
    return () => clearTimeout(timer);
  }, [json]);
  return [JSON.parse(settled), settled === json];
}
