import { html, raw } from "hono/html";

/** A whole page that runs no script and fetches nothing. `style` is our own; `body` comes escaped from `html`. */
export const standalonePage = ({
  title,
  style,
  body,
}: {
  title: string;
  style: string;
  body: ReturnType<typeof html>;
}): string =>
  String(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${raw(style)}</style>
</head>
<body>
${body}
</body>
</html>
`);
