// The script of the page that `--html` writes.

import { byId } from "../dom";
import type { Inspection } from "./data";
import { inspect } from "./index";

const root = byId("inspector", HTMLElement);
inspect(root, JSON.parse(byId("inspection", HTMLScriptElement).text) as Inspection);
root.focus();
