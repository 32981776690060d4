import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/code.css";
import "./styles/lights.css";

import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./shell/App";
import { compileAsTheSourceChanges } from "./state/compilation";
import { followTheCaret } from "./state/focus";
import { lightTheSource } from "./state/lights";
import { letGoOfWhatIsOutOfDate } from "./state/linking";
import { measureInPauses } from "./state/measuring";
import { view } from "./state/view";

compileAsTheSourceChanges();
followTheCaret();
measureInPauses();
letGoOfWhatIsOutOfDate();
lightTheSource();

effect(() => {
  document.documentElement.dataset.theme = view.theme.value;
});

render(<App />, document.body);
