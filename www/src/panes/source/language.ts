/** What the editor's commands need to know about the source. Colours come from the compiler. */

import { indentOnInput, indentService } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { depthOf } from "./depth";

const OPENS_AT_END = /[{[(]\s*$/;
const CLOSES_AT_START = /^\s*[}\])]/;

const indentation = indentService.of((context, position) => {
  const line = context.lineAt(position, 1);
  const above = context.lineAt(line.from, -1);
  const previous = above.from < line.from ? above : context.lineAt(Math.max(line.from - 1, 0), -1);

  const opens = OPENS_AT_END.test(previous.text);
  const closes = CLOSES_AT_START.test(context.textAfterPos(position, 1));
  const change = (Number(opens) - Number(closes)) * context.unit;

  return Math.max(context.lineIndent(previous.from, -1) + change, 0);
});

export const language: Extension = [
  indentation,
  indentOnInput(),
  EditorState.languageData.of((state) => [
    {
      commentTokens: { line: depthOf(state).language === "asm" ? "#" : "//" },
      indentOnInput: /^\s*[}\])]$/,
    },
  ]),
];
