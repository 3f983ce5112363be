export const HTML_STYLE = `
body { max-width: 50rem; margin: 3rem auto; padding: 0 1.25rem; color: #1d2733; background: #fff;
  font: 1rem/1.5 system-ui, "Segoe UI", Arial, sans-serif; overflow-wrap: anywhere; }
header { border-bottom: 3px solid #1f3a5f; padding-bottom: 1rem; }
header p { margin: 0.25rem 0 1rem; font-size: 1.35rem; color: #55616f; }
h1, h2, h3, h4 { color: #1f3a5f; line-height: 1.25; break-after: avoid; }
h1 { margin: 0; font-size: 2rem; }
h2 { margin: 2.5rem 0 0.75rem; font-size: 1.5rem; }
h3 { margin: 2rem 0 0.5rem; padding-bottom: 0.25rem; border-bottom: 1px solid #c9d2dc; font-size: 1.2rem; }
h4 { margin: 1.5rem 0 0.25rem; font-size: 1rem; }
.requirement { break-inside: avoid; break-after: avoid; }
p, blockquote { margin: 0.5rem 0; }
p, blockquote, dd, td { white-space: pre-wrap; }
a { color: #1f5fa8; text-decoration: none; }
td a { display: inline-block; }
a:hover { text-decoration: underline; }
blockquote { padding-left: 0.75rem; border-left: 3px solid #c9d2dc; color: #55616f; font-size: 0.9rem; }
.warning { padding: 0.35rem 0.75rem; border-left: 3px solid #b45309; background: #fef3e2; }
mark { background: #ffe98a; font-weight: 600; }
dl { display: grid; grid-template-columns: 8.5rem 1fr; gap: 0.1rem 0.75rem; margin: 0.5rem 0 1rem; font-size: 0.9rem; break-inside: avoid; }
dt { color: #55616f; }
dd { margin: 0; }
table { width: 100%; border-collapse: collapse; table-layout: fixed; font-size: 0.9rem; }
th, td { padding: 0.35rem 0.5rem; border-bottom: 1px solid #c9d2dc; text-align: left; vertical-align: top; }
th { background: #e8eef5; }
tr { break-inside: avoid; }
@page { margin: 20mm; @bottom-right { content: counter(page) " of " counter(pages); font: 8pt sans-serif; color: #55616f; } }
@media print {
  html { font-size: 10pt; print-color-adjust: exact; }
  body { max-width: none; margin: 0; padding: 0; }
}
`;
