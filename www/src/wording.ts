/** The interface's sentences, from `messages/`. The compiler's own arrive already worded. */

import { FluentBundle, FluentResource, type FluentVariable } from "@fluent/bundle";

const files = import.meta.glob<string>("../messages/en/*.ftl", {
  query: "?raw",
  import: "default",
  eager: true,
});

const catalogue = new FluentBundle("en", { useIsolating: false });

for (const text of Object.values(files)) {
  catalogue.addResource(new FluentResource(text));
}

/** The sentence for `message` or `message.attribute`. Throws if it or an argument is missing. */
export function word(key: string, values?: Record<string, FluentVariable>): string {
  const [id = key, attribute] = key.split(".");
  const message = catalogue.getMessage(id);
  const pattern = attribute ? message?.attributes[attribute] : message?.value;

  if (!pattern) throw new Error(`the catalogue has no message \`${key}\``);

  return catalogue.formatPattern(pattern, values);
}
