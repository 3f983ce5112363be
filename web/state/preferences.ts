import { create } from "zustand";
import { persist } from "zustand/middleware";

export const THEMES = ["system", "light", "dark"] as const;

interface Preferences {
  /** Who decides. Without it, the server's user does. */
  name?: string;
  theme: (typeof THEMES)[number];
}

export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ theme: "system" }), { name: "preferences" }),
);
