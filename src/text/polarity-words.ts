/**
 * The words that turn a sentence's meaning, as patterns over folded text, in English, Spanish, German, French and
 * Chinese, with the plain negations of a few more languages. `*` stands for any ending. Earlier kinds win.
 */
export const POLARITY_WORDS = {
  /** Phrases that look negative and are not, and verbs that only describe, as in "a rejected attempt". */
  idiom: `not_only not_limited or_not no_(?:later|more|less|fewer|longer)_than not_(?:later|more|less|fewer)_than
    (?<!(?:be|is|are)\\s)(?:reject|refus|deni|block|revok|disabl|delet|grant|mask|accept|permitt)ed
    nicht_nur no_solo 不仅 不同 不少于 不超过 不低于 不限于 无论 无线 非常 未来
    なければ(?:なら|なり|いけ)(?:ない|ません) なくては(?:なら|なり|いけ)(?:ない|ません)`,
  /** Opens a reason, which forbids nothing itself. */
  reason: "to_prevent to_avoid preventing para_(?:evitar|impedir) pour_(?:eviter|empecher) 以防",
  /** Ends the reach of a negation. */
  stop: `but however whereas so_that in_order_to ensuring thereby and_(?=shall|must|should|will) pero sino y_(?=debe)
    aber sondern mais 但 以便`,
  not: `under_no_circumstances in_no_case at_no_(?:time|point) not never no cannot \\w+n['’]t nunca jamas ningun* nicht nie niemals kein* weder pas jamais aucun*
    non nao niet geen inte ikke aldrig? ei nem nesmi tidak khong не нельзя δεν μην? לא لا
    不(?:得|应该|应当|应|能|可以|可|要|会)? 勿 禁止 严禁 てはならない てはなりません てはいけない ない ません 않 안_된다 안된다 안_됩니다 금지`,
  except: `without unless except until other_than sin salvo excepto hasta ohne außer sans sauf plain_?text clear_?text
    texto_plano klartext 除非 未经? 无需? 明文`,
  only: "only solely exclusively solo solamente unicamente nur ausschließlich uniquement seul* 仅 只",
  refuse: `den(?:y|ies|ied) refus* reject* block(?:s|ed|ing)? prevent* prohib* forbid* disallow* disabl* deactivat* hid(?:e|es|den|ing)
    conceal* mask* redact* suppress* omit* exclu[dy]* withh[eo]ld* obscur* refrain* avoid* revoke[sd]? delete[sd]? erase[sd]? remove[sd]? purge[sd]? discard*
    deneg* denieg* rechaz* bloque* impe?i?d[ie]r? evit* deshabilit* desactiv* ocult* elimin(?:ar|e)
    verweiger* ablehn* abgelehnt blockier* verhinder* verbiet* verboten untersag* deaktivier* verberg* verborgen losch*
    interdi* empech* masqu* 拒绝 阻止 防止 禁用 隐藏 屏蔽 删除`,
  grant: `allow* permit* enabl* accept* grant(?:s|ed)? admit* activat* show* display* reveal* disclos* expos* includes?
    retain* acept* habilit* activar mostrar revel* conserv* erlaub* zulass* zugelassen gestatt* gewahr(?:en|t) aktivier*
    anzeig* angezeigt offenleg* aufbewahr* autoriser activer affich* 允许 启用 接受 显示 泄露 保留`,
} as const;

/** Pairs that cannot stand in for each other: a limit's direction, a duty's force, and whom a rule binds. */
export const OPPOSITES: readonly (readonly [string, string])[] = [
  [
    "at_least minimum no_(?:less|fewer)_than al_menos minim[oa] mindestens au_moins 至少 不少于",
    "at_most maximum no_more_than maxim[oa] hochstens maximal au_plus 最多 至多 不超过",
  ],
  ["mandatory compulsory obligat[oa][a-z]+ verpflichtend* 强制", "optional* opcional* facultati* 可选"],
  [
    "staff employees? internal empleados? intern[oae][snr]? mitarbeit* employes? 员工 内部",
    "outside external third_part(?:y|ies) extern[oae][snr]? terceros dritte[nr]? 外部 第三方",
  ],
];

/** One alternation of a list's entries. A word of a spaced script must stand alone. */
export function patternOf(list: string): string {
  const entries = list.split(/\s+/).map((entry) => entry.replaceAll("*", "[a-z]*").replaceAll("_", "[ -]"));
  const spaced = entries.filter((entry) => !/^[\u3000-\ud7ff]/.test(entry));
  const unspaced = entries.filter((entry) => !spaced.includes(entry));
  const letter = "[a-zа-яα-ω\\u05d0-\\u05ea\\u0621-\\u064a]";
  return [
    `(?<!${letter})(?:${spaced.join("|")})(?:(?<= )|(?!${letter}))`,
    ...unspaced.map((entry) => entry.normalize("NFKD")),
  ].join("|");
}
