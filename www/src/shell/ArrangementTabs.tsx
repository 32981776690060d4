import type { JSX } from "preact";
import { Tabs } from "../parts/Tabs";
import { showArrangement } from "../state/panes";
import { view } from "../state/view";
import { word } from "../wording";
import { ARRANGEMENTS, type ArrangementId } from "./arrangements";

const IDS = Object.keys(ARRANGEMENTS) as ArrangementId[];

export function ArrangementTabs(): JSX.Element {
  return (
    <Tabs
      label={word("arrangements")}
      ids={IDS}
      selected={view.arrangement.value}
      titleOf={(id) => word(`arrangement-${id}`)}
      onSelect={showArrangement}
    />
  );
}
