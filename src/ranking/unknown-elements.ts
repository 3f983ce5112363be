import { contentWords, type Word, wordsIn } from "../text/words.js";

/** Techniques and standards that any requirement may call for. They are no part of the system, so no description lists them. */
const TECHNIQUES = new Set(
  contentWords(`2FA ABAC ACL AES API ASVS CAPTCHA CORS CSP CSRF CVE DDoS DMZ DNS DoS DSGVO DTLS ECC ECDSA FIDO2 FIPS GCM GDPR
    HMAC HSTS HTML HTTP HTTPS ID IDs IEC IEEE IP IPsec ISO IT JSON JWT MAC MFA mTLS NIST OAuth OIDC OTP OWASP PBKDF2 PII PIN RBAC
    RFC RGPD RSA SAML SHA SQL SSH SSL SSO TCP TI TLS TOTP UDP URL UTC VLAN VPN XML XSS Argon2 Internet
    role-based multi-factor two-factor authentication transport layer security secure sockets virtual private local area network
    advanced encryption standard access control list least privilege`),
);

/** "The billing server" presumes that there is one, as "a billing server" does not. */
const PRESUMED =
  /\bthe ((?:[a-z-]+ ){1,2}?(?:app|broker|cluster|console|dashboard|database|gateway|portal|server|service|website))s?\b/gi;
/** German gives every noun a capital, so there it marks no name. */
const GERMAN = /(?<!\p{L})(?:muss|müssen|darf|dürfen|soll(?:en|te|ten)?|sind|ist|wird|werden|und)(?!\p{L})/iu;
const INNER_CAPITAL = /^\p{L}[\p{L}\d]*\p{Lu}/u;
const SENTENCE_START = /(?:^|[.:;!?\n•*"“(-]|\w\))\s*$/;

/** Runs of capitalised words, and acronyms. */
function namesIn(text: string): Word[][] {
  const capitalsTell = !GERMAN.test(text);
  const names: Word[][] = [];
  for (const word of wordsIn(text)) {
    const written = text.slice(word.start, word.end);
    if (!/\p{Lu}/u.test(written)) continue;
    const name = names.at(-1);
    const follows = name?.at(-1)?.end === word.start - 1 && /[ -]/.test(text.charAt(word.start - 1));
    const opens = !follows && SENTENCE_START.test(text.slice(Math.max(0, word.start - 6), word.start));
    if (!INNER_CAPITAL.test(written) && (opens || !capitalsTell)) continue;
    if (follows) name?.push(word);
    else names.push([word]);
  }
  return names;
}

/** The components that a text names or presumes, and whose words are not all known. */
export function unknownElements(text: string, isKnown: (stem: string) => boolean): string[] {
  const isStrange = (stem: string): boolean => stem.length > 1 && !isKnown(stem) && !TECHNIQUES.has(stem);
  // As in "Dock Manager (DM)", or an acronym's plural or version.
  const isExplained = ({ start, end }: Word): boolean => {
    const written = text.slice(start, end);
    const acronym = /^(\p{Lu}{2,})(?:s|v?\d+)$/u.exec(written)?.[1];
    if (acronym && !contentWords(acronym).some(isStrange)) return true;
    return new RegExp(`\\p{Lu}\\p{Ll}+ \\(${written}\\)`, "u").test(text);
  };
  const named = namesIn(text)
    .filter((name) => name.some((word) => isStrange(word.stem) && !isExplained(word)))
    .map((name) => text.slice(name[0]?.start, name.at(-1)?.end));
  const presumed = Array.from(text.matchAll(PRESUMED), ([, phrase = ""]) => phrase).filter((phrase) => {
    const stems = contentWords(phrase);
    const isNounPhrase = stems.length >= phrase.split(" ").length;
    return (
      isNounPhrase &&
      stems.slice(0, -1).some(isStrange) &&
      !named.some((name) => phrase.includes(name) || name.includes(phrase))
    );
  });
  return [...named, ...presumed];
}
