import { Play, Square, SunMoon } from "lucide-preact";
import type { JSX } from "preact";
import { LevelPicker } from "../panes/options/LevelPicker";
import { OptionsButton } from "../panes/options/OptionsButton";
import { IconButton } from "../parts/IconButton";
import { feed, run, stop } from "../state/running";
import { view } from "../state/view";
import { word } from "../wording";
import { ArrangementTabs } from "./ArrangementTabs";
import { FunctionPicker } from "./FunctionPicker";
import logo from "./logo.svg";

export function Toolbar(): JSX.Element {
  return (
    <header class="toolbar">
      <h1>
        <img src={logo} alt="" />
        {word("app-name")}
      </h1>
      <ArrangementTabs />

      <div class="settings">
        <FunctionPicker />
        <LevelPicker options={view.options} />
        <OptionsButton options={view.options} title={word("options")} />
      </div>
      <RunButtons />
      <IconButton Icon={SunMoon} label={word("toolbar-theme")} onClick={switchTheme} />
    </header>
  );
}

function RunButtons(): JSX.Element {
  return (
    <div class="button-group">
      <button type="button" class="button primary" title={word("toolbar-run.hint")} onClick={run}>
        <Play aria-hidden fill="currentColor" />
        {word("toolbar-run")}
      </button>
      <button type="button" class="button" disabled={!feed.value} onClick={stop}>
        <Square aria-hidden fill="currentColor" />
        {word("toolbar-stop")}
      </button>
    </div>
  );
}

function switchTheme(): void {
  const theme = view.theme.value;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;

  view.theme.value = theme === "dark" || (theme === "system" && systemIsDark) ? "light" : "dark";
}
