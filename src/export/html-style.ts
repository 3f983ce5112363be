/** Every character but letters and digits is written as its code, so that no text can end the string or the style. */
const cssString = (text: string): string =>
  `"${text.replace(/[^\p{L}\p{N}]/gu, (character) => `\\${character.codePointAt(0)?.toString(16)} `)}"`;

export const htmlStyle = (footer: string): string => `
body { max-width: 54rem; margin: 3rem auto; padding: 0 1.25rem; color: #1d2733; background: #fff;
  font: 1rem/1.45 Arial, Helvetica, system-ui, sans-serif; overflow-wrap: anywhere; }
h1, h2, h3, h4, .label { color: #1f3a5f; line-height: 1.25; break-after: avoid; }
h1 { margin: 0; font-size: 2.4rem; }
.subtitle { margin: 0.5rem 0 1.5rem; padding-bottom: 1rem; border-bottom: 3px solid #1f3a5f; font-size: 1.5rem; color: #55616f; }
h2 { margin: 2.25rem 0 0.6rem; font-size: 1.55rem; }
h3 { margin: 1.5rem 0 0.4rem; font-size: 1.2rem; }
h4 { margin: 1.1rem 0 0.25rem; padding-top: 0.5rem; border-top: 1px solid #c9d2dc; font-size: 1rem; }
p, blockquote { margin: 0.45rem 0; }
p, blockquote, dd, td { white-space: pre-wrap; }
.label { margin-top: 1.75rem; font-size: 1.2rem; font-weight: bold; }
.requirement { break-inside: avoid; break-after: avoid; }
.caption, small, dt, blockquote { color: #55616f; }
.caption, blockquote, dl, table { font-size: 0.875rem; }
small { font-size: inherit; }
a { color: #1f5fa8; text-decoration: none; }
a:hover { text-decoration: underline; }
td a { display: inline-block; }
nav ul { margin: 0; padding: 0; list-style: none; columns: 20rem; }
.level-1 { margin-top: 0.3rem; font-weight: bold; }
.level-2 { padding-left: 1rem; }
blockquote { padding-left: 0.75rem; border-left: 3px solid #c9d2dc; }
.warning { padding: 0.35rem 0.75rem; border-left: 3px solid #b45309; background: #fef3e2; }
mark { background: #ffe98a; font-weight: 600; }
ins { color: #14622e; background: #e2f5e7; }
del { color: #a12318; background: #fde8e6; }
dl { display: grid; grid-template-columns: 7.5rem 1fr; gap: 0.1rem 0.5rem; margin: 0.4rem 0; break-inside: avoid; }
header dl { font-size: 1rem; }
dd { margin: 0; }
table { width: 100%; margin: 0.5rem 0; border-collapse: collapse; table-layout: fixed; }
th, td { padding: 0.2rem 0.45rem; border-bottom: 1px solid #c9d2dc; text-align: left; vertical-align: top; }
th { background: #e8eef5; }
tr { break-inside: avoid; }
figure { margin: 0.5rem auto; text-align: center; break-after: avoid; }
svg { max-width: 100%; height: auto; }
@page { margin: 18mm;
  @bottom-left { content: ${cssString(footer)}; font: 8pt sans-serif; color: #55616f; }
  @bottom-right { content: "Page " counter(page) " of " counter(pages); font: 8pt sans-serif; color: #55616f; } }
@media print {
  html { font-size: 9pt; print-color-adjust: exact; }
  body { max-width: none; margin: 0; padding: 0; line-height: 1.2; }
  .title-page { padding-top: 45mm; break-after: page; }
  .new-page { margin-top: 0; break-before: page; }
  svg { max-height: 215mm; }
  dl { break-inside: auto; }
}
`;
