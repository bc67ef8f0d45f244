// Shows the page's warning in a browser that is too old for it. This is a plain script in old
// syntax, because such a browser may not be able to read the modules.

if (!(window.HTMLDialogElement && [].findLast && CSS.supports("selector(:has(a))"))) {
  document.getElementById("old-browser").hidden = false;
}
