import type { JSX } from "preact";
import { useCallback } from "preact/hooks";
import type { Layer, Listing } from "strata/wasm";
import { EmptyPane } from "../../parts/EmptyPane";
import { useListingQuery } from "../../state/query";
import { ListingView } from "./ListingView";

/** One layer of the shown function or of the whole program, as text. */
export function ListingPane({ layer }: { layer: Layer }): JSX.Element | null {
  const reply = useListingQuery<Listing>(
    useCallback((api, name) => api.listing(layer, name ?? undefined), [layer]),
  );

  if (reply === undefined) return null;
  if (reply === null) return <EmptyPane />;

  // With this key, another function starts at its top, but an edit keeps the scroll position.
  const shown = { layer, functionName: reply.functionName ?? undefined };

  return <ListingView key={reply.functionName} listing={reply.answer} shown={shown} />;
}
