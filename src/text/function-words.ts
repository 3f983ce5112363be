const BY_LANGUAGE = {
  en: `a about all also an and any are as at be been being both but by can cannot could do does each e eg either etc
    every for from g had has have he her his how i ie if in including into is it its may must neither no nor not of on
    or other over s shall she should so such than that the their them then there these they this those through to
    under upon via was were what when whenever where whether which whichever while who whose will with within would`,
  es: `al cada como con cual cualquier cuando de debe deben debera deberan del el en entre es esta estar este estos la
    las lo los mediante ni o para por que se sea ser si sobre su sus toda todas todo todos un una y`,
  de: `alle allen aller als am auf aus bei bzw darf das dass dem den der des die diese dieser durch durfen ein eine
    einem einen einer eines fur im ist jede jedem jeden jeder jedes kein keine mit muss mussen nicht oder sein sich
    sie sind soll sollen sowie uber um und vom von wenn werden wird zu zum zur`,
  fr: `au aux avec ce ces chaque d dans doit doivent du est et etre l le les leur leurs ne ou par pas pour qu qui sont
    sur tous tout toute toutes une`,
  it: "che dei della delle deve devono di essere gli il nel nella non ogni per tutti",
  pt: "ao da devem dos em na nao os pela pelo seu sua um uma",
  boilerplate: "ensure ensures system sistema systeme",
};

/** Articles, pronouns, prepositions, modal verbs and the opening of nearly every requirement, in lower case and without accents. */
export const FUNCTION_WORDS: ReadonlySet<string> = new Set(Object.values(BY_LANGUAGE).join(" ").split(/\s+/));
