// Calls the API. A key travels only in the Authorization header.

import { gettext, language } from "./languages.js";

const PATIENCE_MS = 15_000;

/** A refusal, with the members of its problem document. Status 0 means that no answer came. */
export class Problem extends Error {
  constructor(document) {
    // The `detail` of an invalid request starts with a JSON pointer, which is for programs.
    super(document.errors?.map(({ detail }) => detail).join(" ") ?? document.detail);
    Object.assign(this, document);
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return [0, 408, 429].includes(this.status) || this.status >= 500;
  }
}

/**
 * Resolves to {status, headers, data}, or throws a Problem. Options: key, query, headers,
 * patience (ms), and body, which is sent as JSON unless it is a Blob. Data that is not JSON
 * comes as a Blob.
 */
export async function request(method, path, options = {}) {
  const { key, query = {}, body, patience = PATIENCE_MS } = options;
  const url = new URL(path, location.origin);
  for (const [name, value] of Object.entries(query)) {
    if (value != null) url.searchParams.set(name, value);
  }
  const json = body !== undefined && !(body instanceof Blob);
  const headers = {
    "Accept-Language": language,
    ...(key && { Authorization: `Bearer ${key}` }),
    ...(json && { "Content-Type": "application/json" }),
    ...options.headers,
  };
  let response, data;
  // Safari 15 has no AbortSignal.timeout.
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), patience);
  try {
    const { signal } = waiting;
    response = await fetch(url, { method, headers, signal, body: json ? JSON.stringify(body) : body });
    data = await read(response);
  } catch {
    const detail = gettext("The server cannot be reached.");
    throw new Problem({ status: 0, code: "offline", detail });
  } finally {
    clearTimeout(timer);
  }
  const { status } = response;
  if (status < 400) return { status, headers: response.headers, data };
  // A proxy in between answers with a page of its own.
  const detail = gettext("The server answered %(status)s.", { status });
  const unexplained = { status, code: "unexplained", detail };
  throw new Problem(data?.code ? data : unexplained);
}

export async function get(path, options) {
  return (await request("GET", path, options)).data;
}

export async function post(path, body, options) {
  return (await request("POST", path, { ...options, body })).data;
}

/** Every item of a list, from all its pages. */
export async function items(path, options = {}) {
  const all = [];
  let cursor = null;
  do {
    const page = await get(path, { ...options, query: { limit: 200, ...options.query, cursor } });
    all.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return all;
}

function read(response) {
  if ([204, 304].includes(response.status)) return null;
  return /json/.test(response.headers.get("Content-Type")) ? response.json() : response.blob();
}
