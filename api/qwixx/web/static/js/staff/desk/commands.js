// The commands that the desk tells people to type, as they work for this server.

import { h } from "../../dom.js";

const { program, demo } = document.getElementById("app").dataset;

/** The end of a sentence, and the command on a line of its own. */
export function howToRun(command, options) {
  const where = program.includes("/") ? ", in the folder that holds the referee" : "";
  const line = [program, command, demo, options].filter(Boolean).join(" ");
  return [`run this on the server’s computer${where}: `, h("code.command", line)];
}
