// Every browser test, in one process, so that Chromium starts once.

import { after } from "node:test";
import { closeBrowser } from "./session.js";
import "./address.js";
import "./heat.js";
import "./jigsaw.js";
import "./keyboard.js";
import "./labels.js";
import "./layout.js";
import "./messages.js";
import "./pointer.js";
import "./rules.js";
import "./solid.js";
import "./solver.js";
import "./wrap.js";

after(closeBrowser);
