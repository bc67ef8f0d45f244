// The commands that the desk tells people to type, as they work for this server.

import { h } from "../../dom.js";
import { gettext } from "../../languages.js";

const { program, demo } = document.getElementById("app").dataset;

/** A sentence that says where to type the command, and the command on a line of its own. */
export function howToRun(command, options) {
  const where = program.includes("/")
    ? gettext("Run this on the server’s computer, in the folder that holds the referee:")
    : gettext("Run this on the server’s computer:");
  const line = [program, command, demo, options].filter(Boolean).join(" ");
  return [" ", where, " ", h("code.command", line)];
}
