// Has the device remember the language that is picked, and shows the same screen in it.

const PATIENCE_MS = 5000;
const choices = document.getElementById("languages");

for (const link of choices.querySelectorAll("a")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    switchTo(link.hreflang);
  });
}

/** Stays put while the server is out of reach, as a reload would then take the entry page away. */
async function switchTo(code) {
  const isKept = await remember(code);
  choices.querySelector("[role=alert]").hidden = isKept;
  if (!isKept) return;
  const address = new URL(location.href);
  if (navigator.cookieEnabled) address.searchParams.delete("lang");
  else address.searchParams.set("lang", code);
  history.replaceState(null, "", address);
  location.reload();
}

async function remember(code) {
  // Safari 15 has no AbortSignal.timeout.
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), PATIENCE_MS);
  const answer = await fetch("/language", {
    method: "PUT",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ code }),
    signal: waiting.signal,
  }).catch(() => null);
  // The sign-in page of a hall's Wi-Fi answers 200 to everything.
  return answer?.status === 204;
}
