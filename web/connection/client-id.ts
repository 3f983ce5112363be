const KEY = "client";

/** Names this tab, for conflicts and undo. It is stored only during a reload, so a duplicated tab does not inherit it. */
export const CLIENT: string = sessionStorage.getItem(KEY) ?? crypto.randomUUID();

addEventListener("pageshow", () => sessionStorage.removeItem(KEY));
addEventListener("pagehide", () => sessionStorage.setItem(KEY, CLIENT));
