import { contentWords } from "./words.js";

const REASON =
  "in order (?:to|that)|thereby|ensuring|to (?:prevent|avoid|ensure)|this (?:will )?(?:ensures?|prevents?|helps?)" +
  "|para (?:evitar|garantizar)|con el fin de|afin de|damit";
const EXAMPLE = "e\\.g\\.|for example|such as|p\\. ?ej\\.|por ejemplo|z\\. ?B\\.|par exemple|例如";
const ASIDE = new RegExp(`(?:\\b(?:${REASON})\\b|以防|以确保)[^.;。；]*|[(（](?:${EXAMPLE})[^()（）]*[)）]`, "giu");

/** The text with its reasons and bracketed examples blanked out. They explain a duty, and add none. */
export const withoutAsides = (text: string): string => text.replace(ASIDE, (aside) => " ".repeat(aside.length));

/** Words of any requirement, which name no element or condition. */
export const FILLER: ReadonlySet<string> = new Set(
  contentWords(`able appropriate always apply based certain comprehensive effective enforce establish get given
    implement made make means measure mechanism necessary need occur once one own perform proper relevant require
    respective robust specific strict use used using utilise after following adecuado implementar garantizar asegurar
    tras despues geeignet sicherstellen gewährleisten nach 确保 实施`),
);

const SYNONYMS = `
  show display present reveal disclose expose mostrar revelar anzeigen offenlegen
  hide conceal mask ocultar verbergen
  log record write written login logon sign signin registrar protokollieren aufzeichnen
  keep kept maintain retain store hold held save guardar almacenar conservar speichern aufbewahren
  allow permit let grant accept admit permitir aceptar erlauben zulassen
  deny refuse reject block prevent prohibit forbid denegar rechazar impedir verweigern ablehnen
  lock lockout suspend bloquear sperren gesperrt
  end terminate close expire timeout cerrar finalizar terminar beenden
  delete erase remove purge eliminar borrar löschen entfernen
  change modify alter edit update cambiar modificar ändern
  send sent transmit transfer transit enviar transmitir senden übertragen
  alert notify warn notification alertar notificar benachrichtigen
  check verify validate comprobar verificar prüfen
  restrict limit confine restringir limitar beschränken
  separate segregate isolate separar aislar trennen
  protect safeguard secure proteger schützen
  failed failure unsuccessful wrong incorrect invalid fallido incorrecto fehlgeschlagen falsch
  idle inactive inactivity
  consecutive successive row
  attempt try tries
  same identical uniform generic
  regular periodic
  admin administrator administrative
  staff employee personnel
  data information datos información daten
  permission privilege right`;

const MEANINGS = new Map(
  SYNONYMS.split("\n").flatMap((line) => contentWords(line).map((stem, _, [first = stem]) => [stem, first] as const)),
);

/** One stem for all the everyday synonyms of a word. */
export const meaningOf = (stem: string): string => MEANINGS.get(stem) ?? stem;
