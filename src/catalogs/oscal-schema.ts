import { z } from "zod";

/** The parts of OSCAL's catalogue and profile models that bear on a control's wording. */
const list = <Item extends z.ZodType>(item: Item) => z.array(item).optional();
const text = z.string().optional();

const props = list(z.object({ name: z.string(), value: z.string(), class: text }));
const metadata = z.object({ title: text, version: z.coerce.string().optional() }).optional();

const setting = z.object({
  label: text,
  usage: text,
  values: list(z.union([z.string(), z.number(), z.boolean()]).transform(String)),
  constraints: list(z.object({ description: text })),
  select: z.object({ "how-many": text, choice: list(z.string()) }).optional(),
});
const params = list(setting.extend({ id: z.string(), props }));

const part = z.object({
  id: text,
  name: z.string(),
  class: text,
  prose: text,
  props,
  get parts() {
    return z.array(part).optional();
  },
});

const control = z.object({
  id: z.string().min(1),
  title: text,
  params,
  props,
  parts: list(part),
  get controls() {
    return z.array(control).optional();
  },
});

const group = z.object({
  id: text,
  title: text,
  params,
  props,
  controls: list(control),
  get groups() {
    return z.array(group).optional();
  },
});

export const catalogDocument = z.object({ catalog: group.extend({ metadata }) });

const selection = z.object({
  "with-ids": list(z.string()),
  "with-child-controls": text,
  matching: list(z.object({ pattern: text })),
});

const alteration = z.object({
  "control-id": z.string(),
  removes: list(z.object({ "by-id": text, "by-name": text, "by-class": text })),
  adds: list(z.object({ "by-id": text, position: text, parts: list(part), params })),
});

export const profileDocument = z.object({
  profile: z.object({
    metadata,
    imports: z.array(
      z.object({
        href: z.string().optional(),
        "include-controls": list(selection),
        "exclude-controls": list(selection),
      }),
    ),
    merge: z.object({ combine: z.object({ method: text }).optional(), custom: z.unknown().optional() }).optional(),
    "back-matter": z
      .object({ resources: list(z.object({ uuid: text, rlinks: list(z.object({ href: z.string() })) })) })
      .optional(),
    modify: z
      .object({ "set-parameters": list(setting.extend({ "param-id": z.string() })), alters: list(alteration) })
      .optional(),
  }),
});

export type Profile = z.infer<typeof profileDocument>["profile"];
export type Parameter = NonNullable<z.infer<typeof params>>[number];
export type Properties = z.infer<typeof props>;
export type Part = z.infer<typeof part>;
export type OscalControl = z.infer<typeof control>;
export type OscalGroup = z.infer<typeof group>;
export type Selection = z.infer<typeof selection>;
export type Alteration = z.infer<typeof alteration>;
