import type { JSX } from "preact";

/** A sentence from a catalogue, with what stands between backticks set as code. */
export function Sentence({ text }: { text: string }): JSX.Element {
  const pieces = text.split(/`([^`]+)`/);

  return (
    <>{pieces.map((piece, index) => (index % 2 ? <code key={index}>{piece}</code> : piece))}</>
  );
}
